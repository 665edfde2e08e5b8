"""How much a cell resembles the references' cells of the type that it was given.

The networks only choose among known types, so some type always wins. This is the absolute evidence that they lack.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pandas as pd

from roshi_core.methods.immclassifier.combat import BROAD, BROAD_TYPES
from roshi_core.methods.immclassifier.expression import at_common_depth
from roshi_core.methods.immclassifier.features import feature_genes
from roshi_core.methods.immclassifier.library import builtin_reference
from roshi_core.methods.immclassifier.reference import Reference

LEAST_LIKENESS = 0.25
"""Immune cells of other studies and platforms mostly reach 0.3 to 0.8; cells of brain and pancreas stay below 0.25."""
SHARE_OF_BEST = 0.5
"""On the references' own platform even a foreign cell passes 0.25, but stays far below the true cells of its type."""
LIKENESS_AGAINST_MARKERS = 0.6
"""What it takes when the cell's markers name a type that no reference holds, such as a progenitor among B cells."""
_BACKGROUND = "pbmc3k"
"""Stands in for the broad types that a reference lacks, since one of only T cells cannot show what marks a T cell."""


@cache
def landmark_genes() -> pd.Index:
    """Markers of the common blood types, which every model reads."""
    return feature_genes(builtin_reference(_BACKGROUND), builtin_reference(_BACKGROUND).genes)


def broad_types(probabilities: np.ndarray) -> np.ndarray:
    return BROAD_TYPES[probabilities[:, BROAD_TYPES].argmax(1)]


def unlike_references(likeness: np.ndarray, broad: np.ndarray) -> np.ndarray:
    """True for each cell that is unlike the references, outright or beside the best tenth of its broad type."""
    best = pd.Series(likeness).groupby(broad).transform("quantile", 0.9).to_numpy()
    return likeness < np.maximum(LEAST_LIKENESS, SHARE_OF_BEST * best)


class Likeness:
    """The best correlation with a reference's type, once what all immune cells share is taken out of both."""

    def __init__(self, references: Sequence[Reference], genes: pd.Index, measured: np.ndarray) -> None:
        background = builtin_reference(_BACKGROUND)
        usual = dict(zip(BROAD[background.nodes], _centroids(background, genes), strict=True))
        self._parts = []
        for reference in references:
            shared, broad = measured & genes.isin(reference.genes), BROAD[reference.nodes]
            centroids = _centroids(reference, genes)
            by_type = usual | {kind: centroids[broad == kind].mean(0) for kind in broad}
            common = np.mean(list(by_type.values()), axis=0)[shared]
            common /= np.linalg.norm(common) + 1e-9
            self._parts.append((shared, common, broad, _particular(centroids[:, shared], common)))

    def __call__(self, profiles: np.ndarray, given: np.ndarray) -> np.ndarray:
        logs, best = np.log2(profiles + 1), np.zeros(len(profiles), np.float32)
        for shared, common, broad, centroids in self._parts:
            correlations = _particular(logs[:, shared], common) @ centroids.T
            # A reference may stop at “myeloid”, which is no broad type and fits any.
            fits = (given[:, None] == broad) | ~np.isin(broad, BROAD_TYPES)
            best = np.maximum(best, (correlations * fits).max(1))
        return best


def _centroids(reference: Reference, genes: pd.Index) -> np.ndarray:
    columns = reference.genes.get_indexer(genes)
    values = at_common_depth(reference.values[:, columns], reference.totals)
    means = np.array([values[reference.codes == code].mean(0).A1 for code in range(len(reference.types))])
    return np.log2(means * (columns >= 0) + 1)


def _particular(logs: np.ndarray, common: np.ndarray) -> np.ndarray:
    rest = logs - np.outer(logs @ common, common)
    rest -= rest.mean(1, keepdims=True)
    return rest / (np.linalg.norm(rest, axis=1, keepdims=True) + 1e-9)
