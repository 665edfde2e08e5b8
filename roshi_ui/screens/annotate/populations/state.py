"""Which populations are listed, and which cells the card is about."""

import numpy as np
import pandas as pd
import streamlit as st

from roshi_core.analysis.populations.overview import Overview, Population, overview_of
from roshi_core.analysis.populations.queue import listed_populations
from roshi_core.analysis.workbench.clusters import as_groups, group_columns
from roshi_core.model.layers import kept_cells
from roshi_core.model.result import beside_the_files
from roshi_ui.screens.annotate.state import POPULATIONS, View
from roshi_ui.state.workspace import Workspace

CLUSTER_WORDS = ("leiden|louvain|cluster|snn_res", "label|type")


def cluster_columns(workspace: Workspace) -> list[str]:
    """The columns whose groups can stand in for Roshi's populations: clusters saved with the work, and the file's."""
    saved = (name for result in workspace.current_results().values() for name in result.table)
    clusters = [beside_the_files(workspace.dataset, name) for name in saved if name.endswith("cluster")]
    return [*clusters, *group_columns(workspace.dataset, CLUSTER_WORDS)]


def current_overview(workspace: Workspace, view: View) -> Overview:
    dataset, annotation = workspace.dataset, workspace.annotation
    if view.clusters and view.clusters not in cluster_columns(workspace):
        view.clusters = ""

    def build() -> Overview:
        if not view.clusters:
            return overview_of(dataset, annotation, listed_populations(dataset, *workspace.scope))
        clusters = as_groups(workspace.all_columns()[view.clusters])
        clusters = pd.Categorical([None] * dataset.n_cells) if clusters is None else clusters
        found = np.where(workspace.shown_cells & kept_cells(dataset, workspace.recipe.filters), clusters.codes, -1)
        return overview_of(dataset, annotation, found, list(clusters.categories))

    return view.remember("overview", (annotation, view.clusters, workspace.focus), build)


def open_population(workspace: Workspace, view: View) -> Population | None:
    """None while there is a selection, which takes the card, or if there are no populations."""
    overview = current_overview(workspace, view)
    if workspace.selection is not None or not overview.populations:
        return None
    if view.population_of is None or overview.codes[view.population_of] < 0:
        view.population_of = int(overview.populations[0].cells[0])
    return overview.populations[overview.codes[view.population_of]]


def card_cells(workspace: Workspace, view: View) -> np.ndarray | None:
    """True for each cell of the selection, or else of the open population."""
    population = open_population(workspace, view)
    return current_overview(workspace, view).mask(population) if population else workspace.selection


def outlined_cells(workspace: Workspace, view: View) -> np.ndarray | None:
    """What the map draws a line around: the open population, or the group whose dot was clicked."""
    if st.session_state.get("side") == POPULATIONS:
        return card_cells(workspace, view) if workspace.selection is None else None
    return view.dot_cells if view.colour_by == "Gene" else None
