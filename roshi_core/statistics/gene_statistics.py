"""The genes that set one group of cells apart from another."""

from typing import Literal

import numpy as np
import pandas as pd

from roshi_core.model.dataset import Dataset
from roshi_core.statistics.moments import Moments, as_mask, mask_key, moments
from roshi_core.support.errors import InputError
from roshi_core.support.imports import importing
from roshi_core.support.sampling import some

MIN_CELLS = 3
Test = Literal["welch", "wilcoxon"]
MAX_RANKED_CELLS = 5000
"""Of a larger group, this many cells are ranked. They order the genes as all would."""


def top_genes(
    dataset: Dataset, cells: np.ndarray, against: np.ndarray | None = None, test: Test = "welch"
) -> pd.DataFrame:
    """Test every gene's log expression by Welch's t, as scanpy does, or by Wilcoxon's ranks, as Seurat does.

    Cells come as masks or positions. `against` is all other cells unless given, and never includes `cells`.
    Genes that one side did not measure are left out.
    A row per gene, indexed by its column in the data, the most raised first: `gene`, `log2_fold_change`, `share` and
    `share_against` (of cells that express it), `score` (t or z), `p_value` and `adjusted_p` (Benjamini-Hochberg).
    """
    inside, outside = two_groups(dataset, cells, against)

    def build() -> pd.DataFrame:
        with importing:
            from scipy.special import stdtr
            from scipy.stats import false_discovery_control

        group, other = moments(dataset, inside), moments(dataset, outside)
        score, freedom = welch(group, other) if test == "welch" else (wilcoxon(dataset, inside, outside), np.inf)
        p_value = 2 * stdtr(freedom, -np.abs(score))
        table = {
            "gene": dataset.genes.symbols,
            "log2_fold_change": np.log2((np.expm1(group.mean) + 1e-9) / (np.expm1(other.mean) + 1e-9)),
            "share": group.share,
            "share_against": other.share,
            "score": score,
            "p_value": p_value,
            "adjusted_p": false_discovery_control(p_value),
        }
        return pd.DataFrame(table)[_measured_in_both(group, other)].sort_values("score", ascending=False, kind="stable")

    return dataset.cache.get(("top genes", test, mask_key(inside), mask_key(outside)), build)


def two_groups(dataset: Dataset, cells: np.ndarray, against: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
    """The two sides of a comparison as masks that share no cell."""
    inside = as_mask(dataset, cells)
    outside = ~inside if against is None else as_mask(dataset, against) & ~inside
    if min(inside.sum(), outside.sum()) < MIN_CELLS:
        raise InputError(
            f"Genes can be compared between groups of at least {MIN_CELLS} cells. "
            f"There are {inside.sum():,} here, and {outside.sum():,} others to compare them with."
        )
    return inside, outside


def _measured_in_both(*groups: Moments) -> np.ndarray:
    return np.all([group.measured >= min(MIN_CELLS, group.n_cells) for group in groups], axis=0)


def welch(group: Moments, other: Moments) -> tuple[np.ndarray, np.ndarray]:
    """Per gene: t and its degrees of freedom. t is 0 if it varies in neither group, or one did not measure it."""
    first, second = group.variance / np.maximum(group.measured, 1), other.variance / np.maximum(other.measured, 1)
    varies = (first + second > 0) & _measured_in_both(group, other)
    spread = first**2 / np.maximum(group.measured - 1, 1) + second**2 / np.maximum(other.measured - 1, 1)
    score = np.divide(group.mean - other.mean, np.sqrt(first + second), out=np.zeros_like(first), where=varies)
    return score, np.divide((first + second) ** 2, spread, out=np.ones_like(first), where=varies)


def wilcoxon(dataset: Dataset, inside: np.ndarray, outside: np.ndarray) -> np.ndarray:
    """Per gene: the rank-sum test's z, with the correction for ties. It is 0 for a gene that never varies."""
    group, other = (some(np.flatnonzero(side), MAX_RANKED_CELLS) for side in (inside, outside))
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
