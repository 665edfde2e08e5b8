"""Where the marker labels and the classifier differ: select those cells, and adopt either's labels."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from roshi_core.analysis.evaluation.classifier_comparison import (
    KINDS,
    cells_of_pairs,
    disagreements,
    with_classifier_labels,
    with_marker_labels,
)
from roshi_core.model.recipe import Recipe
from roshi_core.model.result import Result
from roshi_ui.screens.immune.state import ImmuneView, labels_of, shown_names
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.decisions import show_taken
from roshi_ui.widgets.map import Colouring, by_category, show_map
from roshi_ui.widgets.tables import count_column, show_table
from roshi_ui.widgets.tabs import map_height

NO_DIFFERENCE = "Same, or settled by you"
KIND_COLOURS = dict(
    zip((*KINDS, NO_DIFFERENCE), ("#d55e00", "#0072b2", "#009e73", "#56b4e9", "#e69f00", "#a8aeb8"), strict=True)
)


def show_disagreements(workspace: Workspace, view: ImmuneView, result: Result) -> None:
    annotation = workspace.annotation
    table = view.remember("disagreements", (annotation, result), lambda: disagreements(annotation, labels_of(result)))
    key = f"classifier-pairs-{id(table)}"

    def select() -> None:
        rows = st.session_state[key].selection.rows
        workspace.selection = cells_of_pairs(annotation, labels_of(result), table.iloc[rows]) if rows else None

    def colouring() -> Colouring:
        codes = np.full(workspace.dataset.n_cells, len(KINDS))
        for code, kind in enumerate(KINDS):
            codes[cells_of_pairs(annotation, labels_of(result), table[table["kind"] == kind])] = code
        kinds = pd.Categorical.from_codes(codes, list(KIND_COLOURS)).remove_unused_categories()
        return by_category(kinds, "Difference", KIND_COLOURS)

    left, right = st.columns(2, gap="large")
    with left:
        _show_adoption(workspace, result)
        if table.empty:
            st.success("The classifier and your labels agree.", icon=":material/check_circle:")
        else:
            hint = "In a conflict one must be wrong. A finer label is a subtype of the other."
            columns = {
                "markers": "Marker label",
                "classifier": "Classifier's label",
                "kind": st.column_config.TextColumn("Difference", help=hint),
                "cells": count_column(),
            }
            named = table.assign(classifier=table["classifier"].map(shown_names(workspace)))
            show_table(named, columns, key=key, on_select=select)
    with right:
        kinds = view.remember("kinds", (annotation, result), colouring)
        show_map(workspace, kinds, key="classifier-differences", height=map_height(350))


def _show_adoption(workspace: Workspace, result: Result) -> None:
    recipe, dataset = workspace.recipe, workspace.dataset
    count = 0 if workspace.selection is None else int(np.count_nonzero(workspace.selection))
    from_classifier = partial(with_classifier_labels, recipe, dataset, result=result)

    def take(labelled: Callable[[np.ndarray], Recipe], description: str) -> None:
        if workspace.selection is not None:
            workspace.edit(labelled(workspace.selection), description)
            workspace.selection = None

    with st.container(border=True):
        st.markdown(f"**{count:,} selected cells**" if count else "Tick rows below, or draw a lasso on the map.")
        hint = "They stay when markers change. Your own labels, and cells that are set aside, are left as they are."
        button = partial(st.container(horizontal=True).button, help=hint, on_click=take, disabled=not count)
        button("Take the classifier's labels", "adopt-True", args=(from_classifier, "Took the classifier's labels"))
        from_markers = partial(with_marker_labels, recipe, dataset)
        button("Keep the marker labels", "adopt-False", args=(from_markers, "Kept the marker labels"))
    show_taken(workspace, "classifier", result, from_classifier)
