"""The names that fit a group of cells, among the panel's types and the atlas's. They are offers, and label nothing."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from roshi_core.embedding.cells import is_embedded
from roshi_core.methods.markers.pooled import numbers
from roshi_core.methods.markers.pooled.evidence import row_names
from roshi_core.methods.markers.pooled.levels import survey_of
from roshi_core.methods.markers.pooled.posterior import judge
from roshi_core.methods.markers.pooled.tree import Tree, tree_of
from roshi_core.methods.markers.wording import CLEAR_LEVEL
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe
from roshi_core.read.markers.builtin import with_whole_atlas
from roshi_core.statistics.moments import mask_key

MOST_NAMES, NAMED_GENES, LEAST_PROBABILITY = 3, 4, 1e-4
CLEAR, LIKELY, FAR_FETCHED = 0.97, 0.05, 0.01


@dataclass(frozen=True)
class Name:
    name: str
    ontology_id: str | None
    probability: float
    genes_for: tuple[str, ...]
    genes_against: tuple[str, ...]
    """Negative markers that are on, and then, each after “no ”, defining markers that are off."""
    in_panel: bool
    parent: str | None = None


@dataclass(frozen=True)
class Naming:
    names: tuple[Name, ...] = ()
    """The best first. A broader, and so more probable, name may follow it."""
    nothing_fits: float = 1


def best_names(dataset: Dataset, recipe: Recipe, cells: np.ndarray) -> Naming:
    """For cells given by a mask or by positions."""
    groups = np.full(dataset.n_cells, -1, np.int32)
    groups[cells] = 0
    groups[~is_embedded(dataset, recipe.filters)] = -1
    if not (mask := groups == 0).any():
        return Naming()
    key = ("best names", recipe.panel, recipe.neighbours, recipe.filters, mask_key(mask))
    return dataset.cache.get(key, lambda: names_of_groups(dataset, recipe, groups)[0])


def names_of_groups(dataset: Dataset, recipe: Recipe, groups: np.ndarray) -> list[Naming]:
    """As `best_names`, for each number from 0 in `groups`. Cells with -1 take no part."""
    survey = survey_of(dataset, recipe.neighbours, recipe.filters)
    switched_on = recipe.panel.replace(types=[t for t in recipe.panel.types if recipe.panel.is_on(t.name)])
    tree, count = tree_of(dataset, with_whole_atlas(switched_on, dataset)), int(groups.max(initial=-1)) + 1
    if not (count and tree.types):
        return [Naming()] * count
    levels = survey.levels_of(dataset, groups)

    def name(place: int, probability: float, group: int) -> Name:
        def clear(genes: sp.csr_matrix) -> tuple[str, ...]:
            rows = genes.indices[np.argsort(-levels.specific[genes.indices, group] * genes.data**0.5, kind="stable")]
            return tuple(row_names(dataset, rows[levels.specific[rows, group] >= CLEAR_LEVEL][:NAMED_GENES]))

        defining, cell_type = tree.defining[place].indices, tree.types[place]
        silent = [f"no {gene}" for gene in row_names(dataset, defining)]
        silent *= bool((levels.absolute[defining, group] < CLEAR_LEVEL).all())
        terms = [tree.types[above].ontology_id for above in np.flatnonzero(tree.paths[place])]
        term = next(filter(None, reversed(terms)), None)
        in_panel = cell_type.name in recipe.panel and recipe.panel.is_on(cell_type.name)
        against = (*clear(tree.negative[place]), *silent)
        return Name(cell_type.name, term, probability, clear(tree.markers[place]), against, in_panel, cell_type.parent)

    return [
        Naming(tuple(name(*found, group) for found in _most_probable(tree, column[:-1])), float(column[-1]))
        for group, column in enumerate(judge(tree, survey, numbers.FITTED, levels).probabilities.T)
    ]


def _most_probable(tree: Tree, probabilities: np.ndarray) -> list[tuple[int, float]]:
    """Each goes down while a child has half of what the earlier names left. Only a clear lineage gives several names.

    Where the first stops above its subtypes, the likely ones among them come before any far-fetched name.
    """

    def deepest(place: int, sums: np.ndarray) -> int:
        while (below := sums * (tree.parents == place)).max() >= sums[place] / 2:
            place = int(np.argmax(below))
        return place

    found: dict[int, float] = {}
    left, totals = probabilities.copy(), probabilities @ tree.paths
    while len(found) < MOST_NAMES and (sums := left @ tree.paths).max() >= LEAST_PROBABILITY:
        place = deepest(int(np.argmax(sums)), sums)
        found[place] = sums[place]
        lineage = int(np.argmax(tree.paths[place] * (tree.parents < 0)))
        left *= (1 - tree.paths[:, place if totals[lineage] >= CLEAR else lineage]) * (1 - tree.paths[place])
    places = sorted(found, key=lambda place: -found[place])
    children = np.flatnonzero(np.isin(tree.parents, places[:1]) & (totals >= LIKELY))
    subtypes = [deepest(int(child), totals) for child in children[np.argsort(-totals[children], kind="stable")]]
    places = list(dict.fromkeys([*(place for place in places if found[place] >= FAR_FETCHED), *subtypes, *places]))
    places[1:] = sorted(places[1:MOST_NAMES], key=lambda place: -totals[place])
    return [(place, float(totals[place])) for place in places]
