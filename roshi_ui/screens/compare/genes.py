"""The genes that differ within each type: a volcano plot, a table, and the samples behind one gene."""

from dataclasses import dataclass
from functools import partial

import pandas as pd
import streamlit as st

from roshi_core.analysis.conditions.genes import (
    compare_genes,
    compared_types,
    describe_genes,
    gene_by_sample,
    genes_methods,
    genes_problem,
    samples_tested,
)
from roshi_core.analysis.conditions.study import Study
from roshi_ui.screens.compare.charts import SIGNIFICANT, samples_chart, volcano_chart
from roshi_ui.screens.compare.choices import condition_colours
from roshi_ui.state.jobs import result_of
from roshi_ui.state.view_state import ViewState
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.charts import show_chart
from roshi_ui.widgets.choices import select_for
from roshi_ui.widgets.tables import download_table, show_table

HEIGHT = 440
NumberColumn = st.column_config.NumberColumn


@dataclass(eq=False)
class View(ViewState):
    compared_type: str | None = None
    gene: int | None = None
    """The column of the gene whose samples are shown."""


def show_genes(workspace: Workspace, study: Study) -> None:
    dataset = workspace.dataset
    view: View = workspace.notes.setdefault("compare", View())
    st.caption(plain(f"A positive change means more in “{study.case}” than in “{study.reference}”."))
    if problem := genes_problem(dataset, study):
        st.warning(plain(f"No test is valid, so the genes are only described. {problem}"))
        _show_description(workspace, view, study)
        return
    inputs = (study.comparison, workspace.recipe, workspace.focus)
    result = result_of(workspace, "compare genes", inputs, partial(compare_genes, dataset, study))
    if result is None:
        return
    if len(result.table):
        found = (result.table["adjusted_p"] < SIGNIFICANT).groupby(result.table["type"].to_numpy(), sort=False).sum()
        found = found.sort_values(ascending=False, kind="stable")
        with st.container(horizontal=True, vertical_alignment="center"):
            titles = {name: f"{name} · {counted(n, 'gene')} changed" for name, n in found.items()}
            name = select_for(view, "compared_type", "Type", titles, label_visibility="collapsed", width=380)
            genes = result.table[result.table["type"] == name]
            download_table(dataset, "Gene changes", result.with_untested())
            st.caption(plain(f"{samples_tested(genes)} have enough of these cells."))
        hint = "Allows for the number of genes and types tested."
        _show_type(workspace, view, study, genes, {"adjusted_p": NumberColumn("Adjusted p", help=hint, format="%.2g")})
    if result.untested:
        with st.expander(f"Untested: {counted(len(result.untested), 'type')}", expanded=result.table.empty):
            for name, reason in result.untested.items():
                st.markdown(f"**{plain(name)}.** {plain(reason)}")
    st.caption(plain(genes_methods(study)))


def _show_description(workspace: Workspace, view: View, study: Study) -> None:
    if not (names := compared_types(study)):
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = select_for(view, "compared_type", "Type", names, label_visibility="collapsed", width=380)
        genes = describe_genes(workspace.dataset, study, name)
        download_table(workspace.dataset, "Gene levels", genes)
    if genes.empty:
        st.caption(f"One of the conditions has no sample with {study.comparison.min_cells:,} cells of this type.")
        return
    level = partial(NumberColumn, help="Counts per million, as the mean of the condition's samples.", format="%.0f")
    levels = {"cpm_reference": level(study.reference), "cpm_condition": level(study.case)}
    _show_type(workspace, view, study, genes, levels)


def _show_type(workspace: Workspace, view: View, study: Study, genes: pd.DataFrame, further: dict) -> None:
    """`further` are the table's last columns. Tested genes get a volcano too."""

    def clicked_dot() -> None:
        for point in st.session_state["volcano"].selection.points:
            view.gene = int(point["customdata"])

    def clicked_row() -> None:
        for row, _ in st.session_state["genes"].selection.cells:
            view.gene = int(genes.index[row])

    column = view.gene if view.gene is not None and view.gene in genes.index else int(genes.index[0])
    gene, colours = genes.loc[column], condition_colours(workspace, study.comparison)
    *volcano, table, samples = st.columns([8, 6, 5] if "p" in gene else [3, 2], gap="medium")
    for place in volcano:
        with place:
            figure = volcano_chart(genes, study, colours, column)
            show_chart(figure, key="volcano", height=HEIGHT, on_select=clicked_dot, selection_mode="points")
    with table:
        hint = f"1 is twice as much in “{study.case}” as in “{study.reference}”, and −1 half. Empty beside a zero."
        change = NumberColumn("log2 change", help=plain(hint), format="%.2f")
        columns = {"gene": "Gene", "log2_fold_change": change, **further}
        show_table(genes[list(columns)], columns, 13, key="genes", on_select=clicked_row, selection_mode="single-cell")
        st.caption("Click a gene to see it in each sample.")
    with samples:
        values = gene_by_sample(workspace.dataset, study, gene["type"], column, as_tested="p" in gene)
        show_chart(samples_chart(values, study, colours, gene), key="gene-by-sample", height=HEIGHT)
