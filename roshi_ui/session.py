"""Which work this browser tab has open."""

import streamlit as st

from roshi_core.bundled import demo_path
from roshi_core.dataset import Dataset, Source
from roshi_core.io.load import load_dataset
from roshi_core.markers.builtin import builtin_panel, suggest_panel
from roshi_core.progress import Progress, silent
from roshi_core.recipe import Recipe
from roshi_ui.workspace import Edit, Workspace


def current_workspace() -> Workspace:
    if "workspace" not in st.session_state:
        open_source(Source((demo_path(),)))
    return st.session_state["workspace"]


def open_source(source: Source, recipe: Recipe | None = None, progress: Progress = silent) -> Workspace:
    """Make this the tab's work. An `InputError` leaves the open work as it was."""
    dataset: Dataset = load_dataset(source, progress)
    recipe = recipe or Recipe(panel=builtin_panel(suggest_panel(dataset)))
    st.session_state["workspace"] = Workspace(dataset, [Edit(recipe, f"Opened {dataset.name}")])
    return st.session_state["workspace"]
