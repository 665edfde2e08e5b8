"""Label the open data like a reference, or draw marker lists from one."""

import pandas as pd
import streamlit as st

from roshi_core.analysis.references.reference import Reference, about_reference, labelled_like, learnt_panel
from roshi_core.model.panel import Panel
from roshi_core.read.markers.lists import add_types
from roshi_ui.state.jobs import result_of
from roshi_ui.state.notices import notify
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.panel_edits import use_panel
from roshi_ui.widgets.references import choose_labels, choose_source
from roshi_ui.widgets.tables import count_column, indented, show_table


def show_reference(workspace: Workspace) -> None:
    left, right = st.columns([2, 3], gap="medium")
    with left:
        st.caption(
            "Give your cells the names of earlier work, a colleague's dataset or a published atlas. Its cells become "
            "examples beside the markers. What is learnt stays in your work, which then needs the reference no more."
        )
        reference = choose_labels(workspace, choose_source("reference"), "reference")
    if reference is None:
        return
    with right:

        def learn(_: object) -> Panel:
            labelled_like(reference, workspace.dataset)  # So that the button need not wait.
            return learnt_panel(reference, workspace.dataset, only_lists=True)

        if panel := result_of(workspace, "reference panel", reference, learn):
            _offer(workspace, reference, panel)


def _offer(workspace: Workspace, reference: Reference, panel: Panel) -> None:
    sizes, name = reference.labels.value_counts(), reference.dataset.name
    rows = [(indented(panel.path(t.name)), sizes.get(t.name), ", ".join(t.markers)) for t in panel.types]
    table = pd.DataFrame(rows, columns=["Type", "Examples", "Markers, best first"])
    show_table(table, {"Examples": count_column("Examples", "The reference's cells or profiles with this label.")})

    def label() -> None:
        workspace.edit(labelled_like(reference, workspace.dataset, workspace.recipe), f"Labelled like {name}")
        notify(about_reference(reference, workspace.recipe), topic="start")

    description = f"Took marker lists from {name}"
    with st.container(horizontal=True):
        hint = "Replaces your types with these. Your manual labels stay, and Undo brings the rest back."
        st.button("Label like this", "reference-use", hint, label, type="primary")
        hint = "Replaces your types with these lists, without the examples. The paper's method can use them too."
        st.button("Use only the marker lists", "reference-lists", hint, use_panel, (workspace, panel, description))
        hint = "Keeps your types. Those of the same name gain these markers, and the others are added."
        st.button(
            "Add the lists to my panel",
            "reference-merge",
            hint,
            lambda: use_panel(workspace, add_types(workspace.recipe.panel, panel), description),
        )
