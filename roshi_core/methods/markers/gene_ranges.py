"""Where a gene counts as off and as fully on, in one dataset. No list affects that, so it is kept per gene."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from roshi_core.embedding.cells import is_embedded
from roshi_core.knowledge.genes.kinds import HOUSEKEEPING
from roshi_core.methods.markers.pooling import pooled, pooling_weights
from roshi_core.methods.markers.sample import Sample
from roshi_core.methods.markers.strength import STEPS, gene_strengths, strength_matrix
from roshi_core.model.dataset import Dataset
from roshi_core.read.markers.builtin import whole_atlas
from roshi_core.support.threads import in_blocks

PEAK_SHARE = 0.002
"""A gene's peak is the pooled strength that this share of the cells reach, and at least three."""
BACKGROUND = 2
"""A gene is off up to this multiple of the pooled strength that nine cells in ten reach. That is ambient RNA."""
UNIFORM = 0.3
"""A gene that nine cells in ten have at this share of its peak is on in all of them, as a pure population's marker is.
It has no background, and the background falls to zero on the way there."""
FAINT = 0.6
"""Added to every gene's span, or the stray transcripts of an absent type's marker would be its peak."""


class GeneRange(NamedTuple):
    """A gene's level is (strength - `floor`) / `span`: 0 where it is off, and nearly 1 at its peak."""

    floor: float
    span: float
    is_common: bool
    """Whether all cells express it, so that it is no evidence."""


def gene_ranges(sample: Sample, genes: Sequence[int]) -> dict[int, GeneRange]:
    dataset, settings, filters = sample
    known: dict[int, GeneRange] = dataset.cache.get(("gene ranges", settings, filters), dict)
    if new := [gene for gene in dict.fromkeys(genes) if gene not in known]:
        known.update(zip(new, _measured(sample, new), strict=True))
    return {gene: known[gene] for gene in genes}


def _measured(sample: Sample, genes: list[int]) -> list[GeneRange]:
    dataset, weights = sample.dataset, pooling_weights(*sample)
    columns, cells = gene_strengths(dataset, genes), np.flatnonzero(is_embedded(dataset, sample.filters))
    if not len(cells):
        return [GeneRange(0, FAINT, False)] * len(genes)

    def ends(batch: slice) -> np.ndarray:
        own = np.zeros((dataset.n_cells, batch.stop - batch.start), np.float32)
        for place, column in enumerate(columns[batch]):
            own[column.cells, place] = column.steps
        together = pooled(weights, own)
        if not dataset.coverage.is_complete:
            measured = dataset.coverage.measured(genes[batch])
            together *= measured / np.maximum(pooled(weights, measured.astype(np.float32)), 1e-6)
        ordered = np.sort(np.ascontiguousarray(together[cells].T))
        return ordered[:, [len(cells) // 10, -min(max(3, int(PEAK_SHARE * len(cells))), len(cells))]] / STEPS

    low, peak = np.concatenate(in_blocks(ends, len(genes), 128)).T
    floor = np.minimum(BACKGROUND * low, np.maximum(UNIFORM * peak - low, BACKGROUND * _silent_strength(dataset)))
    # Only outside knowledge tells the marker of a pure population from a gene that every kind of cell has.
    housekeeping = np.asarray(dataset.genes.symbols[genes].str.fullmatch(HOUSEKEEPING, case=False))
    common = housekeeping | (low > UNIFORM * peak) & ~np.isin(genes, _known_markers(dataset))
    return list(map(GeneRange, floor.tolist(), (np.maximum(peak - floor, 0) + FAINT).tolist(), common.tolist()))


def _silent_strength(dataset: Dataset) -> float:
    """That of a gene that is off: 0 or, in data without zeros, what nine genes in ten reach."""

    def measure() -> float:
        cells, genes = dataset.matrix.shape
        if not dataset.lacks_zeros:
            return 0
        steps = strength_matrix(dataset.matrix, range(genes), np.arange(min(cells, 25))).data
        return float(np.quantile(steps, 0.1)) / STEPS

    return dataset.cache.get(("silent strength",), measure)


def _known_markers(dataset: Dataset) -> np.ndarray:
    def columns() -> np.ndarray:
        markers = {gene for own in whole_atlas(dataset.genes.species).types for gene in own.markers}
        return np.array([match.column for match in dataset.genes.match(markers) if match.column is not None])

    return dataset.cache.get(("known markers",), columns)
