"""Each cell's posterior: what the parts in its neighbourhood say, together with its own markers."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
from numba import njit
from scipy.special import softmax

from roshi_core.methods.markers.pooled import numbers
from roshi_core.methods.markers.pooled.cell_levels import CellLevels, cell_levels
from roshi_core.methods.markers.pooled.examples import Likeness, likeness
from roshi_core.methods.markers.pooled.levels import Survey, survey_of
from roshi_core.methods.markers.pooled.numbers import OVERRULE, STRAY, Weights
from roshi_core.methods.markers.pooled.posterior import Judgement, judge
from roshi_core.methods.markers.pooled.tree import Tree, tree_of
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe
from roshi_core.support.cache import bytes_held
from roshi_core.support.threads import in_blocks

_BLOCK_CELLS = 4000


class Descent(NamedTuple):
    """Depths by cells: the decisions on each cell's most probable way down the tree. Thresholds only cut it short."""

    best: np.ndarray
    """The position of the most probable child."""
    chance: np.ndarray
    second: np.ndarray
    none: np.ndarray
    """Given the parent: the probabilities of that child, of the next, and of none of the children."""
    by_neighbours: np.ndarray
    """Whether the cell has under two thirds of its part's root level of that child's markers."""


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
            roots, parts, found = self.levels.of(block), self.levels.parts[block], [t[:, block] for t in descent]
            _descend(self.odds(block, roots), tree.parents, children, starts, roots, self.levels.usual, parts, *found)

        in_blocks(fill, n_cells, _BLOCK_CELLS)
        return descent

    def odds(self, cells: np.ndarray | slice, roots: np.ndarray) -> np.ndarray:
        """Types, and then none, by these cells, for stopping at each. `roots` are the cells' `levels`."""
        tree, shares, parts = self.tree, self.survey.populations.shares, self.levels.parts[cells]
        odds, usual = np.ascontiguousarray((shares[cells] @ self._of_parts).T), self.levels.usual
        weights = np.array([self.weights.cell_markers, self.weights.cell_negative], np.float32)
        odds *= np.exp(_weigh(odds, tree.parents, tree.anchors, self._strays, roots, usual, parts, weights))
        if self.likeness:
            learnt = odds[self.likeness.places]
            logits = self.likeness.logits[:, cells] + np.log(learnt / odds.sum(axis=0) + STRAY) / 2
            odds[self.likeness.places] = softmax(logits, axis=0) * learnt.sum(axis=0)
        return odds

    @cached_property
    def _of_parts(self) -> np.ndarray:
        """Parts by types and none, without the faint chances that most types have."""
        probabilities = self.judgement.probabilities.T
        return np.ascontiguousarray(probabilities * (probabilities >= STRAY), np.float32)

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


@njit(nogil=True, cache=True)
def _weigh(
    prior: np.ndarray,
    parents: np.ndarray,
    anchors: np.ndarray,
    strays: np.ndarray,
    roots: np.ndarray,
    usual: np.ndarray,
    parts: np.ndarray,
    weights: np.ndarray,
) -> np.ndarray:
    """What the cells' own markers add to each logit. It adds the chances of straying to `prior`."""
    none, cells, logits = len(parents), range(len(parts)), np.zeros_like(prior)
    shares, surplus = np.zeros_like(prior), np.zeros(len(parts), np.float32)
    for place in range(none):
        anchor = anchors[place]
        above = none if anchor == place else parents[place]
        for cell in cells:
            shares[anchor, cell] += prior[place, cell]
        for cell in cells:
            logits[place, cell] = weights[0] * roots[place, cell] + weights[1] * roots[none + place, cell]
        for cell in cells:
            logits[place, cell] += logits[above, cell]
    for anchor in strays:
        # An anchor's markers count only against other anchors: the parts have weighed them against none.
        for cell in cells:
            logits[none, cell] += weights[0] * shares[anchor, cell] * roots[anchor, cell]
        for cell in cells:
            surplus[cell] += shares[anchor, cell] * (
                roots[anchor, cell] - usual[anchor, np.uint32(max(parts[cell], 0))]
            )
    # A cell strays to an anchor as far as it has more of its markers, and fewer of the neighbours' types'.
    for anchor in strays:
        for cell in cells:
            lead = OVERRULE * (roots[anchor, cell] - usual[anchor, parts[cell]] - surplus[cell])
            if lead > 1 and roots[anchor, cell] > 0 and parts[cell] >= 0:
                prior[anchor, cell] += STRAY * np.exp(min(lead, 30))
    prior[none] += STRAY
    return logits


@njit(nogil=True, cache=True)
def _descend(
    odds: np.ndarray,
    parents: np.ndarray,
    children: np.ndarray,
    starts: np.ndarray,
    roots: np.ndarray,
    usual: np.ndarray,
    parts: np.ndarray,
    best: np.ndarray,
    chance: np.ndarray,
    second: np.ndarray,
    none: np.ndarray,
    by_neighbours: np.ndarray,
) -> None:
    """Fill the last five as `Descent` has them. Each type comes after its parent, and -1 stands for none of them."""
    sums = odds.copy()
    for place in range(len(parents) - 1, -1, -1):
        for cell in range(len(parts)):
            sums[parents[place], cell] += sums[place, cell]
    for cell in range(len(parts)):
        node, depth, part = -1, 0, parts[cell]
        while part >= 0 and starts[node + 1] < starts[node + 2]:
            winner, highest, rival = -1, np.float32(-1), np.float32(0)
            for entry in range(starts[node + 1], starts[node + 2]):
                child = children[entry]
                rival = max(rival, min(highest, sums[child, cell]))
                if sums[child, cell] > highest:
                    winner, highest = child, sums[child, cell]
            total = sums[node, cell]
            if total > 0:
                none[depth, cell] = odds[node, cell] / total
                chance[depth, cell], second[depth, cell] = highest / total, rival / total
            best[depth, cell], by_neighbours[depth, cell] = winner, 1.5 * roots[winner, cell] < usual[winner, part]
            node, depth = winner, depth + 1
