"""`roshi compare`: test what differs between conditions."""

from typing import Any

import click

from roshi_core.cli.options import Run, run_options, state_option
from roshi_core.cli.progress import progress_bar, tell
from roshi_core.support.errors import InputError


@click.command("compare")
@click.option(
    "--what",
    type=click.Choice(["proportions", "genes"]),
    required=True,
    help="Each type's and state's share of the cells, or the genes within each type.",
)
@click.option("--sample", metavar="COLUMN", help="The column that names samples, which are the replicates.")
@click.option("--condition", metavar="COLUMN", help="The column that names conditions.")
@click.option("--labels", metavar="COLUMN", help="Take the types from this column, and not from an annotation.")
@click.option("--reference", metavar="NAME", help="The condition to measure from. Needed if no control is plain.")
@click.option("--case", metavar="NAME", help="The condition to compare with it. Default: each of the others.")
@click.option("--pairing", metavar="COLUMN", help="Compare within the groups of this column, such as donors.")
@click.option("--covariate", metavar="COLUMN", help="Allow for this column, such as batch or age.")
@click.option(
    "--covariate-as",
    type=click.Choice(["groups", "trend"]),
    help="Whether its numbers name groups, as of batches, or amounts, as of age. Default: by their values.",
)
@click.option("--depth", type=click.IntRange(1), help="Cut labels back to this level of the tree.")
@click.option("--within", metavar="TYPE", help="Only the cells of this type take part.")
@click.option("--min-cells", type=click.IntRange(1), help="The fewest cells that a sample needs. Default: 10.")
@state_option
@click.option("--panel", metavar="NAME|FILE", help="A built-in panel or a marker file. Default: the panel that fits.")
@run_options(per_cell=False)
def command(run: Run, what: str, states: tuple[str, ...], panel: str | None, **choices: Any) -> None:
    """Compare the conditions of DATA, with samples as the replicates.

    Proportions get propeller's test, and genes limma-voom on each sample's sum of counts.
    """
    from roshi_core.export.files import write_table
    from roshi_core.support.progress import part_of
    from roshi_core.work.choose_recipe import choose_recipe
    from roshi_core.work.compare import choose_comparison, run_comparison

    if run.output.suffix.lower() == ".h5ad":
        raise InputError("A comparison has no row per cell, so it cannot go into an .h5ad. Write a .csv or an .xlsx.")
    comparison = choose_comparison(run.recipe.recipe if run.recipe else None, **choices)
    with progress_bar() as progress:
        dataset = run.load(progress)
        recipe = choose_recipe(dataset, recipe=run.recipe) if run.recipe else None
        table, notes = run_comparison(dataset, what, comparison, recipe, panel, states, part_of(progress, 0.1, 1))
    if table.empty:
        raise InputError("No cell of these samples has a type, so there is nothing to compare.")
    write_table(run.output, table, what.capitalize())
    notes += [f"“{row.type}” is untested. {row.untested}" for row in table[table["untested"] != ""].itertuples()]
    tell((*dataset.reading.notes, *notes))
    reference, compared = table["reference"].iloc[0], ", ".join(f"“{name}”" for name in table["condition"].unique())
    click.echo(
        f"Wrote {len(table):,} rows to {run.output}, comparing {compared} with “{reference}”: "
        f"{(table['adjusted_p'] < 0.05).sum():,} with an adjusted p below 0.05. "
        f"A positive change means more than in “{reference}”.",
        err=True,
    )
