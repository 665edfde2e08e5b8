"""Settle what depends on all cells, before any chunk is annotated: names, genes, scale and quality."""

from __future__ import annotations

import sys
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.model.dataset import Dataset, Source
from roshi_core.read.load import with_source
from roshi_core.read.matrix.inventory import Sample
from roshi_core.read.samples import all_gene_names, join_samples, shared_gene_names
from roshi_core.support.cache import Cache
from roshi_core.support.progress import Progress, part_of
from roshi_core.work.distributed.chunks import ChunkFacts, Genes, cut, gene_index, survey_chunk, survey_sample
from roshi_core.work.distributed.cluster import results, start
from roshi_core.work.distributed.matrix import ChunkedMatrix

if TYPE_CHECKING:
    from distributed import Client


def survey(
    client: Client, source: Source, samples: list[Sample], chunk_cells: int, progress: Progress
) -> tuple[Dataset, ChunkedMatrix]:
    """Read every chunk once. The dataset is that of a single run, with the chunked matrix in place of its own."""
    options = source.options
    futures = [start(client, survey_sample, sample, options) for sample in samples]
    facts = results(client, futures, part_of(progress, 0, 0.2), "Opening the files")
    sizes = [len(sample.cell_names) for sample in facts]
    chunks = [cut(sample, options, sizes[i], sum(sizes[:i]), chunk_cells) for i, sample in enumerate(samples)]
    futures = [start(client, survey_chunk, chunk) for of_sample in chunks for chunk in of_sample]
    measures: list[ChunkFacts] = results(client, futures, part_of(progress, 0.2, 1), "Measuring the cells")

    outlines, genes, remaining = [], [], iter(measures)
    for sample, known, of_sample in zip(samples, facts, chunks, strict=True):
        parts = [next(remaining) for _ in of_sample]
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
        chunks = [
            [replace(chunk, columns=where) for chunk in of_sample]
            for of_sample, where in zip(chunks, columns, strict=True)
        ]
    # A task, and not scattered data: Dask can make it again if the worker that holds it dies.
    in_order, shape = [chunk for of_sample in chunks for chunk in of_sample], outline.matrix.shape
    matrix = ChunkedMatrix(client, in_order, start(client, lambda: all_genes), shape, part_of(progress, 1, 1))
    dataset = replace(with_source(outline, source), matrix=matrix)  # type: ignore[arg-type]
    quality = pd.concat([part.quality for part in measures], ignore_index=True)
    # What the chunks have told is not read again, so the cache must never drop it.
    vars(dataset).update(
        genes_per_cell=quality["genes"].to_numpy(),
        totals=quality["counts"].to_numpy(),
        cell_checks=np.concatenate([part.cell_checks for part in measures]),
        cache=Cache(sys.maxsize),
        recent=Cache(sys.maxsize),
    )
    dataset.cache.put(("quality",), quality)
    return dataset, matrix


def _joined(outlines: list[Dataset], genes: list[Genes]) -> tuple[Dataset, Genes, list[np.ndarray]]:
    """The samples as one, its genes, and where each sample's genes lie among them."""
    names = shared_gene_names([outline.genes for outline in outlines])
    all_names = all_gene_names(names)
    columns = [all_names.get_indexer(gene_names).astype(np.int32) for gene_names in names]
    totals = np.bincount(np.concatenate(columns), np.concatenate([sample_genes.totals for sample_genes in genes]))
    joined = join_samples(outlines)
    var = pd.DataFrame({"symbol": joined.genes.symbols}, index=joined.genes.names)
    all_genes = Genes(var, totals, joined.genes.species, "symbol")
    return replace(joined, genes=gene_index(all_genes)), all_genes, columns
