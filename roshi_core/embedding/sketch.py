"""Choose the cells that stand for a large dataset on the map, and place the others among them."""

import numpy as np

from roshi_core.embedding.search import nearest
from roshi_core.support.progress import Progress, part_of, silent
from roshi_core.support.threads import in_blocks

SKETCH_CELLS = 100_000
POORLY_COVERED_SHARE = 0.15
COVERING_NEIGHBOURS = 15
PLACING_NEIGHBOURS = 8
PLACING_REACH = 0.5
"""In units of the map, where islands lie several units apart."""


def choose_sketch(points: np.ndarray, size: int, progress: Progress = silent) -> np.ndarray:
    """The positions of `size` of the points, which must be more, and in random order.

    Most are a fair sample. The rest are those that the sample covers worst: a rare type has too few cells in it to
    make an island, so its cells must reach into another type for their neighbours.
    """
    fair = size - int(size * POORLY_COVERED_SHARE)
    reach = nearest(points[:fair], points[fair:], COVERING_NEIGHBOURS, progress)[1][:, -1]
    return np.r_[np.arange(fair), fair + np.sort(np.argsort(-reach, kind="stable")[: size - fair])]


def place_by_neighbours(
    points: np.ndarray, sketch: np.ndarray, sketch_map: np.ndarray, progress: Progress = silent
) -> np.ndarray:
    """A position for every point, from those of its nearest points in the sketch.

    A plain mean would strand a cell between two islands if its neighbours lie on both. Starting from that mean, the
    position moves to where most of their weight is.
    """
    coordinates = np.empty((len(points), 2), np.float32)
    coordinates[sketch] = sketch_map
    others = np.delete(np.arange(len(points)), sketch)
    found, distances = nearest(points[sketch], points[others], PLACING_NEIGHBOURS, part_of(progress, 0, 0.8))

    def place(block: slice) -> None:
        anchors = sketch_map[found[block]]
        closeness = np.where(found[block] < 0, 0, (distances[block] + np.float32(1e-4)) ** -2)
        weights = closeness
        for _ in range(5):
            position = np.einsum("cn,cnd->cd", weights, anchors) / weights.sum(1, keepdims=True)
            offsets = (anchors - position[:, None]) / PLACING_REACH
            weights = closeness / (1 + np.einsum("cnd,cnd->cn", offsets, offsets)) ** 2
        coordinates[others[block]] = position

    in_blocks(place, len(others))
    return coordinates
