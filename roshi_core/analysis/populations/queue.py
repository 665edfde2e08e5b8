"""The populations in the order in which they need a look."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from roshi_core.analysis.populations.names import names_of_groups
from roshi_core.methods.markers.pooled.populations import find_populations
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.layers import found_cells
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters, NeighbourSettings

LEAST_CELLS = 8


@dataclass(frozen=True, eq=False)
class Queue:
    codes: np.ndarray
    """Per cell: its population, or -1. Edits of the panel and of labels change no number."""
    order: np.ndarray
    """The populations that have cells, the most pressing first."""
    expected_errors: np.ndarray
    """Per population: how many of its cells are expected to have no type, a wrong one or too broad a one."""


def listed_populations(dataset: Dataset, settings: NeighbourSettings, filters: Filters) -> np.ndarray:
    """Per cell: its population, or -1. One too small to describe joins that with most of its neighbours."""
    found = find_populations(dataset, settings, filters)
    codes, is_large = found.codes.copy(), np.bincount(found.codes + 1)[1:] >= LEAST_CELLS
    for small in np.flatnonzero(~is_large):
        cells = np.flatnonzero(found.codes == small)
        shares = np.bincount(found.population_of_part, found.shares[cells].sum(axis=0).A1) * is_large
        codes[cells] = shares.argmax() if shares.any() else small
    return codes


def regrouped(dataset: Dataset, recipe: Recipe, found: np.ndarray) -> np.ndarray:
    """The groups of `found` with the user's merges and splits laid over them, under further numbers."""
    codes = found.astype(np.int32)
    for number, group in enumerate(recipe.groups, int(codes.max(initial=-1)) + 1):
        codes[found_cells(dataset, group)] = number
    return np.where(found >= 0, codes, np.int32(-1))


def review_queue(dataset: Dataset, annotation: Annotation, found: np.ndarray | None = None) -> Queue:
    """`found` has a group from 0 for each cell, or -1, to take the place of the dataset's populations."""
    recipe = annotation.recipe
    found = listed_populations(dataset, recipe.neighbours, recipe.filters) if found is None else found
    codes = regrouped(dataset, recipe, found)
    takes_part, count = (codes >= 0) & ~annotation.cells_of("filtered"), int(codes.max(initial=-1)) + 1
    codes[~takes_part] = -1
    is_right = np.nan_to_num(annotation.confidence, nan=1)
    for parent, group in annotation.groups.items():
        if parent:  # A label that stops at a type is too broad, unless none of the subtypes fits.
            stops = (annotation.codes[group.cells] == annotation.labels.index(parent)) & ~annotation.is_given[
                group.cells
            ]
            is_right[group.cells[stops]] *= np.exp(group.best_log_p[stops])
    errors, sizes = (np.bincount(codes[takes_part], weights, count) for weights in (1 - is_right[takes_part], None))
    pressing = errors
    if taught := [cell_type.name for cell_type in recipe.panel.types if cell_type.example]:
        # What a reference lacks comes first, however sure the atlas is of it.
        is_new = ~annotation.cells_of(*taught, "uncertain") & ~annotation.is_given
        pressing = errors + dataset.n_cells * (2 * np.bincount(codes[takes_part], is_new[takes_part], count) > sizes)
    order = np.argsort(-pressing, kind="stable")
    return Queue(codes, order[sizes[order] > 0], errors)


def review_columns(dataset: Dataset, annotation: Annotation) -> pd.DataFrame:
    """The last columns of an exported table: `candidates`, `population` and `alternatives`."""
    return dataset.recent.get(("review columns", annotation.recipe), lambda: _columns(dataset, annotation))


def _columns(dataset: Dataset, annotation: Annotation) -> pd.DataFrame:
    queue = review_queue(dataset, annotation)
    ranks = np.zeros(len(queue.expected_errors) + 1, np.int32)
    ranks[queue.order] = np.arange(1, len(queue.order) + 1)
    ranks = ranks[queue.codes]
    namings = names_of_groups(dataset, annotation.recipe, ranks - 1)
    terms = ["", *("|".join(name.ontology_id or "unknown" for name in naming.names) for naming in namings)]
    columns = {"candidates": annotation.candidates(), "population": pd.arrays.IntegerArray(ranks, ranks == 0)}
    return pd.DataFrame(columns | {"alternatives": pd.Categorical(terms).take(ranks)})
