"""The Genes tab: a dot plot of the user's own genes, by population or by label."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from roshi_core.knowledge.genes.text import by_sign, split_genes
from roshi_core.model.dataset import Dataset
from roshi_core.model.label_groups import label_name
from roshi_core.statistics.moments import Moments, as_mask, moments
from roshi_ui.screens.annotate.populations.state import current_overview
from roshi_ui.screens.annotate.state import View
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.component import Component, Event

_PLOT = Component("dot_plot", Path(__file__).parent, "dots.js", "dot_plot.js", "dots.css")
MOST_GENES = 60


def show_dot_plot(workspace: Workspace, view: View) -> None:
    def on_event(event: Event) -> None:
        if event["kind"] == "typed":
            view.typed_genes = event["text"]
        elif event["kind"] == "by":
            view.dots_by = event["by"]
        else:
            show_gene(workspace, view, event["gene"])
            group = groups.get(event.get("group", ""))
            view.dot_cells = as_mask(dataset, group[1]) if group else None

    dataset, (columns, notes) = workspace.dataset, typed_genes(workspace.dataset, view.typed_genes)
    groups = _groups(workspace, view) if columns else {}
    plot = dots(dataset, columns, {name: levels for name, (_, _, levels) in groups.items()})
    for row in plot["rows"]:
        row["colour"] = groups[row["name"]][0]
    state = {"text": view.typed_genes, "by": view.dots_by, "notes": notes, "plot": plot}
    _PLOT.show("dot-plot", state | {"shown": shown_gene(dataset, view)}, on_event)


def typed_genes(dataset: Dataset, text: str) -> tuple[list[int], list[str]]:
    """Their columns in the order typed, and a sentence for each kind of name that is not drawn as it was typed."""
    names = [name for gene in split_genes(text) for side in by_sign([gene]) for name in side]
    matches = dataset.genes.match(names[:MOST_GENES])
    found = [(match.marker, match.column) for match in matches if match.column is not None]
    symbols = dataset.genes.symbols
    remarks = {
        "Not in the data": [match.marker for match in matches if match.column is None and not match.options],
        "Ambiguous": [f"{match.marker} ({' or '.join(match.options)})" for match in matches if match.options],
        "Read as": [f"{name} → {symbols[column]}" for name, column in found if name.upper() != symbols[column].upper()],
    }
    notes = [f"{kind}: {', '.join(genes)}." for kind, genes in remarks.items() if genes]
    notes += [f"Only the first {MOST_GENES} genes are drawn."] * (len(names) > MOST_GENES)
    return list(dict.fromkeys(column for _, column in found)), notes


def dots(dataset: Dataset, columns: Sequence[int], groups: Mapping[str, Moments]) -> dict[str, Any]:
    """What dots.js draws. A gene that none of a group's samples measured has no dot there."""

    def dot(levels: Moments, column: int) -> tuple[float, float] | None:
        cells, share, mean = levels.of_gene(column)
        return (round(share, 3), round(mean, 3)) if cells else None

    rows = [{"name": name, "dots": [dot(levels, column) for column in columns]} for name, levels in groups.items()]
    return {"genes": [dataset.genes.symbols[column] for column in columns], "rows": rows}


def show_gene(workspace: Workspace, view: View, gene: str) -> None:
    if (column := workspace.dataset.genes.match([gene])[0].column) is not None:
        view.colour_by, view.gene = "Gene", column


def shown_gene(dataset: Dataset, view: View) -> str | None:
    return dataset.genes.symbols[view.gene] if view.colour_by == "Gene" and view.gene is not None else None


def _groups(workspace: Workspace, view: View) -> dict[str, tuple[str, np.ndarray, Moments]]:
    """The colour, the positions and the levels of each group by its name, in the order of the tree."""
    dataset, annotation = workspace.dataset, workspace.in_focus

    def by_label() -> dict[str, tuple[str, np.ndarray, Moments]]:
        masks = {label: annotation.codes == code for code, label in enumerate(annotation.labels[:-1])}
        return {
            label_name(annotation, label): (annotation.colours[label], np.flatnonzero(cells), moments(dataset, cells))
            for label, cells in masks.items()
            if annotation.counts[label]
        }

    if view.dots_by == "Label":
        return view.remember("dots by label", (annotation,), by_label)
    populations = sorted(current_overview(workspace, view).populations, key=lambda p: annotation.labels.index(p.label))
    return {f"{p.name} · {p.label}": (p.colour, p.cells, p.levels) for p in populations if p.label != "filtered"}
