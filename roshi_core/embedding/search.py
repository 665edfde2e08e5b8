"""Nearest neighbours among points: exact for few, and within the nearest k-means groups for many.

This is an inverted file, as in faiss. In 20 dimensions it is about twice as fast as faiss at the same recall, because
it measures a run of points at once, and it brings no OpenMP runtime into the server.
"""

import numba
import numpy as np

from roshi_core.support.progress import Progress, silent
from roshi_core.support.threads import in_blocks

EXACT_POINTS = 10_000
PROBED_GROUPS = 14
_RUN, _LANES, _AXES = 512, 32, 5
"""Points are measured a run at a time: in whole vector registers, and along several axes in each pass."""


def nearest(
    points: np.ndarray, queries: np.ndarray, count: int, progress: Progress = silent, probed: int = PROBED_GROUPS
) -> tuple[np.ndarray, np.ndarray]:
    """For each query, the positions of its `count` nearest points and their distances, padded with -1 and infinity."""
    groups, probes = np.zeros(len(points), np.int32), np.zeros((len(queries), 1), np.int32)
    n_groups = 1
    if len(points) > EXACT_POINTS:
        n_groups = int(np.sqrt(len(points)) * 1.5)
        centres = group_centres(points, n_groups)
        probes = nearest(centres, queries, probed, lambda _, step: progress(0, step))[0]
        groups = (probes if queries is points else nearest(centres, points, 1)[0])[:, 0]
    members = np.argsort(groups, kind="stable")
    starts = np.searchsorted(groups[members], np.arange(n_groups + 1))
    axes, width = points.shape[1], points.shape[1] + -points.shape[1] % _AXES
    columns = np.zeros((width, len(points) + _LANES), np.float32)
    columns[:axes, : len(points)] = points[members].T
    positions = np.append(members, -1).astype(np.int32)
    found, distances = np.empty((len(queries), count), np.int32), np.empty((len(queries), count), np.float32)
    order = np.argsort(probes[:, 0], kind="stable")  # Queries in a row then read the same points, from the CPU's cache.

    def search(block: slice) -> None:
        progress(block.start / len(queries), "Finding each cell's neighbours")
        rows = order[block]
        padded = np.zeros((len(rows), width), np.float32)
        padded[:, :axes] = queries[rows]
        places, squares = np.full((len(rows), count), -1, np.int32), np.full((len(rows), count), np.inf, np.float32)
        for visited in np.ascontiguousarray(probes[rows].T):
            turns = np.argsort(visited, kind="stable")
            _scan(columns, starts, padded, visited, turns, np.empty(_RUN, np.float32), places, squares)
        found[rows], distances[rows] = positions[places], np.sqrt(squares)

    in_blocks(search, len(queries), 2048)
    return found, distances


def nearest_others(
    points: np.ndarray, count: int, progress: Progress = silent, probed: int = PROBED_GROUPS
) -> tuple[np.ndarray, np.ndarray]:
    """As `nearest`, for each of the points among the others."""
    found, distances = nearest(points, points, count + 1, progress, probed)
    # Among identical points, a point need not come first in its own list, or be on it at all.
    dropped = found == np.arange(len(points))[:, None]
    dropped[:, -1] |= ~dropped.any(1)
    return found[~dropped].reshape(-1, count), distances[~dropped].reshape(-1, count)


def exactly_nearest_others(points: np.ndarray, weights: np.ndarray, count: int) -> np.ndarray:
    """For few points with many weighted axes: in double precision, with a tie going to the earlier point."""
    products = (points * weights.astype(float)) @ points.T
    distances = products.diagonal() - 2 * products  # Squared, less a constant for each row.
    np.fill_diagonal(distances, np.inf)
    found = np.empty((len(points), min(count, max(len(points) - 1, 0))), np.int32)
    for column in found.T:
        column[:] = distances.argmin(axis=1)
        distances[np.arange(len(points)), column] = np.inf
    return found


def group_centres(points: np.ndarray, count: int) -> np.ndarray:
    """A few rounds of k-means on a sample. The groups only have to be compact."""
    sample = points[np.random.default_rng(0).permutation(len(points))[: 40 * count]]
    centres = sample[:count].astype(np.float32)
    for _ in range(5):
        groups = nearest(centres, sample, 1)[0][:, 0]
        sizes, sums = np.bincount(groups, minlength=count)[:, None], np.zeros_like(centres)
        np.add.at(sums, groups, sample)
        np.divide(sums, sizes, out=centres, where=sizes > 0)
    return centres


@numba.njit(nogil=True, cache=True)
def _scan(
    columns: np.ndarray,
    starts: np.ndarray,
    queries: np.ndarray,
    groups: np.ndarray,
    turns: np.ndarray,
    run: np.ndarray,
    places: np.ndarray,
    squares: np.ndarray,
) -> None:
    """Update each query's nearest columns, and their squared distances, with those of one more group."""
    last = places.shape[1] - 1
    for query in turns:
        group, worst = groups[query], squares[query, last]
        for start in range(starts[group], starts[group + 1], _RUN):
            length, first = min(_RUN, starts[group + 1] - start), np.uint64(start)
            padded = np.uint64(length + -length % _LANES)
            for i in range(padded):
                run[i] = 0
            for axis in range(0, len(columns), _AXES):
                a, b, c = queries[query, axis], queries[query, axis + 1], queries[query, axis + 2]
                d, e = queries[query, axis + 3], queries[query, axis + 4]
                for i in range(padded):
                    at = first + i
                    square = run[i] + (columns[axis, at] - a) ** 2 + (columns[axis + 1, at] - b) ** 2
                    square = square + (columns[axis + 2, at] - c) ** 2 + (columns[axis + 3, at] - d) ** 2
                    run[i] = square + (columns[axis + 4, at] - e) ** 2
            nearer = np.int32(0)
            for i in range(padded):
                nearer = np.int32(nearer | np.int32(run[i] < worst))
            for i in range(length if nearer else 0):
                if run[i] < worst:
                    rank = last
                    while rank and squares[query, rank - 1] > run[i]:
                        squares[query, rank] = squares[query, rank - 1]
                        places[query, rank] = places[query, rank - 1]
                        rank -= 1
                    squares[query, rank], places[query, rank] = run[i], start + i
                    worst = squares[query, last]
