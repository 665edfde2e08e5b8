"""Which coordinates the maps show, and the background work between opening a file and its finished map."""

import numpy as np
import streamlit as st

from roshi_core.embedding.cells import MIN_CELLS_TO_STORE, is_embedded
from roshi_core.embedding.default_map import default_file_map, describe_file_map
from roshi_core.embedding.layout import MIN_CELLS_FOR_LAYOUT, compute_map, describe_layout, draft_map, finished_map
from roshi_core.embedding.neighbours import neighbours, neighbours_are_ready
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.settings import Filters, NeighbourSettings, UmapSettings
from roshi_core.support.progress import Progress, part_of
from roshi_ui.state.jobs import Job, drop_job, job_for, show_job
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain

COMPUTED = "Computed by Roshi"
"""The value of `workspace.embedding` that asks for a map by Roshi, whatever the file holds."""


def file_map(workspace: Workspace) -> str | None:
    """The name of the file's coordinates that the maps show, or None for Roshi's own.

    A focus has a map of its own, unless it is shown in the tissue.
    """
    if workspace.embedding == COMPUTED or (workspace.focus and not is_in_tissue(workspace)):
        return None
    is_overruled = workspace.recipe.umap and workspace.embedding != tissue_map(workspace)
    if workspace.embedding in workspace.dataset.embeddings and not is_overruled:
        return workspace.embedding
    return default_file_map(workspace.dataset, workspace.recipe)


def tissue_map(workspace: Workspace) -> str | None:
    """The name of the cells' places in the tissue, if the file has them."""
    return next((name for name in workspace.dataset.embeddings if name.removeprefix("X_") == "spatial"), None)


def is_in_tissue(workspace: Workspace) -> bool:
    places = tissue_map(workspace)
    return places is not None and places == (workspace.embedding if workspace.focus else file_map(workspace))


def map_coordinates(workspace: Workspace) -> np.ndarray:
    """Cells by 2, with NaN for cells that are not on the map. While the map is not ready, a stand-in."""
    dataset = workspace.dataset
    if name := file_map(workspace):
        return dataset.cache.get(
            ("file map", name, workspace.focus and workspace.focus.key),
            lambda: np.where(workspace.shown_cells[:, None], dataset.embeddings[name][:, :2], np.nan).astype("float32"),
        )
    if (coordinates := _computed_map(workspace)) is not None:
        workspace.notes[f"last {_name(workspace)}"] = coordinates
        return coordinates
    _map_job(workspace)
    last = _last_map(workspace)
    return draft_map(dataset, *workspace.scope) if last is None else last


def describe_map(workspace: Workspace) -> str:
    """What `map_coordinates` gives at this moment, in plain text."""
    if name := file_map(workspace):
        return describe_file_map(name)
    if _computed_map(workspace) is not None:
        return describe_layout(workspace.dataset, *_inputs(workspace))
    if _last_map(workspace) is not None:
        return "The map from before the latest change of settings."
    return "The first two principal components, computed by Roshi."


def show_layout_progress(workspace: Workspace) -> None:
    """While the map is a stand-in: its progress with Cancel, or a way to start it again."""
    if file_map(workspace):
        drop_job(workspace, _name(workspace))
        return
    if _computed_map(workspace) is not None:
        return
    job = _map_job(workspace)
    if job.cancelled or job.error:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(plain(job.error or "This map is a first draft. The labels do not depend on it."))
            hint = "Spreads the types into islands, while you keep working."
            st.button("Finish the map", "layout-again", hint, drop_job, (workspace, _name(workspace)))
    else:
        _show_until_done(job, "map")


def wait_for_neighbours(workspace: Workspace) -> None:
    """Stop the screen here, with progress and Cancel, until its labels and a first map can be shown at once."""
    dataset, recipe, needs_map = workspace.dataset, workspace.recipe, file_map(workspace) is None
    focus, shown = workspace.focus, workspace.scope
    scopes = tuple(dict.fromkeys([(recipe.neighbours, recipe.filters), shown]))

    def prepare(progress: Progress) -> None:
        if needs_map and finished_map(dataset, *shown, recipe.umap) is None:
            draft_map(dataset, *shown, part_of(progress, 0, 0.5))
        for scope in scopes:
            neighbours(dataset, *scope, part_of(progress, 0.3, 0.8))
        progress(0.8, "Labelling the cells")
        annotate_dataset(dataset, recipe, part_of(progress, 0.8, 1))

    job = job_for(workspace, "neighbours", (scopes, recipe.method, recipe.panel.name), prepare)
    job.wait(None if dataset.n_cells < MIN_CELLS_TO_STORE else 0.5)
    # Another tab may have finished what this one cancelled.
    is_labelled = dataset.recent.peek(("annotation", recipe)) is not None
    finished = not job.cancelled or (is_labelled and all(neighbours_are_ready(dataset, *scope) for scope in scopes))
    if not job.running and not job.error and finished:
        return
    st.subheader(plain(f"Preparing {focus.name if focus else dataset.name}"))
    st.caption(
        "A focus gets its own variable genes, neighbours and map."
        if focus
        else f"Each of the {dataset.n_cells:,} cells is labelled with the help of the cells most like it."
    )
    if job.cancelled or job.error:
        st.info(plain(job.error or "You stopped this. Continue, or change the filters or the file under Open data."))
        with st.container(horizontal=True):
            st.button("Continue", "neighbours-again", None, drop_job, (workspace, "neighbours"), type="primary")
            if len(workspace.done) > 1:
                st.button(plain(f"Undo: {workspace.done[-1].description}"), "neighbours-undo", on_click=workspace.undo)
    else:
        _show_until_done(job, "neighbours")
    st.stop()


def _show_until_done(job: Job, key: str) -> None:
    if not job.running:  # It ended since this run looked for its result.
        st.rerun()
    show_job(job, key)


def _name(workspace: Workspace) -> str:
    """The whole and each focus have a job of their own, which goes on while another map is shown."""
    return f"map of {workspace.focus.key}" if workspace.focus else "map"


def _embedded(workspace: Workspace) -> np.ndarray:
    return is_embedded(workspace.dataset, workspace.scope[1])


def _inputs(workspace: Workspace) -> tuple[NeighbourSettings, Filters, UmapSettings | None]:
    return *workspace.scope, workspace.recipe.umap


def _computed_map(workspace: Workspace) -> np.ndarray | None:
    dataset, inputs, job = workspace.dataset, _inputs(workspace), workspace.jobs.get(_name(workspace))
    # The job's result outlives the caches, so a finished job always has a map to show.
    if job and job.result is not None and job.inputs == inputs:
        return job.result
    coordinates = finished_map(dataset, *inputs)
    if coordinates is None and _embedded(workspace).sum() < MIN_CELLS_FOR_LAYOUT:
        return draft_map(dataset, *workspace.scope)
    return coordinates


def _last_map(workspace: Workspace) -> np.ndarray | None:
    """The map shown before a change of settings, if it has every cell: less of a jump than the draft."""
    last = workspace.notes.get(f"last {_name(workspace)}")
    return None if last is None or np.isnan(last[_embedded(workspace), 0]).any() else last


def _map_job(workspace: Workspace) -> Job:
    dataset, inputs = workspace.dataset, _inputs(workspace)

    def draw(progress: Progress) -> np.ndarray:
        def report(share: float, step: str) -> None:
            progress(share, f"This map is a first draft, and you can work on it. {step}")

        return compute_map(dataset, *inputs, report)

    return job_for(workspace, _name(workspace), inputs, draw)
