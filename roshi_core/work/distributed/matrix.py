"""A matrix whose values stay in its files. Dask's workers read it in chunks, of which only descriptions travel."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import scipy.sparse as sp

from roshi_core.model.dataset import Source
from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.read.load import load_rows
from roshi_core.support.progress import Progress
from roshi_core.work.distributed.cluster import results, start

if TYPE_CHECKING:
    from distributed import Client, Future

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Chunk:
    source: Source
    """One sample."""
    rows: slice
    """Within that sample."""
    first: int
    """The position of its first cell among those of all samples."""
    columns: np.ndarray | None
    """Where the sample's genes lie among those of all samples. None if there is only one."""

    def rows_of(self, cells: np.ndarray) -> np.ndarray:
        """Of ascending positions in the whole, those in this chunk, counted from its start."""
        first, last = np.searchsorted(cells, [self.first, self.first + self.rows.stop - self.rows.start])
        return cells[first:last] - self.first

    def work_on(self, width: int, work: Callable[[RankedMatrix, Any], T], argument: Any) -> T:
        """`work` of its cells with the genes of the whole, as they would be in a single run."""
        matrix = load_rows(self.source, self.rows).matrix
        if self.columns is not None:
            matrix = matrix.stacked(matrix.among(self.columns, width), width, matrix.nnz)
        return work(matrix, argument)


@dataclass(frozen=True, eq=False)
class ChunkedMatrix:
    """It has those ways of a `RankedMatrix` that the methods need. Any other fails, and never reads a wrong value."""

    client: Client
    chunks: list[Chunk]
    shape: tuple[int, int]
    progress: Progress

    def on_chunks(self, work: Callable[[RankedMatrix, Any], Any], argument: Callable[[Chunk], Any]) -> list[Future]:
        """Start `work(matrix, argument(chunk))` on the matrix of every chunk."""
        return [start(self.client, Chunk.work_on, chunk, self.shape[1], work, argument(chunk)) for chunk in self.chunks]

    def over_rows(self, work: Callable[[RankedMatrix, int], T]) -> list[T]:
        return results(
            self.client, self.on_chunks(work, lambda chunk: chunk.first), self.progress, "Reading the values"
        )

    def part(self, cells: np.ndarray) -> RankedMatrix:
        return RankedMatrix.of(self[cells])

    def __getitem__(self, key: np.ndarray | tuple[np.ndarray, np.ndarray]) -> sp.csr_matrix:
        cells, genes = key if isinstance(key, tuple) else (key, None)
        ascending = np.sort(cells)
        futures = self.on_chunks(
            lambda part, rows: part[rows] if genes is None else part[rows, genes],
            lambda chunk: chunk.rows_of(ascending),
        )
        parts = results(self.client, futures, self.progress, "Reading some of the cells")
        return sp.vstack(parts, "csr")[np.searchsorted(ascending, cells)]
