"""The parts into which data is cut, and how a worker reads one. Only descriptions travel, never the matrix."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.knowledge.genes.index import GeneIndex
from roshi_core.knowledge.genes.species import Species
from roshi_core.model.dataset import Scale, Source
from roshi_core.model.layers import quality_measures
from roshi_core.model.reading import Reading
from roshi_core.model.settings import ReadOptions
from roshi_core.read.load import load_rows
from roshi_core.read.matrix.cell_facts import graph_of, other_features
from roshi_core.read.matrix.features import other_kinds
from roshi_core.read.matrix.formats import FORMATS
from roshi_core.read.matrix.inventory import Sample
from roshi_core.read.open_sample import open_sample
from roshi_core.read.tables.column_types import tidy_columns


@dataclass(frozen=True, eq=False)
class Genes:
    """A `GeneIndex` in a form that can travel. With the totals of all cells, a marker is one column everywhere."""

    var: pd.DataFrame
    totals: np.ndarray
    species: Species | None
    gene_column: str | None


@lru_cache(maxsize=1)
def gene_index(genes: Genes) -> GeneIndex:
    return GeneIndex(genes.var, lambda: genes.totals, species=genes.species, gene_column=genes.gene_column)


@dataclass(frozen=True, eq=False)
class Chunk:
    source: Source
    """One sample."""
    rows: slice
    """Within that sample."""
    offset: int
    """How many cells the samples before it have."""
    columns: np.ndarray | None = None
    """Where the sample's genes lie among those of all samples. None if there is only one."""

    @property
    def cells(self) -> slice:
        return slice(self.offset + self.rows.start, self.offset + self.rows.stop)

    def rows_of(self, cells: np.ndarray) -> np.ndarray:
        """Of ascending positions in the whole, those in this chunk, counted from its start."""
        first, last = np.searchsorted(cells, [self.cells.start, self.cells.stop])
        return cells[first:last] - self.cells.start


@dataclass(frozen=True, eq=False)
class SampleFacts:
    """All that a file says without its RNA."""

    cell_names: pd.Index
    obs: pd.DataFrame
    graph: sp.csr_matrix | None
    other_features: pd.DataFrame


@dataclass(frozen=True, eq=False)
class ChunkFacts:
    scale: Scale
    var: pd.DataFrame
    reading: Reading
    quality: pd.DataFrame
    gene_totals: np.ndarray
    cell_checks: np.ndarray


def survey_sample(sample: Sample, options: ReadOptions) -> SampleFacts:
    with open_sample(sample, options) as opened:
        cells = opened.matrix.cells
        names, obs = cells.table.index.astype(str).rename(None), tidy_columns(cells.table)
        features, _ = other_features(opened.matrix, opened.others, other_kinds(opened.matrix.genes.table))
        return SampleFacts(names, obs, graph_of(cells), features)


def cut(sample: Sample, options: ReadOptions, n_cells: int, offset: int, chunk_cells: int) -> list[Chunk]:
    """Chunks of equal size, so that the last one is not left with too few cells to pool."""
    count = -(-n_cells // chunk_cells) if FORMATS[sample.kind].in_parts else 1
    source = Source((sample.path, *sample.names_files), options)
    edges = [n_cells * number // count for number in range(count + 1)]
    return [Chunk(source, slice(first, last), offset) for first, last in pairwise(edges)]


def survey_chunk(chunk: Chunk) -> ChunkFacts:
    dataset = load_rows(chunk.source, chunk.rows)
    totals = dataset.matrix.gene_sums()[:, 0]
    return ChunkFacts(
        dataset.scale, dataset.genes.var, dataset.reading, quality_measures(dataset), totals, dataset.cell_checks
    )


def on_chunk(chunk: Chunk, genes: Genes, work: Callable[..., Any], *arguments: Any) -> Any:
    """`work` of the chunk's cells with the genes of the whole, as they would be in a single run."""
    dataset = load_rows(chunk.source, chunk.rows)
    matrix = dataset.matrix
    if chunk.columns is not None:
        matrix = matrix.stacked(matrix.among(chunk.columns, len(genes.var)), len(genes.var), matrix.nnz)
    return work(replace(dataset, matrix=matrix, genes=gene_index(genes)), *arguments)
