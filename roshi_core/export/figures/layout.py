"""Fit a figure to a width: choose among its layouts, and put its keys beside it or below it.

While figures are laid out the canvas is one inch square, so that positions on it are inches.
"""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.transforms import Bbox

from roshi_core.export.figures.keys import Key, draw_block, keys_below, keys_beside
from roshi_core.export.figures.text import em, text_height, text_width, wrapped
from roshi_core.model.figure import MM_PER_INCH
from roshi_core.support.errors import InputError

MAX_VECTOR_DOTS = 10_000
"""More dots than this are one picture inside the SVG or PDF, which a drawing program can still open."""
_MOST_GROWTH, _TOLERANCE, _PASSES = 2, 0.01, 5


class Layout(NamedTuple):
    """One way to arrange a figure's panels. Widths are in inches, without the text that goes beyond the panels."""

    draw: Callable[[Canvas, float, float], None]
    """Takes the width, and the factor by which to stretch the panels' usual height."""
    width: float
    least_width: float
    """Any narrower, names would collide or panels be too small to read."""
    least_stretch: float = 0.5


class TooNarrowError(InputError):
    def __init__(self, needed: float) -> None:
        self.needed = needed
        super().__init__(
            f"This figure needs a width of {ceil(needed * MM_PER_INCH) + 3} mm, or its names would collide. Make it "
            "wider, choose smaller text, or show fewer types or genes, such as the first level alone."
        )


def panels(canvas: Canvas, count: int, columns: int, size: Sequence[float], gaps: Sequence[float]) -> list[Axes]:
    """Row by row, downwards from the canvas's corner."""
    steps = np.add(size, gaps) * (1, -1)
    corners = (steps * (n % columns, n // columns) for n in range(count))
    return [canvas.add_axes((x, y - size[1], size[0], size[1])) for x, y in corners]


def grid_layouts(
    draw: Callable[[Canvas, int, float, float], None], count: int, most: int, widths: tuple[float, float], gap: float
) -> list[Layout]:
    """Ever fewer columns of panels, each time with evenly filled rows. `widths` are a panel's usual and least one.

    `draw` takes the number of columns, the width of one panel, and the stretch.
    """

    def layout(columns: int) -> Layout:
        gaps = (columns - 1) * gap
        return Layout(
            lambda canvas, width, stretch: draw(canvas, columns, (width - gaps) / columns, stretch),
            *(columns * width + gaps for width in widths),
        )

    return [layout(columns) for columns in dict.fromkeys(ceil(count / ceil(count / n)) for n in range(most, 0, -1))]


def lay_out(
    canvas: Canvas, layouts: Sequence[Layout], keys: Sequence[Key], width: float, height: float | None, grow: bool
) -> list[Axes]:
    """Draws the first of the layouts that fits `width`, and returns its panels. `grow` lets it fill spare width."""
    needed, narrowest = [], min(layout.least_width for layout in layouts)
    for layout in layouts:
        if layout.least_width <= max(width, narrowest):
            try:
                return _fit(canvas, layout, keys, width, height, layout.width * (_MOST_GROWTH if grow else 1))
            except TooNarrowError as error:
                needed.append(error.needed)
    raise TooNarrowError(min(needed))


def _fit(
    canvas: Canvas, layout: Layout, keys: Sequence[Key], width: float, height: float | None, widest: float
) -> list[Axes]:
    """Text beyond the panels is known only once it is drawn, so each pass corrects the one before."""
    earlier, inner, stretch, is_beside = len(canvas.axes), max(min(widest, width), layout.least_width), 1.0, None
    for passes_left in reversed(range(_PASSES)):
        layout.draw(canvas, inner, stretch)
        drawn = canvas.axes[earlier:]
        box = extent_of(drawn)
        room = inner + width - box.width
        if is_beside is None:
            beside = keys_beside(keys, height or max(box.height, 30 * em()))
            left = room - beside.width - em()
            is_beside = left >= max(layout.least_width, 0.7 * layout.width) or not keys
        block = beside if is_beside else keys_below(keys, width)
        room -= (block.width + em()) * bool(is_beside and keys)
        rows = {round(panel.get_position().y0, 4): panel.get_position().height for panel in drawn}
        spare = 0 if height is None else height - box.height - (block.height + em()) * (not is_beside)
        better = max(min(room, widest), layout.least_width), stretch * (1 + spare / sum(rows.values()))
        is_settled = abs(better[0] - inner) < _TOLERANCE and abs(spare) < _TOLERANCE
        too_narrow = room < layout.least_width - _TOLERANCE and (
            inner <= layout.least_width or room < 0.8 * layout.least_width
        )
        if (is_settled or not passes_left) and room > inner - 3 * _TOLERANCE and not too_narrow:
            break
        for panel in drawn:
            panel.remove()
        if too_narrow or not passes_left:
            raise TooNarrowError(width + max(layout.least_width - room, 3 * _TOLERANCE))
        if better[1] < layout.least_stretch and passes_left < _PASSES - 1:
            raise InputError("This figure does not fit that height. Empty the height, and it grows as it needs.")
        inner, stretch = better[0], max(better[1], layout.least_stretch)
    top = drawn[0].get_position().y1
    corner = box.x1 + em(), min(box.y1, max(top, box.y0 + block.height))
    below = box.x0 + max(box.width - block.width, 0) / 2, box.y0 - em()
    draw_block(drawn[0], block, *(corner if is_beside else below))
    return drawn


def extent_of(drawn: Sequence[Axes]) -> Bbox:
    """With their names and keys."""
    boxes = [box for panel in drawn if (box := panel.get_tightbbox())]
    return Bbox.union(boxes).transformed(drawn[0].figure.dpi_scale_trans.inverted())


def move(drawn: Sequence[Axes], x: float, y: float) -> None:
    for panel in drawn:
        panel.set_position(panel.get_position().translated(x, y))


def name_columns(axes: Axes, names: Sequence[str]) -> None:
    """Below the panel, at 0, 1, 2 and so on: level if they fit so, slanted if they are short, and otherwise upright."""
    step, longest = axes.get_position().width / np.ptp(axes.get_xlim()), text_width(*names)
    rotation = 0 if longest < step - 0.5 * em() else 45 if step > 1.7 * em() and longest < 10 * em() else 90
    if rotation == 90 and step > 2.4 * em():
        lines = [wrapped(name, max(0.6 * longest, 10 * em())) for name in names]
        names = lines if text_height(*lines) < step else names
    axes.set_xticks(range(len(names)), names, rotation=rotation)
    for text in axes.get_xticklabels() if rotation else ():
        text.set(ha="right", va="top" if rotation == 45 else "center", rotation_mode="anchor")
