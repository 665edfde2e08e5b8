"""A table of expression profiles: as marker lists, or scored as it is."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from roshi_core.analysis.profiles.profile_table import match_profiles, panel_from_profiles
from roshi_core.analysis.profiles.spearman import adopt_labels, correlate_with_profiles
from roshi_core.analysis.workbench.clusters import majority_labels
from roshi_core.model.annotation import STATUS_LABELS, DecidedBy
from roshi_core.read.tables.small_tables import read_table
from roshi_ui.screens.markers.learning import choose_count, edit_tree, offer_panel
from roshi_ui.state.jobs import result_of
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.file_input import choose_files
from roshi_ui.widgets.origin import show_origin
from roshi_ui.widgets.tables import (
    count_column,
    share_column,
    show_table,
)

USES = ("Turn into marker lists", "Score cells by correlation")


def show_profiles(workspace: Workspace) -> None:
    dataset = workspace.dataset
    left, right = st.columns([2, 3], gap="medium")
    with left:
        st.caption(
            "A table with a row per gene and a column per type, such as sorted bulk samples or cluster averages. "
            "Counts, TPM and log values all work."
        )
        paths = choose_files("A table of profiles", "profile-file", multiple=False, help="CSV, TSV or .xlsx.")
        if not paths:
            if "profiles" in workspace.results:
                with right:
                    _show_result(workspace)
                    hint = "Takes its columns out of the exports. Adopted labels stay."
                    st.button(
                        "Forget this result", None, hint, workspace.set_result, ("profiles", None), type="tertiary"
                    )
            return
        file = (paths[0], paths[0].stat().st_mtime_ns)
        profiles = result_of(workspace, "profiles", file, lambda _: match_profiles(read_table(paths[0]), dataset))
        if profiles is None:
            return
        st.caption(f"{profiles.shape[1]} profiles, with {len(profiles):,} usable genes that your data has too.")
        use = st.radio("Use", USES, key="profile-use", label_visibility="collapsed")
        count = choose_count("profile-count") if use == USES[0] else None
    with right:
        if (tree := edit_tree(workspace, dict.fromkeys(profiles.columns), "profile-tree")) is None:
            return
        if count:
            lists = partial(panel_from_profiles, profiles, tree, dataset, count)
            if panel := result_of(workspace, "profile lists", (file, tree, count), lambda _: lists()):
                offer_panel(workspace, panel, f"Made markers from {paths[0].name}", "profile-lists-use")
            return
        score = partial(correlate_with_profiles, dataset, profiles, tree)
        if (result := result_of(workspace, "correlation", (file, tree), score)) is not None:
            if workspace.results.get("profiles") is not result:
                workspace.set_result("profiles", result)
            _show_result(workspace)


def _show_result(workspace: Workspace) -> None:
    annotation, result = workspace.annotation, workspace.results["profiles"].as_of(workspace.annotation)
    labels = result.table["profile_label"]
    called = ~labels.isin(STATUS_LABELS).to_numpy()
    show_origin(result, f"**{called.sum():,} of {len(called):,} cells clearly match a profile**")
    columns = {
        "_index": "By Spearman correlation",
        "cells": count_column(),
        "label": "Their present label, mostly",
        "purity": share_column("Share with it"),
    }
    show_table(majority_labels(pd.Categorical(labels), annotation)[["cells", "label", "purity"]], columns, 9)
    st.caption(
        "Cells of a type that the table lacks can take its nearest relative, so compare the two labels first. "
        "The column profile_label colours the map and is exported."
    )
    free = called & (annotation.decided_by != DecidedBy.manual) & ~annotation.cells_of("filtered")

    def adopt(cells: np.ndarray) -> None:
        recipe = adopt_labels(workspace.recipe, workspace.dataset, result, cells)
        workspace.edit(recipe, f"Labelled {cells.sum():,} cells from profiles")

    hint = "These labels outlive edits of markers. Your own labels stay."
    with st.container(horizontal=True):
        unlabelled = free & annotation.cells_of("unknown", "uncertain")
        label = f"Adopt for unknown and uncertain cells ({unlabelled.sum():,})"
        st.button(label, "adopt-unlabelled", hint, adopt, (unlabelled,), type="primary", disabled=not unlabelled.any())
        st.button(f"Adopt for all ({free.sum():,})", "adopt-all", hint, adopt, (free,), disabled=not free.any())
