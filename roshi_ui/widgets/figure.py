"""A figure as it will print."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from io import BytesIO

import streamlit as st
from PIL import Image

from roshi_core.export.figures import make_figure
from roshi_core.export.figures.drawing import Drawing
from roshi_core.export.results import Results
from roshi_core.model.figure import MM_PER_INCH, Figure
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, silent
from roshi_ui.state.view_state import ViewState
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain

PREVIEW_DPI = 240
_SCREEN_DPI = 140


@dataclass(frozen=True)
class Preview:
    drawing: Drawing | None
    picture: bytes = b""
    problem: str = ""
    """Why there is no picture."""

    @property
    def millimetres(self) -> tuple[float, ...]:
        image = Image.open(BytesIO(self.picture))
        return tuple(MM_PER_INCH * pixels / image.info["dpi"][0] for pixels in image.size)

    def show(self, said: Sequence[str] = ()) -> None:
        """The caption leaves out the sentences that the screen has `said` already."""
        if (drawing := self.drawing) is None or self.problem:
            st.info(plain(self.problem))
            return
        with st.container(horizontal_alignment="center"):
            width = round(self.millimetres[0] / MM_PER_INCH * _SCREEN_DPI)
            st.image(self.picture, width=width, output_format="PNG", alt=drawing.figure.name)
        if drawing.page.warning:
            st.warning(plain(drawing.page.warning), icon=":material/warning:")
        if drawing.figure.kind != "sheet" or not drawing.figure.captioned:
            st.caption(plain(reduce(lambda caption, words: caption.replace(words, ""), said, drawing.caption)))


def preview_of(results: Results, figure: Figure, progress: Progress = silent) -> Preview:
    drawing = None
    try:
        progress(0, "Drawing the figure")
        drawing = make_figure(results, figure, progress)
        return Preview(drawing, drawing.render("png", PREVIEW_DPI))
    except InputError as error:
        return Preview(drawing, problem=str(error))


def show_figure(workspace: Workspace, figure: Figure, said: Sequence[str] = ()) -> Drawing | None:
    """For a figure that needs no map and is quick to draw. It shows the cells that the screen is about."""
    figure = figure.replace(focus=workspace.focus and workspace.focus.key)
    results = Results(workspace.dataset, workspace.annotation, workspace.current_results())
    view: ViewState = workspace.notes.setdefault("previews", ViewState())
    inputs = (figure, workspace.recipe, *workspace.results.values())
    preview = view.remember(figure.name, inputs, lambda: preview_of(results, figure))
    preview.show(said)
    return preview.drawing
