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
    names = [*workspace.dataset.embeddings, coordinates.COMPUTED, UMAP]
    st.selectbox(
        "Map",
        names,
        format_func=_in_words,
        help="Where each cell is drawn, on every screen and in exports. The labels do not depend on it.",
        **follows("data-embedding", shown, choose, index=names.index(shown)),
    )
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
    if name in (coordinates.COMPUTED, UMAP):
        return UMAP if name == UMAP else "Roshi's quick layout"
    short = name.removeprefix("X_")
    known = {"umap": "UMAP", "tsne": "t-SNE", "pca": "principal components", "spatial": "places in the tissue"}
    return f"The file's {known.get(short, f'“{short}”') if name in (f'X_{short}', 'spatial') else f'“{name}”'}"


def _show_neighbours(workspace: Workspace) -> None:
    settings = workspace.recipe.neighbours
    has_choice = workspace.dataset.graph is not None and settings.batch_column is None

    def change() -> None:
        source = st.session_state["data-neighbours"]
        description = "Used the file's neighbours" if source == "file" else "Computed new neighbours"
        workspace.edit(workspace.recipe.replace(neighbours=settings.replace(source=source)), description)

    st.session_state["data-neighbours"] = settings.source if has_choice else "computed"
    st.selectbox(
        "Neighbours",
        ["file", "computed"],
        format_func={"file": "The file's own", "computed": "Computed by Roshi"}.__getitem__,
        key="data-neighbours",
        on_change=change,
        disabled=not has_choice,
        help="A cell with weak evidence is labelled together with its neighbours, so other neighbours change labels.",
    )
