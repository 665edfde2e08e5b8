"""Reach any cell without the map: by its label, its name or its number."""

from functools import partial

import numpy as np
import streamlit as st

from roshi_core.analysis.workbench.selections import find_cell
from roshi_core.model.annotation import Annotation
from roshi_core.support.errors import InputError
from roshi_ui.state.view_state import follows
from roshi_ui.state.workspace import Workspace


def show_cell_finder(workspace: Workspace, annotation: Annotation) -> None:
    cell = workspace.clicked_cell
    label = None if cell is None else annotation.labels[annotation.codes[cell]]

    def go(label: str | None, step: int) -> None:
        """To the next or previous cell with this label, round and round."""
        if label is None:
            workspace.clicked_cell = None
            return
        cells = np.flatnonzero(annotation.codes == annotation.labels.index(label))
        place = np.searchsorted(cells, workspace.clicked_cell or 0) + step if step else 0
        workspace.clicked_cell = int(cells[place % len(cells)])

    def search(text: str | None) -> None:
        if text is None or text in annotation.labels:
            go(text, 0)
        elif workspace.shown_cells[found := find_cell(workspace.dataset, text)]:
            workspace.clicked_cell = found
        else:
            raise InputError(f"The cell {workspace.dataset.cell_names[found]} lies outside the focus.")

    labels = [name for name, n in annotation.counts.items() if n and not (workspace.focus and name == "filtered")]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        chosen, words = follows("cell-label", label, search), "Find a cell: label, name or number"
        st.selectbox(
            words, labels, None, placeholder=words, accept_new_options=True, label_visibility="collapsed", **chosen
        )
        for icon, word, step in (("chevron_left", "previous", -1), ("chevron_right", "next", 1)):
            hint, move = f"The {word} cell with this label", partial(go, label, step)
            st.button(f":material/{icon}:", f"{word}-cell", hint, move, type="tertiary", disabled=cell is None)
