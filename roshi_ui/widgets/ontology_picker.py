"""Give types their Cell Ontology ids by searching names and synonyms."""

import streamlit as st

from roshi_core.knowledge import ontology
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain

SHOWN_TERMS = 4


def pick_ontology_id(workspace: Workspace, name: str, *, key: str) -> None:
    """A search box, and a button for each term found. An empty box searches for the type's name."""
    panel = workspace.recipe.panel
    given, inherited = panel[name].ontology_id, panel.ontology_id(name)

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
        source = "" if given else ", from its parent"
        now = f"Now {ontology.name_of(inherited) or 'an outdated term'} ({inherited}){source}." if inherited else None
        st.caption(plain(now or "It has no id yet."))
        terms = (
            [term for term in ontology.search(query or name, SHOWN_TERMS + 1) if term.id != given]
            if query or not given
            else []
        )
        for term in terms[:SHOWN_TERMS]:
            synonyms = plain("Also called: " + "; ".join(term.synonyms[:6])) if term.synonyms else None
            label = f"{plain(term.name)} :gray[{plain(term.id)}]"
            st.button(label, f"{key}-term-{term.id}", synonyms, assign, (term.id,), size="small", width="stretch")
        if query and not ontology.search(query, 1):
            st.caption("No term has these words. Try fewer, or a broader name.")
        if given:
            label = "Use its parent's id" if panel[name].parent else "Remove the id"
            st.button(label, f"{key}-inherit", on_click=assign, args=(None,), type="tertiary", size="small")
