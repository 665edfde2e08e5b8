"""Join the samples' tables and other small things, losing nothing in which they differ."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.read.matrix.inventory import unique_names
from roshi_core.support.imports import importing


def stacked(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """One below the other. A column that a sample lacks is missing there."""
    if len(tables) == 1:
        return tables[0]
    tables = [table.set_axis(unique_names(table.columns), axis="columns") for table in tables]
    index, columns = tables[0].index.append([table.index for table in tables[1:]]), {}
    starts = np.cumsum([0, *map(len, tables)])
    for name in dict.fromkeys(name for table in tables for name in table):
        parts = [t[name].set_axis(range(s, s + len(t))) for t, s in zip(tables, starts, strict=False) if name in t]
        columns[name] = _placed(_one_column(parts), np.arange(len(index))).array
    return pd.DataFrame(columns, index)


def _one_column(parts: list[pd.Series]) -> pd.Series:
    if all(isinstance(part.dtype, pd.CategoricalDtype) for part in parts):
        levels = parts[0].cat.categories.append([part.cat.categories for part in parts[1:]]).unique()
        if levels.astype(str).is_unique:
            ordered = all(part.dtype == parts[0].dtype for part in parts) and parts[0].cat.ordered
            return pd.concat([part.cat.set_categories(levels, ordered=ordered) for part in parts])
    if all(part.dtype.kind in "iuf" for part in parts) or all(part.dtype.kind == "b" for part in parts):
        return pd.concat(parts)
    return pd.concat([part.astype(object) for part in parts])


def _placed(column: pd.Series, index: Any) -> pd.Series:
    """True/false with gaps becomes categories, which CELLxGENE can show."""
    has_gaps = column.dtype == bool and len(column) < len(index)
    return (column.astype(str).astype("category") if has_gaps else column).reindex(index)


def side_by_side(tables: Mapping[str, pd.DataFrame], length: int) -> pd.DataFrame:
    """Each sample's table about genes, indexed by their places. A column on which samples differ is kept for each."""
    columns, index = {}, pd.RangeIndex(length)
    for name in dict.fromkeys(name for table in tables.values() for name in table):
        parts = {sample: table[name] for sample, table in tables.items() if name in table}
        every = _one_column(list(parts.values()))
        first = every[~every.index.duplicated()]
        if first.reindex(every.index).equals(every):
            columns[name] = _placed(first, index)
        else:
            columns |= {f"{name}_{sample}": _placed(part, index) for sample, part in parts.items()}
    return pd.DataFrame(columns, index)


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
