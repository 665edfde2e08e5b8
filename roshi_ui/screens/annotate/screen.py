"""Where each part of the Annotate screen goes."""

from pathlib import Path

import streamlit as st

from roshi_ui.screens.annotate.coloured_map import show_coloured_map
from roshi_ui.screens.annotate.history import note_changes, show_history
from roshi_ui.screens.annotate.markers import show_markers
from roshi_ui.screens.annotate.removal import removal_on_trial, show_removal_maps
from roshi_ui.screens.annotate.side import bring_tab_forward, show_side
from roshi_ui.screens.annotate.state import current_view
from roshi_ui.screens.annotate.thresholds import show_method, show_thresholds
from roshi_ui.screens.annotate.tree import show_tree
from roshi_ui.state.workspace import Workspace

_STYLE = f"<style>{Path(__file__).with_suffix('.css').read_text('utf-8')}</style>"


def show_annotate(workspace: Workspace) -> None:
    view, annotation = current_view(workspace), workspace.in_focus
    note_changes(workspace, view, workspace.annotation)  # An edit in a focus can change cells outside it.

    bring_tab_forward(workspace, view)

    st.html(_STYLE)
    left, middle, right = st.container(key="annotate").columns([23, 46, 31], gap="small")
    with middle, st.container(gap="xsmall"):
        with st.container(gap="xsmall"):
            if removal := removal_on_trial(workspace, view):
                show_removal_maps(workspace, removal)
            else:
                show_coloured_map(workspace, view, annotation)
        show_history(workspace, view, on_trial=removal is not None)
        show_markers(workspace, view, workspace.annotation)  # A list competes for all cells.
    with left, st.container(gap="xsmall"):
        show_tree(workspace, view, annotation)
        show_method(workspace)
        show_thresholds(workspace, view, annotation)
    with right, st.container(key="side-column", gap="xsmall"):
        show_side(workspace, view, annotation)
