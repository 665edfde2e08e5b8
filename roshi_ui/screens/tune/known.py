"""Choose the known labels, and say which type each of their names means."""

import pandas as pd
import streamlit as st

from roshi_core.analysis.evaluation.known import read_known_labels
from roshi_core.model.decisions import KnownLabels, Match
from roshi_core.support.errors import InputError
from roshi_ui.screens.tune.state import Known, TuneView, choices, known_labels
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.choices import select
from roshi_ui.widgets.file_input import choose_files
from roshi_ui.widgets.tables import edit_column

LEFT_OUT, ABSENT = "(leave out)", "(a type not in the panel)"


def choose_known_labels(workspace: Workspace, view: TuneView) -> Known | None:
    row = st.container(horizontal=True, vertical_alignment="bottom", wrap=False)
    column = row.container()
    with row, st.popover("From a file", icon=":material/upload_file:"), st.container(width=380):
        _read_file(workspace, view)
    known = known_labels(workspace, view)
    names, chosen = list(choices(workspace, view)), known.column if known else None

    def choose(name: str | None) -> None:
        _edit(workspace, workspace.recipe.known_labels.replace(column=name), "Chose the known labels")

    with column:
        hint = "Labels to compare with: from sorting, another tool or a colleague. They never change Roshi's labels."
        select("Known labels", names, chosen, choose, hint, key="view-column", placeholder="Choose a column")
    if known:
        _show_mapping(workspace, view, known)
    return known


def _edit(workspace: Workspace, known: KnownLabels, description: str) -> None:
    workspace.edit(workspace.recipe.replace(known_labels=known), description)


def _read_file(workspace: Workspace, view: TuneView) -> None:
    hint = "A CSV or Excel table with a column of cell names and a column of labels."
    for path in choose_files("A table of cell names and labels", "tune-labels", multiple=False, help=hint):
        if path != view.table_path:
            try:
                table = read_known_labels(path, workspace.dataset)
            except InputError as error:
                st.error(plain(error))
                return
            view.table_path = path
            chosen = workspace.recipe.known_labels.replace(table=table, column=table.headings[0])
            _edit(workspace, chosen, f"Read known labels from {path.name}")
    if kept := workspace.recipe.known_labels.table:
        st.caption(plain(f"“{kept.name}” has labels for {len(kept.cells):,} of {workspace.dataset.n_cells:,} cells."))


def _show_mapping(workspace: Workspace, view: TuneView, known: Known) -> None:
    names = list(known.cells.sort_values(ascending=False, kind="stable").index)
    matches = [known.mapping[name] for name in names]
    meant = [match.cell_type or (ABSENT if match.absent else LEFT_OUT) for match in matches]
    reasons = [match.reason for match in matches]
    # An edit must keep the key, or the table would scroll back to its top. An undo must not, or it would keep the edit.
    key = f"tune-mapping-{hash((known.column, *names, workspace.recipe.panel.names))}-{len(workspace.undone)}"

    def keep_edits() -> None:
        chosen = workspace.recipe.known_labels
        for row, change in st.session_state[key]["edited_rows"].items():
            choice = change.get("Means")
            cell_type = choice if choice in workspace.recipe.panel else None
            match = Match(column=known.column, name=names[int(row)], cell_type=cell_type, absent=choice == ABSENT)
            chosen = chosen.with_match(match)
        _edit(workspace, chosen, "Matched a known label to a type")

    left_out = sum(known.cells[name] for name, choice in zip(names, meant, strict=True) if choice == LEFT_OUT)
    st.caption(
        "Check the proposed types; double-click one to change it."
        + f" {left_out:,} cells are left out." * bool(left_out)
    )
    table = pd.DataFrame({"Name": names, "Means": meant, "Cells": known.cells[names].to_numpy(), "Why": reasons})
    hint = "The type that this name stands for. Any label counts as wrong for a type not in the panel."
    edit_column(table, "Means", [LEFT_OUT, ABSENT, *workspace.recipe.panel.names], hint, key=key, on_change=keep_edits)
