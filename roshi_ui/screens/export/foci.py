"""The card for each focus as a dataset of its own."""

from functools import partial
from pathlib import Path

import streamlit as st

from roshi_core.analysis.focus import cells_in, scope_of
from roshi_core.embedding.layout import compute_map
from roshi_core.export.h5ad import write_h5ad
from roshi_core.export.results import Results
from roshi_core.model.focus import Focus
from roshi_core.support.progress import Progress, part_of
from roshi_core.work.open_datasets import is_current
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.downloads import card, download_file, file_name


def show_foci(results: Results) -> None:
    dataset, foci = results.dataset, results.annotation.recipe.foci
    if not foci or not is_current(dataset):
        return
    caption = "The cells of one focus as an .h5ad, with all their genes, labels and clusters, and their own map."
    with card("Focus", caption), st.container(horizontal=True):
        for focus in foci:
            name, write = file_name(dataset, f"{focus.slug}.h5ad"), partial(_write, results, focus)
            hint = f"Its {counted(int(cells_in(dataset, focus).sum()), 'cell')}."
            download_file(plain(f"{focus.name} (.h5ad)"), name, write, hint, key=f"focus-{focus.key}")


def _write(results: Results, focus: Focus, path: Path, progress: Progress) -> None:
    dataset, annotation = results.dataset, results.annotation
    scope = scope_of(dataset, annotation.recipe, focus)
    focus_map = compute_map(dataset, *scope, annotation.recipe.umap, part_of(progress, 0, 0.3))
    cells, report = cells_in(dataset, focus), part_of(progress, 0.3, 1)
    write_h5ad(path, dataset, results.table(), annotation, focus_map, cells=cells, progress=report)
