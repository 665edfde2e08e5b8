"""From the networks' probabilities to one node per cell.

`parents` gives each node's parent, or -1. A parent comes before its children.
"""

import numpy as np
from scipy.special import entr


def most_probable_path(probabilities: np.ndarray, parents: np.ndarray, confidence: float | np.ndarray) -> np.ndarray:
    """Go from each node to its most probable child, while that has at least `confidence` of the node's probability.

    `confidence` is one share, or one for each child. Gives -1 for a cell whose lineage is in doubt.
    """
    chosen, needed = np.full(len(probabilities), -1), np.broadcast_to(confidence, parents.shape)
    for parent in np.unique(parents):
        cells, children = np.flatnonzero(chosen == parent), np.flatnonzero(parents == parent)
        of_children = probabilities[np.ix_(cells, children)].astype(np.float32)
        whole = probabilities[cells, parent].astype(np.float32) if parent >= 0 else 1
        best = children[of_children.argmax(1)]
        confident = (of_children.max(1) >= needed[best] * whole) & (of_children.max(1) > 0)
        chosen[cells[confident]] = best[confident]
    return chosen


def largest_entropy_gain(probabilities: np.ndarray, deviations: np.ndarray, parents: np.ndarray) -> np.ndarray:
    """The published rule: of the nodes that lead their siblings, the one whose entropy most exceeds its children's.

    A leaf subtracts the entropy of the mean probability, as the paper says; the authors' code leaves that out. The
    rule can leave the most probable lineage, because entropy is near zero for a certain node too.
    """
    probabilities = probabilities.astype(np.float64)
    is_child = parents[:, None] == np.arange(len(parents))
    gains = _entropy(probabilities) - _entropy(probabilities) @ is_child
    gains -= _entropy(probabilities.mean(1, keepdims=True)) * ~is_child.any(0)
    for parent in np.unique(parents):
        siblings = probabilities[:, parents == parent]
        leads = (siblings == siblings.max(1, keepdims=True)) & (siblings > 0)
        gains[:, parents == parent] = np.where(leads, gains[:, parents == parent], -np.inf)
    spread = deviations / np.maximum(probabilities, 1e-12)
    return np.where(gains == gains.max(1, keepdims=True), spread, np.inf).argmin(1)


def _entropy(p: np.ndarray) -> np.ndarray:
    return entr(p) + entr(1 - p)
