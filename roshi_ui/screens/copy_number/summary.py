"""What the check found in one line, or what it is for before the first run."""

import streamlit as st

from roshi_core.methods.copy_number.check import CopyNumber
from roshi_core.methods.copy_number.labels import with_malignant_labels
from roshi_core.model.recipe import Recipe
from roshi_core.model.result import Result
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted
from roshi_ui.widgets.decisions import show_taken
from roshi_ui.widgets.origin import show_origin


def show_introduction() -> None:
    st.container(border=True, width=760).markdown(
        "Tumour cells gain and lose long pieces of chromosomes, so that hundreds of neighbouring genes rise or fall "
        "together. The check looks for this **copy-number variation (CNV)** against your normal cells, and one button "
        "then labels the malignant ones. The oligodendroglioma demo is a tumour to try it on."
    )


def show_summary(workspace: Workspace, calls: Result) -> None:
    table, result = calls.table, CopyNumber.of(calls)
    counts, clones = table["cnv_status"].value_counts(), len(table["cnv_clone"].cat.categories)
    checked = counts["cnv"] + counts["no_cnv"]
    found = f"**{counts['cnv']:,} of {checked:,} cells have CNV**" + f", in {clones} clones" * (clones > 1) + "."
    if not counts["cnv"]:
        found = "**No cell has CNV.** That does not rule out a tumour: some have no long changes."
    found += f" Filtered, so not checked: {counts['filtered']:,}." * bool(counts["filtered"])
    show_origin(calls, f"{found} Compared with {result.normal.sum():,} normal cells." if result else found)
    _offer_labels(workspace, calls, int(counts["cnv"]))


def _offer_labels(workspace: Workspace, calls: Result, called: int) -> None:
    def labelled(_: object = None) -> Recipe:
        return with_malignant_labels(workspace.dataset, workspace.annotation, calls)

    if workspace.recipe.decisions_of("copy_number"):
        show_taken(workspace, "copy_number", calls, labelled)
    elif called:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(
                f"Label {counted(called, 'cell')} as malignant",
                "label-malignant",
                on_click=lambda: workspace.edit(labelled(), f"Labelled {counted(called, 'cell')} as malignant"),
                type="primary",
                disabled=bool(calls.stale),
            )
            st.caption("They keep their lineage, and your own labels stay. Undo takes it back.", width="content")
