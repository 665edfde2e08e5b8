"""The breadcrumb of the open focus, and its settings."""

from functools import partial

import numpy as np
import streamlit as st

from roshi_core.analysis.focus import cells_in
from roshi_core.analysis.workbench.selections import combine
from roshi_core.model.decisions import MAX_FOCUS_NAME, Focus
from roshi_ui.state.view_state import follows
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.actions import action_button
from roshi_ui.widgets.alignment import choose_alignment
from roshi_ui.widgets.focus import ICON


def show_focus_bar(workspace: Workspace) -> None:
    recipe = workspace.recipe
    if (focus := workspace.open_focus) is None:
        return
    _keep_selection_inside(workspace)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall", key="roshi-focus"):
        for outer in (None, *recipe.focus_path(focus)[:-1]):
            action_button(
                plain(outer.name) if outer else "All cells",
                partial(workspace.go_to, outer),
                key="focus-back",
                target=outer.key if outer else None,
                hint="Goes back to them. The focus is kept, under Focus on the Annotate screen.",
                type="tertiary",
                icon=None if outer else ":material/arrow_back:",
            )
            st.markdown(":gray[›]", width="content")
        size = counted(int(cells_in(workspace.dataset, focus).sum()), "cell")
        aligned = f", aligned by “{focus.batch_column}”" if focus.batch_column else ""
        st.markdown(f"{ICON} **{plain(focus.name)}** :gray[· {size}{plain(aligned)}]", width="content")
        if workspace.focus is None:
            st.markdown(":gray[· This screen shows all cells.]", width="content")
            return
        settings = st.popover("Settings", type="tertiary", key=f"focus-settings-{focus.key}", on_change="rerun")
        if settings.open:
            with settings, st.container(width=320):
                _show_settings(workspace, focus)


def _keep_selection_inside(workspace: Workspace) -> None:
    """Undo, or a screen that shows all cells, can leave cells selected that the focus hides. No edit may reach them."""
    shown, selection = workspace.shown_cells, workspace.selection
    if selection is not None and (hidden := int(np.count_nonzero(selection & ~shown))):
        workspace.selection = combine(selection, shown, "Within")
        st.toast(f"The selection lost {counted(hidden, 'cell')} outside the focus.")
    if workspace.clicked_cell is not None and not shown[workspace.clicked_cell]:
        workspace.clicked_cell = None


def _show_settings(workspace: Workspace, focus: Focus) -> None:
    def rename(name: str) -> None:
        workspace.edit(workspace.recipe.rename_focus(focus, name), f"Renamed the focus {focus.name} to {name.strip()}")

    def delete() -> None:
        workspace.edit(workspace.recipe.without_focus(focus), f"Deleted the focus {focus.name}")
        workspace.go_to(workspace.recipe.find_focus(focus.within))

    named = follows(f"focus-name-{focus.key}", focus.name, rename, value=focus.name)
    st.text_input("Name", max_chars=MAX_FOCUS_NAME, help="For the breadcrumb and its exported file.", **named)
    hint = "Changes this focus's map and populations, and no label. Never align by a column of cell types."
    choose_alignment(workspace, hint, f"focus-align-{focus.key}")
    action_button(
        "Delete this focus",
        delete,
        key="focus-delete",
        target=focus.key,
        hint="The types and labels that you made in it stay.",
        icon=":material/delete:",
    )
