"""Take types from the atlas into the panel: those that fit some cells, or any by its name."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from roshi_core.analysis.atlas_matches import fitting_types
from roshi_core.knowledge import atlas
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.read.markers.builtin import has_atlas_type, with_atlas_type
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.actions import action_button


def add_atlas_type(workspace: Workspace, name: str) -> str:
    """Returns its name in the panel."""
    recipe = workspace.recipe
    recipe = recipe.with_panel(with_atlas_type(recipe.panel, name, workspace.dataset))
    name = has_atlas_type(recipe.panel, name) or name
    cells = counted(annotate_dataset(workspace.dataset, recipe).subtree_counts[name], "cell")
    workspace.edit(recipe, f"Added {name} from the atlas, which labels {cells}")
    return name


def offer_atlas_types(workspace: Workspace, cells: np.ndarray, key: str) -> None:
    """The types that fit these cells and that the panel lacks, if they fit better than any that it has."""
    for match in fitting_types(workspace.dataset, cells):
        own = has_atlas_type(workspace.recipe.panel, match.name)
        if own and workspace.recipe.panel.is_on(own):
            return
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            fits = "fit" if match.is_clear else "may fit"
            st.markdown(
                f"They {fits} **{plain(match.name)}** :gray[· {plain(', '.join(match.genes))}]", width="stretch"
            )
            action_button(
                "Switch on" if own else "Add",
                partial(add_atlas_type, workspace, match.name),
                key=key,
                target=match.name,
                hint="Takes this type and its markers from the atlas, and labels all cells again. Undo takes it back.",
            )
        if match.is_clear:
            return


def pick_atlas_type(key: str, on_change: Callable[[], None]) -> None:
    def with_other_names(name: str) -> str:
        return " · ".join((name, *atlas.atlas_types()[name].also_called[:3]))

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
