"""The genes that differ within each type: a volcano plot, a table, and the samples behind one gene."""

from dataclasses import dataclass
from functools import partial

import pandas as pd
import streamlit as st

from roshi_core.analysis.conditions.genes import (
    GeneChanges,
    compare_genes,
    compared_types,
    describe_genes,
    gene_by_sample,
    genes_problem,
    samples_tested,
)
from roshi_core.analysis.conditions.methods import genes_methods
from roshi_core.analysis.conditions.study import Study
from roshi_ui.screens.compare.charts import SIGNIFICANT, samples_chart, volcano_chart
from roshi_ui.screens.compare.choices import condition_colours
from roshi_ui.state.jobs import result_of
from roshi_ui.state.view_state import ViewState, shows
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.charts import show_chart
from roshi_ui.widgets.tables import download_table, show_table

HEIGHT = 440


@dataclass(eq=False)
class View(ViewState):
    compared_type: str | None = None
    gene: int | None = None
    """The column of the gene whose samples are shown."""


def show_genes(workspace: Workspace, study: Study) -> None:
    dataset = workspace.dataset
    view: View = workspace.notes.setdefault("compare", View())
    if problem := genes_problem(dataset, study):
        st.warning(plain(f"No test is valid, so the genes are only described. {problem}"), icon=":material/info:")
        if names := compared_types(study):
            _show_description(workspace, view, study, names)
        return
    inputs = (study.comparison, workspace.recipe, workspace.focus)
    result = result_of(workspace, "compare genes", inputs, partial(compare_genes, dataset, study))
    if result is None:
        return
    if len(result.table):
        found = (result.table["adjusted_p"] < SIGNIFICANT).groupby(result.table["type"].to_numpy(), sort=False).sum()
        found = found.sort_values(ascending=False, kind="stable")
        with st.container(horizontal=True, vertical_alignment="center"):
            name = _choose_type(view, {name: f"{name} · {counted(n, 'gene')} changed" for name, n in found.items()})
            genes = result.table[result.table["type"] == name]
            download_table(dataset, "Gene changes", result.with_untested())
            st.caption(plain(f"{samples_tested(genes)} have enough of these cells."))
        _show_type(workspace, view, study, genes)
    _show_untested(result)
    st.caption(plain(genes_methods(study)))


def _choose_type(view: View, titles: dict[str, str]) -> str:
    if view.compared_type not in titles:
        view.compared_type = next(iter(titles))
    chosen = shows(view, "compared_type")
    st.selectbox(
        "Type", list(titles), format_func=titles.__getitem__, label_visibility="collapsed", width=380, **chosen
    )
    return view.compared_type


def _show_type(workspace: Workspace, view: View, study: Study, genes: pd.DataFrame) -> None:
    def clicked() -> None:
        for point in st.session_state["volcano"].selection.points:
            view.gene = int(point["customdata"])

    column = _chosen_gene(view, genes)
    volcano, table, samples = st.columns([8, 6, 5], gap="medium")
    with volcano:
        figure = volcano_chart(genes, study, condition_colours(workspace, study.comparison), column)
        show_chart(figure, key="volcano", height=HEIGHT, on_select=clicked, selection_mode="points")
    with table:
        hint = "Allows for the number of genes and types tested."
        _show_genes(
            view, study, genes, {"adjusted_p": st.column_config.NumberColumn("Adjusted p", help=hint, format="%.2g")}
        )
    with samples:
        _show_samples(workspace, study, genes, column)


def _show_description(workspace: Workspace, view: View, study: Study, names: list[str]) -> None:
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        name = _choose_type(view, {name: name for name in names})
        genes = describe_genes(workspace.dataset, study, name)
        download_table(workspace.dataset, "Gene levels", genes)
    if genes.empty:
        st.caption(f"One of the conditions has no sample with {study.comparison.min_cells:,} cells of this type.")
        return
    table, samples = st.columns([3, 2], gap="medium")
    with table:
        sides = {"cpm_reference": study.reference, "cpm_condition": study.case}
        hint = "Counts per million, as the mean of the condition's samples."
        _show_genes(
            view,
            study,
            genes,
            {key: st.column_config.NumberColumn(title, help=hint, format="%.0f") for key, title in sides.items()},
        )
    with samples:
        _show_samples(workspace, study, genes, _chosen_gene(view, genes))


def _chosen_gene(view: View, genes: pd.DataFrame) -> int:
    return view.gene if view.gene is not None and view.gene in genes.index else int(genes.index[0])


def _show_genes(view: View, study: Study, genes: pd.DataFrame, further: dict[str, object]) -> None:
    def clicked() -> None:
        for row, _ in st.session_state["compared-genes"].selection.cells:
            view.gene = int(genes.index[row])

    hint = plain(f"1 is twice as much in “{study.case}” as in “{study.reference}”, and −1 half. Empty beside a zero.")
    change = st.column_config.NumberColumn("log2 change", help=hint, format="%.2f")
    columns = {"gene": "Gene", "log2_fold_change": change, **further}
    show_table(genes[list(columns)], columns, 13, key="compared-genes", on_select=clicked, selection_mode="single-cell")
    st.caption("Click a gene to see it in each sample.")


def _show_samples(workspace: Workspace, study: Study, genes: pd.DataFrame, column: int) -> None:
    gene = genes.loc[column]
    values = gene_by_sample(workspace.dataset, study, gene["type"], column, as_tested="p" in gene)
    colours = condition_colours(workspace, study.comparison)
    show_chart(samples_chart(values, study, colours, gene), key="gene-by-sample", height=HEIGHT)


def _show_untested(result: GeneChanges) -> None:
    if result.untested:
        with st.expander(f"Untested: {counted(len(result.untested), 'type')}", expanded=result.table.empty):
            for name, reason in result.untested.items():
                st.markdown(f"**{plain(name)}.** {plain(reason)}")
