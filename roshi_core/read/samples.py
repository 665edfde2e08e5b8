"""Join several samples into one dataset."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from roshi_core.knowledge.genes.index import GeneIndex
from roshi_core.knowledge.genes.species import genes_of
from roshi_core.model.dataset import Dataset
from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.read.matrix.inventory import unique_names
from roshi_core.read.tables.column_types import stacked, tidy_columns
from roshi_core.support.errors import InputError


def shared_gene_names(indexes: Sequence[GeneIndex]) -> list[pd.Index]:
    """Per sample: a unique name for each column, which is the same for the same gene in every sample."""
    alike = all(index.symbols.equals(indexes[0].symbols) for index in indexes)
    return [pd.Index(unique_names(index.symbols if alike else index.current_symbols)) for index in indexes]


def all_gene_names(names: Sequence[pd.Index]) -> pd.Index:
    """In an order that does not depend on that of the samples."""
    first, *others = sorted(names, key=lambda genes: (-len(genes), genes.tolist()))
    return first.append(others).unique()


def join_samples(samples: list[Dataset]) -> Dataset:
    """Empties `samples`, so that each matrix is freed as soon as it is copied."""
    _check_species(samples)
    first, names = samples[0], [sample.name for sample in samples]
    gene_names = shared_gene_names([sample.genes for sample in samples])
    all_genes = all_gene_names(gene_names)
    listed = np.array([all_genes.isin(genes) for genes in gene_names])
    obs = tidy_columns(stacked([sample.obs for sample in samples]))
    [column] = unique_names(["sample" if "sample" not in obs else "sample_file"], obs)
    obs.insert(0, column, pd.Categorical(names, names).repeat([sample.n_cells for sample in samples]))
    cell_names = first.cell_names.append([sample.cell_names for sample in samples[1:]])
    joined = f"{len(samples)} {'samples' if column == 'sample' else 'files'} were joined"
    notes = [f"{joined}; the column “{column}” tells them apart.", *_notes(samples, listed)]
    if not cell_names.is_unique:
        notes.append(
            f"Cell names are kept as they are, although they repeat ({cell_names.duplicated().sum():,} in all)."
        )
    other_features = tidy_columns(stacked([sample.other_features.reindex(range(sample.n_cells)) for sample in samples]))
    total = sum(sample.reading.total for sample in samples)
    reading = replace(first.reading, sample_column=column, total=total, notes=tuple(notes))
    scale = "linear" if any(sample.scale == "linear" for sample in samples) else first.scale
    species, values = first.genes.species, sum(sample.matrix.nnz for sample in samples)
    same_genes = first.genes.names if all(first.genes.names.equals(s.genes.names) for s in samples) else all_genes
    places = _side_by_side(samples)
    del first

    def blocks() -> Iterator[RankedMatrix]:
        for genes in gene_names:
            yield from samples.pop(0).matrix.among(all_genes.get_indexer(genes), len(all_genes))

    matrix = RankedMatrix.stacked(blocks(), len(all_genes), values)
    var = pd.DataFrame({"symbol": all_genes.str.replace(r" \(\d+\)$", "", regex=True)}, index=same_genes)
    return Dataset(
        name=" + ".join(names) if len(names) == 2 else f"{names[0]} and {len(names) - 1} more samples",
        matrix=matrix,
        scale=scale,
        cell_names=cell_names,
        genes=GeneIndex(var, lambda: matrix.gene_sums()[:, 0], species=species, gene_column="symbol"),
        obs=obs,
        other_features=other_features,
        embeddings=places,
        reading=reading,
        listed_genes=None if listed.all() else listed,
    )


def _side_by_side(samples: list[Dataset]) -> dict[str, np.ndarray]:
    """The slides of spatial samples, from left to right."""
    if not all("spatial" in sample.embeddings for sample in samples):
        return {}
    slides = [sample.embeddings["spatial"][:, :2] for sample in samples]
    slides = [slide - slide.min(axis=0) for slide in slides]
    lefts = np.cumsum([0, *(1.1 * slide[:, 0].max() for slide in slides[:-1])])
    return {"spatial": np.vstack([s + np.array([left, 0]) for s, left in zip(slides, lefts, strict=True)], dtype="f4")}


def _check_species(samples: list[Dataset]) -> None:
    if len(by_species := {sample.genes.species: sample.name for sample in samples}) > 1:
        found = " and ".join(f"“{name}” has {genes_of(species)}" for species, name in by_species.items())
        raise InputError(f"{found}. Open one species at a time.")


def _notes(samples: list[Dataset], listed: np.ndarray) -> list[str]:
    notes = []
    in_all, n_genes = int(listed.all(axis=0).sum()), listed.shape[1]
    if in_all < listed.sum(axis=1).min() / 50:
        raise InputError(
            f"The {len(samples)} samples have only {in_all:,} genes in common. Check that they name genes in the same "
            "way and belong together, or open them one at a time."
        )
    if in_all < n_genes:
        notes.append(
            f"{n_genes - in_all:,} of {n_genes:,} genes are not in every sample, and count as not measured there."
        )
    if any(sample.embeddings.keys() - {"spatial"} for sample in samples):
        notes.append("Each file's own coordinates fit only its own cells, so Roshi computes one map for all.")
    if copies := _likely_copies(samples):
        notes.append(f"The cells of {', '.join(copies)} seem to be in an earlier file too. Open only one copy.")
    for note in dict.fromkeys(note for sample in samples for note in sample.reading.notes):
        where = [sample.name for sample in samples if note in sample.reading.notes]
        notes.append(note if len(where) == len(samples) else f"{', '.join(where)}: {note}")
    return notes


def _likely_copies(samples: list[Dataset]) -> list[str]:
    """The samples whose barcodes came before, with like numbers of genes. Files that the user names are all opened."""
    cells = pd.concat(
        pd.DataFrame({"sample": sample.name, "barcode": sample.cell_names, "genes": sample.genes_per_cell})
        for sample in samples
    ).query("genes > 20")
    cells["before"] = cells.groupby("barcode", sort=False)["genes"].shift()
    likeness = cells.groupby("sample", sort=False)[["genes", "before"]].corr(min_periods=50).iloc[::2, 1]
    return [name for name, _ in likeness.index[likeness > 0.95]]
