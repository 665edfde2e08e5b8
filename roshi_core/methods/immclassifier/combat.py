"""ComBat between a query and a reference, fitted on the same mix of types on both sides.

ComBat takes any difference between batches for an artefact, so on a query of only T cells it would turn some into
monocytes. Here the reference's side is drawn to hold the types that the query seems to hold.
"""

from dataclasses import dataclass

import numpy as np

from roshi_core.methods.immclassifier.forest import Forest
from roshi_core.methods.immclassifier.tree import NAMES, PARENTS, path

MIN_CELLS, FITTED_CELLS = 10, 1000
COMBAT_ROUNDS = 10
VARIANCE_FLOOR = 0.15
"""A share of the genes' mean variance, added to both batches. Without it, ComBat blows up genes that are silent."""
EVEN_MIX = 0.6
"""In an unsorted sample, the weight of the guess that a type's subtypes are equally common."""

BROAD = np.array([NAMES.index(path(name)[: 1 if path(name)[0] == "CD34 progenitor" else 2][-1]) for name in NAMES])
"""For each node: the type that stands for it when batches are matched, such as T cell or monocyte."""
BROAD_TYPES = np.array(
    [node for node in np.unique(BROAD) if PARENTS[node] >= 0 or (BROAD[node == PARENTS] == node).all()]
)


@dataclass(frozen=True, eq=False)
class Correction:
    """Carries a query's values over to a reference's scale, gene by gene."""

    slope: np.ndarray | float = 1.0
    intercept: np.ndarray | float = 0.0

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        return inputs * self.slope + self.intercept


def fit_correction(
    forest: Forest, nodes: np.ndarray, inputs: np.ndarray, broad: np.ndarray, votes: np.ndarray | None = None
) -> Correction:
    """`nodes` are those of the reference's types, and `broad` each query cell's broad type, or -1 if it has none.

    `votes` are the forest's probabilities for the cells so far. They tell the mix of subtypes within a broad type.
    """
    fits = (broad[:, None] == BROAD[nodes]).astype(np.float32)
    used = fits.any(1)
    if used.sum() < MIN_CELLS:
        return Correction()
    mix = _shares(fits[used])
    if votes is not None:
        # A batch effect sways the votes too. Only where other broad types show that the sample was not sorted
        # is it safe to lean on an even mix instead.
        others = 1 - np.bincount(broad[broad >= 0])[broad[used]] / (broad >= 0).sum()
        even = np.minimum(EVEN_MIX, 2 * others)[:, None]
        mix = even * mix + (1 - even) * _shares(fits[used] * (votes[used] + 0.01) ** 2)
    # Evenly spaced draws, since random ones would add an error of their own to the mix.
    types = np.searchsorted(mix.mean(0).cumsum()[:-1], (np.arange(FITTED_CELLS) + 0.5) / FITTED_CELLS)
    matched = forest.examples[types, np.arange(FITTED_CELLS) % forest.examples.shape[1]]
    query = inputs[used][np.arange(FITTED_CELLS) % used.sum()]
    measured = ~np.isnan(query[0])
    slope, intercept = np.ones((2, len(measured)), np.float32)
    slope[measured], intercept[measured] = _combat(query[:, measured], matched[:, measured])
    return Correction(slope, intercept)


def _shares(weights: np.ndarray) -> np.ndarray:
    return weights / weights.sum(1, keepdims=True)


def _combat(query: np.ndarray, reference: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """ComBat's map of the query, followed by the inverse of its map of the reference.

    Both are straight lines per gene, so the forest need not be trained again on the corrected reference.
    """
    floor = np.random.default_rng(0).normal(0, np.sqrt(VARIANCE_FLOOR * reference.var(0).mean() + 1e-6), query.shape)
    slopes, intercepts = combat_lines(np.stack([query + floor, reference + floor]))
    return slopes[0] / slopes[1], (intercepts[0] - intercepts[1]) / slopes[1]


def combat_lines(batches: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Batches by genes: the slope and intercept of parametric ComBat (Johnson et al. 2007), for batches of one size.

    `batches` is batches by cells by genes. scanpy's ComBat gives the same values, but takes seconds to import.
    """
    cells, means, variances = batches.shape[1], batches.mean(1), batches.var(1)
    centre, deviation = means.mean(0), np.sqrt(variances.mean(0))
    shifts, scales = (means - centre) / deviation, variances / deviation**2 * cells / (cells - 1)
    usual_shift, shift_spread = shifts.mean(1, keepdims=True), shifts.var(1, keepdims=True)
    usual_scale, scale_spread = scales.mean(1, keepdims=True), scales.var(1, ddof=1, keepdims=True) + 1e-12
    prior_shape = 2 + usual_scale**2 / scale_spread
    scale = scales
    for _ in range(COMBAT_ROUNDS):
        shift = (shift_spread * cells * shifts + scale * usual_shift) / (shift_spread * cells + scale)
        squares = (cells - 1) * scales + cells * (shifts - shift) ** 2
        scale = (squares / 2 + usual_scale * (prior_shape - 1)) / (cells / 2 + prior_shape - 1)
    return scale**-0.5, centre - (centre + shift * deviation) * scale**-0.5
