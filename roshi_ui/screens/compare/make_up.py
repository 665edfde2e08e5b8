"""The types in each sample or any other group, as stacked bars."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from roshi_core.analysis.conditions.choices import colours_in_order, current_comparison, groups_of
from roshi_core.analysis.workbench.clusters import as_groups, group_columns, label_counts
from roshi_core.model.annotation import Annotation, DecidedBy
from roshi_core.model.label_groups import label_name
from roshi_core.model.result import beside_the_files
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import chart_text
from roshi_ui.widgets.charts import show_chart
from roshi_ui.widgets.labels import choose_depth, label_text
from roshi_ui.widgets.tables import (
    count_column,
    download_table,
    share_column,
    show_table,
)
from roshi_ui.widgets.tabs import ALL_FILTERED

ALL_CELLS = ""


def show_make_up(workspace: Workspace) -> None:
    dataset, annotation = workspace.dataset, workspace.in_focus
    comparison = current_comparison(dataset, workspace.recipe)
    names = [*filter(None, [comparison.sample if comparison else dataset.sample_column]), *group_columns(dataset)]
    names += [beside_the_files(dataset, "cluster")] * ("clusters" in workspace.results)
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        name = st.selectbox(
            "Split by",
            list(dict.fromkeys((*names, ALL_CELLS))),
            format_func=lambda name: name or "Nothing",
            key="proportions-by",
            help="A column that names each cell's sample, donor or condition.",
            width=260,
        )
        depth = choose_depth(annotation, "proportions-depth")
        units = ["Shares", "Cells"]
        as_shares = st.segmented_control("Show", units, default=units[0], required=True, size="large") == units[0]
    groups = as_groups(workspace.all_columns()[name]) if name else None
    if groups is not None and name in dataset.obs:
        groups = groups_of(dataset, name).set_categories(list(colours_in_order(dataset, workspace.recipe, name)))
    if groups is None:
        groups = pd.Categorical(["All cells"]).repeat(dataset.n_cells)
    counts = label_counts(groups, annotation, depth)
    if counts.empty:
        st.info(ALL_FILTERED)
        return
    shares = counts.div(counts.sum(axis=1), axis=0)
    with controls:
        long = pd.DataFrame({"cells": counts.stack(), "share": shares.stack()}).rename_axis(["group", "label"])
        download_table(dataset, "Make-up", long.reset_index())
    shown = shares if as_shares else counts
    chart, table = st.columns([3, 2], gap="medium")
    with chart:
        show_chart(_bars(shown, annotation, depth, as_shares), key="proportions", height=480)
    with table:
        number = share_column(step=0.001) if as_shares else count_column(None)
        columns = dict.fromkeys(shown.index, number) | {"_index": st.column_config.TextColumn("Label", width=190)}
        show_table(shown.T.rename(lambda label: label_name(annotation, label, depth)), columns, 16)
    manual = int((annotation.decided_by == DecidedBy.manual).sum())
    st.caption(
        "Each cell counts once, under its own label, and filtered cells not at all. "
        "Shares add up to 100%, so when one type grows, all others seem to shrink."
        + f" {manual:,} of the labels are manual."
        * bool(manual)
    )


def _bars(table: pd.DataFrame, annotation: Annotation, depth: int | None, as_shares: bool) -> go.Figure:
    figure, groups = go.Figure(), [chart_text(group) for group in table.index]
    hover = "%{y:.1%}" if as_shares else "%{y:,} cells"
    for label, values in table.items():
        figure.add_bar(
            x=groups, y=values, name=label_text(annotation, label, depth), marker_color=annotation.colours[label]
        )
    figure.update_traces(hovertemplate="%{fullData.name} in %{x}: " + hover + "<extra></extra>")
    figure.update_layout(barmode="stack", legend={"orientation": "v", "x": 1.02, "traceorder": "reversed"})
    figure.update_yaxes(title="Share of cells" if as_shares else "Cells", tickformat=".0%" if as_shares else ",")
    return figure.update_xaxes(type="category", dtick=1)
