"""Join the samples' tables and other small things, losing nothing in which they differ."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.read.tables.column_types import one_column
from roshi_core.support.imports import importing


def side_by_side(tables: Mapping[str, pd.DataFrame], length: int) -> pd.DataFrame:
    """Each sample's table about genes, indexed by their places. A column on which samples differ is kept for each."""
    columns = {}
    for name in dict.fromkeys(name for table in tables.values() for name in table):
        parts = {sample: table[name] for sample, table in tables.items() if name in table}
        every = one_column(list(parts.values()))
        first = every[~every.index.duplicated()]
        if first.reindex(every.index).equals(every):
            columns[name] = first
        else:
            columns |= {f"{name}_{sample}": part for sample, part in parts.items()}
    return pd.DataFrame(columns, pd.RangeIndex(length))


def merged(by_sample: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """An entry on which samples differ is kept for each, with the sample's name after its own."""
    entries = {}
    for key in dict.fromkeys(key for entries in by_sample.values() for key in entries):
        values = {sample: entries[key] for sample, entries in by_sample.items() if key in entries}
        first, *others = values.values()
        if all(_same(first, other) for other in others):
            entries[key] = first
        else:
            entries |= {f"{key}_{sample}": value for sample, value in values.items()}
    return entries


def _same(first: Any, second: Any) -> bool:
    if type(first) is not type(second) or np.shape(first) != np.shape(second):
        return False
    if isinstance(first, dict):
        return first.keys() == second.keys() and all(_same(first[key], second[key]) for key in first)
    if sp.issparse(first):
        return bool((first != second).nnz == 0)
    if isinstance(first, np.ndarray):
        return first.dtype == second.dtype and np.array_equal(first, second, equal_nan=first.dtype.kind == "f")
    return bool(first.equals(second) if hasattr(first, "equals") else first == second)


def told_apart(names: pd.Index) -> pd.Index:
    """With `-1`, `-2` ... after repeats, as scanpy has it."""
    with importing:
        from anndata.utils import make_index_unique

    return names if names.is_unique else make_index_unique(names.astype(str)).rename(names.name)
