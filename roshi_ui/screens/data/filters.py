"""Quality plots, with limits that show what they would remove before they are applied."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from roshi_core.embedding.neighbours import neighbours_are_ready
from roshi_core.model.colours import STATUS_COLOURS
from roshi_core.model.dataset import Dataset
from roshi_core.model.layers import kept_cells, quality_measures
from roshi_core.model.settings import Filters
from roshi_core.support.errors import InputError
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.charts import show_chart

BINS = 50
LOG_AXIS_FROM = 8
"""The ratio of the largest value to the smallest."""
KEPT_COLOUR, REMOVED_COLOUR = "#1791a6", "#d55e00"
COMMON_LIMITS = {"min_genes": 200, "max_mitochondrial_share": 20.0}
# For each measure, the fields of `Filters` with their hints.
_LIMITS = {
    "genes": {
        "min_genes": "Cells with fewer genes are filtered: mostly empty droplets and debris.",
        "max_genes": "Cells with more genes are filtered: often two cells in one droplet.",
    },
    "counts": {
        "min_counts": "Cells with a smaller total are filtered: too little to label well.",
        "max_counts": "Cells with a larger total are filtered: often two cells in one droplet.",
    },
    "mitochondrial_share": {"max_mitochondrial_share": "Cells with a larger share are filtered: often dying cells."},
}


def show_filters(workspace: Workspace) -> None:
    dataset, applied = workspace.dataset, workspace.recipe.filters
    totals = "Counts" if dataset.scale == "counts" else "Sum of values"
    titles = {"genes": "Genes per cell", "counts": f"{totals} per cell", "mitochondrial_share": "Mitochondrial share"}
    has_mitochondria = bool(quality_measures(dataset)["mitochondrial_share"].any())

    plots = {}
    for (measure, limits), column in zip(_LIMITS.items(), st.columns(3, gap="medium"), strict=True):
        column.markdown(f"**{titles[measure]}**")
        plots[measure] = column.container(height=220, border=False)
        with column.container(horizontal=True):
            for field, hint in limits.items():
                _limit_input(workspace, field, hint)
    draft = _typed_filters(workspace)
    kept = kept_cells(dataset, draft)
    for measure, place in plots.items():
        with place:
            if measure == "mitochondrial_share" and not has_mitochondria:
                st.caption("This data has no mitochondrial genes (MT-), so this limit removes nothing.")
            else:
                show_chart(_histogram(dataset, measure, kept, draft), key=f"quality-{measure}", height=215)

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        hint = "Leave these cells out of the annotation and the map."
        st.button("Apply filters", "data-apply-filters", hint, _apply, (workspace,), type="primary")
        common = {_key(workspace, field): value for field, value in COMMON_LIMITS.items()}
        hint = "Fill in at least 200 genes and at most 20% mitochondrial counts, to see what they would remove."
        st.button("Try common limits", "data-common-limits", hint, st.session_state.update, (common,))
        if applied != Filters():
            arguments = (workspace.recipe.replace(filters=Filters()), "Removed the filters")
            st.button("Remove filters", "data-no-filters", "Bring every cell back.", workspace.edit, arguments)
        st.markdown(_effect(workspace, draft, kept), width="stretch")
    st.caption("Filtered cells take no part in the annotation. They stay in every export, labelled “filtered”.")


def _typed_filters(workspace: Workspace) -> Filters:
    typed = {field: st.session_state.get(_key(workspace, field)) for limits in _LIMITS.values() for field in limits}
    if typed["max_mitochondrial_share"] is not None:
        typed["max_mitochondrial_share"] = round(typed["max_mitochondrial_share"] / 100, 6)
    return Filters(**typed)


def _apply(workspace: Workspace) -> None:
    """The limits are read at the click, so that one which was typed just before it counts."""
    filters = _typed_filters(workspace)
    if not (kept := kept_cells(workspace.dataset, filters)).any():
        raise InputError("These limits would remove every cell. Loosen one of them.")
    workspace.edit(workspace.recipe.replace(filters=filters), f"Filtered {counted((~kept).sum(), 'cell')}")


def _key(workspace: Workspace, field: str) -> str:
    """New for each dataset and applied filter, so that the inputs follow undo."""
    return f"data-{field}-{hash((id(workspace), workspace.recipe.filters))}"


def _limit_input(workspace: Workspace, field: str, hint: str) -> None:
    key, value = _key(workspace, field), getattr(workspace.recipe.filters, field)
    is_share = field == "max_mitochondrial_share"
    if value is not None:
        st.session_state.setdefault(key, value * 100 if is_share else value)
    options: dict[str, Any] = {"min_value": 0} if "genes" in field else {"min_value": 0.0, "format": "%.7g"}
    options |= {"max_value": 100.0} if is_share else {}
    # Too narrow for the buttons that step the number, which would hide its digits.
    options |= {"placeholder": "No limit", "width": 104}
    label = "At least" if field.startswith("min") else "At most" + " (%)" * is_share
    st.number_input(label, value=None, key=key, help=hint, **options)


def _effect(workspace: Workspace, draft: Filters, kept: np.ndarray) -> str:
    dataset, recipe = workspace.dataset, workspace.recipe
    removed = int((~kept).sum())
    if draft == Filters():
        return "No limits are set, so no cell is filtered here."
    if not kept.any():
        return ":red[These limits would remove every cell.] Loosen one of them."
    verb = "remove" if draft == recipe.filters else "would remove"
    share = f" ({removed / dataset.n_cells:.1%})" if removed > dataset.n_cells / 1000 else ""
    effect = f"These limits {verb} **{removed:,}** of {dataset.n_cells:,} cells{share}."
    if draft == recipe.filters or not neighbours_are_ready(dataset, recipe.neighbours, recipe.filters):
        return effect
    # Small cells such as platelets and neutrophils fall to the same limits as debris does.
    annotation = workspace.annotation
    lost = zip(annotation.labels, np.bincount(annotation.codes[~kept], minlength=len(annotation.labels)), strict=True)
    shares = {label: (n / annotation.counts[label], n) for label, n in lost if n and label not in STATUS_COLOURS}
    hardest = sorted(shares, key=shares.__getitem__, reverse=True)[:3]
    listed = ", ".join(f"{plain(label)} ({shares[label][1]:,} of {annotation.counts[label]:,})" for label in hardest)
    return f"{effect}  \nTypes that lose most: {listed}." if hardest else effect


def _binned(dataset: Dataset, measure: str) -> tuple[np.ndarray, np.ndarray]:
    """The edges of the bars, and each cell's bar. Empty cells count in the first."""
    values = quality_measures(dataset)[measure].to_numpy(float)
    if measure == "mitochondrial_share":
        edges = np.linspace(0, max(values.max(), 0.01), BINS + 1)
    else:
        low, high = values[values > 0].min() * 0.95, values.max() * 1.05
        edges = (np.geomspace if high > LOG_AXIS_FROM * low else np.linspace)(low, high, BINS + 1)
    return edges, np.digitize(values, edges[1:-1]).astype(np.uint8)


def _histogram(dataset: Dataset, measure: str, kept: np.ndarray, draft: Filters) -> go.Figure:
    edges, bars = dataset.cache.get(("quality bars", measure), lambda: _binned(dataset, measure))
    is_share = measure == "mitochondrial_share"
    figure = go.Figure(layout={"yaxis_title": "Cells", "showlegend": not kept.all(), "hovermode": "x"})
    for name, cells, colour in (("Kept", kept, KEPT_COLOUR), ("Filtered", ~kept, REMOVED_COLOUR)):
        # Filled steps, because bars keep an even width only on a linear axis.
        heights, line = np.bincount(bars[cells], minlength=BINS + 1), {"shape": "hv", "width": 0, "color": colour}
        figure.add_scatter(x=edges, y=heights, name=name, stackgroup="all", line=line, fillcolor=colour)
    for field in _LIMITS[measure]:
        if (value := getattr(draft, field)) is not None and edges[0] <= value <= edges[-1]:
            figure.add_vline(value, line={"color": REMOVED_COLOUR, "dash": "dot", "width": 1.5})
    if is_share:
        return figure.update_xaxes(tickformat=".1~%")
    if edges[-1] <= LOG_AXIS_FROM * edges[0]:
        return figure
    return figure.update_xaxes(type="log", dtick=1 if edges[-1] > 100 * edges[0] else "D2", tickformat=".2~s")
