"""Groups of unknown cells, the genes that mark each, and a way to make one a type."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from roshi_core.analysis.unexpected.groups import MIN_GROUP_CELLS, UnknownGroup, unknown_groups
from roshi_core.analysis.workbench.new_type import propose_type
from roshi_core.knowledge.labels import term_named
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import CellType
from roshi_core.statistics.gene_statistics import top_genes
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress
from roshi_ui.state.jobs import result_of
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.atlas_types import offer_atlas_types
from roshi_ui.widgets.map import by_category, show_map
from roshi_ui.widgets.tables import (
    share_column,
    show_table,
)
from roshi_ui.widgets.tabs import map_height, select_button


def show_unknown_groups(workspace: Workspace) -> None:
    dataset, annotation = workspace.dataset, workspace.annotation
    groups = result_of(workspace, "unknown groups", annotation.recipe, partial(_find_groups, dataset, annotation))
    if groups is None:
        return
    untyped = annotation.counts["unknown"] + annotation.counts["uncertain"]
    if not groups:
        st.info(
            f"Unknown or uncertain cells: {untyped:,}, with no group of {MIN_GROUP_CELLS} or more among them. To see "
            "what a missing type looks like, switch one off under “Remove a type”."
        )
        return
    names = [f"Group {number}" for number in range(1, len(groups) + 1)]
    codes = np.full(dataset.n_cells, len(groups), np.int8)
    for code, (group, _) in enumerate(groups):
        codes[group.cells] = code

    left, right = st.columns([5, 6])
    with left:
        membership = pd.Categorical.from_codes(codes, [*names, "Other cells"])
        colouring = by_category(membership, "Group", {"Other cells": annotation.colours["filtered"]})
        show_map(workspace, colouring, key="unexpected-groups", height=map_height(230), highlight=codes < len(groups))
    with right:
        grouped = np.count_nonzero(annotation.cells_of("unknown", "uncertain") & (codes < len(groups)))
        st.caption(
            f"{grouped:,} of the {untyped:,} unknown or uncertain cells sit together. A group takes in the labels "
            "scattered through it. One with genes of its own may be a type that the panel lacks."
        )
        for code, (name, (group, proposal)) in enumerate(zip(names, groups, strict=True)):
            with st.container(border=True):
                _show_group(workspace, name, group, proposal, codes == code)


def _find_groups(
    dataset: Dataset, annotation: Annotation, progress: Progress
) -> list[tuple[UnknownGroup, CellType | str]]:
    """Each with a type for it, or the reason why there is none."""
    progress(0, "Looking for groups of unknown cells")
    groups = unknown_groups(dataset, annotation)

    def propose(number: int) -> CellType | str:
        progress((number + 1) / (len(groups) + 1), f"Finding the genes of group {number + 1}")
        try:
            return propose_type(dataset, annotation, np.isin(np.arange(dataset.n_cells), groups[number].cells))
        except InputError as error:
            return str(error)

    return [(group, propose(number)) for number, group in enumerate(groups)]


def _show_group(
    workspace: Workspace, title: str, group: UnknownGroup, proposal: CellType | str, cells: np.ndarray
) -> None:
    dataset = workspace.dataset
    key = f"{group.cells[0]}-{len(group.cells)}"
    st.markdown(
        f"**{title}** · {len(group.cells):,} cells · {group.compactness:.0%} compact",
        help="Compact: the share of these cells' nearest neighbours that are in the group too.",
    )
    offer_atlas_types(workspace, cells, f"group-atlas-{key}")
    if isinstance(proposal, str):
        st.caption(plain(proposal))
        return
    if not proposal.markers:
        st.caption("No gene sets these cells apart. They may be damaged cells, or doublets.")
        return
    st.markdown(plain(", ".join(proposal.markers)))
    if np.median(dataset.genes_per_cell[cells]) < np.median(dataset.genes_per_cell) / 2:
        st.caption("These cells show under half as many genes as most. Check that they are not damaged cells.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Name", proposal.name, key=f"group-name-{key}", help="What the new type is called.")
        hint = "Adds a first-level type with these genes as its markers, and labels all cells again."
        st.button(
            "Add as a new type", f"group-add-{key}", hint, _add, (workspace, proposal, key, cells), type="primary"
        )
        select_button(workspace, cells, "Select", f"group-select-{key}")
    details = st.expander("How well each gene marks it", key=f"group-genes-{key}", on_change="rerun")
    if details.open:
        with details:
            _show_genes(top_genes(dataset, cells), proposal.markers)


def _show_genes(genes: pd.DataFrame, markers: tuple[str, ...]) -> None:
    columns = {
        "gene": "Gene",
        "share": share_column("In the group", "Its cells that express the gene."),
        "share_against": share_column("Elsewhere", "Other cells that express the gene."),
        "log2_fold_change": st.column_config.NumberColumn("log2 fold change", format="%.1f"),
    }
    show_table(genes.loc[genes["gene"].isin(markers), list(columns)], columns, 8)


def _add(workspace: Workspace, proposal: CellType, key: str, cells: np.ndarray) -> None:
    name = st.session_state[f"group-name-{key}"].strip()
    recipe = workspace.recipe
    recipe = recipe.with_panel(recipe.panel.add(proposal.replace(name=name, ontology_id=term_named(name))))
    now = annotate_dataset(workspace.dataset, recipe).cells_of(name)
    others = counted(int(now[~cells].sum()), "other cell")
    workspace.edit(recipe, f"Added {name}, which labels {now[cells].mean():.0%} of the group and {others}")
