"""The map: by label, confidence, gene, state or column, whole or with a panel for each group of a column."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure as Canvas
from matplotlib.patches import Rectangle

from roshi_core.analysis.states.calls import call_state
from roshi_core.analysis.workbench.clusters import MAX_GROUPS
from roshi_core.export.figures import choices
from roshi_core.export.figures.drawing import Drawing
from roshi_core.export.figures.keys import PALE, ColourBar, Entry, Key, Legend, colour_map, draw_block, keys_beside
from roshi_core.export.figures.layout import MAX_VECTOR_DOTS, Layout, grid_layouts, panels
from roshi_core.export.figures.names import densest, write_names
from roshi_core.export.figures.text import em, text_height, text_width, wrapped
from roshi_core.export.results import Results
from roshi_core.model.annotation import STATUS_LABELS
from roshi_core.model.figure import Figure
from roshi_core.model.states import offered_states
from roshi_core.support.errors import InputError

MAX_PANELS = 48
MAX_LEGEND_ENTRIES = 72
MAX_NAMES = 40
FEWEST_EQUAL_CELLS = 200
"""The maps of a split are not thinned to fewer cells than this, unless each keeps half of its own."""
_MOST_NUMBERED_GROUPS = 60
_GRID = 500


@dataclass(frozen=True, eq=False)
class _Layer:
    """What colours the cells: groups, or numbers. A cell without a value is pale."""

    name: str
    values: pd.Categorical | np.ndarray
    colours: dict[str, str] = field(default_factory=dict)
    is_gene: bool = False
    limits: tuple[float, float] | None = None
    """Of the scale, where they do not follow the values."""
    legend: Legend | None = None
    names: dict[int, str] = field(default_factory=dict)
    """By their codes, the groups that may be named on the map."""


def map_figure(results: Results, figure: Figure) -> Drawing:
    if results.coordinates is None:
        raise InputError("The map is not ready yet.")
    coordinates, axis = results.coordinates, results.axis_name
    layers, caption = _layers(results, figure)
    # A fixed shuffle, or the last group would hide the others.
    shown = np.isfinite(coordinates).all(axis=1) & ~results.annotation.cells_of("filtered")
    order = np.random.default_rng(0).permutation(np.flatnonzero(shown))
    if not len(order):
        raise InputError("Every cell is filtered out. Loosen the filters.")
    points = in_unit_square(coordinates[order])
    split = choices.groups_named(results, figure.split_by, MAX_PANELS) if figure.split_by else None
    parts, about_parts = _parts(split, order, figure) if split is not None else ({"": np.ones(len(order), bool)}, "")
    count = len(layers) * len(parts)
    if count > MAX_PANELS:
        raise InputError(
            f"That would be {count:,} maps, and a figure holds {MAX_PANELS}. Choose fewer genes or groups."
        )
    is_named = figure.numbered and len(layers[0].names) > 1
    extent = np.maximum(np.ptp(points, axis=0), 0.5) + (0.22 if is_named and count == 1 else 0.1)

    def key_of(layer: _Layer) -> Key:
        if layer.legend:
            return layer.legend
        limits = layer.limits or _range(layer.values[order])
        return ColourBar(colour_map(figure.colour_scale), *limits, "" if layer.is_gene else layer.name)

    def gap() -> float:
        return (4 if len(layers) > 1 else 0.8) * em()

    def draw(canvas: Canvas, columns: int, width: float, stretch: float) -> None:
        titles = [", ".join(filter(None, [layer.name * layer.is_gene, part])) for layer in layers for part in parts]
        if text_width(*titles) > width:
            titles = [wrapped("\n(".join(title.rsplit(" (", 1)), width) for title in titles]
        size = np.array([width, width * min(extent[1] / extent[0], 1.2) * stretch])
        grid, inches = panels(canvas, count, columns, [*size], (gap(), text_height(*titles) + em())), min(size / extent)
        dot = float(np.clip(12_000 / len(order), 0.7, 12)) * (inches / 3.5) ** 1.3 * figure.dot_scale**2
        for number, (axes, title) in enumerate(zip(grid, titles, strict=True)):
            layer, cells = layers[number // len(parts)], [*parts.values()][number % len(parts)]
            _frame(axes, size / inches, axis if number == (count - 1) // columns * columns else None, count > 1)
            _dots(
                axes,
                points,
                cells,
                replace(layer, values=layer.values[order]),
                figure,
                dot,
                len(order) * count <= MAX_VECTOR_DOTS,
            )
            axes.set_title(title, style="italic" if layer.is_gene and len(parts) == 1 else "normal")
            if len(layers) > 1 and (number + 1) % len(parts) == 0:
                corner = axes.get_position().p1
                draw_block(axes, keys_beside([key_of(layer)], size[1]), corner[0] + 0.4 * em(), corner[1])
        if is_named and width > 16 * em():
            codes = np.where(next(iter(parts.values())), layers[0].values[order].codes, -1)
            _name_groups(grid[0], points, codes, layers[0].names, may_cover=count == 1)

    def layouts() -> list[Layout]:
        most = len(parts) if len(layers) > 1 and len(parts) > 1 else 3 if count <= 9 else 4 if count <= 16 else 6
        side = 3.6 if count == 1 else 2.6 if count == 2 else 1.8
        return grid_layouts(draw, count, most, (side * extent[0] / extent.max(), 10 * em()), gap())

    def numbers() -> pd.DataFrame:
        table = [pd.Series(results.dataset.cell_names, name="cell")]
        table += [pd.Series(coordinates[:, n], name=f"{axis} {n + 1}") for n in (0, 1)]
        table += [pd.Series(layer.values, name=layer.name) for layer in layers]
        table += [] if split is None else [pd.Series(split, name=figure.split_by)]
        return pd.concat(table, axis="columns")[shown]

    caption = f"{axis} of {len(order):,} cells, {caption}{about_parts} {results.about_map}".strip()
    keys, genes = [key_of(layers[0])] * (len(layers) == 1), [layer.name for layer in layers if layer.is_gene]
    column = figure.column if figure.colour_by == "column" else None
    return Drawing(figure, layouts, numbers, caption, keys, layers[0].colours, column, genes)


def _parts(split: pd.Categorical, order: np.ndarray, figure: Figure) -> tuple[dict[str, np.ndarray], str]:
    """By each map's title, which of the shuffled cells it shows. Also the caption's sentences on them."""
    groups = {name: split.codes[order] == code for code, name in enumerate(split.categories)}
    sizes = [int(cells.sum()) for cells in groups.values()]
    is_equal = min(sizes) == max(sizes) or (
        figure.equal_cells and min(sizes) >= min(FEWEST_EQUAL_CELLS, max(sizes) / 2)
    )
    parts = {}
    for (name, cells), size in zip(groups.items(), sizes, strict=True):
        shown = min(sizes) if is_equal else size
        counted = f"{shown:,}" + f" of {size:,}" * (shown < size)
        parts[f"{name} ({counted} cells)"] = cells & (np.cumsum(cells) <= shown)
    numbers = (
        f"Each has {min(sizes):,} cells{', drawn at random' * (min(sizes) < max(sizes))}."
        if is_equal
        else "Their numbers of cells differ, so a denser panel does not mean a larger share."
    )
    return parts, f" Each panel shows one “{figure.split_by}”, over all other cells in grey. {numbers}"


def _layers(results: Results, figure: Figure) -> tuple[list[_Layer], str]:
    """Also the rest of the caption's first sentence."""
    dataset, recipe = results.dataset, results.annotation.recipe
    if figure.colour_by == "label":
        groups, colours = choices.type_groups(results, figure)
        entries, note = choices.label_entries(results, figure, groups, counted=True)
        # The few cells that stop at a type lie among its subtypes, where its name would seem to be theirs.
        cells, lineages = groups.cells.value_counts().to_numpy(), results.annotation.subtree_counts
        names = {n: label for n, label in enumerate(groups.labels) if cells[n] > lineages[label] / 2}
        names = {code: label for code, label in names.items() if label not in STATUS_LABELS}
        layer = _Layer("label", groups.cells, colours, legend=Legend(entries), names=names)
        return [layer], f"coloured by label. In brackets: cells, with those of subtypes.{note}"
    if figure.colour_by == "confidence":
        annotation = results.annotation
        confidence = np.where(annotation.cells_of(*STATUS_LABELS), np.nan, annotation.confidence)
        caption = "coloured by the chance that a cell's label is not wrong, the lowest on top. Untyped cells are grey."
        return [_Layer("Confidence", confidence, limits=(0, 1))], caption
    if figure.colour_by == "gene":
        columns, note = choices.genes_or_markers(results, figure, 1 if figure.split_by else 6)
        if len(columns) > MAX_PANELS:
            raise InputError(f"That is {len(columns):,} genes, and a figure holds {MAX_PANELS} maps. Choose fewer.")
        values = choices.expression_of(results, columns)
        layers = [_Layer(name, values(n), is_gene=True) for n, name in enumerate(dataset.genes.symbols[columns])]
        return layers, f"coloured by {choices.EXPRESSION} up to its 99th percentile, the highest on top.{note}"
    if figure.colour_by == "state":
        states = offered_states(recipe.states)
        if (state := states.get(figure.state or next(iter(states)))) is None:
            raise InputError(f"There is no state “{figure.state}”. Choose one of: {', '.join(states)}.")
        call = call_state(dataset, recipe, state)
        if call.problem:
            raise InputError(call.problem)
        colours = {state.name: dict(figure.colours).get(state.name, "#d55e00")}
        cells = pd.Categorical.from_codes(np.where(call.cells, 0, -1), [state.name])
        layer = _Layer("state", cells, colours, legend=_legend(cells, colours, ""))
        return [layer], f"with those in the state “{state.name}” in colour."
    if figure.column is None:
        raise InputError("Choose a column to colour the map by.")
    column = choices.column_named(results, figure.column)
    caption = f"coloured by “{figure.column}”.{results.staleness(figure.column)}"
    if column.dtype.kind in "iuf" and (column.nunique() > _MOST_NUMBERED_GROUPS or (column.dropna() % 1 != 0).any()):
        return [_Layer(figure.column, column.to_numpy(float, na_value=np.nan))], caption
    cells = choices.groups_named(results, figure.column, MAX_GROUPS)
    colours = choices.group_colours(results, figure, figure.column, list(cells.categories))
    names = {code: name for code, name in enumerate(cells.categories) if name not in STATUS_LABELS}
    return [_Layer(figure.column, cells, colours, legend=_legend(cells, colours, figure.column), names=names)], caption


def in_unit_square(points: np.ndarray) -> np.ndarray:
    low, high = points.min(axis=0), points.max(axis=0)
    return (points - (low + high) / 2) / ((high - low).max() or 1) + 0.5


def _frame(axes: Axes, extent: np.ndarray, name: str | None, is_boxed: bool) -> None:
    low, high = 0.5 - extent / 2, 0.5 + extent / 2
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), xticks=[], yticks=[])
    if is_boxed:  # Or the islands of one panel would seem to belong to the next.
        axes.add_patch(Rectangle(tuple(low), *extent, fill=False, edgecolor="#c8ccd1", linewidth=0.4, clip_on=False))
    for spine, start in zip(("bottom", "left"), low, strict=True):
        axes.spines[spine].set(visible=name is not None, bounds=(start, start + 0.18))
    if name is not None:
        axes.set_xlabel(f"{name} 1", loc="left", labelpad=2)
        axes.set_ylabel(f"{name} 2", loc="bottom", labelpad=2)


def _range(values: np.ndarray) -> tuple[float, float]:
    """A few extreme cells would otherwise leave all others pale."""
    known = values[np.isfinite(values) & (values != 0)]
    low, high = np.quantile(known, (0.01, 0.99)) if len(known) else (0, 1)
    return min(low, 0), high if high > min(low, 0) else min(low, 0) + 1


def _dots(
    axes: Axes, points: np.ndarray, cells: np.ndarray, layer: _Layer, figure: Figure, size: float, is_vector: bool
) -> None:
    values = layer.values
    if isinstance(values, np.ndarray):
        low, high = layer.limits or _range(values)
        coloured = np.flatnonzero(cells & np.isfinite(values))
        rising = coloured[np.argsort(values[coloured], kind="stable")]
        coloured = _on_top(points, rising[::-1] if figure.colour_by == "confidence" else rising)
        colours = colour_map(figure.colour_scale)((values[coloured] - low) / (high - low))
    else:
        coloured = _on_top(points, np.flatnonzero(cells & (values.codes >= 0)))
        colours = to_rgba_array(list(layer.colours.values()))[values.codes[coloured]]
    behind = _on_top(points, np.flatnonzero(~cells | pd.isna(values)))
    pale = "#f1f2f4" if isinstance(values, np.ndarray) or not cells.all() else PALE
    for chosen, colour in ((behind, pale), (coloured, colours)):
        if len(chosen):
            axes.scatter(points[chosen, 0], points[chosen, 1], size, colour, linewidths=0, rasterized=not is_vector)


def _on_top(points: np.ndarray, cells: np.ndarray) -> np.ndarray:
    """Those to draw: of many on a spot smaller than a dot, only the last can be seen."""
    if len(cells) <= MAX_VECTOR_DOTS:
        return cells
    spots = np.rint(points[cells[::-1]] * _GRID).astype(int) @ (_GRID + 1, 1)
    return cells[::-1][np.sort(np.unique(spots, return_index=True)[1])][::-1]


def _legend(groups: pd.Categorical, colours: dict[str, str], title: str) -> Legend:
    counts = groups.value_counts()
    listed = counts[counts.index.isin(counts.nlargest(MAX_LEGEND_ENTRIES).index)]
    title = f"The {len(listed)} largest groups" if len(listed) < len(counts) else title
    return Legend([Entry(f"{name} ({cells:,})", colours[str(name)]) for name, cells in listed.items()], title)


def _name_groups(axes: Axes, points: np.ndarray, codes: np.ndarray, names: dict[int, str], may_cover: bool) -> None:
    """The largest first. A group that is mixed with others even at its densest, as a batch is, has no place to name."""
    shown, places = np.flatnonzero(codes >= 0), []
    counts, shown = np.bincount(codes[shown], minlength=max(names) + 1), shown[:100_000]
    for code in sorted(filter(counts.__getitem__, names), key=lambda code: -counts[code])[:MAX_NAMES]:
        spot = densest(points[codes == code][:300])
        nearest = shown[np.argsort(np.linalg.norm(points[shown] - spot, axis=1))[: min(counts[code], 30)]]
        share = counts[code] / counts.sum()
        if np.mean(codes[nearest] == code) >= max(0.2, min(2 * share, (1 + share) / 2)):
            places.append((wrapped(names[code], 10 * em()), spot, code if may_cover else None))
    write_names(axes, places, points, codes)
