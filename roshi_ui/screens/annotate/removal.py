"""Take types off the panel on trial, and show where their cells go."""

from functools import partial

import streamlit as st

from roshi_core.analysis.removal import OUTCOMES, Removal, remove_each_type, remove_types
from roshi_ui.screens.annotate.state import POPULATIONS, TYPE, View
from roshi_ui.state.view_state import follows
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.map import by_label, show_map
from roshi_ui.widgets.panel_edits import use_panel
from roshi_ui.widgets.run_button import RunButton
from roshi_ui.widgets.tables import count_column, download_table, share_column, show_table

MEANINGS = {
    "unknown": "No remaining type fits these cells, so you would notice them.",
    "uncertain": "Several remaining types fit about equally well, so you would notice them.",
    "broader type": "They stop at a type above the removed one: less exact, but still right.",
    "another type": "They take a wrong label, and nothing warns you. Negative markers on that type can prevent this.",
}


def removal_on_trial(workspace: Workspace, view: View) -> Removal | None:
    """The trial, while its tab is open."""
    panel = workspace.recipe.panel
    view.removed = [name for name in view.removed if name in panel and panel.is_on(name)]
    if not view.removed or st.session_state.get("side") != TYPE:
        return None
    return remove_types(workspace.dataset, workspace.recipe, view.removed)


def offer_removal(workspace: Workspace, view: View, name: str) -> None:
    if name in (panel := workspace.recipe.panel) and panel.is_on(name):
        hint = "Would you notice this type if the panel lacked it? Shows what its cells become. Nothing changes."
        start = partial(setattr, view, "removed", [name])
        st.button("Remove it on trial", "try-removal", hint, start, icon=":material/science:", width="stretch")


def show_removal_maps(workspace: Workspace, removal: Removal) -> None:
    sides = {"Before": removal.before, "After": removal.after}
    for column, (title, annotation) in zip(st.columns(2, gap="xsmall"), sides.items(), strict=True):
        with column, st.container(gap="xsmall"):
            st.markdown(f"**{title}**")
            show_map(
                workspace,
                by_label(annotation),
                key=f"removal-{title}",
                height="calc(var(--map-height) + 14px)",
                highlight=removal.cells if removal.cells.any() else None,
                legend=False,
            )


def show_removal(workspace: Workspace, view: View, removal: Removal) -> None:
    panel, choose = workspace.recipe.panel, partial(setattr, view, "removed")
    st.multiselect(
        "Types removed on trial",
        list(filter(panel.is_on, panel.names)),
        help="The panel alone labels all cells again, without these types and their subtypes.",
        **follows("removed-types", view.removed, choose),
    )
    with st.container(horizontal=True, gap="xsmall"):
        st.button("End the trial", "end-removal", "Your panel is as it was.", choose, ([],), type="primary")
        hint = "Switches them off in your panel, and lists the populations. Undo brings them back."
        st.button("Switch them off", "removal-off", hint, _switch_off, (workspace, view))
    _show_fate(removal)
    _show_every_type(workspace)


def _show_fate(removal: Removal) -> None:
    if not removal.cells.any():
        st.info("The markers alone give no cell these types, so there is nothing to follow.")
        return
    st.markdown(f"**What the {removal.cells.sum():,} cells become**")
    for pair in (OUTCOMES[:2], OUTCOMES[2:]):
        for column, outcome in zip(st.columns(2), pair, strict=True):
            column.metric(outcome.capitalize(), f"{removal.share(outcome):.1%}", help=MEANINGS[outcome])
    columns = {"label": "New label", "cells": count_column(), "share": share_column("Share", step=0.001)}
    show_table(removal.destinations[list(columns)], columns, 6)
    if removal.others_changed:
        st.caption(f"Other cells that change label: {removal.others_changed:,}.")


def _show_every_type(workspace: Workspace) -> None:
    dataset, recipe = workspace.dataset, workspace.recipe
    hint = "Removes each type in turn. Where its cells take another type, the panel would miss them unnoticed."
    button = RunButton("Test every type", hint, row := st.container(horizontal=True))
    table = button.result(workspace, "every type", recipe, partial(remove_each_type, dataset, recipe))
    if table is not None:
        columns = {
            "type": st.column_config.TextColumn("Removed", width=130),
            OUTCOMES[-1]: share_column("Wrong", MEANINGS[OUTCOMES[-1]], width=55),
            "mistaken_for": "Mostly as",
        }
        show_table(table.sort_values(OUTCOMES[-1], ascending=False)[list(columns)], columns)
        with row:
            download_table(dataset, "Removed types", table)


def _switch_off(workspace: Workspace, view: View) -> None:
    panel = workspace.recipe.panel
    for name in view.removed:
        panel = panel.update(name, enabled=False)
    use_panel(workspace, panel, f"Switched off {', '.join(view.removed)}")
    view.population_of, st.session_state["side"] = None, POPULATIONS
