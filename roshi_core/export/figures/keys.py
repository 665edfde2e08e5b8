"""Legends and colour bars. They are measured before they are drawn, so that they can go beside a plot or below it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import Colormap, LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import ScaledTranslation

from roshi_core.export.figures.text import LINE, em, text_height, text_width, wrapped
from roshi_core.model.figure import ColourScale

PALE = "#e3e5e8"
_RAMPS = {
    "red": ("#f4a582", "#d6392e", "#67000d"),
    "blue": ("#92c5de", "#2f7bb8", "#08306b"),
    "purple": ("#c2a5cf", "#8856a7", "#3f007d"),
}
_WIDEST_ENTRY, _MARK, _INDENT, _GAP = 24, 1.3, 0.7, 1.2  # In sizes of the text.


def colour_map(scale: ColourScale) -> Colormap:
    return LinearSegmentedColormap.from_list(scale, [PALE, *_RAMPS[scale]]) if scale in _RAMPS else colormaps[scale]


class Block(NamedTuple):
    width: float
    height: float
    draw: Callable[[Axes, float, float], None]
    """Takes axes that count inches to the right and down, and its upper left corner in them."""


class Entry(NamedTuple):
    text: str
    colour: str | None
    """None for a heading that stands for no cells of its own."""
    indent: int = 0
    size: float = 0.7
    """Of its mark, over the size of the text."""


@dataclass(frozen=True)
class Legend:
    entries: Sequence[Entry]
    title: str = ""
    marker: str = "o"

    @classmethod
    def of(cls, colours: Mapping[str, str], title: str = "", marker: str = "o") -> Legend:
        return cls([Entry(*entry) for entry in colours.items()], title, marker)

    def block(self, width: float, height: float) -> Block:
        """In the fewest columns that keep it within `height`, or else in the most that fit `width`."""
        blocks = (self._block(width, height, min(widest, _WIDEST_ENTRY * em())) for widest in (width, width / 2 - em()))
        return min(blocks, key=lambda block: block.height) if width > 24 * em() else next(blocks)

    def _block(self, width: float, height: float, widest: float) -> Block:
        mark = max(_MARK, *(entry.size + 0.4 for entry in self.entries)) * em()
        starts = np.array([mark + entry.indent * _INDENT * em() for entry in self.entries])
        title = wrapped(self.title, min(width, _WIDEST_ENTRY * em()))
        texts = [wrapped(entry.text, widest - start) for entry, start in zip(self.entries, starts, strict=True)]
        widths = starts + [text_width(text) + _GAP * em() for text in texts]
        heights = np.array([max(text_height(t), e.size * em()) for t, e in zip(texts, self.entries, strict=True)])
        columns = [np.arange(len(texts))]
        for count in range(2, len(texts) + 1):
            if text_height(title) + max(heights[rows].sum() for rows in columns) <= height:
                break
            # A column rather starts with a lineage than among its subtypes.
            tops, within = np.cumsum(heights) - heights, 3 * em() * (starts > starts.min())
            cuts = {np.argmin(np.abs(tops - heights.sum() * n / count) + within) for n in range(1, count)}
            more = np.split(np.arange(len(texts)), sorted(cuts - {0}))
            if sum(widths[rows].max() for rows in more) - _GAP * em() <= width:
                columns = more

        def draw(axes: Axes, x: float, top: float) -> None:
            axes.text(x, top, title, va="top")
            for rows in columns:
                for row, end in zip(rows, top + text_height(title) + np.cumsum(heights[rows]), strict=True):
                    entry, y = self.entries[int(row)], end - heights[row] / 2
                    axes.text(x + starts[row], y, texts[row], va="center")
                    if entry.colour:
                        middle, size = x + starts[row] - 0.6 * mark, 72 * em() * entry.size
                        axes.plot(middle, y, marker=self.marker, ms=size, mew=0, color=entry.colour, clip_on=False)
                x += widths[rows].max()

        across = max(sum(widths[rows].max() for rows in columns) - _GAP * em(), text_width(title))
        return Block(across, text_height(title) + max(heights[rows].sum() for rows in columns), draw)


@dataclass(frozen=True)
class ColourBar:
    colours: Colormap
    low: float
    high: float
    title: str = ""
    ticks: Mapping[float, str] | None = None

    def block(self, width: float, height: float) -> Block:
        """It lies on its side where there is little `height`."""
        title, length, thick, is_flat = wrapped(self.title, min(width, 12 * em())), 5 * em(), 0.8 * em(), height == 0
        usual = MaxNLocator(2, steps=[1, 2, 5, 10]).tick_values(self.low, self.high)
        ticks = self.ticks or {tick: f"{tick:g}" for tick in usual if self.low <= tick <= self.high}
        labels, down = text_width(*ticks.values()), text_height(title) + 0.4 * em()
        length = max(length, 2.5 * (labels + 0.5 * em())) if is_flat else length

        def draw(axes: Axes, x: float, y: float) -> None:
            axes.text(x, y, title, va="top")
            along, shades = np.linspace(0, length, 65), np.linspace(0, 1, 64)
            if is_flat:
                mesh = x + labels / 2 + along, y + down + np.array([0, thick]), shades[None]
            else:
                mesh = x + np.array([0, thick]), y + down + length - along, shades[:, None]
            axes.pcolormesh(*mesh, cmap=self.colours, edgecolors="face", linewidth=0.2)
            for tick, label in ticks.items():
                place = length * (tick - self.low) / (self.high - self.low)
                if is_flat:
                    axes.text(x + labels / 2 + place, y + down + thick + 0.3 * em(), label, ha="center", va="top")
                else:
                    axes.text(x + thick + 0.3 * em(), y + down + length - place, label, va="center")

        size = (length + labels, thick + LINE * em()) if is_flat else (thick + 0.3 * em() + labels, length + em() / 2)
        return Block(max(size[0], text_width(title)), down + size[1], draw)


Key = Legend | ColourBar


def keys_beside(keys: Sequence[Key], height: float) -> Block:
    """One below the other."""
    return _in_rows([key.block(np.inf, height) for key in keys], 0)


def keys_below(keys: Sequence[Key], width: float) -> Block:
    """Side by side, in as many rows as they need."""
    return _in_rows([key.block(width, 0) for key in keys], width)


def _in_rows(blocks: Sequence[Block], width: float) -> Block:
    corners, x, y, right, bottom = [], 0.0, 0.0, 0.0, 0.0
    for block in blocks:
        if x and x + block.width > width:
            x, y = 0, bottom + em()
        corners.append((x, y))
        right, bottom = max(right, x + block.width), max(bottom, y + block.height)
        x = x + block.width + 2 * em()

    def draw(axes: Axes, left: float, top: float) -> None:
        for block, (x, y) in zip(blocks, corners, strict=True):
            block.draw(axes, left + x, top + y)

    return Block(right, bottom, draw)


def draw_block(panel: Axes, block: Block, x: float, y: float) -> None:
    """With its upper left corner at these inches of the canvas. It moves with the panel."""
    if block.width:
        inches = panel.figure.dpi_scale_trans + ScaledTranslation(0, 0, panel.transAxes)  # type: ignore[arg-type]
        corner = panel.get_position().p0
        axes = panel.inset_axes((x - corner[0], y - corner[1] - block.height, *block[:2]), transform=inches)
        axes.set(xlim=(0, block.width), ylim=(block.height, 0))
        axes.set_axis_off()
        block.draw(axes, 0, 0)
