"""Every marker that was found under another name, is ambiguous or is missing."""

import streamlit as st

from roshi_core.analysis.workbench.gene_matches import (
    AMBIGUOUS,
    MISSING,
    SUBSTITUTED,
    match_report,
)
from roshi_core.knowledge.genes.species import genes_of
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.tables import download_table, show_table


def show_gene_matches(workspace: Workspace) -> None:
    dataset, recipe = workspace.dataset, workspace.recipe
    report = dataset.cache.get(
        ("match report", recipe.panel, recipe.method),
        lambda: match_report(dataset.genes, recipe.panel, old_symbols=not recipe.rules.takes_lists_as_written),
    )
    if report.empty:
        return
    counts = report["result"].value_counts().reindex([SUBSTITUTED, AMBIGUOUS, MISSING], fill_value=0)
    st.markdown("**Your panel's markers in this data**")
    st.caption(
        f"{len(report) - counts[AMBIGUOUS] - counts[MISSING]:,} of {len(report):,} are found"
        + f", {counts[SUBSTITUTED]:,} of them under another name" * bool(counts[SUBSTITUTED])
        + ". The rest take no part in the labels" * bool(counts[AMBIGUOUS] + counts[MISSING])
        + f". The data has {genes_of(dataset.genes.species)}, named by {dataset.genes.id_kind}."
        + (" The paper's method does not follow old symbols." if recipe.rules.takes_lists_as_written else "")
    )
    if counts[AMBIGUOUS]:
        st.warning(
            f"Ambiguous names: {counts[AMBIGUOUS]:,}. Click their types on Annotate, and say which gene each is."
        )
    table = report[report["result"] != ""].drop(columns="options")
    table = table.sort_values("result", key=lambda results: results == SUBSTITUTED, kind="stable")  # Problems first.
    if len(table):
        table.columns = ["Marker", "Result", "In the data", "Why", "Types"]
        show_table(table.loc[:, (table != "").any()])
        download_table(dataset, "Gene matches", table)
