"""What sets each cluster apart, whatever its cells' labels are."""

from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np
import pandas as pd

from roshi_core.analysis.workbench.selections import median_quality
from roshi_core.model.dataset import Dataset
from roshi_core.statistics.gene_statistics import MIN_CELLS
from roshi_core.statistics.moments import Moments, moments
from roshi_core.statistics.suggest import marker_candidates
from roshi_core.support.progress import Progress, silent

TOP_GENES = 8
POOR_FOLD, POOR_MITOCHONDRIAL_SHARE = 2, 0.1
"""A cluster looks damaged with half the usual genes, or with twice the usual mitochondrial share and over 10%."""


@dataclass(frozen=True, eq=False)
class Portrait:
    name: str
    genes: np.ndarray
    """The columns of its top genes, the most raised first."""
    own: Moments
    rest: Moments
    """Of the other clusters together."""
    relatives: tuple[str, ...]
    """The other clusters, the most alike first."""
    quality: pd.Series
    """The median of each quality measure."""
    looks_damaged: bool


def portraits(dataset: Dataset, clusters: pd.Categorical, progress: Progress = silent) -> dict[str, Portrait]:
    """For each cluster that has cells."""
    sums, quality = {}, {}
    for code, name in enumerate(clusters.categories):
        progress(code / len(clusters.categories), "Finding each cluster's genes")
        if (cells := clusters.codes == code).any():
            sums[name], quality[name] = moments(dataset, cells), median_quality(dataset, cells)
    if not sums:
        return {}
    whole, usual = reduce(add, sums.values()), median_quality(dataset, clusters.codes >= 0)
    genes = {name: _top_genes(dataset, own, whole - own) for name, own in sums.items()}
    telling = np.unique(np.concatenate(list(genes.values())))
    names, means = list(sums), np.array([own.mean[telling] for own in sums.values()])

    def portrait(name: str, mean: np.ndarray) -> Portrait:
        nearest = (names[row] for row in np.argsort(((means - mean) ** 2).sum(1), kind="stable"))
        own, high = quality[name], max(POOR_FOLD * usual["mitochondrial_share"], POOR_MITOCHONDRIAL_SHARE)
        damaged = bool(POOR_FOLD * own["genes"] < usual["genes"] or own["mitochondrial_share"] > high)
        relatives = tuple(other for other in nearest if other != name)
        return Portrait(name, genes[name], sums[name], whole - sums[name], relatives, own, damaged)

    return {name: portrait(name, mean) for name, mean in zip(names, means, strict=True)}


def _top_genes(dataset: Dataset, own: Moments, rest: Moments) -> np.ndarray:
    if min(own.n_cells, rest.n_cells) < MIN_CELLS:
        return np.zeros(0, int)
    return marker_candidates(dataset, own, [rest]).index[:TOP_GENES].to_numpy()
