"""The quick layout: a variant of UMAP (McInnes, Healy and Melville 2018) with other constants and another optimiser.

umap-learn compiles for a minute on a new computer, and takes seconds to import. This is one small kernel.
`python -m benchmarks.map_parts` compares the two.
"""

from functools import partial

import numba
import numpy as np
import scipy.sparse as sp

from roshi_core.support.progress import Progress, silent
from roshi_core.support.threads import in_blocks

EPOCHS, EPOCHS_OF_FEW, FEW_POINTS = 200, 500, 10_000
REPULSION = 5
"""UMAP's negative samples per link. Raising it spreads the islands and closes the gaps between them."""
EARLY_SHARE, EARLY_ATTRACTION = 0.25, 4
"""Links pull harder at first, so that a type gathers in one island before other islands can come between its parts."""
_REPELLERS = 32
_MOMENTUM, _MEMORY = 0.5, 0.9


def lay_out(
    found: np.ndarray, distances: np.ndarray, start: np.ndarray, seed: int, progress: Progress = silent
) -> np.ndarray:
    """Points by 2, from each point's nearest others and a rough first position. The points must be in random order.

    Each epoch moves every point by Adam's rule, from where all were before it, so threads do not change the result.
    """
    graph, rng, count = link_weights(found, distances), np.random.default_rng(seed % 2**64), len(start)
    spread = 4 * (start - start.mean(0)) / max(float(start.std()), 1e-9)
    position = np.ascontiguousarray((spread + rng.normal(0, 0.01, start.shape)).T, np.float32)
    force, velocity, power = np.zeros((3, 2, count), np.float32)
    epochs = EPOCHS_OF_FEW if count <= FEW_POINTS else EPOCHS
    for epoch in range(epochs):
        progress(epoch / epochs, "Drawing the map")
        pull = np.float32(EARLY_ATTRACTION if epoch < EARLY_SHARE * epochs else 1)
        # In a random order, consecutive points are a fair sample, and far quicker to read than scattered ones.
        repellers = rng.integers(count, size=count, dtype=np.int32)
        given = (graph.indptr, graph.indices, graph.data, np.pad(position, ((0, 0), (0, _REPELLERS)), "wrap"))
        in_blocks(partial(_forces, *given, repellers, pull, force), count)
        velocity += (1 - _MOMENTUM) * (force - velocity)
        power += max(1 - _MEMORY, 1 / (epoch + 1)) * (force**2 - power)
        position += (1 - epoch / epochs) * velocity / (np.sqrt(power) + 1e-7)
    return np.ascontiguousarray(position.T)


def link_weights(found: np.ndarray, distances: np.ndarray) -> sp.csr_matrix:
    """UMAP's fuzzy graph. A point's links fade beyond its nearest, at the rate that makes them sum to log2 of k."""
    count, width = found.shape
    beyond = np.where(found < 0, np.float32(np.inf), distances - np.nan_to_num(distances[:, :1]))
    exponent = np.zeros((count, 1), np.float32)
    for step in 2.0 ** np.arange(3, -9, -1):  # Bisects the rate's logarithm.
        sums = np.exp(-beyond * np.exp(exponent)).sum(1, keepdims=True)
        exponent += np.where(sums > np.log2(width + 1), step, -step)
    weights = np.exp(-beyond * np.exp(exponent))
    one_way = sp.csr_matrix((weights.ravel(), found.clip(0).ravel(), np.arange(count + 1) * width), (count, count))
    back = one_way.T.tocsr()
    return one_way + back - one_way.multiply(back)


@numba.njit(nogil=True, cache=True, fastmath=True, error_model="numpy")
def _forces(
    starts: np.ndarray,
    linked: np.ndarray,
    weights: np.ndarray,
    position: np.ndarray,
    repellers: np.ndarray,
    pull: np.float32,
    force: np.ndarray,
    block: slice,
) -> None:
    """The gradient of UMAP's loss for some points. No repeller pushes by more than 4 along an axis, as in UMAP."""
    xs, ys = position[0], position[1]
    zero, one, two, most, least = np.float32(0), np.float32(1), np.float32(2), np.float32(4), np.float32(1e-3)
    for point in range(block.start, block.stop):
        x, y = xs[point], ys[point]
        pull_x = pull_y = push_x = push_y = degree = zero
        for link in range(np.uint32(starts[point]), np.uint32(starts[point + 1])):  # Unsigned indices go unchecked.
            other = np.uint32(linked[link])
            dx, dy = xs[other] - x, ys[other] - y
            strength = weights[link] / (one + dx * dx + dy * dy)
            pull_x, pull_y, degree = pull_x + strength * dx, pull_y + strength * dy, degree + weights[link]
        for repeller in range(np.uint32(repellers[point]), np.uint32(repellers[point] + _REPELLERS)):
            dx, dy = x - xs[repeller], y - ys[repeller]
            square = dx * dx + dy * dy
            strength = two / ((least + square) * (one + square))
            push_x += min(max(strength * dx, -most), most)
            push_y += min(max(strength * dy, -most), most)
        push = degree * REPULSION / _REPELLERS
        force[0, point] = 4 * pull * pull_x + push * push_x
        force[1, point] = 4 * pull * pull_y + push * push_y
