"""The paper's neighbour vote: a cell with no type borrows one, only to choose which subtype test it takes."""

import numpy as np

from roshi_core.embedding.cells import is_embedded
from roshi_core.embedding.neighbours import neighbours
from roshi_core.embedding.search import exactly_nearest_others
from roshi_core.methods.markers.decide import UNKNOWN
from roshi_core.methods.markers.lists import sibling_groups
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe

EXACT_BELOW_CELLS = 4096
"""The authors' code is exact below this size too. Above it a search after each marker edit would be too slow."""


def voters(dataset: Dataset, recipe: Recipe, cells: np.ndarray) -> np.ndarray:
    """For each of some cells, its nearest other cells, padded with -1."""
    kept = is_embedded(dataset, recipe.filters)
    if np.count_nonzero(kept) >= EXACT_BELOW_CELLS:
        return neighbours(dataset, recipe.neighbours, recipe.filters)[cells, : recipe.voting_neighbours]
    groups = sibling_groups(dataset, recipe).values()
    genes = tuple(sorted(gene for siblings in groups for genes in siblings.lists for gene in genes.markers))
    return dataset.cache.get(
        ("voters", genes, recipe.filters, recipe.voting_neighbours),
        lambda: _nearest_by_markers(dataset, np.flatnonzero(kept), genes, recipe.voting_neighbours),
    )[cells]


def _nearest_by_markers(dataset: Dataset, cells: np.ndarray, genes: tuple[int, ...], count: int) -> np.ndarray:
    columns, times_listed = np.unique(np.array(genes, int), return_counts=True)
    nearest = np.full((dataset.n_cells, count), -1, np.int32)
    found = exactly_nearest_others(dataset.matrix[cells, columns].toarray(), times_listed, count)
    nearest[cells, : found.shape[1]] = cells[found]
    return nearest


def count_votes(voting: np.ndarray, cells: np.ndarray, outcome: np.ndarray, n_cells: int, n_types: int) -> np.ndarray:
    """Rows of `voting` by types: how many of those neighbours won each type. `outcome` is that of `cells`."""
    won = np.full(n_cells + 1, UNKNOWN, np.int16)  # The last entry answers for the padding.
    won[cells] = outcome
    ballots = won.take(voting).clip(UNKNOWN) + (1 + (n_types + 1) * np.arange(len(voting)))[:, None]
    return np.bincount(ballots.ravel(), minlength=len(voting) * (n_types + 1)).reshape(-1, n_types + 1)[:, 1:]


def borrow_types(dataset: Dataset, recipe: Recipe, cells: np.ndarray, outcome: np.ndarray, n_types: int) -> np.ndarray:
    """The outcome, with the most common type of its neighbours for each cell that has none. Ties go to the first."""
    undecided = np.flatnonzero(outcome < 0)
    votes = count_votes(voters(dataset, recipe, cells[undecided]), cells, outcome, dataset.n_cells, n_types)
    borrowed = outcome.copy()
    borrowed[undecided] = np.where(votes.any(axis=1), votes.argmax(axis=1), outcome[undecided])
    return borrowed
