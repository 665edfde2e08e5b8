"""One piece of saved work: a folder with a small record that names the files of its parts.

Parts are written first and never changed, and the record is replaced last, so a crash leaves the earlier state whole.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import pandas as pd
from pydantic import Field, model_validator

from roshi_core.model.dataset import Dataset, Source
from roshi_core.model.layers import kept_cells
from roshi_core.model.recipe import Recipe
from roshi_core.model.result import Origin, Result
from roshi_core.model.settings import Filters, NeighbourSettings, ReadOptions, Value
from roshi_core.read.recipes.migrations import VERSION, migrated
from roshi_core.support.errors import InputError
from roshi_core.support.folders import SAMPLE_DATA
from roshi_core.work.saved.parts import PartReader

RECORD = "work.json"
MAX_UNDO = 1_000
"""How many edits can be undone, also after a restart."""


class SavedResult(Value):
    """Another method's result."""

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


@dataclass(frozen=True)
class Edit:
    recipe: Recipe
    description: str
    """What led to this recipe, in plain text: “Added CD3D to T cell”."""


class SavedEdit(Value):
    description: str
    recipe: str
    manual_labels: tuple[str, ...] = Field(default=(), exclude=True)
    """Before version 3 the record named these parts of the recipe, and the foci. Now the recipe's own file does."""
    foci: tuple[str, ...] = Field(default=(), exclude=True)


class Record(Value):
    version: int = Field(default=VERSION, ge=1, le=VERSION)
    name: str
    cells: int
    values: int
    """How many values of the matrix are not zero."""
    total: float | None = None
    """Their sum. Before version 3 it was not recorded."""
    paths: tuple[Path, ...]
    """Absolute, but for a demo, which moves with the installation."""
    metadata: tuple[Path, ...]
    """Roshi's own copies, from version 3 on."""
    reading: ReadOptions
    done: tuple[SavedEdit, ...]
    undone: tuple[SavedEdit, ...]
    results: dict[str, SavedResult]
    embedding: str | None
    focus: str | None = None
    saved_at: datetime
    continues: dict[str, datetime]
    """The works that this one took up, each with the time of its last save then."""

    @model_validator(mode="before")
    @classmethod
    def _from_earlier_versions(cls, record: Any) -> Any:
        if isinstance(record, dict) and isinstance(record.get("columns"), dict):
            record["results"] = {maker: {"table": name} for maker, name in record.pop("columns").items()}
        if isinstance(record, dict) and not isinstance(table := record.get("metadata"), list | tuple):
            record["metadata"] = [table] if table else []
        return record


@dataclass(frozen=True)
class SavedWork:
    folder: Path
    record: Record

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def source(self) -> Source:
        paths = tuple(SAMPLE_DATA / path for path in self.record.paths)
        return Source(paths, self.record.reading, self.record.metadata)

    @property
    def recipe(self) -> Recipe:
        """As it was left."""
        return self.edits(self.record.done[-1:])[0].recipe

    @property
    def focus_key(self) -> str | None:
        """The focus that was being looked at. Version 2 had it in the recipe."""
        if self.record.version == 2:
            return PartReader(self.folder).document(self.record.done[-1].recipe).get("open_focus")
        return self.record.focus

    def edits(self, saved: Sequence[SavedEdit]) -> list[Edit]:
        parts = PartReader(self.folder)

        def recipe(edit: SavedEdit) -> Recipe:
            document = parts.document(edit.recipe)
            if self.record.version < 3:
                named = {"manual_labels": edit.manual_labels, "foci": edit.foci}
                document = document | {key: list(map(parts.document, names)) for key, names in named.items()}
            return parts.value(Recipe, migrated(document, self.record.version))

        try:
            return [Edit(recipe(edit), edit.description) for edit in saved]
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise InputError(f"The saved work on “{self.record.name}” is damaged, and cannot be opened.") from error

    def was_made_on(self, dataset: Dataset) -> bool:
        """False if its files were replaced, and now hold other cells or values."""
        record = self.record
        same_total = record.total is None or math.isclose(record.total, dataset.reading.total, rel_tol=1e-6)
        return same_total and (dataset.n_cells, dataset.matrix.nnz) == (record.cells, record.values)

    def results(self, dataset: Dataset) -> dict[str, Result]:
        """Other methods' results in the dataset's order, but for those that no longer describe its cells."""
        if not self.was_made_on(dataset):
            return {}
        results, history = {}, [edit.recipe for edit in self.edits(self.record.undone + self.record.done)]
        for maker, saved in self.record.results.items():
            try:
                results[maker] = saved.read(self.folder, dataset, history)
            except (OSError, ValueError, KeyError, BadZipFile):
                continue
        return results
