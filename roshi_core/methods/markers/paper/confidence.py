"""The two best of some siblings, and the chance that the first is not wrong, which the paper does not give.

It is a logistic regression on the two best scores, fitted on public labelled data.
"""

from collections.abc import Iterable

import numpy as np
from scipy.special import expit

from roshi_core.methods.markers.lists import Siblings
from roshi_core.model.annotation import GroupScores, LogP
from roshi_core.support.threads import in_blocks

FIRST_LEVEL, SUBTYPES = (-1.56, 1.4, 1.67, 0), (2.87, 0.61, 1.35, -1.21)
"""The intercept, and the weights of the log of the best score, its lead, and the log of the number of siblings."""
_BLOCK_CELLS = 65_536


def scores_from(siblings: Siblings, cells: np.ndarray, log_p_of: LogP) -> GroupScores:
    intercept, of_score, of_lead, of_siblings = SUBTYPES if siblings.parent else FIRST_LEVEL
    intercept += of_siblings * float(np.log(len(siblings.types)))

    def compare(block: slice) -> tuple[np.ndarray, ...]:
        best, first, second = top_two(log_p_of(column, cells[block]) for column in range(len(siblings.types)))
        score, rival = np.maximum(first / -np.log(10), 0.01), second / -np.log(10)
        chance = expit(intercept + of_score * np.log(score) + of_lead * (1 - rival / score), dtype=np.float32)
        return best, first, second, chance, np.zeros(len(best), bool)

    blocks = in_blocks(compare, len(cells), _BLOCK_CELLS) or [compare(slice(0))]
    best, first, second, chance, by_neighbours = map(np.concatenate, zip(*blocks, strict=True))
    return GroupScores(
        siblings.parent,
        siblings.types,
        cells,
        log_p_of,
        best,
        first,
        second,
        chance,
        by_neighbours,
        rival_must_pass=True,
    )


def top_two(columns: Iterable[np.ndarray]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """From each type's log p, per cell: the best type (the first, in a tie), its log p, and the second-best log p."""
    columns = iter(columns)
    best_log_p = next(columns).copy()
    best, second_log_p = np.zeros(len(best_log_p), np.int16), np.zeros_like(best_log_p)
    for column, values in enumerate(columns, 1):
        np.minimum(second_log_p, np.maximum(best_log_p, values), out=second_log_p)
        np.maximum(best, (values < best_log_p) * np.int16(column), out=best)
        np.minimum(best_log_p, values, out=best_log_p)
    return best, best_log_p, second_log_p
