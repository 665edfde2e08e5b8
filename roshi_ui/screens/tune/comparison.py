"""Roshi's labels against the known ones: the confusion matrix, and precision, recall and F1."""

import streamlit as st

from roshi_core.analysis.evaluation.metrics import confusion_table, depth_metrics, type_metrics
from roshi_core.model.labelling import Labelling
from roshi_ui.screens.tune.known import choose_known_labels
from roshi_ui.screens.tune.state import TuneView
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.agreement import COLUMNS, show_confusion, show_levels
from roshi_ui.widgets.choices import segments
from roshi_ui.widgets.tables import download_table, show_table

NO_KNOWN_LABELS = "Choose a column of known labels, or give a file of them, to see how well Roshi's labels agree."
UNMATCHED = "None of these names is matched to a type yet. Choose what each means."
BY_TYPE = "A cell counts for its type and all above it. Subtypes that the known labels do not reach are left out."


def show_comparison(workspace: Workspace, view: TuneView) -> None:
    left, right = st.columns([2, 3], gap="large")
    with left:
        known = choose_known_labels(workspace, view)
    if known is None or not any(known.labelling.paths):
        right.info(NO_KNOWN_LABELS if known is None else UNMATCHED)
        return
    dataset, annotation = workspace.dataset, workspace.annotation
    pair = known.labelling, Labelling.of_annotation(annotation)
    types, depths = view.remember("metrics", (known, annotation), lambda: (type_metrics(*pair), depth_metrics(*pair)))
    if depths.empty:
        right.info("All cells with a known type are filtered. Loosen the filters under Open data.")
        return
    with left:
        show_levels(depths)
        if filtered := annotation.counts["filtered"]:
            st.caption(f"The {filtered:,} filtered cells are left out.")
        download_table(dataset, "Agreement by level", depths)
    with right:
        levels = {f"Level {level}": level for level in depths["depth"].tolist()}
        with st.container(horizontal=True, vertical_alignment="center"):
            hint = "Each row is a known type. Its colours show where its cells went, and the numbers are cells."
            st.markdown("**Confusion matrix**", help=hint, width="stretch")
            depth = levels.get(segments("Level", [*levels, "All levels"], f"confusion-{len(levels)}", max(levels)))
        table = view.remember("confusion", (known, annotation, depth), lambda: confusion_table(*pair, depth))
        show_confusion(table, "Roshi's label", "Cells")
        download_table(dataset, "Confusion matrix", table.reset_index(names="known label"))
        st.markdown("**Agreement by type**", help=BY_TYPE)
        show_table(types.drop(columns="right"), COLUMNS, 20)
        download_table(dataset, "Agreement by type", types)
