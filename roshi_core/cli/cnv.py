"""`roshi cnv`: tell cells with copy-number changes from those without."""

from pathlib import Path
from typing import Any

import click

from roshi_core.cli.options import Run, hierarchy_option, run_options
from roshi_core.cli.progress import progress_bar, tell


@click.command("cnv")
@click.option("--panel", metavar="NAME|FILE", help="The panel that finds the normal cells. Default: the one that fits.")
@hierarchy_option
@click.option("--normal", metavar="COLUMN", help="A true/false column of known normal cells, in place of the labels.")
@click.option(
    "--normal-type",
    "normal_types",
    metavar="LABEL",
    multiple=True,
    help="A type that is known to be normal. Repeat it for several. Default: immune and endothelial cells that agree.",
)
@click.option(
    "--sample",
    metavar="COLUMN",
    help='The column that names samples, or "" for one sample. Default: the likeliest column.',
)
@click.option(
    "--rule",
    type=click.Choice(["shared", "paper"]),
    default="shared",
    help="shared (default): long changes that groups of cells share. paper: scROSHI's Ward-tree rule.",
)
@click.option("--paper-filters", is_flag=True, help="Apply the paper's quality filters to cells and genes.")
@run_options()
def command(run: Run, panel: str | None, hierarchy: Path | None, sample: str | None, **options: Any) -> None:
    """Find the cells of DATA that carry copy-number changes."""
    from roshi_core.export.files import write_results
    from roshi_core.methods.copy_number.normal_cells import WhichAreNormal
    from roshi_core.support.errors import InputError
    from roshi_core.support.progress import part_of
    from roshi_core.work.choose_recipe import choose_recipe
    from roshi_core.work.infer_cnv import check_with_options

    with progress_bar() as progress:
        dataset = run.load(progress)
        recipe = choose_recipe(dataset, recipe=run.recipe, panel=panel, hierarchy=hierarchy)
        sample = dataset.sample_column if sample is None else sample
        try:
            result = check_with_options(dataset, recipe, sample=sample, progress=part_of(progress, 0.1, 1), **options)
        except WhichAreNormal as question:
            answer = "Name the normal types with --normal-type, or give a column of normal cells with --normal."
            raise InputError(f"{question} {answer}") from None
    write_results(run.output, dataset, result.table)
    tell((*dataset.reading.notes, *result.notes))
    if sample:
        click.echo(f"Each group of “{sample}” was checked as a sample of its own.", err=True)
    counts = result.table["cnv_status"].value_counts()
    click.echo(
        f"Wrote {dataset.n_cells:,} cells to {run.output}, compared with {result.normal.sum():,} normal cells: "
        f"{counts['cnv']:,} with copy-number changes and {counts['filtered']:,} filtered.",
        err=True,
    )
