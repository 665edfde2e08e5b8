"""`roshi classify`: fine immune types from labelled references."""

from pathlib import Path
from typing import Any

import click

from roshi_core.cli.options import FILE, Run, run_options
from roshi_core.cli.progress import progress_bar, tell


@click.command("classify")
@click.option(
    "--reference",
    "references",
    multiple=True,
    type=FILE,
    metavar="FILE",
    help="A labelled dataset, a reference saved by the app, or the name of a built-in one. Repeat it for several. "
    "Default: pbmc3k, kang_ifnb and wu_tcells.",
)
@click.option(
    "--reference-column", metavar="COLUMN", help="The references' labels. Default: cell_type_ontology_term_id."
)
@click.option(
    "--rule",
    type=click.Choice(["path", "paper"]),
    default="path",
    help="path (default): as deep on the most probable path as is confident. paper: the published entropy rule.",
)
@click.option("--confidence", type=click.FloatRange(0, 1), help="Raise it for broader, safer labels. Default: 0.5.")
@click.option("--panel", metavar="NAME|FILE", help="The panel that sets non-immune cells aside. Default: what fits.")
@click.option("--scores", is_flag=True, help="Add the probability of each type that the references reach.")
@run_options()
def command(
    run: Run,
    references: tuple[Path, ...],
    reference_column: str | None,
    panel: str | None,
    scores: bool,
    **decision: Any,
) -> None:
    """Give the immune cells of DATA a type from labelled references."""
    from roshi_core.analysis.immune_cells import classify_immune_cells
    from roshi_core.export.files import check_output, write_results
    from roshi_core.methods.immclassifier.classification import Decision
    from roshi_core.methods.immclassifier.library import BUILTIN_REFERENCES, load_reference
    from roshi_core.methods.immclassifier.model import reachable
    from roshi_core.methods.immclassifier.tree import NAMES
    from roshi_core.model.dataset import Source
    from roshi_core.support.progress import part_of
    from roshi_core.work.choose_recipe import choose_recipe, overridden

    check_output(run.output, Source(references))
    with progress_bar() as progress:
        loaded = [load_reference(path, reference_column) for path in references or map(Path, BUILTIN_REFERENCES)]
        dataset = run.load(progress)
        recipe = choose_recipe(dataset, recipe=run.recipe, panel=panel)
        result = classify_immune_cells(dataset, recipe, loaded, part_of(progress, 0.1, 1))
    table = result.table(overridden(Decision(), **decision))
    loaded = [reference for reference in loaded if reference.name in result.references]
    if scores:
        for node in reachable(loaded).nonzero()[0]:
            table[f"probability:{NAMES[node]}"] = result.for_all_cells(result.prediction.mean[:, node]).round(3)
    write_results(run.output, dataset, table)
    for reference in loaded if references else ():
        places = "; ".join(f"{kind.label} as {kind.node}" for kind in reference.types)
        click.echo(f"Reference {reference.name}: {places}.", err=True)
    tell(result.notes)
    untyped = ", ".join(f"{cells:,} {reason}" for reason, cells in table["reason"].value_counts().items() if cells)
    click.echo(f"Wrote {dataset.n_cells:,} cells to {run.output}. Without a type: {untyped or 'none'}.", err=True)
