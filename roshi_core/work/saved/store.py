"""One person's saved work and uploads: finding, writing and removing them."""

import hashlib
import io
import os
import re
import secrets
import shutil
import threading
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np

from roshi_core.model.dataset import Dataset
from roshi_core.model.result import Result
from roshi_core.read.matrix.inventory import unique_names
from roshi_core.support.atomic import replacing
from roshi_core.support.errors import InputError
from roshi_core.support.folders import SAMPLE_DATA, folders_of
from roshi_core.work.saved.parts import PartWriter
from roshi_core.work.saved.work import RECORD, Edit, Record, SavedEdit, SavedResult, SavedWork

KEPT_EARLIER_STATES = 10
UNUSED_UPLOAD_SECONDS = 24 * 3600


class WorkStore:
    def __init__(self, person: str) -> None:
        self._folders = folders_of(person, "work")
        self._uploads = self._folders[0] / "uploads"

    def writer(self, continues: SavedWork | None = None) -> "WorkWriter":
        return WorkWriter(self, self._folders[0] / "works", continues)

    def recent(self) -> list[SavedWork]:
        """The latest state of each piece of work, newest first."""
        return self._sorted()[0]

    def find(self, work_id: str) -> SavedWork | None:
        """The work with this id or, if that has been tidied away, the one that took it up."""
        works = self._all()
        same = (work for work in works if work.id == work_id)
        return next(same, None) or next((work for work in works if work_id in work.record.continues), None)

    def newer_than(self, work: SavedWork) -> SavedWork | None:
        """The latest state of this work, if that has other decisions or results."""
        later = (other for other in self.recent() if other.record.saved_at > work.record.saved_at)
        return next((other for other in later if _replaces(other, work) and _state(other) != _state(work)), None)

    def delete(self, work: SavedWork, in_use: Collection[Path] = ()) -> None:
        """Remove the work, its earlier states, and the uploads that no other work uses and that are not `in_use`."""
        for earlier in self._sorted()[1]:
            if _replaces(work, earlier):
                _remove(earlier)
        _remove(work)
        for folder in self._unused_uploads(in_use) & _folders_of(work):
            shutil.rmtree(folder, ignore_errors=True)

    def tidy(self, in_use: Collection[Path] = ()) -> None:
        """Remove old states of work that has gone on, and old uploads that became no work. Nothing else expires."""
        for earlier in self._sorted()[1][KEPT_EARLIER_STATES:]:
            _remove(earlier)
        for folder in self._unused_uploads(in_use):
            if time.time() - folder.stat().st_mtime > UNUSED_UPLOAD_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)

    def keep_upload(self, name: str, content: bytes | memoryview) -> Path:
        """Store a file once, under its own name as far as every system allows it."""
        name = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", name).strip(". ").encode()[-150:].decode(errors="ignore")
        path = self._uploads / hashlib.sha256(content).hexdigest()[:24] / (name or "upload")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            os.utime(path.parent)
            if not path.exists():
                with replacing(path) as draft:
                    draft.write_bytes(content)
        except OSError as error:
            raise InputError(f"“{name}” could not be stored in “{self._uploads}”: {error.strerror}.") from error
        return path

    def has_upload_of(self, work: SavedWork) -> bool:
        return any(path.parent.parent == home / "uploads" for path in work.source.paths for home in self._folders)

    def _all(self) -> list[SavedWork]:
        works = _read(path for folder in self._folders for path in folder.glob(f"works/*/{RECORD}"))
        return sorted(works, key=lambda work: work.record.saved_at, reverse=True)

    def _sorted(self) -> tuple[list[SavedWork], list[SavedWork]]:
        """The works that are current, and those that a later one replaces."""
        current: list[SavedWork] = []
        earlier: list[SavedWork] = []
        for work in self._all():
            (earlier if any(_replaces(later, work) for later in current) else current).append(work)
        return current, earlier

    def _unused_uploads(self, in_use: Collection[Path]) -> set[Path]:
        uploads = {path for folder in self._folders for path in folder.glob("uploads/*")}
        # Everyone's work counts, because the owner and a visitor can share a folder of release 0.1.0.
        records = list(self._folders[0].parent.glob(f"*/works/*/{RECORD}")) if uploads else []
        works = _read(records)
        unread = {path.parent for path in records} - {work.folder for work in works}
        if any(folder.parent.parent in self._folders for folder in unread):
            return set()  # Work that this release cannot read may use any of them.
        return uploads.difference((path.parent for path in in_use), *map(_folders_of, works))


class WorkWriter:
    """The only writer of its folder. A tab that takes up saved work gets a new one, so no tab overwrites another."""

    def __init__(self, store: WorkStore, parent: Path, continues: SavedWork | None) -> None:
        self._store = store
        self._tables: dict[Path, Path] = {}
        self.folder = parent / secrets.token_hex(8)
        self._continues = {**continues.record.continues, continues.id: continues.record.saved_at} if continues else {}
        self._earlier_name, self._name = continues.record.name if continues else "", ""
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
            names = dataset.unique_names.rename(None)
            return SavedResult(
                table=parts.of_object(result.table, ".parquet", lambda table: table.set_axis(names).to_parquet()),
                arrays=parts.of_object(result.arrays, ".npz", _as_npz) if result.arrays else None,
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
            self._name = self._name or self._free_name(SavedWork(self.folder, record))
            with replacing(self.folder / RECORD) as draft:
                draft.write_bytes(record.replace(name=self._name).model_dump_json().encode())
            parts.remove_unused()

    def _free_name(self, work: SavedWork) -> str:
        """The name that the work had, or its dataset's, with a number if Recent work lists another one by it."""
        taken = {other.record.name for other in self._store.recent() if not _replaces(work, other)}
        return self._earlier_name * (self._earlier_name not in taken) or unique_names([work.record.name], taken)[0]

    def _kept_table(self, path: Path) -> Path:
        """A copy that outlives the user's file. If none can be made, the rest of the work is still saved."""
        if path not in self._tables or not self._tables[path].exists():  # Another tab may have deleted it.
            self._tables[path] = path
            with suppress(OSError, InputError):
                self._tables[path] = self._store.keep_upload(path.name, path.read_bytes())
        return self._tables[path]


def _as_npz(arrays: Mapping[str, Any]) -> bytes:
    np.savez(content := io.BytesIO(), **arrays)
    return content.getvalue()


def _read(records: Iterable[Path]) -> list[SavedWork]:
    works = []
    for path in records:
        try:
            works.append(SavedWork(path.parent, Record.model_validate_json(path.read_bytes())))
        except (OSError, ValueError):
            continue  # Just deleted in another tab, or saved by a newer release.
    return works


def _state(work: SavedWork) -> tuple[object, ...]:
    """Parts are named by their content."""
    return work.record.done[-1], work.record.results


def _replaces(later: SavedWork, work: SavedWork) -> bool:
    record = work.record
    only_opened = len(record.done) == 1 and not (record.undone or record.results or record.done[0].manual_labels)
    same_start = only_opened and later.source == work.source and later.record.done[0].recipe == record.done[0].recipe
    return same_start or later.record.continues.get(work.id) == record.saved_at


def _folders_of(work: SavedWork) -> set[Path]:
    return {path.parent for path in (*work.source.paths, *work.source.metadata)}


def _remove(work: SavedWork) -> None:
    (work.folder / RECORD).unlink(missing_ok=True)
    shutil.rmtree(work.folder, ignore_errors=True)
