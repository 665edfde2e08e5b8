"""Cells that look like two cells in one droplet."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from roshi_core.methods.doublets import MIN_CELLS, find_doublets, with_threshold
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import Annotation, DecidedBy
from roshi_core.model.label_groups import label_name
from roshi_core.model.recipe import Recipe
from roshi_core.model.result import Result
from roshi_core.support.crosstab import crosstab
from roshi_core.support.progress import Progress
from roshi_ui.state.view_state import follows
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted
from roshi_ui.widgets.decisions import show_taken
from roshi_ui.widgets.map import by_label, show_map
from roshi_ui.widgets.origin import show_origin
from roshi_ui.widgets.run_button import result_on_request
from roshi_ui.widgets.tables import count_column, download_table, share_column, show_table
from roshi_ui.widgets.tabs import map_height, select_button

MAKER = "doublets"


def show_doublets(workspace: Workspace) -> None:
    result = workspace.result(MAKER)
    if result and workspace.focus:
        result = replace(result, table=result.table.apply(pd.Series.where, cond=workspace.shown_cells))
    found = (result.table["doublet_status"] == "doublet").to_numpy() if result else np.zeros(0, bool)
    # The labels as they would be without this check, which still say where the doublets lie once they are set aside.
    annotation = annotate_dataset(workspace.dataset, workspace.recipe.without_set_aside(giver="doublet_check"))
    left, right = st.columns(2, gap="medium")
    with right:
        colours, highlight = by_label(annotation), found if found.any() else None
        show_map(workspace, colours, key="doublets-map", height=map_height(160), highlight=highlight)
    with left:
        _show_controls(workspace, result)
        if result:
            _show_found(workspace, annotation, result, found)


def _show_controls(workspace: Workspace, result: Result | None) -> None:
    dataset, filters = workspace.dataset, workspace.recipe.filters

    def find(progress: Progress) -> None:
        """Keeps its own result, so that it reaches the exports although the user has gone to another screen."""
        found = find_doublets(dataset, filters, progress)
        progress(1, "Done")
        workspace.set_result(MAKER, with_threshold(found, result.origin.options["threshold"]) if result else found)

    def change(threshold: float) -> None:
        workspace.set_result(MAKER, with_threshold(workspace.results[MAKER], threshold))

    st.caption(
        "A doublet is two cells caught in one droplet. Scrublet adds up random pairs of each sample's cells, and finds "
        "the real cells that look like those. It cannot see a doublet of two cells of one type."
    )
    row = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    if result:
        threshold = result.origin.options["threshold"]
        hint = "Lowering it finds more doublets, and takes more single cells for doublets too."
        controls = follows("doublets-threshold", threshold, change, value=threshold)
        row.slider("Doublets score above", 0.05, 0.9, step=0.05, help=hint, **controls)
    result_on_request(
        workspace,
        MAKER,
        None,
        find,
        row=row,
        label="Run again" if result else "Find doublets",
        hint="Gives every cell a score. Your labels do not change.",
        done=result is not None and not result.stale,
    )


def _show_found(workspace: Workspace, annotation: Annotation, result: Result, found: np.ndarray) -> None:
    dataset, status = workspace.dataset, result.table["doublet_status"]
    tested = max(result.table["doublet_score"].count(), 1)
    show_origin(result, f"**{found.sum():,} of {tested:,} cells ({found.sum() / tested:.1%}) look like doublets**")
    if untested := (status == "not tested").sum():
        st.caption(f"Not tested: {counted(untested, 'cell')} with too few genes, or in a sample of under {MIN_CELLS}.")
    manual = annotation.decided_by == DecidedBy.manual
    free = found & ~manual & ~annotation.cells_of("filtered")

    def with_them_aside() -> Recipe:
        earlier = workspace.recipe.without_set_aside(dataset.keys_of(workspace.shown_cells), "doublet_check")
        return earlier.with_set_aside(dataset.keys_of(free), "doublet", "doublet_check", result.key)

    if found.any():
        _show_doublets_by_label(annotation, status)
    show_taken(workspace, "doublet_check", result, lambda _: with_them_aside())
    if not found.any():
        return
    if spared := np.count_nonzero(found & manual):
        st.caption(f"You have labelled {spared:,} of them yourself. Those labels stay.")

    def mark() -> None:
        workspace.edit(with_them_aside(), f"Set aside {counted(free.sum(), 'doublet')}")

    with st.container(horizontal=True):
        hint = "They leave all counts, tests and figures, as filtered cells do. Your own labels stay."
        is_done = not (free & ~workspace.annotation.cells_of("filtered")).any()
        st.button("Set them aside", "doublets-mark", hint, mark, type="primary", disabled=is_done)
        select_button(workspace, found, "Select them", "doublets-select")
        cells = pd.DataFrame(
            {"cell": dataset.cell_names, "label": annotation.at_depth(), "score": result.table["doublet_score"]}
        )
        download_table(dataset, "Likely doublets", cells[found])


def _show_doublets_by_label(annotation: Annotation, status: pd.Series) -> None:
    labels = annotation.at_depth()
    counts = crosstab(labels, status.array).query("doublet > 0").sort_values("doublet", ascending=False)
    table = counts[["doublet"]].assign(share=counts["doublet"] / (counts["doublet"] + counts["singlet"]))
    table = table.rename(lambda label: label_name(annotation, label))
    hint = "Of the cells with this label. A type that is mostly doublets may be no type at all."
    show_table(table, {"_index": "Label", "doublet": count_column("Doublets"), "share": share_column("Share", hint)}, 8)
