"""The default method's model: how much speaks for one marker list in each cell. No other list has a say in it.

    score = 10 × markers × negative markers × own share

    markers           the sum of the markers' pooled levels / (their number n + min(PRIOR_GENES, n + 1))
    negative markers  exp(-NEGATIVE_WEIGHT × (the sum of their pooled levels)² / (their number + 1))
    own share         min(1, (markers seen in the cell + DROPOUTS) / (a quarter of those seen around it + DROPOUTS))

Only genes that the cell's sample measures, and that not all cells express, are counted. p is 10 ** -score.
An antibody joins the sums with the cell's own level: see `proteins`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from roshi_core.methods.markers.gene_ranges import GeneRange, gene_ranges
from roshi_core.methods.markers.lists import GeneList
from roshi_core.methods.markers.pooling import pooled_three, pooling_weights
from roshi_core.methods.markers.proteins import antibody_sums
from roshi_core.methods.markers.sample import sample_of
from roshi_core.methods.markers.strength import STEPS, Strengths, add_strengths, gene_strengths, strength_matrix
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.support.threads import in_blocks

FULL_SCORE = 10
PRIOR_GENES = 4
"""A list is averaged as if it had this many more genes that are off, so that a stray gene decides nothing.
A list of one or two gets fewer, or a targeted panel's only marker could never decide."""
NEGATIVE_WEIGHT = 6
DROPOUTS, OWN_SHARE = 2, 1 / 4


class Terms(NamedTuple):
    """What the score is made of, for one cell or many."""

    markers: np.ndarray
    against: np.ndarray
    seen: np.ndarray

    @classmethod
    def of(
        cls, total: np.ndarray, count: np.ndarray, against: np.ndarray, opposing: np.ndarray, seen: np.ndarray
    ) -> "Terms":
        """From the sums of the levels and the numbers of genes, for the markers and for the negative markers."""
        terms = total / (count + np.minimum(PRIOR_GENES, count + 1)), against / np.sqrt(opposing + 1), seen
        return cls(*(term.astype(np.float32) for term in terms))

    @property
    def unopposed(self) -> np.ndarray:
        return np.exp(-NEGATIVE_WEIGHT * np.maximum(self.against, 0) ** 2)

    def own_share(self, own: "Terms") -> np.ndarray:
        return np.minimum((own.seen + DROPOUTS) / (OWN_SHARE * self.seen + DROPOUTS), 1)

    def score(self, own: "Terms") -> np.ndarray:
        return FULL_SCORE * np.maximum(self.markers, 0) * self.unopposed * self.own_share(own)


class Evidence(NamedTuple):
    score: np.ndarray
    borrowed: np.ndarray
    """Whether the cell's own levels are under half of the pooled ones, so that its neighbours decided."""


def evidence_for(dataset: Dataset, recipe: Recipe, lists: Sequence[GeneList]) -> list[Evidence]:
    """For all cells. It is kept per list, so an edit scores one list again, and a threshold none."""
    keys = {own: ("evidence", replace(own, listed=0), recipe.neighbours, recipe.filters) for own in lists}
    known = {own: dataset.cache.peek(key) for own, key in keys.items()}
    if new := [own for own, evidence in known.items() if evidence is None]:
        weights, markers = pooling_weights(dataset, recipe.neighbours, recipe.filters), Markers(dataset, recipe, new)

        def score(one: slice) -> None:
            alone = markers.own_terms(genes := new[one.start])
            terms, alone = markers.with_proteins(genes, Terms(*pooled_three(weights, alone)), alone)
            known[genes] = Evidence(terms.score(alone), alone.markers < terms.markers / 2)
            dataset.cache.put(keys[genes], known[genes])

        in_blocks(score, len(new), 1)
    return [known[own] for own in lists]


def terms_of_group(dataset: Dataset, lists: Sequence[GeneList], cells: np.ndarray) -> tuple[Terms, dict[int, float]]:
    """With some cells as one neighbourhood: the terms of each list, and the level of each gene."""
    genes = sorted({gene for own in lists for gene in own.markers + own.negative_markers})
    ranges = gene_ranges(sample_of(dataset, NeighbourSettings(), Filters()), genes)
    measured = (
        np.bincount(dataset.coverage.groups[cells], minlength=len(dataset.coverage.genes)) @ dataset.coverage.genes
    )
    means = strength_matrix(dataset.matrix, genes, cells).astype(float).sum(axis=0).A1 / np.maximum(measured[genes], 1)
    levels = {
        gene: (mean / STEPS - ranges[gene].floor) / ranges[gene].span for gene, mean in zip(genes, means, strict=True)
    }

    def sums(genes: Sequence[int]) -> tuple[float, int]:
        counted = [levels[gene] for gene in genes if measured[gene] and not ranges[gene].is_common]
        return sum(counted), len(counted)

    total, count, against, opposing = np.array([(*sums(own.markers), *sums(own.negative_markers)) for own in lists]).T
    return Terms.of(total, count, against, opposing, seen=count), levels


class Markers:
    """The genes of some lists, with their strengths in some or all cells and their ranges."""

    def __init__(
        self, dataset: Dataset, recipe: Recipe, lists: Sequence[GeneList], cells: np.ndarray | None = None
    ) -> None:
        genes = sorted({gene for own in lists for gene in own.markers + own.negative_markers})
        self._dataset, self._cells = dataset, slice(None) if cells is None else cells
        self._coverage = dataset.coverage if cells is None else dataset.coverage.of(cells)
        self.ranges: Mapping[int, GeneRange] = gene_ranges(sample_of(dataset, recipe.neighbours, recipe.filters), genes)
        self.strengths: Mapping[int, Strengths] = dict(zip(genes, gene_strengths(dataset, genes, cells), strict=True))

    def own_terms(self, genes: GeneList) -> Terms:
        """From each cell's own values. They are sums over genes, so pooling them equals pooling every gene."""
        total, count, seen = self._sums(genes.markers)
        against, opposing, _ = self._sums(genes.negative_markers)
        (_, stains), (_, denials) = self._protein_sums(genes)
        return Terms.of(total, count + stains, against, opposing + denials, seen)

    def with_proteins(self, genes: GeneList, *both: Terms, row: int | slice = slice(None)) -> tuple[Terms, ...]:
        """The pooled and the own terms of one row or all, with what the cells' antibodies add to them."""
        (total, stains), (against, denials) = self._protein_sums(genes)
        if not np.ndim(stains + denials):  # The data has none of the list's antibodies.
            return both
        count, opposing = (self._sums(own)[1] for own in (genes.markers, genes.negative_markers))
        added = Terms.of(total, count + stains, against, opposing + denials, total)
        added = Terms(*(more[row] for more in np.broadcast_arrays(*added)))
        return tuple(Terms(*map(np.add, terms, added)) for terms in both)

    def _protein_sums(self, genes: GeneList) -> list[tuple[np.ndarray, np.ndarray]]:
        return [antibody_sums(self._dataset, own, self._cells) for own in (genes.antibodies, genes.negative_antibodies)]

    def pooled_level(self, gene: int, around: np.ndarray) -> float:
        """One gene's level, averaged with a weight for each cell."""
        (floor, span, _), (cells, steps) = self.ranges[gene], self.strengths[gene]
        return float(around[cells] @ steps / STEPS - floor * (around @ self._coverage.measured([gene])[:, 0])) / span

    def _sums(self, genes: Sequence[int]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Per cell: the sum of the levels, the number of genes measured, and the number seen."""
        genes, groups = [gene for gene in genes if not self.ranges[gene].is_common], self._coverage.groups
        total, seen = np.zeros(len(groups)), np.zeros(len(groups), np.float32)
        for gene in genes:
            add_strengths(*self.strengths[gene], np.arange(256) / (STEPS * self.ranges[gene].span), total, seen)
        measured = self._coverage.genes[:, genes]
        background = measured @ np.array([self.ranges[gene].floor / self.ranges[gene].span for gene in genes])
        if len(measured) == 1:  # One number serves for all cells.
            groups = groups[:1]
        total -= background.take(groups)
        return total, measured.sum(axis=1).take(groups), seen
