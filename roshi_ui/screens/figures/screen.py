"""Choose a figure, see it as it will print, and download it."""

from dataclasses import dataclass
from functools import partial
from itertools import count

import streamlit as st

from roshi_core.export.figures.drawing import DPI, FigureFormat
from roshi_core.export.forms import file_stem
from roshi_core.export.results import Results
from roshi_core.export.spreadsheets import table_csv
from roshi_core.model.figure import KIND_NAMES, STANDARD_FIGURES, Figure, figures_by_name
from roshi_ui.screens.figures.options import Options, keeping_comparison
from roshi_ui.state.coordinates import show_layout_progress
from roshi_ui.state.jobs import result_of
from roshi_ui.state.results import current_results
from roshi_ui.state.view_state import ViewState, follows
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.downloads import download, file_name
from roshi_ui.widgets.figure import Preview, preview_of

PAGE_HEIGHT = 247
FORMATS: dict[FigureFormat, str] = {
    "pdf": "For a journal, with the fonts inside. Its text can be edited.",
    "svg": "For Illustrator or Inkscape. Its text can be edited.",
    "png": f"A picture at {DPI} dots per inch, for slides.",
}


@dataclass(eq=False)
class View(ViewState):
    name: str = KIND_NAMES["map"]


def show_figures(workspace: Workspace) -> None:
    view, figures = workspace.notes.setdefault("figures", View()), figures_by_name(workspace.recipe.figures)
    if view.name not in figures:
        view.name = next(iter(figures))
    figure, results = figures[view.name], current_results(workspace)
    _show_choice(workspace, view, results, figures)
    left, right = st.columns([27, 73], gap="medium")
    with right, st.container(border=True):
        if preview := _preview(workspace, view, results, figure):
            _show_downloads(results, preview)
            preview.show()
    with left, st.container(gap="xsmall"):
        Options(workspace, results, figure, preview.drawing if preview else None).show()


def _show_choice(workspace: Workspace, view: View, results: Results, figures: dict[str, Figure]) -> None:
    figure, is_standard = figures[view.name], view.name in STANDARD_FIGURES

    def copy() -> None:
        name = next(name for n in count(2) if (name := f"{KIND_NAMES[figure.kind]} {n}") not in figures)
        latest = keeping_comparison(results, figures_by_name(workspace.recipe.figures).get(figure.name, figure))
        workspace.edit(workspace.recipe.with_figure(latest.replace(name=name)), f"Added the figure {name}")
        view.name = name

    def remove() -> None:
        description = f"{'Reset' if is_standard else 'Deleted'} the figure {figure.name}"
        workspace.edit(workspace.recipe.without_figure(figure.name), description)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "Figure",
            list(figures),
            format_func=plain,
            required=True,
            label_visibility="collapsed",
            **follows("figure", view.name, partial(setattr, view, "name")),
        )
        hint = "Keeps this figure, and starts another from it."
        st.button("Add a copy", "copy-figure", hint, copy, type="tertiary", icon=":material/add:")
        st.button(
            "Reset" if is_standard else "Delete",
            "remove-figure",
            "Drops your choices for this figure. Undo brings them back.",
            remove,
            type="tertiary",
            icon=":material/restart_alt:" if is_standard else ":material/delete:",
            disabled=figure not in workspace.recipe.figures,
        )


def _preview(workspace: Workspace, view: View, results: Results, figure: Figure) -> Preview | None:
    """None while it is on its way, with the progress in its place."""
    figures = figures_by_name(workspace.recipe.figures)
    parts = [figure, *(figures[name] for row in figure.rows for name in row if name in figures)]
    if results.coordinates is None and any(part.kind == "map" and part.focus is None for part in parts):
        st.info("The figure appears here when the map is finished.")
        show_layout_progress(workspace)
        return None
    make = partial(preview_of, results, figure)
    inputs = (figure, workspace.recipe, results.about_map, *workspace.results.values())
    is_slow = any(part.kind == "volcano" or (part.kind == "map" and part.focus is not None) for part in parts)
    return result_of(workspace, "figure", inputs, make) if is_slow else view.remember("drawing", inputs, make)


def _show_downloads(results: Results, preview: Preview) -> None:
    if (drawing := preview.drawing) is None or preview.problem:
        return
    name, (width, height) = file_name(results.dataset, file_stem(drawing.figure.name.lower())), preview.millimetres
    with st.container(horizontal=True, vertical_alignment="center"):
        for ending, hint in FORMATS.items():
            look = "primary" if ending == "pdf" else "secondary"
            download(ending.upper(), f"{name}.{ending}", partial(drawing.render, ending), hint, type=look)
        hint = "The numbers behind the figure, as CSV: a journal's source data."
        download("Numbers", f"{name}.csv", lambda: table_csv(drawing.numbers()), hint)
        advice = f". Taller than a journal's page of {PAGE_HEIGHT} mm: show fewer types." * (height > PAGE_HEIGHT)
        st.caption(f"{width:.0f} × {height:.0f} mm, with {drawing.figure.font_size:g} pt text{advice}")
