"""Choose variable genes and principal axes on a sample of cells, and project any cell onto them."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import scipy.sparse as sp

from roshi_core.model.dataset import Dataset
from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.model.settings import NeighbourSettings
from roshi_core.support.imports import importing
from roshi_core.support.progress import Progress, silent
from roshi_core.support.threads import in_blocks

FITTED_CELLS = 20_000
"""The size of the sample. A type with 0.1% of the cells still has 20 in it."""
COUNTS_PER_GENE = 2.5
"""Cells are scaled to this many counts per detected gene, which is near the real depth of droplet data. A fixed
10,000 turns single molecules of shallow cells into strong signals."""
MAX_DEVIATIONS = 10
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

    def scaled(self, rows: sp.csr_matrix) -> sp.csr_matrix:
        part = _normalised(rows, self.genes, self.shared, self.depth)
        part.data = np.minimum(part.data, self.ceiling[part.indices]) * self.weight[part.indices]
        return part

    def project(self, dataset: Dataset, cells: np.ndarray) -> np.ndarray:
        """A row for each of `cells`."""
        ascending = np.sort(cells)
        return np.vstack(dataset.matrix.over_rows(partial(self._project, ascending)))[np.searchsorted(ascending, cells)]

    def _project(self, ascending: np.ndarray, matrix: RankedMatrix, first: int) -> np.ndarray:
        rows = ascending[slice(*np.searchsorted(ascending, [first, first + matrix.shape[0]]))] - first
        points = np.empty((len(rows), self.axes.shape[1]), np.float32)

        def fill(block: slice) -> None:
            points[block] = self.scaled(matrix[rows[block]]) @ self.axes - self.origin

        in_blocks(fill, len(rows), _BLOCK)
        return points


def fit_projection(
    dataset: Dataset, cells: np.ndarray, settings: NeighbourSettings, progress: Progress = silent
) -> Projection:
    """Fitted to the first `FITTED_CELLS` of `cells`, of which there must be at least one."""
    progress(0, "Choosing the variable genes")
    shared, cells = dataset.coverage.cells_measuring(cells) == len(cells), cells[:FITTED_CELLS]
    matrix, rows = dataset.matrix.in_memory(cells)
    if shared.all() or shared.sum() < LEAST_SHARED_GENES:
        shared, detected = np.ones(len(shared), np.float32), dataset.genes_per_cell[cells]
    else:
        shared, detected = shared.astype(np.float32), matrix[rows][:, shared].getnnz(axis=1)
    depth = COUNTS_PER_GENE * float(np.median(detected))

    def gene_sums(block: slice) -> np.ndarray:
        return _gene_sums(_normalised(matrix[rows[block]], None, shared, depth))

    detected, sums, squares = np.sum(in_blocks(gene_sums, len(cells), _BLOCK), axis=0)
    mean = sums / len(cells)
    variance = squares / len(cells) - mean**2
    usable = np.flatnonzero((detected >= min(3, len(cells) // 10)) & (variance > 1e-8) & (shared > 0))
    genes = usable[_most_variable(mean[usable], variance[usable], settings.variable_genes)]
    deviation = np.sqrt(variance[genes]).astype(np.float32)
    flat = Projection(
        depth,
        shared,
        genes,
        ceiling=mean[genes].astype(np.float32) + MAX_DEVIATIONS * deviation,
        # Halfway to unit variance. No scaling loses rare types, and full scaling lets the noise of faint genes in.
        weight=deviation**-0.5,
        axes=np.zeros((len(genes), 2), np.float32),
        origin=np.zeros(2, np.float32),
    )
    if not len(genes):
        return flat

    progress(0.4, "Finding the principal components")
    sample = sp.vstack(in_blocks(lambda block: flat.scaled(matrix[rows[block]]), len(cells), _BLOCK), "csr")
    centre = np.asarray(sample.mean(0, dtype=np.float64), np.float32).ravel()
    wanted = max(settings.components, AXES_OF_MANY) if len(cells) == FITTED_CELLS else settings.components
    # A few dozen cells support only a few axes; the rest would be noise.
    axes = _principal_axes(sample, centre, min(wanted, max(5, len(cells) // 8)))
    axes = np.pad(axes, ((0, 0), (0, max(0, 2 - axes.shape[1]))))
    return replace(flat, axes=axes, origin=centre @ axes)


def _normalised(part: sp.csr_matrix, genes: np.ndarray | None, shared: np.ndarray, depth: float) -> sp.csr_matrix:
    """log(1 + counts at a common depth). It may change `part`."""
    np.maximum(part.data, 0, out=part.data)
    totals = part @ shared
    part = part if genes is None else part[:, genes]
    part.data *= np.repeat((depth / np.where(totals > 0, totals, 1)).astype(np.float32), np.diff(part.indptr))
    part.data = np.log(1 + part.data)  # Unlike log1p, this is vectorised on every processor.
    return part


def _gene_sums(part: sp.csr_matrix) -> np.ndarray:
    """Per gene: the cells that have it, its sum and its sum of squares."""
    values, cells = part.data.astype(float), np.ones(part.shape[0])
    powers = (np.ones_like(values), values, values**2)
    return np.array([cells @ sp.csr_matrix((power, part.indices, part.indptr), part.shape) for power in powers])


def _most_variable(mean: np.ndarray, variance: np.ndarray, count: int) -> np.ndarray:
    """The genes whose variance is the largest multiple of what is usual at their mean."""
    if len(mean) <= count:
        return np.arange(len(mean))
    bins = np.array_split(np.argsort(mean), min(50, len(mean) // 10))
    usual = np.interp(mean, [np.median(mean[part]) for part in bins], [np.median(variance[part]) for part in bins])
    return np.argsort(-variance / usual, kind="stable")[:count]


def _principal_axes(sample: sp.csr_matrix, centre: np.ndarray, count: int) -> np.ndarray:
    """Genes by at most `count` axes. Solved to convergence: a randomised solver would depend on the genes' order.

    scikit-learn's PCA gives the same, but importing it takes longer than all of this: see `benchmarks.first_map`.
    """
    with importing:
        from scipy.sparse.linalg import eigsh

    n_cells, n_genes = sample.shape
    if min(n_cells, n_genes) <= 3 * count:
        axes = np.linalg.svd(sample.toarray() - centre, full_matrices=False)[2][:count].T
    else:

        def products(block: slice) -> np.ndarray:
            centred = sample[block].toarray() - centre
            return centred.T @ centred

        covariance = np.sum(in_blocks(products, n_cells, _BLOCK), axis=0)
        start = np.random.default_rng(0).normal(size=n_genes).astype(np.float32)
        axes = eigsh(covariance, count, v0=start, tol=1e-4)[1][:, ::-1]
    return np.ascontiguousarray(axes * np.where((axes**3).sum(0) < 0, -1, 1), np.float32)
