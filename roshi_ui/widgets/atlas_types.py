"""Take types from the atlas into the panel."""

from collections.abc import Callable

import streamlit as st

from roshi_core.knowledge import atlas
from roshi_core.knowledge.genes.species import Species
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.read.markers.builtin import has_atlas_type, name_in, with_atlas_type
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted


def add_atlas_type(workspace: Workspace, name: str) -> str:
    """Returns its name in the panel."""
    recipe = workspace.recipe
    recipe = recipe.with_panel(with_atlas_type(recipe.panel, name, workspace.dataset))
    name = has_atlas_type(recipe.panel, name) or name
    cells = counted(annotate_dataset(workspace.dataset, recipe).subtree_counts[name], "cell")
    workspace.edit(recipe, f"Added {name} from the atlas, which labels {cells}")
    return name


def pick_atlas_type(species: Species, key: str, on_change: Callable[[], None]) -> None:
    def with_other_names(name: str) -> str:
        return " · ".join((name_in(species, name), *atlas.atlas_types()[name].also_called[:3]))

    st.selectbox(
        "From the atlas",
        atlas.atlas_types(),
        index=None,
        format_func=with_other_names,
        placeholder=f"Search {len(atlas.atlas_types())} types",
        help="It comes with its markers, in its place in the tree.",
        filter_mode="contains",
        key=key,
        on_change=on_change,
    )
