"""Score one group of siblings as the scROSHI paper does."""

from collections.abc import Container, Hashable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from roshi_core.embedding.cells import is_embedded
from roshi_core.embedding.neighbours import describe_neighbours
from roshi_core.methods.markers.lists import Siblings, sibling_groups
from roshi_core.methods.markers.paper.confidence import ZOf, scores_from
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
_BYTES_PER_SCORE, _PART_CELLS = 8, 65_536
Lists = tuple[tuple[int, ...], ...]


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
    groups = sibling_groups(dataset, recipe)
    markers = {gene for siblings in groups.values() for gene in siblings.markers}
    scores = len(groups[None].types) + len(groups)  # Few cells reach any one group of subtypes.
    dataset.cache.make_room((_BYTES_PER_SCORE * scores + len(markers) // 8) * dataset.n_cells)
    cells_with(dataset, sorted(markers))


def expressed_lists(siblings: Siblings, universe: Container[int]) -> Lists:
    return tuple(tuple(gene for gene in genes.markers if gene in universe) for genes in siblings.lists)


def score_siblings(dataset: Dataset, recipe: Recipe, siblings: Siblings, cells: np.ndarray) -> GroupScores:
    lists = expressed_lists(siblings, expressed_genes(dataset, siblings.markers, cells))
    group = list(sibling_groups(dataset, recipe)).index(siblings.parent)
    tests = partial(_tests, dataset, ("paper scores", group), lists, recipe.min_genes)
    score = partial(scores_from, siblings, cells, tests)
    if siblings.parent:
        return score()
    scores = dataset.recent.get(("first-level tests", lists, recipe.min_genes, recipe.filters), score)
    return replace(scores, types=siblings.types)


def _tests(dataset: Dataset, key: Hashable, lists: Lists, min_genes: int, cells: np.ndarray) -> ZOf:
    """Only the latest lists' table is kept. It grows as cells arrive, so a threshold edit tests only the new ones."""
    if not (kept := dataset.cache.peek(key)) or kept[0] != (lists, min_genes):
        kept = (lists, min_genes), np.empty((len(lists), 0)), np.full(dataset.n_cells, -1, np.int32)
        dataset.cache.put(key, kept)
    tested, table, places = kept

    def test(block: slice) -> None:
        table[:, -len(new) :][:, block] = rank_test(dataset.matrix, new[block], lists, min_genes).T

    if len(new := cells[places.take(cells) < 0]):
        table, places = np.pad(table, ((0, 0), (0, len(new)))), places.copy()  # Other tabs may be reading them.
        in_blocks(test, len(new), _PART_CELLS)
        places[new] = np.arange(table.shape[1] - len(new), table.shape[1])
        dataset.cache.put(key, (tested, table, places))
    return lambda column, some: table[column].take(places.take(some))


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
