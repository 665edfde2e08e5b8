"""The spread of some genes within each type: a row per gene."""

from functools import cache, partial
from math import ceil

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator
from scipy.ndimage import gaussian_filter1d

from roshi_core.export.figures import choices
from roshi_core.export.figures.drawing import Drawing
from roshi_core.export.figures.keys import Legend
from roshi_core.export.figures.layout import Layout, extent_of, move, name_columns, panels
from roshi_core.export.figures.text import INK, em
from roshi_core.export.results import Results
from roshi_core.model.figure import Figure
from roshi_core.support.errors import InputError

MAX_ROWS = 30
MAX_SPLIT = 8
FEW_CELLS = 10
"""Fewer cells have no shape, and are drawn as dots."""
PARTS = (0, 25, 50, 75, 100)
_BINS, _MOST_BLOCKS = 80, 4


def violin_plot(results: Results, figure: Figure) -> Drawing:
    dataset, (groups, colours) = results.dataset, choices.row_groups(results, figure)
    names = list(groups.categories)
    columns, note = choices.genes_or_markers(results, figure, 6)
    if len(columns) > MAX_ROWS:
        raise InputError(f"Violins have room for {MAX_ROWS} genes. Choose fewer, or use the dot plot.")
    symbols, expression = list(dataset.genes.symbols[columns]), choices.expression_of(results, columns)
    split = choices.groups_named(results, figure.split_by, MAX_SPLIT) if figure.split_by else None
    sides = [""] if split is None else list(split.categories)
    if figure.split_by:
        colours = choices.group_colours(results, figure, figure.split_by, sides)
    members = {
        (code, side): np.flatnonzero((groups.codes == code) & (split is None or split.codes == side))
        for code in range(len(names))
        for side in range(len(sides))
    }

    @cache
    def by_group(row: int) -> dict[tuple[int, int], np.ndarray]:
        values = expression(row)
        measured = {key: values[cells[np.isfinite(values[cells])]] for key, cells in members.items()}
        return {key: values for key, values in measured.items() if len(values)}

    def draw(across: int, canvas: Canvas, width: float, stretch: float) -> None:
        """In blocks of so many groups, one below the other."""
        bottom, height, step = 0.0, (5 if len(symbols) > 2 else 12) * em() * stretch, 0.86 / len(sides)
        for first in range(0, len(names), across):
            grid = panels(canvas, len(symbols), 1, (width, height), (0, 0.9 * em()))
            for row, axes in enumerate(grid):
                top = max([1.0, *(values.max() for values in by_group(row).values())])
                for (code, side), values in by_group(row).items():
                    if first <= code < first + across:
                        x, colour = code - first + (side - (len(sides) - 1) / 2) * step, [*colours.values()]
                        _violin(axes, values, x, 0.47 * step, top, colour[code if split is None else side])
                axes.set(xlim=(-0.6, across - 0.4), ylim=(-0.04 * top, 1.04 * top), xticks=[])
                axes.yaxis.set_major_locator(MaxNLocator(2, integer=True))
                axes.set_ylabel(symbols[row], style="italic", rotation=0, ha="right", va="center")
            name_columns(grid[-1], names[first : first + across])
            grid[0].set_title("Log expression" * (first == 0), loc="left")
            move(grid, 0, bottom)
            bottom = extent_of(grid[-1:]).y0 - em()

    def layouts() -> list[Layout]:
        usual, least = (1.2 + 1.2 * len(sides)) * em(), (0.65 + 0.6 * len(sides)) * em()
        counts = dict.fromkeys(ceil(len(names) / blocks) for blocks in range(1, _MOST_BLOCKS + 1))
        return [Layout(partial(draw, n), max(usual * n, 7 * em()), max(least * n, 7 * em()), 0.6) for n in counts]

    def numbers() -> pd.DataFrame:
        rows = []
        for row, gene in enumerate(symbols):
            for (code, side), values in by_group(row).items():
                summary = len(values), np.mean(values > 0), values.mean(), *np.percentile(values, PARTS)
                rows.append((gene, names[code], sides[side], *summary))
        titles = ["gene", "type", "group", "cells", "share_with_gene", "mean"]
        table = pd.DataFrame(rows, columns=[*titles, *(f"percentile_{part}" for part in PARTS)])
        return table.drop(columns=["group"] * (split is None)).rename(columns={"type": figure.group_by or "type"})

    caption = f"The spread of {choices.EXPRESSION}, with the median as a line. Fewer than {FEW_CELLS} cells are dots."
    keys = [Legend.of(colours, figure.split_by, "s")] if figure.split_by else []
    return Drawing(figure, layouts, numbers, caption + note, keys, colours, figure.split_by or figure.group_by, symbols)


def _violin(axes: Axes, values: np.ndarray, x: float, reach: float, top: float, colour: str) -> None:
    if len(values) < FEW_CELLS:
        spread = np.linspace(-0.6, 0.6, len(values) + 2)[1:-1] * reach
        axes.scatter(x + spread, values, 3, colour, linewidths=0)
        return
    counts, edges = np.histogram(values, _BINS, (0, top))
    density = gaussian_filter1d(counts.astype(float), 3)
    filled = np.flatnonzero(counts)
    span = slice(filled[0], filled[-1] + 1)
    heights = np.linspace(values.min(), values.max(), len(edges[span]))
    half = reach * density[span] / density.max()
    axes.fill_betweenx(heights, x - half, x + half, facecolor=colour, edgecolor=colour, linewidth=0.4)
    axes.plot([x - reach / 2, x + reach / 2], [np.median(values)] * 2, color=INK, linewidth=0.7)
