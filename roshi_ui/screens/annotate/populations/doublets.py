"""Cells that look like two cells in one droplet."""

from functools import partial

import numpy as np
import streamlit as st

from roshi_core.methods.doublets import MIN_CELLS, find_doublets, with_threshold
from roshi_core.model.annotation import DecidedBy
from roshi_core.model.recipe import Recipe
from roshi_core.model.result import Result
from roshi_core.support.progress import Progress
from roshi_ui.state.view_state import follows
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted
from roshi_ui.widgets.decisions import show_taken
from roshi_ui.widgets.origin import show_origin
from roshi_ui.widgets.run_button import RunButton

MAKER = "doublets"


def show_doublet_check(workspace: Workspace) -> None:
    dataset, filters, result = workspace.dataset, workspace.recipe.filters, workspace.result(MAKER)

    def find(progress: Progress) -> None:
        """Keeps its own result, so that it reaches the exports although the user has gone to another screen."""
        found = find_doublets(dataset, filters, progress)
        progress(1, "Done")
        workspace.set_result(MAKER, with_threshold(found, result.origin.options["threshold"]) if result else found)

    def change(threshold: float) -> None:
        workspace.set_result(MAKER, with_threshold(workspace.results[MAKER], threshold))

    st.caption(
        "Scrublet finds single droplets that look like two cells of their sample added up. It cannot see two cells of "
        "one type, and can miss a whole population of doublets, which the list marks as mixed."
    )
    row = st.container(horizontal=True, vertical_alignment="bottom", gap="small")
    if result:
        threshold = result.origin.options["threshold"]
        hint = "Lowering it finds more doublets, and takes more single cells for doublets too."
        controls = follows("doublets-threshold", threshold, change, value=threshold)
        row.slider("Doublets score above", 0.05, 0.9, step=0.05, help=hint, **controls)
    button = RunButton("Find doublets", "Gives every cell a score. Your labels do not change.", row)
    button.result(workspace, MAKER, None, find)
    if result:
        _show_found(workspace, result)
    else:
        show_taken(workspace, "doublet_check")


def _show_found(workspace: Workspace, result: Result) -> None:
    dataset, annotation, table = workspace.dataset, workspace.annotation, result.table[workspace.shown_cells]
    doublets, shown = (result.table["doublet_status"] == "doublet").to_numpy(), workspace.shown_cells
    found, tested = doublets & shown, max(table["doublet_score"].count(), 1)
    show_origin(result, f"**{found.sum():,} of {tested:,} cells ({found.sum() / tested:.1%}) look like doublets**")
    if untested := (table["doublet_status"] == "not tested").sum():
        st.caption(f"Not tested: {counted(untested, 'cell')} with too few genes, or in a sample of under {MIN_CELLS}.")
    manual = annotation.decided_by == DecidedBy.manual
    free = doublets & ~manual & (annotation.cells_under(None) | (annotation.decided_by == DecidedBy.doublet_check))

    def with_them_aside(among: np.ndarray) -> Recipe:
        earlier = workspace.recipe.without_set_aside(dataset.keys_of(among), "doublet_check")
        origin = {"taken_from": result.key, "methods": result.origin.methods}
        return earlier.with_set_aside(dataset.keys_of(free & among), "doublet", "doublet_check", **origin)

    def mark() -> None:
        workspace.edit(with_them_aside(shown), f"Set aside {counted((free & shown).sum(), 'doublet')}")

    # Update reaches past a focus if the earlier choice did.
    show_taken(workspace, "doublet_check", result, lambda aside: with_them_aside(shown | (aside & ~shown).any()))
    if spared := np.count_nonzero(found & manual):
        st.caption(f"You have labelled {spared:,} of them yourself. Those labels stay.")
    with st.container(horizontal=True, gap="xsmall"):
        hint = "They leave all counts, tests and figures, as filtered cells do. Your own labels stay."
        is_done = not (free & shown & annotation.cells_under(None)).any()
        st.button("Set them aside", "doublets-mark", hint, mark, type="primary", disabled=is_done)
        hint, select = "Shows them on the map and on the card.", partial(setattr, workspace, "selection", found)
        st.button("Select them", "doublets-select", hint, select, disabled=not found.any())
