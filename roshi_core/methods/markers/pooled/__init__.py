"""The default method: one posterior over the types for each population, and from it one for each cell."""

from functools import cache

import numpy as np

from roshi_core.embedding.cells import is_embedded
from roshi_core.embedding.neighbours import describe_neighbours
from roshi_core.methods.markers.lists import Siblings
from roshi_core.methods.markers.pooled.cells import CellPosterior, Descent, cell_posterior
from roshi_core.methods.markers.pooled.evidence import candidates
from roshi_core.methods.markers.pooled.levels import survey_of
from roshi_core.methods.markers.pooled.tree import tree_of
from roshi_core.model.annotation import Diagnostic, GroupScores
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe
from roshi_core.support.progress import Progress
from roshi_core.support.threads import in_blocks

__all__ = ["candidates", "common_markers", "description", "neighbours_used", "prepare", "refusal", "score_siblings"]
_LEAST_P = np.float32(1e-7)
"""Single precision tells nothing smaller from 0."""


def refusal(dataset: Dataset, recipe: Recipe) -> Diagnostic | None:
    if not tree_of(dataset, recipe.panel).markers.nnz:
        return Diagnostic(
            "too_few_markers",
            "None of the panel's markers is in the data, so no cell can be labelled. "
            "Check the species and the gene names, or choose another panel.",
        )
    if not is_embedded(dataset, recipe.filters).any():
        return Diagnostic("no_cells", "No cell has counts and passes the filters.")
    return None


def prepare(dataset: Dataset, recipe: Recipe, progress: Progress) -> None:
    survey_of(dataset, recipe.neighbours, recipe.filters, progress)


def score_siblings(dataset: Dataset, recipe: Recipe, siblings: Siblings, cells: np.ndarray) -> GroupScores:
    """The decision's p-value is the probability that no sibling fits. A type's own is that it does not."""
    posterior = cell_posterior(dataset, recipe)
    descent: Descent = dataset.recent.get(("descent", posterior), posterior.descend)
    places = np.array([posterior.tree.names.index(name) for name in siblings.types])
    columns = np.zeros(len(posterior.tree.names), np.int16)
    columns[places] = np.arange(len(places))
    depth = int(posterior.tree.paths[places[0]].sum()) - 1
    best, chance, second, none, by_neighbours = (table[depth].take(cells) for table in descent)
    log_none = np.log(np.maximum(none, _LEAST_P))
    if siblings.parent:  # Studies rarely show whether a subtype that no list names is wrong, so only rivals count.
        chance, second = (values / np.maximum(1 - none, chance + second + _LEAST_P) for values in (chance, second))
    log_ratio = np.log(np.maximum(second, _LEAST_P) / np.maximum(chance, _LEAST_P))
    of_all = cache(lambda: _log_p(posterior, places, cells))

    def log_p_of(column: int, some: np.ndarray) -> np.ndarray:
        if 100 * len(some) < len(cells):
            return _log_p(posterior, places, some)[column]
        return of_all()[column].take(np.searchsorted(cells, some))

    return GroupScores(
        siblings.parent,
        siblings.types,
        cells,
        log_p_of,
        columns.take(best),
        log_none,
        log_none - log_ratio,
        chance,
        by_neighbours,
    )


def _log_p(posterior: CellPosterior, places: np.ndarray, cells: np.ndarray) -> np.ndarray:
    """Siblings by cells: the log of the probability that the cell is not of the type, if it is of their parent."""
    log_p, parent = np.zeros((len(places), len(cells)), np.float32), posterior.tree.parents[places[0]]

    def fill(block: slice) -> None:
        probabilities = posterior.probabilities(cells[block])
        chances = probabilities[places] / (np.maximum(probabilities[parent], 1e-37) if parent >= 0 else 1)
        log_p[:, block] = np.log(np.maximum(1 - chances, _LEAST_P))

    in_blocks(fill, len(cells), 2048)
    return log_p


def common_markers(dataset: Dataset, recipe: Recipe, genes: tuple[int, ...]) -> list[int]:
    return [gene for gene in genes if dataset.genes.housekeeping[gene]]


def neighbours_used(dataset: Dataset, recipe: Recipe) -> str:
    return describe_neighbours(dataset, recipe.neighbours, recipe.filters)


def description(recipe: Recipe) -> str:
    return (
        "Populations were found on the neighbour graph by Roshi's implementation of the Louvain method (Blondel et "
        "al., 2008). A multinomial logistic model gave each population a probability for every type of the hierarchy "
        "and for none of them, from how much of its expression the type's markers explained, the levels of "
        "these and of its negative markers, and the other types in its sample. Each cell combined the probabilities "
        "of its neighbourhood with its own marker levels. The model's weights were fitted on public labelled data. A "
        "label's confidence is its probability, the p-value is the probability that no listed type fits, and the "
        "ratio is that of the second most probable type to the first."
    )
