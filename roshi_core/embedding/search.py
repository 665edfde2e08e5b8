"""Nearest neighbours among points: exact for few, and within the nearest k-means groups for many."""

import numpy as np

from roshi_core.progress import Progress, silent

EXACT_POINTS = 10_000
PROBED_GROUPS = 16
_BLOCK = 32_768


def nearest(
    points: np.ndarray, queries: np.ndarray, count: int, progress: Progress = silent
) -> tuple[np.ndarray, np.ndarray]:
    """For each query, the positions of its `count` nearest points and their distances. -1 pads the positions."""
    import faiss

    points = np.ascontiguousarray(points, np.float32)
    index = faiss.IndexFlatL2(points.shape[1])
    if len(points) > EXACT_POINTS:
        index = faiss.IndexIVFFlat(index, points.shape[1], int(2 * np.sqrt(len(points))))
        index.nprobe, index.cp.niter, index.cp.max_points_per_centroid = PROBED_GROUPS, 5, 40
        index.train(points)
    index.add(points)
    found, squares = np.empty((len(queries), count), np.int32), np.empty((len(queries), count), np.float32)
    for start in range(0, len(queries), _BLOCK):
        progress(start / len(queries), "Finding each cell's neighbours")
        block = slice(start, start + _BLOCK)
        squares[block], found[block] = index.search(np.ascontiguousarray(queries[block], np.float32), count)
    return found, np.sqrt(np.maximum(squares, 0))


def nearest_others(points: np.ndarray, count: int, progress: Progress = silent) -> tuple[np.ndarray, np.ndarray]:
    """As `nearest`, for each of the points among the others."""
    found, distances = nearest(points, points, count + 1, progress)
    # Among identical points, a point need not come first in its own list, or be on it at all.
    dropped = found == np.arange(len(points))[:, None]
    dropped[:, -1] |= ~dropped.any(1)
    return found[~dropped].reshape(-1, count), distances[~dropped].reshape(-1, count)
