"""limma-voom (Law et al. 2014) with TMM's depths (Robinson and Oshlack 2010), for all genes at once.

In every array of counts, the rows are samples and the columns are genes.
"""

import numpy as np
from scipy.stats import rankdata

from roshi_core.statistics.moderated_t import Fit, least_squares
from roshi_core.support.imports import importing


def tmm_depths(counts: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """Each sample's total count, corrected so that a few genes that grow do not make all others seem to shrink."""
    shares = counts / totals[:, None]
    quartiles = np.quantile(shares, 0.75, axis=1)
    typical = int(np.argmin(np.abs(quartiles - quartiles.mean())))
    factors = np.zeros(len(counts))
    for sample in range(len(counts)):
        pair = [sample, typical]
        both = shares[pair][:, (counts[pair] > 0).all(axis=0)]
        ratios, levels = np.log2(both[0] / both[1]), np.log2(both).mean(axis=0)
        usual = _is_central(ratios, 0.3) & _is_central(levels, 0.05)
        variances = ((1 - both) / (both * totals[pair, None])).sum(axis=0)
        if usual.any():
            factors[sample] = np.average(ratios[usual], weights=1 / variances[usual])
    return totals * 2 ** (factors - factors.mean())


def _is_central(values: np.ndarray, trimmed_share: float) -> np.ndarray:
    ranks, trimmed = rankdata(values), int(len(values) * trimmed_share)
    return (ranks >= trimmed + 1) & (ranks <= len(values) - trimmed)


def log_per_million(counts: np.ndarray, depths: np.ndarray) -> np.ndarray:
    """The values that are tested: log2 of counts per million, after adding half a count."""
    return np.log2((counts + 0.5) / (depths[:, None] + 1) * 1e6)


def voom(counts: np.ndarray, depths: np.ndarray, design: np.ndarray) -> Fit:
    """Fits the logarithms, each weighted by the precision that the trend over all genes expects of such a count."""
    with importing:
        from statsmodels.nonparametric.smoothers_lowess import lowess

    values, log_millions = log_per_million(counts, depths), np.log2((depths + 1) / 1e6)
    plain = least_squares(values, design)
    levels = values.mean(axis=0) + log_millions.mean()
    trend = lowess(plain.variances**0.25, levels, frac=0.5, delta=0.01 * np.ptp(levels))
    root_deviations = np.interp(design @ plain.coefficients + log_millions[:, None], *trend.T)
    return least_squares(values, design, np.maximum(root_deviations, 1e-3) ** -4)
