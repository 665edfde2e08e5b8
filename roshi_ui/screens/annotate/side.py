"""The right-hand side: the clicked cell, a type, the selection, states or the review, whichever was touched last."""

from html import escape

import streamlit as st

from roshi_core.model.annotation import STATUS_LABELS, Annotation
from roshi_core.support.bundled import APP_FOLDER
from roshi_ui.screens.annotate.cell_finder import show_cell_finder
from roshi_ui.screens.annotate.panel_checks import show_panel_checks
from roshi_ui.screens.annotate.reasons import show_reasons
from roshi_ui.screens.annotate.review import REVIEW, show_review, show_verdict
from roshi_ui.screens.annotate.selection import show_selection
from roshi_ui.screens.annotate.state import View
from roshi_ui.screens.annotate.states import show_states, show_states_of_cell
from roshi_ui.screens.annotate.type_review import show_type_review
from roshi_ui.state.workspace import Workspace

CELL, TYPE, SELECTION, STATES = "Cell", "Type", "Selection", "States"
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
<li><b>Lasso a group</b> with the tool at the map's edge, to find its genes or give it a label.</li>
<li><b>Review</b> the least sure groups of cells, and sign off each type in the <b>Type</b> tab.</li>
</ol>
<p class="muted">Every edit can be undone. Open your own file under <b>Open data</b>.</p></div>
"""


def bring_tab_forward(workspace: Workspace, view: View) -> None:
    """Before the map is drawn, which shows the Review tab's group while that is open."""
    if workspace.selection is not view.selection and workspace.selection is not None:
        st.session_state["side"] = SELECTION
    elif workspace.clicked_cell != view.cell or (workspace.selection is None and view.selection is not None):
        st.session_state["side"] = CELL
    view.cell, view.selection = workspace.clicked_cell, workspace.selection


def show_side(workspace: Workspace, view: View, annotation: Annotation) -> None:
    def follow_tab() -> None:
        if st.session_state["side"] == STATES:
            view.colour_by = "State"

    with st.container(gap="xsmall"):
        show_verdict(workspace, view, whole=st.session_state.get("side") == REVIEW)
    cell, cell_type, selection, states, review = st.tabs(
        [CELL, TYPE, SELECTION, STATES, REVIEW], key="side", on_change=follow_tab
    )
    if cell.open:
        with cell:
            show_cell_finder(workspace, view, annotation)
            if workspace.clicked_cell is None:
                total = int(workspace.shown_cells.sum())
                labelled = len(annotation.codes) - sum(annotation.counts[label] for label in STATUS_LABELS)
                name, panel = escape((workspace.focus or workspace.dataset).name), escape(workspace.recipe.panel.name)
                why = escape(workspace.recipe.panel.why)
                with st.container(gap=None):
                    st.html(SUMMARY.format(labelled=labelled, total=total, name=name, panel=panel, why=why))
                    label = "Name the tissue, or use other markers"
                    st.page_link(APP_FOLDER / "pages" / "markers.py", label=label, icon=":material/edit:")
                st.html(GUIDE)
            else:
                show_states_of_cell(workspace, workspace.clicked_cell)
                show_reasons(workspace, view, annotation, workspace.clicked_cell)
    elif cell_type.open:
        with cell_type:
            show_type_review(workspace, view)
    elif selection.open:
        with selection:
            show_selection(workspace)
    elif states.open:
        with states:
            show_states(workspace, view, annotation)
    else:
        with review:
            show_review(workspace, view, annotation)
            checks = st.expander("Checks of the panel", key="panel-checks", on_change="rerun")
            if checks.open:
                with checks:
                    show_panel_checks(workspace.dataset, view, annotation)
