"""Ways into a focus."""

from functools import partial

import numpy as np
import streamlit as st

from roshi_core.analysis.focus import cells_in, focus_of
from roshi_core.analysis.workbench.selections import holding_type, same_type
from roshi_core.model.decisions import MIN_FOCUS_CELLS
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.actions import action_button
from roshi_ui.widgets.choices import select

ICON = ":material/center_focus_strong:"
MEANING = "Look at some cells alone, with a map and populations of their own. Labels do not change."


def focus_on(workspace: Workspace, cells: np.ndarray, name: str | None = None) -> None:
    """Without a name, the focus is called after the type of its cells."""
    cells, annotation = cells & workspace.shown_cells, workspace.annotation
    holder = name if name in annotation.recipe.panel else holding_type(annotation, cells)
    name = name or same_type(annotation, cells) or (f"Part of {holder}" if holder else "Selection")
    focus = focus_of(workspace.dataset, workspace.recipe, cells, name, holder, workspace.open_focus)
    workspace.edit(workspace.recipe.with_focus(focus), f"Made the focus {focus.name}")
    workspace.go_to(focus)


def show_focus_menu(workspace: Workspace) -> None:
    """Offers the types on screen, and the foci made before."""

    def focus_on_type(name: str) -> None:
        focus_on(workspace, workspace.annotation.cells_of(name), name)

    key = f"annotate-focus-{workspace.focus_key}"  # A new key closes it.
    menu = st.popover("Focus", icon=ICON, key=key, on_change="rerun")
    if not menu.open:
        return
    annotation, recipe, size = workspace.in_focus, workspace.recipe, np.count_nonzero(workspace.shown_cells)
    counts = annotation.subtree_counts
    types = [name for name in recipe.tree.names if MIN_FOCUS_CELLS <= counts[name] < size]
    with menu, st.container(width=320, gap="xsmall"):
        st.caption(f"{MEANING} To focus on any other group, select it first.")
        titles = {name: f"{name} ({counts[name]:,})" for name in types}
        empty = "Choose a type" if types else f"No type here has {MIN_FOCUS_CELLS} cells"
        select("Focus on a type", titles, None, focus_on_type, key=f"{key}-type", placeholder=empty)
        others = [focus for focus in recipe.foci if focus.key != workspace.focus_key]
        if others:
            st.caption("Made before")
        for focus in others:
            path = " › ".join(step.name for step in recipe.focus_path(focus))
            cells = counted(int(cells_in(workspace.dataset, focus).sum()), "cell")
            action_button(
                plain(f"{path} · {cells}"),
                partial(workspace.go_to, focus),
                key="focus-open",
                target=focus.key,
                hint="Opens it with its map and populations.",
                width="stretch",
            )
