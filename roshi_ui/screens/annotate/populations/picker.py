"""Select cells by their label or by a column. Ranges of numbers are the gate's task."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import streamlit as st

from roshi_core.analysis.workbench.clusters import as_groups
from roshi_core.analysis.workbench.selections import Combination, combine
from roshi_core.model.annotation import DecidedBy
from roshi_core.support.errors import InputError
from roshi_ui.state.workspace import Workspace

COMBINATIONS: dict[Combination, str] = {
    "New": "Selects these cells in place of the selection.",
    "Add": "Adds these cells to the selection.",
    "Subtract": "Takes these cells out of the selection.",
    "Within": "Keeps only those selected cells that are also among these.",
}
LABEL, MANUAL = "Label, with its subtypes", "(labelled by you)"


def show_picker(workspace: Workspace) -> None:
    annotation, columns = workspace.in_focus, workspace.all_columns()
    name = st.selectbox("Select by", [LABEL, *columns], key="pick-by", persist_state="session")
    key, groups = f"pick-{name}", None if name == LABEL else as_groups(columns[name])

    def chosen() -> np.ndarray:
        picked = st.session_state[key]
        if name == LABEL:
            manual = (annotation.decided_by == DecidedBy.manual) & (MANUAL in picked)
            return annotation.cells_of(*(label for label in picked if label != MANUAL)) | manual
        if groups is not None:
            return groups.isin(picked)
        found = columns[name].astype("string").str.contains(picked.strip(), case=False, regex=False)
        return found.to_numpy(bool, na_value=False)

    if name == LABEL or groups is not None:
        labels = [*(label for label, count in annotation.subtree_counts.items() if count), MANUAL]
        st.multiselect("Values", labels if groups is None else groups.categories, key=key, label_visibility="collapsed")
    elif pd.api.types.is_numeric_dtype(columns[name]):
        st.caption("To select by a number, switch on Gate above the map.")
        return
    else:
        st.text_input("Text that it contains", key=key, help="This column has too many values to list.")
    show_select_buttons(workspace, "pick", chosen)


def show_select_buttons(workspace: Workspace, key: str, chosen: Callable[[], np.ndarray]) -> None:
    """`chosen` is called at the click, so a value that was typed just before it counts."""

    def select(how: Combination) -> None:
        if not (cells := chosen() & workspace.shown_cells).any():
            raise InputError("No cell fits that choice, so the selection is as it was.")
        workspace.selection = combine(workspace.selection, cells, how)

    with st.container(horizontal=True, gap="xsmall"):
        for how, hint in COMBINATIONS.items():
            if how == "New" or workspace.selection is not None:
                st.button("Select" if how == "New" else how, f"{key}-{how}", hint, select, (how,), width="stretch")
