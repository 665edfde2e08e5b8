"""Whether the same cells show the markers of two lineages, as doublets do. The atlas alone decides, not the panel."""

from itertools import combinations

import numpy as np
import scipy.sparse as sp

from roshi_core.embedding.cells import is_embedded
from roshi_core.methods.markers.pooled import numbers
from roshi_core.methods.markers.pooled.levels import Survey, survey_of
from roshi_core.methods.markers.pooled.posterior import judge
from roshi_core.methods.markers.pooled.tree import tree_of
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import Panel
from roshi_core.model.recipe import Recipe
from roshi_core.read.markers.builtin import with_whole_atlas
from roshi_core.support.sampling import some

JUDGED_CELLS = 300
DETECTED, FOLD, LEAST_GENES, MOST_GENES = 0.3, 6, 5, 30
"""A gene tells a lineage from another if 30% of its cells have it, at six times the other's level."""
STRENGTH, LEAST_CELLS = 0.25, 0.4
"""Of a mixed group, 40% of the cells have the genes of both at a quarter of their usual level. On average, those cells
have three in four of the genes at that level: a type that merely shares a few with another lineage is not mixed."""


def mixed_lineages(dataset: Dataset, recipe: Recipe, cells: np.ndarray) -> tuple[str, ...]:
    """The two lineages, or none. Only those that have cells of their own in the dataset count."""
    if not len(cells := some(np.flatnonzero(cells & is_embedded(dataset, recipe.filters)), JUDGED_CELLS)):
        return ()
    survey = survey_of(dataset, recipe.neighbours, recipe.filters)

    def build() -> tuple[str, ...]:
        lineages = dataset.cache.get(("lineages", survey), lambda: _lineages(dataset, survey))
        roots = _roots(dataset, cells)

        def strengths(lineage: str, other: str) -> np.ndarray:
            (genes, here), there = lineages[lineage], lineages[other][1]
            genes = genes[here[genes] > FOLD * there[genes]][:MOST_GENES]
            return roots[:, genes].toarray() / here[genes]

        found = {}
        for pair in combinations(lineages, 2):
            sides = strengths(*pair), strengths(*pair[::-1])
            if min(side.shape[1] for side in sides) >= LEAST_GENES:
                has_both = np.all([side.mean(axis=1) >= STRENGTH for side in sides], axis=0)
                if has_both.mean() >= LEAST_CELLS:
                    found[pair] = min(np.quantile(side[has_both].mean(axis=0), 0.25) for side in sides)
        return max((pair for pair in found if found[pair] >= STRENGTH), key=found.__getitem__, default=())

    return dataset.cache.get(("mixed", survey, cells.tobytes()), build)


def _roots(dataset: Dataset, cells: np.ndarray) -> sp.csc_matrix:
    """Cells by genes: the square root of each gene's share of the cell's total."""
    return sp.csc_matrix(sp.diags(1 / dataset.totals[cells]) @ dataset.matrix[cells]).sqrt()


def _lineages(dataset: Dataset, survey: Survey) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """For each first-level type that has cells: their genes, the highest first, and the mean root of every gene."""
    if not (tree := tree_of(dataset, with_whole_atlas(Panel(), dataset))).types:
        return {}
    places = np.flatnonzero(tree.parents < 0)
    chances = tree.paths.T[places] @ judge(tree, survey, numbers.FITTED).probabilities[:-1]
    found = {}
    for place, is_of_it in zip(places, chances > 0.5, strict=True):
        if is_of_it.any():
            cells = some(np.flatnonzero(np.append(is_of_it, False)[survey.populations.parts]), JUDGED_CELLS)
            roots = _roots(dataset, cells)
            means, genes = roots.mean(axis=0).A1, np.flatnonzero(roots.getnnz(axis=0) >= DETECTED * len(cells))
            found[tree.names[place]] = genes[np.argsort(-means[genes], kind="stable")], means
    return found
