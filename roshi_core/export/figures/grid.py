"""Genes by types, as dots or as a heatmap, under bands that name the type whose markers they are."""

from functools import partial
from itertools import groupby

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas

from roshi_core.analysis.review.markers import Levels
from roshi_core.export.figures import choices
from roshi_core.export.figures.drawing import Drawing
from roshi_core.export.figures.keys import ColourBar, Entry, Key, Legend, colour_map
from roshi_core.export.figures.layout import Layout, name_columns, panels
from roshi_core.export.figures.text import LINE, em, wrapped
from roshi_core.export.results import Results
from roshi_core.model.annotation import STATUS_LABELS
from roshi_core.model.figure import Figure
from roshi_core.statistics.moments import moments
from roshi_core.support.errors import InputError

GENES_ACROSS = 40
"""So many fit the width of a page. More run down it."""
FEW_CELLS = 5
"""A type with fewer cells does not set the top of a gene's colours."""
FAINT = 0.5
"""A gene whose mean log expression is below this in every type stays pale: its highest may be one stray count."""
_STEP, _LEAST_STEP = 1.3, 1.08  # From one row or column to the next, in sizes of the text.


def gene_grid(results: Results, figure: Figure) -> Drawing:
    dataset, (groups, group_colours) = results.dataset, choices.row_groups(results, figure)
    bands, note = _genes(results, figure)
    columns, symbols = list(bands), list(dataset.genes.symbols[list(bands)])
    levels = [moments(dataset, groups.codes == code) for code in range(len(groups.categories))]
    share, mean = (np.array([getattr(level, name)[columns] for level in levels]) for name in ("share", "mean"))
    sizes = np.array([level.n_cells for level in levels])
    relative = np.minimum(mean / np.maximum(mean[sizes >= min(FEW_CELLS, sizes.max())].max(axis=0), FAINT), 1)
    unmeasured = np.array([level.measured[columns] == 0 for level in levels])
    share[unmeasured] = mean[unmeasured] = relative[unmeasured] = np.nan
    note += " Empty places were not measured." * bool(unmeasured.any())
    colours = choices.type_colours(results, figure, list(filter(None, bands.values())))
    colours = colours if figure.group_by else group_colours | colours
    names = [f"{name} ({size:,})" for name, size in zip(groups.categories, sizes, strict=True)]
    scale, largest = colour_map(figure.colour_scale), _LEAST_STEP * figure.dot_scale

    def draw(down: bool, named_bands: bool, canvas: Canvas, width: float, stretch: float) -> None:
        shares, shades = (share.T, relative.T) if down else (share, relative)
        (n_rows, n_columns), step = shades.shape, _STEP * em() * stretch
        (axes,) = panels(canvas, 1, 1, (width, step * n_rows), (0, 0))
        if figure.kind == "dots":
            y, x = np.indices(shades.shape)
            areas = (72 * em() * largest) ** 2 * shares
            axes.scatter(x, y, areas, scale(shades.ravel()), edgecolors="#555555", linewidths=0.15)
        else:
            edges = np.arange(n_columns + 1) - 0.5, np.arange(n_rows + 1) - 0.5
            axes.pcolormesh(*edges, shades, cmap=scale, vmin=0, vmax=1, edgecolors="white", linewidth=0.3)
        axes.set(xlim=(-0.5, n_columns - 0.5), ylim=(n_rows - 0.5, -0.5))
        axes.spines[:].set_visible(figure.kind == "dots")
        axes.set_yticks(range(n_rows), symbols if down else names)
        name_columns(axes, names if down else symbols)
        for text in axes.get_yticklabels() if down else axes.get_xticklabels():
            text.set_fontstyle("italic")
        if named_bands or not figure.group_by:
            _draw_bands(axes, list(bands.values()), colours, down, named_bands, rules=figure.kind == "dots")
        if not named_bands and not figure.group_by:  # The bands' colours need a key.
            _mark_types(axes, list(group_colours.values()), down)

    def layouts() -> list[Layout]:
        def layout(down: bool, named_bands: bool) -> Layout:
            across = len(names if down else symbols) * em()
            widths = max(across * _STEP, 3 * em()), across * _LEAST_STEP
            return Layout(partial(draw, down, named_bands), *widths, _LEAST_STEP / _STEP)

        usual = len(columns) > GENES_ACROSS
        turns = (usual, not usual) if figure.genes_down is None else (figure.genes_down,)
        return [layout(down, named_bands) for named_bands in (True, False) for down in turns]

    keys: list[Key] = [ColourBar(scale, 0, 1, "Relative expression")]
    if figure.kind == "dots":
        dots = [Entry(f"{part:.0%}", "#777777", size=largest * part**0.5) for part in (0.25, 0.5, 1)]
        keys.insert(0, Legend(dots, "Cells with the gene"))

    row = "group" if figure.group_by else "type"

    def numbers() -> pd.DataFrame:
        pairs = pd.MultiIndex.from_product([groups.categories, symbols], names=[row, "gene"]).to_frame(index=False)
        return pairs.assign(
            marker_of=list(bands.values()) * len(sizes),
            cells=sizes.repeat(len(symbols)),
            share_with_gene=share.ravel(),
            mean_log_expression=mean.ravel(),
            relative_expression=relative.ravel(),
        )

    caption = (
        f"A dot's area is the share of the {row}'s cells with the gene. " * (figure.kind == "dots")
        + f"Colour is the mean of {choices.EXPRESSION}, over that of the gene's highest {row}. In brackets: cells."
    )
    return Drawing(figure, layouts, numbers, caption + note, keys, colours, genes=symbols)


def _genes(results: Results, figure: Figure) -> tuple[dict[int, str | None], str]:
    """Each gene's column with the type of its band, and a sentence for the caption."""
    labels = [label for label in choices.chosen_labels(results, figure) if label not in STATUS_LABELS]
    levels = Levels(results.dataset, results.annotation)
    if figure.genes:
        columns, note = choices.chosen_genes(results, figure)
        listed = [label for label in labels if label in results.annotation.recipe.panel]
        owners = {column: label for label in reversed(listed) for column in levels.markers(label).index}
        owners |= levels.best_markers(labels, 3)
        return {column: owners.get(column) for column in columns}, note
    each = int(np.clip(GENES_ACROSS // max(len(labels), 1), 2, 5))
    if not (best := levels.best_markers(labels, each)):
        raise InputError("None of these types' markers is in the data. Choose some genes.")
    note = " Each band holds markers of one type: its defining genes, and then those that best set it apart here."
    return dict(best), note


def _mark_types(axes: Axes, colours: list[str], down: bool) -> None:
    """Puts a square of each type's colour between the plot and the type's name."""
    place = axes.get_xaxis_transform() if down else axes.get_yaxis_transform()
    out = np.full(len(colours), -0.55 * em() / axes.get_position().size[1 if down else 0])
    x, y = (np.arange(len(colours)), out)[:: 1 if down else -1]
    axes.scatter(x, y, (50 * em()) ** 2, colours, marker="s", linewidths=0, transform=place, clip_on=False)
    axes.tick_params("x" if down else "y", length=0, pad=85 * em())


def _draw_bands(
    axes: Axes, types: list[str | None], colours: dict[str, str], down: bool, named: bool, rules: bool
) -> None:
    size = axes.get_position().size
    start, place = -0.5, axes.get_yaxis_transform() if down else axes.get_xaxis_transform()
    out, step = 1 + 0.45 * em() / size[0 if down else 1], size[1 if down else 0] / len(types)
    runs = [(name, len(list(run))) for name, run in groupby(types)]
    is_crowded = min((length for name, length in runs if name), default=0) * step < 1.7 * em()
    level = {(name, length): wrapped(name, length * step - 0.6 * em()) for name, length in runs if name and not down}
    fit_level = all(lines.split() == name.split() and lines.count("\n") < 3 for (name, _), lines in level.items())
    for name, length in runs:
        end, middle = start + length, start + length / 2
        if start > 0 and rules:
            (axes.axhline if down else axes.axvline)(start, color="#dddddd", linewidth=0.4, zorder=0)
        if name:
            line = ([out, out], [start + 0.12, end - 0.12])[:: 1 if down else -1]
            axes.plot(*line, color=colours[name], lw=3, solid_capstyle="butt", transform=place, clip_on=False)
        if name and named and down:
            lines = wrapped(name, 12 * em())
            lines = lines if (lines.count("\n") + 1) * LINE * em() < length * step + 0.1 * em() else name
            axes.annotate(lines, (out, middle), (4, 0), place, "offset points", va="center")
        elif name and named and fit_level:
            axes.annotate(level[name, length], (middle, out), (0, 3), place, "offset points", ha="center", va="bottom")
        elif name and named:
            text = axes.annotate(name, (middle, out), (0, 5), place, "offset points", va="center_baseline")
            text.set(rotation=90 if is_crowded else 45, rotation_mode="anchor")
        start = end
