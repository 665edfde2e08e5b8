"""The shares of the types: a dot per sample in each condition or, without a comparison, a bar per group."""

from dataclasses import replace

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator, PercentFormatter

from roshi_core.analysis.conditions.choices import reference_of
from roshi_core.analysis.conditions.proportions import compare_proportions, proportions_methods
from roshi_core.analysis.conditions.study import Study
from roshi_core.analysis.states.calls import call_states
from roshi_core.export.figures import choices
from roshi_core.export.figures.drawing import Drawing
from roshi_core.export.figures.keys import Legend
from roshi_core.export.figures.layout import Layout, grid_layouts, name_columns, panels
from roshi_core.export.figures.text import INK, LINE, SMALL, em, text_height, wrapped
from roshi_core.export.results import Results
from roshi_core.model.figure import Figure
from roshi_core.support.crosstab import crosstab
from roshi_core.support.errors import InputError

MAX_BARS = 120
MAX_PANELS = 60


def proportions_figure(results: Results, figure: Figure) -> Drawing:
    if figure.split_by is not None or (comparison := results.comparison_in(figure)) is None:
        return _bars(results, figure, figure.split_by or results.dataset.sample_column)
    if reference_of(results.dataset, comparison) is None:
        return _bars(results, figure, comparison.condition)
    studies, notes = choices.studies_of(results, comparison)
    if any(study.samples["condition"].duplicated().any() for study in studies):
        return _dots(results, figure, studies, notes)
    bars = _bars(results, figure, comparison.condition)
    return replace(bars, caption=f"{bars.caption} {studies[0].problem}")


def _dots(results: Results, figure: Figure, studies: list[Study], notes: str) -> Drawing:
    comparison, states = studies[0].comparison, call_states(results.dataset, results.annotation.recipe)
    table, shares = map(pd.concat, zip(*(compare_proportions(study, states) for study in studies), strict=True))
    samples = pd.concat([study.samples for study in studies]).drop_duplicates(["sample", "condition"])
    shares = shares.drop_duplicates(["kind", "type", "sample", "condition"])
    cells = shares.groupby(["kind", "type"], sort=False)["cells"].sum()
    shown = [("type", name) for name in choices.compared_names(results, figure, studies)]
    shown += [key for key in cells.index if key[0] == "state" and not figure.types]
    if not shown:
        raise InputError("No cell of these samples has a type, so there is nothing to draw.")
    note = f" Shown: the {MAX_PANELS} largest of {len(shown)} types." * (len(shown) > MAX_PANELS)
    shown = [key for key in shown if key in cells[shown].nlargest(MAX_PANELS).index]
    colours = choices.condition_colours(results, figure, studies)
    by_sample = shares.pivot(index=["condition", "sample"], columns=["kind", "type"], values="share").fillna(0)
    by_sample = by_sample.loc[pd.MultiIndex.from_frame(samples[["condition", "sample"]])]
    adjusted = table.set_index(["kind", "type", "condition"])["adjusted_p"]
    cases = [name for name in colours if name in {study.case for study in studies if not study.problem}]

    def draw(canvas: Canvas, columns: int, width: float, stretch: float) -> None:
        names = [f"State: {name}" if kind == "state" else name for kind, name in shown]
        titles, above = [wrapped(name, width + 2 * em()) for name in names], LINE * SMALL * em() * len(cases)
        size, gaps = (width, 8 * em() * stretch), (3.6 * em(), text_height(*titles) + above + 1.5 * em())
        grid = panels(canvas, len(shown), columns, size, gaps)
        for axes, key, title in zip(grid, shown, titles, strict=True):
            _samples(axes, by_sample[key].to_numpy(), samples, colours, figure.dot_scale)
            axes.set_title(title, pad=72 * above + 4)
            for line, case in enumerate(reversed(cases)):
                p, offset = adjusted.get((*key, case), np.nan), (0, 3 + line * LINE * SMALL * figure.font_size)
                verdict = "not tested" if np.isnan(p) else f"p = {p:.2g}"
                text = axes.annotate(verdict, (0.5, 1), offset, "axes fraction", "offset points", ha="center")
                text.set(va="bottom", size="small", weight="bold" if p < 0.05 else "normal", color=colours[case])
        for axes in grid[::columns]:
            axes.set_ylabel(wrapped(f"Share of {comparison.within or 'cells'}", size[1] + em()))

    def layouts() -> list[Layout]:
        widths = (3.5 + 1.2 * len(colours)) * em(), max(4.4, 1.1 * len(colours)) * em()
        return grid_layouts(draw, len(shown), 8, widths, 3.6 * em())

    def numbers() -> pd.DataFrame:
        tested = table[["kind", "type", "condition", "p", "adjusted_p"]]
        return pd.DataFrame(shown, columns=["kind", "type"]).merge(shares).merge(tested, how="left")

    sizes = samples["condition"].value_counts()
    key = Legend.of({f"{name} (n = {sizes.get(name, 0)})": c for name, c in colours.items()}, comparison.condition)
    valid = [study for study in studies if not study.problem]
    caption = f"Each dot is one “{comparison.sample}”, and the line is their mean.{note}"
    if valid:
        pairing = "paired" if "pair" in valid[0].allowed_for else "unpaired"
        caption += (
            f" Each p is of the condition in its colour against “{studies[0].reference}” ({pairing} moderated t-test, "
            "adjusted for the number of types)."
        )
    methods = [proportions_methods(*valid)] if valid else []
    return Drawing(figure, layouts, numbers, caption + notes, [key], colours, comparison.condition, methods=methods)


def _samples(axes: Axes, y: np.ndarray, samples: pd.DataFrame, colours: dict[str, str], dot_scale: float) -> None:
    """`y` has a share for each row of `samples`."""
    side = pd.Index(colours).get_indexer(samples["condition"])
    x = side + (np.arange(len(y)) * 0.618 % 1 - 0.5) * 0.45
    for rows in samples.groupby("pair").indices.values() if "pair" in samples else ():
        if len(set(side[rows])) == len(rows):
            rows = rows[np.argsort(side[rows])]
            axes.plot(x[rows], y[rows], color="#cccccc", linewidth=0.4, zorder=0)
    axes.scatter(x, y, 9 * dot_scale**2, np.array([*colours.values()])[side], ec="white", lw=0.2, clip_on=False)
    means = pd.Series(y).groupby(side).mean()
    axes.hlines(means, means.index - 0.33, means.index + 0.33, INK, linewidth=0.9)
    axes.set(xlim=(-0.55, len(colours) - 0.45), ylim=(0, 1.08 * y.max() or 0.01), xticks=[])
    axes.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:.3g}%")


def _bars(results: Results, figure: Figure, column: str | None) -> Drawing:
    groups, colours = choices.type_groups(results, figure)
    bars = pd.Categorical(["All cells"]).repeat(results.dataset.n_cells)
    if column is not None:
        bars = choices.groups_named(results, column, MAX_BARS)
    counts = crosstab(bars, groups.cells).reindex(columns=groups.names, fill_value=0)
    counts = counts[counts.any(axis=1)]
    if counts.empty:
        raise InputError(f"No cell of these types has a “{column}”. Choose another column.")
    shares = counts.div(counts.sum(axis=1), axis=0)
    names, places = [f"{name} ({cells:,})" for name, cells in counts.sum(axis=1).items()], range(len(counts))
    ends = shares.cumsum(axis=1)

    def upright(canvas: Canvas, width: float, stretch: float) -> None:
        (axes,) = panels(canvas, 1, 1, (width, 2.2 * stretch), (0, 0))
        for name, colour in zip(groups.names, colours.values(), strict=True):
            axes.bar(places, shares[name], 0.8, 1 - ends[name], color=colour, edgecolor="white", linewidth=0.2)
        axes.set(xlim=(-0.6, len(names) - 0.4), ylim=(0, 1), ylabel="Share of cells", xlabel=column or "")
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        name_columns(axes, names)

    def lying(canvas: Canvas, width: float, stretch: float) -> None:
        lines = [wrapped(name, 14 * em()) for name in names]
        (axes,) = panels(canvas, 1, 1, (width, len(names) * text_height(*lines) * stretch), (0, 0))
        for name, colour in zip(groups.names, colours.values(), strict=True):
            axes.barh(places, shares[name], 0.8, ends[name] - shares[name], color=colour, ec="white", linewidth=0.2)
        axes.set(ylim=(len(names) - 0.4, -0.6), xlim=(0, 1), xlabel="Share of cells", ylabel=column or "")
        axes.set_xticks([0, 0.5, 1], ["0%", "50%", "100%"])
        axes.set_yticks(places, lines)

    def layouts() -> list[Layout]:
        usual, least = (max(step * em() * (len(names) + 0.2), 0.5) for step in (2.2 if len(names) <= 20 else 1.3, 1.15))
        return [Layout(upright, usual, least), Layout(lying, 3, 8 * em(), 0.9)]

    def numbers() -> pd.DataFrame:
        table = pd.DataFrame({"cells": counts.stack(), "share": shares.stack()})
        return table.rename_axis(["group", "type"]).reset_index()

    caption = "Each bar adds up to the cells of the types shown, whose number is in brackets. No test was made."
    entries, note = choices.label_entries(results, figure, groups)
    return Drawing(figure, layouts, numbers, caption + note, [Legend(entries, marker="s")], colours)
