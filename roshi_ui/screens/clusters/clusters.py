"""Find the clusters of the whole or of the focus, and list them beside their map."""

from functools import partial
from pathlib import Path

import pandas as pd
import streamlit as st

from roshi_core.analysis.clusters.partition import clusters_of_column, find_clusters
from roshi_core.analysis.clusters.portraits import portraits
from roshi_core.analysis.workbench.clusters import group_columns, majority_labels
from roshi_core.model.result import Result
from roshi_core.support.progress import Progress
from roshi_ui.screens.clusters.cards import show_cards
from roshi_ui.screens.clusters.edits import show_regrouping
from roshi_ui.state.jobs import drop_job, result_of
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.alignment import offer_to_align
from roshi_ui.widgets.focus import show_focus_menu
from roshi_ui.widgets.map import by_category, by_label, show_map
from roshi_ui.widgets.origin import show_origin
from roshi_ui.widgets.run_button import result_on_request
from roshi_ui.widgets.tables import download_table

CLUSTER_WORDS = ("leiden|louvain|cluster|snn_res", "label|type")
LEIDEN = ""
_STYLE = f"<style>{Path(__file__).with_suffix('.css').read_text('utf-8')}</style>"


def show_clusters(workspace: Workspace) -> None:
    st.html(_STYLE)
    left, right = st.container(key="clusters").columns([33, 67], gap="medium")
    with left, st.container(gap="xsmall"):
        _show_controls(workspace)
        result = workspace.result(workspace.clusters_maker)
        _show_map(workspace, result)
    with right, st.container(key="cluster-list", gap="xsmall"):
        offer_to_align(workspace)
        if result is None:
            st.info(
                "Clusters group similar cells without using any marker. Each is listed here with its genes, labels, "
                "samples and quality, and one click names it. To look inside one lineage, focus on it first.",
                icon=":material/bubble_chart:",
            )
        else:
            _show_list(workspace, result)


def _show_controls(workspace: Workspace) -> None:
    dataset, recipe, focus, maker = workspace.dataset, workspace.recipe, workspace.focus, workspace.clusters_maker

    def find(resolution: float, progress: Progress) -> None:
        """Keeps its own result, so that it reaches the exports although the user has gone to another screen."""
        found = find_clusters(dataset, recipe, focus, resolution, progress)
        progress(1, "Done")
        workspace.set_result(maker, found)

    def take(column: str) -> None:
        drop_job(workspace, maker)
        workspace.set_result(maker, clusters_of_column(dataset, column, focus))

    row = st.container(horizontal=True, vertical_alignment="bottom", wrap=False, gap="xsmall")
    source = row.selectbox(
        "Clusters from",
        (LEIDEN, *group_columns(dataset, CLUSTER_WORDS)),
        format_func=lambda name: f"The file's “{name}”" if name else "Leiden",
        key="cluster-source",
        help="Leiden finds them among the cells' neighbours. Neither choice changes a label.",
    )
    if source != LEIDEN:
        row.button("Use this column", "cluster-take", on_click=take, args=(source,), type="primary")
        return
    hint = "Higher gives more and smaller clusters."
    resolution = row.number_input(
        "Resolution", 0.05, 5.0, 1.0, 0.1, key="cluster-resolution", help=hint, persist_state="session"
    )
    work, hint = partial(find, resolution), "Groups similar cells. Your labels do not change."
    done = (result := workspace.result(maker)) is not None and not result.stale
    result_on_request(workspace, maker, workspace.scope, work, row=row, label="Find clusters", hint=hint, done=done)


def _show_map(workspace: Workspace, result: Result | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute", wrap=False):
        colour = st.segmented_control(
            "Colour by",
            ["Cluster", "Label"],
            default="Cluster",
            required=True,
            key="clusters-colour",
            label_visibility="collapsed",
            disabled=result is None,
        )
        show_focus_menu(workspace, "clusters-focus")
    if result is None or colour == "Label":
        colouring = by_label(workspace.in_focus)
    else:
        colouring = by_category(result.table["cluster"], "Cluster")
    show_map(workspace, colouring, key="clusters-map", height="var(--map-height)")


def _show_list(workspace: Workspace, result: Result) -> None:
    dataset, clusters = workspace.dataset, pd.Categorical(result.table["cluster"])
    heading = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    inputs = (workspace.results[workspace.clusters_maker], workspace.recipe.filters, workspace.recipe.set_aside)
    drawn = result_of(workspace, "cluster portraits", inputs, partial(portraits, dataset, clusters))
    if drawn is None:
        return
    with heading:
        with st.container():
            show_origin(
                result,
                f"**{len(drawn)} clusters** :gray[· Click a type that fits to name a cluster, with a manual label.]",
            )
        genes = pd.Series({name: " ".join(dataset.genes.symbols[own.genes]) for name, own in drawn.items()}, dtype=str)
        table = majority_labels(clusters, workspace.annotation).assign(top_genes=genes)
        download_table(dataset, "Clusters", table.rename_axis("cluster").reset_index())
    show_regrouping(workspace)
    show_cards(workspace, result, drawn)
