"""Droplets that caught two cells, found by Scrublet's method (Wolock et al. 2019) with scanpy's defaults.

scanpy builds and normalises every simulated doublet. Here they are placed among the principal components directly.
"""

import itertools
from dataclasses import replace

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.embedding.search import nearest
from roshi_core.model.dataset import Dataset
from roshi_core.model.layers import kept_cells
from roshi_core.model.result import Origin, Result
from roshi_core.model.settings import Filters
from roshi_core.statistics.components import Components
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, silent
from roshi_core.support.threads import each_in_parallel

THRESHOLD = 0.25
"""Scrublet's own choice looks for a dip among the simulated scores, and is arbitrary where they have none."""
MIN_CELLS = 100
CELLS_PER_RUN = 5000
"""Time grows with the square of the cells. A random part of a sample has the same mix, and so gives the same scores."""
MIN_CELLS_PER_GENE = 3
COMPONENTS, SIMULATED_PER_CELL, EXPECTED_SHARE = 30, 2, 0.05


def find_doublets(dataset: Dataset, filters: Filters, progress: Progress = silent) -> Result:
    """`doublet_score` and `doublet_status`. Each sample is scored alone, since only its own cells can pair up."""
    kept = kept_cells(dataset, filters)
    scores = np.full(dataset.n_cells, np.nan, np.float32)
    parts: list[np.ndarray] = []
    for sample in np.unique(dataset.sample_codes):
        cells = np.random.default_rng(0).permutation(np.flatnonzero(kept & (dataset.sample_codes == sample)))
        if len(cells) >= MIN_CELLS:
            parts += map(np.sort, np.array_split(cells, len(cells) // CELLS_PER_RUN + 1))

    begun = itertools.count()

    def score(cells: np.ndarray) -> None:
        progress(next(begun) / len(parts), "Comparing the cells with simulated doublets")
        scores[cells] = _scrublet(dataset, cells)

    each_in_parallel(score, parts)
    if np.isnan(scores).all():
        raise InputError(
            f"Doublets can be found only in a sample of at least {MIN_CELLS} cells that pass the filters, with some "
            "hundreds of genes. This data has no such sample."
        )
    status = pd.Categorical(np.where(kept, "not tested", "filtered"), ["doublet", "singlet", "not tested", "filtered"])
    table = pd.DataFrame({"doublet_score": scores.round(3), "doublet_status": status})
    origin = Origin(methods="", options={"sample_column": dataset.sample_column}, filters=filters)
    return with_threshold(Result(table, origin), THRESHOLD)


def with_threshold(result: Result, threshold: float) -> Result:
    """Cells whose score is above the threshold are doublets."""
    table, options = result.table, result.origin.options | {"threshold": threshold}
    scores = table["doublet_score"]
    status = table["doublet_status"].mask(scores.notna(), "singlet").mask(scores > threshold, "doublet")
    samples = f" within each group of “{options['sample_column']}”" if options["sample_column"] else ""
    methods = f"Doublets were scored{samples} by the method of Scrublet (Wolock et al. 2019)"
    origin = result.origin.replace(methods=f"{methods}, and called above {threshold:g}.", options=options)
    return replace(result, table=table.assign(doublet_status=status), origin=origin)


def _scrublet(dataset: Dataset, cells: np.ndarray) -> np.ndarray:
    """NaN for a cell with hardly any genes, and for all if too few genes vary."""
    scores, counts = np.full(len(cells), np.nan), dataset.matrix[cells]
    np.maximum(counts.data, 0, out=counts.data)
    counts = counts[:, _variable_genes(counts)]
    totals = counts @ np.ones(counts.shape[1], np.float32)
    tested = (totals > 0) & (dataset.genes_per_cell[cells] >= MIN_CELLS_PER_GENE)
    if min(tested.sum(), counts.shape[1]) <= COMPONENTS:
        return scores
    shares, totals = counts[tested].toarray(), totals[tested, None]
    shares /= totals
    shares /= shares.std(axis=0) + 1e-12
    points = Components(shares, COMPONENTS).project(shares)
    # Every step so far is linear in the shares, so a doublet lies between its parents, nearer to the larger.
    parents = np.random.default_rng(0).integers(len(points), size=(2, SIMULATED_PER_CELL * len(points)))
    doublets = (points * totals)[parents].sum(axis=0) / totals[parents].sum(axis=0)
    count = round(0.5 * np.sqrt(len(points))) * (1 + SIMULATED_PER_CELL)
    simulated = (nearest(np.r_[points, doublets], points, count)[0] >= len(points)).sum(axis=1)
    odds = (simulated + 1) / (count - simulated + 1) / SIMULATED_PER_CELL * EXPECTED_SHARE / (1 - EXPECTED_SHARE)
    scores[tested] = odds / (1 + odds)
    return scores


def _variable_genes(counts: sp.csr_matrix) -> np.ndarray:
    """Seurat's rule with scanpy's defaults: a dispersion half a deviation above that of genes of a like mean."""
    totals = counts @ np.ones(counts.shape[1], np.float32)
    genes, factors = counts.indices.astype(np.intp), np.median(totals) / np.maximum(totals, 1e-9)
    values = counts.data * np.repeat(factors, np.diff(counts.indptr)).astype(float)
    seen, sums, squares = (np.bincount(genes, weights, counts.shape[1]) for weights in (None, values, values**2))
    mean, square = sums / len(totals), squares / len(totals)
    usable = np.flatnonzero((seen >= MIN_CELLS_PER_GENE) & (square > mean**2))
    if not len(usable):
        return usable
    level, dispersion = np.log1p(mean[usable]), pd.Series(np.log((square - mean**2)[usable] / mean[usable]))
    alike = dispersion.groupby(pd.cut(level, 20, labels=False))
    excess = ((dispersion - alike.transform("mean")) / alike.transform("std")).fillna(1).to_numpy()
    return usable[(excess > 0.5) & (level > 0.0125) & (level < 3)]
