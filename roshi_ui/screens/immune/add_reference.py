"""Keep some cells of a reference for the classifier, with the place of each label on the immune tree."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from roshi_core.methods.immclassifier.labels import meaning_of
from roshi_core.methods.immclassifier.reference import (
    SUFFIX,
    Reference,
    make_reference,
    propose_meanings,
    read_reference,
)
from roshi_ui.screens.immune.mapping_editor import edit_meanings
from roshi_ui.screens.immune.state import ImmuneView, saved_references
from roshi_ui.state.jobs import result_of
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.references import choose_labels, choose_source


def show_add_reference(workspace: Workspace, view: ImmuneView) -> None:
    with st.container(border=True):
        st.markdown("**Add a reference**", help="Labelled cells, sorted bulk samples, or a downloaded reference.")
        key = f"classifier-reference-{view.added}"
        chosen = choose_source(key)
        if chosen and isinstance(chosen, tuple) and chosen[0].suffix.lower() == SUFFIX:
            if downloaded := result_of(workspace, "classifier reference", chosen, lambda _: read_reference(chosen[0])):
                _show_save(view, downloaded.name, lambda name: replace(downloaded, name=name))
        elif labelled := choose_labels(workspace, chosen, key):
            dataset, labels = labelled.dataset, labelled.labels
            proposed = view.remember("reference labels", (labelled,), lambda: propose_meanings(dataset, labels))
            if labelled.work:
                terms = {label: labelled.tree.ontology_id(label) for label in proposed}
                proposed = proposed | {label: meaning_of(term) for label, term in terms.items() if term}
            meanings = edit_meanings(labels, proposed, f"{key}-{hash(tuple(labels.value_counts().items()))}")
            _show_save(view, dataset.name, lambda name: make_reference(name, dataset, labels, meanings))


def _show_save(view: ImmuneView, source: str, named: Callable[[str], Reference]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        name = st.text_input("Name", f"My {source}", max_chars=60, help="What the list of references calls it.").strip()
        hint = "Keeps up to 500 cells of each label for later, where only you see them."
        if st.button("Save the reference", "save-reference", hint, type="primary"):
            saved_references().save(named(name))
            view.references, view.added = [*view.references, name], view.added + 1
            st.rerun()
