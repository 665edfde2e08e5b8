"""How well one labelling agrees with another that is taken as right."""

from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from roshi_ui.support.text import chart_text
from roshi_ui.widgets.charts import show_chart
from roshi_ui.widgets.tables import count_column, share_column, show_table

COLUMNS: dict[str, Any] = {
    "type": "Type",
    "depth": "Level",
    "cells": count_column(),
    "known": count_column("Known cells"),
    "given": count_column("Labelled cells"),
    "accuracy": share_column("Right", "Of the cells known down to this level. Unknown or too broad is not right."),
    "precision": share_column("Precision", "Of the cells that were given a type, the share known to have it."),
    "recall": share_column("Recall", "Of the cells known to have a type, the share that were given it."),
    "f1": share_column("F1", "Precision and recall in one number, which is high only if both are."),
}


def show_levels(depths: pd.DataFrame) -> None:
    st.markdown("**Agreement by level**", help="Precision, recall and F1 are means over the level's known types.")
    show_table(depths.drop(columns="types"), COLUMNS)


def show_confusion(table: pd.DataFrame, given: str, measure: str) -> None:
    """Known labels against those `given`, as "Cells", "Recall" (shares of a row) or "Precision" (of a column)."""
    shares = table / table.sum() if measure == "Precision" else table.div(table.sum(axis=1), axis=0)
    percent = shares.map(lambda share: f"{100 * share:.0f}" if share >= 0.005 else "&lt;1" * (share > 0))
    text = table.map(lambda cells: f"{cells:,}" if cells else "") if measure == "Cells" else percent
    heatmap = go.Heatmap(
        z=shares.where(shares > 0).to_numpy(),
        x=[chart_text(name) for name in shares.columns],
        y=[chart_text(name) for name in shares.index],
        text=text.to_numpy(),
        texttemplate="%{text}",
        hovertemplate="%{y} → %{x}: %{z:.1%}<extra></extra>",
        colorscale=["#1b2d3a", "#1f78b4"] if st.context.theme.type == "dark" else ["#dbe9f4", "#0b5d94"],
        zmin=0,
        zmax=1,
        showscale=False,
        hoverongaps=False,
        xgap=2,
        ygap=2,
    )
    axis = {"type": "category", "dtick": 1, "showgrid": True}
    figure = go.Figure(heatmap).update_xaxes(title=given, tickangle=-35, **axis)
    figure.update_yaxes(title="Known label", autorange="reversed", **axis)
    show_chart(figure, key=f"confusion-{measure}", height=min(190 + 30 * len(shares), 900))
