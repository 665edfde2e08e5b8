"""Against the dense array that it was made from."""

import numpy as np
import pytest
import scipy.sparse as sp
from scipy.stats import rankdata

from roshi_core.model import ranked_matrix
from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.support.cache import bytes_held

KINDS = {
    "counts": lambda rng, shape: rng.poisson(rng.lognormal(0, 2.5, shape)),
    "continuous": lambda rng, shape: rng.gamma(1, 1, shape),
    "signed": lambda rng, shape: rng.integers(-3, 4, shape),
    "extreme": lambda rng, shape: rng.choice([-3e30, -1e-44, 1e-44, 1, 1 + 2**-23, 3e30], shape),
    "all equal": lambda rng, shape: np.ones(shape),
}


@pytest.fixture(params=[(kind, width) for kind in KINDS for width in (1, 150, 70_000)], ids=str)
def case(request, monkeypatch):
    """70,000 genes need wider numbers. The first cell is empty and the second is full."""
    (kind, width), rng = request.param, np.random.default_rng(0)
    monkeypatch.setattr(ranked_matrix, "BLOCK_VALUES", width // 2 + 1)
    shares = np.r_[0, 1, rng.random(12) ** 2][:, None]
    dense = (KINDS[kind](rng, (14, width)) * (rng.random((14, width)) < shares)).astype(np.float32)
    return dense, RankedMatrix.of(sp.csr_matrix(dense)), rng.permutation(width)[:9]


def test_any_cells_and_genes_come_back_exactly(case):
    dense, matrix, genes = case
    assert (matrix.shape, matrix.nnz) == (dense.shape, np.count_nonzero(dense))
    for cells in (slice(None), slice(3, 11, 2), slice(0), [5, 1, 1, -1], np.arange(14) % 3 == 0):
        assert matrix[cells].has_canonical_format
        np.testing.assert_array_equal(matrix[cells].toarray(), dense[cells])
        np.testing.assert_array_equal(matrix.part(cells)[:].toarray(), dense[cells])
        np.testing.assert_array_equal(matrix.part(cells).dense(genes), dense[cells][:, genes])
        for wanted in (genes, genes[:1], genes[:0], np.r_[genes, genes]):
            np.testing.assert_array_equal(matrix[cells, wanted].toarray(), dense[cells][:, wanted])


def test_picked_genes_have_their_ranks(case):
    dense, matrix, genes = case
    ranks = rankdata(np.where(dense == 0, np.inf, -dense), axis=1) * (dense != 0)
    for wanted in (genes, genes[:1]):
        [picked] = matrix.pick(wanted, lambda picked: picked)
        got = sp.csr_matrix((picked.double_ranks / 2, picked.places, picked.ends), (14, len(wanted)))
        np.testing.assert_array_equal(got.toarray(), ranks[:, wanted])


def test_sums_and_products(case):
    dense, matrix, genes = case
    dense, weights = dense.astype(float), np.zeros(dense.shape[1])
    weights[genes] = genes + 1
    close = {"rtol": 1e-9, "atol": 1e-9 * abs(dense).max()}
    np.testing.assert_allclose(matrix.cell_sums(), dense.sum(axis=1), **close)
    np.testing.assert_allclose(matrix @ weights, dense @ weights, **close)
    np.testing.assert_allclose(matrix.gene_sums([1, 4])[:, 0], dense[[1, 4]].sum(axis=0), **close)
    np.testing.assert_array_equal(matrix.gene_sums()[:, 1], np.count_nonzero(dense, axis=0))


def test_values_can_change_and_genes_can_move(case):
    dense, matrix, _ = case
    np.testing.assert_array_equal(matrix.changed(sp.csr_matrix.rint)[:].toarray(), np.rint(dense))
    columns = 80_000 - 1 - np.arange(dense.shape[1])
    moved = RankedMatrix.stacked(matrix.among(columns, 80_000), 80_000)
    assert moved.nnz == matrix.nnz
    np.testing.assert_array_equal(moved[:].toarray()[:, columns], dense)


@pytest.mark.parametrize("key", [3, [0, -4], np.ones(4, bool), (0, [3])])
def test_a_position_outside_the_matrix_never_reaches_a_kernel(key):
    with pytest.raises(IndexError):
        RankedMatrix.of(sp.identity(3, format="csr"))[key]


def test_counts_take_little_more_than_two_bytes_each(demo):
    assert bytes_held(demo.matrix) < 2.3 * demo.matrix.nnz
