"""The card for the recipe: download it, or run it outside the app."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path

import streamlit as st

from roshi_core.export.commands import python_lines, shell_command
from roshi_core.read.recipes.recipe_file import recipe_to_yaml
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.access import is_open_to_others
from roshi_ui.widgets.downloads import download, file_name


def show_recipe(workspace: Workspace) -> None:
    dataset = workspace.dataset
    source, name = dataset.source, file_name(dataset, "recipe.yaml")
    where = "the recipe"
    if is_open_to_others():  # The server's folders mean nothing on the visitor's machine.
        metadata = tuple(Path(path.name) for path in source.metadata)
        source = replace(source, paths=tuple(Path(path.name) for path in source.paths), metadata=metadata)
        where = "the recipe and the data"
    with st.card("Recipe", caption="All that you decided: panel, thresholds, filters, manual labels and more."):
        hint = "Opened with the same data under Open data, it gives exactly these labels again."
        download("Recipe (YAML)", name, partial(recipe_to_yaml, workspace.recipe, dataset.source), hint)
        with st.expander("Get the same labels without the app"):
            st.caption(f"In the folder that holds {where}, run this in a terminal:")
            command = shell_command(source, name, file_name(dataset, "labels.csv"), windows=os.name == "nt")
            st.code(command, "bash", wrap_lines=True)
            st.caption("Or this in Python:")
            st.code(python_lines(source, name), "python", wrap_lines=True)
