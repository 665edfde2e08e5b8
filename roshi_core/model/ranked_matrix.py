"""The expression matrix, with each cell's genes in the order of their values.

A cell has few different values, so counts take little more than two bytes each where SciPy needs eight. Nothing is
rounded. Both marker methods rank genes within a cell, and here a gene's place is its rank.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np
import scipy.sparse as sp

from roshi_core.model.runs import Runs, add_rows, copy_spans, fill_rows, pick_genes, read_rows, write_runs
from roshi_core.support.sortable import floats_of, sortable
from roshi_core.support.threads import in_blocks, in_order

T = TypeVar("T")
BLOCK_VALUES = 1_000_000


class Picked(NamedTuple):
    """Where some genes occur in some cells, as the entries of compressed rows, each row from its highest value down."""

    cells: np.ndarray
    ends: np.ndarray
    places: np.ndarray
    """Among the genes that were asked for."""
    values: np.ndarray
    double_ranks: np.ndarray
    """Twice the rank among all of the cell's values but zeros. The highest has rank 1, and ties share their mean."""


@dataclass(frozen=True, eq=False)
class RankedMatrix:
    """Cells by genes. `matrix[cells]` and `matrix[cells, genes]` are new SciPy matrices of float32."""

    runs: Runs
    shape: tuple[int, int]

    @classmethod
    def of(cls, matrix: sp.csr_matrix) -> RankedMatrix:
        """It must have no stored zeros and no entry twice."""
        if len(spans := _spans(matrix.indptr)) > 1 and matrix.nnz > 5 * BLOCK_VALUES:
            return cls.stacked(in_order(lambda rows: cls.of(matrix[rows]), spans), matrix.shape[1], matrix.nnz)
        (cells, width), room = matrix.shape, matrix.nnz
        genes, sizes = (np.empty(room, _gene_type(width)) for _ in range(2))
        runs = Runs(genes, matrix.indptr.astype(np.int64), np.empty(room, np.int32), sizes, np.zeros(cells + 1, int))
        columns = np.ascontiguousarray(matrix.indices, np.int32)
        write_runs(sortable(matrix.data), columns, runs, np.empty((2, width + 1), np.int32))
        used = slice(runs.first_runs[-1])
        values = floats_of(runs.values[used].copy())
        return cls(runs._replace(values=values, sizes=sizes[used].copy()), (cells, width))

    @classmethod
    def stacked(cls, parts: Iterable[RankedMatrix], width: int, expected_values: int = 0) -> RankedMatrix:
        """One below the other. Each part can be freed as soon as it is copied."""
        genes, sizes = np.empty(expected_values, _gene_type(width)), np.empty(0, _gene_type(width))
        values, starts, first_runs = np.empty(0, np.float32), [np.zeros(1, np.int64)], [np.zeros(1, np.int64)]
        n_values = n_runs = 0
        for more in (part.runs for part in parts):
            starts.append(more.starts[1:] + n_values)
            first_runs.append(more.first_runs[1:] + n_runs)
            n_values = _append(genes, n_values, more.genes)
            _append(sizes, n_runs, more.sizes)
            n_runs = _append(values, n_runs, more.values)
        for array, length in ((genes, n_values), (values, n_runs), (sizes, n_runs)):
            array.resize(length, refcheck=False)
        runs = Runs(genes, np.concatenate(starts), values, sizes, np.concatenate(first_runs))
        return cls(runs, (len(runs.starts) - 1, width))

    @property
    def nnz(self) -> int:
        return len(self.runs.genes)

    def __getitem__(self, key: Any) -> sp.csr_matrix:
        if isinstance(key, tuple):
            return self._columns(*key)
        cells, width = self._positions(key), self.shape[1]
        ends = np.r_[0, np.cumsum(self.runs.starts[cells + 1] - self.runs.starts[cells])]
        values, genes = np.empty(ends[-1], np.float32), np.empty(ends[-1], np.int32)

        def read(block: slice) -> None:
            work = np.empty((2, width // 64 + 1), np.uint64)
            read_rows(self.runs, cells[block], work, values[ends[block.start] :], genes[ends[block.start] :])

        in_blocks(read, len(cells), 2048)
        return sp.csr_matrix((values, genes, ends), (len(cells), width))

    def __matmul__(self, weights: np.ndarray) -> np.ndarray:
        genes = np.flatnonzero(weights.reshape(len(weights), -1).any(axis=1))

        def product(picked: Picked) -> np.ndarray:
            return _as_rows(picked, len(genes)) @ weights[genes]

        return np.concatenate(self.pick(genes, product))

    def pick(self, genes: Sequence[int] | np.ndarray, use: Callable[[Picked], T], cells: Any = slice(None)) -> list[T]:
        """What `use` makes of each block of these cells, of which there is at least one. No gene may come twice.

        All blocks but the last have a multiple of eight cells.
        """
        cells, genes, width = self._positions(cells), np.asarray(genes, int), self.shape[1]
        place_of_gene, only = np.full(width, -1, np.int32), int(genes[0]) if len(genes) == 1 else -1
        place_of_gene[genes] = np.arange(len(genes))

        def read(block: slice) -> T:
            rows = cells[block]
            room = np.minimum(self.runs.starts[rows + 1] - self.runs.starts[rows], len(genes)).sum()
            arrays, ends = [np.empty(room, kind) for kind in "ifI"], np.zeros(len(rows) + 1, np.int32)
            pick_genes(self.runs, rows, place_of_gene, only, np.empty(width + 1, np.uint32), ends, *arrays)
            return use(Picked(rows, ends, *(array[: ends[-1]] for array in arrays)))

        return in_blocks(read, len(cells), 32_768 if only >= 0 else 2048) or [read(slice(0))]

    def over_rows(self, work: Callable[[RankedMatrix, int], T]) -> list[T]:
        """`work` of each consecutive part and the position of its first row. A matrix in memory is one part."""
        return [work(self, 0)]

    def part(self, cells: Any) -> RankedMatrix:
        """A copy of these cells, which need no ranking again."""
        cells, runs = self._positions(cells), self.runs

        def copied(array: np.ndarray, starts: np.ndarray) -> np.ndarray:
            first, last, size = starts[cells], starts[cells + 1], array.itemsize
            copy = np.empty((last - first).sum(), array.dtype)
            copy_spans(array.view(np.uint8), first * size, last * size, copy.view(np.uint8))
            return copy

        starts, firsts = (np.r_[0, np.cumsum(ends[cells + 1] - ends[cells])] for ends in (runs.starts, runs.first_runs))
        values, sizes = copied(runs.values, runs.first_runs), copied(runs.sizes, runs.first_runs)
        copy = Runs(copied(runs.genes, runs.starts), starts, values, sizes, firsts)
        return RankedMatrix(copy, (len(cells), self.shape[1]))

    def with_values(self, values: np.ndarray) -> RankedMatrix:
        """With another value for each run."""
        return RankedMatrix(self.runs._replace(values=values), self.shape)

    def dense(self, genes: np.ndarray) -> np.ndarray:
        """Cells by these genes, of which none may come twice."""
        place_of_gene = np.full(self.shape[1], len(genes), np.uint32)  # A spare column takes all other genes.
        place_of_gene[genes] = np.arange(len(genes))
        fill_rows(self.runs, place_of_gene, rows := np.zeros((self.shape[0], len(genes) + 1), np.float32))
        return rows[:, :-1]

    def cell_sums(self) -> np.ndarray:
        runs, sums = self.runs, np.zeros(self.shape[0])

        def add(block: slice) -> None:
            firsts = runs.first_runs[block.start : block.stop + 1]
            span, filled = slice(firsts[0], firsts[-1]), np.flatnonzero(np.diff(firsts))
            parts = runs.values[span].astype(float) * runs.sizes[span]
            sums[block][filled] = np.add.reduceat(parts, firsts[filled] - firsts[0])

        in_blocks(add, len(sums))
        return sums

    def gene_sums(self, cells: Any = slice(None)) -> np.ndarray:
        """Genes by two: the sum over these cells, and in how many of them the gene is not zero."""
        cells = self._positions(cells)

        def add(block: slice) -> np.ndarray:
            add_rows(self.runs, cells[block], sums := np.zeros((self.shape[1], 2)))
            return sums

        return sum(in_blocks(add, len(cells), 16_384), np.zeros((self.shape[1], 2)))

    def changed(self, change: Callable[[sp.csr_matrix], sp.csr_matrix]) -> RankedMatrix:
        """With each block of cells as `change` gives it back."""

        def part(rows: slice) -> RankedMatrix:
            (block := change(self[rows])).eliminate_zeros()
            return RankedMatrix.of(block)

        return self.stacked(in_order(part, _spans(self.runs.starts)), change(self[:0]).shape[1], self.nnz)

    def among(self, columns: np.ndarray, width: int) -> Iterator[RankedMatrix]:
        """Its blocks of cells, with each gene moved to its column of a wider matrix."""
        runs, columns = self.runs, columns.astype(_gene_type(width))
        for rows in _spans(runs.starts):
            starts, firsts = (array[rows.start : rows.stop + 1] for array in (runs.starts, runs.first_runs))
            genes, span = columns[runs.genes[starts[0] : starts[-1]]], slice(firsts[0], firsts[-1])
            sizes = runs.sizes[span].astype(genes.dtype)
            moved = Runs(genes, starts - starts[0], runs.values[span], sizes, firsts - firsts[0])
            yield RankedMatrix(moved, (len(starts) - 1, width))

    def _positions(self, cells: Any) -> np.ndarray:
        """The kernels trust them, so NumPy checks them here."""
        if isinstance(cells, slice):
            return np.arange(*cells.indices(self.shape[0]))
        cells = np.atleast_1d(cells)
        cells = np.arange(self.shape[0])[cells] if cells.dtype == bool else cells.astype(np.int64)
        self.runs.starts[1:].take(cells)
        return np.where(cells < 0, cells + self.shape[0], cells)

    def _columns(self, cells: Any, genes: Any) -> sp.csr_matrix:
        genes, order = np.unique(np.atleast_1d(np.arange(self.shape[1])[genes]), return_inverse=True)
        blocks = self.pick(genes, lambda picked: _as_rows(picked, len(genes)).sorted_indices()[:, order], cells)
        return sp.vstack(blocks, "csr")


def _as_rows(picked: Picked, width: int) -> sp.csr_matrix:
    return sp.csr_matrix((picked.values, picked.places, picked.ends), (len(picked.cells), width))


def _gene_type(width: int) -> type[np.unsignedinteger]:
    return np.uint16 if width < 2**16 else np.uint32


def _spans(starts: np.ndarray) -> list[slice]:
    """Consecutive cells with about the same number of values."""
    cuts = np.searchsorted(starts, np.arange(BLOCK_VALUES, starts[-1], BLOCK_VALUES)).tolist()
    return [slice(*ends) for ends in pairwise(sorted({0, *cuts, len(starts) - 1}))]


def _append(array: np.ndarray, filled: int, more: np.ndarray) -> int:
    end = filled + len(more)
    if end > len(array):
        array.resize(end + end // 8, refcheck=False)
    array[filled:end] = more
    return end
