"""Recognise a matrix of ambient RNA alone, in which every droplet holds the same mix of several lineages."""

import numpy as np

from roshi_core.embedding.cells import is_embedded
from roshi_core.methods.markers.evidence import FULL_SCORE, Markers
from roshi_core.methods.markers.lists import sibling_groups
from roshi_core.methods.markers.sample import sample_of
from roshi_core.model.dataset import Dataset
from roshi_core.model.method_rules import RULES
from roshi_core.model.recipe import Recipe

JUDGED_GENES, LEAST_DROPLETS = 300, 30
CHANCE_DISPERSION = 1.6
"""Random draws from one pool give about 1. The most variable genes of real cells, even of one type, give far more."""


def is_ambient_alone(dataset: Dataset, recipe: Recipe) -> bool:
    sample, settings, filters = sample_of(dataset, recipe.neighbours, recipe.filters)
    cells = np.flatnonzero(is_embedded(sample, filters))
    if sample.scale != "counts" or len(cells) < LEAST_DROPLETS:
        return False
    if sample.cache.get(("dispersion", filters), lambda: _dispersion(sample, cells)) > CHANCE_DISPERSION:
        return False
    lists = [[genes for _, genes in own] for own in sibling_groups(dataset, recipe)[None].speakers]
    on_sample = recipe.replace(neighbours=settings, filters=filters)
    markers = Markers(sample, on_sample, [genes for own in lists for genes in own])
    needed = -np.log10(RULES["pooled"].first_level.p_value) / FULL_SCORE
    typical = [[np.median(markers.own_terms(genes).markers[cells]) for genes in own] for own in lists]
    return sum(max(own) > needed for own in typical) > 1


def _dispersion(dataset: Dataset, cells: np.ndarray) -> float:
    """Pearson's chi-square per droplet against the mean profile, for the fifth most variable of the abundant genes."""
    counts = dataset.matrix[cells]
    sums = np.asarray(counts.sum(axis=0)).ravel()
    genes = np.argsort(-sums)[: min(JUDGED_GENES, np.count_nonzero(sums))]
    expected = np.outer(dataset.totals[cells], sums[genes] / sums.sum())
    dispersions = np.sort(((counts[:, genes].toarray() - expected) ** 2).sum(axis=0) / expected.sum(axis=0))
    return float(dispersions[-min(5, len(genes))])
