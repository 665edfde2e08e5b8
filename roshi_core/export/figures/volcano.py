"""Each gene's change between conditions against the evidence for it: a panel per type and pair of conditions."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator

from roshi_core.analysis.conditions.genes import compare_genes, genes_methods
from roshi_core.export.figures import choices
from roshi_core.export.figures.drawing import Drawing
from roshi_core.export.figures.keys import Legend
from roshi_core.export.figures.layout import MAX_VECTOR_DOTS, Layout, grid_layouts, panels
from roshi_core.export.figures.names import write_names
from roshi_core.export.figures.text import em, text_height, wrapped
from roshi_core.export.results import Results
from roshi_core.model.figure import Figure
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, part_of

SIGNIFICANT = 0.05
USUAL_PANELS, MAX_PANELS = 4, 24
NAMED_GENES = 10


def volcano_plot(results: Results, figure: Figure, progress: Progress) -> Drawing:
    if (comparison := results.comparison_in(figure)) is None:
        raise InputError("A volcano plot compares two conditions. Choose the samples and conditions under Compare.")
    studies, notes = choices.studies_of(results, comparison)
    valid = [study for study in studies if not study.problem] or studies[:1]
    changes = [
        compare_genes(results.dataset, study, part_of(progress, done / len(valid), (done + 1) / len(valid)))
        for done, study in enumerate(valid)
    ]
    table, wanted = pd.concat([change.table for change in changes]), choices.compared_names(results, figure, valid)
    changed = (table["adjusted_p"] < SIGNIFICANT).groupby(table["type"].to_numpy()).sum()
    if not (tested := [name for name in wanted if name in changed]):
        untested = changes[0].untested
        reasons = " ".join(f"{name}: {untested[name]}" for name in wanted[:3] if name in untested)
        raise InputError(f"None of these types could be tested. {reasons}")
    most = max((MAX_PANELS if figure.types else USUAL_PANELS) // len(valid), 1)
    names = [name for name in tested if name in changed[tested].nlargest(most).index]
    note = f" Shown: the {len(names)} of {len(tested)} types with most changes." * (len(names) < len(tested))
    tables = [part for name in names for _, part in table[table["type"] == name].groupby("condition", sort=False)]
    chosen, missing = choices.chosen_genes(results, figure)
    colours = choices.condition_colours(results, figure, valid)

    def draw(canvas: Canvas, columns: int, width: float, stretch: float) -> None:
        titles = [wrapped(_title(part.iloc[0]), width + 2 * em()) for part in tables]
        size, gaps = (width, min(0.95 * width, 2.1) * stretch), (4 * em(), text_height(*titles) + 4 * em())
        is_vector = sum(map(len, tables)) <= MAX_VECTOR_DOTS
        for axes, part, title in zip(panels(canvas, len(tables), columns, size, gaps), tables, titles, strict=True):
            _panel(axes, part, chosen, colours, figure.dot_scale, is_vector)
            axes.set(title=title, xlabel="log2 fold change", ylabel="−log10 p")

    def layouts() -> list[Layout]:
        return grid_layouts(draw, len(tables), 2 if len(tables) <= 4 else 3, (2.3, 12 * em()), 4 * em())

    key = Legend.of({f"Higher in {name}": colour for name, colour in colours.items()}, f"Adjusted p < {SIGNIFICANT}")
    pairing = "paired" if "pair" in valid[0].allowed_for else "unpaired"
    caption = (
        f"Genes by limma-voom on each sample's summed counts, {pairing}. A positive change means more than in "
        f"“{valid[0].reference}”. The corners count the genes that changed, and n is samples.{note}{missing}{notes}"
    )
    numbers, methods = partial(pd.concat, tables), [genes_methods(*valid)]
    return Drawing(figure, layouts, numbers, caption, [key], colours, comparison.condition, methods=methods)


def _title(gene: pd.Series) -> str:
    sides = (f"{gene[side]} (n\u00a0=\u00a0{gene[f'samples_{side}']})" for side in ("condition", "reference"))
    return f"{gene['type']}\n{' vs '.join(sides)}"


def _panel(
    axes: Axes, table: pd.DataFrame, chosen: list[int], colours: dict[str, str], scale: float, is_vector: bool
) -> None:
    x, y = table["log2_fold_change"].to_numpy(float), -np.log10(table["p"].to_numpy(float))
    changed = (table["adjusted_p"] < SIGNIFICANT).to_numpy()
    axes.scatter(x[~changed], y[~changed], 3 * scale**2, "#c8ccd1", linewidths=0, rasterized=not is_vector)
    for side, genes, place in (("reference", changed & (x < 0), 0.03), ("condition", changed & (x > 0), 0.99)):
        colour = colours[table[side].iloc[0]]
        axes.scatter(x[genes], y[genes], 5 * scale**2, colour, linewidths=0)
        count = axes.text(place, 1, f"{genes.sum():,}", transform=axes.transAxes, color=colour, weight="bold")
        count.set(ha="left" if side == "reference" else "right", va="top")
    reach = 1.25 * max(np.abs(x).max(), 1)
    axes.set(xlim=(-reach, reach), ylim=(0, 1.18 * max(y.max(), 2)))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(4, integer=True))
    named = np.flatnonzero(table.index.isin(chosen)) if chosen else np.flatnonzero(changed)[:NAMED_GENES]
    points = np.column_stack([x, y])
    names = [(table["gene"].iloc[row], points[row], None) for row in named]
    write_names(axes, names, points, np.zeros(len(points), int), style="italic")
