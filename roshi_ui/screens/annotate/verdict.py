"""The verdict on the whole result."""

from functools import partial

import streamlit as st

from roshi_core.analysis.verdict import verdict
from roshi_core.embedding.sample_mixing import column_of_samples
from roshi_core.methods.markers.diagnostics import REFUSALS
from roshi_core.support.folders import APP_FOLDER
from roshi_ui.screens.annotate.state import View
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.actions import action_button
from roshi_ui.widgets.alignment import align_button


def show_verdict(workspace: Workspace, view: View, *, hidden: bool = False) -> None:
    """Why no cell has a label, or why not to trust the labels: the gravest reason, or all that the user has hidden."""
    dataset, annotation = workspace.dataset, workspace.annotation
    warnings = [found for found in annotation.diagnostics if found.kind in REFUSALS] or verdict(dataset, annotation)
    warnings = [warning for warning in warnings if (warning.kind in view.hidden_warnings) == hidden]
    for warning in warnings if hidden else warnings[:1]:
        st.warning(plain(warning.message), icon=":material/warning:")
        with st.container(horizontal=True, vertical_alignment="center"):
            if warning.kind == "tumour":
                page = APP_FOLDER / "pages" / "copy_number.py"
                label = "See the check's calls" if "copy_number" in workspace.results else "Check copy number"
                st.page_link(page, label=label, icon=":material/genetics:")
            if warning.kind == "split_by_sample" and (
                column := column_of_samples(dataset, workspace.recipe.neighbours)
            ):
                align_button(workspace, column)
            if not hidden and warning.kind not in REFUSALS:
                action_button(
                    "Hide" + f", and see {len(warnings) - 1} more" * (len(warnings) > 1),
                    partial(view.hidden_warnings.add, warning.kind),
                    key="hide-warning",
                    target=warning.kind,
                    hint="It stays under Type › Warnings about the panel, and in the exports.",
                    type="tertiary",
                    size="small",
                )
