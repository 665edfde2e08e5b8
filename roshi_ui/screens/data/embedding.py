"""Which coordinates the maps show, and where the neighbours come from."""

from functools import partial
from typing import Any

import streamlit as st

from roshi_core.embedding.neighbours import describe_neighbours
from roshi_core.model.settings import UmapSettings
from roshi_ui.state import coordinates
from roshi_ui.state.view_state import follows
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.choices import select
from roshi_ui.widgets.map import by_label, show_map
from roshi_ui.widgets.tabs import map_height

UMAP = "A UMAP by umap-learn"
UMAP_CONTROLS: tuple[tuple[str, Any, Any, Any, str], ...] = (
    ("n_neighbors", 2, 200, 5, "More shows how types relate to each other, and less detail within them."),
    ("min_dist", 0.0, 1.0, 0.1, "More spreads out the cells of an island."),
)


def show_embedding(workspace: Workspace) -> None:
    dataset, recipe = workspace.dataset, workspace.recipe
    choices, picture = st.columns([1, 2], gap="medium")
    with choices:
        _show_choice(workspace)
        progress = st.container()
        _show_neighbours(workspace)
        st.caption(plain(describe_neighbours(dataset, recipe.neighbours, recipe.filters)))
    with picture:
        coordinates.wait_for_neighbours(workspace)
        show_map(workspace, by_label(workspace.annotation, depth=1), key="data-map", height=map_height(330))
    with progress:
        coordinates.show_layout_progress(workspace)


def _show_choice(workspace: Workspace) -> None:
    umap = workspace.recipe.umap

    def choose(name: str) -> None:
        if name != UMAP or coordinates.is_in_tissue(workspace):  # Otherwise Undo goes back to the earlier map.
            workspace.embedding = None if name == UMAP else name
        description = "Chose a UMAP by umap-learn" if name == UMAP else "Left the UMAP by umap-learn"
        workspace.edit(workspace.recipe.replace(umap=umap or UmapSettings() if name == UMAP else None), description)

    def change(name: str, value: float) -> None:
        changed = (workspace.recipe.umap or UmapSettings()).replace(**{name: round(value, 3)})
        workspace.edit(workspace.recipe.replace(umap=changed), f"Set the UMAP's {name} to {value:g}")

    shown = coordinates.file_map(workspace) or (UMAP if umap else coordinates.COMPUTED)
    titles = {name: _in_words(name) for name in workspace.dataset.embeddings}
    titles |= {coordinates.COMPUTED: "Roshi's quick layout", UMAP: UMAP}
    hint = "Where each cell is drawn, on every screen and in exports. The labels do not depend on it."
    select("Map", titles, shown, choose, hint, key="data-embedding")
    if shown == coordinates.COMPUTED:
        st.caption("A variant of UMAP that is ready in seconds. For the standard one, choose umap-learn.")
    if shown == UMAP and umap:
        with st.container(horizontal=True):
            for name, low, high, step, hint in UMAP_CONTROLS:
                value = getattr(umap, name)
                controls = follows(f"umap-{name}", value, partial(change, name), value=value)
                st.number_input(plain(name), low, high, step=step, help=hint, **controls)
        st.caption("It runs in the background. Its first run on a computer takes about a minute.")


def _in_words(name: str) -> str:
    short = name.removeprefix("X_")
    known = {"umap": "UMAP", "tsne": "t-SNE", "pca": "principal components", "spatial": "places in the tissue"}
    return f"The file's {known.get(short, f'“{short}”') if name in (f'X_{short}', 'spatial') else f'“{name}”'}"


def _show_neighbours(workspace: Workspace) -> None:
    settings = workspace.recipe.neighbours
    sources = {"file": "The file's own", "computed": "Computed by Roshi"}

    def change(source: str) -> None:
        description = "Used the file's neighbours" if source == "file" else "Computed new neighbours"
        workspace.edit(workspace.recipe.replace(neighbours=settings.replace(source=source)), description)

    if workspace.dataset.graph is not None and settings.batch_column is None:
        hint = "A cell with weak evidence is labelled together with its neighbours, so other neighbours change labels."
        select("Neighbours", sources, settings.source, change, hint, key="data-neighbours")
