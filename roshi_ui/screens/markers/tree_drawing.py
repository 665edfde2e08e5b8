"""The tree of types, drawn with their numbers of cells."""

import plotly.graph_objects as go
import streamlit as st

from roshi_core.model.annotation import STATUS_LABELS, Annotation
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import chart_text
from roshi_ui.widgets.charts import show_chart


def show_tree_drawing(workspace: Workspace) -> None:
    show_chart(tree_drawing(workspace.annotation), key="type-tree")
    st.caption(
        "A type's count includes its subtypes. Where they add up to less, some cells stop at the parent. "
        "The dot plot, heatmap and violins of the markers are under Publish › Figures."
    )


def tree_drawing(annotation: Annotation) -> go.Figure:
    """The tree from left to right. A type's circle has the area of its cells, with those of its subtypes."""
    panel, counts = annotation.recipe.panel, annotation.subtree_counts
    shown = [label for label in annotation.labels if label in panel or counts[label]]
    tips = [label for label in shown if not any(label in annotation.path(other)[:-1] for other in shown)]
    places: dict[str | None, tuple[int, float]] = {None: (0, (len(tips) - 1) / 2)}
    for label in shown:
        rows = [row for row, tip in enumerate(tips) if label in annotation.path(tip)]
        places[label] = len(annotation.path(label)), sum(rows) / len(rows)
    lines: list[tuple[float | None, float | None]] = []
    for label in shown:
        (x0, y0), (x1, y1) = places[(None, *annotation.path(label))[-2]], places[label]
        lines += [(x0, y0), (x0 + 0.3, y0), (x0 + 0.3, y1), (x1, y1), (None, None)]

    def caption(label: str) -> str:
        is_given = label not in panel and label not in STATUS_LABELS
        note = " (no markers)" if is_given else " (off)" if label in panel and not panel.is_on(label) else ""
        return f" {chart_text(label)}{note} <b>{counts[label]:,}</b>"

    x, y = zip(*lines, strict=True)
    figure = go.Figure(go.Scatter(x=x, y=y, mode="lines", line={"color": "#8c96a5", "width": 1}, hoverinfo="skip"))
    total = len(annotation.codes)
    figure.add_scatter(
        x=[0, *(places[label][0] for label in shown)],
        y=[places[None][1], *(places[label][1] for label in shown)],
        mode="markers+text",
        marker={
            "size": [30, *(6 + 24 * (counts[label] / total) ** 0.5 for label in shown)],
            "color": ["#8c96a5", *(annotation.colours[label] for label in shown)],
            "opacity": 1,
        },
        text=[f"All cells <b>{total:,}</b>", *map(caption, shown)],
        textposition=["top left", *("middle right" if label in tips else "top left" for label in shown)],
        hovertext=["", *(f"{annotation.counts[label]:,} cells have exactly this label" for label in shown)],
        hoverinfo="text",
    )
    figure.update_xaxes(visible=False, range=[-0.5, max(x for x, _ in places.values()) + 0.9])
    figure.update_yaxes(visible=False, range=[len(tips) - 0.3, -0.9])
    return figure.update_layout(showlegend=False, height=max(300, 27 * len(tips) + 50))
