"""Find the long gains and losses that a group of cells shares.

Another lineage differs from the normal cells in many genes, each in its own direction. A copy-number change moves
all genes of a long stretch one way. So the evidence is counted over genes, not cells: the more unlike the normal
cells a group is, the wider its genes scatter, and the more a stretch must stand out.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy.sparse as sp

BIN_BASES = 3_000_000
MIN_BASES = 24_000_000
MIN_GENES = 30
MIN_SHIFT = 0.15
"""In natural log expression. One copy more in a diploid cell would give 0.41."""
NEIGHBOUR_CORRELATION = 0.03
"""Genes in one bin are partly regulated together, so a dense family such as the HLA genes counts as few."""
CLIP_DEVIATIONS = 1.0
"""A marker of the lineage counts for no more than any other gene that is somewhat raised."""
EXPRESSION_LEVELS = 10
CHANCE = 9.0
"""What a stretch's squared z may reach by chance, before the allowance for searching among short stretches."""
SEARCH = 2.0
EVIDENCE_NEEDED = 20.0
"""Summed over chromosomes. One change alone reaches it at a z of about 5.5."""


@dataclass(frozen=True)
class Change:
    chromosome: int
    first_gene: int
    last_gene: int
    """Rows of the genome."""
    shift: float
    evidence: float
    """The squared z of the stretch, less what chance explains."""


class ChangeFinder:
    """Holds the stretches of one genome."""

    def __init__(self, genes: pd.DataFrame) -> None:
        chromosome, start = genes["chromosome"].to_numpy(), genes["start"].to_numpy()
        place = chromosome * 1_000 * BIN_BASES + start
        _, firsts, bin_of_gene, sizes = np.unique(place // BIN_BASES, True, True, True)
        self.bins = sp.csr_matrix(
            (1 / (1 + NEIGHBOUR_CORRELATION * (sizes[bin_of_gene] - 1)), (np.arange(len(place)), bin_of_gene))
        )
        self.edges = np.append(firsts, len(place))
        self.stretches = {}
        for number in np.unique(chromosome):
            bins = np.flatnonzero(chromosome[firsts] == number)
            begin, end = (bins[0] + side for side in np.triu_indices(len(bins) + 1, 1))
            first, last = self.edges[begin], self.edges[end] - 1
            long = (last - first + 1 >= MIN_GENES) & (start[last] - start[first] >= MIN_BASES)
            if long.any():
                begin, end = begin[long], end[long]
                self.stretches[int(number)] = begin, end, CHANCE + SEARCH * np.log(len(bins) / (end - begin))
        # Short genes in gene-rich regions, as on chromosome 19, rise and fall together between lineages and protocols.
        density = np.searchsorted(place, place + 1e6) - np.searchsorted(place, place - 1e6)
        self.traits = np.log([density, (genes["end"] - genes["start"]).to_numpy() + 1])

    def find(self, means: np.ndarray, lineages: np.ndarray) -> list[tuple[Change, ...]]:
        """For each row of `means`, the clearest change on every chromosome that has one.

        Both arguments hold mean log expression, as groups by genes.
        """
        shifts, weights = self._differences(means, lineages)
        total, weight = (np.pad((v @ self.bins).cumsum(axis=1), ((0, 0), (1, 0))) for v in (shifts * weights, weights))
        found: list[list[Change]] = [[] for _ in means]
        for chromosome, (begin, end, chance) in self.stretches.items():
            information = np.maximum(weight[:, end] - weight[:, begin], 1e-9)
            shift = (total[:, end] - total[:, begin]) / information
            evidence = np.where(np.abs(shift) >= MIN_SHIFT, shift**2 * information - chance, 0)
            for group in np.flatnonzero(evidence.max(axis=1) > 0):
                best = evidence[group].argmax()
                first, last = int(self.edges[begin[best]]), int(self.edges[end[best]]) - 1
                found[group].append(Change(chromosome, first, last, shift[group, best], evidence[group, best]))
        return [tuple(changes) for changes in found]

    def extent(self, changes: tuple[Change, ...], mean: np.ndarray, lineage: np.ndarray) -> float:
        """How much of these changes a group shows against one lineage: about 1 for all of them, and 0 for none."""
        [shifts], [weights] = self._differences(mean, lineage)
        pattern = np.zeros(len(shifts))
        for change in changes:
            pattern[change.first_gene : change.last_gene + 1] = change.shift
        return float((weights * pattern) @ shifts / ((weights * pattern) @ pattern))

    def _differences(self, means: np.ndarray, lineages: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Groups by genes: the log ratio to the best blend of normal lineages, and its inverse variance."""
        floor = np.median(lineages.mean(axis=0)) / 2 + 1e-3
        level = np.log(lineages.mean(axis=0) + floor)
        design = np.c_[
            np.ones_like(level), np.log(lineages + floor).T, level**2, self.traits.T, (self.traits * level).T
        ]
        observed = np.log(means + floor)
        expected = (observed @ design @ np.linalg.pinv(design.T @ design, hermitian=True) @ design.T).astype(np.float32)
        order = np.argsort(expected, axis=1)
        residuals = np.take_along_axis(observed - expected, order, axis=1)
        spread = np.empty_like(residuals)
        for alike in np.array_split(np.arange(len(level)), EXPRESSION_LEVELS):
            part = residuals[:, alike] - np.median(residuals[:, alike], axis=1, keepdims=True)
            limit = CLIP_DEVIATIONS * part.std(axis=1, keepdims=True)
            part = np.clip(part, -limit, limit)
            residuals[:, alike] = part - part.mean(axis=1, keepdims=True)
            spread[:, alike] = np.maximum(part.std(axis=1, keepdims=True), 0.05)
        np.put_along_axis(spread, order, spread.copy(), axis=1)
        np.put_along_axis(residuals, order, residuals.copy(), axis=1)
        # The floor damps the response of weak genes to a change.
        response = np.maximum(1 - floor / np.exp(expected), 0.2)
        return residuals / response, (response / spread) ** 2


def evidence_of(changes: tuple[Change, ...]) -> float:
    return sum(change.evidence for change in changes)
