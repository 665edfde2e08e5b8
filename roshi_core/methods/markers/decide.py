"""Apply the two thresholds to the scores of some siblings."""

import numpy as np

from roshi_core.model.annotation import GroupScores
from roshi_core.model.settings import Thresholds

UNCERTAIN, UNKNOWN = -2, -1
"""As positions, they are the last two of a list."""


def decide(scores: GroupScores, thresholds: Thresholds) -> np.ndarray:
    """Per tested cell: the column of the type that wins, `UNKNOWN` or `UNCERTAIN`."""
    limit, best, second = np.log(thresholds.p_value), scores.best_log_p, scores.second_log_p
    outcome = scores.best.astype(np.int16)
    close = best - second > np.log(thresholds.ratio)
    outcome += (UNCERTAIN - outcome) * (close & (second < limit) if scores.rival_must_pass else close)
    # p = 1 means that nothing could be tested, so it wins at no threshold.
    outcome += (UNKNOWN - outcome) * ((best > limit) | (best == 0))
    return outcome
