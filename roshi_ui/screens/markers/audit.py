"""The audit: which markers do harm, and what each marker of a type changes."""

from functools import partial

import streamlit as st

from roshi_core.analysis.workbench.audit import can_audit, harmful_markers, marker_effects
from roshi_core.analysis.workbench.list_flaws import list_flaws
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.actions import action_button
from roshi_ui.widgets.panel_edits import edit_markers, use_panel
from roshi_ui.widgets.tables import count_column, download_table, share_column, show_table

SHOWN_FINDINGS, SHOWN_FLAWS = 5, 30
FLAW_NAMES = {"short": "Too short", "overlap": "Overlap", "lopsided": "Lopsided"}
COLUMNS = {
    "marker": "Marker",
    "lost": count_column("Leave without it", "Cells that the type is expected to lose without this marker."),
    "gained": count_column("Join without it", "Cells that the type is expected to gain without this marker."),
    "share": share_column("In the type", "Cells of this type that express it."),
    "share_elsewhere": share_column("Elsewhere", "Other cells of the same parent that express it."),
}


def show_audit(workspace: Workspace) -> None:
    if not can_audit(workspace.dataset, workspace.recipe):
        st.info("No cell can be labelled, so no marker can be judged. Annotate says why.")
        return
    advice, effects = st.columns([2, 3], gap="large")
    with advice:
        _show_harmful(workspace)
        if workspace.recipe.rules.compares_siblings:
            _show_flaws(workspace)
    with effects:
        _show_effects(workspace)


def _show_harmful(workspace: Workspace) -> None:
    dataset, recipe = workspace.dataset, workspace.recipe
    st.markdown("**Markers that do harm**")
    findings = dataset.cache.get(("harmful markers", recipe), lambda: harmful_markers(dataset, recipe))
    if not findings:
        st.caption(":material/check: No marker empties its type, or alone brings it other cells.")
    for found in findings[:SHOWN_FINDINGS]:
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{plain(found.marker)}** · {plain(found.message)}", width="stretch")
            remove = partial(edit_markers, workspace, found.cell_type, found.which, "", [found.marker])
            action_button("Remove", remove, key="audit-remove", target=found, hint="Undo takes it back.", size="small")


def _show_effects(workspace: Workspace) -> None:
    dataset, recipe = workspace.dataset, workspace.recipe
    name = st.selectbox("What each marker changes in", filter(recipe.panel.is_on, recipe.panel.names), key="audit-type")
    with st.spinner("Leaving out each marker"):
        table = dataset.cache.get(
            ("marker effects", name, recipe), lambda: marker_effects(dataset, workspace.annotation, name)
        )
    marked = table["marker"].mask(table["negative"], table["marker"] + " (negative)")
    show_table(table.assign(marker=marked).drop(columns="negative"), COLUMNS, 12)
    st.caption("By the pooled method's probabilities for whole populations. In a long list, one marker changes little.")
    download_table(dataset, "Marker effects", table)


def _show_flaws(workspace: Workspace) -> None:
    st.markdown("**Lists to mend**")
    flaws = list_flaws(workspace.dataset, workspace.annotation)
    if not flaws:
        st.caption(":material/check: No list of a type with cells is too short, overlaps a sibling's or is far longer.")
    for flaw in flaws[:SHOWN_FLAWS]:
        with st.container(border=True, gap="xsmall"):
            st.markdown(f":orange-badge[{FLAW_NAMES[flaw.kind]}] {plain(flaw.message)}")
            if flaw.fixed is None:
                st.caption(plain(flaw.fix))
            else:
                mend = partial(use_panel, workspace, flaw.fixed, f"Mended the list of {flaw.cell_type}: {flaw.fix}")
                target = (flaw.message, hash(workspace.recipe.panel))
                action_button(plain(flaw.fix), mend, key="audit-fix", target=target, hint="Undo takes it back.")
    if len(flaws) > SHOWN_FLAWS:
        st.caption(f"And {len(flaws) - SHOWN_FLAWS} more, shown once these are mended.")
