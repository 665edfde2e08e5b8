"""Another version of the open work: what differs by type and on the map, and its changes to take one by one."""

from functools import partial
from pathlib import Path

import numpy as np
import streamlit as st

from roshi_core.analysis.versions import Change, changes_between
from roshi_core.export.h5ad import exported_keys
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import Annotation
from roshi_core.model.labelling import label_changes
from roshi_core.model.recipe import Recipe
from roshi_core.read.recipes.fit_recipe import Fitted
from roshi_core.read.recipes.recipe_file import is_recipe_file, read_recipe_file
from roshi_core.read.recipes.stored_work import work_in_file
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress
from roshi_core.work.saved.work import SavedWork
from roshi_ui.state.coordinates import show_layout_progress
from roshi_ui.state.jobs import result_of
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.actions import action_button
from roshi_ui.widgets.choices import segments
from roshi_ui.widgets.decisions import show_moves, warn_of_replacing
from roshi_ui.widgets.map import by_label, show_map
from roshi_ui.widgets.recent_work import choose_work_or_files

CHANGES_SHOWN = 40


def show_versions(workspace: Workspace) -> None:
    st.caption(
        "Compare your work with a colleague's on the same cells, or with an earlier state, and take what you like."
    )
    chosen = choose_work_or_files(
        "The other version",
        "version",
        "Their exported .h5ad, or their recipe",
        offered=lambda work: work.was_made_on(workspace.dataset),
    )
    if not chosen:
        return
    stamp = chosen if isinstance(chosen, SavedWork) else (chosen, chosen[0].exists() and chosen[0].stat().st_mtime_ns)
    if (other := result_of(workspace, "other version", stamp, partial(_annotated, workspace, chosen))) is None:
        return
    theirs, dropped = other
    if dropped:
        st.warning(plain(" ".join(dropped)), icon=":material/warning:")
    differing = _show_labels(workspace, theirs)
    _show_changes(workspace, theirs.recipe, differing)


def _annotated(
    workspace: Workspace, chosen: SavedWork | tuple[Path, ...], progress: Progress
) -> tuple[Annotation, tuple[str, ...]]:
    recipe, dropped = workspace.fit(chosen.recipe) if isinstance(chosen, SavedWork) else _read(workspace, chosen[0])
    return annotate_dataset(workspace.dataset, recipe, progress), dropped


def _read(workspace: Workspace, path: Path) -> Fitted:
    if is_recipe_file(path):
        file = read_recipe_file(path)
    elif work := work_in_file(path):
        file = work.file
    else:
        raise InputError(f"“{path.name}” holds no work. Choose an .h5ad that Roshi exported, or a recipe.")
    as_opened = {exported: key for key, exported in exported_keys(workspace.dataset).items()}
    file = file.replace(recipe=file.recipe.with_cells_renamed(as_opened))
    return file.recipe_for(workspace.dataset, workspace.result_columns)


def _show_labels(workspace: Workspace, theirs: Annotation) -> np.ndarray:
    """Returns true for each cell whose two labels differ."""
    mine = workspace.annotation
    differences = label_changes(mine, theirs)
    if not differences.count:
        st.success("Every cell has the same type in both versions.", icon=":material/check:")
        return differences.changed
    table, picture = st.columns(2)
    with table:
        st.markdown(f"**The labels of {counted(differences.count, 'cell')} differ**")
        show_moves(differences, "Yours", "Theirs")
    with picture:
        sides = {"Their labels": theirs, "Your labels": mine}
        colours = by_label(sides[segments("Map", sides, "version-side")])
        show_layout_progress(workspace)
        show_map(workspace, colours, key="version-map", height=290, highlight=differences.changed, legend=False)
        st.caption("Cells on which you agree are faint.")
    return differences.changed


def _show_changes(workspace: Workspace, theirs: Recipe, differing: np.ndarray) -> None:
    if not (changes := changes_between(workspace.recipe, theirs)):
        return
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f"**{counted(len(changes), 'change')} to take**", width="stretch")
        hint = "Replaces your panel, thresholds, filters and manual labels with theirs. Undo brings yours back."
        st.button("Take all", "version-take-all", hint, workspace.edit, (theirs, "Took the other version"))
    warn_of_replacing(workspace, differing)
    for change in changes[:CHANGES_SHOWN]:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            take = partial(_take, workspace, change)
            hint = "Makes this one change to your work."
            action_button("Take", take, key="version-take", target=change.description, hint=hint)
            st.markdown(plain(change.description), width="stretch")
    if len(changes) > CHANGES_SHOWN:
        st.caption(f"{len(changes) - CHANGES_SHOWN} more follow as you take these.")


def _take(workspace: Workspace, change: Change) -> None:
    workspace.edit(change.take(), f"From the other version: {change.description}")
