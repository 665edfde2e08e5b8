"""A figure as it will print."""

from io import BytesIO

import streamlit as st
from PIL import Image

from roshi_core.export.figures.drawing import Drawing
from roshi_core.model.figure import MM_PER_INCH
from roshi_ui.support.text import plain

PREVIEW_DPI = 240
_SCREEN_DPI = 140


def preview_of(drawing: Drawing) -> bytes:
    return drawing.render("png", PREVIEW_DPI)


def show_figure(drawing: Drawing, preview: bytes) -> tuple[float, float]:
    """With its caption. Returns its width and height in millimetres."""
    image = Image.open(BytesIO(preview))
    width, height = (pixels / image.info["dpi"][0] for pixels in image.size)
    with st.container(horizontal_alignment="center"):
        st.image(preview, width=round(width * _SCREEN_DPI), output_format="PNG", alt=drawing.figure.name)
    if drawing.page.warning:
        st.warning(plain(drawing.page.warning), icon=":material/warning:")
    if drawing.figure.kind != "sheet" or not drawing.figure.captioned:
        st.caption(plain(drawing.caption))
    return width * MM_PER_INCH, height * MM_PER_INCH
