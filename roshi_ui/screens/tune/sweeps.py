"""The shares of labelled, uncertain and unknown cells against each threshold."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from plotly.subplots import make_subplots

from roshi_core.analysis.evaluation.sweeps import Field, distribution, some_rows, steps_with, sweep
from roshi_core.model.annotation import GroupScores
from roshi_core.model.colours import STATUS_COLOURS
from roshi_core.model.settings import Thresholds
from roshi_ui.screens.tune.state import TuneView
from roshi_ui.state.view_state import follows, shows
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import chart_text, plain
from roshi_ui.widgets.charts import show_chart

NAMES: dict[Field, str] = {"p_value": "p-value", "ratio": "ratio"}
HELP = {
    "p_value": "A cell needs a p-value this small for its best type. A larger one labels more cells, on less evidence.",
    "ratio": "The best p divided by the second best must be this small. A larger ratio accepts closer calls.",
}
OUTCOME_COLOURS = {"assigned": "#2a9d8f", **STATUS_COLOURS}
FIRST_LEVEL = "First level"


def branch_title(parent: str | None) -> str:
    return FIRST_LEVEL if parent is None else f"Subtypes of {parent}"


def show_sweeps(workspace: Workspace, view: TuneView) -> None:
    annotation, recipe = workspace.annotation, workspace.recipe
    counted = annotation.cells_under(None)  # Cells that are set aside are scored, but count for nothing.
    parents = {
        branch_title(parent): parent for parent, group in annotation.groups.items() if counted[group.cells].any()
    }
    if not parents:
        st.info("No cell took a test, so there is nothing to tune. Give the types some markers on the Annotate screen.")
        return
    if view.branch not in parents:
        view.branch = next(iter(parents))
    parent = parents[view.branch]
    scores, thresholds = annotation.groups[parent], recipe.thresholds(parent)
    rows = np.flatnonzero(counted[scores.cells])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        hint = "Each group of sibling types has its own two thresholds."
        st.selectbox("Thresholds for", parents, help=hint, width=300, **shows(view, "branch"))
        st.button(
            "Reset",
            icon=":material/restart_alt:",
            help="Go back to the default thresholds for this group.",
            disabled=recipe.with_thresholds(parent, None) == recipe,
            on_click=lambda: workspace.edit(workspace.recipe.with_thresholds(parent, None), "Reset the thresholds"),
        )
        rest = "" if parent is None else f" Those that are uncertain or unknown here get no subtype of {parent}."
        st.caption(plain(f"Click a bar to set a threshold. {len(rows):,} cells take this test.{rest}"))
    sample = view.remember("sample", (scores,), lambda: some_rows(scores, rows))
    for field, column in zip(NAMES, st.columns(2, gap="large"), strict=True):
        with column:
            _show_threshold(workspace, view, sample, thresholds, field)
    st.caption(recipe.rules.caveat)


def _show_threshold(
    workspace: Workspace, view: TuneView, scores: GroupScores, thresholds: Thresholds, field: Field
) -> None:
    steps, current, colours = steps_with(field, thresholds), getattr(thresholds, field), workspace.annotation.colours

    def apply(value: float) -> None:
        changed = workspace.recipe.thresholds(scores.parent).replace(**{field: value})
        description = f"Set the {NAMES[field]} threshold to {value:g} ({branch_title(scores.parent)})"
        workspace.edit(workspace.recipe.with_thresholds(scores.parent, changed), description)

    def on_click() -> None:
        if points := st.session_state[key]["selection"]["points"]:
            apply(steps[round(points[0]["x"])])

    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**The {NAMES[field]} threshold**", help=HELP[field], width="content")
        chosen = follows(f"tune-{field}", current, apply, index=steps.index(current))
        st.selectbox(NAMES[field], steps, format_func="{:g}".format, label_visibility="collapsed", width=120, **chosen)
    figure = view.remember(field, (scores, thresholds, colours), lambda: _figure(scores, thresholds, field, colours))
    # A new key for each state drops the last click, so that the same bar can be clicked again after an undo.
    key = f"sweep-{field}-{view.branch}-{current}"
    show_chart(
        figure, key=key, height=490, on_select=on_click, selection_mode="points", config={"displayModeBar": False}
    )


def _figure(scores: GroupScores, thresholds: Thresholds, field: Field, colours: dict[str, str]) -> go.Figure:
    shares, spread = sweep(scores, thresholds, field), distribution(scores, thresholds, field)
    ticks, now = [f"{value:g}" for value in shares.index], getattr(thresholds, field)
    x, here = list(range(len(ticks))), list(shares.index).index(now)
    figure = make_subplots(2, 1, shared_xaxes=True, row_heights=[0.58, 0.42], vertical_spacing=0.04)
    for row, table, palette in ((1, shares, OUTCOME_COLOURS), (2, spread, colours)):
        for name, values in table.items():
            figure.add_bar(
                x=x,
                y=values.tolist(),
                name=f"{name} {values[now]:.1%}" if row == 1 else chart_text(name),
                marker_color=palette[name],
                unselected_marker_opacity=1,
                showlegend=bool(values.any()) or row == 1,
                legend="legend" if row == 1 else "legend2",
                customdata=[[tick, chart_text(name)] for tick in ticks],
                hovertemplate="%{customdata[1]}: %{y:.1%} at %{customdata[0]}<extra></extra>",
                row=row,
                col=1,
            )
    figure.add_vrect(here - 0.5, here + 0.5, line={"color": "#d55e00", "width": 2}, opacity=1, row="all")
    figure.update_xaxes(tickvals=x, ticktext=ticks, fixedrange=True, tickangle=-45)
    figure.update_yaxes(tickformat=".0%", fixedrange=True)
    figure.update_yaxes(title="Cells at each threshold", range=[0, 1], row=1)
    figure.update_yaxes(title=f"Cells by their own {NAMES[field]}", row=2)
    return figure.update_layout(
        barmode="stack",
        bargap=0.06,
        legend={"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom", "traceorder": "normal"},
        legend2={"orientation": "h", "x": 0, "y": -0.14, "yanchor": "top", "traceorder": "normal", "font_size": 11},
    )
