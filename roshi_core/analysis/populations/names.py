"""The names that fit a group of cells, among the panel's types and the atlas's. They are offers, and label nothing."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import scipy.sparse as sp

from roshi_core.embedding.cells import is_embedded
from roshi_core.methods.markers.pooled import numbers
from roshi_core.methods.markers.pooled.evidence import row_names
from roshi_core.methods.markers.pooled.levels import Levels, Survey, profiles_of, survey_of
from roshi_core.methods.markers.pooled.posterior import judge
from roshi_core.methods.markers.pooled.tree import Tree, tree_of
from roshi_core.methods.markers.wording import CLEAR_LEVEL
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe
from roshi_core.read.markers.builtin import with_whole_atlas
from roshi_core.support.sampling import some

MOST_NAMES, NAMED_GENES, LEAST_PROBABILITY = 3, 4, 1e-4
JUDGED_CELLS = 2000
MIXED_MARKERS, MIXED_CELLS = 4, 0.5
"""A group is mixed if this share of its cells show two lineages, each by two of at least so many markers of its own."""


@dataclass(frozen=True)
class Name:
    name: str
    ontology_id: str | None
    probability: float
    genes_for: tuple[str, ...]
    genes_against: tuple[str, ...]
    """Negative markers that are on, and then, each after “no ”, defining markers that are off."""
    in_panel: bool


@dataclass(frozen=True)
class Naming:
    names: tuple[Name, ...] = ()
    """The most probable first. None is a kind of an earlier one."""
    nothing_fits: float = 1
    mixed: tuple[str, str] | None = None
    """Two lineages whose markers are in the same cells."""


def best_names(dataset: Dataset, recipe: Recipe, cells: np.ndarray) -> Naming:
    """For cells given by a mask or by positions."""
    groups = np.full(dataset.n_cells, -1, np.int32)
    groups[cells] = 0
    groups[~is_embedded(dataset, recipe.filters)] = -1
    if not len(cells := np.flatnonzero(groups == 0)):
        return Naming()

    def build() -> Naming:
        tree, survey, levels = _judged(dataset, recipe, groups)
        (naming,) = _namings(dataset, recipe, tree, survey, levels)
        return Naming(
            naming.names, naming.nothing_fits, _mixed(dataset, tree, survey, levels, some(cells, JUDGED_CELLS))
        )

    return dataset.recent.get(("best names", recipe.panel, recipe.neighbours, recipe.filters, cells.tobytes()), build)


def names_of_groups(dataset: Dataset, recipe: Recipe, groups: np.ndarray) -> list[Naming]:
    """As `best_names` but for `mixed`, for each number from 0 in `groups`. Cells with -1 take no part."""
    return _namings(dataset, recipe, *_judged(dataset, recipe, groups)) if groups.max(initial=-1) >= 0 else []


def _judged(dataset: Dataset, recipe: Recipe, groups: np.ndarray) -> tuple[Tree, Survey, Levels]:
    survey = survey_of(dataset, recipe.neighbours, recipe.filters)
    switched_on = recipe.panel.replace(types=[t for t in recipe.panel.types if recipe.panel.is_on(t.name)])
    return (
        tree_of(dataset, with_whole_atlas(switched_on, dataset)),
        survey,
        survey.levels_of(profiles_of(dataset, groups)),
    )


def _namings(dataset: Dataset, recipe: Recipe, tree: Tree, survey: Survey, levels: Levels) -> list[Naming]:
    if not tree.types:
        return [Naming()] * levels.samples.shape[1]

    def name(place: int, probability: float, group: int) -> Name:
        def clear(genes: sp.csr_matrix) -> tuple[str, ...]:
            rows = genes.indices[np.argsort(-levels.specific[genes.indices, group] * genes.data**0.5, kind="stable")]
            return tuple(row_names(dataset, rows[levels.specific[rows, group] >= CLEAR_LEVEL][:NAMED_GENES]))

        defining, cell_type = tree.defining[place].indices, tree.types[place]
        silent = [f"no {gene}" for gene in row_names(dataset, defining)]
        silent *= bool((levels.absolute[defining, group] < CLEAR_LEVEL).all())
        term = next(
            (t for above in np.flatnonzero(tree.paths[place])[::-1] if (t := tree.types[above].ontology_id)), None
        )
        in_panel = cell_type.name in recipe.panel and recipe.panel.is_on(cell_type.name)
        return Name(
            cell_type.name,
            term,
            probability,
            clear(tree.markers[place]),
            (*clear(tree.negative[place]), *silent),
            in_panel,
        )

    return [
        Naming(tuple(name(*found, group) for found in _most_probable(tree, column[:-1])), float(column[-1]))
        for group, column in enumerate(judge(tree, survey, numbers.FITTED, levels).probabilities.T)
    ]


def _most_probable(tree: Tree, probabilities: np.ndarray) -> list[tuple[int, float]]:
    """Each goes down while a child has half of what the earlier names left."""
    found: list[tuple[int, float]] = []
    left = probabilities.copy()
    while len(found) < MOST_NAMES and (sums := left @ tree.paths).max() >= LEAST_PROBABILITY:
        place = int(np.argmax(sums))
        while (below := sums * (tree.parents == place)).max() >= sums[place] / 2:
            place = int(np.argmax(below))
        found.append((place, float(sums[place])))
        left *= (1 - tree.paths[:, place]) * (1 - tree.paths[place])
    return sorted(found, key=lambda name: -name[1])


def _mixed(dataset: Dataset, tree: Tree, survey: Survey, levels: Levels, cells: np.ndarray) -> tuple[str, str] | None:
    """Only lineages that have populations of their own count, and only by markers that the other's population lacks."""
    if not tree.types:
        return None
    by_lineage = (
        tree.paths.T[tree.parents < 0] @ judge(tree, survey, numbers.FITTED).probabilities[:-1, : survey.n_parts]
    )
    lineages, best = np.flatnonzero(tree.parents < 0), by_lineage.argmax(axis=0)
    typical = {
        int(lineages[lineage]): np.median(survey.levels.absolute[:, np.flatnonzero(best == lineage)], axis=1)
        for lineage in np.unique(best[by_lineage.max(axis=0) > 0.5])
    }
    seen = dataset.matrix[cells].tocsc() > 0

    def showing(lineage: int, other: int) -> np.ndarray:
        genes = np.unique(tree.markers[tree.paths[:, lineage] > 0].indices)
        genes = genes[genes < seen.shape[1]]
        here, there = typical[lineage][genes], typical[other][genes]
        genes = genes[(here >= 0.5) & (there < CLEAR_LEVEL)]
        is_on = levels.absolute[genes, 0] >= typical[lineage][genes] / 2
        return (seen[:, genes].sum(axis=1).A1 >= 2) & (len(genes) >= MIXED_MARKERS and 2 * is_on.sum() > len(genes))

    shares = {pair: np.mean(showing(*pair) & showing(*pair[::-1])) for pair in combinations(typical, 2)}
    pair = max(shares, key=shares.__getitem__, default=None)
    return (tree.names[pair[0]], tree.names[pair[1]]) if pair and shares[pair] >= MIXED_CELLS else None
