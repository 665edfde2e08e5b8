"""The files of one piece of saved work. Each is named by its content, so what many edits share is stored once.

A value is stored as JSON. Any large value within it, such as a type or a label's cells, has a file of its own, and
`{"$part": name}` stands in its place. An edit of one marker thus writes one type, the list of types and the recipe.
"""

import hashlib
import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_args

from roshi_core.model.settings import Value
from roshi_core.read.recipes.migrations import Document
from roshi_core.support.atomic import replacing

V = TypeVar("V", bound=Value)
_PART = "$part"
_LARGEST_INLINE_BYTES = 600


class _Stored(NamedTuple):
    source: object
    """Holding it keeps its id from being reused."""
    document: Document
    """What stands for it within a larger value."""
    files: frozenset[str]


class PartWriter:
    """Remembers the objects of the last save by their identity, so that a save costs only what is new."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stored: dict[int, _Stored] = {}
        self._used: set[str] = set()
        self._present: set[str] = set()

    def begin(self) -> None:
        """Start a save. Another tab may have tidied the folder away since the last one."""
        self._folder.mkdir(parents=True, exist_ok=True)
        self._present, self._used = {path.name for path in self._folder.iterdir()}, set()
        self._forget_all_but(self._present)

    def of_value(self, value: Value) -> str:
        """The name of the file that holds this value."""
        return self._use(self._store(value, in_own_file=True))

    def of_object(self, source: object, suffix: str, content: Callable[[Any], bytes]) -> str:
        """The name of the file that holds what `content` makes of this object."""
        if id(source) not in self._stored:
            name = self._write(content(source), suffix)
            self._stored[id(source)] = _Stored(source, {_PART: name}, frozenset([name]))
        return self._use(self._stored[id(source)])

    def remove_unused(self) -> None:
        """End a save, once its record is on disk."""
        for name in self._present - self._used:
            if len(Path(name).stem) == 24:
                (self._folder / name).unlink(missing_ok=True)
        self._forget_all_but(self._used)

    def _use(self, stored: _Stored) -> str:
        self._used |= stored.files
        return stored.document[_PART]

    def _forget_all_but(self, files: set[str]) -> None:
        self._stored = {key: stored for key, stored in self._stored.items() if stored.files <= files}

    def _store(self, value: Value, in_own_file: bool = False) -> _Stored:
        if id(value) in self._stored:
            return self._stored[id(value)]
        files: set[str] = set()

        def inner(field: Any) -> Any:
            if isinstance(field, tuple):
                return list(map(inner, field))
            if field is None:
                return None
            files.update((stored := self._store(field)).files)
            return stored.document

        nested = _nested_values(type(value))
        document = value.model_dump(mode="json", exclude=set(nested))
        document |= {name: inner(getattr(value, name)) for name in nested}
        content = json.dumps(document, separators=(",", ":")).encode()
        if len(content) <= _LARGEST_INLINE_BYTES and not in_own_file:
            return _Stored(value, document, frozenset(files))
        name = self._write(content, ".json")
        return self._stored.setdefault(id(value), _Stored(value, {_PART: name}, frozenset({name, *files})))

    def _write(self, content: bytes, suffix: str) -> str:
        name = hashlib.sha256(content).hexdigest()[:24] + suffix
        if name not in self._present:
            with replacing(self._folder / name) as draft:
                draft.write_bytes(content)
            self._present.add(name)
        return name


class PartReader:
    """Reads each file once, and makes one object of it for all the values that hold it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._documents: dict[str, Document] = {}
        self._values: dict[int, tuple[Document, Any]] = {}

    def document(self, name: str) -> Document:
        """A file as plain data, with its parts in their places. Callers must not change it."""

        def resolved(mapping: Document) -> Document:
            return self.document(mapping[_PART]) if _PART in mapping else mapping

        if name not in self._documents:
            self._documents[name] = json.loads((self._folder / name).read_bytes(), object_hook=resolved)
        return self._documents[name]

    def value(self, kind: type[V], document: Document) -> V:
        def inner(inner_kind: type[Value], field: Any) -> Any:
            if isinstance(field, list):
                return [inner(inner_kind, item) for item in field]
            return self.value(inner_kind, field) if isinstance(field, dict) else field

        if id(document) not in self._values:
            nested = {name: inner(k, document[name]) for name, k in _nested_values(kind).items() if name in document}
            self._values[id(document)] = document, kind.model_validate(document | nested)
        return self._values[id(document)][1]


@cache
def _nested_values(kind: type[Value]) -> dict[str, type[Value]]:
    """The fields that hold a value, an optional value or a tuple of values, each with the class of those."""
    nested = {}
    for name, field in kind.model_fields.items():
        inner, *others = get_args(field.annotation) or [field.annotation]
        if isinstance(inner, type) and issubclass(inner, Value) and others in ([], [...], [type(None)]):
            nested[name] = inner
    return nested
