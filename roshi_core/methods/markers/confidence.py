"""The chance that the best of some siblings is not wrong: a logistic regression on what is known about the decision."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

LEAST_DISSENT = 0.01


class Calibration(NamedTuple):
    """A weight for each of the `features`. `python -m benchmarks.confidence` fits those that are not 0."""

    intercept: float
    score: float = 0
    """Of the log of the best score."""
    lead: float = 0
    """Of the share of the best score by which it leads."""
    rival: float = 0
    """Of the second-best score. A strong second lineage speaks of a doublet, or of a type between the two."""
    siblings: float = 0
    """Of the log of the number of subtypes that competed."""
    borrowed: float = 0
    """Of whether most of the evidence came from neighbours."""
    dissent: float = 0
    """Of the log of the share of the neighbourhood that has another lineage or none, in units of `LEAST_DISSENT`."""


def features(
    best_log_p: np.ndarray,
    second_log_p: np.ndarray,
    siblings: int,
    borrowed: np.ndarray | float = 0,
    dissent: np.ndarray | float = 0,
) -> tuple[np.ndarray | float, ...]:
    best = np.maximum(best_log_p / np.float32(-np.log(10)), 0.01)
    rival, against = second_log_p / np.float32(-np.log(10)), np.log1p(np.float32(dissent / LEAST_DISSENT))
    return np.log(best), 1 - rival / best, rival, float(np.log(siblings)), borrowed, against


def chance(calibration: Calibration, values: tuple[np.ndarray | float, ...]) -> np.ndarray:
    terms = (np.float32(weight) * value for weight, value in zip(calibration[1:], values, strict=True) if weight)
    return expit(sum(terms, np.float32(calibration.intercept)), dtype=np.float32)
