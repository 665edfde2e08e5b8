"""Align the samples of the whole, or of the focus."""

from functools import partial

import streamlit as st

from roshi_core.analysis.workbench.clusters import group_columns
from roshi_core.embedding.cells import batch_codes
from roshi_core.embedding.sample_mixing import separation_by_sample
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.choices import select


def align(workspace: Workspace, column: str | None, *, whole: bool = False) -> None:
    """By this column, or no longer for None. In a focus only its own map and populations change, unless `whole`."""
    recipe, focus = workspace.recipe, None if whole else workspace.focus
    settings = recipe.neighbours.replace(batch_column=column, source="computed" if column else "file")
    batch_codes(workspace.dataset, settings)
    recipe = recipe.with_focus(focus.replace(batch_column=column)) if focus else recipe.replace(neighbours=settings)
    samples = f"the samples of {focus.name}" if focus else "samples"
    workspace.edit(recipe, f"Aligned {samples} by “{column}”" if column else f"Stopped aligning {samples}")


def choose_alignment(workspace: Workspace, hint: str, key: str) -> None:
    columns = {None: "Do not align"} | {column: f"By “{column}”" for column in group_columns(workspace.dataset)}
    chosen = (workspace.focus or workspace.recipe.neighbours).batch_column
    select("Align samples with Harmony", columns, chosen, partial(align, workspace), hint, key=key)


def align_button(workspace: Workspace, column: str, *, whole: bool = True) -> None:
    """Nothing if the cells are aligned by this column already."""
    focus = None if whole else workspace.focus
    if (focus or workspace.recipe.neighbours).batch_column != column:
        changes = "this focus's map and populations, and no label" if focus else "the map, populations and some labels"
        hint = f"Moves like cells of all samples together with Harmony. It changes {changes}. Undo takes it back."
        st.button(
            "Align samples",
            "align" if whole else "align-focus",
            hint,
            align,
            (workspace, column),
            {"whole": whole},
            icon=":material/join:",
        )


def offer_to_align(workspace: Workspace) -> None:
    """Say so if cells of one type lie apart by sample, in the graph of what the screen shows."""
    if found := separation_by_sample(workspace.dataset, workspace.in_focus, workspace.scope):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="roshi-offer-to-align"):
            st.markdown(f":material/warning: {plain(found.message)}", width="stretch")
            align_button(workspace, found.column, whole=False)
