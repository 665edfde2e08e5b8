"""The card for the recipe: download it, run it outside the app, or load one."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import streamlit as st

from roshi_core.export.commands import python_lines, shell_command
from roshi_core.model.layers import found_cells
from roshi_core.read.recipes.recipe_file import read_recipe_file, recipe_to_yaml
from roshi_core.support.errors import InputError
from roshi_ui.state import session
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.access import is_open_to_others
from roshi_ui.support.text import plain
from roshi_ui.widgets.decisions import warn_of_replacing
from roshi_ui.widgets.downloads import card, download, file_name
from roshi_ui.widgets.file_input import choose_files


def show_recipe(workspace: Workspace) -> None:
    caption = "All that you decided: panel, thresholds, filters, manual labels and how the data is read."
    with card("Recipe", caption):
        _show_rerun(workspace)
        with st.expander("Load a recipe from earlier work or a colleague"):
            for path in choose_files("Recipe file", "recipe", types=["yaml", "yml"], multiple=False):
                try:
                    _show_loading(workspace, path)
                except InputError as error:
                    st.error(plain(error), icon=":material/error:")


def _show_rerun(workspace: Workspace) -> None:
    dataset = workspace.dataset
    source, name = dataset.source, file_name(dataset, "recipe.yaml")
    hint = "With the same data, it gives exactly these labels again."
    download("Recipe (YAML)", name, partial(recipe_to_yaml, workspace.recipe, source), hint)
    where = "the recipe"
    if is_open_to_others():  # The server's folders mean nothing on the visitor's machine.
        metadata = tuple(Path(path.name) for path in source.metadata)
        source = replace(source, paths=tuple(Path(path.name) for path in source.paths), metadata=metadata)
        where = "the recipe and the data"
    with st.expander("Get the same labels without the app"):
        st.caption(f"In the folder that holds {where}, run this in a terminal:")
        command = shell_command(source, name, file_name(dataset, "labels.csv"), windows=os.name == "nt")
        st.code(command, "bash", wrap_lines=True)
        st.caption("Or this in Python:")
        st.code(python_lines(source, name), "python", wrap_lines=True)


def _show_loading(workspace: Workspace, path: Path) -> None:
    dataset = workspace.dataset
    key = ("recipe file", path, path.stat().st_mtime_ns if path.exists() else None)
    file = dataset.cache.get(key, partial(read_recipe_file, path))
    (recipe, dropped), source = file.recipe_for(dataset, workspace.result_columns), dataset.source
    made_on = f", made on {', '.join(file.data)}" if file.data else ""
    st.write(plain(" ".join([f"{len(recipe.panel.types)} types{made_on}.", *dropped])))
    same_names = sorted(file.data) == sorted(path.name for path in source.paths)
    same_data = bool(recipe.cell_sets) if file.recipe.cell_sets else same_names
    if file.reading != source.options and st.checkbox(
        "Read the data as the recipe's was read",
        same_data,
        help="Its choice of matrix, orientation, species and genes.",
    ):
        source = replace(source, options=file.reading)
    lost, labels = np.ones(dataset.n_cells, bool), workspace.annotation.at_depth()
    for given in recipe.given_labels:
        cells = found_cells(dataset, given)
        lost[cells] &= labels[cells] != given.label
    warn_of_replacing(workspace, lost)
    hint = "Replaces the panel, thresholds, filters and manual labels. Your work so far stays within reach."
    if recipe == workspace.recipe and source == dataset.source:
        st.success("This recipe is in use.", icon=":material/check:")
    elif st.button("Use this recipe", type="primary", help=hint):
        with st.spinner("Applying the recipe"):
            if source != dataset.source:
                workspace = session.open_source(source)
                recipe = file.recipe_for(workspace.dataset)[0]
            workspace.edit(recipe, f"Loaded the recipe {path.name}")
            session.notify_if_relabelled(file.roshi_recipe)
        st.rerun()
