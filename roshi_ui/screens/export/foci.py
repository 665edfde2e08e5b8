"""The card for each focus as a dataset of its own."""

from functools import partial

import streamlit as st

from roshi_core.analysis.focus import cells_in
from roshi_core.export.focus_file import write_focus
from roshi_core.export.results import Results
from roshi_core.work.open_datasets import is_current
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.downloads import card, download_file, file_name


def show_foci(results: Results) -> None:
    dataset, foci = results.dataset, results.annotation.recipe.foci
    if not foci or not is_current(dataset):
        return
    caption = "The cells of one focus as an .h5ad, with all their genes, labels and recipe, and their own map."
    with card("Focus", caption), st.container(horizontal=True):
        for focus in foci:
            name, write = file_name(dataset, f"{focus.slug}.h5ad"), partial(write_focus, results, focus)
            hint = f"Its {counted(int(cells_in(dataset, focus).sum()), 'cell')}."
            download_file(plain(f"{focus.name} (.h5ad)"), name, write, hint, key=f"focus-{focus.key}")
