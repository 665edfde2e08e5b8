"""Names among dots, of a map's groups or a volcano's genes, placed so that they hide neither data nor each other."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from roshi_core.export.figures.text import INK, SMALL, em, text_height, text_width

MOST_HIDDEN = 0.1
"""No name lies over more than this share of any group's dots."""
_STRAY_DOTS = 6
_REACHES = (0.4, 1, 1.7, 2.5, 3.5, 5, 7, 9)  # In sizes of the text.
_ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
_WAYS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def write_names(
    axes: Axes,
    names: Sequence[tuple[str, np.ndarray, int | None]],
    points: np.ndarray,
    groups: np.ndarray,
    **style: Any,
) -> None:
    """Each name comes with the point that it names, and with the group that it may lie on, if any.

    `points` are in a random order, and `groups` are their codes. A name goes on its group if that is large, and else
    to the nearest free place, with a line. One that finds no room is left out, so the important ones come first.
    """
    to_inches = axes.transData + axes.figure.dpi_scale_trans.inverted()
    some = (pd.Series(groups).groupby(groups).cumcount().to_numpy() < 100) | (np.arange(len(groups)) < 3000)
    dots, (codes, members) = to_inches.transform(points[some]), np.unique(groups[some], return_inverse=True)
    of_group = np.eye(len(codes), dtype=np.float32)[members]
    low, high = axes.get_position().get_points()
    anchors = to_inches.transform(np.reshape([point for _, point, _ in names], (-1, 2)))
    boxes = [text.get_window_extent().get_points() / axes.figure.dpi for text in axes.texts]
    lines = np.empty((0, 2))
    for (name, _, group), anchor in zip(names, anchors, strict=True):
        half = SMALL * np.array([text_width(name), text_height(name)]) / 2 + 0.08 * em()
        edges = anchor + np.concatenate([reach * em() * _WAYS for reach in _REACHES])
        outwards = np.tile(_WAYS / np.abs(_WAYS).max(axis=1, keepdims=True), (len(_REACHES), 1))
        centres, edges = np.vstack([anchor, edges + outwards * half]), np.vstack([anchor, edges])
        hidden = _are_within(dots, centres, half + 0.1 * em()).astype(np.float32) @ of_group
        is_free = hidden.sum(axis=1) <= _STRAY_DOTS
        is_free[0] = group is not None and hidden[0, codes == group].sum() >= 0.8 * hidden[0].sum()
        is_free &= (hidden <= MOST_HIDDEN * of_group.sum(axis=0)).all(axis=1)
        is_free &= ((centres - half >= low) & (centres + half <= high)).all(axis=1)
        paths = anchor + np.linspace(0, 1, 12)[:, None, None] * (edges - anchor)
        crossings = _are_within(np.vstack([lines, anchors]), centres, half).any(axis=1)
        crossings |= (
            _are_within(lines, np.concatenate(paths[2:]), np.full(2, 0.25 * em()))
            .any(axis=1)
            .reshape(10, -1)
            .any(axis=0)
        )
        for box in boxes:
            is_free &= ((centres + half < box[0]) | (centres - half > box[1])).any(axis=1)
            crossings |= ((paths > box[0]) & (paths < box[1])).all(axis=2).any(axis=0)
        # A name close to other cells would seem to be theirs.
        others = dots[np.linalg.norm(dots - anchor, axis=1) > 1.5 * em()]
        misleads = np.minimum(_are_within(others, centres, half + 0.8 * em()).sum(axis=1) / 10, 4)
        costs = np.linalg.norm(edges - anchor, axis=1) / em() + hidden.sum(axis=1) + misleads + 8 * crossings
        costs[0] = 0
        if not is_free.any():
            continue
        best = np.argmin(np.where(is_free, costs, np.inf))
        boxes.append(np.array([centres[best] - half, centres[best] + half]))
        lines = np.vstack([lines, paths[:, best]])
        ground = {"boxstyle": "round,pad=0.1", "facecolor": "white", "edgecolor": "none", "alpha": 0.6}
        centre, *line = to_inches.inverted().transform([centres[best], anchor, edges[best]])
        axes.text(
            centre[0], centre[1], name, ha="center", va="center", size="small", bbox=None if best else ground, **style
        )
        if best:
            axes.plot(*np.transpose(line), color=INK, linewidth=0.3)


def _are_within(points: np.ndarray, centres: np.ndarray, half: np.ndarray) -> np.ndarray:
    """Boxes by points."""
    across, down = (np.abs(centres[:, [side]] - points[:, side]) < half[side] for side in (0, 1))
    return across & down


def densest(points: np.ndarray) -> np.ndarray:
    """The one of a few hundred points in the unit square that has most others around it."""
    spread = np.median(np.linalg.norm(points - np.median(points, axis=0), axis=1))
    reach = np.clip(spread, 0.05, 0.2)  # A wide group's rim is often denser than its middle.
    return points[np.argmax(np.maximum(reach - np.linalg.norm(points[:, None] - points, axis=2), 0).sum(axis=1))]
