"""The States tab: one state's threshold, its cells, and their share of each type."""

from dataclasses import replace
from html import escape

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from roshi_core.analysis.states.calls import StateCall, call_state, call_states, state_by_type
from roshi_core.knowledge.states import KNOWN_STATES
from roshi_core.model.annotation import Annotation
from roshi_core.model.colours import STATUS_COLOURS
from roshi_core.model.states import offered_states
from roshi_ui.screens.annotate.state import View
from roshi_ui.screens.annotate.state_lists import show_edit_genes, show_new_state
from roshi_ui.state.view_state import follows
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.actions import action_button
from roshi_ui.widgets.charts import show_chart
from roshi_ui.widgets.choices import segments, select
from roshi_ui.widgets.map import Colouring, by_value
from roshi_ui.widgets.tables import count_column, indented, share_column, show_table

COLOUR = "#d55e00"
_ABOUT = {known.name: f"{known.about} The list is model-written." for known in KNOWN_STATES}


def choose_state(workspace: Workspace, view: View, annotation: Annotation) -> Colouring | None:
    """The choice above the map, for the state that its tab has open."""
    call = _call(workspace, view)
    shown = segments("The map shows", ["Cells", "Score"], "state-shows")
    st.space("stretch")
    if call.problem:
        return None

    def colouring() -> Colouring:
        name = call.state.name
        if shown == "Score":
            return by_value(call.scores, f"Score of {name}", missing="no score")
        colours = (COLOUR, STATUS_COLOURS["filtered"])
        return Colouring(
            "State", call.groups.codes.astype(np.uint8), (name, "other cells"), colours, missing="no score"
        )

    return view.remember("state", (call.state, annotation, shown), colouring)


def show_states(workspace: Workspace, view: View, annotation: Annotation) -> None:
    def choose(name: str) -> None:
        view.state, view.colour_by = name, "State"

    call = _call(workspace, view)
    state = call.state
    with st.container(gap="xsmall"):
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            names = list(offered_states(workspace.recipe.states))
            select("State", names, state.name, choose, key="side-state", label_visibility="collapsed")
            show_new_state(workspace, view)
        st.caption(_ABOUT.get(state.name, "A cell has one type and any number of states. States change no label."))
        if call.problem or call.note:
            remedy = " Edit its genes, or select cells that have it and make a state of them." * bool(call.problem)
            st.info(plain(call.problem or call.note) + remedy, icon=":material/info:")
        if not call.problem:
            _show_threshold(workspace, view, call)
        with st.container(horizontal=True, gap="xsmall"):
            _show_buttons(workspace, call)
            show_edit_genes(workspace, call)
        if not call.problem:
            _show_counts(annotation, call)


def show_states_of_cell(workspace: Workspace, cell: int) -> None:
    calls = call_states(workspace.dataset, workspace.recipe)
    if names := [f"{escape(name)} ({call.scores[cell]:.2f})" for name, call in calls.items() if call.cells[cell]]:
        st.html(f'<p class="small"><b>States:</b> {", ".join(names)}</p>')


def _call(workspace: Workspace, view: View) -> StateCall:
    offered = offered_states(workspace.recipe.states)
    if view.state not in offered:
        scorable = (
            n for n, state in offered.items() if not call_state(workspace.dataset, workspace.recipe, state).problem
        )
        view.state = next(scorable, next(iter(offered)))
    state = offered[view.state]
    if state not in workspace.recipe.states:
        state = state.replace(threshold=view.tried_thresholds.get(state.name, state.threshold))
    call = call_state(workspace.dataset, workspace.recipe, state)
    return replace(call, scores=np.where(workspace.in_focus.cells_under(None), call.scores, np.float32(np.nan)))


def _show_threshold(workspace: Workspace, view: View, call: StateCall) -> None:
    state, shown = call.state, workspace.shown_cells
    scored = call.scores[np.isfinite(call.scores) & shown]
    count, measured = int(np.count_nonzero(call.cells & shown)), len(state.genes) - len(call.missing)
    st.markdown(
        f"**{counted(count, 'cell')}** ({count / max(len(scored), 1):.1%}), by {measured} of {len(state.genes)} genes"
    )
    heights, edges = np.histogram(scored, 50, (0, 1))
    colours = np.where(edges[1:] > state.threshold + 1e-6, COLOUR, STATUS_COLOURS["unknown"])
    bars = go.Bar(x=edges[:-1] + 0.01, y=np.sqrt(heights), customdata=heights, marker_color=colours)
    figure = go.Figure(bars).update_traces(hovertemplate="%{customdata:,} cells near %{x:.2f}<extra></extra>")
    figure.update_xaxes(range=[0, 1], visible=False, fixedrange=True).update_yaxes(visible=False, fixedrange=True)
    figure.update_layout(margin={"l": 2, "r": 2, "t": 0, "b": 0}, bargap=0.1)
    show_chart(figure, key="state-scores", height=70, config={"displayModeBar": False})

    def move(value: float) -> None:
        moved = state.replace(threshold=round(value, 2))
        if any(marked.name == state.name for marked in workspace.recipe.states):
            workspace.edit(workspace.recipe.with_states(moved), f"Set the threshold of {state.name} to {value:.2f}")
        else:
            view.tried_thresholds[state.name] = moved.threshold

    st.slider(
        "Threshold: cells with this score have the state",
        min(0.01, state.threshold),
        1.0,
        step=0.01,
        help="A score says how high the state's genes rank within a cell, from 0 (none is found) to 1 (all are at the "
        "top). The bars show how many cells have each score. Move right to mark fewer cells.",
        **follows(f"state-threshold-{state.name}", state.threshold, move, value=state.threshold),
    )


def _show_buttons(workspace: Workspace, call: StateCall) -> None:
    state, cells = call.state, call.cells & workspace.shown_cells
    is_marked = state in workspace.recipe.states

    def toggle() -> None:
        recipe = workspace.recipe.without_state(state.name) if is_marked else workspace.recipe.with_states(state)
        workspace.edit(recipe, f"{'Removed' if is_marked else 'Marked'} the state {state.name}")

    action_button(
        "Remove" if is_marked else "Mark cells",
        toggle,
        key="state-mark",
        target=(state.name, is_marked),
        hint="A marked state is in the recipe, every export and Compare. No label changes.",
        type="secondary" if is_marked else "primary",
        disabled=call.problem is not None and not is_marked,
    )
    hint = "Selects the cells that have this state, to see their genes or label them."
    st.button("Select", "state-select", hint, setattr, (workspace, "selection", cells), disabled=not cells.any())


def _show_counts(annotation: Annotation, call: StateCall) -> None:
    table = state_by_type(annotation, call)
    columns = {
        "_index": st.column_config.TextColumn("Type", width=165),
        "in_state": count_column("Cells", "How many of the type's cells have the state.", width=50),
        "share": share_column("Share", "Their share of the type, subtypes included.", width=55),
    }
    show_table(table[["in_state", "share"]].rename(lambda label: indented(annotation.path(label))), columns, 11)
