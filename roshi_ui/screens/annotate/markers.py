"""The editor of the chosen type's markers."""

from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from roshi_core.analysis.workbench.typed_genes import LISTS
from roshi_core.knowledge.antibodies import MARKER_PREFIX
from roshi_core.methods.markers.lists import match_markers
from roshi_core.model.annotation import Annotation
from roshi_core.model.antibodies import antibodies, stained
from roshi_core.model.dataset import Dataset
from roshi_ui.screens.annotate.state import View
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.component import Blob, Component, Event
from roshi_ui.widgets.panel_edits import edit_markers, use_panel

_EDITOR = Component("markers", Path(__file__).parent, "markers.js", "markers.css")
# The editor shows these on the genes themselves.
_SHOWN_ON_GENES = ("missing_markers", "ambiguous_marker")


def show_markers(workspace: Workspace, view: View, annotation: Annotation) -> None:
    name, dataset = view.cell_type, workspace.dataset
    if name is None or name not in workspace.recipe.panel:
        label = plain(f"“{name}” is a label without markers. Its cells count for the types above it.")
        st.caption(label if name else "Add a type, and its markers show here.")
        return

    def on_event(event: Event) -> None:
        if event["kind"] == "show":
            again = view.colour_by == "Gene" and view.gene == event["column"]
            view.colour_by, view.gene = "Label" if again else "Gene", event["column"]
        elif event["type"] not in workspace.recipe.panel:
            return
        elif event["kind"] == "define":
            set_defining(workspace, event["type"], event["marker"], event["on"])
        else:
            edit_markers(workspace, event["type"], event["list"], event.get("add", ""), event.get("remove", []))

    st.markdown(f"**Markers of {plain(name)}** :gray[· click a gene to see it on the map]", wrap=False)
    state = view.remember("markers", (annotation, name), lambda: _describe(dataset, annotation, name))
    symbols = dataset.cache.get(
        ("gene names for the browser",),
        lambda: Blob.of(np.frombuffer("\n".join(_names(dataset)).encode(), np.uint8)),
    )
    _EDITOR.show(
        "markers", {**state, "shown": view.gene if view.colour_by == "Gene" else None}, on_event, {"genes": symbols}
    )


def set_defining(workspace: Workspace, name: str, marker: str, on: bool) -> None:
    panel = workspace.recipe.panel
    defining = [gene for gene in panel[name].defining_markers if gene != marker]
    defining += [marker] * (on and marker in panel[name].markers)
    description = f"Made {marker} {'a defining' if on else 'an ordinary'} marker of {name}"
    use_panel(workspace, panel.update(name, defining_markers=defining), description)


def _names(dataset: Dataset) -> list[str]:
    return [*dataset.genes.symbols.unique(), *(MARKER_PREFIX + name for name in antibodies(dataset) if "(" not in name)]


def _describe(dataset: Dataset, annotation: Annotation, name: str) -> dict[str, Any]:
    recipe = annotation.recipe
    lists = {
        key: [
            {
                **vars(match),
                "symbol": None if match.column is None else dataset.genes.symbols[match.column],
                "defines": match.marker in recipe.panel[name].defining_markers,
                "weak": bool(match.antibody) and match.antibody not in stained(dataset),
            }
            for match in match_markers(dataset, getattr(recipe.panel[name], key), recipe.method)
        ]
        for key in LISTS
    }
    notes = [d.message for d in annotation.diagnostics if d.cell_type == name and d.kind not in _SHOWN_ON_GENES]
    if not recipe.panel.is_on(name):
        notes.append("This type, or one above it, is switched off, so its markers have no effect.")
    return {"type": name, "lists": lists, "notes": notes, "markersOnly": recipe.rules.takes_lists_as_written}
