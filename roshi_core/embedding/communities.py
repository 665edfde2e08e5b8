"""Communities of a weighted graph, by Louvain's greedy search for modularity.

igraph's Leiden finds as good ones, but takes several times as long and holds Python's lock, which freezes every tab.
"""

import numpy as np
import scipy.sparse as sp
from numba import njit
from scipy.sparse.csgraph import connected_components


def communities(graph: sp.csr_matrix, resolution: float) -> np.ndarray:
    """Per node of a symmetric graph: the number of its community. Each is connected. The nodes' order breaks ties."""
    members, current = np.arange(graph.shape[0]), graph
    while True:
        moved = _moved(current.indptr, current.indices, current.data, resolution)
        kept, moved = np.unique(moved, return_inverse=True)
        if len(kept) == current.shape[0]:
            break
        members, current = moved[members], merged(current, moved)
    within = graph.copy()
    within.data *= np.repeat(members, np.diff(graph.indptr)) == members[graph.indices]
    within.eliminate_zeros()
    return np.asarray(connected_components(within, directed=False)[1])


def merged(graph: sp.csr_matrix, groups: np.ndarray) -> sp.csr_matrix:
    """The graph with a node for each group, which has the links of all its members."""
    members = membership(groups)
    return sp.csr_matrix(members.T.tocsr() @ (graph @ members))


def membership(groups: np.ndarray, count: int | None = None) -> sp.csr_matrix:
    """Members by groups, with a 1 for each member's group."""
    shape = (len(groups), count or groups.max(initial=0) + 1)
    return sp.csr_matrix((np.ones(len(groups), np.float32), groups, np.arange(len(groups) + 1)), shape)


@njit(nogil=True, cache=True)
def _moved(starts: np.ndarray, ends: np.ndarray, weights: np.ndarray, resolution: float) -> np.ndarray:
    """Move each node to the neighbouring community that gains most, and look again at the neighbours that it left."""
    count = len(starts) - 1
    degrees, links, near = np.zeros(count), np.zeros(count), np.empty(count, np.int32)
    for node in range(count):
        degrees[node] = weights[starts[node] : starts[node + 1]].sum()
    community, sizes = np.arange(count).astype(np.int32), degrees.copy()
    queue, is_queued, head, waiting = community.copy(), np.ones(count, np.bool_), 0, count
    cost = resolution / max(degrees.sum(), 1e-9)
    while waiting:
        node, head, waiting = queue[head], (head + 1) % count, waiting - 1
        is_queued[node], found, home = False, 0, community[node]
        for link in range(starts[node], starts[node + 1]):
            if ends[link] != node:
                other = community[ends[link]]
                if links[other] == 0:
                    near[found], found = other, found + 1
                links[other] += weights[link]
        sizes[home] -= degrees[node]
        best, gain = home, links[home] - cost * degrees[node] * sizes[home] + 1e-9
        for other in near[:found]:
            if links[other] - cost * degrees[node] * sizes[other] > gain:
                best, gain = other, links[other] - cost * degrees[node] * sizes[other]
            links[other] = 0
        sizes[best] += degrees[node]
        community[node] = best
        for other in ends[starts[node] : starts[node + 1] if best != home else starts[node]]:
            if not is_queued[other] and community[other] != best:
                queue[(head + waiting) % count], is_queued[other], waiting = other, True, waiting + 1
    return community
