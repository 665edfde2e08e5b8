"""Each cell's posterior: what the parts in its neighbourhood say, together with its own markers."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
from numba import njit
from scipy.special import softmax

from roshi_core.methods.markers.pooled import numbers
from roshi_core.methods.markers.pooled.cell_levels import BlockLevels, CellLevels, cell_levels, level
from roshi_core.methods.markers.pooled.examples import Likeness, likeness
from roshi_core.methods.markers.pooled.levels import Survey, survey_of
from roshi_core.methods.markers.pooled.numbers import OVERRULE, STRAY, TRACE, Weights
from roshi_core.methods.markers.pooled.posterior import Judgement, judge
from roshi_core.methods.markers.pooled.tree import Tree, tree_of
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe
from roshi_core.support.cache import bytes_held
from roshi_core.support.threads import in_blocks

_BLOCK_CELLS = 2048
SparseRows = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]
"""Where each row starts and ends in the other two, which hold the columns and the values."""


class Descent(NamedTuple):
    """Depths by cells: the decisions on each cell's most probable way down the tree. Thresholds only cut it short."""

    best: np.ndarray
    """The position of the most probable child."""
    chance: np.ndarray
    second: np.ndarray
    none: np.ndarray
    """Given the parent: the probabilities of that child, of the next, and of none of the children."""
    by_neighbours: np.ndarray
    """Whether the cell has under half of its part's level of that child's markers."""


@dataclass(frozen=True, eq=False)
class CellPosterior:
    tree: Tree
    survey: Survey
    weights: Weights
    judgement: Judgement
    levels: CellLevels
    """Of each type's markers, and then of each type's negative markers."""
    likeness: Likeness | None

    @property
    def nbytes(self) -> int:
        """For the cache. The survey and the cells' sums are counted where they are kept, and shared by all edits."""
        return bytes_held((self.judgement, self.levels.factors, self.levels.offsets, self.levels.usual))

    def probabilities(self, cells: np.ndarray) -> np.ndarray:
        """Types, and then none, by these cells. A type's row includes its subtypes."""
        odds = self.odds(cells, self.levels.of(cells))
        return np.vstack([self.tree.paths.T @ odds[:-1], odds[-1]]) / odds.sum(axis=0)

    def descend(self) -> Descent:
        tree, n_cells = self.tree, len(self.levels.parts)
        shape = (int(tree.paths.sum(axis=1).max()), n_cells)
        best, none = np.zeros(shape, np.int16), np.ones(shape, np.float32)
        descent = Descent(best, np.zeros_like(none), np.zeros_like(none), none, np.zeros(shape, bool))
        children = np.argsort(tree.parents, kind="stable")
        starts = np.searchsorted(tree.parents[children], np.arange(-1, len(children) + 1))

        def fill(block: slice) -> None:
            levels = self.levels.of(block)
            _descend(self.odds(block, levels), tree.parents, children, starts, levels, block.start, descent)

        in_blocks(fill, n_cells, _BLOCK_CELLS)
        return descent

    def odds(self, cells: np.ndarray | slice, levels: BlockLevels) -> np.ndarray:
        """Types, and then none, by these cells, for stopping at each."""
        tree, shares = self.tree, self.survey.populations.shares
        odds = np.zeros((len(tree.types) + 1, len(levels.parts)), np.float32)
        rows = shares.indptr[:-1][cells], shares.indptr[1:][cells], shares.indices, shares.data
        weights = self.weights.population, self.weights.cell_markers, self.weights.cell_negative
        _weigh(rows, self._of_parts, tree.parents, tree.anchors, self._strays, levels, weights, odds)
        if self.likeness:
            learnt = odds[self.likeness.places]
            logits = self.likeness.logits[:, cells] + np.log(learnt / odds.sum(axis=0) + STRAY) / 2
            odds[self.likeness.places] = softmax(logits, axis=0) * learnt.sum(axis=0)
        return odds

    @cached_property
    def _of_parts(self) -> SparseRows:
        """Parts by types and none, without the faint chances that most types have."""
        probabilities = self.judgement.probabilities.T
        table = sp.csr_matrix(probabilities * (probabilities >= STRAY), dtype=np.float32)
        return table.indptr[:-1], table.indptr[1:], table.indices, table.data

    @cached_property
    def _strays(self) -> np.ndarray:
        """The anchors that a cell may stray to: not those that are ruled out everywhere, or have no gene here."""
        return np.flatnonzero(~self.tree.is_step & self.judgement.probabilities[:-1].any(axis=1))


def cell_posterior(dataset: Dataset, recipe: Recipe) -> CellPosterior:
    weights = numbers.FITTED

    def build() -> CellPosterior:
        tree, survey = tree_of(dataset, recipe.panel), survey_of(dataset, recipe.neighbours, recipe.filters)
        levels = cell_levels(dataset, recipe, sp.vstack([tree.markers, tree.negative], "csr"))
        judgement, like = judge(tree, survey, weights), None
        if tree.has_example.any():
            like = likeness(dataset, tree, survey, tree.has_example @ judgement.probabilities[:-1])
        return CellPosterior(tree, survey, weights, judgement, levels, like)

    return dataset.recent.get(("cell posterior", recipe.panel, recipe.neighbours, recipe.filters, weights), build)


@njit(nogil=True, cache=True, inline="always")
def _root(value: float) -> float:
    """0 for a list of which nothing shows."""
    return np.sqrt(max(value, 0) + TRACE) - np.sqrt(TRACE)


@njit(nogil=True, cache=True)
def _weigh(
    neighbourhoods: SparseRows,
    of_parts: SparseRows,
    parents: np.ndarray,
    anchors: np.ndarray,
    strays: np.ndarray,
    levels: BlockLevels,
    weights: tuple[float, float, float],
    odds: np.ndarray,
) -> None:
    """Fill `odds` from the parts in the cells' neighbourhoods, and from the cells' own markers."""
    (starts, ends, near, shares), (firsts, lasts, places, chances) = neighbourhoods, of_parts
    none, found = len(parents), np.empty(len(parents), np.int64)
    for cell in range(len(levels.parts)):
        part, count, expected, surplus, odds[none, cell] = levels.parts[cell], 0, 0.0, 0.0, STRAY
        for link in range(starts[cell], ends[cell]):
            for entry in range(firsts[near[link]], lasts[near[link]]):
                if odds[places[entry], cell] == 0:
                    found[count] = places[entry]
                    count += 1
                odds[places[entry], cell] += shares[link] * chances[entry]
        for place in found[:count]:
            shown = _root(level(levels, anchors[place], cell))
            expected += odds[place, cell] * shown
            surplus += odds[place, cell] * (shown - _root(levels.usual[part, anchors[place]]))
        # A cell strays to an anchor as far as it has more of its markers, and fewer of the neighbours' types'.
        for anchor in strays:
            value = level(levels, anchor, cell)
            lead = _root(value) - _root(levels.usual[part, anchor]) - surplus if value > 0 and part >= 0 else 0
            if OVERRULE * lead > 1:
                if odds[anchor, cell] == 0:
                    found[count] = anchor
                    count += 1
                odds[anchor, cell] += STRAY * np.exp(min(OVERRULE * lead, 30))
        for place in found[:count]:
            # An anchor's markers count only against other anchors: the parts have weighed them against none.
            logit, step = weights[0] * np.log(odds[place, cell]) - weights[1] * expected, place
            while step >= 0 and anchors[step] == anchors[place]:
                logit += weights[1] * _root(level(levels, step, cell))
                logit += weights[2] * _root(level(levels, none + step, cell))
                step = parents[step]
            odds[place, cell] = np.exp(logit)
        odds[none, cell] **= weights[0]


@njit(nogil=True, cache=True)
def _descend(
    odds: np.ndarray,
    parents: np.ndarray,
    children: np.ndarray,
    starts: np.ndarray,
    levels: BlockLevels,
    first: int,
    descent: Descent,
) -> None:
    """The last row of `odds` is for none of the types, which -1 stands for. Each type comes after its parent."""
    sums = odds.copy()
    for place in range(len(parents) - 1, -1, -1):
        below, above = sums[place], sums[parents[place]]
        for cell in range(len(below)):
            above[cell] += below[cell]
    for cell in range(len(levels.parts)):
        node, depth, at, part = -1, 0, first + cell, levels.parts[cell]
        while part >= 0 and starts[node + 1] < starts[node + 2]:
            best, highest, second = -1, np.float32(-1), np.float32(0)
            for child in children[starts[node + 1] : starts[node + 2]]:
                second = max(second, min(highest, sums[child, cell]))
                if sums[child, cell] > highest:
                    best, highest = child, sums[child, cell]
            total = sums[node, cell]
            if total > 0:
                descent.none[depth, at] = odds[node, cell] / total
                descent.chance[depth, at], descent.second[depth, at] = highest / total, second / total
            descent.best[depth, at] = best
            descent.by_neighbours[depth, at] = 2 * level(levels, best, cell) < levels.usual[part, best]
            node, depth = best, depth + 1
