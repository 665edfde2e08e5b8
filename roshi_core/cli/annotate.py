"""`roshi annotate`: label cells from marker lists."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from roshi_core.cli.options import data_options
from roshi_core.cli.progress import progress_bar

if TYPE_CHECKING:
    from roshi_core.dataset import Source
    from roshi_core.settings import Method

FILE = click.Path(path_type=Path)


@click.command("annotate")
@click.option("-o", "--output", required=True, type=FILE, help="Where to write. The extension picks the format.")
@click.option("--panel", metavar="NAME|FILE", help="A built-in panel or a marker file. Default: the panel that fits.")
@click.option("--hierarchy", type=FILE, help="scROSHI's Major/Subtype table for the lists of --panel.")
@click.option("--recipe", "recipe_path", type=FILE, help="A recipe from the app. Other options override its parts.")
@click.option("--method", type=click.Choice(["pooled", "paper"]), help="Default: pooled.")
@click.option("--without", multiple=True, metavar="TYPE", help="Remove a type, by name or id, with its subtypes.")
@click.option("--scores", is_flag=True, help="Add each type's p-value.")
@data_options
def command(
    source: Source,
    output: Path,
    panel: str | None,
    hierarchy: Path | None,
    recipe_path: Path | None,
    method: Method | None,
    without: tuple[str, ...],
    scores: bool,
) -> None:
    """Label the cells of DATA from marker lists."""
    from roshi_core.choose_recipe import choose_recipe
    from roshi_core.io.export import check_output, write_results
    from roshi_core.io.load import load_dataset
    from roshi_core.progress import part_of
    from roshi_core.recipe_file import read_recipe_file
    from roshi_core.scroshi.diagnostics import warnings_of
    from roshi_core.scroshi.engine import annotate_dataset

    check_output(output, source)
    recipe = None
    if recipe_path:
        file = read_recipe_file(recipe_path)
        recipe, source = file.recipe, file.applied_to(source)
    with progress_bar() as progress:
        dataset = load_dataset(source, part_of(progress, 0, 0.3))
        recipe = choose_recipe(dataset, recipe=recipe, panel=panel, hierarchy=hierarchy, method=method, without=without)
        annotation = annotate_dataset(dataset, recipe, part_of(progress, 0.3, 1))
    write_results(output, dataset, annotation.table(scores=scores), annotation)
    for message in warnings_of(annotation):
        click.echo(f"Warning: {message}", err=True)
    counts = annotation.counts
    click.echo(
        f"Wrote {dataset.n_cells:,} cells to {output}, with the panel “{recipe.panel.name}”: "
        f"{counts['unknown']:,} unknown and {counts['uncertain']:,} uncertain.",
        err=True,
    )
