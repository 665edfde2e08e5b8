"""One piece of saved work: a folder with a small record that names the files of its parts.

Parts are written first and never changed, and the record is replaced last, so a crash leaves the earlier state whole.
"""

from __future__ import annotations

import hashlib
import json
import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from pydantic import Field, model_validator

from roshi_core.model.dataset import Dataset, Source
from roshi_core.model.focus import Focus
from roshi_core.model.recipe import ManualLabel, Recipe
from roshi_core.model.result import Result
from roshi_core.model.settings import ReadOptions, Value
from roshi_core.read.recipes.migrations import VERSION, migrated
from roshi_core.support.atomic import replacing
from roshi_core.support.bundled import SAMPLE_DATA
from roshi_core.support.errors import InputError
from roshi_core.work.saved.results import SavedResult, arrays_bytes, table_bytes

RECORD = "work.json"
SAVED_STEPS = 30
"""How far undo and redo reach after a restart."""


@dataclass(frozen=True)
class Edit:
    recipe: Recipe
    description: str
    """What led to this recipe, in plain text: “Added CD3D to T cell”."""


class SavedEdit(Value):
    description: str
    recipe: str
    manual_labels: tuple[str, ...]
    """Files of their own: they can name a million cells, and most edits leave them as they are."""
    foci: tuple[str, ...] = ()
    """Likewise."""


class Record(Value):
    version: int = Field(default=VERSION, ge=1, le=VERSION)
    name: str
    cells: int
    values: int
    """How many values of the matrix are not zero."""
    paths: tuple[Path, ...]
    """Absolute, but for a demo, which moves with the installation."""
    metadata: Path | None
    reading: ReadOptions
    done: tuple[SavedEdit, ...]
    undone: tuple[SavedEdit, ...]
    results: dict[str, SavedResult]
    embedding: str | None
    saved_at: datetime
    continues: dict[str, datetime]
    """The works that this one took up, each with the time of its last save then."""

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, record: Any) -> Any:
        if isinstance(record, dict) and isinstance(record.get("columns"), dict):
            record["results"] = {maker: {"table": name} for maker, name in record.pop("columns").items()}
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

    def edits(self, saved: Sequence[SavedEdit]) -> list[Edit]:
        try:
            names = {name for edit in saved for name in (edit.recipe, *edit.manual_labels, *edit.foci)}
            parts = {name: json.loads((self.folder / name).read_bytes()) for name in names}
            shared: dict[ManualLabel, ManualLabel] = {}  # One object for all edits, so that it is saved once.
            foci = {name: Focus.model_validate(parts[name]) for name in {n for edit in saved for n in edit.foci}}

            def recipe(edit: SavedEdit) -> Recipe:
                document = deepcopy(parts[edit.recipe]) | {"manual_labels": [{**parts[n]} for n in edit.manual_labels]}
                found = Recipe.model_validate(migrated(document, self.record.version))
                manual_labels = [shared.setdefault(own, own) for own in found.manual_labels]
                return found.replace(manual_labels=manual_labels, foci=[foci[name] for name in edit.foci])

            return [Edit(recipe(edit), edit.description) for edit in saved]
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise InputError(f"The saved work on “{self.record.name}” is damaged, and cannot be opened.") from error

    def results(self, dataset: Dataset) -> dict[str, Result]:
        """Other methods' results in the dataset's order, but for those that no longer describe its cells."""
        if (dataset.n_cells, dataset.matrix.nnz) != (self.record.cells, self.record.values):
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

    def __init__(self, parent: Path, continues: SavedWork | None = None) -> None:
        self.folder = parent / secrets.token_hex(8)
        self._continues = {**continues.record.continues, continues.id: continues.record.saved_at} if continues else {}
        self._parts: dict[int, tuple[object, str]] = {}  # By id; holding the object keeps its id from being reused.
        self._lock = threading.Lock()

    def save(
        self,
        dataset: Dataset,
        done: Sequence[Edit],
        undone: Sequence[Edit],
        results: Mapping[str, Result],
        embedding: str | None,
    ) -> None:
        parts: dict[int, tuple[object, str]] = {}

        def part(value: object, suffix: str, content: Callable[[Any], bytes]) -> str:
            known = parts.get(id(value)) or self._parts.get(id(value))
            if not known or not (self.folder / known[1]).exists():
                known = value, self._write_part(content(value), suffix)
            parts[id(value)] = known
            return known[1]

        def saved(edit: Edit) -> SavedEdit:
            return SavedEdit(
                description=edit.description,
                recipe=part(edit.recipe, ".json", _json),
                manual_labels=tuple(part(manual, ".json", _json) for manual in edit.recipe.manual_labels),
                foci=tuple(part(focus, ".json", _json) for focus in edit.recipe.foci),
            )

        def saved_result(result: Result) -> SavedResult:
            return SavedResult(
                table=part(result.table, ".parquet", partial(table_bytes, dataset=dataset)),
                arrays=part(result.arrays, ".npz", arrays_bytes) if result.arrays else None,
                origin=result.origin,
                details=dict(result.details),
            )

        with self._lock:
            self.folder.mkdir(parents=True, exist_ok=True)
            record = Record(
                name=dataset.name,
                cells=dataset.n_cells,
                values=dataset.matrix.nnz,
                paths=tuple(Path(p.name) if p.parent == SAMPLE_DATA else p for p in dataset.source.paths),
                metadata=dataset.source.metadata,
                reading=dataset.source.options,
                done=tuple(map(saved, done[-SAVED_STEPS:])),
                undone=tuple(map(saved, undone[-SAVED_STEPS:])),
                results={maker: saved_result(result) for maker, result in results.items()},
                embedding=embedding,
                saved_at=datetime.now(UTC),
                continues=self._continues,
            )
            with replacing(self.folder / RECORD) as draft:
                draft.write_bytes(record.model_dump_json().encode())
            for name in {name for _, name in self._parts.values()} - {name for _, name in parts.values()}:
                (self.folder / name).unlink(missing_ok=True)
            self._parts = parts

    def _write_part(self, content: bytes, suffix: str) -> str:
        path = self.folder / (hashlib.sha256(content).hexdigest()[:24] + suffix)
        if not path.exists():
            with replacing(path) as draft:
                draft.write_bytes(content)
        return path.name


def _json(value: Value) -> bytes:
    return value.model_dump_json(exclude={"manual_labels", "foci"}).encode()
