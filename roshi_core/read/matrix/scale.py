"""Settle the scale of the values once, so that no method has to. Names such as `counts` are often wrong about it.

Counts, normalised, log and scaled values are told apart. A logarithm is undone, and where possible the normalisation.
A cell's normalised values are its counts times one factor, and its smallest count is nearly always 1. So under the
right base, and under no other, a cell's values are whole multiples of its smallest one.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.model.reading import ValueKind
from roshi_core.read.matrix.stored_matrix import BLOCK_VALUES
from roshi_core.support.threads import in_blocks

FEWEST_GENES = 50
"""With fewer, the pattern of a cell's or a matrix's values says nothing."""
FEWEST_CELLS = 20
"""Fewer may have like totals by chance."""
LARGEST_LOG = 25
"""log2 of counts per million stays under 20."""

# The sum of the negative values over that of the positive ones. It is near 1 for z-scores and Pearson residuals,
# rounded or not, and 0.001 for the rounded sctransform counts of scROSHI's own example.
CENTRED_FROM = 0.05
RUNS, CELLS_PER_RUN = 10, 25
"""The scale is judged on this many runs of cells, spread over the file."""
WHOLE_WITHIN = 0.03
"""The mean distance from a whole number. It is 0.25 by chance, and 0.01 for logs written with two decimals."""
JUDGED_UP_TO = 5.5
"""A file's rounding errors grow with the count, so only small ones are judged."""
WHOLE_CELLS = 0.98
TOO_LARGE_BASE = 1.35
"""Where the values are not whole, the cells' totals tell. A base that is too large spreads them at least this many
times as far as the next smaller one; the right base does not."""
LARGEST_TOTAL = 1.05e6
"""Nobody normalises to more than a million, so larger totals show that logs were not natural ones."""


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


@dataclass(frozen=True)
class Scaling:
    """What was done to the counts before they were stored."""

    log_base: float | None = None
    has_counts: bool = False
    """Whether the counts can be had back."""
    normalised: bool = True

    def undone(self, matrix: sp.csr_matrix) -> sp.csr_matrix:
        if self.log_base is None and not self.has_counts:
            return matrix
        data = np.empty_like(matrix.data)

        def undo(block: slice) -> None:
            starts = matrix.indptr[block.start : block.stop + 1]
            span, sizes = slice(starts[0], starts[-1]), np.diff(starts)
            values = _linear(matrix.data[span], self.log_base)
            if self.has_counts and len(values):
                values, errors = _as_counts(values, sizes[sizes > 0], self.normalised)
                np.rint(values, out=values, where=np.repeat(errors < WHOLE_WITHIN, sizes[sizes > 0]))
            data[span] = values

        in_blocks(undo, matrix.shape[0], 512)
        return sp.csr_matrix((data, matrix.indices, matrix.indptr), matrix.shape)


def judged_cells(n_cells: int) -> list[slice]:
    step = max(CELLS_PER_RUN, -(-n_cells // RUNS))
    return [slice(start, min(start + CELLS_PER_RUN, n_cells)) for start in range(0, n_cells, step)]


def scaling_of(cells: sp.csr_matrix, kind: ValueKind) -> Scaling:
    """`cells` are the `judged_cells` of a matrix whose values look like `kind`. Small values may yet be no logs."""
    bases = (np.e, 2.0, 10.0, None) if kind == "log" else (None,)
    sizes = np.diff(cells.indptr)[np.diff(cells.indptr) > 0]
    if not len(sizes):
        return Scaling(bases[0])
    linear = {base: _linear(cells.data, base) for base in bases}
    is_rounded = kind == "linear" and not (cells.data % 1).any()
    if is_rounded and np.median(np.minimum.reduceat(cells.data, sizes.cumsum() - sizes)) == 1:
        return Scaling()  # Any whole numbers are multiples of 1.
    for normalised in (True,) if is_rounded else (False, True):
        errors = {base: _as_counts(values, sizes, normalised)[1] for base, values in linear.items()}
        base = min(bases, key=lambda base: np.median(errors[base]))
        # Cells with one value throughout are whole under any base, and so are the tiny values of a shallow logarithm.
        rival = max(np.median(error) for error in errors.values()) if len(bases) > 1 else 1
        if np.median(errors[base]) < min(WHOLE_WITHIN, rival / 3):
            return Scaling(base, bool(np.mean(errors[base] < WHOLE_WITHIN) >= WHOLE_CELLS), normalised)
    if len(bases) == 1:
        return Scaling()
    totals = {base: np.add.reduceat(values, sizes.cumsum() - sizes).clip(1e-9) for base, values in linear.items()}
    spread = {base: np.log(total).std() for base, total in totals.items()}
    if len(sizes) >= 10 and spread[None] < 0.001:  # Shares of each cell's total.
        return Scaling()
    if len(sizes) >= 10 and spread[10.0] < TOO_LARGE_BASE * spread[np.e] and totals[10.0].max() < LARGEST_TOTAL:
        return Scaling(10.0)
    too_spread = len(sizes) >= 10 and spread[np.e] > TOO_LARGE_BASE * spread[2.0]
    return Scaling(2.0 if too_spread or np.quantile(totals[np.e], 0.9) > LARGEST_TOTAL else np.e)


def _linear(values: np.ndarray, base: float | None) -> np.ndarray:
    values = values.astype(np.float64)
    return np.expm1(np.minimum(values * np.log(base), 60)) if base else values


def _as_counts(values: np.ndarray, sizes: np.ndarray, normalised: bool) -> tuple[np.ndarray, np.ndarray]:
    """The values of some cells in molecules, and for each cell how far they are from whole numbers."""
    starts = sizes.cumsum() - sizes
    smallest = np.minimum.reduceat(values, starts)
    if normalised:
        values = values / np.repeat(np.where(smallest > 0, smallest, 1), sizes)
    judged = (values <= JUDGED_UP_TO) & (values != 1)
    distance = np.add.reduceat(np.abs(values - np.maximum(np.rint(values), 1)) * judged, starts)
    errors = distance / np.maximum(np.add.reduceat(judged, starts, dtype=int), 1)
    # With nothing to judge, a cell must be whole in all its values.
    rest = np.add.reduceat(np.abs(values - np.rint(values)), starts) / sizes
    return values, np.where(np.logical_or.reduceat(judged, starts), errors, rest)
