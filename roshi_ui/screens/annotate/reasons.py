"""Why the clicked cell has its label."""

from collections.abc import Mapping, Sequence
from html import escape

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from roshi_core.methods.markers.explain import explain
from roshi_core.methods.markers.reasons import Candidate, MarkerValue, Reasons, Step
from roshi_core.model.annotation import Annotation, DecidedBy
from roshi_ui.screens.annotate.state import View
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import chart_text
from roshi_ui.widgets.charts import show_chart

POOLED_KEY = (
    "<b>Level</b> is in the cell's population, from the gene's background in this data to its peak. "
    "− marks a negative marker."
)
RANK_KEY = "<b>Rank</b> is among the markers of all these types in this cell; 1 is the lowest."
BAR_HEIGHT = 19
MOST_BARS = 8
"""The other candidates have lower scores still, and would push the markers out of sight."""
MOST_MARKERS = 8
LETTER_WIDTH = 5.6
LONGEST_NAME = 28


def show_reasons(workspace: Workspace, view: View, annotation: Annotation, cell: int) -> None:
    reasons = view.remember("reasons", (annotation, cell), lambda: explain(workspace.dataset, annotation.recipe, cell))
    colours = annotation.colours
    st.html(_story(reasons, cell, colours, manual=annotation.decided_by[cell] == DecidedBy.manual))
    if not reasons.steps:
        return
    step = _choose_step(reasons.steps)
    figure = view.remember("scores", (step, colours), lambda: score_chart(step, colours))
    show_chart(figure, key="scores", config={"displayModeBar": False}, alt=step.verdict)
    by_rank = annotation.recipe.rules.compares_siblings
    # The two that the verdict weighs come first. A type that was ruled out follows them.
    shown = dict.fromkeys(filter(None, (*step.candidates[:2], step.ruled_out)))
    tables = "".join(_marker_table(candidate, colours, by_rank=by_rank) for candidate in shown)
    key = f"<b>Value</b> is in this cell. {RANK_KEY if by_rank else POOLED_KEY}"
    st.html(f'<div class="marker-tables">{tables}</div><p class="muted small">{key}</p>')


def _choose_step(steps: tuple[Step, ...]) -> Step:
    if len(steps) == 1:
        return steps[0]
    levels = {f"Level {number}": step for number, step in enumerate(steps, 1)}
    # A key for each depth, so that a cell opens on its last decision unless another level was asked for.
    level = st.segmented_control(
        "Level",
        list(levels),
        default=list(levels)[-1],
        required=True,
        key=f"levels-{len(levels)}",
        label_visibility="collapsed",
        width="stretch",
    )
    return levels[level]


def score_chart(step: Step, colours: Mapping[str, str]) -> go.Figure:
    """The best candidates' probabilities or, for the paper's method, their scores against the threshold.

    Bars stand at numbered places: names cut short may repeat.
    """
    candidates, threshold = step.candidates[:MOST_BARS], abs(float(np.log10(step.thresholds.p_value)))
    if by_rank := candidates[0].probability is None:
        values, texts = [c.score for c in candidates], [f"{c.score:.1f}" for c in candidates]
        title, end = "Score, −log10 p (dotted: threshold)", max(values[0], threshold, 1)
    else:
        none = Candidate("None of these", 0, probability=max(1 - sum(c.probability or 0 for c in step.candidates), 0))
        candidates = (candidates[0], *(c for c in candidates[1:] if (c.probability or 0) >= 0.005), none)
        values = [c.probability or 0 for c in candidates]
        texts, threshold, end = list(map(_percent, values)), 0, 1
        title = f"Probability, if it is {chart_text(step.parent[:LONGEST_NAME])}" if step.parent else "Probability"
        title = title if step.confidence is None else "Confidence"
    names = [c.name if len(c.name) <= LONGEST_NAME else c.name[: LONGEST_NAME - 1] + "…" for c in candidates]
    places = list(range(len(candidates)))
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": values,
        "y": places,
        "marker": {"color": [colours.get(c.name, colours["unknown"]) for c in candidates]},
        # The threshold's line would run through the numbers of the short bars.
        "text": [text * bool(not place or values[place] >= threshold) for place, text in enumerate(texts)],
        "textposition": "outside",
        "cliponaxis": False,
        "constraintext": "none",
        "hovertext": [f"{chart_text(c.name)}<br>{text}" for c, text in zip(candidates, texts, strict=True)],
        "hoverinfo": "text",
    }
    line = {"x0": threshold, "x1": threshold, "y0": 0, "y1": 1, "yref": "paper"}
    layout = {
        "template": "streamlit",
        "dragmode": False,
        "height": 46 + BAR_HEIGHT * len(candidates),
        # Fixed margins: Plotly's automatic ones draw the chart twice, which is felt on every click.
        "margin": {"l": 14 + LETTER_WIDTH * max(map(len, names)), "r": 8, "t": 2, "b": 42, "autoexpand": False},
        "font": {"size": 12},
        "bargap": 0.25,
        "xaxis": {
            "range": [0, 1.2 * end],
            "showticklabels": by_rank,
            "title": {"text": title, "standoff": 2, "font": {"size": 11}},
            "fixedrange": True,
            "automargin": False,
        },
        "yaxis": {
            "tickvals": places,
            "ticktext": [chart_text(name) for name in names],
            "range": [len(places) - 0.5, -0.5],
            "showgrid": False,
            "zeroline": False,
            "fixedrange": True,
            "automargin": False,
        },
        "shapes": [{"type": "line", **line, "line": {"color": "#8a949e", "dash": "dot", "width": 1.5}}] * by_rank,
    }
    return go.Figure([bars], layout)


def _percent(chance: float) -> str:
    """An estimate is never shown as certain."""
    return f"{min(chance, 0.99):.0%}"


def _dot(label: str, colours: Mapping[str, str]) -> str:
    return f'<span class="dot" style="background:{colours[label]}"></span>'


def _story(reasons: Reasons, cell: int, colours: Mapping[str, str], *, manual: bool) -> str:
    tag = '<span class="tag">manual label</span>' * bool(manual)
    note = f"<p>{escape(reasons.note)}</p>" if reasons.note else ""
    steps = "".join(f"<li>{escape(step.verdict)} {_confidence(step)}</li>" for step in reasons.steps)
    return (
        f'<div class="story"><h4>{_dot(reasons.label, colours)}{escape(reasons.label)} {tag}</h4>'
        f'<p class="muted small">Cell {cell + 1:,} · {escape(reasons.cell_name)}</p>{note}<ol>{steps}</ol></div>'
    )


def _confidence(step: Step) -> str:
    hint = "The estimated chance that the label is not wrong, down to this level"
    return (
        ""
        if step.confidence is None
        else f'<span class="tag" title="{hint}">{_percent(step.confidence)} confidence</span>'
    )


def _marker_table(candidate: Candidate, colours: Mapping[str, str], *, by_rank: bool) -> str:
    def row(marker: MarkerValue) -> str:
        weight = f"{marker.weight:g}" if by_rank else f"{min(marker.weight, 1):.0%}"
        return (
            f'<tr class="{"" if marker.value else "muted"}"><td>{"− " * marker.negative}{escape(marker.gene)}</td>'
            f"<td>{float(f'{marker.value:.3g}'):g}</td><td>{weight}</td></tr>"
        )

    remarks = [f"by the markers of {candidate.through}"] * bool(candidate.through)
    remarks += [f"ruled out: no {' or '.join(candidate.silent)}"] * bool(candidate.silent)
    notes = "".join(f'<div class="muted">{escape(remark)}</div>' for remark in remarks)
    first, rest = _strongest_first(candidate.markers)
    rows = "".join(map(row, first)) or '<tr><td colspan="3" class="muted">None in the data</td></tr>'
    more = f"<details><summary>{len(rest)} more</summary><table>{''.join(map(row, rest))}</table></details>"
    return (
        f'<div><div class="candidate">{_dot(candidate.name, colours)}{escape(candidate.name)}</div><div>{notes}</div>'
        f"<table><tr><th>Marker</th><th>Value</th><th>{'Rank' if by_rank else 'Level'}</th></tr>{rows}</table>"
        f"{more * bool(rest)}</div>"
    )


def _strongest_first(markers: Sequence[MarkerValue]) -> tuple[list[MarkerValue], list[MarkerValue]]:
    """Those that speak loudest for or against the type, and the rest. Both keep the order of the list."""
    loudest = sorted(markers, key=lambda marker: -marker.weight)[:MOST_MARKERS]
    return [marker for marker in markers if marker in loudest], [marker for marker in markers if marker not in loudest]
