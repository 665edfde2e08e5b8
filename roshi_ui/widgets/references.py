"""Choose a reference: earlier work, a labelled file or a table of profiles. Every screen that takes one asks here."""

from functools import partial
from pathlib import Path

import streamlit as st

from roshi_core.analysis.references.reference import LabelledData, Reference
from roshi_core.work.references import labelled_data
from roshi_core.work.saved.work import SavedWork
from roshi_ui.state.jobs import result_of
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.recent_work import choose_work_or_files

Chosen = SavedWork | tuple[Path, ...] | None
"""None is the open work, and no files are no choice yet."""


def choose_source(key: str) -> Chosen:
    return choose_work_or_files(
        "Take the labels from",
        key,
        "Labelled data, or a table of profiles",
        "An .h5ad from Roshi, any labelled dataset, or a table with a column of mean expression for each type.",
        with_open_work=True,
    )


def choose_labels(workspace: Workspace, chosen: Chosen, key: str) -> Reference | None:
    """None until there is a reference that can be used. Progress and faults are shown here."""
    if chosen == ():
        return None
    data: LabelledData | None = LabelledData(workspace.dataset, workspace.recipe)
    if chosen is not None:
        data = result_of(workspace, f"{key} data", chosen, partial(labelled_data, chosen))
    if data is None:
        return None
    if not (choices := data.choices):
        st.error(f"“{plain(data.dataset.name)}” has no column of labels. Annotate it first, or choose another file.")
        return None
    default = "Roshi's labels" if data.work else "The names of the profiles"
    names, hint = tuple(choice or default for choice in choices), "Each label becomes a type."
    column = choices[names.index(st.selectbox("Labels", names, key=f"{key}-column-{hash(names)}", help=hint))]
    inputs = (data.dataset, column or data.work)
    if reference := result_of(workspace, f"{key} labels", inputs, partial(data.reference, column)):
        labelled = int((reference.labels.codes >= 0).sum())
        st.caption(f"{counted(len(reference.labels.categories), 'label')}, from {labelled:,} cells or profiles.")
    return reference
