import numpy as np
import pytest
import scipy.sparse as sp
from scipy.special import log_ndtr, ndtr
from scipy.stats import mannwhitneyu

from roshi_core.methods.markers.paper.confidence import top_two
from roshi_core.methods.markers.paper.rank_test import rank_test
from roshi_core.model.ranked_matrix import RankedMatrix


def simple_p(values, genes, universe, min_genes):
    listed, rest = values[genes], values[sorted(set(universe) - set(genes))]
    distinct = len(set(values[universe]))
    if min(len(listed), len(rest)) < min_genes or distinct == 1:
        return 1.0
    exact = max(len(listed), len(rest)) < 50 and distinct == len(universe)
    return mannwhitneyu(listed, rest, alternative="greater", method="exact" if exact else "asymptotic").pvalue


def random_values(rng, kind, shape):
    values = {
        "counts": lambda: rng.poisson(rng.gamma(0.5, 2, shape)),
        "continuous": lambda: rng.gamma(1, 1, shape),
        "sparse continuous": lambda: rng.gamma(1, 1, shape) * (rng.random(shape) < 0.3),
        "some negative": lambda: rng.poisson(1.5, shape) - 1,
    }[kind]().astype(np.float32)
    values[0] = 0
    return values


@pytest.mark.parametrize("kind", ["counts", "continuous", "sparse continuous", "some negative"])
@pytest.mark.parametrize("seed", range(5))
def test_p_values_equal_scipys(kind, seed):
    rng = np.random.default_rng(seed)
    genes, min_genes = (25, 60, 160)[seed % 3], (5, 1)[seed % 2]
    values = random_values(rng, kind, (12, genes))
    lists = [sorted(rng.choice(genes, rng.integers(1, genes // 2), replace=False)) for _ in range(4)] + [[]]
    universe, matrix = sorted({gene for genes in lists for gene in genes}), sp.csr_matrix(values)
    cells = np.array([0, 2, 3, 7, 11])

    got = ndtr(rank_test(RankedMatrix.of(matrix), cells, lists, min_genes))

    expected = [[simple_p(values[cell].astype(float), g, universe, min_genes) for g in lists] for cell in cells]
    np.testing.assert_allclose(got, expected, rtol=1e-9)


def test_long_lists_do_not_underflow():
    matrix = sp.csr_matrix(np.repeat([[2, 1]], 2000, axis=1).astype(np.float32))
    log_p = log_ndtr(rank_test(RankedMatrix.of(matrix), np.array([0]), [range(2000), range(2000, 4000)], 5))
    assert -2100 < log_p[0, 0] < -1900


def test_top_two_takes_the_first_of_a_tie():
    best, first, second = top_two(np.array([[-1.0, -3, -3], [-5, -1, -2], [0, 0, 0]]).T)
    assert (best.tolist(), first.tolist(), second.tolist()) == ([1, 0, 0], [-3, -5, 0], [-3, -2, 0])
