"""The right-hand side: the populations, the user's genes, the clicked cell, a type or the states."""

from html import escape

import streamlit as st

from roshi_core.model.annotation import STATUS_LABELS, Annotation
from roshi_core.support.folders import APP_FOLDER, demo_path
from roshi_ui.screens.annotate.cell_finder import show_cell_finder
from roshi_ui.screens.annotate.populations.dot_plot import show_dot_plot
from roshi_ui.screens.annotate.populations.panel import show_populations
from roshi_ui.screens.annotate.reasons import show_reasons
from roshi_ui.screens.annotate.removal import removal_on_trial, show_removal
from roshi_ui.screens.annotate.state import CELL, GENES, POPULATIONS, STATES, TYPE, View
from roshi_ui.screens.annotate.states import show_states, show_states_of_cell
from roshi_ui.screens.annotate.type_review import show_type_review
from roshi_ui.screens.annotate.verdict import show_verdict
from roshi_ui.screens.annotate.warnings import warnings_in_words
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.tabs import show_folded, show_tabs

MARKERS_PAGE = APP_FOLDER / "pages" / "markers.py"
SUMMARY = """
<div class="guide"><h4>{labelled:,} of {total:,} cells have a type</h4>
<p class="muted">{name}, labelled with the panel “{panel}”. {why}</p></div>
"""
GUIDE = """
<div class="guide">
<p>Each dot on the map is a cell, in the colour of its type. Grey rings are <b>uncertain</b>: two types fit about
equally well. Grey crosses are <b>unknown</b>: no type fits.</p>
<ol>
<li><b>Click a cell</b> on the map to see here why it got its label.</li>
<li><b>Click a type</b> on the left to edit its markers, under the map. Untick it to label the cells without it,
drag it onto another type to make it a subtype, or double-click to rename it.</li>
<li><b>Move a threshold.</b> The p-value sets how much evidence a label needs. The ratio sets how clearly the best
type must beat the second.</li>
<li><b>Open Populations</b> to name groups of like cells, the most pressing first. Or draw a lasso
around cells on the map.</li>
<li><b>Open Genes</b> for a dot plot of your own genes.</li>
</ol>
<p class="muted">Every edit can be undone. Open a file under <b>Open data</b>.</p></div>
"""


def bring_tab_forward(workspace: Workspace, view: View) -> None:
    """Before the map is drawn, which outlines the open population. In that tab, a click opens the cell's population."""
    cell, selection = workspace.clicked_cell, workspace.selection
    if selection is not view.selection and selection is not None:
        st.session_state["side"] = POPULATIONS
    elif cell != view.cell and cell is not None:
        if st.session_state.get("side") == POPULATIONS and selection is None:
            view.population_of = cell
        else:
            st.session_state["side"] = CELL
    view.cell, view.selection = cell, selection


def show_side(workspace: Workspace, view: View, annotation: Annotation) -> None:
    def follow_tab() -> None:
        view.dot_cells = None
        if st.session_state["side"] == STATES:
            view.colour_by = "State"

    with st.container(gap="xsmall"):
        show_verdict(workspace, view)
    parts = {
        CELL: lambda: _show_cell(workspace, view, annotation),
        POPULATIONS: lambda: show_populations(workspace, view),
        GENES: lambda: show_dot_plot(workspace, view),
        TYPE: lambda: _show_type(workspace, view, annotation),
        STATES: lambda: show_states(workspace, view, annotation),
    }
    show_tabs("side", parts, on_change=follow_tab)


def _show_cell(workspace: Workspace, view: View, annotation: Annotation) -> None:
    show_cell_finder(workspace, annotation)
    if workspace.clicked_cell is not None:
        show_states_of_cell(workspace, workspace.clicked_cell)
        show_reasons(workspace, view, annotation, workspace.clicked_cell)
        return
    total = int(workspace.in_focus.cells_under(None).sum())
    labelled = len(annotation.codes) - sum(annotation.counts[label] for label in STATUS_LABELS)
    name, panel = escape((workspace.focus or workspace.dataset).name), escape(workspace.recipe.panel.name)
    if not workspace.focus and workspace.dataset.source.paths == (demo_path(),):
        name = f"This is the demo {name}"
    why = "" if workspace.focus else escape(workspace.recipe.panel.why)
    with st.container(gap=None):
        st.html(SUMMARY.format(labelled=labelled, total=total, name=name, panel=panel, why=why))
        st.page_link(MARKERS_PAGE, label="Name the tissue, or use other markers", icon=":material/edit:")
    st.html(GUIDE)


def _show_type(workspace: Workspace, view: View, annotation: Annotation) -> None:
    def show_checks() -> None:
        show_verdict(workspace, view, hidden=True)
        lines = "\n".join(f"- {plain(line)}" for line in warnings_in_words(annotation))
        st.caption(lines or "Every list can be tested.")
        st.page_link(MARKERS_PAGE, label="Markers that were not found, or have another name", icon=":material/search:")

    if removal := removal_on_trial(workspace, view):
        show_removal(workspace, view, removal)
    else:
        show_type_review(workspace, view)
        show_folded("Warnings about the panel", "panel-checks", show_checks)
