"""Leiden clusters or the file's own, with the label that most of each has."""

import numpy as np
import pandas as pd
import streamlit as st

from roshi_core.bundled import APP_FOLDER
from roshi_core.embedding.neighbours import neighbours
from roshi_core.io.export import table_csv
from roshi_core.progress import Progress, part_of
from roshi_core.workbench.clusters import as_groups, group_columns, leiden_clusters, majority_labels
from roshi_ui.export.buttons import download, file_name
from roshi_ui.jobs import Job, show_job
from roshi_ui.map import by_category, by_label, show_map
from roshi_ui.workspace import Workspace

CLUSTER_WORDS = ("leiden|louvain|cluster|snn_res", "label|type")
LEIDEN = ""
MAP_HEIGHT = "max(100vh - 290px, 380px)"


def show_clusters(workspace: Workspace) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        _show_controls(workspace)
        if "clusters" not in workspace.columns:
            st.info(
                "Clusters group similar cells without using any marker. A cluster whose cells agree on one label "
                "supports that label; a mixed one shows where to look next.",
                icon=":material/bubble_chart:",
            )
            with right:
                show_map(workspace, by_label(workspace.annotation), key="clusters-map", height=MAP_HEIGHT)
            return
        chosen = _show_table(workspace)
    with right:
        table, annotation = workspace.current_columns()["clusters"], workspace.annotation
        colourings = {
            "Cluster": lambda: by_category(table["cluster"], "Cluster"),
            "Cluster's label": lambda: by_category(table["cluster_label"], "Cluster's label", annotation.colours),
            "Cell's label": lambda: by_label(annotation),
        }
        colour = st.segmented_control(
            "Colour by", list(colourings), default="Cluster", required=True, label_visibility="collapsed"
        )
        show_map(workspace, colourings[colour or "Cluster"](), key="clusters-map", height=MAP_HEIGHT, highlight=chosen)


def _graph_settings(workspace: Workspace) -> str:
    return workspace.recipe.neighbours.model_dump_json() + workspace.recipe.filters.model_dump_json()


def _show_controls(workspace: Workspace) -> None:
    dataset, recipe, settings = workspace.dataset, workspace.recipe, _graph_settings(workspace)

    def find() -> None:
        resolution = st.session_state["cluster-resolution"]

        def work(progress: Progress) -> pd.DataFrame:
            graph = neighbours(dataset, recipe.neighbours, recipe.filters, part_of(progress, 0, 0.3))
            progress(0.3, "Finding clusters")
            table = pd.DataFrame({"cluster": leiden_clusters(graph, resolution, recipe.neighbours.seed)})
            methods = f"Cells were clustered by the Leiden algorithm (igraph) at resolution {resolution:g}."
            table.attrs = {"methods": methods, "graph": settings}
            return table

        workspace.jobs["clusters"] = Job(work)
        workspace.jobs["clusters"].wait(2)

    def take(name: str) -> None:
        table = pd.DataFrame({"cluster": as_groups(dataset.obs[name])})
        table.attrs = {"methods": f"Clusters were taken from the file's column “{name}”."}
        workspace.set_columns("clusters", table)

    job = workspace.jobs.get("clusters")
    running = bool(job and job.running)
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        source = st.selectbox(
            "Clusters from",
            (LEIDEN, *group_columns(dataset, CLUSTER_WORDS)),
            format_func=lambda name: f"The file's “{name}”" if name else "Leiden",
            key="cluster-source",
            help="Leiden finds them among the cells' neighbours. Neither choice changes a label.",
        )
        if source == LEIDEN:
            hint = "Higher gives more and smaller clusters."
            st.number_input(
                "Resolution", 0.05, 5.0, 1.0, 0.1, key="cluster-resolution", help=hint, persist_state="session"
            )
            st.button("Find clusters", "cluster-find", on_click=find, type="primary", disabled=running)
        else:
            st.button(
                "Use this column", "cluster-take", on_click=take, args=(source,), type="primary", disabled=running
            )
    show_job(job, "clusters")
    if job and job.result is not None:
        workspace.set_columns("clusters", workspace.jobs.pop("clusters").result)
    if "clusters" in workspace.columns and workspace.columns["clusters"].attrs.get("graph", settings) != settings:
        st.warning("The filters or neighbours have changed since these clusters were found. Find them again.")


def _show_table(workspace: Workspace) -> np.ndarray | None:
    """Returns the cells of the clusters that are ticked."""
    dataset, annotation, per_cell = workspace.dataset, workspace.annotation, workspace.current_columns()["clusters"]
    clusters = pd.Categorical(per_cell["cluster"])
    table = majority_labels(clusters, annotation)
    following = [
        f"{name} ({share:.0%})" if share >= 0.005 else "" for name, share in table[["next", "next_share"]].values
    ]
    picked = st.dataframe(
        table.assign(purity=100 * table["purity"], next=following),
        column_order=["cells", "label", "purity", "next"],
        column_config={
            "_index": st.column_config.TextColumn("Cluster"),
            "cells": st.column_config.NumberColumn("Cells", format="localized"),
            "label": st.column_config.TextColumn(
                "Majority label", help="The finest label that over half of its cells have. Without one: uncertain."
            ),
            "purity": st.column_config.ProgressColumn(
                "Purity", format="%.0f%%", min_value=0, max_value=100, width=110, help="Its cells with that label."
            ),
            "next": "Next commonest",
        },
        key=f"cluster-table-{hash(tuple(table['cells']))}",
        on_select="rerun",
        row_height=28,
        height=min(len(table), 13) * 28 + 38,
    )
    chosen = clusters.isin(table.index[picked.selection.rows]) if picked.selection.rows else None

    def cells_csv() -> bytes:
        own = annotation.table()[["label", "decided_by"]]
        return table_csv(pd.concat([pd.Series(dataset.cell_names, name="cell"), own, per_cell], axis=1))

    with st.container(horizontal=True):
        select_button(workspace, chosen, "Select ticked clusters")
        summary = table.rename_axis("cluster").reset_index()
        download("Clusters", file_name(dataset, "clusters.csv"), lambda: table_csv(summary), "This table, as CSV.")
        hint = "Each cell's own label beside its cluster's, as CSV. The Export screen includes them too."
        download("Cells", file_name(dataset, "cell_clusters.csv"), cells_csv, hint)
    return chosen


def select_button(workspace: Workspace, cells: np.ndarray | None, label: str) -> None:
    hint = "Opens them on the Annotate screen, to see their genes or label them."
    if st.button(label, help=hint, icon=":material/lasso_select:", disabled=cells is None):
        workspace.selection = cells
        st.switch_page(APP_FOLDER / "pages" / "annotate.py")
