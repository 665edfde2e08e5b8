"""How a recipe names a cell: its barcode and its check, as in `AAACATACAACCAC-1@5d41402a`.

The check tells a cell from those of other samples with the same barcode. It rests on the order of the cell's most
expressed genes alone. So it is the same for counts and any normalisation of them, in any order of genes or samples,
and after other cells or rare genes were filtered away. Recipes store it, so its definition must never change.
"""

import re
import zlib
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numba import njit

from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.model.runs import Runs
from roshi_core.support.threads import in_blocks

NOWHERE = "@unknown"
"""Ends the key of a cell that could not be told from those of other samples."""
_CHECKED = re.compile(r"@([0-9a-f]{8}(#\d+)?|unknown)$")
TOP_GENES = 12
"""With all that tie with the last."""


def is_checked(key: str) -> bool:
    """False for a name alone, as in a recipe of version 1 or one that was typed."""
    return bool(_CHECKED.search(key))


def numbered(names: pd.Index, order: np.ndarray | None = None) -> pd.Index:
    """With `#2`, `#3` ... after repeats, which are counted by ascending `order` and then by position."""
    if names.is_unique:
        return names
    ordered = pd.Series(names) if order is None else pd.Series(names).take(np.argsort(order, kind="stable"))
    repeat = ordered.groupby(ordered).cumcount() + 1
    return pd.Index(ordered.where(repeat == 1, ordered + "#" + repeat.astype(str)).sort_index())


def checked_keys(names: pd.Index, checks: np.ndarray, samples: np.ndarray) -> pd.Index:
    """A cell that is in two samples is numbered by the samples' content, not by their order."""
    keys = pd.Index([f"{name}@{check:08x}" for name, check in zip(names, checks.tolist(), strict=True)], dtype=object)
    return numbered(keys, np.bincount(samples, checks)[samples])


def positions_of(keys: Sequence[str], checked: pd.Index, plain: pd.Index) -> np.ndarray:
    wanted = pd.Index(keys, dtype=object)
    positions = checked.get_indexer(wanted)
    positions[positions < 0] = plain.get_indexer(wanted[positions < 0])
    return positions


def cell_checks(matrix: RankedMatrix, symbols: pd.Index) -> np.ndarray:
    """Mitochondrial genes take no part: they are among the highest, and people remove them."""
    names = symbols.str.upper()
    genes = np.array([0 if name.startswith("MT-") else zlib.crc32(name.encode()) for name in names], np.int64)
    checks = np.zeros(matrix.shape[0], np.uint32)
    in_blocks(lambda block: _fill(matrix.runs, genes, block.start, block.stop, checks), len(checks))
    return checks


@njit(nogil=True, cache=True)
def _fill(runs: Runs, genes: np.ndarray, first: int, last: int, checks: np.ndarray) -> None:
    for cell in range(first, last):
        entry, above, check = runs.starts[cell], 0, 0
        for run in range(runs.first_runs[cell], runs.first_runs[cell + 1]):
            if above >= TOP_GENES or runs.values[run] <= 0:
                break
            rank = above + 1
            for _ in range(runs.sizes[run]):
                check += genes[runs.genes[entry]] * rank
                above += genes[runs.genes[entry]] != 0
                entry += 1
        checks[cell] = check % 2**32
