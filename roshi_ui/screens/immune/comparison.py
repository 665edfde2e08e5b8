"""The classifier against the marker labels or a column, in the paper's four views."""

from collections.abc import Mapping
from functools import partial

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
from roshi_ui.screens.immune.state import DEPTH_HELP, DEPTHS, MAKER, ImmuneView, labels_of, node_colours
from roshi_ui.state.other_labels import other_labels
from roshi_ui.state.view_state import follows, shows
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.charts import show_chart
from roshi_ui.widgets.tables import (
    count_column,
    download_table,
    share_column,
    share_heatmap,
    show_table,
)

MARKERS = "The marker labels"
AGREEMENT = "The share of the cells that have the same label from both."
RECALL = "Of the cells that the other labels give a type, the share that the classifier gives it too."
PRECISION = "Of the cells that the classifier gives a type, the share that the other labels give it too."


def show_comparison(workspace: Workspace, view: ImmuneView, result: Result) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        other, meanings = _choose_other(workspace, view)
        st.segmented_control(
            "Level",
            DEPTHS,
            format_func=DEPTHS.__getitem__,
            required=True,
            help=DEPTH_HELP,
            size="large",
            **follows(
                "view-compare_depth",
                view.compare_depth,
                partial(setattr, view, "compare_depth"),
                default=view.compare_depth,
            ),
        )
    depth = view.compare_depth
    inputs = (result, workspace.annotation, view.compare_with, meanings, *workspace.results.values())
    pair = view.remember(
        "pair",
        inputs,
        lambda: (
            Labelling.of(other, lambda label: tree_path(meanings[label].node)),
            Labelling.of(labels_of(result), tree_path),
        ),
    )
    if not any(meaning.node for meaning in meanings.values()):
        st.info("None of these labels has a place on the immune tree yet. Give them one under “What they mean”.")
        return
    depths, table, distances = view.remember(
        "comparison",
        (pair, depth),
        lambda: (
            depth_metrics(*pair),
            confusion_table(*pair, depth),
            centroid_distances(workspace.dataset, *pair, depth),
        ),
    )
    left, right = st.columns(2, gap="large")
    with left:
        _show_depths(depths)
        _show_distances(distances)
    with right:
        st.markdown(
            "**Where the cells go**", help="From the other labels on the left to the classifier's on the right."
        )
        show_chart(_alluvial(table, node_colours(view, workspace.annotation)), key="classifier-alluvial", height=440)
    for column, (title, hint, axis) in zip(
        st.columns(2, gap="large"), (("Recall", RECALL, 0), ("Precision", PRECISION, 1)), strict=True
    ):
        with column:
            st.markdown(f"**{title} by type, in %**", help=hint)
            shares = table.div(table.sum(axis=1 - axis), axis=axis)
            text = shares.map(lambda share: f"{100 * share:.0f}" if share >= 0.005 else "&lt;1" * (share > 0))
            show_chart(share_heatmap(shares, text, "Other label", "Classifier's label"), key=f"classifier-{title}")
    download_table(workspace.dataset, "Classifier comparison", table.reset_index(names="other label"))


def _choose_other(workspace: Workspace, view: ImmuneView) -> tuple[pd.Categorical, Mapping[str, Meaning]]:
    annotation = workspace.annotation
    others = {
        name: labels for name, labels in other_labels(workspace, view).items() if not name.startswith(f"{MAKER}_")
    }
    columns = {MARKERS: view.remember("own labels", (annotation,), annotation.at_depth), **others}
    name = view.compare_with = view.compare_with if view.compare_with in columns else MARKERS
    st.selectbox(
        "Compare with", columns, help="These labels are taken as right.", width=240, **shows(view, "compare_with")
    )
    proposed = view.remember(
        "proposed",
        (annotation, name, *workspace.results.values()),
        lambda: marker_meanings(annotation) if name == MARKERS else propose_meanings(workspace.dataset, columns[name]),
    )
    with st.popover("What they mean", help="Each label's place on the immune tree."), st.container(width=460):
        return columns[name], edit_meanings(
            columns[name], proposed, f"classifier-meanings-{name}-{hash(tuple(proposed))}"
        )


def _show_depths(depths: pd.DataFrame) -> None:
    st.markdown("**Recall and precision by level**", help="The mean over a level's types: rare ones count in full.")
    columns = {
        "depth": "Level",
        "types": "Types",
        "cells": count_column(),
        "accuracy": share_column("Agreement", AGREEMENT),
        "recall": share_column("Recall", RECALL),
        "precision": share_column("Precision", PRECISION),
    }
    show_table(depths.assign(depth=depths["depth"].map(DEPTHS))[list(columns)], columns)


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
