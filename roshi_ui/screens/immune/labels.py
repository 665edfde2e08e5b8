"""The classifier's labels on the map, and one cell's probabilities on the tree."""

from functools import partial

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from roshi_core.analysis.evaluation.classifier_comparison import tree_path
from roshi_core.analysis.workbench.selections import find_cell
from roshi_core.methods.immclassifier.tree import NAMES, path
from roshi_core.model.result import Result
from roshi_ui.screens.immune.state import (
    DEPTH_HELP,
    DEPTHS,
    MAKER,
    ImmuneView,
    label_colouring,
    labels_of,
    node_colours,
)
from roshi_ui.state.view_state import follows
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.charts import show_chart
from roshi_ui.widgets.map import by_value, show_map
from roshi_ui.widgets.tabs import map_height

CONFIDENCE = "Confidence"


def show_labels(workspace: Workspace, view: ImmuneView, result: Result) -> None:
    colours = node_colours(view, workspace.annotation)
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.segmented_control(
            "Colour by",
            [*DEPTHS, CONFIDENCE],
            format_func=lambda choice: DEPTHS.get(choice, choice),
            required=True,
            help=f"{DEPTH_HELP} Confidence is the probability of each cell's label.",
            **follows("view-colour_by", view.colour_by, partial(setattr, view, "colour_by"), default=view.colour_by),
        )
        if isinstance(view.colour_by, int):
            colouring = label_colouring(view, result, view.colour_by, colours)
        else:
            values = result.table[f"{MAKER}_confidence"]
            colouring = view.remember("confidence", (result,), lambda: by_value(values, CONFIDENCE, (0, 1), "no type"))
        show_map(workspace, colouring, key="classifier-map", height=map_height(370))
    with right:
        _show_finder(workspace)
        if workspace.clicked_cell is None:
            _show_counts(view, result, colours)
        else:
            _show_cell(workspace, result, workspace.clicked_cell, colours)


def _show_finder(workspace: Workspace) -> None:
    def find() -> None:
        text, st.session_state["classifier-cell"] = st.session_state["classifier-cell"], ""
        workspace.clicked_cell = find_cell(workspace.dataset, text) if text.strip() else None

    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        st.text_input(
            "A cell's probabilities",
            key="classifier-cell",
            placeholder="Click a cell, or type its name or number",
            help="Shows how probable each type of the immune tree is for this cell.",
            on_change=find,
        )
        if workspace.clicked_cell is not None:
            st.button("All cells", "classifier-all", on_click=setattr, args=(workspace, "clicked_cell", None))


def _show_counts(view: ImmuneView, result: Result, colours: dict[str, str]) -> None:
    def count() -> tuple[pd.Series, pd.Series]:
        exact = labels_of(result).value_counts()
        below = {name: sum(cells for node, cells in exact.items() if name in tree_path(node)) for name in NAMES}
        return pd.Series(below).loc[lambda cells: cells > 0], result.table[f"{MAKER}_reason"].value_counts()

    counts, reasons = view.remember("counts", (result,), count)
    untyped = ", ".join(f"{cells:,} {reason}" for reason, cells in reasons.items() if cells)
    st.caption(f"Cells of each type, with its subtypes. Without a type: {untyped or 'none'}.")
    if len(counts):
        bars = go.Bar(text=[f"{cells:,}" for cells in counts], textposition="outside", hoverinfo="skip")
        _show_tree(counts, bars, colours, range=(0, counts.max() * 1.25), visible=False)


def _show_cell(workspace: Workspace, result: Result, cell: int, colours: dict[str, str]) -> None:
    row, annotation, arrays = result.table.iloc[cell], workspace.annotation, result.arrays
    reason = "" if pd.isna(row[f"{MAKER}_reason"]) else f" ({row[f'{MAKER}_reason']})"
    st.markdown(
        f"{plain(workspace.dataset.cell_names[cell])}: **{plain(row[f'{MAKER}_label'])}**{reason}. "
        f"Its label on the Annotate screen is {plain(annotation.labels[annotation.codes[cell]])}."
    )
    if not arrays:
        st.info("Run again to see each type's probability. This work was saved with the labels alone.")
    elif arrays["set_aside"][cell] < 0:
        mean, deviation = (pd.Series(arrays[name][cell].astype(float), NAMES) for name in ("mean", "deviation"))
        shown = mean >= 0.005
        bars = go.Bar(
            error_x={"array": deviation[shown], "thickness": 1, "width": 3, "color": "#8b93a1"},
            customdata=deviation[shown],
            hovertemplate="%{x:.1%} ± %{customdata:.1%}<extra></extra>",
        )
        _show_tree(
            mean[shown],
            bars,
            colours,
            range=(0, 1.05),
            tickformat=".0%",
            title="Probability ± deviation of ten networks",
        )


def _show_tree(values: pd.Series, bars: go.Bar, colours: dict[str, str], **x_axis: object) -> None:
    """A bar per node, with the names indented as on the tree."""
    rows = list(range(len(values)))
    bars.update(x=values, y=rows, orientation="h", marker_color=[colours[name] for name in values.index])
    figure = go.Figure(bars).update_xaxes(domain=(0.42, 1), fixedrange=True, **x_axis)
    figure.update_yaxes(visible=False, range=(len(rows) - 0.5, -0.5), fixedrange=True)
    names = [
        {"text": name, "y": row, "x": 0, "xref": "paper", "xanchor": "left", "xshift": 13 * (len(path(name)) - 1)}
        for row, name in enumerate(values.index)
    ]
    figure.update_layout(annotations=[text | {"showarrow": False} for text in names], margin=dict.fromkeys("lrtb", 4))
    show_chart(figure, key="classifier-tree", height=60 + 23 * len(rows), config={"displayModeBar": False})
