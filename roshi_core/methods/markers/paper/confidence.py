"""The two best of some siblings, and the chance that the first is not wrong, which the paper does not give.

It is a logistic regression on the two best scores, fitted on public labelled data.
"""

from collections.abc import Callable, Iterable

import numpy as np
from scipy.special import expit, log_ndtr

from roshi_core.methods.markers.lists import Siblings
from roshi_core.model.annotation import GroupScores
from roshi_core.support.threads import in_blocks

FIRST_LEVEL, SUBTYPES = (-1.56, 1.4, 1.67, 0), (2.87, 0.61, 1.35, -1.21)
"""The intercept, and the weights of the log of the best score, its lead, and the log of the number of siblings."""
_BLOCK_CELLS = 65_536
ZOf = Callable[[int, np.ndarray], np.ndarray]
"""What `rank_test` found for a type's column and some of the cells."""


def scores_from(siblings: Siblings, cells: np.ndarray, tests: Callable[[np.ndarray], ZOf]) -> GroupScores:
    """The result asks `tests` again, or every annotation that is kept for undo would hold its whole table."""
    z_of = tests(cells)
    intercept, of_score, of_lead, of_siblings = SUBTYPES if siblings.parent else FIRST_LEVEL
    intercept += of_siblings * float(np.log(len(siblings.types)))

    def compare(block: slice) -> tuple[np.ndarray, ...]:
        best, *lowest = top_two(z_of(column, cells[block]) for column in range(len(siblings.types)))
        first, second = log_ndtr(lowest)
        score, rival = np.maximum(first / -np.log(10), 0.01), second / -np.log(10)
        chance = expit(intercept + of_score * np.log(score) + of_lead * (1 - rival / score), dtype=np.float32)
        return best, first, second, chance

    def log_p_of(column: int, some: np.ndarray) -> np.ndarray:
        return log_ndtr(tests(some)(column, some))

    blocks = in_blocks(compare, len(cells), _BLOCK_CELLS) or [compare(slice(0))]
    best, first, second, chance = map(np.concatenate, zip(*blocks, strict=True))
    by_neighbours, group = np.zeros(len(cells), bool), (siblings.parent, siblings.types)
    return GroupScores(*group, cells, log_p_of, best, first, second, chance, by_neighbours, rival_must_pass=True)


def top_two(columns: Iterable[np.ndarray]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Per cell: the column with the lowest value (the first, in a tie), that value, and the second lowest."""
    columns = iter(columns)
    lowest = next(columns).copy()
    best, second = np.zeros(len(lowest), np.int16), np.full_like(lowest, np.inf)
    for column, values in enumerate(columns, 1):
        np.minimum(second, np.maximum(lowest, values), out=second)
        np.maximum(best, (values < lowest) * np.int16(column), out=best)
        np.minimum(lowest, values, out=lowest)
    return best, lowest, second
