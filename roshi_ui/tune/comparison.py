"""Roshi's labels against the known ones: the confusion matrix, and precision, recall and F1."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from roshi_core.evaluation.metrics import Labelling, confusion_table, depth_metrics, type_metrics
from roshi_core.io.export import table_csv
from roshi_ui.charts import show_chart
from roshi_ui.text import chart_text
from roshi_ui.tune.known import choose_known_labels
from roshi_ui.tune.state import TuneView
from roshi_ui.view_state import shows
from roshi_ui.workspace import Workspace

NO_KNOWN_LABELS = "Choose a column of known labels, or give a file of them, to see how well Roshi's labels agree."
_SHARES = {
    "accuracy": ("Right", "Of the cells whose known label goes this deep. Unknown and too coarse count as wrong."),
    "precision": ("Precision", "Of the cells that Roshi gave this type, the share known to have it."),
    "recall": ("Recall", "Of the cells known to have this type, the share that Roshi gave it."),
    "f1": ("F1", "Precision and recall in one number, which is high only if both are."),
}
_COLUMNS = {
    "type": "Type", "depth": "Level", "types": "Types", "cells": "Cells", "known": "Known cells",
    "given": "Roshi's cells", "right": None,
}  # fmt: skip


def show_comparison(workspace: Workspace, view: TuneView) -> None:
    left, right = st.columns([2, 3], gap="large")
    with left:
        known = choose_known_labels(workspace, view)
    if known is None or not any(known.labelling.paths):
        right.info(
            NO_KNOWN_LABELS
            if known is None
            else "None of these names is matched to a type yet. Choose what each means."
        )
        return
    annotation = workspace.annotation
    pair = known.labelling, Labelling.of_annotation(annotation)
    types, depths = view.remember("metrics", (known, annotation), lambda: (type_metrics(*pair), depth_metrics(*pair)))
    with left:
        st.markdown("**Agreement by level**", help="Precision, recall and F1 are means over the level's known types.")
        _show_table(depths.drop(columns="types"), "agreement_by_level")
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
                **shows(view, "depth"),
            )
        table = view.remember(
            "confusion", (known, annotation, view.depth), lambda: confusion_table(*pair, view.depth or None)
        )
        show_chart(confusion_chart(table), key="confusion", height=min(190 + 34 * len(table), 900))
        _download(table.reset_index(names="known label"), "confusion_matrix")
        st.markdown("**Agreement by type**", help="A cell counts for its own type and for all the types above it.")
        _show_table(types, "agreement_by_type")


def confusion_chart(table: pd.DataFrame) -> go.Figure:
    heatmap = go.Heatmap(
        z=table.div(table.sum(axis=1), axis=0).where(table > 0).to_numpy(),
        x=[chart_text(name) for name in table.columns],
        y=[chart_text(name) for name in table.index],
        text=table.map(lambda cells: f"{cells:,}" if cells else "").to_numpy(),
        texttemplate="%{text}",
        hovertemplate="%{z:.1%} of %{y} are labelled %{x}<extra></extra>",
        colorscale=[(0, "#dbe9f4"), (1, "#0b5d94")],
        zmin=0,
        zmax=1,
        showscale=False,
        hoverongaps=False,
        xgap=2,
        ygap=2,
    )
    figure = go.Figure(heatmap).update_xaxes(
        title="Roshi's label", type="category", dtick=1, showgrid=True, tickangle=-35
    )
    return figure.update_yaxes(title="Known label", type="category", dtick=1, showgrid=True, autorange="reversed")


def _show_table(table: pd.DataFrame, name: str) -> None:
    shares = {
        column: st.column_config.NumberColumn(title, help=hint, format="%.2f")
        for column, (title, hint) in _SHARES.items()
    }
    st.dataframe(table, hide_index=True, column_config=_COLUMNS | shares, placeholder="–")
    _download(table, name)


def _download(table: pd.DataFrame, name: str) -> None:
    st.download_button(
        "Download as CSV",
        lambda: table_csv(table),
        f"{name}.csv",
        key=name,
        type="tertiary",
        icon=":material/download:",
    )
