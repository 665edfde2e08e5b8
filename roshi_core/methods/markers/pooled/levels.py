"""How strongly groups of cells express each gene and antibody. No panel has a say in it.

A gene's expression in a cell is the square root of its share of the cell's total, which is the same for counts and
TPM. Antibodies are further rows after the genes.
"""

from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce

import numpy as np
from numba import njit

from roshi_core.embedding.communities import membership
from roshi_core.methods.markers.pooled.ambient import like_ambient_rna
from roshi_core.methods.markers.pooled.numbers import HALF_ON, LEAST_WEIGHT, PRIOR, TRACE
from roshi_core.methods.markers.pooled.populations import Populations, antibody_levels, find_populations
from roshi_core.model.dataset import Dataset
from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.model.runs import Runs
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.support.progress import Progress, silent
from roshi_core.support.threads import in_blocks

_UNIT = 2**20
"""Sums are whole numbers, so that they are the same in any order of cells, and from any chunks."""


@dataclass(frozen=True, eq=False)
class Profiles:
    """Sums over groups of cells. Tables are genes by groups."""

    sums: np.ndarray
    measured: np.ndarray
    """In how many of the group's cells the gene was measured. Housekeeping genes count as not measured."""
    samples: np.ndarray
    """Samples by groups: the number of cells."""
    n_genes: int

    def mixed(self, shares: np.ndarray) -> "Profiles":
        """`shares` is these groups by new ones: how much of each group's sums a new one takes."""
        sums, measured, samples = (table @ shares for table in (self.sums, self.measured, self.samples))
        return Profiles(sums, measured, samples, self.n_genes)

    @cached_property
    def means(self) -> np.ndarray:
        return self.sums / np.maximum(self.measured, 1e-6)

    @cached_property
    def units(self) -> np.ndarray:
        """Per group: the expression of its typical gene, with each gene weighted by its expression."""
        means = self.means[: self.n_genes].astype(float)
        return np.maximum((means**2).sum(axis=0) / np.maximum(means.sum(axis=0), 1e-12), 1e-12).astype(np.float32)

    @property
    def expression(self) -> np.ndarray:
        """In `units`, so that depth and the number of genes do not matter."""
        return np.vstack([self.means[: self.n_genes] / self.units, self.means[self.n_genes :]])


@dataclass(frozen=True, eq=False)
class Levels:
    """Genes by groups, from 0 to 1."""

    absolute: np.ndarray
    """Whether the gene is on at all."""
    relative: np.ndarray
    """How near it is to its peak in the dataset."""
    measured: np.ndarray
    samples: np.ndarray
    """Samples by groups: the number of cells."""
    weights: np.ndarray
    """Per gene: how much it counts in a list. A gene that all cells of the dataset have tells little."""

    @cached_property
    def specific(self) -> np.ndarray:
        return self.absolute * self.relative

    @cached_property
    def relative_norms(self) -> np.ndarray:
        """Per group: the length of `relative`."""
        return np.linalg.norm(self.relative.astype(float), axis=0).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Survey:
    """All that the method learns from a dataset before it sees a panel."""

    populations: Populations
    profiles: Profiles
    """Of the populations."""
    units: np.ndarray
    """Per part."""
    background: np.ndarray
    span: np.ndarray
    """Per gene, in `units`: a gene's relative level is (expression - background) / span."""
    levels: Levels
    """Of the parts, each blended with those that its cells have as neighbours."""
    may_be_ambient: np.ndarray
    """Per part: whether its population's cells are random draws from the mix of all cells."""

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.populations.parts + 1)[1:]

    def levels_of(self, dataset: Dataset, groups: np.ndarray) -> Levels:
        """`groups` is as for `profiles_of`. If they are made of whole populations, no cell is read again."""
        cells = (membership(self.populations.codes + 1).T @ membership(groups + 1)).toarray()[1:]
        is_whole = (np.count_nonzero(cells, axis=1) == 1).all()
        profiles = self.profiles.mixed(np.sign(cells[:, 1:])) if is_whole else profiles_of(dataset, groups)
        return _levels(profiles, self.background, self.span, self.levels.weights)

    def expression(self, genes: np.ndarray) -> np.ndarray:
        """These genes by the parts, in `units`."""
        absolute = self.levels.absolute[genes]
        return HALF_ON * absolute / (1 - absolute)


def survey_of(dataset: Dataset, settings: NeighbourSettings, filters: Filters, progress: Progress = silent) -> Survey:
    """The dataset must have a cell that passes the filters and is not empty."""

    def build() -> Survey:
        survey = survey_from(dataset, find_populations(dataset, settings, filters, progress))
        dataset.cache.make_room(6 * survey.levels.absolute.nbytes)
        return replace(survey, may_be_ambient=like_ambient_rna(dataset, survey.populations, survey.levels.absolute))

    return dataset.cache.get(("survey", settings, filters), build)


def survey_from(dataset: Dataset, populations: Populations) -> Survey:
    """A gene's background is half its mean over the parts, and its span reaches from there to its peak."""
    parts = profiles_of(dataset, populations.parts)
    expression, sizes = parts.expression, parts.samples.sum(axis=0)
    n_measured = np.maximum((parts.measured > 0).sum(axis=1, dtype=np.float32), 1)
    background = expression.sum(axis=1) / n_measured / 2
    span = np.maximum((expression * (sizes / (sizes + PRIOR))).max(axis=1) - background, 0) + np.float32(HALF_ON)
    mean = _absolute(expression).sum(axis=1) / n_measured
    weights = 1 + np.float32(LEAST_WEIGHT) - mean / (_absolute(expression.max(axis=1)) + np.float32(TRACE))
    near = (populations.shares.T @ membership(populations.parts + 1).astype(float)).toarray()[:, 1:]
    levels = _levels(parts.mixed((near / sizes[:, None]).astype(np.float32)), background, span, weights)
    whole = parts.mixed(membership(populations.population_of_part).toarray())
    return Survey(populations, whole, parts.units, background, span, levels, np.zeros(len(sizes), bool))


def profiles_of(dataset: Dataset, groups: np.ndarray) -> Profiles:
    """`groups` has a number from 0 for each cell, or -1 for one that takes no part."""
    count, coverage, inside = int(groups.max()) + 1, dataset.coverage, np.flatnonzero(groups >= 0)

    def cells_by(codes: np.ndarray) -> np.ndarray:
        pairs = codes[inside].astype(np.int64) * count + groups[inside]
        return np.bincount(pairs, minlength=(int(codes.max()) + 1) * count).reshape(-1, count).astype(np.float32)

    sums = reduce(np.add, dataset.matrix.over_rows(partial(_root_sums, groups, dataset.totals))).T / _UNIT
    is_evidence = ~dataset.genes.housekeeping[:, None]
    by_coverage = cells_by(coverage.groups)
    measured = coverage.genes[: len(by_coverage)].T @ by_coverage
    stains, members = antibody_levels(dataset)[inside], membership(groups[inside]).T
    return Profiles(
        np.vstack([sums * is_evidence, (members @ np.nan_to_num(stains)).T / HALF_ON], dtype=np.float32),
        np.vstack([measured * is_evidence, (members @ np.isfinite(stains)).T], dtype=np.float32),
        cells_by(dataset.sample_codes),
        len(sums),
    )


def _absolute(expression: np.ndarray) -> np.ndarray:
    return expression / (expression + np.float32(HALF_ON))


def _levels(profiles: Profiles, background: np.ndarray, span: np.ndarray, weights: np.ndarray) -> Levels:
    expression, measured = profiles.expression, (profiles.measured > 0).astype(np.float32)
    relative = np.clip((expression - background[:, None]) / span[:, None], 0, 1)
    return Levels(_absolute(expression), relative, measured, profiles.samples, weights)


def _root_sums(groups: np.ndarray, totals: np.ndarray, matrix: RankedMatrix, first: int) -> np.ndarray:
    sums, rows = np.zeros((groups.max() + 1, matrix.shape[1]), np.int64), slice(first, first + matrix.shape[0])
    order = np.argsort(groups[rows], kind="stable")
    starts = np.searchsorted(groups[rows][order], np.arange(len(sums) + 1))

    def add(group: slice) -> None:
        _add_roots(matrix.runs, order[starts[group.start] : starts[group.stop]], totals[rows], sums[group.start])

    in_blocks(add, len(sums), 1)
    return sums


@njit(nogil=True, cache=True)
def _add_roots(runs: Runs, cells: np.ndarray, totals: np.ndarray, sums: np.ndarray) -> None:
    for cell in cells:
        entry = np.uint64(runs.starts[cell])
        for run in range(runs.first_runs[cell], runs.first_runs[cell + 1]):
            if runs.values[run] <= 0 or totals[cell] <= 0:
                break
            root = np.int64(np.sqrt(runs.values[run] / totals[cell]) * _UNIT)
            for _ in range(runs.sizes[run]):
                sums[runs.genes[entry]] += root
                entry += np.uint64(1)
