"""Principal components of expression: the space in which cells count as near to each other."""

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.dataset import Dataset
from roshi_core.embedding.cells import batch_codes, embedded_cells, result_name
from roshi_core.embedding.store import stored
from roshi_core.progress import Progress, part_of, silent
from roshi_core.settings import Filters, NeighbourSettings
from roshi_core.threads import in_blocks

FITTED_CELLS = 20_000
"""Genes and axes are chosen on at most this many cells. A type with 0.1% of the cells still has 20 among them."""
COUNTS_PER_GENE = 2.5
"""Cells are scaled to this many counts per detected gene, which is near the real depth of droplet data. A fixed
10,000 turns single molecules of shallow cells into strong signals."""
MAX_DEVIATIONS = 10
MIN_CELLS_FOR_HARMONY = 30


def principal_components(
    dataset: Dataset, settings: NeighbourSettings, filters: Filters, progress: Progress = silent
) -> np.ndarray:
    """Cells by components, as float32, with batches aligned if `settings` asks for it.

    Rows have length 1, so that distance follows the kind of cell and not its depth. Filtered and empty cells are 0.
    """

    def build() -> np.ndarray:
        cells = embedded_cells(dataset, filters, settings.seed)
        points = components_among(dataset, cells, settings, progress)
        everyone = np.zeros((dataset.n_cells, points.shape[1]), np.float32)
        everyone[cells] = points
        return everyone

    return dataset.cache.get(
        ("components", settings, filters),
        lambda: stored(result_name("components", dataset, settings, filters), build),
    )


def components_among(
    dataset: Dataset, cells: np.ndarray, settings: NeighbourSettings, progress: Progress = silent
) -> np.ndarray:
    """The same for some cells alone, a row each. `cells` must be in the order of `embedded_cells`."""
    batches = batch_codes(dataset, settings)
    points = _projected(dataset, cells, settings, part_of(progress, 0, 1 if batches is None else 0.4))
    if batches is not None and len(cells) >= MIN_CELLS_FOR_HARMONY and np.ptp(batches[cells]) and points.any():
        progress(0.4, "Aligning the batches with Harmony")
        points = _harmonised(points, batches[cells], settings.seed)
    return (points / np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-12)).astype(np.float32, order="C")


def _projected(dataset: Dataset, cells: np.ndarray, settings: NeighbourSettings, progress: Progress) -> np.ndarray:
    """A row for each of `cells`, on axes that are fitted to the first `FITTED_CELLS` of them."""
    if len(cells) < 2:
        return np.zeros((len(cells), 2), np.float32)
    progress(0, "Choosing the variable genes")
    fitted = cells[:FITTED_CELLS]
    depth = COUNTS_PER_GENE * float(np.median(dataset.genes_per_cell[fitted]))
    log_of_base = _log_of_base(dataset.matrix[fitted[:200]]) if dataset.scale == "log" else None

    def expression(rows: np.ndarray, genes: np.ndarray | None = None) -> sp.csr_matrix:
        return _normalised(dataset.matrix[rows], genes, depth, log_of_base)

    sums = sum(in_blocks(lambda block: _gene_sums(expression(fitted[block])), len(fitted), 2048))
    detected, mean, mean_square = np.asarray(sums)
    mean, variance = mean / len(fitted), mean_square / len(fitted) - (mean / len(fitted)) ** 2
    usable = np.flatnonzero((detected >= min(3, len(fitted) // 10)) & (variance > 1e-8))
    genes = usable[_most_variable(mean[usable], variance[usable], settings.variable_genes)]
    if not len(genes):
        return np.zeros((len(cells), 2), np.float32)
    deviation = np.sqrt(variance[genes])
    ceiling = (mean[genes] + MAX_DEVIATIONS * deviation).astype(np.float32)
    # Halfway to unit variance. No scaling loses rare types, and full scaling lets the noise of faint genes in.
    weight = (deviation**-0.5).astype(np.float32)

    def scaled(rows: np.ndarray) -> sp.csr_matrix:
        part = expression(rows, genes)
        part.data = np.minimum(part.data, ceiling[part.indices]) * weight[part.indices]
        return part

    progress(0.25, "Finding the principal components")
    sample = sp.vstack(in_blocks(lambda block: scaled(fitted[block]), len(fitted), 2048), format="csr")
    centre = np.asarray(sample.mean(0, dtype=np.float64), np.float32).ravel()
    # A few dozen cells support only a few axes; the rest would be noise.
    axes = _principal_axes(sample, centre, min(settings.components, max(5, len(fitted) // 8)))
    points = np.zeros((len(cells), max(2, axes.shape[1])), np.float32)

    def project(block: slice) -> None:
        progress(0.6 + 0.4 * block.start / len(cells), "Finding the principal components")
        points[block, : axes.shape[1]] = scaled(cells[block]) @ axes - centre @ axes

    in_blocks(project, len(cells), 2048)
    return points


def _log_of_base(logged: sp.csr_matrix) -> float:
    """ln of the base of log data: the one that gives every cell the same total, or else e."""
    for base in (2, 10):
        totals = np.asarray((logged.astype(np.float64) * np.log(base)).expm1().sum(1))
        if totals.std() < 0.01 * totals.mean():
            return float(np.log(base))
    return 1.0


def _normalised(
    part: sp.csr_matrix, genes: np.ndarray | None, depth: float, log_of_base: float | None
) -> sp.csr_matrix:
    """log(1 + counts at a common depth). Logs are undone first, so that every form of the data gives the same."""
    np.maximum(part.data, 0, out=part.data)
    if log_of_base:
        part.data = np.expm1(np.minimum(part.data * np.float32(log_of_base), 60))
    totals = np.asarray(part.sum(1)).ravel()
    part = part if genes is None else part[:, genes]
    factors = (depth / np.where(totals > 0, totals, 1)).astype(np.float32)
    part.data = np.log1p(part.data * np.repeat(factors, np.diff(part.indptr)))
    return part


def _gene_sums(part: sp.csr_matrix) -> np.ndarray:
    """Per gene: the cells that have it, its sum and its sum of squares."""
    genes, values = part.indices.astype(np.intp), part.data.astype(np.float64)
    return np.array([np.bincount(genes, weights, part.shape[1]) for weights in (None, values, values**2)])


def _most_variable(mean: np.ndarray, variance: np.ndarray, count: int) -> np.ndarray:
    """The genes whose variance is the largest multiple of what is usual at their mean."""
    if len(mean) <= count:
        return np.arange(len(mean))
    bins = np.array_split(np.argsort(mean), min(50, len(mean) // 10))
    usual = np.interp(mean, [np.median(mean[part]) for part in bins], [np.median(variance[part]) for part in bins])
    return np.argsort(-variance / usual, kind="stable")[:count]


def _principal_axes(sample: sp.csr_matrix, centre: np.ndarray, count: int) -> np.ndarray:
    """Genes by at most `count` axes. Solved to convergence: a randomised solver would depend on the genes' order."""
    from scipy.sparse.linalg import LinearOperator, eigsh

    n_cells, n_genes = sample.shape
    if min(n_cells, n_genes) <= 3 * count:
        axes = np.linalg.svd(sample.toarray() - centre, full_matrices=False)[2][:count].T
    else:

        def covariance_times(vector: np.ndarray) -> np.ndarray:
            scores = sample @ vector.astype(np.float32)
            return (sample.T @ (scores - scores.mean())).astype(np.float64)

        covariance = LinearOperator((n_genes, n_genes), covariance_times, dtype=np.float64)
        start = np.random.default_rng(0).normal(size=n_genes)
        axes = eigsh(covariance, count, v0=start, tol=1e-4)[1][:, ::-1]
    return np.ascontiguousarray(axes * np.where((axes**3).sum(0) < 0, -1, 1), np.float32)


def _harmonised(points: np.ndarray, batches: np.ndarray, seed: int) -> np.ndarray:
    from harmonypy import run_harmony

    clusters = int(np.clip(len(points) // 30, 2, 100))
    table = pd.DataFrame({"batch": batches})
    return np.asarray(run_harmony(points.T, table, "batch", nclust=clusters, random_state=seed, verbose=False).Z_corr)
