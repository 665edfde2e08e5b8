"""The calls on the expression map and on a map of the profiles, and against the labels."""

from functools import partial

import streamlit as st

from roshi_core.methods.copy_number.check import CALL_COLOURS, CopyNumber
from roshi_core.methods.copy_number.review import calls_by_label, disagreeing_cells, profile_map
from roshi_core.model.label_groups import label_name
from roshi_core.model.result import Result
from roshi_core.support.folders import APP_FOLDER
from roshi_ui.screens.copy_number.state import MAKER, CopyNumberView
from roshi_ui.state.jobs import result_of
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted
from roshi_ui.widgets.choices import segments
from roshi_ui.widgets.map import Colouring, by_category, by_label, by_value, show_map
from roshi_ui.widgets.tables import count_column, download_table, show_table
from roshi_ui.widgets.tabs import map_height

NO_PROFILES = "This work was saved with the calls alone, not the profiles. Run the check again to see them."
CALL_NAMES = {"cnv": "CNV", "no_cnv": "No CNV", "filtered": "filtered"}
DISAGREE = "Cells without CNV in a type that is mostly tumour, or with CNV in any other: tumour cells, or doublets."


def show_calls(workspace: Workspace, view: CopyNumberView, calls: Result) -> None:
    maps, counts = st.columns([3, 2], gap="medium")
    with maps:
        by = segments("Colour by", ["Call", "Score", "Clone", "Label"], "copy-number-colours")
        colours = view.remember(by, (calls, workspace.annotation), lambda: _colouring(workspace, calls, by))
        expression, profiles = st.columns(2)
        with expression:
            st.markdown("**Map of expression**", help="The same map as on the other screens.")
            show_map(workspace, colours, key="copy-number-expression", height=map_height(450))
        with profiles:
            st.markdown("**Map of copy-number profiles**", help="Normal cells mingle, and each clone stands apart.")
            if (found := CopyNumber.of(calls)) is None:
                st.info(NO_PROFILES)
                points = None
            else:
                points = result_of(workspace, "copy_number_map", workspace.results[MAKER], partial(profile_map, found))
            if points is not None:
                show_map(workspace, colours, key="copy-number-profiles", height=map_height(450), coordinates=points)
    with counts:
        _show_counts(workspace, view, calls)


def _colouring(workspace: Workspace, calls: Result, by: str) -> Colouring:
    if by == "Label":
        return by_label(workspace.annotation)
    if by == "Score":
        return by_value(calls.table["cnv_score"], "Copy-number score")
    if by == "Clone":
        return by_category(calls.table["cnv_clone"], "Clone")
    status = calls.table["cnv_status"].cat.remove_unused_categories().cat.rename_categories(CALL_NAMES)
    return by_category(status, "Call", {CALL_NAMES[call]: colour for call, colour in CALL_COLOURS.items()})


def _show_counts(workspace: Workspace, view: CopyNumberView, calls: Result) -> None:
    annotation, table = workspace.annotation, calls.table
    counts, found = view.remember(
        "counts", (annotation, calls), lambda: (calls_by_label(annotation, table), disagreeing_cells(annotation, table))
    )
    counts = counts.drop(columns="filtered").sort_values("cnv", ascending=False, kind="stable")
    labels = annotation.at_depth()
    counts["Disagree"] = labels[found].remove_unused_categories().value_counts().astype(float)
    shown = counts.rename(index=partial(label_name, annotation), columns=CALL_NAMES).reset_index(names="Label")
    st.markdown("**Label against call**", help="Numbers of cells. Tick labels to select only their disagreements.")
    columns = {name: count_column(None, DISAGREE if name == "Disagree" else None, width=62) for name in shown}
    columns["Label"] = st.column_config.TextColumn(width=235)
    ticked = counts.index[show_table(shown, columns, 10, on_select="rerun").selection.rows]
    chosen = found & labels.isin(ticked) if len(ticked) else found
    with st.container(horizontal=True, vertical_alignment="center"):
        cells, select = counted(chosen.sum(), "disagreeing cell"), partial(setattr, workspace, "selection", chosen)
        st.button(f"Select {cells}", "select-disagreeing", "Shows them on the maps.", select, disabled=not chosen.any())
        download_table(workspace.dataset, "Label against call", shown)
        if workspace.selection is not None:
            st.page_link(APP_FOLDER / "pages" / "annotate.py", label="Name the selection", icon=":material/edit:")
    if not found.any():
        st.success("The calls and the labels agree.", icon=":material/check_circle:")
