"""Ward trees of cells."""

import numba
import numpy as np
import scipy.sparse as sp

from roshi_core.embedding import search

MAX_TREE_CELLS = 3000
"""Ward linkage is quadratic. Above this many cells it runs on a random sample, and the rest join their nearest."""


def ward_merges(points: np.ndarray) -> np.ndarray:
    """Row i holds the two children of node n + i. Nodes below n are the points, and the last node is the root.

    SciPy's `ward` gives the same tree, but takes eight times as long and lets no other thread run meanwhile.
    """
    merges, costs = _chain_merges(np.array(points.T, np.float32, order="C"))
    order = np.argsort(costs, kind="stable")
    return np.sort(np.r_[np.arange(len(points)), len(points) + np.argsort(order)][merges[order]], axis=1)


@numba.njit(nogil=True, cache=True, fastmath=True, error_model="numpy")
def _chain_merges(centres: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The nearest-neighbour chain, on the clusters' centres as axes by clusters. Merges come in the order found."""
    count = centres.shape[1]
    merges, costs = np.empty((count - 1, 2), np.int64), np.zeros(2 * count - 1, np.float32)
    nodes, sizes, row = np.arange(count), np.ones(count, np.float32), np.empty(count, np.float32)
    chain, length, left = np.zeros(count, np.int64), 1, count
    while left > 1:
        last = chain[length - 1]
        row[:left] = 0
        for axis in range(len(centres)):
            values, value = centres[axis], centres[axis, last]
            for other in range(left):
                row[other] += (values[other] - value) ** 2
        for other in range(left):
            row[other] *= sizes[other] * sizes[last] / (sizes[other] + sizes[last])
        row[last] = 1e30
        closest = row[:left].argmin()
        if length == 1 or not (row[chain[length - 2]] <= row[closest] or (chain[:length] == closest).any()):
            chain[length], length = closest, length + 1
            continue
        kept, gone, node = min(last, chain[length - 2]), max(last, chain[length - 2]), 2 * count - left
        merges[node - count, 0], merges[node - count, 1] = nodes[kept], nodes[gone]
        costs[node] = max(row[chain[length - 2]], costs[nodes[kept]], costs[nodes[gone]])  # Never below, by rounding.
        share, left, length = sizes[gone] / (sizes[kept] + sizes[gone]), left - 1, length - 2
        for axis in range(len(centres)):  # The last cluster takes the free place.
            centres[axis, kept] += share * (centres[axis, gone] - centres[axis, kept])
            centres[axis, gone] = centres[axis, left]
        nodes[kept], sizes[kept] = node, sizes[kept] + sizes[gone]
        nodes[gone], sizes[gone] = nodes[left], sizes[left]
        for link in range(length):
            if chain[link] == left:
                chain[link] = gone
        if not length:
            chain[0], length = 0, 1
    return merges, costs[count:]


def points_below(merges: np.ndarray) -> np.ndarray:
    """Nodes by points: true for each point under the node."""
    below = np.eye(2 * len(merges) + 1, len(merges) + 1, dtype=bool)
    for node, (left, right) in enumerate(merges.tolist(), len(merges) + 1):
        below[node] = below[left] | below[right]
    return below


def top_groups(points: np.ndarray, leaves: int) -> np.ndarray:
    """Groups by points: the root of their Ward tree, then both sides of each split until it has this many leaves."""
    merges = ward_merges(points)
    return points_below(merges)[[-1, *merges[::-1][: leaves - 1].ravel()]]


def nearest(points: np.ndarray, among: np.ndarray) -> np.ndarray:
    """For each point, the row of the closest one of `among`."""
    return search.nearest(among, points, 1)[0][:, 0]


def group_means(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The mean row of `values` in each group. Rows that share all their groups are summed once."""
    if not len(groups):
        return values[:0]
    _, firsts, kind_of_row = np.unique(np.packbits(groups.T, axis=1), True, True, axis=0)
    kinds = sp.csr_matrix((np.ones(len(values), np.float32), (kind_of_row, np.arange(len(values)))))
    return (groups[:, firsts] / groups.sum(axis=1, keepdims=True)).astype(np.float32) @ (kinds @ values)
