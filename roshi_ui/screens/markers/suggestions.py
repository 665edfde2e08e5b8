"""Genes worth adding to each type's list."""

import streamlit as st

from roshi_core.analysis.workbench.additions import confident_cells, suggest_additions
from roshi_core.model.figure import Figure
from roshi_core.support.errors import InputError
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.actions import action_button
from roshi_ui.widgets.figure import show_figure
from roshi_ui.widgets.panel_edits import edit_markers, gene_phrase
from roshi_ui.widgets.tables import share_column, show_table

SHOWN_GENES = 15
TICKED_GENES = 5


def show_suggestions(workspace: Workspace) -> None:
    dataset, annotation, panel = workspace.dataset, workspace.in_focus, workspace.recipe.panel
    names = [name for name in panel.names if annotation.subtree_counts[name]]
    left, right = st.columns([2, 3], gap="medium")
    name = left.selectbox("Type", names, key="suggest-type", help="Only types that some cells have are listed.")
    if name is None:
        left.info("No cell has a type yet, so there is nothing to learn from.")
        return
    try:
        table = suggest_additions(dataset, annotation, name)[:SHOWN_GENES]
    except InputError as error:
        left.info(plain(error))
        return
    if table.empty:
        left.info(plain(f"No further gene is high in “{name}” and low in all of its siblings."))
        return
    with left:
        st.caption(
            f"From the {confident_cells(annotation, name).sum():,} cells that clearly have this type. Ribosomal, "
            "mitochondrial, stress and sex genes are left out."
        )
        columns = {
            "gene": "Gene",
            "share": share_column("In this type", "Its clear cells that express the gene."),
            "rival_share": share_column("In any rival", "The most in any label under a sibling."),
        }
        key = f"suggestions-{name}-{hash(tuple(table['gene']))}"
        first = {"selection": {"rows": list(range(min(TICKED_GENES, len(table))))}}
        picked = show_table(table, columns, 10, key=key, on_select="rerun", selection_default=first)
        genes = list(table["gene"].iloc[picked.selection.rows])
        action_button(
            plain(f"Add {gene_phrase(genes)} to {name}") if genes else "Tick the genes to add",
            lambda: edit_markers(workspace, name, "markers", ", ".join(genes)),
            key="suggest-add",
            target=(name, genes),
            hint="Lengthens the type's list, and labels all cells again.",
            type="primary",
            disabled=not genes,
        )
    with right:
        show_figure(workspace, Figure(name="The suggested genes in each type", kind="dots", genes=tuple(table["gene"])))
