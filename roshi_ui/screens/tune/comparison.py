"""Roshi's labels against the known ones: the confusion matrix, and precision, recall and F1."""

import streamlit as st

from roshi_core.analysis.evaluation.metrics import confusion_table, depth_metrics, type_metrics
from roshi_core.model.labelling import Labelling
from roshi_ui.screens.tune.known import choose_known_labels
from roshi_ui.screens.tune.state import TuneView
from roshi_ui.state.view_state import shows
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.charts import show_chart
from roshi_ui.widgets.tables import count_column, download_table, share_column, share_heatmap, show_table

NO_KNOWN_LABELS = "Choose a column of known labels, or give a file of them, to see how well Roshi's labels agree."
UNMATCHED = "None of these names is matched to a type yet. Choose what each means."
BY_TYPE = "A cell counts for its type and all above it. Subtypes that the known labels do not reach are left out."
COLUMNS = {
    "type": "Type",
    "depth": "Level",
    "cells": count_column(),
    "known": count_column("Known cells"),
    "given": count_column("Roshi's cells"),
    "accuracy": share_column("Right", "Of the cells known down to this level. Unknown or too broad is not right."),
    "precision": share_column("Precision", "Of the cells that Roshi gave this type, the share known to have it."),
    "recall": share_column("Recall", "Of the cells known to have this type, the share that Roshi gave it."),
    "f1": share_column("F1", "Precision and recall in one number, which is high only if both are."),
}


def show_comparison(workspace: Workspace, view: TuneView) -> None:
    left, right = st.columns([2, 3], gap="large")
    with left:
        known = choose_known_labels(workspace, view)
    if known is None or not any(known.labelling.paths):
        right.info(NO_KNOWN_LABELS if known is None else UNMATCHED)
        return
    dataset, annotation = workspace.dataset, workspace.annotation
    pair = known.labelling, Labelling.of_annotation(annotation)
    types, depths = view.remember("metrics", (known, annotation), lambda: (type_metrics(*pair), depth_metrics(*pair)))
    if depths.empty:
        right.info("All cells with a known type are filtered. Loosen the filters under Open data.")
        return
    with left:
        st.markdown("**Agreement by level**", help="Precision, recall and F1 are means over the level's known types.")
        show_table(depths.drop(columns="types"), COLUMNS)
        if filtered := annotation.counts["filtered"]:
            st.caption(f"The {filtered:,} filtered cells are left out.")
        download_table(dataset, "Agreement by level", depths)
    with right:
        levels = {level: f"Level {level}" for level in depths["depth"].tolist()} | {0: "All levels"}
        view.depth = view.depth if view.depth in levels else max(levels)
        with st.container(horizontal=True, vertical_alignment="center"):
            hint = "Each row is a known type. Its colours show where its cells went, and the numbers are cells."
            st.markdown("**Confusion matrix**", help=hint, width="stretch")
            st.segmented_control(
                "Level",
                levels,
                format_func=levels.__getitem__,
                required=True,
                label_visibility="collapsed",
                **shows(view, "depth", as_default=True),
            )
        table = view.remember(
            "confusion", (known, annotation, view.depth), lambda: confusion_table(*pair, view.depth or None)
        )
        shares, text = table.div(table.sum(axis=1), axis=0), table.map(lambda cells: f"{cells:,}" if cells else "")
        show_chart(share_heatmap(shares, text, "Known label", "Roshi's label"), key="confusion")
        download_table(dataset, "Confusion matrix", table.reset_index(names="known label"))
        st.markdown("**Agreement by type**", help=BY_TYPE)
        show_table(types.drop(columns="right"), COLUMNS, 20)
        download_table(dataset, "Agreement by type", types)
