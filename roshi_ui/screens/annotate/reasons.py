"""Why the clicked cell has its label."""

from collections.abc import Mapping, Sequence
from html import escape

import numpy as np
import streamlit as st

from roshi_core.methods.markers.explain import explain
from roshi_core.methods.markers.reasons import Candidate, MarkerValue, Reasons, Step
from roshi_core.model.annotation import Annotation, DecidedBy
from roshi_core.support.words import as_chance
from roshi_ui.screens.annotate.state import View
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.choices import segments

POOLED_KEY = (
    "<b>Strength</b> is in the cell's population, from the gene's background in this data to its peak. "
    "− marks a negative marker."
)
RANK_KEY = "<b>Rank</b> is among the markers of all these types in this cell; 1 is the lowest."
MOST_BARS = 8
"""The other candidates have lower scores still, and would push the markers out of sight."""
MOST_MARKERS = 8


def show_reasons(workspace: Workspace, view: View, annotation: Annotation, cell: int) -> None:
    reasons = view.remember("reasons", (annotation, cell), lambda: explain(workspace.dataset, annotation.recipe, cell))
    colours = annotation.colours
    st.html(_story(reasons, cell, colours, manual=annotation.decided_by[cell] == DecidedBy.manual))
    if not reasons.steps:
        return
    levels = {f"Level {number}": step for number, step in enumerate(reasons.steps, 1)}
    last = list(levels)[-1]
    # A key for each depth, so that a cell opens on its last decision unless another level was asked for.
    step = levels[segments("Level", levels, f"levels-{len(levels)}", last) if len(levels) > 1 else last]
    st.html(_bars(step, colours))
    by_rank = annotation.recipe.rules.compares_siblings
    # The two that the verdict weighs come first. A type that was ruled out follows them.
    shown = dict.fromkeys(filter(None, (*step.candidates[:2], step.ruled_out)))
    tables = "".join(_marker_table(candidate, colours, by_rank=by_rank) for candidate in shown)
    key = f"<b>Value</b> is in this cell. {RANK_KEY if by_rank else POOLED_KEY}"
    st.html(f'<div class="marker-tables">{tables}</div><p class="muted small">{key}</p>')


def _bars(step: Step, colours: Mapping[str, str]) -> str:
    """The best candidates' probabilities or, for the paper's method, their scores against the threshold."""
    candidates = step.candidates[:MOST_BARS]
    if candidates[0].probability is None:
        title = "Score, −log10 p"
        values = [(c.name, c.score) for c in candidates] + [("Threshold", abs(np.log10(step.thresholds.p_value)))]
        end, texts = max(1, *(value for _, value in values)), [f"{value:.1f}" for _, value in values]
    else:
        title = f"Probability, if it is {escape(step.parent)}" if step.parent else "Probability"
        title = title if step.confidence is None else "Confidence"
        values = [(c.name, c.probability or 0) for c in candidates]
        rest = max(1 - sum(c.probability or 0 for c in step.candidates), 0)
        values = [values[0], *(other for other in values[1:] if other[1] >= 0.005), ("None of these", rest)]
        end, texts = 1, [as_chance(value) for _, value in values]
    rows = "".join(
        f'<span>{escape(name)}</span><div style="width:{value / end:.1%};'
        f'background:{colours.get(name, colours["unknown"])}"></div><span>{text}</span>'
        for (name, value), text in zip(values, texts, strict=True)
    )
    return f'<b class="small">{title}</b><div class="bars">{rows}</div>'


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
    tag = f'<span class="tag" title="{hint}">{as_chance(step.confidence or 0)} confidence</span>'
    return "" if step.confidence is None else tag


def _marker_table(candidate: Candidate, colours: Mapping[str, str], *, by_rank: bool) -> str:
    def row(marker: MarkerValue) -> str:
        weight = f"{marker.weight:g}" if by_rank else f"{min(marker.weight, 1):.0%}"
        return (
            f'<tr class="{"" if marker.value else "muted"}"><td>{"−" * marker.negative}{escape(marker.gene)}</td>'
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
        f"<table><tr><th>Marker</th><th>Value</th><th>{'Rank' if by_rank else 'Strength'}</th></tr>{rows}</table>"
        f"{more * bool(rest)}</div>"
    )


def _strongest_first(markers: Sequence[MarkerValue]) -> tuple[list[MarkerValue], list[MarkerValue]]:
    """Those that speak loudest for or against the type, and the rest. Both keep the order of the list."""
    loudest = sorted(markers, key=lambda marker: -marker.weight)[:MOST_MARKERS]
    return [marker for marker in markers if marker in loudest], [marker for marker in markers if marker not in loudest]
