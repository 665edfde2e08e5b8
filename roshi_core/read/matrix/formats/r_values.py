"""R's saved objects, without R. rdata parses the file; only the parts that are asked for are converted.

rdata's own converter turns every stored function and environment into Python, and fails on some.
"""

from __future__ import annotations

import struct
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd
import scipy.sparse as sp
from rdata.parser import DEFAULT_ALTREP_MAP, CharFlags, RObject, RObjectType, parse_data
from rdata.parser._parser import get_altrep_name, parse_r_object_info
from rdata.parser._xdr import ParserXDR

from roshi_core.read.limits import MAX_CELLS, check_memory, check_shape
from roshi_core.read.matrix.formats.columns import table_of
from roshi_core.read.matrix.inventory import categorical, unique_names
from roshi_core.read.matrix.stored_matrix import SparseRows, Stored
from roshi_core.read.streams import open_bytes
from roshi_core.support.progress import Progress

_STRINGS, _WEAK_REFERENCE, _RAW, _PACKAGE, _BASE_NAMESPACE, _UNBOUND, _GLOBAL = 16, 23, 24, 248, 250, 252, 253
_BYTE_CODE = {2: 2, 6: 6, 21: 21, 239: 240, 240: 240, 243: 243, 244: 244}
"""The types that come without flags within byte code, and the type of the same layout that rdata knows."""
_TWO_INTEGERS = struct.Struct(">ii")


class _StreamParser(ParserXDR):
    """Reads from the stream and not from a copy in memory, and adds the types of R that rdata lacks."""

    def __init__(self, stream: IO[bytes]) -> None:
        super().__init__(memoryview(b""), expand_altrep=True, altrep_constructor_dict=DEFAULT_ALTREP_MAP)
        self._stream = stream
        self._put_back: int | None = None

    def parse_string(self, length: int) -> bytes:
        if length < 0 or len(read := self._stream.read(length)) != length:
            raise EOFError("the file ends early")
        return read

    def parse_int(self) -> int:
        value, self._put_back = self._put_back, None
        return int.from_bytes(self.parse_string(4), signed=True) if value is None else value

    def _parse_array_values(self, dtype: Any, length: int) -> np.ndarray:
        if length == -1:  # A long vector has its length in two halves.
            length = self.parse_int() << 32 | self.parse_int() & 0xFFFFFFFF
        stored = np.dtype(dtype).newbyteorder(">")
        # Only a matrix is this long, and it will be float32 anyway.
        kept = np.dtype(np.float32 if stored.kind == "f" and length > MAX_CELLS else dtype)
        check_memory(length * kept.itemsize)
        values, step = np.empty(length, kept), 1 << 20
        for start in range(0, length, step):
            block = self.parse_string(min(step, length - start) * stored.itemsize)
            values[start : start + step] = np.frombuffer(block, stored)
        return values

    def expand_altrep_to_object(self, info: RObject, state: RObject) -> Any:
        """A vector that R or a package such as arrow keeps in a form of its own."""
        name = get_altrep_name(info)
        if name == b"deferred_string":  # Numbers that were made text. rdata would write their NA as “nan”.
            numbers = state.value[0].referenced_object or state.value[0]
            values = np.ma.masked_invalid(numbers.value)
            filled = replace(state, value=(replace(numbers, value=values.filled(0)), state.value[1]))
            kind, texts = super().expand_altrep_to_object(info, filled)
            return kind, [None if gap else text for text, gap in zip(texts, np.ma.getmaskarray(values), strict=True)]
        if name in DEFAULT_ALTREP_MAP:
            return super().expand_altrep_to_object(info, state)
        plain = state.value[0] if name.startswith(b"wrap_") else state
        return replace(plain.info, attributes=False), plain.value

    def _parse_text(self) -> str | None:
        flags, length = _TWO_INTEGERS.unpack(self._stream.read(8))
        encoding = "latin1" if flags >> 12 & CharFlags.LATIN1 else "utf8"
        return None if length == -1 else self.parse_string(length).decode(encoding, "replace")

    def parse_R_object(self, reference_list: Any = None, bytecode_rep_list: Any = None, info_int: Any = None) -> Any:
        references = [] if reference_list is None else reference_list
        if info_int in _BYTE_CODE:
            return super().parse_R_object(references, bytecode_rep_list, _BYTE_CODE[info_int])
        flags = self.parse_int()
        kind = flags & 0xFF
        if kind in (_STRINGS, _RAW):
            length, info = self.parse_int(), parse_r_object_info(flags)
            value = self.parse_string(length) if kind == _RAW else [self._parse_text() for _ in range(length)]
            attributes = self.parse_R_object(references) if info.attributes else None
            return RObject(info, value, attributes)
        if kind == _WEAK_REFERENCE:
            references.append(weak := RObject(parse_r_object_info(_GLOBAL), None, None))
            return weak
        alike = {_PACKAGE: RObjectType.NAMESPACE.value, _BASE_NAMESPACE: _GLOBAL, _UNBOUND: _GLOBAL}
        self._put_back = alike.get(kind, flags)
        # rdata would take a function that is a constant of byte code for more byte code.
        return super().parse_R_object(references)


def parse_r_file(path: Path, progress: Progress) -> dict[str, R]:
    """The objects by name. That of an .rds file has none."""
    with open_bytes(path, progress) as stream:
        start = stream.read(2)
        is_workspace = start == b"RD"
        if is_workspace:
            start = stream.read(5)[3:]
        if start == b"X\n":
            root = R(_StreamParser(stream).parse_all().object)
        else:
            root = R(parse_data(start + stream.read(), extension=".rds").object)
    return root.members if is_workspace else {"": root}


class R:
    """A view of one R object. Whatever it lacks reads as NULL, which is false."""

    def __init__(self, parsed: RObject | None = None) -> None:
        self._parsed = (parsed.referenced_object or parsed) if parsed is not None else None
        self._type = self._parsed.info.type if self._parsed is not None else RObjectType.NILVALUE
        self._value: Any = self._parsed.value if self._parsed is not None else None

    def __bool__(self) -> bool:
        return self._type not in (RObjectType.NILVALUE, RObjectType.SYM)  # An empty slot holds a symbol.

    def slot(self, *names: str) -> R:
        """An attribute or slot, or one of that in turn."""
        return self._slots.get(names[0], R()).slot(*names[1:]) if names else self

    @cached_property
    def _slots(self) -> dict[str, R]:
        return R(self._parsed.attributes).members if self._parsed is not None else {}

    @property
    def classes(self) -> list[str]:
        return self.slot("class").texts

    @property
    def elements(self) -> list[R]:
        return [R(element) for element in self._value] if self._type == RObjectType.VEC else []

    @cached_property
    def members(self) -> dict[str, R]:
        """By name: the elements of a list, pair list, environment or Bioconductor list."""
        if self._type == RObjectType.VEC:
            names = self.slot("names").texts or [""] * len(self._value)
            numbered = (name or str(number) for number, name in enumerate(names, 1))
            return dict(zip(unique_names(numbered), self.elements, strict=True))
        if self._type == RObjectType.ENV:
            chains = [R(self._value.frame), *R(self._value.hash_table).elements]
            return {name: member for chain in chains for name, member in chain.members.items()}
        if self._type == RObjectType.S4:
            return self.slot("listData").members
        pairs, link = {}, self
        while link._type == RObjectType.LIST and link._parsed is not None:
            name = R(link._parsed.tag)._value
            pairs[name.value.decode(errors="replace") if name else ""] = R(link._value[0])
            link = R(link._value[1])
        return pairs

    @property
    def texts(self) -> list[str]:
        values = self.column()
        return [] if values is None else ["NA" if value is None else str(value) for value in values]

    @property
    def numbers(self) -> np.ndarray | None:
        """With NaN for R's NA."""
        if self._type not in (RObjectType.INT, RObjectType.REAL, RObjectType.LGL):
            return None
        return self._value.astype(float).filled(np.nan) if np.ma.is_masked(self._value) else np.asarray(self._value)

    def column(self) -> Any:
        """A vector or factor, or None for anything else."""
        if self._type == RObjectType.STR:
            raw = (value.value if isinstance(value, RObject) else value for value in self._value)
            return np.array([v.decode(errors="replace") if isinstance(v, bytes) else v for v in raw], object)
        if self._type == RObjectType.S4 and "Rle" in self.classes:
            return self.slot("values").column().repeat(self.slot("lengths").numbers)
        numbers = self.numbers
        if numbers is not None and self.slot("levels"):
            return categorical(np.nan_to_num(numbers) - 1, self.slot("levels").column(), "ordered" in self.classes)
        if numbers is not None and self._type == RObjectType.LGL and numbers.dtype != bool:
            return pd.array(numbers, "boolean")
        return numbers

    def row_names(self) -> list[str]:
        """Of a data frame. Empty if the rows are only numbered."""
        names = self.slot("row.names") or self.slot("rownames")
        return names.texts if names.numbers is None else []

    def dimension_names(self) -> tuple[list[str], list[str]]:
        rows, columns = (self.slot("Dimnames") or self.slot("dimnames")).elements or (R(), R())
        return rows.texts, columns.texts

    def dense(self) -> np.ndarray | None:
        shape, numbers = self.slot("dim").numbers, self.numbers
        return None if shape is None or numbers is None or len(shape) != 2 else numbers.reshape(shape[::-1]).T

    def matrix(self) -> Stored | None:
        """A dense matrix or one of the Matrix package. None for others, such as those that live in another file."""
        if (dense := self.dense()) is not None:
            return Stored(dense.T).T
        if self.slot("seed") or self.slot("seeds"):
            return self._delayed_matrix()
        shape, (i, j, p, x) = self.slot("Dim").numbers, (self.slot(name).numbers for name in "ijpx")
        if shape is None or x is None or self.slot("uplo"):
            return None
        rows, columns = map(int, shape)
        check_shape(rows, columns)
        if p is not None:
            return (
                Stored(SparseRows(x, j, p, (rows, columns)))
                if i is None
                else Stored(SparseRows(x, i, p, (columns, rows))).T
            )
        if i is not None:
            return Stored.of(sp.csc_matrix((x, (i, j)), shape=(rows, columns)))
        return Stored(x.reshape(columns, rows)).T

    def _delayed_matrix(self) -> Stored | None:
        """A DelayedArray with its pending steps carried out. None if a step is an R function, such as a logarithm."""
        seeds = [seed.matrix() for seed in self.slot("seeds").elements or [self.slot("seed")]]
        found, step = [seed for seed in seeds if seed], self.classes[0]
        if len(found) < len(seeds) or "IsoOp" in step or "Subassign" in step or self.slot("delayed_ops").elements:
            return None
        if step == "DelayedAbind":
            stack = sp.vstack if self.slot("along").texts == ["1"] else sp.hstack
            return Stored.of(stack([seed.to_csr() for seed in found]))
        [values] = found
        for axis, index in enumerate(self.slot("index").elements):
            if (chosen := index.numbers) is not None:
                rows = Stored.of((values.T if axis else values).to_csr()[chosen.astype(int) - 1])
                values = rows.T if axis else rows
        return values.T if self.slot("perm").texts == ["2", "1"] else values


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
