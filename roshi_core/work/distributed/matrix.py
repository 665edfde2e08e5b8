"""A matrix whose values stay in its files, and are read by the workers of a Dask cluster."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import scipy.sparse as sp

from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.support.progress import Progress
from roshi_core.work.distributed.chunks import Chunk, on_chunk
from roshi_core.work.distributed.cluster import results, start

if TYPE_CHECKING:
    from distributed import Client, Future

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class ChunkedMatrix:
    """It has those ways of a `RankedMatrix` that the methods need. Any other fails, and never reads a wrong value."""

    client: Client
    chunks: list[Chunk]
    genes: Future
    shape: tuple[int, int]
    progress: Progress

    def on_chunks(self, work: Callable[..., Any], arguments: Callable[[Chunk], Sequence[Any]]) -> list[Future]:
        """Start `work(dataset, *arguments(chunk))` on the dataset of every chunk."""
        return [start(self.client, on_chunk, chunk, self.genes, work, *arguments(chunk)) for chunk in self.chunks]

    def over_rows(self, work: Callable[[RankedMatrix, int], T]) -> list[T]:
        futures = self.on_chunks(lambda part, first: work(part.matrix, first), lambda chunk: [chunk.cells.start])
        return results(self.client, futures, self.progress, "Reading the values")

    def part(self, cells: np.ndarray) -> RankedMatrix:
        return RankedMatrix.of(self[cells])

    def __getitem__(self, key: np.ndarray | tuple[np.ndarray, np.ndarray]) -> sp.csr_matrix:
        cells, genes = key if isinstance(key, tuple) else (key, None)
        ascending = np.sort(cells)
        futures = self.on_chunks(
            lambda part, rows: part.matrix[rows] if genes is None else part.matrix[rows, genes],
            lambda chunk: [chunk.rows_of(ascending)],
        )
        parts = results(self.client, futures, self.progress, "Reading some of the cells")
        return sp.vstack(parts, "csr")[np.searchsorted(ascending, cells)]
