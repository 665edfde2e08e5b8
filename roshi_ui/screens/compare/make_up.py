"""The types in each sample or any other group, as stacked bars."""

import streamlit as st

from roshi_core.analysis.conditions.choices import current_comparison
from roshi_core.analysis.workbench.clusters import group_columns
from roshi_core.model.figure import Figure
from roshi_core.model.result import beside_the_files
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.choices import segments
from roshi_ui.widgets.figure import show_figure
from roshi_ui.widgets.labels import depth_choices
from roshi_ui.widgets.tables import count_column, download_table, share_column, show_table


def show_make_up(workspace: Workspace) -> None:
    dataset, depths = workspace.dataset, depth_choices(workspace.annotation)
    comparison = current_comparison(dataset, workspace.recipe)
    names = [*filter(None, [comparison.sample if comparison else dataset.sample_column]), *group_columns(dataset)]
    names += [beside_the_files(dataset, "cluster")] * ("clusters" in workspace.results)
    with st.container(horizontal=True):
        hint = "A column that names each cell's sample, donor or condition."
        column = st.selectbox("Split by", dict.fromkeys(names), key="make-up-by", help=hint)
        hint = "Subtypes below this level count as their parent."
        depth = st.selectbox("Labels", [depth or 0 for depth in depths], 0, lambda d: depths[d or None], help=hint)
    figure = Figure(name="Stacked bars", kind="proportions", split_by=column, depth=depth or None, width=180)
    if (drawing := show_figure(workspace, figure)) is None:
        return
    numbers = drawing.numbers()
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        unit = segments("Show", ["Share", "Cells"], "make-up-unit")
        download_table(dataset, "Counts and shares", numbers)
    shown = numbers.pivot_table(unit.lower(), "type", "group", sort=False, observed=True)
    columns = dict.fromkeys(shown, share_column(step=0.001) if unit == "Share" else count_column(None))
    show_table(shown, columns | {"_index": st.column_config.TextColumn("Label", width=230)}, 16)
    st.caption("Filtered cells do not count. Shares add up to 100%, so when one type grows, others seem to shrink.")
