"""Recognise empty droplets: barcodes that differ no more than random draws from one pool of RNA."""

import numpy as np

from roshi_core.methods.markers.pooled.populations import Populations
from roshi_core.model.dataset import Dataset
from roshi_core.support.sampling import some

JUDGED_CELLS, JUDGED_GENES = 100, 300
CHANCE_DEVIATIONS = 4
"""Real cells, even of one type, vary far more in their abundant genes."""


def uniform_populations(dataset: Dataset, populations: Populations) -> np.ndarray:
    """Per population: whether Pearson's chi-square against its mean profile is that of chance."""
    groups = [
        some(np.flatnonzero(populations.codes == code), JUDGED_CELLS) for code in range(populations.codes.max() + 1)
    ]
    if dataset.scale != "counts":
        return np.zeros(len(groups), bool)
    matrix, ends = dataset.matrix[np.concatenate(groups)], np.cumsum([0, *map(len, groups)])

    def is_uniform(start: int, end: int) -> bool:
        counts = matrix[start:end]
        sums = counts.sum(axis=0).A1
        genes = np.argsort(-sums)[: min(JUDGED_GENES, np.count_nonzero(sums >= end - start))]
        if end - start < JUDGED_CELLS / 5 or not len(genes):
            return False
        expected = np.outer(counts.sum(axis=1).A1, sums[genes] / sums.sum())
        dispersions = ((counts[:, genes].toarray() - expected) ** 2).sum(axis=0) / expected.sum(axis=0)
        return bool((dispersions.mean() - 1) * np.sqrt(len(genes) * (end - start) / 3) < CHANCE_DEVIATIONS)

    return np.array(list(map(is_uniform, ends[:-1], ends[1:])))
