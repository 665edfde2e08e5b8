"""Likely doublets: cells with strong evidence for two unrelated lineages."""

from itertools import combinations

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.annotation import Annotation
from roshi_core.dataset import Dataset
from roshi_core.threads import in_blocks
from roshi_core.workbench.moments import moments
from roshi_core.workbench.suggest import MIN_SHARE, informative

MIN_LINEAGE_CELLS = 10
EXCLUSIVE_FOLD = 10
MIN_EXCLUSIVE_GENES, MAX_EXCLUSIVE_GENES = 10, 60
MIN_EXCLUSIVE_SEEN = 3.0
MIN_PART = 0.4
"""Of the exclusive genes that a lineage's usual cell shows, a doublet shows at least this share."""
MAX_CHANCE = 1e-4


def likely_doublets(dataset: Dataset, annotation: Annotation) -> pd.Categorical:
    """Per cell: the two first-level types whose genes it shows, as “A + B”, or missing.

    For each pair of types, a type's exclusive genes are those seen ten times as often in it as in any label of the
    other. Related types, such as T and NK cells, have too few of those and are not tested. A doublet shows a good part
    of the genes of both, and far more of each than stray RNA would explain in a cell of its depth.
    """
    return dataset.cache.get(("doublets", annotation.recipe), lambda: _find(dataset, annotation))


def _find(dataset: Dataset, annotation: Annotation) -> pd.Categorical:
    from scipy.special import pdtrc

    pairs, gene_sets, usual, stray_rates = _exclusive_genes(dataset, annotation)
    if not pairs:
        return pd.Categorical.from_codes(np.full(dataset.n_cells, -1), [])
    ends = np.cumsum([0, *map(len, gene_sets)])
    members = sp.csc_matrix((np.ones(ends[-1]), np.concatenate(gene_sets), ends), (dataset.matrix.shape[1], len(usual)))
    members = members.tocsr()

    def judge(block: slice) -> np.ndarray:
        seen = ((dataset.matrix[block] > 0) @ members).toarray()
        part = seen / usual
        cells, sets = np.nonzero((part >= MIN_PART) & (seen >= MIN_EXCLUSIVE_SEEN))
        chance = pdtrc(seen[cells, sets] - 1, dataset.genes_per_cell[block][cells] * np.take(stray_rates, sets))
        strong = np.zeros_like(part)
        strong[cells, sets] = part[cells, sets] * (chance < MAX_CHANCE)
        weaker = np.minimum(strong[:, 0::2], strong[:, 1::2])
        return np.where(weaker.any(axis=1), weaker.argmax(axis=1), -1)

    codes = np.concatenate(in_blocks(judge, dataset.n_cells))
    codes[annotation.cells_of("filtered")] = -1
    return pd.Categorical.from_codes(codes, pairs).remove_unused_categories()


def _exclusive_genes(
    dataset: Dataset, annotation: Annotation
) -> tuple[list[str], list[np.ndarray], list[float], list[float]]:
    """The unrelated pairs and, for both sides of each: its genes, how many it shows, and the other's stray rate."""
    panel, usable = annotation.recipe.panel, informative(dataset)
    shares, highest = {}, {}
    for name in (cell_type.name for cell_type in panel.children(None)):
        if annotation.subtree_counts[name] >= MIN_LINEAGE_CELLS:
            shares[name] = moments(dataset, annotation.cells_of(name)).share
            # Doublets tend to stop at an inner type, so only the subtypes at the tips speak for a lineage.
            tips = (t for t in panel.subtree(name) if not panel.children(t) and annotation.counts[t] >= 50)
            highest[name] = np.max([shares[name], *(moments(dataset, annotation.cells_of(t)).share for t in tips)], 0)

    def exclusive(name: str, other: str) -> np.ndarray:
        genes = np.flatnonzero(usable & (shares[name] >= np.maximum(MIN_SHARE, EXCLUSIVE_FOLD * highest[other])))
        return genes[np.argsort(-shares[name][genes], kind="stable")[:MAX_EXCLUSIVE_GENES]]

    pairs, gene_sets, usual, stray_rates = [], [], [], []
    for first, second in combinations(shares, 2):
        sides = [(name, other, exclusive(name, other)) for name, other in ((first, second), (second, first))]
        if all(len(genes) >= MIN_EXCLUSIVE_GENES for _, _, genes in sides):
            pairs.append(f"{first} + {second}")
            for name, other, genes in sides:
                gene_sets.append(genes)
                usual.append(shares[name][genes].sum())
                stray_rates.append(max(shares[other][genes].sum(), 0.1) / shares[other].sum())
    return pairs, gene_sets, usual, stray_rates
