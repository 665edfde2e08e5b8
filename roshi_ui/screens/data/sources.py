"""Where new data comes from: the user's files, or a demo."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import streamlit as st

from roshi_core.model.dataset import Source
from roshi_core.read import limits
from roshi_core.read.recipes.recipe_file import is_recipe_file
from roshi_core.support.errors import InputError
from roshi_core.support.folders import DEMOS, demo_path
from roshi_core.work.start import start_like, start_on, start_with_recipe
from roshi_ui.screens.data.opening import OPENED_COUNT, Starter, start_adding, start_opening
from roshi_ui.screens.data.sample_names import ask_names
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.file_input import choose_files
from roshi_ui.widgets.references import choose_labels, choose_source

_FORMATS = f"""
- **AnnData:** .h5ad, .h5mu, zarr (zipped, or by its path) and loom
- **10x Genomics:** .h5; a folder, zip or tar; or the matrix, barcodes and features files together
- **R:** Seurat or SingleCellExperiment in .rds, .rda, .RData or .h5seurat
- **Tables:** CSV, TSV, text or xlsx, with genes as rows or as columns
- **Earlier work:** an .h5ad from Roshi is continued. A recipe (.yaml) is used on the other files, or the open data

Files may be compressed. Several files open as samples of one dataset.
Up to {limits.MAX_CELLS:,} cells, as far as this computer's memory holds them.
"""


def show_sources(workspace: Workspace) -> None:
    opened, source = st.session_state.get(OPENED_COUNT, 0), workspace.dataset.source
    label = "Your files: .h5ad, 10x, Seurat, loom, a table or a recipe"
    files = choose_files(label, f"data-files-{opened}", help=_FORMATS)
    recipes, paths = list(filter(is_recipe_file, files)), [path for path in files if not is_recipe_file(path)]
    named_paths = ask_names(paths, source.paths, f"data-name-{opened}")
    starter = _with_recipe(recipes, on_open_data=not paths) if recipes else _with_reference(workspace, opened)
    with st.container(horizontal=True, vertical_alignment="center"):
        hint = "Read these files and label their cells. Your open work stays under Recent work."
        opens = st.button(
            "Open", "data-open", hint, type="primary", icon=":material/folder_open:", disabled=not starter
        )
        hint = "Join these files to the open data, and label them alike. Manual labels stay, also an export's."
        adds = st.button("Add a sample", "data-add", hint, disabled=starter is not start_on or not source.paths)
        demo = st.menu_button(
            "Open a demo",
            list(DEMOS),
            format_func=DEMOS.__getitem__,
            key="data-demo",
            help="Public data that comes with Roshi.",
            disabled=not starter,
        )
    if (opens or adds) and not files:
        st.caption("Add a file first.")
    elif adds:
        if not (new := [path for path in named_paths() if path.absolute() not in source.paths]):
            raise InputError("These files are part of the open data already.")
        start_adding(workspace, replace(source, paths=(*source.paths, *new)))
    elif demo and starter:
        start_opening(workspace, Source((demo_path(demo),)), start_on if recipes else starter)
    elif opens and starter:
        start_opening(workspace, Source(named_paths()) if paths else source, starter)


def _with_recipe(recipes: list[Path], on_open_data: bool) -> Starter | None:
    if len(recipes) > 1:
        st.caption("These are several recipes. Keep one, and compare another with it under Another version.")
        return None
    data = "the open data, in place of your panel and labels. Undo brings them back" if on_open_data else "these files"
    st.caption(f"The recipe will be used on {data}.")
    return partial(start_with_recipe, recipes[0], goes_on=on_open_data)


def _with_reference(workspace: Workspace, opened: int) -> Starter | None:
    """None while a reference is wanted and not ready."""
    hint = "Label the new data like your earlier work, a colleague's or a published atlas. Otherwise Roshi picks types."
    if not st.toggle("Use a reference", key=f"data-like-{opened}", help=hint):
        return start_on
    reference = choose_labels(workspace, choose_source("data-reference"), "data-reference")
    return partial(start_like, reference) if reference else None
