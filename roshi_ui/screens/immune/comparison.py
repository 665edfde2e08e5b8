"""The classifier against the marker labels or a column, in the paper's four views."""

from collections.abc import Mapping

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from roshi_core.analysis.evaluation.classifier_comparison import centroid_distances, tree_path
from roshi_core.analysis.evaluation.metrics import confusion_table, depth_metrics
from roshi_core.methods.immclassifier.labels import Meaning, marker_meanings
from roshi_core.methods.immclassifier.reference import propose_meanings
from roshi_core.model.labelling import Labelling
from roshi_core.model.result import Result
from roshi_ui.screens.immune.mapping_editor import edit_meanings
from roshi_ui.screens.immune.state import DEPTH_HELP, DEPTHS, MAKER, ImmuneView, labels_of, node_colours, shown_names
from roshi_ui.state.other_labels import other_labels
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.agreement import COLUMNS, show_confusion, show_levels
from roshi_ui.widgets.charts import show_chart
from roshi_ui.widgets.choices import segments, select_for
from roshi_ui.widgets.tables import download_table

MARKERS = "The marker labels"


def show_comparison(workspace: Workspace, view: ImmuneView, result: Result) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        other, meanings = _choose_other(workspace, view)
        depth = DEPTHS[segments("Level", DEPTHS, "classifier-level", "Type", DEPTH_HELP)]
    if not any(meaning.node for meaning in meanings.values()):
        st.info("None of these labels has a place on the immune tree yet. Give them one under “What they mean”.")
        return

    def compare() -> tuple[pd.DataFrame, ...]:
        known = Labelling.of(other, lambda label: tree_path(meanings[label].node))
        pair = known, Labelling.of(labels_of(result), tree_path)
        return depth_metrics(*pair), confusion_table(*pair, depth), centroid_distances(workspace.dataset, *pair, depth)

    inputs = (result, workspace.annotation, view.compare_with, meanings, depth, *workspace.results.values())
    depths, table, distances = view.remember("comparison", inputs, compare)
    names = shown_names(workspace)
    table, distances = table.rename(index=names, columns=names), distances.assign(type=distances["type"].map(names))
    left, right = st.columns(2, gap="large")
    with left:
        show_levels(depths.assign(depth=[list(DEPTHS)[level - 1] for level in depths["depth"]]))
        _show_distances(distances)
    with right:
        st.markdown("**Where the cells go**", help="From the other labels, on the left, to the classifier's.")
        show_chart(_alluvial(table, node_colours(workspace)), key="classifier-alluvial", height=440)
    for column, measure in zip(st.columns(2, gap="large"), ("Recall", "Precision"), strict=True):
        with column:
            st.markdown(f"**{measure} by type, in %**", help=COLUMNS[measure.lower()]["help"])
            show_confusion(table, "Classifier's label", measure)
    download_table(workspace.dataset, "Classifier comparison", table.reset_index(names="other label"))


def _choose_other(workspace: Workspace, view: ImmuneView) -> tuple[pd.Categorical, Mapping[str, Meaning]]:
    annotation = workspace.annotation
    others = {
        name: labels for name, labels in other_labels(workspace, view).items() if not name.startswith(f"{MAKER}_")
    }
    columns = {MARKERS: view.remember("own labels", (annotation,), annotation.at_depth), **others}
    name = select_for(view, "compare_with", "Compare with", list(columns), "They are taken as right.", width=240)
    proposed = view.remember(
        "proposed",
        (annotation, name, *workspace.results.values()),
        lambda: marker_meanings(annotation) if name == MARKERS else propose_meanings(workspace.dataset, columns[name]),
    )
    with st.popover("What they mean", help="Each label's place on the immune tree."), st.container(width=460):
        return columns[name], edit_meanings(
            columns[name], proposed, f"classifier-meanings-{name}-{hash(tuple(proposed))}"
        )


def _show_distances(distances: pd.DataFrame) -> None:
    st.markdown(
        "**How far apart the two versions of a type lie**",
        help="How far the mean expression of the classifier's cells of a type lies from that of the other labels' "
        "cells. Shorter is better; random cells show what no agreement looks like.",
    )
    if distances.empty:
        st.caption("The two share no type at this level.")
        return
    bars = [
        go.Bar(x=distances["type"], y=distances[column], name=name, marker_color=colour, yhoverformat=".1f")
        for column, name, colour in (("classifier", "Classifier", "#0072b2"), ("random", "Random cells", "#9ca3af"))
    ]
    show_chart(go.Figure(bars), key="classifier-centroids", height=220)


def _alluvial(table: pd.DataFrame, colours: dict[str, str]) -> go.Figure:
    names, (sources, targets) = [*table.index, *table.columns], table.to_numpy().nonzero()
    faint = [f"rgba({','.join(map(str, bytes.fromhex(colours[name][1:])))},0.35)" for name in table.index[sources]]
    flows = {"source": sources, "target": targets + len(table), "value": table.to_numpy()[sources, targets]}
    nodes = {"label": names, "color": [colours[name] for name in names], "pad": 16, "thickness": 14, "line_width": 0}
    return go.Figure(go.Sankey(node=nodes, link=flows | {"color": faint}, valueformat=",", textfont_shadow="none"))
