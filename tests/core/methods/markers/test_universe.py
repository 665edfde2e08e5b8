from dataclasses import replace

import numpy as np
import pytest

from roshi_core.methods.markers.paper.universe import expressed_genes


@pytest.mark.parametrize("negative_share", [0, 0.3])
def test_the_universe_has_the_genes_that_sum_to_more_than_zero(demo, negative_share):
    rng, matrix = np.random.default_rng(0), demo.matrix[:]
    matrix.data[rng.random(matrix.nnz) < negative_share] *= -1
    dataset = replace(demo, matrix=matrix)
    for size, n_genes in ((0, 300), (1, 300), (40, 300), (2700, 300), (500, 1)):
        cells, genes = np.sort(rng.permutation(demo.n_cells)[:size]), rng.permutation(matrix.shape[1])[:n_genes]
        expected = genes[matrix[cells].sum(axis=0).A1[genes] > 0]
        assert expressed_genes(dataset, genes.tolist(), cells) == set(expected)
