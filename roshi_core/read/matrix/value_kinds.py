"""Tell counts, normalised, log and centred values apart. Names such as `counts` are often wrong about it."""

import numpy as np

from roshi_core.model.reading import ValueKind
from roshi_core.read.matrix.stored_matrix import BLOCK_VALUES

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
