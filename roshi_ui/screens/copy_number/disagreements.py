"""Where the calls and the labels disagree: select those cells, and relabel them."""

import numpy as np
import streamlit as st

from roshi_core.methods.copy_number.labels import MALIGNANT
from roshi_core.methods.copy_number.normal_cells import MALIGNANT_CELL
from roshi_core.methods.copy_number.review import Disagreement, disagreements
from roshi_core.model.annotation import STATUS_LABELS
from roshi_core.model.result import Result
from roshi_ui.screens.copy_number.state import CopyNumberView, colouring
from roshi_ui.state.view_state import shows
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.decisions import warn_of_replacing
from roshi_ui.widgets.map import show_map
from roshi_ui.widgets.tabs import map_height


def show_disagreements(workspace: Workspace, view: CopyNumberView, calls: Result) -> None:
    annotation = workspace.annotation
    found = view.remember("disagreements", (annotation, calls), lambda: disagreements(annotation, calls.table))

    def select(*chosen: Disagreement) -> None:
        workspace.selection = np.logical_or.reduce([one.mask(annotation, calls.table) for one in chosen])
        view.new_label = MALIGNANT if chosen[0].status == "cnv" else None

    listing, shown = st.columns([5, 5], gap="large")
    with listing:
        _show_relabel(workspace, view)
        if not found:
            st.success("The calls and the labels agree.", icon=":material/check_circle:")
        for status, title, hint in (
            (
                "cnv",
                "With CNV, but not labelled as a type that may be malignant",
                "Tumour cells that resemble another type, or doublets.",
            ),
            (
                "no_cnv",
                "Labelled as a type that may be malignant, but without CNV",
                "Normal cells of that type, or a tumour without long changes.",
            ),
        ):
            of_status = [one for one in found if one.status == status]
            if of_status:
                with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                    st.markdown(f"**{title}**", help=hint, width="stretch")
                    st.button("Select all", f"select-{status}", on_click=select, args=tuple(of_status), type="tertiary")
            for one in of_status:
                with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                    st.markdown(
                        f"{plain(one.label)}: {one.cells:,} of {annotation.counts[one.label]:,} cells", width="stretch"
                    )
                    st.button("Select", f"select-{status}-{one.label}", on_click=select, args=(one,))
    with shown:
        show_map(
            workspace, colouring(workspace, view, calls, "Call"), key="copy-number-expression", height=map_height(350)
        )


def _show_relabel(workspace: Workspace, view: CopyNumberView) -> None:
    selection = np.zeros(workspace.dataset.n_cells, bool) if workspace.selection is None else workspace.selection
    count = np.count_nonzero(selection)

    def relabel() -> None:
        label = view.new_label or ""
        term = MALIGNANT_CELL if label == MALIGNANT else None
        recipe = workspace.recipe.with_manual_label(workspace.dataset.keys_of(selection), label, term)
        workspace.edit(recipe, f"Labelled {count:,} cells as {label}")
        workspace.selection = None

    labels = [label for label in workspace.annotation.labels if label not in STATUS_LABELS]
    with st.container(horizontal=True, vertical_alignment="bottom", border=True, wrap=False):
        st.selectbox(
            f"New label for the {count:,} selected cells"
            if count
            else "Select cells below, or with the lasso, to relabel them",
            [label for label in dict.fromkeys([MALIGNANT, *labels, view.new_label]) if label],
            accept_new_options=True,
            placeholder="Choose or type a label",
            help="The label stays when markers or thresholds change. Undo takes it back.",
            disabled=not count,
            **shows(view, "new_label"),
        )
        st.button("Relabel", "relabel", type="primary", disabled=not (count and view.new_label), on_click=relabel)
    if view.new_label:
        warn_of_replacing(workspace, selection, view.new_label)
