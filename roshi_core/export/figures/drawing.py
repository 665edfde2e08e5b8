"""A figure that is ready to draw, and how it gets its exact size and its fonts."""

from __future__ import annotations

import io
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from roshi_core.model.figure import MM_PER_INCH, Figure
from roshi_core.support.imports import importing

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

    from roshi_core.export.figures.keys import Key
    from roshi_core.export.figures.layout import Layout

FigureFormat = Literal["svg", "pdf", "png"]

PAGE_WIDTH = 183 / MM_PER_INCH
"""Two columns of a journal. A figure without a width keeps within this, unless its names would then collide."""
DPI = 400
MAX_PIXELS = 40_000_000
_MARGIN = 0.04
_SUBSTITUTES = {
    "Arial": ["Helvetica", "Liberation Sans", "DejaVu Sans"],
    "Times New Roman": ["Times", "Liberation Serif", "DejaVu Serif"],
    "DejaVu Sans": [],
}
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "roshi",
    "pdf.fonttype": 42,
    "image.composite_image": False,
    "text.parse_math": False,
    "text.hinting": "no_hinting",  # Or text would be measured at another width than it is drawn.
    "axes.linewidth": 0.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": "medium",
    "axes.titlepad": 3,
    "axes.titley": 1,
    "axes.facecolor": "none",
    **{f"{axis}tick.major.{name}": value for axis in "xy" for name, value in (("width", 0.5), ("size", 2), ("pad", 2))},
}
warnings.filterwarnings("ignore", "Glyph .* missing from font", module="roshi_core")
_drawing = threading.RLock()  # matplotlib's settings belong to the whole process.


class Page(NamedTuple):
    canvas: Canvas
    fonts: Sequence[str]
    """Those that it needs for letters which the chosen font lacks."""
    warning: str
    """Names the letters that no installed font has."""


@dataclass(frozen=True, eq=False)
class Drawing:
    figure: Figure
    layouts: Callable[[], Sequence[Layout]]
    """The ways to arrange it, the best first. It may measure text."""
    numbers: Callable[[], pd.DataFrame]
    caption: str
    """What it shows, in plain text to start a figure's legend from."""
    keys: Sequence[Key] = ()
    colours: Mapping[str, str] = field(default_factory=dict)
    """By the label or group that a user would change."""
    coloured_column: str | None = None
    """The column whose groups those are, if they are no labels."""
    genes: Sequence[str] = ()
    methods: Sequence[str] = ()
    """How its tests were made, in sentences for a paper."""

    def render(self, file_format: FigureFormat, dpi: float = DPI) -> bytes:
        content, (canvas, fonts, _) = io.BytesIO(), self.page
        with self._style(fonts):
            dpi = min(dpi, (MAX_PIXELS / np.prod(canvas.get_size_inches())) ** 0.5)
            canvas.savefig(content, format=file_format, dpi=dpi, facecolor="white")
        return content.getvalue()

    @cached_property
    def page(self) -> Page:
        """At exactly the chosen size. Raises an `InputError` with advice if the figure cannot fit that."""
        with importing:
            from matplotlib.backends.backend_agg import FigureCanvasAgg
            from matplotlib.figure import Figure as Canvas

        return self.drawn_on(FigureCanvasAgg(Canvas()).figure)

    def drawn_on(self, canvas: Canvas) -> Page:
        from matplotlib.text import Text

        from roshi_core.export.figures.text import fonts_for

        with self._style():
            self._fill(canvas)
            fonts, lacking = fonts_for(text.get_text() for text in canvas.findobj(Text))
        if fonts:
            with self._style(fonts):
                self._fill(canvas)
        warning = (
            f"No font on this computer has the letters {lacking[:10]}, so they print as boxes in the PDF and PNG. "
            "Install one that has them, such as Noto Sans, or use the SVG."
        )
        return Page(canvas, fonts, warning * bool(lacking))

    @contextmanager
    def _style(self, further_fonts: Sequence[str] = ()) -> Iterator[None]:
        with importing:
            import matplotlib.style

        font, family = self.figure.font, "serif" if self.figure.font == "Times New Roman" else "sans-serif"
        fonts = {"font.family": [family, "DejaVu Sans", *further_fonts], f"font.{family}": [font, *_SUBSTITUTES[font]]}
        styles: Any = ["default", {**_STYLE, **fonts, "font.size": self.figure.font_size}]
        with _drawing, matplotlib.style.context(styles):
            yield

    def _fill(self, canvas: Canvas) -> None:
        from roshi_core.export.figures.layout import TooNarrowError, extent_of, lay_out

        dpi = canvas.dpi
        canvas.clear()
        canvas.set(size_inches=(1, 1), dpi=288)
        width, height = (side and side / MM_PER_INCH - 2 * _MARGIN for side in (self.figure.width, self.figure.height))
        layouts = self.layouts()
        try:
            drawn = lay_out(canvas, layouts, self.keys, width or PAGE_WIDTH - 2 * _MARGIN, height, grow=bool(width))
        except TooNarrowError as error:
            if width:
                raise
            drawn = lay_out(canvas, layouts, self.keys, 1.2 * error.needed, height, grow=False)
        used = extent_of(drawn)
        size = np.array([width or used.width, height or used.height]) + 2 * _MARGIN
        shift, places = (size - used.size) / 2 - used.p0, [panel.get_position() for panel in drawn]
        canvas.set(size_inches=size, dpi=dpi)
        for panel, place in zip(drawn, places, strict=True):
            panel.set_position((*(place.p0 + shift) / size, *place.size / size))
