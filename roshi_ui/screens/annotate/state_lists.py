"""Make a state from typed genes, a file or some cells, and edit its genes."""

from functools import partial

import numpy as np
import streamlit as st

from roshi_core.analysis.states.calls import StateCall, call_state
from roshi_core.analysis.states.learn import fitted_state, state_genes
from roshi_core.model.states import MAX_STATES, State
from roshi_core.read.markers.load import new_state, read_states
from roshi_core.statistics.moments import mask_key
from roshi_core.support.errors import InputError
from roshi_ui.screens.annotate.state import View
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.actions import action_button
from roshi_ui.widgets.file_input import choose_files


def show_new_state(workspace: Workspace, view: View) -> None:
    def add(states: list[State]) -> None:
        if not states:
            raise InputError("Choose at least one list.")
        added = f"the state {states[0].name}" if len(states) == 1 else counted(len(states), "state")
        _add(workspace, states, f"Added {added}")
        view.state, view.colour_by = states[0].name, "State"
        st.session_state.update({"new-state": False, "state-name": "", "state-genes": ""})

    def add_typed() -> None:
        add([new_state(st.session_state["state-name"], st.session_state["state-genes"])])

    hint = "Makes a state from any list of genes, typed or in a file."
    popover = st.popover("New state", icon=":material/add:", help=hint, key="new-state", on_change="rerun")
    if not popover.open:
        return
    with popover, st.container(width=400):
        typed, from_file = st.tabs(["Type or paste", "From a file"])
        with typed:
            st.text_input("Name", key="state-name", max_chars=80)
            st.text_area("Genes", key="state-genes", placeholder="Ten or more genes that are high in this state")
            st.button("Add the state", "state-add", "Scores every cell by these genes.", add_typed, type="primary")
        with from_file:
            for path in choose_files("A GMT file, a sheet or a list of genes", "state-file", multiple=False):
                try:
                    found = view.remember("state file", (path, path.stat().st_mtime), partial(read_states, path))
                except (InputError, OSError) as error:
                    st.error(plain(error))
                    continue
                lists = {state.name: state for state in found}
                first = list(lists) if len(lists) <= 10 else []
                chosen = st.multiselect("Lists to add", list(lists), first, max_selections=MAX_STATES)
                hint = "Scores every cell by each of these lists."
                st.button("Add them", "state-add-file", hint, add, ([lists[name] for name in chosen],), type="primary")


def show_state_of_cells(workspace: Workspace, cells: np.ndarray) -> None:
    dataset, (name_key, genes_key) = workspace.dataset, (f"learnt-{key}-{mask_key(cells)}" for key in ("name", "genes"))

    def add() -> None:
        typed = new_state(st.session_state[name_key], st.session_state[genes_key])
        state = fitted_state(dataset, workspace.in_focus, cells, typed)
        got = call_state(dataset, workspace.recipe, state).cells
        inside, outside = f"{(got & cells).sum():,} of these {cells.sum():,}", counted((got & ~cells).sum(), "other")
        _add(workspace, [state], f"Made the state {state.name}: {inside} cells have it, and {outside}")

    st.caption("For what cells of any type may do, such as divide. They keep their type, and have the state beside it.")
    try:
        genes = state_genes(dataset, workspace.in_focus, cells)
    except InputError as error:
        st.info(plain(error))
        return
    st.text_input("Name", key=name_key, max_chars=80, placeholder="Such as: Cycling")
    hint = "Higher in these cells than in the rest of their lineage. Edit them freely."
    st.text_area("Genes", ", ".join(genes), key=genes_key, help=hint, height=110)
    hint = "Scores every cell by these genes, with the threshold that fits these cells. See it in the States tab."
    action_button("Create state", add, key="create-state", target=name_key, hint=hint, icon=":material/add:")


def _add(workspace: Workspace, states: list[State], description: str) -> None:
    if taken := {state.name for state in states} & {state.name for state in workspace.recipe.states}:
        raise InputError(f"There is already a state called “{min(taken)}”. Choose another name, or remove it first.")
    workspace.edit(workspace.recipe.with_states(*states), description)


def show_edit_genes(workspace: Workspace, call: StateCall) -> None:
    state = call.state
    key = f"state-list-{hash((state.name, state.genes))}"

    def save() -> None:
        edited = state.replace(genes=new_state(state.name, st.session_state[key]).genes)
        workspace.edit(workspace.recipe.with_states(edited), f"Changed the genes of {state.name}")

    with st.popover("Genes", help="Shows the state's genes, and lets you change them."), st.container(width=400):
        st.text_area(f"Genes of {plain(state.name)}", " ".join(state.genes), key=key, height=140)
        if call.missing:
            st.caption(f"Not in the data, and so left out of the score: {plain(', '.join(call.missing[:60]))}")
        st.button("Save the genes", "state-save", "Scores every cell again.", save, type="primary")
