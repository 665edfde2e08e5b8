"""Ward trees of cells."""

import numpy as np
import scipy.sparse as sp

from roshi_core.embedding import search
from roshi_core.support.imports import importing

MAX_TREE_CELLS = 3000
"""Ward linkage is quadratic. Above this many cells it runs on a random sample, and the rest join their nearest."""


class Components:
    """The principal components of some cells, onto which others can be projected."""

    def __init__(self, values: np.ndarray, count: int) -> None:
        with importing:
            from sklearn.utils.extmath import randomized_svd

        self.centre = values.mean(axis=0)
        self.axes = randomized_svd(values - self.centre, min(count, *values.shape), n_iter=4, random_state=0)[2].T

    def project(self, values: np.ndarray | sp.csr_matrix) -> np.ndarray:
        return values @ self.axes - self.centre @ self.axes


def ward_merges(points: np.ndarray) -> np.ndarray:
    """Row i holds the two children of node n + i. Nodes below n are the points, and the last node is the root."""
    with importing:
        from scipy.cluster.hierarchy import ward

    return ward(points)[:, :2].astype(int) if len(points) > 1 else np.empty((0, 2), int)


def points_below(merges: np.ndarray, node: int) -> np.ndarray:
    """True for each point under a node."""
    below, waiting = np.zeros(len(merges) + 1, bool), [node]
    while waiting:
        node = waiting.pop()
        if node < len(below):
            below[node] = True
        else:
            waiting.extend(merges[node - len(below)])
    return below


def top_groups(points: np.ndarray, leaves: int) -> np.ndarray:
    """Groups by points: the root of their Ward tree, then both sides of each split until it has this many leaves."""
    merges = ward_merges(points)
    nodes = [2 * len(merges), *merges[::-1][: leaves - 1].ravel()]
    return np.array([points_below(merges, node) for node in nodes])


def nearest(points: np.ndarray, among: np.ndarray) -> np.ndarray:
    """For each point, the row of the closest one of `among`."""
    return search.nearest(among, points, 1)[0][:, 0]


def group_means(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The mean row of `values` in each group."""
    return (groups / groups.sum(axis=1, keepdims=True)).astype(np.float32) @ values
