"""Settle what depends on all cells, before any chunk is annotated: names, genes, scale and quality."""

from __future__ import annotations

import sys
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.knowledge.genes.index import GeneIndex
from roshi_core.model.dataset import Dataset, Scale, Source
from roshi_core.model.layers import quality_measures
from roshi_core.model.reading import Reading
from roshi_core.model.settings import ReadOptions
from roshi_core.read.load import load_rows, with_source
from roshi_core.read.matrix.cell_facts import graph_of, other_features
from roshi_core.read.matrix.features import other_kinds
from roshi_core.read.matrix.formats import FORMATS
from roshi_core.read.matrix.inventory import Sample
from roshi_core.read.open_sample import open_sample
from roshi_core.read.samples import all_gene_names, join_samples, shared_gene_names
from roshi_core.read.tables.column_types import tidy_columns
from roshi_core.support.cache import Cache
from roshi_core.support.progress import Progress, part_of
from roshi_core.work.distributed.cluster import results, start
from roshi_core.work.distributed.matrix import Chunk, ChunkedMatrix

if TYPE_CHECKING:
    from distributed import Client


class _Measures(NamedTuple):
    """What a worker finds in the values of one chunk."""

    scale: Scale
    var: pd.DataFrame
    reading: Reading
    quality: pd.DataFrame
    gene_totals: np.ndarray
    cell_checks: np.ndarray


def survey(
    client: Client, source: Source, samples: list[Sample], chunk_cells: int, progress: Progress
) -> tuple[Dataset, ChunkedMatrix]:
    """Read every chunk once. The dataset is that of a single run, with the chunked matrix in place of its own."""
    options = source.options
    futures = [start(client, _without_values, sample, options) for sample in samples]
    facts = results(client, futures, part_of(progress, 0, 0.2), "Opening the files")
    sources = [Source((sample.path, *sample.names_files), options) for sample in samples]
    cuts = [(n, rows) for n, sample in enumerate(samples) for rows in _cut(sample, len(facts[n]["obs"]), chunk_cells)]
    futures = [start(client, _measure, sources[n], rows) for n, rows in cuts]
    measures: list[_Measures] = results(client, futures, part_of(progress, 0.2, 1), "Measuring the cells")

    outlines, totals = [], []
    for number, (sample, known) in enumerate(zip(samples, facts, strict=True)):
        parts = [part for (n, _), part in zip(cuts, measures, strict=True) if n == number]
        totals.append(np.sum([part.gene_totals for part in parts], axis=0))
        genes = GeneIndex(parts[0].var, totals[-1].copy, species=options.species, gene_column=options.gene_column)
        empty = sp.csr_matrix((len(known["obs"]), len(parts[0].var)), dtype=np.float32)
        total, notes = sum(part.reading.total for part in parts), (*sample.notes, *parts[0].reading.notes)
        reading = replace(parts[0].reading, total=total, notes=notes)
        outlines.append(Dataset(sample.name, empty, parts[0].scale, genes=genes, reading=reading, **known))
    outline, columns = _joined(outlines, totals) if len(samples) > 1 else (outlines[0], [None])
    firsts = np.cumsum([0, *(len(part.quality) for part in measures)]).tolist()
    chunks = [Chunk(sources[n], rows, first, columns[n]) for (n, rows), first in zip(cuts, firsts, strict=False)]
    matrix = ChunkedMatrix(client, chunks, outline.matrix.shape, part_of(progress, 1, 1))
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


def _without_values(sample: Sample, options: ReadOptions) -> dict[str, Any]:
    """The fields of a `Dataset` that a file gives without its RNA."""
    with open_sample(sample, options) as opened:
        cells = opened.matrix.cells
        names, obs = cells.table.index.astype(str).rename(None), tidy_columns(cells.table)
        features, _ = other_features(opened.matrix, opened.others, other_kinds(opened.matrix.genes.table))
        return {"cell_names": names, "obs": obs, "graph": graph_of(cells), "other_features": features}


def _cut(sample: Sample, n_cells: int, chunk_cells: int) -> list[slice]:
    """Chunks of equal size, so that the last one is not left with too few cells to pool."""
    count = -(-n_cells // chunk_cells) if FORMATS[sample.kind].in_parts else 1
    return [slice(*ends) for ends in pairwise(n_cells * number // count for number in range(count + 1))]


def _measure(source: Source, rows: slice) -> _Measures:
    chunk = load_rows(source, rows)
    totals = chunk.matrix.gene_sums()[:, 0]
    return _Measures(chunk.scale, chunk.genes.var, chunk.reading, quality_measures(chunk), totals, chunk.cell_checks)


def _joined(outlines: list[Dataset], totals: list[np.ndarray]) -> tuple[Dataset, list[Any]]:
    """The samples as one, and where each sample's genes lie in it. With all totals, a marker is one column in all."""
    names = shared_gene_names([outline.genes for outline in outlines])
    all_names = all_gene_names(names)
    columns = [all_names.get_indexer(gene_names).astype(np.int32) for gene_names in names]
    all_totals, joined = np.bincount(np.concatenate(columns), np.concatenate(totals)), join_samples(outlines)
    var = pd.DataFrame({"symbol": joined.genes.symbols}, index=joined.genes.names)
    genes = GeneIndex(var, all_totals.copy, species=joined.genes.species, gene_column="symbol")
    return replace(joined, genes=genes), columns
