"""Tell counts, normalised, log and scaled values apart. Names such as `counts` are often wrong about it."""

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.model.reading import ValueKind
from roshi_core.read.matrix.stored_matrix import BLOCK_VALUES

FEWEST_GENES = 50
"""With fewer, the pattern of a cell's or a matrix's values says nothing."""
FEWEST_CELLS = 20
"""Fewer may have like totals by chance."""
LARGEST_LOG = 25
"""log2 of counts per million stays under 20."""

# The sum of the negative values over that of the positive ones. It is near 1 for z-scores and Pearson residuals,
# rounded or not, and 0.001 for the rounded sctransform counts of scROSHI's own example.
CENTRED_FROM = 0.05


def kind_of(values: np.ndarray, times: np.ndarray | None = None) -> ValueKind:
    """Judge non-zero values: a sample, or all of a matrix with how many `times` each occurs."""
    negative, positive, largest, whole = 0.0, 0.0, 0.0, True
    for start in range(0, len(values), BLOCK_VALUES):
        block = values[start : start + BLOCK_VALUES]
        if not np.isfinite(block).all():
            return "invalid"
        parts = block if times is None else block * times[start : start + BLOCK_VALUES]
        below = float(parts[block < 0].sum(dtype=np.float64))
        negative, positive = negative - below, positive + float(parts.sum(dtype=np.float64)) - below
        largest = max(largest, float(block.max()))
        whole = whole and bool((block == np.rint(block)).all())
    if not len(values):
        return "empty"
    if negative > CENTRED_FROM * positive:
        return "centred"
    return "counts" if whole else "log" if largest <= LARGEST_LOG else "linear"


def refined_kind(kind: ValueKind, cells: sp.csr_matrix) -> ValueKind:
    """Correct `kind_of` by what shows only in whole cells or genes, of which `cells` is a sample."""
    if kind == "counts":
        return "linear" if _are_rounded_shares(cells) else kind
    if kind not in ("linear", "log"):
        return kind
    return "counts" if _are_corrected_counts(cells, kind) else "scaled" if _are_scaled_by_gene(cells) else kind


def _are_rounded_shares(cells: sp.csr_matrix) -> bool:
    """Whole numbers per million or per 10,000: a cell's many single molecules share a value that is not 1."""
    is_judged = cells.getnnz(axis=1) >= FEWEST_GENES
    cells = cells if is_judged.all() else cells[is_judged]
    if not cells.shape[0]:
        return False
    starts, sizes = cells.indptr[:-1], np.diff(cells.indptr)
    smallest = np.minimum.reduceat(cells.data, starts)
    at_smallest = np.add.reduceat(cells.data == np.repeat(smallest, sizes), starts, dtype=int) / sizes
    lacks_ones = (smallest > 1) & (at_smallest > 0.15)
    # In deep cells a single molecule rounds to 1 or 0, and only the totals tell. Counts that were thinned to one
    # total have exactly that total.
    totals = cells.sum(axis=1).A1
    near_10_000 = np.mean((totals > 0.7e4) & (totals < 1.3e4)) > 0.9 and np.mean(totals == totals.max()) < 0.5
    is_per_10_000 = near_10_000 and len(totals) >= FEWEST_CELLS
    return bool(lacks_ones.mean() > 0.25 or is_per_10_000 or np.median(abs(totals - 1e6)) < 1e4)


def _are_corrected_counts(cells: sp.csr_matrix, kind: ValueKind) -> bool:
    """Counts less ambient RNA, or shared out among genes, pile up at and just below each whole number.

    Deep cells have few small values, and lose whole molecules of most genes. There it shows in the weakest genes alone.
    """
    values = cells.data
    if kind == "linear":
        weak = values[(np.bincount(cells.indices, values) < cells.shape[0])[cells.indices] & (values > 1)]
        if len(weak) >= FEWEST_GENES and np.mean(weak % 1 > 0.75) > 0.7:
            return True
    quarters = np.bincount(np.ceil(values[(values > 0) & (values <= 3)] * 4).astype(int), minlength=13)
    ends_at_one = quarters[4] > max(0.05 * len(values), 4 * quarters[5], FEWEST_GENES)
    # The log2 of 1 + a count is 1 for a single molecule too, but 1.58 for two.
    return bool(ends_at_one and (kind == "linear" or quarters[8] == quarters[5:12].max() > 0))


def _are_scaled_by_gene(cells: sp.csr_matrix) -> bool:
    """In expression, a gene that more cells have has higher values. Dividing each gene by its spread reverses that."""
    detected = cells.getnnz(axis=0)
    genes = pd.DataFrame({"cells": detected, "mean": cells.sum(axis=0).A1 / detected.clip(1)})[detected >= 3]
    return len(genes) >= FEWEST_GENES and bool(genes.corr("spearman").iloc[0, 1] < -0.6)
