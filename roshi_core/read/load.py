"""From files, or an AnnData in memory, to a dataset."""

from __future__ import annotations

from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.knowledge.genes.index import GeneIndex
from roshi_core.knowledge.genes.naming import text_columns
from roshi_core.knowledge.genes.species import OTHER_SPECIES
from roshi_core.model.dataset import Dataset, Source
from roshi_core.model.reading import KIND_WORDS, FoundMatrix
from roshi_core.model.settings import ReadOptions
from roshi_core.read.locate.find_samples import samples_of
from roshi_core.read.matrix.cell_facts import embeddings_in_columns, embeddings_of, graph_of, other_features
from roshi_core.read.matrix.choose_matrix import gene_share, refusal
from roshi_core.read.matrix.features import other_kinds
from roshi_core.read.matrix.formats import FORMATS
from roshi_core.read.matrix.formats.h5ad import contents_of_anndata
from roshi_core.read.matrix.inventory import Axis, unique_names
from roshi_core.read.matrix.same_genes import (
    TWO_GENOMES,
    genome_of_cells,
    main_species,
    namesakes,
    same_genes,
    summed,
    without_other_genome,
)
from roshi_core.read.matrix.scale import Scaling, judged_cells, kind_of, refined_kind, scaling_of
from roshi_core.read.open_sample import Opened, open_sample, settle
from roshi_core.read.samples import join_samples
from roshi_core.read.tables.column_types import tidy_columns
from roshi_core.read.tables.metadata import joined_metadata
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, part_of, silent

if TYPE_CHECKING:
    from anndata import AnnData


def load_dataset(source: Source, progress: Progress = silent) -> Dataset:
    """Reads only the chosen matrix. Anything wrong with the files raises an `InputError`."""
    datasets, options = [], source.options
    with samples_of(source, part_of(progress, 0, 0.1)) as samples:
        for number, sample in enumerate(samples):
            step = part_of(progress, 0.1 + 0.9 * number / len(samples), 0.1 + 0.9 * (number + 1) / len(samples))
            opening = 0.05 if FORMATS[sample.kind].in_parts else 0.8
            with open_sample(sample, options, part_of(step, 0, opening)) as opened:
                datasets.append(_dataset(opened, sample.name, options, part_of(step, opening, 1)))
            # The next sample of a xenograft may be mostly of the other species.
            if datasets[0].reading.two_genomes:
                options = options.replace(species=datasets[0].genes.species)
    del opened
    return with_source(datasets[0] if len(datasets) == 1 else join_samples(datasets), source)


def load_rows(source: Source, rows: slice) -> Dataset:
    """Some consecutive cells of one sample, for data that is larger than memory. They come without coordinates.

    Every part of a file has the same matrix, genes and scale, because those are settled on the file as a whole.
    """
    with samples_of(source) as [sample], open_sample(sample, source.options) as opened:
        dataset = _dataset(opened, sample.name, source.options, silent, rows)
    return replace(dataset, source=source)


def dataset_from_anndata(
    adata: AnnData, source: Source | None = None, name: str = "data", *, layer: str | None = None
) -> Dataset:
    """Leaves `adata` as it is. Its rows are taken to be cells, because results are written back to them."""
    source = source or Source(options=ReadOptions(matrix=layer))
    opened = settle(contents_of_anndata(adata), source.options.replace(transposed=bool(source.options.transposed)))
    return with_source(_dataset(opened, name, source.options, silent), source)


def _dataset(opened: Opened, name: str, options: ReadOptions, progress: Progress, rows: slice | None = None) -> Dataset:
    chosen, others, reading = opened.matrix, opened.others, opened.reading
    kinds = other_kinds(chosen.genes.table)
    is_rna = kinds == ""
    if not is_rna.any():
        raise InputError(f"It holds no RNA, only {', '.join(dict.fromkeys(kinds))}. Roshi needs gene expression.")
    whole = chosen.values
    if rows is not None:
        chosen, others = replace(chosen, values=whole.part(rows), cells=Axis(chosen.cells.table.iloc[rows])), []
    matrix = chosen.values.to_ranked(is_rna, progress)

    @cache
    def judged() -> sp.csr_matrix:
        """The same cells as stored, whichever part of the file is read."""
        runs = judged_cells(whole.shape[0])
        return matrix[np.r_[tuple(runs)]] if rows is None else whole.part(*runs).to_csr(is_rna)

    # The choice rested on a sample, and on all features.
    kind = kind_of(matrix.runs.values, matrix.runs.sizes)
    kind = refined_kind(reading.kind if rows is not None and kind != "invalid" else kind, judged())
    used = FoundMatrix(chosen.name, *matrix.shape, kind)
    if not used.usable:
        raise refusal([used], [found.name for found in reading.matrices if found.usable and found.name != used.name])

    var, species = chosen.genes.table[is_rna], options.species

    def index(var: pd.DataFrame) -> GeneIndex:
        return GeneIndex(var, lambda: matrix.gene_sums()[:, 0], species=species, gene_column=options.gene_column)

    scaling, total = Scaling(has_counts=True), float(matrix.cell_sums().sum())
    if used.kind != "counts":
        scaling = scaling_of(judged(), used.kind)
        used = replace(used, kind="log" if scaling.log_base else "linear")
        matrix = matrix.changed(scaling.undone) if scaling.log_base or scaling.has_counts else matrix
    genes, obs, notes = index(var), tidy_columns(chosen.cells.table), list(reading.notes)
    if has_two_genomes := {"human", "mouse"} <= set(genes.genomes):
        species = species or main_species(genes.genomes, judged())
        genes, obs[unique_names(["genome"], obs)[0]] = index(var), genome_of_cells(matrix, genes.genomes)
        matrix = matrix.changed(partial(without_other_genome, genomes=genes.genomes))
        notes.append(TWO_GENOMES.format(species=species))
    if (pairs := namesakes(genes)).size and (pairs := same_genes(genes, pairs, judged())).size:
        matrix = matrix.changed(lambda block: summed(block, pairs))
        genes = index(var[~np.isin(np.arange(len(var)), pairs[1])])
    embeddings, embedding_notes = embeddings_of(chosen.cells)
    features, feature_notes = other_features(chosen, others, kinds)
    notes += [*feature_notes, *embedding_notes]
    if pairs.size and not has_two_genomes:
        example = " and ".join(map(str, var.index[pairs[:, 0]]))
        notes.append(f"Genes listed under two names, such as {example}, are read as one ({pairs.shape[1]:,} in all).")
    if scaling.has_counts and used.kind != "counts":
        notes.append(f"The counts behind the {KIND_WORDS[used.kind]} could be worked out, and are used.")
    if genes.species == "other":
        notes.insert(0, OTHER_SPECIES)
    elif not gene_share(chosen.genes):
        notes.append("None of the gene names is a gene that Roshi knows, so the built-in panels will not fit.")
    if used.cells > 20_000 and np.median(np.diff(matrix.runs.starts)) < 10:
        notes.append("Most barcodes are nearly empty, as in an unfiltered 10x matrix. Set a least number of genes.")
    return Dataset(
        name=name,
        matrix=matrix,
        scale="counts" if scaling.has_counts else "linear",
        cell_names=chosen.cells.table.index.astype(str).rename(None),
        genes=genes,
        obs=obs,
        embeddings=embeddings,
        graph=graph_of(chosen.cells),
        other_features=features,
        reading=replace(
            reading,
            matrices=tuple(used if found.name == used.name else found for found in reading.matrices),
            kind=used.kind,
            log_base=scaling.log_base,
            total=total,
            gene_columns=tuple(text_columns(var)),
            gene_ids=genes.id_kind,
            two_genomes=has_two_genomes,
            notes=tuple(notes),
        ),
    )


def with_source(dataset: Dataset, source: Source) -> Dataset:
    """The last step of reading: join the metadata, and find coordinates among the columns."""
    obs, reading = dataset.obs, dataset.reading
    for table in source.metadata:
        taken = obs.columns.append(dataset.other_features.columns)
        columns, note = joined_metadata(table, replace(dataset, obs=obs), taken)
        obs, reading = pd.concat([obs, columns], axis=1), replace(reading, notes=(*reading.notes, note))
    # Coordinates that each sample brought along do not share a space.
    placed = obs.drop(columns=dataset.obs.columns) if reading.sample_column else obs
    embeddings = {**dataset.embeddings, **embeddings_in_columns(placed, dataset.embeddings)}
    return replace(dataset, obs=obs, embeddings=embeddings, source=source, reading=reading)
