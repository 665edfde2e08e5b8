"""R's tables and coordinates, lined up with the cells by name."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from roshi_core.read.matrix.formats.columns import table_of
from roshi_core.read.matrix.formats.r_values import R


def frame(table: R, names: Sequence[str]) -> pd.DataFrame:
    """The plain columns of a data.frame or DataFrame."""
    return table_of({name: column.column() for name, column in table.members.items()}, names)


def positions(names: Sequence[str], among: pd.Index) -> np.ndarray | None:
    """Where each name is. Names that repeat or are missing go by order, if there is one for each."""
    if among.is_unique and len(set(names)) == len(names) > 0 and (found := among.get_indexer(names)).min() >= 0:
        return found
    return np.arange(len(among)) if len(names) in (0, len(among)) else None


def coordinates(matrices: Mapping[str, R], cells: pd.Index) -> dict[str, np.ndarray]:
    """Those matrices that have a row for every cell, in the cells' order."""
    found = {}
    for name, matrix in matrices.items():
        values = matrix.dense()
        if values is None and matrix.members:
            numbers = [column.numbers for column in matrix.members.values()]
            values = None if any(column is None for column in numbers) else np.column_stack(numbers)  # type: ignore[arg-type]
        if values is not None and len(values) == len(cells):
            found[name] = values[np.argsort(positions(matrix.dimension_names()[0], cells))]  # type: ignore[arg-type]
    return found
