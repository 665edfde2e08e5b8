import numpy as np
import pytest
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components

from roshi_core.embedding.communities import communities, merged


def planted(sizes, within, between, seed):
    """A weighted graph whose nodes are shuffled, and each node's group."""
    rng = np.random.default_rng(seed)
    groups = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    chances = np.where(groups[:, None] == groups, within, between)
    upper = np.triu((rng.random(chances.shape) < chances) * rng.uniform(0.5, 1, chances.shape), 1)
    return sp.csr_matrix(upper + upper.T, dtype=np.float32), groups


def modularity(graph, groups, resolution):
    links = graph.toarray().astype(float)
    expected = np.outer(links.sum(axis=0), links.sum(axis=0)) / links.sum()
    return (links - resolution * expected)[groups[:, None] == groups].sum() / links.sum()


def same_groups(first, second):
    return np.array_equal(first[:, None] == first, second[:, None] == second)


@pytest.mark.parametrize("seed", range(5))
def test_planted_groups_of_unlike_sizes_are_found(seed):
    graph, groups = planted([80, 60, 40, 25], 0.5, 0.01, seed)
    before = graph.toarray()
    assert same_groups(communities(graph, 1.0), groups)
    np.testing.assert_array_equal(graph.toarray(), before)


@pytest.mark.parametrize("resolution", [0.5, 1.0, 8.0])
@pytest.mark.parametrize("seed", range(3))
def test_communities_are_connected_and_no_merger_raises_the_modularity(seed, resolution):
    graph, groups = planted([20] * 6, 0.3, 0.02, seed)
    found = communities(graph, resolution)
    reached = modularity(graph, found, resolution)
    assert reached > modularity(graph, groups, resolution) - 0.02
    for code in range(found.max() + 1):
        assert connected_components(graph[found == code][:, found == code])[0] == 1
        for other in range(code):
            assert modularity(graph, np.where(found == code, other, found), resolution) <= reached + 1e-6


def test_the_resolution_chooses_between_groups_and_their_parts():
    parts = np.repeat(np.arange(6), 10)
    links = np.select([parts[:, None] == parts, parts[:, None] // 2 == parts // 2], [1, 0.4], 0.001)
    graph = sp.csr_matrix(links - np.eye(60))
    assert same_groups(communities(graph, 0.5), parts // 2)
    assert same_groups(communities(graph, 3.0), parts)


def test_a_small_island_stays_apart_from_a_large_graph():
    graph = sp.block_diag([planted([300, 300], 0.1, 0.002, 0)[0], 1 - np.eye(3)], "csr")
    found = communities(graph, 1.0)
    assert np.flatnonzero(found == found[-1]).tolist() == [600, 601, 602]


@pytest.mark.parametrize("count", [1, 5])
def test_nodes_without_links_are_each_alone(count):
    assert sorted(communities(sp.csr_matrix((count, count), dtype=np.float32), 1.0)) == list(range(count))


def test_a_merged_graph_sums_the_links_of_its_members():
    graph, groups = planted([10, 7, 4], 0.6, 0.2, 0)
    sums = [[graph[groups == first][:, groups == second].sum() for second in range(3)] for first in range(3)]
    np.testing.assert_allclose(merged(graph, groups).toarray(), sums, rtol=1e-5)
