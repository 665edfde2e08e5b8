"""The quick ways of pooling, against three products with a dense matrix."""

import numpy as np
import pytest

from roshi_core.embedding.neighbours import neighbours
from roshi_core.methods.markers import pooling
from roshi_core.model.settings import Filters, NeighbourSettings


@pytest.fixture(scope="module")
def weights(demo):
    filters = Filters(min_genes=600)
    near, dense = neighbours(demo, NeighbourSettings(), filters), np.eye(demo.n_cells)
    for cell, other in np.argwhere(near >= 0):
        dense[cell, near[cell, other]] = 1 if cell in near[near[cell, other]] else pooling.STRANGER_WEIGHT
    dense *= (demo.genes_per_cell >= 600)[:, None] / dense.sum(axis=1, keepdims=True)
    return pooling.pooling_weights(demo, NeighbourSettings(), filters), np.linalg.matrix_power(dense, pooling.ROUNDS)


def test_groups_are_pooled_like_any_value(demo, weights, monkeypatch):
    monkeypatch.setattr(pooling, "_BLOCK_CELLS", 500)
    groups = demo.obs["source_label"].str.extract("(B|Mono)")[0].factorize()[0].astype(np.int32) + 1
    rows, table = pooling.pooled_groups(weights[0], groups, 3)
    np.testing.assert_allclose(table[rows], weights[1] @ np.eye(3)[groups], atol=1e-5)
    assert len(table) < demo.n_cells


def test_values_are_pooled_the_same_in_both_ways(demo, weights, monkeypatch):
    monkeypatch.setattr(pooling, "_BLOCK_CELLS", 500)
    values = np.random.default_rng(0).random((demo.n_cells, 3), np.float32)
    for got in (pooling.pooled(weights[0], values), pooling.pooled_three(weights[0], values.T).T):
        np.testing.assert_allclose(got, weights[1] @ values, atol=1e-5)


def test_a_neighbourhood_is_one_cells_row(weights):
    for cell in range(0, 2700, 100):
        cells, shares = pooling.neighbourhood(weights[0], cell)
        assert cell in cells
        np.testing.assert_allclose(np.bincount(cells, shares, 2700), weights[1][cell], atol=1e-6)
