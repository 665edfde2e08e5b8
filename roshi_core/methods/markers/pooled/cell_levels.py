"""Each cell's own level of each marker list."""

from collections import Counter, deque
from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy.sparse as sp
from numba import njit

from roshi_core.methods.markers.pooled.levels import Survey, survey_of
from roshi_core.methods.markers.pooled.numbers import HALF_ON, PRIOR, TRACE
from roshi_core.methods.markers.pooled.populations import antibody_levels
from roshi_core.model.dataset import Dataset
from roshi_core.model.ranked_matrix import Picked, RankedMatrix
from roshi_core.model.recipe import Recipe

STEPS = 32
"""Levels are summed in whole steps. So an edit can add or take off one gene, and gets exactly what a new sum gives."""
_REMEMBERED_LISTS = 1000

Genes = tuple[tuple[int, int], ...]
"""Rows of `Levels`, ascending, each with how many times it counts."""


@dataclass(frozen=True, eq=False)
class CellLevels:
    sums: list[np.ndarray]
    """Per list and cell, in steps."""
    parts: np.ndarray
    factors: np.ndarray
    offsets: np.ndarray
    """Lists by parts. They turn a sum into a mean above the genes' background."""
    usual: np.ndarray
    """Lists by parts: the `root` of that mean for the part as a whole."""

    def of(self, cells: np.ndarray | slice) -> np.ndarray:
        """Lists by these cells: the `root` of the mean."""
        sums = np.array([sums[cells] for sums in self.sums])
        return _roots(sums, self.parts[cells], self.factors, self.offsets)


@njit(nogil=True, cache=True, inline="always")
def root(level: np.ndarray) -> np.ndarray:
    """0 for a list of which nothing shows."""
    return np.sqrt(np.maximum(level, np.float32(0)) + np.float32(TRACE)) - np.sqrt(np.float32(TRACE))


@njit(nogil=True, cache=True, fastmath={"nnan"})
def _roots(sums: np.ndarray, parts: np.ndarray, factors: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    roots, parts = np.empty(sums.shape, np.float32), np.maximum(parts, 0).astype(np.uint32)
    for row in range(len(sums)):
        for cell in range(len(parts)):
            roots[row, cell] = sums[row, cell] * factors[row, parts[cell]] - offsets[row, parts[cell]]
        for cell in range(len(parts)):
            roots[row, cell] = root(roots[row, cell])
    return roots


def cell_levels(dataset: Dataset, recipe: Recipe, lists: sp.csr_matrix) -> CellLevels:
    """Sums are kept per list, so an edit reads only the genes that it touched."""
    settings = recipe.neighbours, recipe.filters
    rows = [slice(*ends) for ends in zip(lists.indptr, lists.indptr[1:], strict=False)]
    wanted = [tuple(sorted(zip(lists.indices[r].tolist(), map(int, lists.data[r]), strict=True))) for r in rows]
    dataset.cache.make_room(3 * len(wanted) * dataset.n_cells)
    sums = {genes: dataset.cache.peek(("list sums", genes, settings)) for genes in wanted}
    survey = survey_of(dataset, *settings)  # Asked for last, so that a full cache drops the sums before it.
    if new := [genes for genes, found in sums.items() if found is None]:
        earlier: deque[Genes] = dataset.cache.get(("summed lists", settings), lambda: deque(maxlen=_REMEMBERED_LISTS))
        starts = [_nearest(genes, list(earlier)) if len(new) <= 2 else () for genes in new]
        bases = [dataset.cache.peek(("list sums", genes, settings)) for genes in starts]
        changes = sp.lil_matrix((len(new), lists.shape[1]), dtype=np.int32)
        for place, (genes, start, base) in enumerate(zip(new, starts, bases, strict=True)):
            change = Counter(dict(genes))
            change.subtract(dict(() if base is None else start))
            changes[place, list(change)] = list(change.values())
        for genes, base, added in zip(new, bases, _sums(dataset, survey, changes.tocsc()), strict=True):
            sums[genes] = added.copy() if base is None else base + added
            dataset.cache.put(("list sums", genes, settings), sums[genes])
        earlier.extend(new)
    listed = np.unique(lists.indices)
    measured = survey.levels.measured[listed]
    weighted = lists[:, listed].multiply(survey.levels.weights[listed]).tocsr()
    steps, counts = weighted.multiply(1 / survey.span[listed]).tocsr(), weighted @ measured + PRIOR
    offsets = steps @ (survey.background[listed, None] * measured) / counts
    usual = root.py_func(steps @ survey.expression(listed) / counts - offsets)
    by_part = (np.ascontiguousarray(table, np.float32) for table in (1 / (STEPS * counts), offsets, usual))
    return CellLevels([sums[genes] for genes in wanted], survey.populations.parts, *by_part)


def _nearest(genes: Genes, others: list[Genes]) -> Genes:
    return min([(), *others], key=lambda other: len(set(genes).symmetric_difference(other)))


def _sums(dataset: Dataset, survey: Survey, lists: sp.csc_matrix) -> np.ndarray:
    """Lists by cells. A count may be negative: the sums then wrap around, and do so again when they are added."""
    n_genes = dataset.matrix.shape[1]
    genes = np.flatnonzero(np.diff(lists.indptr[: n_genes + 1]))
    depths = np.where(dataset.totals > 0, dataset.totals, np.inf) * survey.units[survey.populations.parts] ** 2
    steps = STEPS * survey.levels.weights / survey.span
    work = partial(_gene_sums, genes, lists[:, genes], steps[genes], depths)
    sums = np.hstack(dataset.matrix.over_rows(work))
    if (stains := lists[:, n_genes:]).nnz:
        levels = np.nan_to_num(antibody_levels(dataset)) / HALF_ON
        sums += (stains @ np.rint(steps[n_genes:] * levels).astype(np.int32).T).astype(np.uint16)
    return sums


def _gene_sums(
    genes: np.ndarray, lists: sp.csc_matrix, steps: np.ndarray, depths: np.ndarray, matrix: RankedMatrix, first: int
) -> np.ndarray:
    sums = np.zeros((lists.shape[0], matrix.shape[0]), np.uint16)

    def add(picked: Picked) -> None:
        block = np.zeros((len(picked.cells), len(sums)), np.uint16)
        _add_levels(picked, depths[first + picked.cells], steps, lists.indptr, lists.indices, lists.data, block)
        sums[:, picked.cells] = block.T

    matrix.pick(genes, add)
    return sums


@njit(nogil=True, cache=True)
def _add_levels(
    picked: Picked,
    depths: np.ndarray,
    steps: np.ndarray,
    starts: np.ndarray,
    lists: np.ndarray,
    counts: np.ndarray,
    sums: np.ndarray,
) -> None:
    """A gene adds at most a byte's worth, so that one burst of it cannot outweigh a whole list."""
    for row in range(len(depths)):
        last, root = np.float32(0), 0.0
        for entry in range(picked.ends[row], picked.ends[row + 1]):
            if picked.values[entry] != last:
                last = picked.values[entry]
                root = np.sqrt(max(last, 0) / depths[row])
            gene = np.uint32(picked.places[entry])
            level = min(np.int64(root * steps[gene] + 0.5), 255)
            for listing in range(starts[gene], starts[gene + 1]):
                sums[row, np.uint32(lists[listing])] += level * counts[listing]
