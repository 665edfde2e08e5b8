"""Settle what depends on all cells, before any chunk is annotated: names, genes, scale and quality."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.model.coverage import padded_coverage
from roshi_core.model.dataset import Dataset, Source
from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.read.load import with_source
from roshi_core.read.matrix.inventory import Sample
from roshi_core.read.samples import all_gene_names, join_samples, shared_gene_names
from roshi_core.support.cache import Cache
from roshi_core.support.progress import Progress, part_of, silent
from roshi_core.work.distributed.chunks import (
    Chunk,
    ChunkFacts,
    Genes,
    SampleFacts,
    cut,
    gene_index,
    read_cells,
    read_chunk,
    survey_chunk,
    survey_sample,
)
from roshi_core.work.distributed.cluster import results, start

if TYPE_CHECKING:
    from distributed import Client, Future


@dataclass(frozen=True, eq=False)
class Atlas:
    """Data whose values stay in its files, and the workers that read them."""

    client: Client
    outline: Dataset
    """The dataset of a single run with an empty matrix. It knows each cell's quality, so filters work on it."""
    chunks: list[Chunk]
    genes: Future

    def on_chunks(self, work: Callable[..., Any], arguments: Callable[[Chunk], Sequence[Any]]) -> list[Future]:
        """Start `work(chunk, genes, *arguments(chunk))` for every chunk."""
        return [start(self.client, work, chunk, self.genes, *arguments(chunk)) for chunk in self.chunks]

    def over_rows(self, work: Callable[[RankedMatrix, int], Any], progress: Progress = silent) -> list[Any]:
        """`work` of each chunk's matrix and the position of its first cell."""
        return results(self.client, self.on_chunks(_on_rows, lambda _: [work]), progress, "Reading the values")

    def fetch(self, cells: np.ndarray, progress: Progress) -> Dataset:
        """A few cells with their values, in the order given."""
        ascending = np.sort(cells)
        futures = self.on_chunks(read_cells, lambda chunk: [chunk.own(ascending)])
        matrix = sp.vstack(results(self.client, futures, progress, "Reading a sample of the cells"), "csr")
        whole = self.outline
        matrix, obs = matrix[np.searchsorted(ascending, cells)], pd.DataFrame(index=range(len(cells)))
        part = Dataset(whole.name, matrix, whole.scale, whole.cell_names[cells], whole.genes, obs)
        vars(part).update(coverage=whole.coverage.of(cells))
        return part

    def with_values(self, progress: Progress) -> Atlas:
        """For so few cells that they are their own sample."""
        matrix = self.fetch(np.arange(self.outline.n_cells), progress).matrix
        return replace(self, outline=with_matrix(self.outline, matrix))


def survey(client: Client, source: Source, samples: list[Sample], chunk_cells: int, progress: Progress) -> Atlas:
    """Read every chunk once."""
    options = source.options
    samples = [
        replace(s, path=s.path.absolute(), names_files=tuple(f.absolute() for f in s.names_files)) for s in samples
    ]
    futures = [start(client, survey_sample, sample, options) for sample in samples]
    facts: list[SampleFacts] = results(client, futures, part_of(progress, 0, 0.2), "Opening the files")
    sizes = [len(sample.cell_names) for sample in facts]
    chunks = [cut(sample, options, sizes[i], sum(sizes[:i]), chunk_cells) for i, sample in enumerate(samples)]
    futures = [start(client, survey_chunk, chunk) for own in chunks for chunk in own]
    measures: list[ChunkFacts] = results(client, futures, part_of(progress, 0.2, 1), "Measuring the cells")

    outlines, genes, remaining = [], [], iter(measures)
    for sample, known, own in zip(samples, facts, chunks, strict=True):
        parts = [next(remaining) for _ in own]
        totals = np.sum([part.gene_totals for part in parts], axis=0)
        genes.append(Genes(parts[0].var, totals, options.species, options.gene_column))
        empty = sp.csr_matrix((len(known.cell_names), len(totals)), dtype=np.float32)
        index, scale = gene_index(genes[-1]), parts[0].scale
        reading = replace(
            parts[0].reading,
            total=sum(part.reading.total for part in parts),
            notes=(*sample.notes, *parts[0].reading.notes),
        )
        outlines.append(Dataset(sample.name, empty, scale, genes=index, reading=reading, **vars(known)))
    outline, all_genes = outlines[0], genes[0]
    if len(samples) > 1:
        outline, all_genes, columns = _joined(outlines, genes)
        chunks = [[replace(chunk, columns=where) for chunk in own] for own, where in zip(chunks, columns, strict=True)]
    outline = _with_quality(with_source(outline, source), pd.concat([m.quality for m in measures], ignore_index=True))
    vars(outline).update(cell_checks=np.concatenate([part.cell_checks for part in measures]))
    # A task, and not scattered data: Dask can make it again if the worker that holds it dies.
    atlas = Atlas(client, outline, [chunk for own in chunks for chunk in own], start(client, _same, all_genes))
    if outline.listed_genes is None:
        coverage = padded_coverage(atlas.over_rows, outline.matrix.shape, outline.obs, outline.sample_column)
        vars(outline).update(coverage=coverage)
    return atlas


def with_matrix(outline: Dataset, matrix: RankedMatrix) -> Dataset:
    """It keeps all that it knows of the whole, which it could not learn again from some of the values."""
    filled = replace(outline, matrix=matrix)
    vars(filled).update(vars(outline) | vars(filled))
    return filled


def _with_quality(outline: Dataset, quality: pd.DataFrame) -> Dataset:
    """Give an outline the answers that a dataset takes from its matrix. Its cache must never drop them."""
    vars(outline).update(
        genes_per_cell=quality["genes"].to_numpy(), cache=Cache(sys.maxsize), recent=Cache(sys.maxsize)
    )
    outline.cache.put(("quality",), quality)
    return outline


def _joined(outlines: list[Dataset], genes: list[Genes]) -> tuple[Dataset, Genes, list[np.ndarray]]:
    """The samples as one, its genes, and where each sample's genes lie among them."""
    names = shared_gene_names([outline.genes for outline in outlines])
    all_names = all_gene_names(names)
    columns = [all_names.get_indexer(own).astype(np.int32) for own in names]
    totals = np.bincount(np.concatenate(columns), np.concatenate([own.totals for own in genes]))
    joined = join_samples(outlines)
    var = pd.DataFrame({"symbol": joined.genes.symbols}, index=joined.genes.names)
    all_genes = Genes(var, totals, joined.genes.species, "symbol")
    return replace(joined, genes=gene_index(all_genes)), all_genes, columns


def _on_rows(chunk: Chunk, genes: Genes, work: Callable[[RankedMatrix, int], Any]) -> Any:
    return work(read_chunk(chunk, genes).matrix, chunk.cells.start)


def _same(genes: Genes) -> Genes:
    return genes
