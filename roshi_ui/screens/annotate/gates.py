"""Two measures against each other in place of the map, and a gate by numbers."""

from functools import partial

import numpy as np
import streamlit as st

from roshi_core.analysis.gates import GENE, Range, in_gate, measure_named, measure_values, measures
from roshi_core.model.annotation import Annotation
from roshi_core.model.antibodies import ANTIBODY, antibodies
from roshi_core.support.errors import InputError
from roshi_ui.screens.annotate.populations.picker import show_select_buttons
from roshi_ui.screens.annotate.state import View
from roshi_ui.state.view_state import follows
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.map.scatter import Scatter, scatter

FIRST_AXES = ((f"CD4{ANTIBODY}", f"CD8{ANTIBODY}"), ("Counts per cell", "Genes per cell"))


def choose_axes(workspace: Workspace, view: View, annotation: Annotation) -> Scatter:
    dataset = workspace.dataset
    known = measures(dataset, annotation, workspace.all_columns())
    values_of = partial(measure_values, dataset, known)
    try:
        values = [values_of(name) for name in view.axes]
    except InputError:  # An edit has removed the type or the state.
        values = []
    if not values:
        view.axes = list(next(pair for pair in FIRST_AXES if known.keys() >= set(pair)))
        values = [values_of(name) for name in view.axes]

    def choose(side: int, typed: str | None) -> None:
        if typed:
            values_of(name := measure_named(dataset, known, typed))
            view.axes[side] = name

    def list_options() -> list[str]:
        proteins = {name.upper() for name in antibodies(dataset)}
        return [*known, *(gene + GENE * (gene.upper() in proteins) for gene in view.gene_symbols(dataset))]

    options = view.remember("axis options", (*known,), list_options)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall", key="axes"):
        for side, label in enumerate(("Across", "Up")):
            st.markdown(f"**{label}**", width="content")
            st.selectbox(
                label,
                options,
                accept_new_options=True,
                filter_mode="prefix",
                label_visibility="collapsed",
                **follows(f"axis-{label}", view.axes[side], partial(choose, side)),
            )
        _show_gate(workspace, view.axes, values)
    titles = [name if name in known else f"{name.removesuffix(GENE)} (gene, log expression)" for name in view.axes]
    inputs = (*view.axes, annotation, *workspace.current_results().values())
    return view.remember(
        "scatter", inputs, lambda: scatter(values[0], values[1], (titles[0], titles[1]), annotation.cells_under(None))
    )


def _show_gate(workspace: Workspace, names: list[str], values: list[np.ndarray]) -> None:
    keys = [[f"gate-{side}-{name}-{end}" for end in ("from", "to")] for side, name in enumerate(names)]

    def inside() -> np.ndarray:
        ranges: list[Range] = [(st.session_state[low], st.session_state[high]) for low, high in keys]
        return in_gate(*zip(values, ranges, strict=True)) & workspace.in_focus.cells_under(None)

    with st.popover("By numbers", help="Selects the cells between exact limits."), st.container(width=380):
        for name, ends in zip(names, keys, strict=True):
            row = st.container(horizontal=True, wrap=False)
            for label, key in zip((f"{plain(name)} from", "to"), ends, strict=True):
                row.number_input(label, value=None, format="%g", key=key, placeholder="no limit")
        show_select_buttons(workspace, "gate", inside)
