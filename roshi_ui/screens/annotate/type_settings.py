"""Add, rename, move and delete a type, and change what else is known about it."""

import streamlit as st

from roshi_core.analysis.workbench.typed_genes import with_typed_genes
from roshi_core.knowledge import ontology
from roshi_core.knowledge.atlas import atlas_types
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.panel import CellType, Panel
from roshi_core.read.markers.builtin import has_atlas_type, name_in, with_atlas_type
from roshi_ui.screens.annotate.state import View
from roshi_ui.state.view_state import follows
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted
from roshi_ui.widgets.choices import select
from roshi_ui.widgets.panel_edits import use_panel

PARENT_HINT = "Only cells of the parent can get this type. You can also drag a type onto another in the tree."


def move_type(workspace: Workspace, name: str, parent: str | None) -> None:
    recipe = workspace.recipe
    if name in recipe.tree and (not parent or parent in recipe.panel):  # Either may have gone since it was drawn.
        description = f"Moved {name} under {parent}" if parent else f"Moved {name} to the first level"
        workspace.edit(recipe.move_type(name, parent), description)


def show_add_type(workspace: Workspace, view: View) -> None:
    def add() -> None:
        name, parent, markers = (st.session_state[f"new-type-{part}"] for part in ("name", "parent", "markers"))
        recipe = workspace.recipe
        new = CellType(name=recipe.spelling_of(name), parent=parent)
        new = with_typed_genes(workspace.dataset, recipe.method, new, markers)
        workspace.edit(recipe.with_new_type(new), f"Added {new.name}")
        view.cell_type, st.session_state["add-type"] = new.name, False

    def take(name: str) -> None:
        recipe = workspace.recipe.with_panel(with_atlas_type(workspace.recipe.panel, name, workspace.dataset))
        view.cell_type = name = has_atlas_type(recipe.panel, name) or name
        cells = counted(annotate_dataset(workspace.dataset, recipe).subtree_counts[name], "cell")
        workspace.edit(recipe, f"Added {name} from the atlas, which labels {cells}")
        st.session_state["add-type"] = False

    popover = st.popover("Add", icon=":material/add:", type="tertiary", key="add-type", on_change="rerun")
    if popover.open:
        species, panel = workspace.dataset.genes.species, workspace.recipe.panel
        titles = {name: " · ".join((name_in(species, name), *t.also_called[:3])) for name, t in atlas_types().items()}
        with popover, st.container(width=320):
            hint, empty = "It comes with its markers, in its place in the tree.", f"Search {len(titles)} types"
            select("From the atlas", titles, None, take, hint, key="atlas", placeholder=empty, filter_mode="contains")
        with popover, st.form("new-type", border=False, width=320):
            st.text_input("Or your own", key="new-type-name", placeholder="Its name, such as: Mast cell")
            within = workspace.focus and workspace.focus.cell_type
            place = panel.names.index(within) if within and within in panel else None
            st.selectbox(
                "Subtype of", panel.names, place, key="new-type-parent", help=PARENT_HINT, placeholder="Nothing"
            )
            st.text_area(
                "Markers",
                key="new-type-markers",
                placeholder="Such as: TPSAB1, CPA3, KIT",
                help="Genes that are high in this type and low in its siblings. Write CD3D- for a negative marker.",
            )
            st.form_submit_button("Add the type", type="primary", on_click=add)


def show_type_settings(workspace: Workspace, view: View) -> None:
    hint = "Rename, move or delete the chosen type"
    popover = st.popover(
        "Edit", icon=":material/edit:", type="tertiary", help=hint, key="type-settings", on_change="rerun"
    )
    if popover.open and (name := view.cell_type):
        with popover, st.container(width=340, gap="xsmall"):
            _show_settings(workspace, view, name)


def _show_settings(workspace: Workspace, view: View, name: str) -> None:
    panel, shown = workspace.recipe.panel, workspace.recipe.tree[name]
    is_type = name in panel

    def update(description: str, **changes: object) -> None:
        use_panel(workspace, workspace.recipe.panel.update(name, **changes), description)

    def recolour(colour: str) -> None:
        update(f"Recoloured {name}", colour=colour)

    def mark(malignant: bool) -> None:
        update(f"Marked {name} as {'possibly' if malignant else 'not'} malignant", may_be_malignant=malignant)

    def let_speak(speaks: bool) -> None:
        update(f"{'Let' if speaks else 'No longer let'} {name} speak for its parent", stands_alone=speaks)

    def move(parent: str | None) -> None:
        move_type(workspace, name, parent)

    def assign(term: str | None) -> None:
        update(f"Gave {name} the id {term}" if term else f"Removed the id of {name}", ontology_id=term)

    def rename(new_name: str) -> None:
        nonlocal name  # A click can arrive together with the name that was typed before it.
        workspace.edit(workspace.recipe.rename_type(name, new_name), f"Renamed {name} to {new_name.strip()}")
        view.cell_type = name = new_name.strip()

    def delete() -> None:
        workspace.edit(workspace.recipe.without_type(name), f"Deleted {name}")
        st.session_state["type-settings"] = False

    with st.container(horizontal=True, wrap=False):
        st.text_input("Name", help="Press Enter to rename.", **follows("type-name", name, rename, value=name))
        if is_type:
            st.color_picker("Colour", **follows("type-colour", shown.colour, recolour, value=shown.colour))
    parents = {None: "Nothing (first level)"} | {other: other for other in panel.names}
    select("Subtype of", parents, shown.parent, move, PARENT_HINT, key="type-parent")
    if is_type:
        hint, terms = "Exports carry this id beside the label. Type to search names and synonyms.", _terms(panel, name)
        select("Cell Ontology term", terms, shown.ontology_id, assign, hint, key="type-term", filter_mode="contains")
        if shown.parent:
            st.checkbox(
                "Its markers speak for its parent too",
                help="Tick it if they identify these cells anywhere, as a hepatocyte's do. Leave it if they only tell "
                "them from their siblings, as a naive T cell's do.",
                **follows("type-alone", shown.stands_alone, let_speak, value=shown.stands_alone),
            )
        st.checkbox(
            "May be malignant",
            help="The copy-number check does not take these cells as its normal reference. Labels do not change.",
            **follows("type-malignant", shown.may_be_malignant, mark, value=shown.may_be_malignant),
        )
    st.button(
        "Delete with its subtypes" if panel.children(name) else f"Delete this {'type' if is_type else 'label'}",
        icon=":material/delete:",
        key="delete-type",
        help="Its cells are labelled again without it. Undo brings it back.",
        on_click=delete,
    )


def _terms(panel: Panel, name: str) -> dict[str | None, str]:
    """All of the ontology: first the terms like this name, and then the shortest, which a search should find first."""
    inherited = (parent := panel[name].parent) and panel.ontology_id(parent)
    terms = (*ontology.search(name), *sorted(ontology.terms().values(), key=lambda term: len(term.name)))
    titles = {term.id: " · ".join((term.name, *term.synonyms[:6], term.id)) for term in terms}
    return {None: f"Its parent's: {ontology.name_of(inherited)}" if inherited else "None"} | titles
