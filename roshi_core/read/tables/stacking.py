"""The samples' tables, one below the other."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from roshi_core.read.matrix.inventory import unique_names


def stacked(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """A column that a sample lacks is missing there."""
    if len(tables) == 1:
        return tables[0]
    tables = [table.set_axis(unique_names(table.columns), axis="columns") for table in tables]
    index, columns = tables[0].index.append([table.index for table in tables[1:]]), {}
    starts = np.cumsum([0, *map(len, tables)])
    for name in dict.fromkeys(name for table in tables for name in table):
        parts = [t[name].set_axis(range(s, s + len(t))) for t, s in zip(tables, starts, strict=False) if name in t]
        columns[name] = one_column(parts)
    return pd.DataFrame(columns, pd.RangeIndex(len(index))).set_axis(index)


def one_column(parts: list[pd.Series]) -> pd.Series:
    """Categories stay categories, in their declared order. Parts of unlike kinds keep their values as they are."""
    if all(isinstance(part.dtype, pd.CategoricalDtype) for part in parts):
        levels = parts[0].cat.categories.append([part.cat.categories for part in parts[1:]]).unique()
        if levels.astype(str).is_unique:
            ordered = all(part.cat.ordered for part in parts)
            return pd.concat([part.cat.set_categories(levels, ordered=ordered) for part in parts])
    if all(part.dtype.kind in "iuf" for part in parts) or all(part.dtype.kind == "b" for part in parts):
        return pd.concat(parts)
    return pd.concat([part.astype(object) for part in parts])
