"""The panels of a paper. Text stays text, and files stay small however many cells there are."""

from dataclasses import replace

from roshi_core.analysis.focus import scope_of, seen_through
from roshi_core.embedding.layout import compute_map, describe_layout
from roshi_core.export.figures.drawing import Drawing
from roshi_core.export.results import Results
from roshi_core.model.figure import STANDARD_FIGURES, Figure, figures_by_name
from roshi_core.support.errors import InputError
from roshi_core.support.imports import importing
from roshi_core.support.progress import Progress, silent


def make_figure(results: Results, figure: Figure, progress: Progress = silent) -> Drawing:
    """Raises an `InputError` that says what to choose if there is nothing to draw."""
    with importing:
        from roshi_core.export.figures import genome, grid, maps, proportions, sheet, violins, volcano

    if figure.kind == "sheet":
        names = [name for row in figure.rows for name in row]
        return sheet.sheet_of(figure, {name: _panel(results, figure, name, progress) for name in names})
    if figure.focus is not None:
        results = _in_focus(results, figure, progress)
    if figure.kind == "volcano":
        return volcano.volcano_plot(results, figure, progress)
    makers = {
        "map": maps.map_figure,
        "dots": grid.gene_grid,
        "heatmap": grid.gene_grid,
        "violins": violins.violin_plot,
        "proportions": proportions.proportions_figure,
        "genome": genome.genome_heatmap,
    }
    return makers[figure.kind](results, figure)


def report_figures(results: Results) -> list[Figure]:
    """The standard figures that the work has results for, with every condition in them, and the user's figures."""
    recipe = results.annotation.recipe
    figures = [STANDARD_FIGURES["Dot plot"]]
    figures += [STANDARD_FIGURES["Proportions"]] * bool(results.comparison or results.dataset.sample_column)
    if recipe.comparison:
        every_pair = results.comparison_in(STANDARD_FIGURES["Proportions"])
        figures.append(STANDARD_FIGURES["Volcano"].replace(comparison=every_pair))
    figures += [STANDARD_FIGURES["Copy number"]] * ("copy_number" in results.others)
    return list({figure.name: figure for figure in (*figures, *recipe.figures)}.values())


def problem_of(results: Results, figure: Figure, progress: Progress = silent) -> str:
    """Why the figure cannot be drawn, or nothing. One that is free to grow always fits, and is not laid out to tell."""
    try:
        drawing = make_figure(results, figure, progress)
        return drawing.page.warning if figure.width or figure.height or figure.kind == "sheet" else ""
    except InputError as error:
        return str(error)


def _panel(results: Results, sheet: Figure, name: str, progress: Progress) -> Drawing:
    figure = figures_by_name(results.annotation.recipe.figures)[name]
    if figure.kind == "sheet":
        raise InputError(f"“{name}” is a sheet, and cannot be part of one.")
    try:
        return make_figure(results, figure.replace(font=sheet.font, font_size=sheet.font_size), progress)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def _in_focus(results: Results, figure: Figure, progress: Progress) -> Results:
    dataset, recipe = results.dataset, results.annotation.recipe
    if (focus := recipe.find_focus(figure.focus)) is None:
        raise InputError("The focus that this figure showed has been deleted. Choose other cells.")
    scope = scope_of(dataset, recipe, focus)
    focus_map = compute_map(dataset, *scope, recipe.umap, progress) if figure.kind == "map" else None
    annotation = seen_through(dataset, results.annotation, focus)
    about_map = describe_layout(dataset, *scope, recipe.umap)
    return replace(results, annotation=annotation, coordinates=focus_map, embedding=None, about_map=about_map)
