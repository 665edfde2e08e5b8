"""What the last edit did to the labels."""

from html import escape

import streamlit as st

from roshi_core.model.annotation import Annotation
from roshi_core.model.labelling import Changes, label_changes
from roshi_ui.screens.annotate.state import View
from roshi_ui.state.coordinates import is_in_tissue, tissue_map
from roshi_ui.state.view_state import follows
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.decisions import show_moves
from roshi_ui.widgets.focus import show_focus_menu

_ON_TRIAL = '<div class="changes">A trial with the markers alone. None of your labels has changed.</div>'


def note_changes(workspace: Workspace, view: View, annotation: Annotation) -> None:
    """Compare with what the screen showed last, which is at hand, while an earlier recipe might need scoring again."""
    shown, before = view.annotation, workspace.before
    if shown is not None and shown is not annotation and shown.recipe != annotation.recipe:
        view.changes = label_changes(shown, annotation)
        view.changes_alone &= view.changes.count > 0
        added = [name for name in annotation.recipe.panel.names if name not in shown.recipe.panel]
        if len(added) == 1:  # The markers of a new type are what one looks at next.
            view.cell_type = added[0]
        is_undo = workspace.undone and workspace.undone[-1].recipe is before
        view.edit = f"Undone: {workspace.undone[-1].description}" if is_undo else workspace.done[-1].description
        view.edit += ", after other edits" * (shown.recipe != before)
    elif shown is not None and workspace.news:  # An edit that changed nothing.
        st.toast(plain(workspace.news), icon=":material/info:")
    view.annotation = annotation


def show_history(workspace: Workspace, view: View, *, on_trial: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="history"):
        st.html(_ON_TRIAL if on_trial else _summary(view), width="stretch")
        if view.changes and view.changes.count and not on_trial:
            _show_details(view, view.changes)
        _offer_tissue(workspace)
        show_focus_menu(workspace)


def _offer_tissue(workspace: Workspace) -> None:
    if (places := tissue_map(workspace)) is None:
        return

    def switch(on: bool) -> None:
        workspace.embedding = places if on else None

    is_on = is_in_tissue(workspace)
    hint = "Draws each cell at its place in the tissue, on every screen and in figures. No label changes."
    st.toggle("Tissue", help=hint, width="content", **follows("in-tissue", is_on, switch, value=is_on))


def _summary(view: View) -> str:
    whole = ""  # The lines are cut short where there is little room.
    if view.changes is None:
        lines = ("Every edit relabels all cells at once.", "What changed shows here.")
    else:
        moves = " · ".join(f"{move.cells:,} {move.before} → {move.after}" for move in view.changes.moves[:4])
        lines = (f"<b>{view.changes.headline}</b> · {escape(view.edit)}", escape(moves))
        whole = escape(f"{view.edit}. {moves}")
    shown = f'<div>{lines[0]}</div><div class="muted">{lines[1]}</div>'
    return f'<div class="changes" role="status" title="{whole}">{shown}</div>'


def _show_details(view: View, changes: Changes) -> None:
    def toggle() -> None:
        view.changes_alone, view.alone = not view.changes_alone, None

    label, hint = "Show all" if view.changes_alone else "Where", "Shows the changed cells alone on the map, or all."
    st.button(label, "changes-alone", hint, toggle, type="tertiary", icon=":material/visibility:")
    if (moves := st.popover("List", type="tertiary", key="changes-list", on_change="rerun")).open:
        with moves, st.container(width=460):
            show_moves(changes, "From", "To")
