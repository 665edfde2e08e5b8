"""The verdict on the whole result, and a walk through the groups of cells that are least sure."""

from functools import partial

import numpy as np
import streamlit as st

from roshi_core.analysis.review.least_sure import LEAST_CELLS, SURE, DoubtfulGroup, least_sure_groups
from roshi_core.analysis.verdict import verdict
from roshi_core.embedding.sample_mixing import column_of_samples
from roshi_core.methods.markers.diagnostics import REFUSALS
from roshi_core.model.annotation import STATUS_LABELS, Annotation, Diagnostic
from roshi_ui.screens.annotate.state import View
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.actions import action_button
from roshi_ui.widgets.alignment import align_button
from roshi_ui.widgets.atlas_types import offer_atlas_types

REVIEW = "Review"


def show_verdict(workspace: Workspace, view: View, *, whole: bool) -> None:
    """Why no cell has a label, or why not to trust the labels: the gravest reason, or the `whole` list."""
    annotation = workspace.annotation
    doubts = [own for own in annotation.diagnostics if own.kind in REFUSALS] or verdict(workspace.dataset, annotation)
    for doubt in doubts if whole else [own for own in doubts if own.kind not in view.read_doubts][:1]:
        more = f" {len(doubts) - 1} more under {REVIEW}." * (len(doubts) > 1 and not whole)
        st.warning(plain(doubt.message) + more, icon=":material/warning:")
        with st.container(horizontal=True, vertical_alignment="center"):
            _offer_remedy(workspace, doubt)
            if not whole and doubt.kind not in REFUSALS:
                hint = f"It stays under {REVIEW} and in the exports."
                put_away = partial(view.read_doubts.add, doubt.kind)
                action_button(
                    "Hide", put_away, key="hide-doubt", target=doubt.kind, hint=hint, type="tertiary", size="small"
                )


def _offer_remedy(workspace: Workspace, doubt: Diagnostic) -> None:
    if doubt.kind == "split_by_sample" and (
        column := column_of_samples(workspace.dataset, workspace.recipe.neighbours)
    ):
        align_button(workspace, column)


def group_in_review(workspace: Workspace, view: View, annotation: Annotation) -> np.ndarray | None:
    """True for the cells of the group that the Review tab shows, if it is open."""
    if st.session_state.get("side") != REVIEW or not (groups := _groups(workspace, view, annotation)):
        return None
    group = groups[min(view.reviewed, len(groups) - 1)]
    return view.remember("reviewed cells", (group,), lambda: _mask(workspace, group))


def show_review(workspace: Workspace, view: View, annotation: Annotation) -> None:
    if not (groups := _groups(workspace, view, annotation)):
        if annotation.groups:
            st.success(f"No group of {LEAST_CELLS} or more cells is under {SURE:.0%} sure.", icon=":material/check:")
        return
    place = min(view.reviewed, len(groups) - 1)
    group = groups[place]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        hint = f"Neighbouring cells with one label that is under {SURE:.0%} sure. The map shows them alone."
        st.markdown(f"**Least sure first** :gray[· group {place + 1} of {len(groups)}]", help=hint, width="stretch")
        for icon, word, step in (("chevron_left", "Previous", -1), ("chevron_right", "Next", 1)):
            go = partial(setattr, view, "reviewed", (place + step) % len(groups))
            st.button(f":material/{icon}:", f"{word.lower()}-group", f"{word} group", go, type="tertiary")
    with st.container(border=True, gap="xsmall"):
        has_type, cells = group.label not in STATUS_LABELS, counted(len(group.cells), "cell")
        st.markdown(f"**{plain(group.label)}** · {cells}" + f" · {group.confidence:.0%} sure" * has_type)
        if group.rival:
            st.caption(
                plain(f"{'Its nearest rival' if has_type else 'The nearest type of the panel'} is {group.rival}.")
            )
        offer_atlas_types(workspace, group.cells, "review-atlas")
        _show_choices(workspace, view, group, (group.label,) * has_type + tuple(filter(None, [group.rival])))


def _show_choices(workspace: Workspace, view: View, group: DoubtfulGroup, labels: tuple[str, ...]) -> None:
    def label_as(label: str) -> None:
        recipe = workspace.recipe.with_manual_label(workspace.dataset.keys_of(np.sort(group.cells)), label)
        workspace.edit(recipe, f"Labelled {counted(len(group.cells), 'cell')} as {label}")

    def see() -> None:
        workspace.clicked_cell, view.cell = int(group.cells[0]), None

    with st.container(horizontal=True, gap="xsmall"):
        st.button("See why", "review-why", "Opens the reasons for a typical cell of the group.", see)
        select = partial(setattr, workspace, "selection", _mask(workspace, group))
        st.button("Select", "review-select", "Shows their top genes, from which you can make a new type.", select)
        for label in labels:
            action_button(
                plain(f"{'Keep' if label == group.label else 'Label'} as {label}"),
                partial(label_as, label),
                key="review-label",
                target=(label, int(group.cells[0]), len(group.cells)),
                hint="Gives them a manual label, which markers no longer change. Undo takes it back.",
            )


def _groups(workspace: Workspace, view: View, annotation: Annotation) -> list[DoubtfulGroup]:
    return view.remember("least sure", (annotation,), lambda: least_sure_groups(workspace.dataset, annotation))


def _mask(workspace: Workspace, group: DoubtfulGroup) -> np.ndarray:
    return np.bincount(group.cells, minlength=workspace.dataset.n_cells) > 0
