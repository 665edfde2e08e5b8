"""The one-sided Mann-Whitney test of each list against the rest of a gene universe, within every cell."""

from collections.abc import Sequence
from functools import lru_cache

import numba
import numpy as np
from scipy.special import ndtri

from roshi_core.model.ranked_matrix import Picked, RankedMatrix

EXACT_BELOW = 50


def rank_test(matrix: RankedMatrix, cells: np.ndarray, lists: Sequence[Sequence[int]], min_genes: int) -> np.ndarray:
    """Cells by lists: z, the normal quantile of p, which is far quicker than p. The universe is the lists' union."""
    universe = np.unique(np.concatenate([np.array(genes, np.int64) for genes in lists]))
    sizes = np.array([len(genes) for genes in lists])
    testable = (sizes >= min_genes) & (len(universe) - sizes >= min_genes)
    if not testable.any():
        return np.full((len(cells), len(lists)), np.inf)
    # Genes that are on the same lists share a pattern. A cell's ranks are summed per pattern, then spread to lists.
    patterns, pattern_of = np.unique([np.isin(universe, genes) for genes in lists], axis=1, return_inverse=True)
    pairs, pattern_of = np.argwhere(patterns).astype(np.uint32), pattern_of.ravel().astype(np.uint32)

    def test(picked: Picked) -> np.ndarray:
        sums, ties = np.zeros((len(picked.cells), len(lists))), np.empty(len(picked.cells))
        _rank_sums(picked, pattern_of, np.zeros(patterns.shape[1], np.int64), pairs, sizes, sums, ties)
        return np.where(testable, _z(sums - sizes * (sizes + 1) / 2, sizes, len(universe), ties), np.inf)

    return np.concatenate(matrix.pick(universe, test, cells))


def _z(u: np.ndarray, sizes: np.ndarray, total: int, ties: np.ndarray) -> np.ndarray:
    rest = total - sizes
    spread = np.outer(np.maximum(total + 1 - ties / (total * (total - 1)), 0) ** 0.5, (sizes * rest / 12) ** 0.5)
    with np.errstate(divide="ignore"):  # All values tie: z is infinite and p is 1.
        z = (sizes * rest / 2 + 0.5 - u) / spread
    untied = np.flatnonzero(ties == 0)
    for column in np.flatnonzero((sizes < EXACT_BELOW) & (rest < EXACT_BELOW) & (len(untied) > 0)):
        z[untied, column] = _exact_z(int(sizes[column]), int(rest[column]))[u[untied, column].astype(int)]
    return z


@lru_cache(maxsize=256)
def _exact_z(size: int, rest: int) -> np.ndarray:
    """The quantile of P(U >= u) for each u. The counts are a Gaussian binomial's coefficients, as exact integers."""
    ways = np.zeros(size * rest + 1, object)
    ways[0] = 1
    for step in range(1, size + 1):
        ways[rest + step :] = ways[rest + step :] - ways[: -(rest + step)]
        for start in range(step):
            ways[start::step] = ways[start::step].cumsum()
    tail = ways[::-1].cumsum()[::-1]
    return ndtri((tail / tail[0]).astype(float))


@numba.njit(nogil=True, cache=True)
def _rank_sums(
    picked: Picked,
    pattern_of: np.ndarray,
    pattern_sums: np.ndarray,
    pairs: np.ndarray,
    sizes: np.ndarray,
    sums: np.ndarray,
    ties: np.ndarray,
) -> None:
    """Fill `sums` with each list's sum of mid-ranks, and `ties` with the sum of t³ - t over each cell's ties."""
    values, total = picked.values, len(pattern_of)
    for cell in range(len(ties)):
        first, last = int(picked.ends[cell]), int(picked.ends[cell + 1])
        zeros, negative = total - (last - first), 0
        while negative < last - first and values[last - 1 - negative] < 0:
            negative += 1
        zero_rank, tied, begun = 2 * negative + zeros + 1, zeros**3 - zeros, first  # Twice a mid-rank is whole.
        for end in range(first + 1, last + 1):
            if end == last or values[np.uint64(end)] != values[np.uint64(begun)]:
                count, below = end - begun, last - end + zeros * (values[begun] > 0)
                for entry in range(np.uint64(begun), np.uint64(end)):
                    pattern_sums[pattern_of[np.uint32(picked.places[entry])]] += 2 * below + count + 1 - zero_rank
                tied, begun = tied + count**3 - count, end
        ties[cell] = tied
        for pair in range(len(pairs)):
            sums[cell, pairs[pair, 0]] += pattern_sums[pairs[pair, 1]] / 2
        for pattern in range(len(pattern_sums)):
            pattern_sums[pattern] = 0
        for column in range(len(sizes)):
            sums[cell, column] += sizes[column] * zero_rank / 2
