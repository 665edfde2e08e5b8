"""Wilcoxon's rank-sum test of every gene at once."""

import numpy as np

from roshi_core.model.dataset import Dataset
from roshi_core.support.sampling import some

MAX_CELLS = 5000
"""Of a larger group, this many cells are drawn. They order the genes as all would."""


def wilcoxon(dataset: Dataset, inside: np.ndarray, outside: np.ndarray) -> np.ndarray:
    """Per gene: z, with the correction for ties. It is 0 for a gene that never varies."""
    group, other = (some(np.flatnonzero(side), MAX_CELLS) for side in (inside, outside))
    values, cells = dataset.log_expression(np.r_[group, other]), len(group) + len(other)
    values.eliminate_zeros()
    # One sort ranks all genes: positive floats sort as their bits do. The zeros are one tie, and are only counted.
    keys = values.indices.astype(np.int64) << 32 | values.data.view(np.uint32).astype(np.int64) << 1
    keys[: values.indptr[len(group)]] |= 1
    keys.sort()
    firsts = np.flatnonzero(np.diff(keys >> 1, prepend=-1))
    gene, tied = keys[firsts] >> 32, np.diff(firsts, append=len(keys)).astype(float)
    tied_in_group = np.add.reduceat(keys & 1, firsts)

    def per_gene(weights: np.ndarray) -> np.ndarray:
        return np.bincount(gene, weights, values.shape[1])

    filled = per_gene(tied)
    zeros = cells - filled
    ranks = firsts - (filled.cumsum() - filled - zeros)[gene] + (tied + 1) / 2
    rank_sum = per_gene(ranks * tied_in_group) + (len(group) - per_gene(tied_in_group)) * (zeros + 1) / 2
    variance = len(group) * len(other) / 12 * (cells**3 - zeros**3 - per_gene(tied**3)) / (cells * (cells - 1))
    surplus = rank_sum - len(group) * (cells + 1) / 2
    return np.divide(surplus, np.sqrt(variance), out=np.zeros_like(surplus), where=variance > 0)
