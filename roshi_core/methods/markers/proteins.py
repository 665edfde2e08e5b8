"""Antibodies as markers. They do not drop out as transcripts do, so each cell's own value counts, without pooling."""

import numpy as np

from roshi_core.model.antibodies import antibodies, stained
from roshi_core.model.dataset import Dataset

ANTIBODY_GENES = 3
"""An antibody weighs as much as this many genes."""
NOISE = 0.75
"""The spread of unstained cells above their background, in centred log ratios."""


def antibody_levels(dataset: Dataset, name: str) -> np.ndarray | None:
    """Per cell: 0 if unstained, 1 at the peak, NaN if not measured. None if it stains all cells alike."""
    if name not in stained(dataset):
        return None
    background, peak = stained(dataset)[name]
    values = antibodies(dataset)[name].to_numpy()
    return dataset.cache.get(
        ("antibody levels", name), lambda: np.clip((values - background - NOISE) / (peak - background - NOISE), 0, 1)
    )


def antibody_sums(dataset: Dataset, names: tuple[str, ...], cells: np.ndarray | slice) -> tuple[np.ndarray, np.ndarray]:
    """Per cell, in genes' worth: the sum of the levels, and the number measured."""
    levels = [own[cells] for name in names if (own := antibody_levels(dataset, name)) is not None]
    return ANTIBODY_GENES * np.nansum(levels, axis=0), ANTIBODY_GENES * np.isfinite(levels).sum(axis=0)
