"""The labelled, uncertain and unknown cells, and the expected errors, against each threshold."""

import plotly.graph_objects as go
import streamlit as st
from plotly.subplots import make_subplots

from roshi_core.analysis.evaluation.sweeps import distribution, labelled_below, open_rows, some_rows, sweep
from roshi_core.model.annotation import Annotation
from roshi_core.model.colours import STATUS_COLOURS
from roshi_core.model.method_rules import FIELD_NAMES, Field
from roshi_ui.screens.tune.state import TuneView
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import chart_text, plain
from roshi_ui.widgets.charts import show_chart
from roshi_ui.widgets.choices import select, select_for

OUTCOME_COLOURS = {"right": "#2a9d8f", "wrong": "#c1443c", **STATUS_COLOURS}


def branch_title(parent: str | None) -> str:
    return "First level" if parent is None else f"Subtypes of {parent}"


def show_sweeps(workspace: Workspace, view: TuneView) -> None:
    annotation, recipe = workspace.annotation, workspace.recipe
    parents = {
        parent: branch_title(parent) for parent, group in annotation.groups.items() if len(open_rows(annotation, group))
    }
    if not parents:
        st.info("No cell took a test, so there is nothing to tune. Give the types some markers on the Annotate screen.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        hint = "Each group of sibling types has its own two thresholds."
        parent = select_for(view, "parent", "Thresholds for", parents, hint, width=300)
        st.button(
            "Reset",
            icon=":material/restart_alt:",
            help="Go back to the default thresholds for this group.",
            disabled=recipe.with_thresholds(parent, None) == recipe,
            on_click=lambda: workspace.edit(workspace.recipe.with_thresholds(parent, None), "Reset the thresholds"),
        )
        cells, wrong = labelled_below(annotation, [parent])
        st.markdown(f"**{cells:,} {'in subtypes' if parent else 'labelled'}, about {wrong:,.0f} wrong**")
    for field, column in zip(FIELD_NAMES, st.columns(2, gap="large"), strict=True):
        with column:
            _show_threshold(workspace, view, parent, field)
    rest = f" Cells that are uncertain or unknown here get no subtype of {parent}." * bool(parent)
    hint = "Click a bar to set a threshold. Right and wrong follow from the cells' confidence, not from known labels."
    st.caption(plain(f"{hint}{rest} {recipe.rules.caveat}"))


def _show_threshold(workspace: Workspace, view: TuneView, parent: str | None, field: Field) -> None:
    annotation, name, scale = workspace.annotation, FIELD_NAMES[field], workspace.recipe.rules.scales[field]
    current = getattr(workspace.recipe.thresholds(parent), field)
    steps = scale.steps_with(current)

    def apply(value: float) -> None:
        recipe = workspace.recipe.with_thresholds(parent, workspace.recipe.thresholds(parent).replace(**{field: value}))
        workspace.edit(recipe, f"Set the {name} threshold to {value:g} ({branch_title(parent)})")

    def on_click() -> None:
        if points := st.session_state[key]["selection"]["points"]:
            apply(steps[round(points[0]["x"])])

    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**The {name} threshold**", help=scale.meaning, width="content")
        titles = {step: f"{step:g}" for step in steps}
        select(name, titles, current, apply, key=f"tune-{field}", label_visibility="collapsed", width=120)
    figure = view.remember(field, (annotation, parent), lambda: _figure(annotation, parent, field, steps))
    # A new key for each state drops the last click, so that the same bar can be clicked again after an undo.
    key = f"sweep-{field}-{parent}-{current}"
    show_chart(
        figure, key=key, height=450, on_select=on_click, selection_mode="points", config={"displayModeBar": False}
    )


def _figure(annotation: Annotation, parent: str | None, field: Field, steps: list[float]) -> go.Figure:
    scores, cells = annotation.groups[parent], sweep(annotation, parent, field, steps)
    cells = cells.assign(right=cells["labelled"] - cells["wrong"])[["right", "wrong", "uncertain", "unknown"]]
    shares, now = cells.div(cells.sum(axis=1), axis=0), getattr(annotation.recipe.thresholds(parent), field)
    spread = distribution(some_rows(scores, open_rows(annotation, scores)), field, steps)
    ticks, x, here = [f"{value:g}" for value in steps], list(range(len(steps))), steps.index(now)
    figure = make_subplots(2, 1, shared_xaxes=True, row_heights=[0.58, 0.42], vertical_spacing=0.04)
    for row, table, palette in ((1, shares, OUTCOME_COLOURS), (2, spread, annotation.colours)):
        for name, values in table.items():
            figure.add_bar(
                x=x,
                y=values.tolist(),
                name=chart_text(name),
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
    figure.update_yaxes(title="Expected at each threshold", range=[0, 1], row=1)
    figure.update_yaxes(title=f"Cells by their {FIELD_NAMES[field]}", row=2)
    return figure.update_layout(
        barmode="stack",
        bargap=0.06,
        legend={"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom", "traceorder": "normal"},
        legend2={"orientation": "h", "x": 0, "y": -0.14, "yanchor": "top", "traceorder": "normal", "font_size": 11},
    )
