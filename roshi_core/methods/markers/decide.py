"""Find each cell's two best types among some siblings, and apply the two thresholds to them."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from roshi_core.methods.markers.confidence import Calibration, chance, features
from roshi_core.methods.markers.lists import Siblings
from roshi_core.model.annotation import GroupScores, LogP
from roshi_core.model.settings import Thresholds
from roshi_core.support.threads import in_blocks

UNCERTAIN, UNKNOWN = -2, -1
"""As positions, they are the last two of a list."""
_BLOCK_CELLS = 65_536


def decide(scores: GroupScores, thresholds: Thresholds) -> np.ndarray:
    """Per tested cell: the column of the type that wins, `UNKNOWN` or `UNCERTAIN`."""
    limit, best, second = np.log(thresholds.p_value), scores.best_log_p, scores.second_log_p
    outcome = scores.best.astype(np.int16)
    close = best - second > np.log(thresholds.ratio)
    outcome += (UNCERTAIN - outcome) * (close & (second < limit) if scores.rival_must_pass else close)
    # p = 1 means that nothing could be tested, so it wins at no threshold.
    outcome += (UNKNOWN - outcome) * ((best > limit) | (best == 0))
    return outcome


def compared(
    siblings: Siblings,
    cells: np.ndarray,
    log_p_of: LogP,
    calibration: Calibration,
    borrowed: Sequence[np.ndarray] = (),
    dissent: Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray] | None = None,
) -> GroupScores:
    """The two best types of each of these cells.

    `borrowed` has `by_neighbours` per type, for all cells. `dissent` gets the cells, their best types and their log p.
    """

    def compare(block: slice) -> tuple[np.ndarray, ...]:
        own = cells[block]
        best, first, second = top_two(log_p_of(column, own) for column in range(len(siblings.types)))
        helped = np.zeros(len(own), bool)
        for column in np.flatnonzero(np.bincount(best)).tolist() if borrowed else ():
            helped |= (best == column) & borrowed[column].take(own)
        return best, first, second, helped

    blocks = in_blocks(compare, len(cells), _BLOCK_CELLS) or [compare(slice(0))]
    best, first, second, helped = map(np.concatenate, zip(*blocks, strict=True))
    others, sure = dissent(cells, best, first) if dissent else None, np.empty(len(cells), np.float32)

    def judge(block: slice) -> None:
        against = 0 if others is None else others[block]
        values = features(first[block], second[block], len(siblings.types), helped[block], against)
        sure[block] = chance(calibration, values)

    in_blocks(judge, len(cells), _BLOCK_CELLS)
    return GroupScores(siblings.parent, siblings.types, cells, log_p_of, best, first, second, sure, helped)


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
