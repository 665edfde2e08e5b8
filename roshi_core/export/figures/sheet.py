"""Several figures as lettered panels on one page, above their caption."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Canvas

from roshi_core.export.figures.drawing import PAGE_WIDTH, Drawing
from roshi_core.export.figures.keys import keys_beside
from roshi_core.export.figures.layout import Layout, TooNarrowError, extent_of, lay_out, move
from roshi_core.export.figures.text import em, text_height, wrapped
from roshi_core.model.figure import MM_PER_INCH, Figure
from roshi_core.support.errors import InputError


def sheet_of(figure: Figure, drawings: dict[str, Drawing]) -> Drawing:
    """`drawings` are its panels by name, in reading order."""
    if not 0 < len(drawings) <= len(ascii_lowercase):
        raise InputError(f"A sheet holds 1 to {len(ascii_lowercase)} figures. Choose those of each row.")
    letters = dict(zip(drawings, ascii_lowercase, strict=False))
    mapped = [panel.colours for panel in drawings.values() if panel.figure.kind == "map"]
    for name, panel in drawings.items():  # A map's legend serves the bars of the same labels too.
        if panel.figure.kind == "proportions" and not panel.coloured_column and panel.colours in mapped:
            drawings[name] = replace(panel, keys=(), caption=f"{panel.caption} Colours are those of the map.")
    caption = figure.caption or " ".join(f"({letters[name]}) {panel.caption}" for name, panel in drawings.items())

    def draw(canvas: Canvas, width: float, stretch: float) -> None:
        page, top = canvas.add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(0, 1)), 0.0
        texts: list[tuple[float, float, str, dict[str, Any]]] = []
        for row in filter(None, figure.rows):
            lefts, bottom = _draw_row(canvas, [drawings[name] for name in row], width, top - 1.3 * em())
            bold = {"weight": "bold", "size": 1.3 * figure.font_size}
            texts += [(left, top, letters[name], bold) for left, name in zip(lefts, row, strict=True)]
            top = bottom - 1.2 * em()
        if figure.captioned:
            texts.append((0, top, lines := wrapped(caption, width), {"linespacing": 1.25}))
            top -= text_height(lines) * 0.9
        page.set(position=(0, top, width, -top), xlim=(0, width), ylim=(top, 0))
        page.set_axis_off()
        for x, y, text, style in texts:
            page.text(x, y, text, va="top", **style)

    def numbers() -> pd.DataFrame:
        tables = {letters[name]: panel.numbers() for name, panel in drawings.items()}
        return pd.concat(tables, names=["panel", None]).reset_index("panel")

    methods = [sentences for panel in drawings.values() for sentences in panel.methods]
    width = figure.width / MM_PER_INCH if figure.width else PAGE_WIDTH
    return Drawing(figure.replace(height=None), lambda: [Layout(draw, width, 0)], numbers, caption, methods=methods)


def _draw_row(canvas: Canvas, row: Sequence[Drawing], width: float, top: float) -> tuple[list[float], float]:
    """Returns where each figure starts, and where the row ends. Those without a width of their own share the rest."""
    gap, earlier = 1.5 * em(), len(canvas.axes)
    layouts = [drawing.layouts() for drawing in row]
    wishes = np.array([ways[0].width + keys_beside(d.keys, 3).width + 1 for ways, d in zip(layouts, row, strict=True)])
    fixed = np.array([min((drawing.figure.width or 0) / MM_PER_INCH, width) for drawing in row])
    for _ in range(2 * len(row) + 1):
        spare, is_free = width - gap * (len(row) - 1) - fixed.sum(), fixed == 0
        if spare < is_free.sum() * 0.5 - 0.01:
            break
        widths = np.where(is_free, spare * wishes / (wishes[is_free].sum() or 1), fixed)
        lefts, bottom = np.cumsum(widths + gap) - widths - gap, top
        for number, drawing in enumerate(row):
            height = drawing.figure.height and drawing.figure.height / MM_PER_INCH
            try:
                drawn = lay_out(canvas, layouts[number], drawing.keys, widths[number], height, grow=True)
            except TooNarrowError as error:
                fixed[number] = error.needed + 0.02
                break
            box = extent_of(drawn)
            move(drawn, lefts[number] + (widths[number] - box.width) / 2 - box.x0, top - box.y1)
            bottom = min(bottom, top - box.height)
        else:
            return list(lefts), bottom
        for panel in canvas.axes[earlier:]:
            panel.remove()
    names = " and ".join(f"“{drawing.figure.name}”" for drawing in row)
    advice = "Put them in separate rows" if len(row) > 1 else "Show fewer types or genes in it"
    raise InputError(f"The row of {names} does not fit the sheet. {advice}, or choose a wider sheet or smaller text.")
