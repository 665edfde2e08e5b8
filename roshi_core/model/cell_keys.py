"""How a recipe names a cell: its barcode and its check, as in `AAACATACAACCAC-1@5d41402a`."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

NOWHERE = "@unknown"
"""Ends the key of a cell that could not be told from those of other samples."""
_CHECKED = re.compile(r"@([0-9a-f]{8}(#\d+)?|unknown)$")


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
