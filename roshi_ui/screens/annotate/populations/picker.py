"""Select cells by type, state, status or any column."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import streamlit as st

from roshi_core.analysis.states.calls import call_state
from roshi_core.analysis.workbench.clusters import as_groups
from roshi_core.analysis.workbench.selections import Combination, combine
from roshi_core.model.annotation import STATUS_LABELS, DecidedBy
from roshi_core.model.quality import quality_measures
from roshi_core.model.states import offered_states
from roshi_core.support.errors import InputError
from roshi_ui.state.workspace import Workspace

Chooser = Callable[[], np.ndarray]
"""Gives the chosen cells. It reads the widgets when called, so a value typed just before a click counts."""

COMBINATIONS: dict[Combination, str] = {
    "New": "Selects these cells in place of the selection.",
    "Add": "Adds these cells to the selection.",
    "Subtract": "Takes these cells out of the selection.",
    "Within": "Keeps only those selected cells that are also among these.",
}
QUALITY_NAMES = {"genes": "Genes per cell", "counts": "Counts per cell", "mitochondrial_share": "Mitochondrial share"}


def show_picker(workspace: Workspace) -> None:
    ways = {"Type": _by_type, "State": _by_state, "Status": _by_status, "Column": _by_column}
    way = st.segmented_control(
        "Select by", list(ways), default="Type", required=True, key="pick-by", width="stretch", persist_state="session"
    )
    chosen = ways[way or "Type"](workspace)

    def select(how: Combination) -> None:
        cells = chosen() & workspace.shown_cells
        if not cells.any():
            raise InputError("No cell fits that choice, so the selection is as it was.")
        workspace.selection = combine(workspace.selection, cells, how)

    if workspace.selection is None:
        st.button("Select", "pick-New", "Marks these cells on the map.", select, ("New",), type="primary")
        return
    with st.container(horizontal=True, gap="xsmall"):
        for how, hint in COMBINATIONS.items():
            st.button(how, f"pick-{how}", hint, select, (how,), width="stretch")


def _several(label: str, options: list[str], key: str, cells_of: Callable[[list[str]], np.ndarray]) -> Chooser:
    st.multiselect(label, options, key=key, placeholder=f"Choose {label.lower()}", label_visibility="collapsed")
    return lambda: cells_of(st.session_state[key])


def _by_type(workspace: Workspace) -> Chooser:
    annotation = workspace.in_focus
    types = [label for label, count in annotation.subtree_counts.items() if count and label not in STATUS_LABELS]
    return _several("Types, with their subtypes", types, "pick-types", lambda names: annotation.cells_of(*names))


def _by_state(workspace: Workspace) -> Chooser:
    offered = offered_states(workspace.recipe.states)

    def cells_of(names: list[str]) -> np.ndarray:
        calls = [call_state(workspace.dataset, workspace.recipe, offered[name]) for name in names]
        if problem := next((call.problem for call in calls if call.problem), None):
            raise InputError(problem)
        return np.any([np.zeros(workspace.dataset.n_cells, bool), *(call.cells for call in calls)], 0)

    return _several("States", list(offered), "pick-states", cells_of)


def _by_status(workspace: Workspace) -> Chooser:
    annotation = workspace.annotation
    statuses: dict[str, Chooser] = {
        "unknown": lambda: annotation.cells_of("unknown"),
        "uncertain": lambda: annotation.cells_of("uncertain"),
        "filtered": lambda: annotation.cells_of("filtered"),
        "assigned": lambda: ~annotation.cells_of(*STATUS_LABELS),
        "labelled manually": lambda: annotation.decided_by == DecidedBy.manual,
    }
    if doublets := workspace.result("doublets"):
        statuses["likely doublet"] = (doublets.table["doublet_status"] == "doublet").to_numpy
    nobody = np.zeros(workspace.dataset.n_cells, bool)
    return _several(
        "Statuses", list(statuses), "pick-statuses", lambda names: np.any([nobody, *(statuses[n]() for n in names)], 0)
    )


def _by_column(workspace: Workspace) -> Chooser:
    quality = quality_measures(workspace.dataset)
    columns = workspace.all_columns() | {title: quality[name] for name, title in QUALITY_NAMES.items()}
    name = st.selectbox("Column", list(columns), key="pick-column", label_visibility="collapsed")
    column = columns[name]
    groups = as_groups(column)
    if pd.api.types.is_numeric_dtype(column) and (groups is None or len(groups.categories) > 40):
        return _by_range(column.to_numpy(float, na_value=np.nan), f"pick-range-{name}")
    if groups is not None:
        return _several("Values", list(groups.categories), f"pick-values-{name}", groups.isin)
    st.text_input("Text that it contains", key="pick-text", help="This column has too many values to list.")

    def containing() -> np.ndarray:
        found = column.astype("string").str.contains(st.session_state["pick-text"].strip(), case=False, regex=False)
        return found.to_numpy(bool, na_value=False)

    return containing


def _by_range(values: np.ndarray, key: str) -> Chooser:
    known = values[np.isfinite(values)]
    ends = (known.min(), known.max()) if len(known) else (0, 0)
    with st.container(horizontal=True, wrap=False):
        for label, end in zip(("From", "To"), ends, strict=True):
            st.number_input(label, value=None, format="%g", key=f"{key}-{label}", placeholder=f"{end:.6g}")

    def within() -> np.ndarray:
        low, high = st.session_state[f"{key}-From"], st.session_state[f"{key}-To"]
        return (values >= (-np.inf if low is None else low)) & (values <= (np.inf if high is None else high))

    return within
