"""Give types their Cell Ontology ids by searching names and synonyms."""

import pandas as pd
import streamlit as st

from roshi_core import ontology
from roshi_ui.tables import (
    indented,
    show_table,
)
from roshi_ui.text import plain
from roshi_ui.workspace import Workspace


def pick_ontology_id(workspace: Workspace, name: str, *, key: str, shown: int = 4) -> None:
    """A search box, and a button for each term found. An empty box searches for the type's name."""
    panel = workspace.recipe.panel
    own, inherited = panel[name].ontology_id, panel.ontology_id(name)

    def assign(term: str | None) -> None:
        if name in workspace.recipe.panel:  # A rename can arrive with the same click.
            recipe = workspace.recipe.with_panel(workspace.recipe.panel.update(name, ontology_id=term))
            workspace.edit(recipe, f"Gave {name} the id {term}" if term else f"Removed the id of {name}")

    with st.container(gap="xsmall"):
        query = st.text_input(
            "Cell Ontology id",
            key=f"{key}-{name}",
            placeholder="Search names, synonyms or ids",
            icon=":material/search:",
            live=True,
            help="Exports carry this standard id beside the label. Labels do not change.",
        ).strip()
        source = "" if own else ", from its parent"
        now = f"Now {ontology.name_of(inherited) or 'an outdated term'} ({inherited}){source}." if inherited else None
        st.caption(plain(now or "It has no id yet."))
        terms = (
            [term for term in ontology.search(query or name, shown + 1) if term.id != own] if query or not own else []
        )
        for term in terms[:shown]:
            synonyms = plain("Also called: " + "; ".join(term.synonyms[:6])) if term.synonyms else None
            label = f"{plain(term.name)} :gray[{plain(term.id)}]"
            st.button(label, f"{key}-term-{term.id}", synonyms, assign, (term.id,), size="small", width="stretch")
        if query and not ontology.search(query, 1):
            st.caption("No term has these words. Try fewer, or a broader name.")
        if own:
            label = "Use its parent's id" if panel[name].parent else "Remove the id"
            st.button(label, f"{key}-inherit", on_click=assign, args=(None,), type="tertiary", size="small")


def show_ontology_ids(workspace: Workspace) -> None:
    panel = workspace.recipe.panel
    listing, picker = st.columns([3, 2], gap="medium")
    with picker:
        lacking = next((t.name for t in panel.types if not t.ontology_id), panel.names[0])
        if st.session_state.get("ontology-type") not in panel:
            st.session_state["ontology-type"] = lacking
        name = st.selectbox("Type", panel.names, key="ontology-type", help="The type whose id you want to set.")
        pick_ontology_id(workspace, name, key="ontology", shown=8)
    rows = [
        (
            indented(panel.path(t.name)),
            term := panel.ontology_id(t.name),
            ontology.name_of(term) if term else None,
            "Its own" if t.ontology_id else "Its parent's" if term else "None yet",
        )
        for t in panel.types
    ]
    with listing:
        show_table(pd.DataFrame(rows, columns=["Type", "Id", "Term", "Source"]), max_rows=22)
