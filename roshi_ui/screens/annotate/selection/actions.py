"""What one click makes of a selection: a new type, more markers for a type, a manual label or a state."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
import streamlit as st

from roshi_core.analysis.states.learn import state_genes
from roshi_core.analysis.workbench.new_type import (
    genes_to_add,
    likely_parent,
    likely_type,
    propose_type,
    same_type,
)
from roshi_core.analysis.workbench.typed_genes import with_typed_genes
from roshi_core.knowledge.labels import term_named
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import DecidedBy
from roshi_core.model.panel import CellType
from roshi_core.model.placement import place_label
from roshi_core.model.recipe import FIRST_LEVEL
from roshi_core.read.markers import split_genes
from roshi_core.statistics.moments import mask_key
from roshi_core.support.errors import InputError
from roshi_ui.state.view_state import ViewState
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets import learnt_states
from roshi_ui.widgets.actions import action_button
from roshi_ui.widgets.atlas_types import offer_atlas_types
from roshi_ui.widgets.decisions import warn_of_replacing
from roshi_ui.widgets.panel_edits import edit_markers

LARGE_CELLS = 20_000


def show_actions(workspace: Workspace, selection: np.ndarray) -> None:
    actions = {"New type": _new_type, "Add genes": _add_genes, "Label": _label, "State": _new_state}
    # A proposal labels all cells again, up to four times. On large data it waits until it is asked for.
    action = st.segmented_control(
        "What to do with the selection",
        list(actions),
        default="New type" if len(selection) <= LARGE_CELLS else None,
        required=True,
        key="selection-action",
        label_visibility="collapsed",
        width="stretch",
    )
    cells = selection & ~workspace.annotation.cells_of("filtered")
    aside = selection & ~cells & (workspace.annotation.decided_by != DecidedBy.quality_filter)
    if aside.any():
        words = f"{counted(aside.sum(), 'cell')} that had been set aside"
        st.button(
            f"Bring back {words}",
            "selection-bring-back",
            "They get their labels again.",
            lambda: workspace.edit(
                workspace.recipe.without_set_aside(workspace.dataset.keys_of(aside)), f"Brought back {words}"
            ),
            width="stretch",
        )
    if not cells.any():
        st.caption("These cells are filtered out, so they can get no label. The quality filters are under Open data.")
        return
    # Widgets are named for the cells and the types, so they start afresh when either changes.
    if action:
        actions[action](workspace, cells, f"{mask_key(cells)}{hash(workspace.recipe.panel.names)}")


def _suggestions(workspace: Workspace) -> ViewState:
    """A suggestion stays as it is while thresholds and markers are edited, which would otherwise wait for a new one."""
    return workspace.notes.setdefault("suggestions", ViewState())


def _gene_box(genes: Sequence[str], key: str, hint: str) -> None:
    st.text_area("Suggested markers", ", ".join(genes), key=key, help=hint, height=110)


def _typed_genes(key: str) -> str:
    if split_genes(text := st.session_state[key]):
        return text
    raise InputError("Type at least one gene.")


def _new_type(workspace: Workspace, cells: np.ndarray, key: str) -> None:
    dataset, annotation, panel = workspace.dataset, workspace.annotation, workspace.recipe.panel
    made_from, made = workspace.notes.get("made type", (None, None))
    if made_from == mask_key(cells) and made in panel:
        _show_outcome(workspace, cells, made)
        return
    offer_atlas_types(workspace, cells, "selection-atlas")
    name_place, parent_place = st.columns(2, gap="xsmall")
    parents = (FIRST_LEVEL, *filter(panel.is_on, panel.names))
    likely = _suggestions(workspace).remember("parent", (key,), lambda: likely_parent(annotation, cells))
    likely = likely or (workspace.focus.cell_type if workspace.focus else None)
    parent = parent_place.selectbox(
        "Subtype of",
        parents,
        parents.index(likely) if likely in parents else 0,
        lambda name: name or "Nothing",
        f"new-parent-{key}",
        "Only cells of the parent can get the new type. Markers are chosen to tell it from its siblings.",
    )

    def propose() -> CellType:
        return propose_type(dataset, annotation, cells, parent or None)

    try:
        proposal = _suggestions(workspace).remember("proposal", (key, parent), propose)
    except InputError as error:
        st.info(plain(error))
        return
    name_key, genes_key = f"new-name-{key}", f"new-genes-{key}{parent}"
    shown = st.session_state.get(name_key)  # Sending the same name again would wipe one that is being typed.
    if shown != proposal.name and shown in (None, workspace.notes.get("proposed name")):
        st.session_state[name_key] = workspace.notes["proposed name"] = proposal.name
    name_place.text_input("Name", key=name_key, help="A guess from the markers, or the best marker. Check it.")
    _gene_box(proposal.markers, genes_key, "High in the selection and low in each sibling. Edit them freely.")
    if same := _suggestions(workspace).remember("same", (key,), lambda: same_type(annotation, cells)):
        st.caption(plain(f"These cells are nearly the same as “{same}”. If only its name is wrong, rename it."))
    elif len(proposal.markers) < 5:
        st.caption("Few genes set these cells apart, so they may not be a type of their own.")

    def create() -> None:
        recipe = workspace.recipe
        new = proposal.replace(name=recipe.spelling_of(st.session_state[name_key]), markers=())
        new = with_typed_genes(dataset, recipe.method, new, _typed_genes(genes_key))
        if new.name in recipe.panel and not recipe.panel.is_on(new.name):
            raise InputError(f"“{new.name}” is in the panel, but switched off. Tick it, or choose another name.")
        workspace.edit(recipe.with_new_type(new), f"Made {new.name} from {cells.sum():,} cells")
        workspace.notes["made type"] = (mask_key(cells), new.name)

    hint = "Adds it to the panel, and labels all cells again. Undo takes it back."
    st.button("Create type", "selection-create", hint, create, type="primary", icon=":material/add:", width="stretch")


def _show_outcome(workspace: Workspace, cells: np.ndarray, name: str) -> None:
    got = annotate_dataset(workspace.dataset, workspace.recipe.replace(given_labels=())).cells_of(name)
    inside, outside = np.count_nonzero(got & cells), np.count_nonzero(got & ~cells)
    others = counted(int(outside), "other")
    text = f"“{name}” is in the panel. {inside:,} of these {cells.sum():,} cells have its markers, and {others}."
    if inside > max(outside, cells.sum() / 2):
        st.success(plain(text), icon=":material/check:")
    else:
        st.warning(
            plain(f"{text} Its markers do not fit the selection well: edit them, or undo and label it manually.")
        )
    annotation = workspace.annotation
    if (kept := cells & (annotation.decided_by == DecidedBy.manual) & ~annotation.cells_of(name)).any():
        st.caption(f"Markers never replace a manual label, and {kept.sum():,} of these cells have one.")
        _clear_button(
            workspace, f"Clear {counted(kept.sum(), 'manual label')}", lambda: workspace.dataset.keys_of(kept)
        )


def _add_genes(workspace: Workspace, cells: np.ndarray, key: str) -> None:
    dataset, annotation, panel = workspace.dataset, workspace.annotation, workspace.recipe.panel
    likely = _suggestions(workspace).remember("type", (key,), lambda: likely_type(annotation, cells))
    name = st.selectbox(
        "Add to",
        panel.names,
        panel.names.index(likely) if likely else None,
        key=f"add-to-{key}",
        help="The type that these cells should have.",
    )
    if name is None:
        return
    key = f"add-genes-{key}{name}{hash(panel[name].markers)}"
    try:
        genes = _suggestions(workspace).remember(
            "genes", (key,), lambda: genes_to_add(dataset, annotation, cells, name)
        )
    except InputError as error:
        st.info(plain(error))
        return
    _gene_box(genes, key, "High in the selection, low in the type's siblings, and not on its list yet.")
    action_button(
        plain(f"Add these genes to {name}"),
        lambda: edit_markers(workspace, name, "markers", _typed_genes(key)),
        key="selection-add",
        target=key,
        hint="Lengthens the type's list, and labels all cells again.",
        type="primary",
        width="stretch",
    )


def _label(workspace: Workspace, cells: np.ndarray, key: str) -> None:
    annotation, panel = workspace.annotation, workspace.recipe.panel
    name = st.selectbox(
        "Manual label",
        workspace.recipe.tree.names,
        None,
        key="selection-label",
        accept_new_options=True,
        placeholder="Choose a type, or type any name",
        help="Stays on these cells whatever happens to markers and thresholds, and is marked as manual.",
    )
    if name and workspace.recipe.spelling_of(name) not in workspace.recipe.tree:
        term, parents = term_named(name), (FIRST_LEVEL, *panel.names)
        likely = place_label(panel, name, term).cell_type or (workspace.focus and workspace.focus.cell_type)
        st.selectbox(
            "Subtype of",
            parents,
            parents.index(likely if likely in parents else FIRST_LEVEL),
            lambda parent: parent or "Nothing",
            f"label-parent-{name}",
            "The cells count for this type and those above it.",
        )

    def label() -> None:
        typed, recipe = st.session_state["selection-label"], workspace.recipe
        if not typed:
            raise InputError("Choose or type a label first.")
        name = recipe.spelling_of(typed)
        term, parent = (
            term_named(name) if name not in recipe.tree else None,
            st.session_state.get(f"label-parent-{typed}"),
        )
        recipe = recipe.with_manual_label(workspace.dataset.keys_of(cells), name, term, parent)
        workspace.edit(recipe, f"Labelled {counted(cells.sum(), 'cell')} as {name}")

    if name:
        warn_of_replacing(workspace, cells, name)
    st.button("Label these cells", "selection-set-label", on_click=label, type="primary", width="stretch")
    if manual := np.count_nonzero(cells & (annotation.decided_by == DecidedBy.manual)):
        _clear_button(
            workspace, f"Clear {counted(int(manual), 'manual label')}", lambda: workspace.dataset.keys_of(cells)
        )


def _new_state(workspace: Workspace, cells: np.ndarray, key: str) -> None:
    st.caption(learnt_states.MEANING)
    try:
        genes = _suggestions(workspace).remember(
            "state", (key,), lambda: state_genes(workspace.dataset, workspace.in_focus, cells)
        )
    except InputError as error:
        st.info(plain(error))
        return
    name_key, genes_key = f"learnt-name-{key}", f"learnt-genes-{key}"
    st.text_input("Name", key=name_key, max_chars=80, placeholder="Such as: Cycling")
    _gene_box(genes, genes_key, "Higher in the selection than in the rest of its lineage. Edit them freely.")
    action_button(
        "Create state",
        lambda: learnt_states.add_state_of(workspace, cells, st.session_state[name_key], _typed_genes(genes_key)),
        key="selection-state",
        target=key,
        hint="Scores every cell by these genes, with the threshold that fits the selection. See it in the States tab.",
        type="primary",
        icon=":material/add:",
        width="stretch",
    )


def show_manual_labels(workspace: Workspace) -> None:
    if not (manual_labels := [given for given in workspace.recipe.given_labels if given.given_by == "user"]):
        return
    counts: Counter[str] = Counter()
    for manual in manual_labels:
        counts[manual.label] += len(manual.cells)
    st.space("xsmall")
    st.markdown("**Manual labels** · " + plain(", ".join(f"{count:,} {label}" for label, count in counts.items())))
    _clear_button(workspace, "Clear all manual labels", lambda: [cell for m in manual_labels for cell in m.cells])


def _clear_button(workspace: Workspace, label: str, cells: Callable[[], Sequence[str]]) -> None:
    st.button(
        label,
        "clear-manual",
        "The markers decide about these cells again.",
        lambda: workspace.edit(workspace.recipe.without_given_labels(cells(), "user"), "Cleared manual labels"),
        icon=":material/ink_eraser:",
        width="stretch",
    )
