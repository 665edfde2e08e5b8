"""The tree of types with their colours, counts and switches. It is the map's legend too."""

from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from roshi_core.model.annotation import Annotation, DecidedBy
from roshi_ui.screens.annotate.state import View, filtered_cells
from roshi_ui.screens.annotate.type_settings import move_type, show_add_type, show_type_settings
from roshi_ui.screens.annotate.warnings import tree_warnings
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.component import Component, Event

_TREE = Component("tree", Path(__file__).parent, "tree.js", "tree.css")
MEANINGS = {"uncertain": "two types fit", "unknown": "no type fits", "filtered": "set aside"}


def show_tree(workspace: Workspace, view: View, annotation: Annotation) -> None:
    def on_event(event: Event) -> None:
        recipe, name = workspace.recipe, event["name"]
        if event["kind"] == "alone":
            view.alone, view.changes_alone = None if view.alone == name else name, False
        elif name not in recipe.tree:  # The browser may still show a type that the last edit removed.
            return
        elif event["kind"] == "move":
            move_type(workspace, name, event["parent"])
        elif event["kind"] in ("choose", "settings"):
            view.cell_type, st.session_state["type-settings"] = name, event["kind"] == "settings"
        elif name in recipe.panel:
            panel = recipe.panel.update(name, enabled=event["on"])
            workspace.edit(recipe.with_panel(panel), f"Switched {name} {'on' if event['on'] else 'off'}")

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(
            "**Types**",
            width="stretch",
            help=f"Of the panel “{plain(workspace.recipe.panel.name)}”. "
            "Beside each are its cells, and the mean confidence of those that markers labelled.",
        )
        show_add_type(workspace, view)
        show_type_settings(workspace, view)
    rows = view.remember("tree", (annotation,), lambda: _rows(annotation, int(filtered_cells(workspace).sum())))
    state = {"rows": rows, "chosen": view.cell_type, "alone": view.alone, "total": int(workspace.shown_cells.sum())}
    _TREE.show("tree", state, on_event)


def _rows(annotation: Annotation, filtered: int) -> list[dict[str, Any]]:
    panel, labels = annotation.recipe.panel, annotation.labels
    manual = np.bincount(annotation.codes[annotation.decided_by == DecidedBy.manual], minlength=len(labels))
    confidence = annotation.type_confidence
    warnings = tree_warnings(annotation)
    return [
        {
            "name": label,
            "path": annotation.path(label),
            "colour": annotation.colours[label],
            "count": filtered if label == "filtered" else annotation.subtree_counts[label],
            "withoutSubtype": annotation.counts[label],
            "confidence": round(100 * min(confidence[label], 0.99)) if label in confidence else None,
            "manual": int(manual[code]),
            "isType": label in panel,
            "enabled": label not in panel or panel[label].enabled,
            "on": label not in panel or panel.is_on(label),
            "meaning": MEANINGS.get(label),
            "warning": warnings.get(label),
            "checked": (review := annotation.recipe.review(label)).checked_cells == annotation.subtree_counts[label],
            "note": review.note,
        }
        for code, label in enumerate(labels)
        if label != "filtered" or filtered
    ]
