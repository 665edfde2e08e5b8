"""Where each part of the Populations tab goes."""

from functools import partial
from pathlib import Path

import numpy as np
import streamlit as st

from roshi_core.analysis.evaluation.sweeps import labelled_below
from roshi_core.knowledge.atlas import atlas_types
from roshi_core.model.annotation import DecidedBy
from roshi_core.statistics.moments import mask_key
from roshi_ui.screens.annotate.populations.actions import act
from roshi_ui.screens.annotate.populations.card import describe_cells
from roshi_ui.screens.annotate.populations.dot_plot import shown_gene, typed_genes
from roshi_ui.screens.annotate.populations.doublets import show_doublet_check
from roshi_ui.screens.annotate.populations.picker import show_picker
from roshi_ui.screens.annotate.populations.state import card_cells, cluster_columns, current_overview, open_population
from roshi_ui.screens.annotate.populations.top_genes import show_top_genes
from roshi_ui.screens.annotate.state import View
from roshi_ui.screens.annotate.state_lists import show_state_of_cells
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted
from roshi_ui.widgets import focus
from roshi_ui.widgets.actions import action_button
from roshi_ui.widgets.alignment import offer_to_align
from roshi_ui.widgets.choices import select_for
from roshi_ui.widgets.component import Component
from roshi_ui.widgets.tabs import show_folded

_FLOW = Component("populations", Path(__file__).parent, "dots.js", "flow.js", "dots.css", "flow.css")


def show_populations(workspace: Workspace, view: View) -> None:
    with st.container(gap="xsmall"):
        with st.container():
            if workspace.focus:  # For the whole, the verdict says it.
                offer_to_align(workspace)
        cells = card_cells(workspace, view)
        _FLOW.show("populations", flow_state(workspace, view), partial(act, workspace, view))
        if cells is not None:
            _show_buttons(workspace, cells)
            show_folded("All their genes", "top-genes", show_top_genes, workspace, cells)
            show_folded("Make a state of them", "learn-state", show_state_of_cells, workspace, cells)
        show_folded("Select cells, or use the file's clusters", "picker", _show_other_cells, workspace, view)
        show_folded("Check for doublets", "doublet-check", show_doublet_check, workspace)


def flow_state(workspace: Workspace, view: View) -> dict:
    """All that flow.js draws."""
    overview, cells = current_overview(workspace, view), card_cells(workspace, view)
    population, tree = open_population(workspace, view), workspace.recipe.tree
    card = None
    if cells is not None:
        genes = typed_genes(workspace.dataset, view.typed_genes)[0]
        inputs = (overview, mask_key(cells), genes, workspace.results.get("doublets"))
        card = view.remember("card", inputs, lambda: describe_cells(workspace, overview, cells, genes))
    rows = [
        {
            "cell": int(listed.cells[0]),
            "cells": len(listed.cells),
            "open": listed is population,
            **{name: getattr(listed, name) for name in ("name", "colour", "label", "errors", "is_settled", "mixed")},
        }
        for listed in overview.populations
    ]
    return {
        "rows": rows,
        "wrong": round(labelled_below(workspace.in_focus, [None])[1]),
        "isColouring": view.colour_by == "Population",
        "card": card,
        "shown": shown_gene(workspace.dataset, view),
        "types": workspace.recipe.panel.names,
        "knownNames": list(dict.fromkeys([*tree.names, *atlas_types()])),
    }


def _show_buttons(workspace: Workspace, cells: np.ndarray) -> None:
    button = partial(action_button, target=mask_key(cells), type="tertiary", size="small")
    manual = cells & (workspace.annotation.decided_by == DecidedBy.manual)

    def clear() -> None:
        recipe = workspace.recipe.without_given_labels(workspace.dataset.keys_of(manual), "user")
        workspace.edit(recipe, f"Cleared {counted(manual.sum(), 'manual label')}")

    with st.container(horizontal=True, gap="small"):
        look = partial(focus.focus_on, workspace, cells)
        button("Focus on these", look, key="cells-focus", hint=focus.MEANING, icon=focus.ICON)
        if workspace.selection is None:
            hint = "Makes them the selection, which a lasso can add to or take from."
            select = partial(setattr, workspace, "selection", cells)
            button("Select", select, key="cells-select", hint=hint, icon=":material/lasso_select:")
        if manual.any():
            hint = "The panel decides about these cells again."
            button("Clear my labels", clear, key="clear-manual", hint=hint, icon=":material/ink_eraser:")


def _show_other_cells(workspace: Workspace, view: View) -> None:
    show_picker(workspace)
    if columns := cluster_columns(workspace):
        titles = {"": "Roshi's populations"} | {name: f"The groups of “{name}”" for name in columns}
        hint = "No label changes. Your merges and splits hold for either."
        select_for(view, "clusters", "The list shows", titles, hint)
