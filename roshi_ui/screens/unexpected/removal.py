"""Take types off the list on trial, and show where their cells go."""

import streamlit as st

from roshi_core.analysis.unexpected.removal import OUTCOMES, Removal, remove_types
from roshi_core.analysis.unexpected.scattered import scattered_labels
from roshi_core.support.progress import Progress
from roshi_ui.screens.unexpected.scattered import describe
from roshi_ui.state.jobs import result_of
from roshi_ui.state.view_state import follows
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.map import by_label, show_map
from roshi_ui.widgets.panel_edits import use_panel
from roshi_ui.widgets.tables import count_column, share_column, show_table
from roshi_ui.widgets.tabs import map_height

MEANINGS = {
    "unknown": "No remaining type fits these cells, so you would notice them.",
    "uncertain": "Several remaining types fit about equally well, so you would notice them.",
    "broader type": "They stop at a type above the removed one: less exact, but still right.",
    "another type": "They take a wrong label, and nothing warns you. Negative markers on that type can prevent this.",
}
MAP_HEIGHT = map_height(320)


def show_removal(workspace: Workspace) -> None:
    panel, counts = workspace.recipe.panel, workspace.annotation.subtree_counts
    choices = [name for name in panel.names if panel.is_on(name)]
    if not choices:
        st.info("The panel has no type to remove. Choose a panel under Refine › Markers.")
        return
    first = [max(choices, key=counts.__getitem__)]
    names = [name for name in workspace.notes.get("removed types", first) if name in choices]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.multiselect(
            "Types to remove on trial",
            choices,
            placeholder="Choose one or more types",
            help="Labels the cells again without these types and their subtypes. Your panel stays as it is.",
            **follows("unexpected-removed", names, lambda new: workspace.notes.update({"removed types": new})),
        )
        hint = "Switches these types off in your panel, on every screen. Undo brings them back."
        st.button("Switch off in my panel", "unexpected-off", hint, _switch_off, (workspace, names), disabled=not names)
    if not names:
        st.info("Choose a type to see what its cells would be called without it.")
        return

    dataset, recipe = workspace.dataset, workspace.recipe

    def work(progress: Progress) -> Removal:
        progress(0.1, "Labelling the cells without these types")
        return remove_types(dataset, recipe, names)

    if (removal := result_of(workspace, "removal", (recipe, names), work)) is None:
        return
    before, after, figures = st.columns([3, 3, 2.6])
    faint = removal.cells if removal.cells.any() else None
    with before:
        st.markdown("**Before**")
        show_map(
            workspace,
            by_label(removal.before),
            key="unexpected-before",
            height=MAP_HEIGHT,
            highlight=faint,
            legend=False,
        )
    with after:
        st.markdown("**After**")
        show_map(
            workspace, by_label(removal.after), key="unexpected-after", height=MAP_HEIGHT, highlight=faint, legend=False
        )
    with figures:
        _show_fate(workspace, removal)


def _show_fate(workspace: Workspace, removal: Removal) -> None:
    if not removal.cells.any():
        st.info("No cell has the chosen types, so there is nothing to follow.")
        return
    st.markdown(f"**What the {removal.cells.sum():,} cells become**")
    for pair in (OUTCOMES[:2], OUTCOMES[2:]):
        for column, outcome in zip(st.columns(2), pair, strict=True):
            column.metric(outcome.capitalize(), f"{removal.share(outcome):.1%}", help=MEANINGS[outcome])
    columns = {"label": "New label", "cells": count_column(), "share": share_column("Share", step=0.001)}
    show_table(removal.destinations[list(columns)], columns, 6)
    for scattering in scattered_labels(workspace.dataset, removal.after)[:3]:
        if removal.cells[scattering.cells].mean() > 0.5:
            st.caption(f":material/scatter_plot: {plain(describe(scattering))}")
    if removal.others_changed:
        hint = "Each type's markers are ranked against those of its siblings, and these are now fewer."
        st.caption(f"Other cells that change label: {removal.others_changed:,}.", help=hint)
    if workspace.recipe.given_labels:
        st.caption("This test uses the markers alone, without the labels that you gave or took.")


def _switch_off(workspace: Workspace, names: list[str]) -> None:
    panel = workspace.recipe.panel
    for name in names:
        panel = panel.update(name, enabled=False)
    workspace.notes["removed types"] = []
    use_panel(workspace, panel, f"Switched off {', '.join(names)}")
