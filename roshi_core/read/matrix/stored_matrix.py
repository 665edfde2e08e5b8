"""A matrix as a file stores it, and its conversion block by block, so that memory holds one copy."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import scipy.sparse as sp

from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.read.limits import BYTES_PER_VALUE, LEAST_BYTES_PER_VALUE, check_memory, check_shape
from roshi_core.support.cache import bytes_held
from roshi_core.support.progress import Progress, part_of, silent
from roshi_core.support.threads import in_order

BLOCK_VALUES = 1_000_000
SAMPLE_PLACES = 16
MOST_STRIPS, STRIP_BLOCKS = 6, 40
"""A matrix that is stored by gene is turned a strip of cells at a time. Each strip is one more pass over the file."""


@dataclass(frozen=True)
class SparseRows:
    """The three arrays of compressed sparse rows. They may be on disk."""

    data: Any
    indices: Any
    indptr: Any
    shape: tuple[int, int]

    @cached_property
    def starts(self) -> np.ndarray:
        starts = np.asarray(self.indptr[:], np.int64)
        fits = len(starts) == self.shape[0] + 1 and starts[0] == 0 and starts[-1] <= self.data.shape[0]
        if not fits or (np.diff(starts) < 0).any():
            raise ValueError("the matrix's index does not fit its size")
        return starts


@dataclass(frozen=True)
class Stored:
    rows: Any
    """`SparseRows`, or a dense array that can be sliced, in the direction in which it is cheap to read."""
    transposed: bool = False
    """Whether those rows are this matrix's columns."""

    def __post_init__(self) -> None:
        check_shape(*self.rows.shape)

    @classmethod
    def of(cls, matrix: Any) -> Stored:
        if not sp.issparse(matrix):
            return cls(matrix)
        rows = matrix.T if matrix.format == "csc" else matrix.tocsr()
        return cls(SparseRows(rows.data, rows.indices, rows.indptr, rows.shape), matrix.format == "csc")

    @property
    def T(self) -> Stored:
        return Stored(self.rows, not self.transposed)

    @property
    def shape(self) -> tuple[int, int]:
        rows, columns = map(int, self.rows.shape)
        return (columns, rows) if self.transposed else (rows, columns)

    @property
    def is_sparse(self) -> bool:
        return isinstance(self.rows, SparseRows)

    @property
    def array(self) -> Any:
        """The array that holds the values."""
        return self.rows.data if self.is_sparse else self.rows

    def sample(self) -> np.ndarray:
        """Non-zero values from places all over the matrix, or all of a small one. NaN if they are not numbers."""
        array = self.array
        if array.dtype.kind not in "biuf":
            return np.array([np.nan])
        length, width = array.shape[0], max(1, int(np.prod(array.shape[1:])))
        step = max(4, BLOCK_VALUES // SAMPLE_PLACES // width)
        starts = range(0, length, max(step, -(-length // SAMPLE_PLACES)))
        values = np.concatenate([np.zeros(0), *(np.ravel(array[start : start + step]) for start in starts)])
        return values[values != 0]

    def to_csr(self, columns: np.ndarray | None = None) -> sp.csr_matrix:
        """Float32 with sorted indices and no stored zeros. `columns` is True for each column to keep."""
        columns = None if columns is None or columns.all() else columns
        if self.transposed:
            return next(self._turned(columns, silent, 1))
        if columns is not None:
            return stack_rows((block[:, columns] for _, block in self._blocks()), int(columns.sum()))
        if self.is_sparse and isinstance(self.array, np.ndarray) and self.array.dtype == np.float32:
            whole = _checked(self.rows.data, self.rows.indices, self.rows.indptr, self.shape)
            if whole.has_canonical_format and whole.data.all():
                return whole
        return stack_rows((block for _, block in self._blocks()), self.shape[1], self.array.shape[0] * self.is_sparse)

    def to_ranked(self, columns: np.ndarray, progress: Progress = silent) -> RankedMatrix:
        """As `to_csr`, in the form that a dataset holds. A large matrix is never there whole in any other."""
        width, kept = int(columns.sum()), None if columns.all() else columns
        declared = int(self.array.shape[0]) if self.is_sparse else 0
        check_memory(declared * LEAST_BYTES_PER_VALUE)

        def read(span: slice) -> RankedMatrix:
            progress(span.start / self.shape[0], "Reading the matrix")
            return RankedMatrix.of(self._block(span) if kept is None else self._block(span)[:, kept])

        if self.transposed:
            parts: Iterable[RankedMatrix] = map(RankedMatrix.of, self._turned(kept, progress, MOST_STRIPS))
        else:
            parts = in_order(read, self.spans())
        return RankedMatrix.stacked(_within_memory(parts), width, declared)

    def part(self, *wanted: slice) -> Stored:
        """Some runs of rows, read into memory."""
        if self.transposed:
            rows = np.concatenate([np.arange(*run.indices(self.shape[0])) for run in wanted])
            return Stored.of(stack_rows((block[:, rows] for _, block in self._blocks()), len(rows))).T
        return Stored.of(stack_rows((block for run in wanted for _, block in self._blocks(wanted=run)), self.shape[1]))

    @cached_property
    def filled_rows(self) -> int:
        """How many rows have a value."""
        if self.is_sparse and not self.transposed:
            return int(np.count_nonzero(np.diff(self.rows.starts)))
        filled = np.zeros(self.shape[0], bool)
        for span, block in self._blocks():
            filled[block.indices if self.transposed else span.start + np.flatnonzero(np.diff(block.indptr))] = True
            if filled.all():
                break
        return int(filled.sum())

    def spans(self, wanted: slice = slice(None)) -> list[slice]:
        """Runs of stored rows with about the same number of values."""
        rows, (length, width) = self.rows, map(int, self.rows.shape)
        if self.is_sparse:
            cuts = np.searchsorted(rows.starts, np.arange(BLOCK_VALUES, rows.starts[-1], BLOCK_VALUES)).tolist()
        else:
            step = max(1, 4 * BLOCK_VALUES // max(width, 1))
            # A compressed chunk is unpacked whole for each read that touches it.
            chunk = (getattr(rows, "chunks", None) or (1,))[0]
            cuts = list(range(0, length, min(-(-step // chunk) * chunk, 8 * step) if isinstance(chunk, int) else step))
        first, last, _ = wanted.indices(length)
        return [slice(*ends) for ends in pairwise(sorted({first, *(cut for cut in cuts if first < cut < last), last}))]

    def as_stored(self, span: slice, dtype: Any) -> Any:
        """These stored rows in memory, sparse or dense as they are."""
        if not self.is_sparse:
            return np.asarray(self.rows[span], dtype)
        starts = self.rows.starts[span.start : span.stop + 1]
        entries = slice(int(starts[0]), int(starts[-1]))
        data, indices = np.asarray(self.rows.data[entries], dtype), np.asarray(self.rows.indices[entries])
        return _checked(data, indices, starts - entries.start, (len(starts) - 1, self.rows.shape[1]))

    def _blocks(self, progress: Progress = silent, wanted: slice = slice(None)) -> Iterator[tuple[slice, Any]]:
        for span in self.spans(wanted):
            progress(span.start / self.rows.shape[0], "Reading the matrix")
            yield span, self._block(span)

    def _block(self, span: slice) -> sp.csr_matrix:
        """Tidy. It may share the values of a matrix in memory."""
        block = self.as_stored(span, np.float32)
        if not self.is_sparse:
            return sparse_from_dense(block)
        if not block.has_canonical_format or (block.data == 0).any():
            (block := block.copy()).sum_duplicates()
            block.eliminate_zeros()
        return block

    def _turned(self, columns: np.ndarray | None, progress: Progress, strips: int) -> Iterator[sp.csr_matrix]:
        """A pass counts each row's values, and one for each strip places them. SciPy's way would hold two copies."""

        def blocks(report: Progress) -> Iterator[sp.csr_matrix]:
            return (block if columns is None else block[columns[span]] for span, block in self._blocks(report))

        length = self.shape[0]
        starts = np.zeros(length + 1, np.int64)
        for block in blocks(part_of(progress, 0, 0.2)):
            starts[1:] += np.bincount(block.indices, minlength=length)
        np.cumsum(starts, out=starts)
        strips = min(strips, int(starts[-1]) // (STRIP_BLOCKS * BLOCK_VALUES) + 1)
        edges = [0, *np.searchsorted(starts, starts[-1] * np.arange(1, strips) // strips), length]
        for number, (first, last) in enumerate(pairwise(edges)):
            report = part_of(part_of(progress, 0.2, 1), number / strips, (number + 1) / strips)
            strip = (block[:, first:last] for block in blocks(report))
            yield _placed(strip, starts[first : last + 1] - starts[first])


def _placed(blocks: Iterable[sp.csr_matrix], indptr: np.ndarray) -> sp.csr_matrix:
    """The matrix whose columns are the rows of these blocks, and whose rows start at `indptr`."""
    check_memory(int(indptr[-1]) * BYTES_PER_VALUE)
    data, indices, free, width = np.empty(indptr[-1], np.float32), np.empty(indptr[-1], np.int32), indptr[:-1].copy(), 0
    for block in blocks:
        part = block.T.tocsr()
        counts = np.diff(part.indptr)
        places = np.repeat(free - part.indptr[:-1], counts) + np.arange(part.nnz)
        data[places], indices[places] = part.data, part.indices + width
        free += counts
        width += block.shape[0]
    return sp.csr_matrix((data, indices, indptr), shape=(len(indptr) - 1, width))


def _within_memory(parts: Iterable[RankedMatrix]) -> Iterator[RankedMatrix]:
    """How much room values take shows only as they are read."""
    held = 0
    for part in parts:
        check_memory(held := held + bytes_held(part))
        yield part


def _checked(data: np.ndarray, indices: np.ndarray, indptr: np.ndarray, shape: tuple[int, int]) -> sp.csr_matrix:
    """Compiled code trusts these arrays, so a damaged index must stop here."""
    matrix = sp.csr_matrix((data, indices, indptr), shape=shape)
    matrix.check_format()
    return matrix


def sparse_from_dense(dense: np.ndarray) -> sp.csr_matrix:
    filled = dense != 0
    places = np.flatnonzero(filled)
    indptr = np.searchsorted(places, np.arange(len(dense) + 1) * dense.shape[1])
    return sp.csr_matrix((dense[filled], places % max(dense.shape[1], 1), indptr), shape=dense.shape)


def stack_rows(blocks: Iterable[sp.csr_matrix], width: int, expected_values: int = 0) -> sp.csr_matrix:
    """One matrix from blocks of rows, each of which can be freed as soon as it is copied."""
    check_memory(expected_values * BYTES_PER_VALUE)
    data, indices = np.empty(expected_values, np.float32), np.empty(expected_values, np.int32)
    indptr, filled = [np.zeros(1, np.int64)], 0

    def resize(values: int) -> None:
        check_memory(values * BYTES_PER_VALUE)
        for array in (data, indices):
            array.resize(values, refcheck=False)

    for block in blocks:
        end = filled + block.nnz
        if end > len(data):
            resize(end + end // 8)
        data[filled:end], indices[filled:end] = block.data, block.indices
        indptr.append(block.indptr[1:].astype(np.int64) + filled)
        filled = end
    resize(filled)
    starts = np.concatenate(indptr)
    return sp.csr_matrix((data, indices, starts), shape=(len(starts) - 1, width))
