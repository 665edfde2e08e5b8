"""A figure that is ready to draw, and how it gets its exact size and its fonts."""

from __future__ import annotations

import io
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import pandas as pd

from roshi_core.model.figure import Figure
from roshi_core.support.imports import importing

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

FigureFormat = Literal["svg", "pdf", "png"]

MM_PER_INCH = 25.4
PAGE_WIDTH = 183 / MM_PER_INCH
"""Two columns of a journal. A figure is narrowed to this unless its names would then collide."""
DPI = 400
MAX_PIXELS = 40_000_000
_MARGIN, _SMALLEST_AREA = 0.05, 0.4
_SUBSTITUTES = {
    "Arial": ["Helvetica", "Liberation Sans", "DejaVu Sans"],
    "Times New Roman": ["Times", "Liberation Serif", "DejaVu Serif"],
    "DejaVu Sans": [],
}
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "roshi",
    "pdf.fonttype": 42,
    "text.parse_math": False,
    "text.hinting": "no_hinting",  # Or text would be measured at another width than it is drawn.
    "axes.linewidth": 0.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": "medium",
    "axes.titlepad": 3,
    "axes.facecolor": "none",
    "legend.frameon": False,
    "legend.handletextpad": 0.2,
    "legend.labelspacing": 0.4,
    "legend.columnspacing": 0.8,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0,
    **{f"{axis}tick.major.{name}": value for axis in "xy" for name, value in (("width", 0.5), ("size", 2), ("pad", 2))},
}
warnings.filterwarnings("ignore", "Glyph .* missing from font", module="roshi_core")
_drawing = threading.RLock()  # matplotlib's settings belong to the whole process.


@dataclass(frozen=True, eq=False)
class Drawing:
    figure: Figure
    draw: Callable[[Canvas], None]
    """Fills the canvas with axes. Names and legends go beyond its edges."""
    area: tuple[float, float]
    """The inches that those axes want."""
    numbers: Callable[[], pd.DataFrame]
    caption: str
    """What it shows, in plain text to start a figure's legend from."""
    colours: Mapping[str, str] = field(default_factory=dict)
    """By the label or group that a user would change."""
    genes: Sequence[str] = ()
    keeps_shape: bool = False
    may_narrow: bool = True
    methods: str = ""
    """How its test was made, in sentences for a paper."""

    def render(self, file_format: FigureFormat, dpi: float = DPI) -> bytes:
        content = io.BytesIO()
        with self.style():
            canvas = self.canvas()
            dpi = min(dpi, (MAX_PIXELS / np.prod(canvas.get_size_inches())) ** 0.5)
            canvas.savefig(content, format=file_format, dpi=dpi, facecolor="white")
        return content.getvalue()

    @contextmanager
    def style(self) -> Iterator[None]:
        with importing:
            import matplotlib.style

        font, family = self.figure.font, "serif" if self.figure.font == "Times New Roman" else "sans-serif"
        fonts = {"font.family": [family, "DejaVu Sans"], f"font.{family}": [font, *_SUBSTITUTES[font]]}
        styles: Any = ["default", {**_STYLE, **fonts, "font.size": self.figure.font_size}]
        with _drawing, matplotlib.style.context(styles):
            yield

    def canvas(self, new_canvas: Callable[[], Canvas] | None = None) -> Canvas:
        """Call it within `style`. It has the chosen size, unless its text alone needs more."""
        with importing:
            from matplotlib.backends.backend_agg import FigureCanvasAgg
            from matplotlib.figure import Figure as Canvas

        canvas = new_canvas() if new_canvas else FigureCanvasAgg(Canvas(dpi=288)).figure
        wanted = np.array([self.figure.width or np.nan, self.figure.height or np.nan]) / MM_PER_INCH
        area = np.array(self.area)
        for attempt in range(3):
            canvas.clear()
            canvas.set_size_inches(*area)
            self.draw(canvas)
            used = canvas.get_tightbbox()
            whole = np.array(used.size) + 2 * _MARGIN
            if self.may_narrow and np.isnan(wanted[0]) and whole[0] > PAGE_WIDTH:
                wanted[0] = PAGE_WIDTH
            ratios = (area + wanted - whole) / area
            if np.isnan(ratios).all() or attempt == 2:
                break
            ratios = np.full(2, np.nanmin(ratios)) if self.keeps_shape else np.nan_to_num(ratios, nan=1)
            if np.abs(area * ratios - area).max() < 0.01:
                break
            area = np.maximum(area * ratios, _SMALLEST_AREA)
        size = np.where(wanted > whole - _MARGIN, wanted, whole)
        shift = (size - used.size) / 2 - used.p0
        places = [axes.get_position(original=True) for axes in canvas.axes]
        canvas.set_size_inches(*size)
        for axes, place in zip(canvas.axes, places, strict=True):
            axes.set_position((*(place.p0 * area + shift) / size, *place.size * area / size))
        return canvas
