"""Choose markers for a group of cells: high and steady in it, and low in each rival group."""

from collections.abc import Sequence
from functools import reduce
from operator import add

import numpy as np
import pandas as pd

from roshi_core.knowledge.genes.kinds import UNINFORMATIVE, usual_levels
from roshi_core.model.dataset import Dataset
from roshi_core.statistics.gene_statistics import MIN_CELLS, two_groups, welch
from roshi_core.statistics.moments import Moments, moments

SUGGESTED_MARKERS = 20
MIN_SHARE = 0.1
MIN_FOLD_CHANGE = 1.5
MIN_T = 4.0
HOUSEKEEPING_FOLD = 4
"""A gene that all cells need is a marker only this far above its usual level, as XBP1 is in plasma cells."""
MIN_HOUSEKEEPING_GENES = 50
LEAST_VARIANCE = 0.01
"""A mean profile has none."""


def informative(dataset: Dataset) -> np.ndarray:
    """False for ribosomal, mitochondrial and like genes, which make poor markers."""
    symbols = dataset.genes.symbols
    return dataset.cache.get(("informative",), lambda: ~np.asarray(symbols.str.upper().str.fullmatch(UNINFORMATIVE)))


def housekeeping(dataset: Dataset, group: Moments) -> np.ndarray:
    """True for each gene that nearly all cells have, and these at no unusual level. Elsewhere it marks any cell."""
    usual = dataset.cache.get(
        ("usual levels",), lambda: usual_levels().reindex(dataset.genes.human_symbols.str.upper()).to_numpy()
    )
    ratio = np.expm1(group.mean) / usual
    seen = ratio[ratio > 0]  # Their median allows for the cells' depth, and for a file with only some genes.
    return ratio < HOUSEKEEPING_FOLD * (np.median(seen) if len(seen) >= MIN_HOUSEKEEPING_GENES else 0)


def marker_merit(group: Moments, rivals: Sequence[Moments]) -> np.ndarray:
    """Per gene: how well it marks the group. Every ranking of a group's genes is by this number.

    Each gene is held against the rival in which it is highest, so a small rival counts as much as a large one. Its
    merit is the difference of mean log expression in standard deviations, times the part of the higher mean that the
    difference makes up. It is negative for a gene that a rival has more of. Without rivals it is the mean.
    """
    if not rivals:
        return group.mean
    rival_mean = np.max([rival.mean for rival in rivals], axis=0)
    lead = group.mean - rival_mean
    variance = np.maximum(group.variance + reduce(add, rivals).variance, LEAST_VARIANCE)
    scale = np.sqrt(variance) * np.maximum(group.mean, rival_mean)
    return np.divide(lead * np.abs(lead), scale, out=np.zeros_like(lead), where=scale > 0)


def marker_candidates(dataset: Dataset, group: Moments, rivals: Sequence[Moments]) -> pd.DataFrame:
    """The genes fit to be markers, by their column and best first.

    The columns are `gene`, `share`, and `rival_share` in the rival that has it most.
    """
    rest = reduce(add, rivals)
    rival_mean = np.max([rival.mean for rival in rivals], axis=0)
    fit = np.flatnonzero(
        informative(dataset)
        & ~housekeeping(dataset, group)
        & (group.share >= MIN_SHARE)
        & (np.expm1(group.mean) > MIN_FOLD_CHANGE * np.expm1(rival_mean))
        & (welch(group, rest)[0] >= MIN_T)
    )
    fit = fit[np.argsort(-marker_merit(group, rivals)[fit], kind="stable")]
    rival_share = np.max([rival.share[fit] for rival in rivals], axis=0)
    table = pd.DataFrame(
        {"gene": dataset.genes.symbols[fit], "share": group.share[fit], "rival_share": rival_share}, fit
    )
    return table.drop_duplicates("gene")


def suggest_markers(
    dataset: Dataset, cells: np.ndarray, against: np.ndarray | None = None, *, groups: np.ndarray | None = None
) -> tuple[str, ...]:
    """Up to 20 markers for these cells, best first. Empty if nothing sets them apart.

    `groups`, a whole number per cell such as its label, splits the other cells into rivals.
    """
    inside, outside = two_groups(dataset, cells, against)
    parts = [outside & (groups == number) for number in np.unique(groups[outside])] if groups is not None else []
    rivals = [moments(dataset, part) for part in parts if part.sum() >= MIN_CELLS] or [moments(dataset, outside)]
    return tuple(marker_candidates(dataset, moments(dataset, inside), rivals)["gene"][:SUGGESTED_MARKERS])
