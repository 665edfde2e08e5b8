"""Samples, their alignment with Harmony, and tables of metadata."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from roshi_core.analysis.workbench.clusters import group_columns
from roshi_ui.screens.data.opening import OPENED_COUNT, reopen
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.alignment import choose_alignment
from roshi_ui.widgets.file_input import choose_files
from roshi_ui.widgets.tables import count_column, show_table

PREVIEW_ROWS = 200


def show_samples(workspace: Workspace) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        _show_alignment(workspace)
    with right:
        _show_metadata(workspace)
    dataset = workspace.dataset
    if dataset.obs.shape[1]:
        first = f", for the first {PREVIEW_ROWS} cells" * (dataset.n_cells > PREVIEW_ROWS)
        st.markdown(f"**What is known about each cell**{first}")
        preview = dataset.obs.head(PREVIEW_ROWS).set_axis(dataset.cell_names[:PREVIEW_ROWS].rename("Cell"))
        st.dataframe(preview, height=220)


def _show_alignment(workspace: Workspace) -> None:
    dataset, settings = workspace.dataset, workspace.recipe.neighbours
    st.markdown("**Samples**")
    if not (group_columns(dataset) or settings.batch_column):
        st.caption("This data has one sample. To compare several, use Add a sample, or add metadata.")
        return
    hint = "Choose the column that names samples or batches, if the map splits one type by sample."
    choose_alignment(workspace, hint, "data-batch")
    st.caption(
        "Aligning changes the map and the neighbours used for pooling, so some labels change. It does not change "
        "expression values. Never align by a column of cell types, or of samples sorted by type."
    )
    if (column := settings.batch_column or dataset.sample_column) in dataset.obs:
        sizes = dataset.cache.get(("sample sizes", column), lambda: dataset.obs[column].value_counts(sort=False))
        table = pd.DataFrame({"Sample": sizes.index.astype(str), "Cells": sizes.to_numpy()})
        show_table(table, {"Cells": count_column()}, max_rows=5)


def _show_metadata(workspace: Workspace) -> None:
    source = workspace.dataset.source
    st.markdown("**Metadata**")
    for number, table in enumerate(source.metadata):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.caption(f"The columns of “{plain(table.name)}” are joined to the cells.", width="stretch")
            others = replace(source, metadata=source.metadata[:number] + source.metadata[number + 1 :])
            hint = "Take its columns out again."
            st.button("Remove", f"data-no-metadata-{number}", hint, reopen, (workspace, others))
    paths = choose_files(
        "A table with a row per cell or per sample",
        f"data-metadata-{st.session_state.get(OPENED_COUNT, 0)}",
        multiple=False,
        help="CSV, TSV or xlsx, with the names of cells or samples in one column. Others may hold condition or donor.",
    )
    hint = "Match its rows to the cells or samples by name. The labels do not change."
    if st.button("Join the table", "data-join", hint, disabled=not source.paths):
        if paths:
            reopen(workspace, replace(source, metadata=tuple(dict.fromkeys((*source.metadata, *paths)))))
            st.rerun()
        st.caption("Add a table first.")
