import tracemalloc

import h5py
import numpy as np
import pytest
import scipy.sparse as sp

from roshi_core.read.matrix import stored_matrix
from roshi_core.read.matrix.stored_matrix import SparseRows, Stored
from tests.core.read.writers import annotated, load, written


@pytest.mark.parametrize("form", [np.asarray, sp.csr_matrix, sp.csc_matrix, sp.coo_matrix])
def test_any_storage_gives_the_same_matrix_in_any_block_size(form, monkeypatch):
    for seed in range(25):
        rng = np.random.default_rng(seed)
        monkeypatch.setattr(stored_matrix, "BLOCK_VALUES", int(rng.integers(1, 60)))
        monkeypatch.setattr(stored_matrix, "STRIP_BLOCKS", 2)
        dense = rng.poisson(rng.uniform(0.02, 2), rng.integers(1, 25, 2))
        for values, expected in ((Stored.of(form(dense)), dense), (Stored.of(form(dense)).T, dense.T)):
            columns = rng.random(expected.shape[1]) < 0.7
            rows = slice(*sorted(rng.integers(0, len(expected) + 1, 2)))
            for got, wanted in (
                (values.to_csr(), expected),
                (values.to_csr(columns), expected[:, columns]),
                (values.to_ranked(columns)[:], expected[:, columns]),
                (values.part(rows).to_csr(), expected[rows]),
            ):
                np.testing.assert_array_equal(got.toarray(), wanted)
                assert got.has_canonical_format
                assert got.nnz == np.count_nonzero(wanted)


def test_unsorted_repeated_and_zero_entries_are_tidied_in_a_copy():
    data, indices = np.array([1, 2, 3, 0], np.float32), np.array([2, 0, 2, 1], np.int32)
    matrix = Stored(SparseRows(data, indices, np.array([0, 4]), (1, 3))).to_csr()
    assert (matrix.data.tolist(), matrix.indices.tolist()) == ([2, 4], [0, 2])
    assert (data.tolist(), indices.tolist()) == ([1, 2, 3, 0], [2, 0, 2, 1])


@pytest.mark.parametrize("form", [sp.csr_matrix, sp.csc_matrix, sp.csr_matrix.toarray])
def test_loading_holds_less_than_one_scipy_copy_of_the_matrix(form, tmp_path, monkeypatch, demo):
    monkeypatch.setattr(stored_matrix, "BLOCK_VALUES", 5_000)
    counts = sp.csr_matrix(np.random.default_rng(0).poisson(0.7, (4000, 1000)).astype(float))
    cells, genes = [f"c{i}" for i in range(4000)], list(demo.genes.names[:1000])
    path = written(annotated(form(counts.log1p()), cells, genes, layers={"counts": form(counts)}), tmp_path / "a.h5ad")
    load(written(annotated(form(counts[:30]), cells[:30], genes), tmp_path / "b.h5ad"))  # Compiling takes memory too.
    tracemalloc.start()
    dataset = load(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (dataset.matrix[:] != counts).nnz == 0
    assert peak < 0.8 * counts.nnz * 8


def test_a_sample_reaches_the_end_of_a_large_matrix(tmp_path):
    with h5py.File(tmp_path / "a.h5", "w") as file:
        values = file.create_dataset("X", (100_000, 100), "f4", chunks=(500, 100))
        values[90_000:] = 3
        assert set(Stored(values).sample()) == {3}
