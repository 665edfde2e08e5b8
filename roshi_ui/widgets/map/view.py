"""The Python side of the map."""

from pathlib import Path

import numpy as np
import streamlit as st

from roshi_core.analysis.workbench.selections import combine
from roshi_ui.state.coordinates import is_in_tissue, map_coordinates
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.component import Blob, Component, Event
from roshi_ui.widgets.map.colouring import Colouring
from roshi_ui.widgets.map.lasso import inside
from roshi_ui.widgets.map.scatter import Axis

_MAP = Component(
    "map", Path(__file__).parent, "cells.js", "paint.js", "names.js", "axes.js", "gestures.js", "map.js", "map.css"
)


def show_map(
    workspace: Workspace,
    colouring: Colouring,
    *,
    key: str,
    height: int | str = 480,
    coordinates: np.ndarray | None = None,
    axes: tuple[Axis, Axis] | None = None,
    highlight: np.ndarray | None = None,
    outline: np.ndarray | None = None,
    legend: bool = True,
) -> None:
    """Draw every cell. A click sets `workspace.clicked_cell` and a lasso `workspace.selection`, before the rerun.

    `height` is in pixels, or a CSS length, and includes the legend. `coordinates` has a row per cell of the dataset;
    rows with NaN are not drawn. `highlight` and `outline` are true or false per cell: cells outside `highlight` turn
    faint, and those in `outline` get a line around them.
    Maps of the same coordinates on one screen move together. `axes` are those of a `Scatter` that gave the coordinates.
    """
    points = _points(map_coordinates(workspace) if coordinates is None else coordinates, key)
    selection = workspace.selection

    def on_event(event: Event) -> None:
        if event["kind"] == "click":
            workspace.clicked_cell = int(event["cell"])
        elif event["kind"] == "clear":
            workspace.selection = None
        else:
            caught = inside(points.array, np.array(event["polygon"], np.float32))
            workspace.selection = combine(workspace.selection, caught, event["kind"])

    state = {
        "title": colouring.title,
        "names": colouring.names,
        "colours": colouring.colours,
        "limits": colouring.limits,
        "missing": colouring.missing,
        "legend": legend,
        "named": coordinates is not None or not is_in_tissue(workspace),  # In a tissue, no type has one place.
        "axes": axes,
        "height": height if isinstance(height, str) else f"{height}px",
        "clicked": None if workspace.clicked_cell is None else int(workspace.clicked_cell),
        "selected": 0 if selection is None else int(np.count_nonzero(selection)),
    }
    masks = {"selection": selection, "highlight": highlight, "outlined": outline, "manual": colouring.manual}
    bits = {name: Blob.of(np.packbits(mask, bitorder="little")) for name, mask in masks.items() if mask is not None}
    _MAP.show(key, state, on_event, {"points": points, "codes": Blob.of(colouring.codes), **bits})


def _points(coordinates: np.ndarray, key: str) -> Blob:
    """Hashing a million positions on every rerun would be felt, so the same array keeps its blob."""
    source, blob = st.session_state.get(f"{key}-points", (None, None))
    if source is not coordinates:
        blob = Blob.of(np.asarray(coordinates, np.float32)[:, :2])
        st.session_state[f"{key}-points"] = (coordinates, blob)
    return blob
