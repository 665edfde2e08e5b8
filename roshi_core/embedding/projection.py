"""Choose variable genes and principal axes on a sample of cells, and project any cell onto them."""

from dataclasses import dataclass, replace
from functools import partial, reduce

import numpy as np
from numba import njit

from roshi_core.knowledge.genes.kinds import known_markers
from roshi_core.model.dataset import Dataset
from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.model.settings import NeighbourSettings
from roshi_core.support.imports import importing
from roshi_core.support.progress import Progress, silent
from roshi_core.support.threads import in_blocks, in_order, one_blas_thread

FITTED_CELLS = 20_000
"""The size of the sample. A type with 0.1% of the cells still has 20 in it."""
COUNTS_PER_GENE = 2.5
"""Cells are scaled to this many counts per detected gene, which is near the real depth of droplet data. A fixed
10,000 turns single molecules of shallow cells into strong signals."""
MAX_DEVIATIONS = 10
MARKER_VARIANCE, MARKER_WEIGHT = 1.15, 1.5
"""Known markers count as this much more variable, and weigh this much more, so that neighbours follow cell types."""
LEAST_SHARED_GENES = 50
"""Samples that share fewer cannot be compared, and each finds its neighbours by its own genes."""
AXES_OF_MANY = 50
"""A full sample supports more axes than the labels need, and these part close types on the map."""
_BLOCK = 2048


@dataclass(frozen=True, eq=False)
class Projection:
    depth: float
    shared: np.ndarray
    """Per gene of the data: 1 if it was measured in all the cells, else 0. Only those count towards depth."""
    genes: np.ndarray
    ceiling: np.ndarray
    weight: np.ndarray
    axes: np.ndarray
    """Genes by two or more axes."""
    origin: np.ndarray

    def scaled(self, rows: RankedMatrix) -> np.ndarray:
        values = _normalised(rows, self.shared, self.depth).dense(self.genes)
        return np.multiply(np.minimum(values, self.ceiling, out=values), self.weight, out=values)

    def project(self, dataset: Dataset, cells: np.ndarray) -> np.ndarray:
        """A row for each of `cells`."""
        ascending = np.sort(cells)
        return np.vstack(dataset.matrix.over_rows(partial(self._project, ascending)))[np.searchsorted(ascending, cells)]

    def _project(self, ascending: np.ndarray, matrix: RankedMatrix, first: int) -> np.ndarray:
        rows = ascending[slice(*np.searchsorted(ascending, [first, first + matrix.shape[0]]))] - first
        points, order = np.zeros((len(rows), self.axes.shape[1]), np.float32), np.argsort(self.genes).astype(np.uint32)

        def fill(block: slice) -> None:
            _add_products(self.scaled(matrix.part(rows[block])), order, order.copy(), self.axes, points[block])

        in_blocks(fill, len(rows), _BLOCK // 4)
        return points - self.origin


def fit_projection(
    dataset: Dataset, cells: np.ndarray, settings: NeighbourSettings, progress: Progress = silent
) -> Projection:
    """Fitted to the first `FITTED_CELLS` of `cells`, of which there must be at least one."""
    progress(0, "Choosing the variable genes")
    shared, cells = dataset.coverage.cells_measuring(cells) == len(cells), cells[:FITTED_CELLS]
    matrix = dataset.matrix.part(cells)
    if shared.all() or shared.sum() < LEAST_SHARED_GENES:
        shared, detected = np.ones(len(shared), np.float32), dataset.genes_per_cell[cells]
    else:
        shared = shared.astype(np.float32)
        detected = matrix.with_values(np.ones_like(matrix.runs.values)) @ shared
    depth = COUNTS_PER_GENE * float(np.median(detected))

    def gene_sums(block: slice) -> np.ndarray:
        logs = _normalised(matrix.part(block), shared, depth)
        return np.vstack([logs.gene_sums().T, logs.with_values(logs.runs.values.astype(float) ** 2).gene_sums()[:, 0]])

    sums, detected, squares = np.sum(in_blocks(gene_sums, len(cells), _BLOCK), axis=0)
    mean = sums / len(cells)
    variance = squares / len(cells) - mean**2
    is_usable = (detected >= min(3, len(cells) // 10)) & (variance > 1e-8) & (shared > 0)
    usable = np.flatnonzero(is_usable & ~dataset.genes.housekeeping)
    is_marker = dataset.genes.human_symbols.str.upper().isin(known_markers())
    favoured = np.where(is_marker, MARKER_VARIANCE, 1) * variance
    genes = usable[_most_variable(mean[usable], favoured[usable], settings.variable_genes)]
    deviation = np.sqrt(variance[genes]).astype(np.float32)
    flat = Projection(
        depth,
        shared,
        genes,
        ceiling=mean[genes].astype(np.float32) + MAX_DEVIATIONS * deviation,
        # Halfway to unit variance. No scaling loses rare types, and full scaling lets the noise of faint genes in.
        weight=deviation**-0.5 * np.where(is_marker[genes], np.float32(MARKER_WEIGHT), np.float32(1)),
        axes=np.zeros((len(genes), 2), np.float32),
        origin=np.zeros(2, np.float32),
    )
    if not len(genes):
        return flat

    progress(0.4, "Finding the principal components")
    sample = in_blocks(lambda block: flat.scaled(matrix.part(block)), len(cells), _BLOCK)
    centre = (np.sum([block.sum(0, dtype=float) for block in sample], axis=0) / len(cells)).astype(np.float32)
    for block in sample:
        block -= centre
    wanted = max(settings.components, AXES_OF_MANY) if len(cells) == FITTED_CELLS else settings.components
    # A few dozen cells support only a few axes; the rest would be noise.
    axes = _principal_axes(sample, min(wanted, max(5, len(cells) // 8)))
    axes = np.pad(axes, ((0, 0), (0, max(0, 2 - axes.shape[1]))))
    return replace(flat, axes=axes, origin=centre @ axes)


def _normalised(rows: RankedMatrix, shared: np.ndarray, depth: float) -> RankedMatrix:
    """log(1 + counts at a common depth)."""
    rows = rows.with_values(np.maximum(rows.runs.values, 0))
    totals = rows.cell_sums().astype(np.float32) if shared.all() else rows @ shared
    factors = np.repeat((depth / np.where(totals > 0, totals, 1)).astype(np.float32), np.diff(rows.runs.first_runs))
    return rows.with_values(np.log(1 + rows.runs.values * factors))  # Unlike log1p, vectorised on every processor.


@njit(nogil=True, cache=True)
def _add_products(rows: np.ndarray, order: np.ndarray, found: np.ndarray, axes: np.ndarray, points: np.ndarray) -> None:
    """`points += rows @ axes`, passing over zeros. Unlike BLAS, it rounds alike wherever a cell stands."""
    for cell in range(len(rows)):
        count = np.uint64(0)
        for gene in order:
            found[count] = gene
            count += np.uint64(rows[cell, gene] != 0)
        for entry in range(count):
            gene = found[entry]
            value = rows[cell, gene]
            for axis in range(np.uint64(axes.shape[1])):
                points[cell, axis] += value * axes[gene, axis]


def _most_variable(mean: np.ndarray, variance: np.ndarray, count: int) -> np.ndarray:
    """The genes whose variance is the largest multiple of what is usual at their mean."""
    if len(mean) <= count:
        return np.arange(len(mean))
    bins = np.array_split(np.argsort(mean), min(50, len(mean) // 10))
    usual = np.interp(mean, [np.median(mean[part]) for part in bins], [np.median(variance[part]) for part in bins])
    return np.argsort(-variance / usual, kind="stable")[:count]


@one_blas_thread()
def _principal_axes(sample: list[np.ndarray], count: int) -> np.ndarray:
    """Genes by at most `count` axes, from centred blocks of cells.

    Solved to convergence: a randomised solver would depend on the genes' order. scikit-learn's PCA gives the same, but
    importing it takes longer than all of this.
    """
    with importing:
        from scipy.sparse.linalg import aslinearoperator, eigsh

    n_cells, n_genes = sum(map(len, sample)), sample[0].shape[1]
    if min(n_cells, n_genes) <= 3 * count:
        axes = np.linalg.svd(np.vstack(sample), full_matrices=False)[2][:count].T
    else:
        if 2 * n_cells < n_genes:  # The cells take less reading than their covariance would.
            covariance = (cells := aslinearoperator(np.vstack(sample))).T @ cells
        else:
            covariance = reduce(np.add, in_order(lambda block: block.T @ block, sample))
        start = np.random.default_rng(0).normal(size=(n_genes,)).astype(np.float32)
        axes = eigsh(covariance, count, v0=start, tol=1e-4)[1][:, ::-1]
    return np.ascontiguousarray(axes * np.where((axes**3).sum(0) < 0, -1, 1), np.float32)
