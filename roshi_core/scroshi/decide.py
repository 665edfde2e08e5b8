"""Apply the two thresholds to one group's scores."""

import numpy as np

from roshi_core.annotation import GroupScores
from roshi_core.settings import Thresholds

UNKNOWN = -1
UNCERTAIN = -2


def decide(scores: GroupScores, thresholds: Thresholds) -> np.ndarray:
    """Per tested cell: the column of the type that wins, `UNKNOWN` or `UNCERTAIN`."""
    limit = np.log(thresholds.p_value)
    outcome = scores.best.astype(np.int16)
    close = scores.best_log_p - scores.second_log_p > np.log(thresholds.ratio)
    outcome[close & (scores.second_log_p < limit)] = UNCERTAIN
    # p = 1 means that nothing could be tested, so it wins at no threshold.
    outcome[(scores.best_log_p > limit) | (scores.best_log_p == 0) | ~scores.supported] = UNKNOWN
    return outcome
