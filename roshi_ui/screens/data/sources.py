"""Where new data comes from: the user's files, or a demo."""

from functools import partial

import streamlit as st

from roshi_core.model.dataset import Source
from roshi_core.read import limits
from roshi_core.read.recipes.recipe_file import is_recipe_file
from roshi_core.support.bundled import DEMOS, demo_path
from roshi_core.support.errors import InputError
from roshi_core.work.start import start_on, start_with_recipe
from roshi_ui.screens.data.opening import OPENED_COUNT, start_opening
from roshi_ui.screens.data.sample_names import ask_names
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.file_input import choose_files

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
    opened = st.session_state.get(OPENED_COUNT, 0)
    paths = choose_files(
        "Your files: .h5ad, 10x, Seurat, loom, a table or a recipe", f"data-files-{opened}", help=_FORMATS
    )
    recipes, paths = list(filter(is_recipe_file, paths)), [path for path in paths if not is_recipe_file(path)]
    if recipes:
        data = "these files" if paths else "the open data, in place of your panel and labels. Undo brings them back"
        st.caption(f"The recipe will be used on {data}.")
    named_paths = ask_names(paths, f"data-name-{opened}")
    with st.container(horizontal=True, vertical_alignment="center"):
        open_files = st.button(
            "Open",
            "data-open",
            "Read these files and label their cells. Your open work stays under Recent work.",
            type="primary",
            icon=":material/folder_open:",
        )
        demo = st.menu_button(
            "Open a demo",
            list(DEMOS),
            format_func=DEMOS.__getitem__,
            key="data-demo",
            help="Public data that comes with Roshi.",
        )
    if not (demo or (open_files and (paths or recipes))):
        if open_files:
            st.caption("Add a file first.")
        return
    if len(recipes) > 1:
        raise InputError("These files hold several recipes. Keep one, and compare another under Another version.")
    source = Source((demo_path(demo),) if demo else named_paths()) if demo or paths else workspace.dataset.source
    starter = partial(start_with_recipe, recipes[0], goes_on=not (demo or paths)) if recipes else start_on
    start_opening(workspace, source, starter)
