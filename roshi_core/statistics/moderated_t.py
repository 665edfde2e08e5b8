"""The moderated t-test of limma (Smyth 2004): each variance is drawn towards what all of them suggest."""

from typing import NamedTuple

import numpy as np
from scipy import stats
from scipy.optimize import brentq
from scipy.special import digamma, polygamma

from roshi_core.support.threads import in_blocks

FEWEST_TO_MODERATE = 3
"""The shares of two types mirror each other, so they would count one variance twice."""
MOST_ROBUST_FREEDOM = 15.0
"""Without this limit, as in limma, very similar samples give false findings among genes that a few cells hold."""
_TAILS = (0.05, 0.9)
"""The robust prior is fitted to variances that are clipped at these quantiles."""
_VALUES_PER_BLOCK = 2_000_000


class Fit(NamedTuple):
    """One linear model for each feature, such as a gene or a type's share."""

    coefficients: np.ndarray
    """The design's columns by the features."""
    variances: np.ndarray
    """Of each feature's residuals."""
    unscaled: np.ndarray
    """The variance of each feature's last coefficient, over that of its residuals."""
    freedom: int


def least_squares(values: np.ndarray, design: np.ndarray, weights: np.ndarray | None = None) -> Fit:
    """`values` and `weights` are samples by features. The design has full rank."""
    if weights is None:
        coefficients = np.linalg.lstsq(design, values)[0]
        unscaled = np.full(values.shape[1], np.linalg.inv(design.T @ design)[-1, -1])
    else:

        def solve(block: slice) -> np.ndarray:
            weighted = design.T * weights.T[block, None, :]
            sides = np.zeros((len(weighted), design.shape[1], 2))
            sides[:, :, 0], sides[:, -1, 1] = (weights[:, block] * values[:, block]).T @ design, 1
            return np.linalg.solve(weighted @ design, sides)

        solved = np.concatenate(in_blocks(solve, values.shape[1], _VALUES_PER_BLOCK // design.size + 1))
        coefficients, unscaled = solved[:, :, 0].T, solved[:, -1, 1]
    freedom = design.shape[0] - design.shape[1]
    squares = (values - design @ coefficients) ** 2 * (1 if weights is None else weights)
    return Fit(coefficients, squares.sum(axis=0) / freedom, unscaled, freedom)


def moderated_t(fit: Fit, *, robust: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """t and the two-sided p of each feature's last coefficient. No p is rounded to 0.

    `robust` lets a feature that varies far more than the others keep its own variance (Phipson et al. 2016).
    """
    variances, freedom = fit.variances, fit.freedom
    estimate = _robust_prior if robust else _prior
    prior_freedom, prior = estimate(variances, freedom) if len(variances) >= FEWEST_TO_MODERATE else (0.0, 0.0)
    weight = freedom / (freedom + prior_freedom)
    posterior = np.maximum(weight * variances + (1 - weight) * prior, 1e-12)
    t = fit.coefficients[-1] / np.sqrt(posterior * fit.unscaled)
    p = 2 * stats.t.sf(np.abs(t), np.minimum(freedom + prior_freedom, freedom * len(variances)))
    return t, np.maximum(p, 1e-300)


def _prior(variances: np.ndarray, freedom: int) -> tuple[float, float]:
    """The degrees of freedom and the scale of the variances' distribution, from the moments of their logarithms."""
    variances = np.maximum(variances, 1e-5 * (np.median(variances) or 1))
    logs = np.log(variances) - digamma(freedom / 2) + np.log(freedom / 2)
    excess = logs.var(ddof=1) - polygamma(1, freedom / 2)
    if excess <= 1e-8:
        return np.inf, float(variances.mean())
    half = brentq(lambda x: polygamma(1, x) - excess, 1e-6, 1e9)
    return 2 * half, float(np.exp(logs.mean() + digamma(half) - np.log(half)))


def _robust_prior(variances: np.ndarray, freedom: int) -> tuple[np.ndarray, float]:
    """As `_prior`, but with degrees of freedom for each feature: the fewer, the likelier it is to be an outlier."""
    logs, count = np.log(np.maximum(variances, 1e-12 * (np.median(variances) or 1))), len(variances)
    clipped, (nodes, weights) = np.clip(logs, *np.quantile(logs, _TAILS)), np.polynomial.legendre.leggauss(32)
    half = np.ptp(_TAILS) / 2
    quantiles, weights = np.r_[_TAILS, np.mean(_TAILS) + half * nodes], np.r_[_TAILS[0], 1 - _TAILS[1], half * weights]

    def expected(prior_freedom: float) -> np.ndarray:
        return np.log(stats.f.ppf(quantiles, freedom, prior_freedom))

    def excess(prior_freedom: float) -> float:
        return clipped.var(ddof=1) - np.cov(expected(prior_freedom), aweights=weights, ddof=0)

    most = MOST_ROBUST_FREEDOM
    least = min(_prior(variances, freedom)[0], most)
    usual = least if excess(least) >= 0 else most if excess(most) <= 0 else brentq(excess, least, most, rtol=1e-8)
    log_scale, order = clipped.mean() - weights @ expected(usual), np.argsort(-logs, kind="stable")
    ratios = np.exp(logs[order] - log_scale)
    tails = stats.f.sf(ratios, freedom, usual).clip(1e-300)
    is_usual = np.minimum(tails / ((np.arange(count) + 0.5) / count), 1)
    # An outlier gets so few degrees of freedom that the largest variance would be a typical one.
    outlying = usual * np.log(0.5) / np.log(tails[0])
    outlying *= np.log(0.5) / stats.f.logsf(ratios[0], freedom, outlying)
    freedoms = is_usual * usual + (1 - is_usual) * outlying
    # They must not rise with the variance.
    means = np.cumsum(freedoms) / np.arange(1, count + 1)
    freedoms[: np.argmin(means) + 1] = means.min()
    return np.maximum.accumulate(freedoms)[np.argsort(order)], float(np.exp(log_scale))
