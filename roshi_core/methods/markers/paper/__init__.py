"""Score one group of siblings as the scROSHI paper does."""

from collections.abc import Container
from dataclasses import replace
from threading import Lock

import numpy as np
import pandas as pd

from roshi_core.embedding.cells import is_embedded
from roshi_core.embedding.neighbours import describe_neighbours
from roshi_core.methods.markers.lists import Siblings, sibling_groups
from roshi_core.methods.markers.paper.confidence import scores_from
from roshi_core.methods.markers.paper.rank_test import rank_test
from roshi_core.methods.markers.paper.universe import cells_with, expressed_genes
from roshi_core.methods.markers.paper.vote import EXACT_BELOW_CELLS
from roshi_core.methods.markers.reasons import Candidate, MarkerValue
from roshi_core.model.annotation import Diagnostic, GroupScores
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe
from roshi_core.support.progress import Progress
from roshi_core.support.threads import in_blocks

LEAST_SHARE_FOUND = 0.15
"""With less of the first level's markers in the data, the lists no longer describe their types."""
NEARLY_ALL = 0.9
_BYTES_PER_SCORE, _PART_CELLS = 8, 32_768


def refusal(dataset: Dataset, recipe: Recipe) -> Diagnostic | None:
    lists = sibling_groups(dataset, recipe)[None].lists
    found, listed = sum(len(genes.markers) for genes in lists), sum(genes.listed for genes in lists)
    if found >= LEAST_SHARE_FOUND * listed:
        return None
    return Diagnostic(
        "too_few_markers",
        f"Only {found} of the first level's {listed} markers are in the data, too few to label any cell. "
        "Check the species and the gene names, or choose another panel.",
    )


def prepare(dataset: Dataset, recipe: Recipe, progress: Progress) -> None:
    """The matrix holds each cell's ranks already. One pass finds which cells have each marker."""
    markers = {gene for siblings in sibling_groups(dataset, recipe).values() for gene in siblings.markers}
    dataset.cache.make_room((_BYTES_PER_SCORE * len(recipe.panel.types) + len(markers) // 8) * dataset.n_cells)
    cells_with(dataset, sorted(markers))


def expressed_lists(siblings: Siblings, universe: Container[int]) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(gene for gene in genes.markers if gene in universe) for genes in siblings.lists)


def score_siblings(dataset: Dataset, recipe: Recipe, siblings: Siblings, cells: np.ndarray) -> GroupScores:
    """Each group keeps its latest table of z, which fills as cells arrive: a threshold edit tests only the new ones.

    The table fills from the left, so the room for cells that never reach these types takes no memory. The result asks
    the cache for it again, or every annotation that is kept for undo would hold one.
    """
    lists = expressed_lists(siblings, expressed_genes(dataset, siblings.markers, cells))
    key = ("paper scores", list(sibling_groups(dataset, recipe)).index(siblings.parent))

    def z_of(column: int, some: np.ndarray) -> np.ndarray:
        if not (kept := dataset.cache.peek(key)) or kept[0] != (lists, recipe.min_genes):
            table, places = np.empty((len(lists), dataset.n_cells)), np.full(dataset.n_cells, -1, np.int32)
            dataset.cache.put(key, kept := ((lists, recipe.min_genes), table, places, Lock()))
        _, table, places, filling = kept

        def test(block: slice) -> None:
            free[:, block] = rank_test(dataset.matrix, new[block], lists, recipe.min_genes).T

        with filling:
            if len(new := some[places.take(some) < 0]):
                free = table[:, (first := places.max() + 1) :]
                in_blocks(test, len(new), _PART_CELLS)
                places[new] = np.arange(first, first + len(new))
        return table[column].take(places.take(some))

    def score() -> GroupScores:
        z_of(0, cells)  # Tests them all at once.
        return scores_from(siblings, cells, z_of)

    if siblings.parent:
        return score()
    scores = dataset.recent.get(("first-level tests", lists, recipe.min_genes, recipe.filters), score)
    return replace(scores, types=siblings.types)


def common_markers(dataset: Dataset, recipe: Recipe, genes: tuple[int, ...]) -> list[int]:
    def share_of_cells() -> np.ndarray:
        rows = dataset.matrix[np.arange(0, dataset.n_cells, dataset.n_cells // 2000 + 1)]
        return np.bincount(rows.indices, minlength=rows.shape[1]) / max(rows.shape[0], 1)

    shares = dataset.cache.get(("share of cells",), share_of_cells)
    return [gene for gene in genes if shares[gene] > NEARLY_ALL]


def candidates(dataset: Dataset, recipe: Recipe, siblings: Siblings, scores: GroupScores, row: int) -> list[Candidate]:
    lists = expressed_lists(siblings, expressed_genes(dataset, siblings.markers, scores.cells))
    universe = sorted({gene for genes in lists for gene in genes})
    values, symbols = dataset.matrix[scores.cells[row]].toarray().ravel(), dataset.genes.symbols
    ranks = pd.Series(values[universe], universe).rank().to_dict()
    found = [
        Candidate(
            name, abs(log_p) / np.log(10), tuple(MarkerValue(symbols[g], float(values[g]), ranks[g]) for g in genes)
        )
        for name, log_p, genes in zip(siblings.types, scores.log_p(scores.cells[[row]])[0], lists, strict=True)
    ]
    return sorted(found, key=lambda candidate: -candidate.score)


def neighbours_used(dataset: Dataset, recipe: Recipe) -> str:
    if is_embedded(dataset, recipe.filters).sum() < EXACT_BELOW_CELLS:
        return f"The {recipe.voting_neighbours} nearest cells by the markers' values, as in the paper."
    return describe_neighbours(dataset, recipe.neighbours, recipe.filters)


def description(recipe: Recipe) -> str:
    return (
        "Following scROSHI (Prummer et al., 2023), a one-sided Mann-Whitney test asked, for each cell and type, "
        "whether the type's markers ranked above the other genes tested, from the first level of the hierarchy "
        f"down. Lists with fewer than {recipe.min_genes} genes in the data were not tested. A cell without a type "
        f"took the subtype test of the commonest type among its {recipe.voting_neighbours} nearest cells."
    )
