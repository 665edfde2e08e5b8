"""Recognise empty droplets: barcodes that differ no more than random draws from the mix of all cells."""

import numpy as np

from roshi_core.embedding.communities import membership
from roshi_core.methods.markers.pooled.populations import Populations
from roshi_core.model.dataset import Dataset
from roshi_core.support.sampling import some
from roshi_core.support.threads import each_in_parallel

LEAST_CELLS, JUDGED_CELLS, JUDGED_GENES = 5, 100, 300
LIKE_THE_MIX = 0.8
"""The cosine between a population's levels and their mean over all cells."""
CHANCE_DEVIATIONS = 4
"""Real cells, even of one type, vary far more in their abundant genes."""


def like_ambient_rna(dataset: Dataset, populations: Populations, levels: np.ndarray) -> np.ndarray:
    """Per part, going by its population. `levels` is genes by parts."""
    sizes = np.bincount(populations.codes + 1)[1:]
    levels = levels * np.bincount(populations.parts + 1)[1:] @ membership(populations.population_of_part)
    mix = levels.sum(axis=1)
    is_like = mix @ levels >= LIKE_THE_MIX * np.linalg.norm(mix) * np.linalg.norm(levels, axis=0)
    is_like &= (sizes >= LEAST_CELLS) & (dataset.scale == "counts")
    if not (
        groups := [some(np.flatnonzero(populations.codes == code), JUDGED_CELLS) for code in np.flatnonzero(is_like)]
    ):
        return is_like[populations.population_of_part]
    matrix, ends = dataset.matrix[np.concatenate(groups)], np.cumsum([0, *map(len, groups)])

    def is_uniform(group: int) -> bool:
        """Whether even the most variable genes have the chi-square of chance, against the mean profile."""
        counts = matrix[ends[group] : ends[group + 1]]
        sums = counts.sum(axis=0).A1
        if not len(genes := np.argsort(-sums)[: min(JUDGED_GENES, np.count_nonzero(sums >= counts.shape[0]))]):
            return False
        expected = np.outer(counts.sum(axis=1).A1, sums[genes] / sums.sum())
        terms = (counts[:, genes].toarray() - expected) ** 2 / expected
        terms = terms[np.argsort(terms.sum(axis=1))[: len(terms) * 9 // 10]]  # A few real cells may be among them.
        return bool(np.quantile(terms.mean(axis=0), 0.98) < 1 + CHANCE_DEVIATIONS * np.sqrt(2 / len(terms)))

    is_like[is_like] = each_in_parallel(is_uniform, range(len(groups)))
    return is_like[populations.population_of_part]
