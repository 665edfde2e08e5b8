"""One piece of saved work: a folder with a small record that names the files of its parts.

Parts are written first and never changed, and the record is replaced last, so a crash leaves the earlier state whole.
"""

import math
import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from pydantic import Field, model_validator

from roshi_core.model.dataset import Dataset, Source
from roshi_core.model.recipe import Recipe
from roshi_core.model.result import Result
from roshi_core.model.settings import ReadOptions, Value
from roshi_core.read.recipes.migrations import VERSION, migrated
from roshi_core.support.atomic import replacing
from roshi_core.support.bundled import SAMPLE_DATA
from roshi_core.support.errors import InputError
from roshi_core.work.saved.parts import PartReader, PartWriter
from roshi_core.work.saved.results import SavedResult, arrays_bytes, table_bytes

RECORD = "work.json"
MAX_UNDO = 1_000
"""How many edits can be undone, also after a restart."""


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


class WorkWriter:
    """The only writer of its folder. A tab that takes up saved work gets a new one, so no tab overwrites another."""

    def __init__(self, parent: Path, keep_table: Callable[[Path], Path], continues: SavedWork | None = None) -> None:
        """`keep_table` returns a copy of a metadata table that will outlive the user's own file."""
        self._keep_table = keep_table
        self._tables: dict[Path, Path] = {}
        self.folder = parent / secrets.token_hex(8)
        self._continues = {**continues.record.continues, continues.id: continues.record.saved_at} if continues else {}
        self._parts = PartWriter(self.folder)
        self._lock = threading.Lock()

    def save(
        self,
        dataset: Dataset,
        done: Sequence[Edit],
        undone: Sequence[Edit],
        results: Mapping[str, Result],
        embedding: str | None,
        focus: str | None = None,
    ) -> None:
        parts = self._parts

        def saved(edit: Edit) -> SavedEdit:
            return SavedEdit(description=edit.description, recipe=parts.of_value(edit.recipe))

        def saved_result(result: Result) -> SavedResult:
            return SavedResult(
                table=parts.of_object(result.table, ".parquet", partial(table_bytes, dataset=dataset)),
                arrays=parts.of_object(result.arrays, ".npz", arrays_bytes) if result.arrays else None,
                origin=result.origin,
                details=dict(result.details),
            )

        with self._lock:
            parts.begin()
            record = Record(
                name=dataset.name,
                cells=dataset.n_cells,
                values=dataset.matrix.nnz,
                total=dataset.reading.total,
                paths=tuple(Path(p.name) if p.parent == SAMPLE_DATA else p for p in dataset.source.paths),
                metadata=tuple(map(self._kept_table, dataset.source.metadata)),
                reading=dataset.source.options,
                done=tuple(map(saved, done)),
                undone=tuple(map(saved, undone)),
                results={maker: saved_result(result) for maker, result in results.items()},
                embedding=embedding,
                focus=focus,
                saved_at=datetime.now(UTC),
                continues=self._continues,
            )
            with replacing(self.folder / RECORD) as draft:
                draft.write_bytes(record.model_dump_json().encode())
            parts.remove_unused()

    def _kept_table(self, path: Path) -> Path:
        """Another tab may have deleted this work, and the copy with it."""
        if path not in self._tables or not self._tables[path].exists():
            self._tables[path] = self._keep_table(path)
        return self._tables[path]
