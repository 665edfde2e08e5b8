"""Other methods' results as parts of saved work."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pydantic import Field

from roshi_core.model.dataset import Dataset
from roshi_core.model.quality import kept_cells
from roshi_core.model.recipe import Recipe
from roshi_core.model.result import Origin, Result
from roshi_core.model.settings import Filters, NeighbourSettings, Value


class SavedResult(Value):
    table: str
    """A parquet file with the cells' keys as its index."""
    arrays: str | None = None
    """An .npz file with rows in the table's order."""
    origin: Origin | None = None
    """None in version 1, which kept a little of it in the table."""
    details: dict[str, Any] = Field(default_factory=dict)

    def read(self, folder: Path, dataset: Dataset, history: Sequence[Recipe]) -> Result:
        """In the dataset's order. A `KeyError` says that the cells are others."""
        stored = pd.read_parquet(folder / self.table)
        rows = pd.Series(np.arange(len(stored)), stored.index).loc[dataset.unique_names].to_numpy()
        table = stored.iloc[rows].reset_index(drop=True)
        # Parquet has no type for a categorical without categories.
        table = table.astype(dict.fromkeys(table.columns[table.dtypes == "object"], "category"))
        arrays = {}
        if self.arrays:
            with (folder / self.arrays).open("rb") as file:
                arrays = {name: array[rows] for name, array in np.lib.npyio.NpzFile(file, allow_pickle=False).items()}
        table.attrs = {}
        if self.origin:
            return Result(table, self.origin, arrays, self.details)
        options = dict(stored.attrs)
        details = {name: options.pop(name) for name in ("ontology_ids",) if name in options}
        return Result(table, _origin_of_version_1(options, table, dataset, history), details=details)


def table_bytes(table: pd.DataFrame, dataset: Dataset) -> bytes:
    return table.set_axis(dataset.unique_names.rename(None)).to_parquet()


def arrays_bytes(arrays: Mapping[str, Any]) -> bytes:
    content = io.BytesIO()
    np.savez(content, **arrays)
    return content.getvalue()


def _origin_of_version_1(options: dict, table: pd.DataFrame, dataset: Dataset, history: Sequence[Recipe]) -> Origin:
    """Only clusters recorded their filters. The others' are the latest that leave out just the cells that they did."""
    methods, filters, neighbours = options.pop("methods", ""), None, None
    if graph := options.pop("graph", None):
        first, _, second = graph.rpartition("}{")
        neighbours = NeighbourSettings.model_validate_json(first + "}")
        filters = Filters.model_validate_json("{" + second)
    for name in table.columns.intersection(["cnv_status", "classifier_label"]):
        kept = (table[name] != "filtered").to_numpy()
        tried = [recipe.filters for recipe in reversed(history)]
        same = (limits for limits in tried if np.array_equal(kept_cells(dataset, limits), kept))
        wider = (limits for limits in tried if kept_cells(dataset, limits)[kept].all())  # The paper's drop more.
        filters = next(same, None) or next(wider, Filters())
    return Origin(methods=methods, options=options, filters=filters, neighbours=neighbours)
