"""Each cell's posterior: what its neighbourhood's populations say, together with its own markers."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
from numba import njit
from scipy.special import softmax

from roshi_core.embedding.communities import membership
from roshi_core.methods.markers.pooled import numbers
from roshi_core.methods.markers.pooled.cell_levels import CellLevels, cell_levels
from roshi_core.methods.markers.pooled.examples import Likeness, likeness
from roshi_core.methods.markers.pooled.levels import Survey, survey_of
from roshi_core.methods.markers.pooled.numbers import OVERRULE, STRAY, TRACE, Weights
from roshi_core.methods.markers.pooled.posterior import Judgement, judge, of_parts
from roshi_core.methods.markers.pooled.tree import Tree, tree_of
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe
from roshi_core.support.cache import bytes_held
from roshi_core.support.threads import in_blocks

_BLOCK_CELLS = 2048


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

    def features(self, cells: np.ndarray) -> dict[str, np.ndarray]:
        """By the name of its weight: types, and then none, by these cells."""
        return self._features(cells, self.levels.of(cells))

    def probabilities(self, cells: np.ndarray) -> np.ndarray:
        """Types, and then none, by these cells. A type's row includes its subtypes."""
        odds = self._odds(cells, self.levels.of(cells))
        return np.vstack([self.tree.paths.T @ odds[:-1], odds[-1]]) / odds.sum(axis=0)

    def descend(self) -> Descent:
        tree, parts = self.tree, self.survey.populations.parts
        shape = (int(tree.paths.sum(axis=1).max()), len(parts))
        best, none = np.zeros(shape, np.int16), np.ones(shape, np.float32)
        descent = Descent(best, np.zeros_like(none), np.zeros_like(none), none, np.zeros(shape, bool))
        children = np.argsort(tree.parents, kind="stable")
        starts = np.searchsorted(tree.parents[children], np.arange(-1, len(children) + 1))

        def fill(block: slice) -> None:
            levels = self.levels.of(block)
            odds = self._odds(block, levels)
            _descend(
                odds, tree.parents, children, starts, levels, self.levels.usual, parts[block], block.start, descent
            )

        in_blocks(fill, len(parts), _BLOCK_CELLS)
        return descent

    @cached_property
    def _of_parts(self) -> np.ndarray:
        return of_parts(self.survey, self.judgement.probabilities)

    @cached_property
    def _lists(self) -> sp.csr_matrix:
        """Types, and then none, by the types whose lists speak for each: its anchor and the steps from there."""
        return sp.csr_matrix(np.pad(self.tree.needs, ((0, 1), (0, 0))))

    @cached_property
    def _may_stray(self) -> np.ndarray:
        """A type that is ruled out everywhere, or that has no gene in the data, gets no stray cell either."""
        return np.where(self._of_parts.any(axis=0), STRAY, 1e-30).astype(np.float32)[:, None]

    def _features(self, cells: np.ndarray | slice, levels: np.ndarray) -> dict[str, np.ndarray]:
        """A cell strays to a type as far as it has more of that type's markers, and fewer of its neighbours' type's."""
        prior = np.ascontiguousarray((self.survey.populations.shares[cells] @ self._of_parts).T)
        markers, negative = np.split(_roots(levels), 2)
        anchors, of_type = np.unique(self.tree.anchors, return_inverse=True)
        of_anchors = membership(of_type).T @ prior[:-1]
        surplus = markers[anchors] - _roots(self.levels.usual[anchors]).take(self.levels.parts[cells], axis=1)
        surplus -= np.einsum("tc,tc->c", of_anchors, surplus)
        # The anchor's markers count only against other anchors: the population has already weighed them against none.
        shown = self._lists @ markers
        shown[-1] = np.einsum("tc,tc->c", of_anchors, markers[anchors])
        prior[:-1] += np.exp(np.minimum(np.float32(OVERRULE) * surplus, 30))[of_type] * self._may_stray[:-1]
        prior[-1] += STRAY
        return {"population": np.log(prior, out=prior), "cell_markers": shown, "cell_negative": self._lists @ negative}

    def _odds(self, cells: np.ndarray | slice, levels: np.ndarray) -> np.ndarray:
        logits = sum(getattr(self.weights, name) * values for name, values in self._features(cells, levels).items())
        logits -= logits.max(axis=0)
        odds = np.exp(logits)
        if self.likeness:
            places = self.likeness.places
            shares = softmax(self.likeness.logits[:, cells] + logits[places] / 2, axis=0)
            odds[places] = shares * odds[places].sum(axis=0)
        return odds


def _roots(levels: np.ndarray) -> np.ndarray:
    """0 for a list of which nothing shows."""
    return np.sqrt(np.maximum(levels, 0) + np.float32(TRACE)) - np.float32(TRACE**0.5)


def cell_posterior(dataset: Dataset, recipe: Recipe) -> CellPosterior:
    weights = numbers.FITTED

    def build() -> CellPosterior:
        tree, survey = tree_of(dataset, recipe.panel), survey_of(dataset, recipe.neighbours, recipe.filters)
        levels = cell_levels(dataset, recipe, sp.vstack([tree.markers, tree.negative], "csr"))
        judgement, like = judge(tree, survey, weights), None
        if tree.has_example.any():
            like = likeness(dataset, tree, survey, of_parts(survey, judgement.probabilities)[:, :-1] @ tree.has_example)
        return CellPosterior(tree, survey, weights, judgement, levels, like)

    return dataset.recent.get(("cell posterior", recipe.panel, recipe.neighbours, recipe.filters, weights), build)


@njit(nogil=True, cache=True)
def _descend(
    odds: np.ndarray,
    parents: np.ndarray,
    children: np.ndarray,
    starts: np.ndarray,
    levels: np.ndarray,
    usual: np.ndarray,
    parts: np.ndarray,
    first: int,
    descent: Descent,
) -> None:
    """The last row of `odds` is for none of the types, which -1 stands for. Each type comes after its parent."""
    sums = odds.copy()
    for place in range(len(parents) - 1, -1, -1):
        below, above = sums[place], sums[parents[place]]
        for cell in range(len(parts)):
            above[cell] += below[cell]
    for cell in range(len(parts)):
        node, depth, at = -1, 0, first + cell
        while parts[cell] >= 0 and starts[node + 1] < starts[node + 2]:
            best, highest, second = -1, np.float32(-1), np.float32(0)
            for child in children[starts[node + 1] : starts[node + 2]]:
                second = max(second, min(highest, sums[child, cell]))
                if sums[child, cell] > highest:
                    best, highest = child, sums[child, cell]
            total = max(sums[node, cell], np.float32(1e-37))
            descent.best[depth, at], descent.none[depth, at] = best, odds[node, cell] / total
            descent.chance[depth, at], descent.second[depth, at] = highest / total, second / total
            descent.by_neighbours[depth, at] = 2 * levels[best, cell] < usual[best, parts[cell]]
            node, depth = best, depth + 1
