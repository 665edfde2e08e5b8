"""`roshi annotate`: label cells from marker lists."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from roshi_core.cli.options import FILE, Run, hierarchy_option, run_options, state_option
from roshi_core.cli.progress import progress_bar, tell
from roshi_core.support.errors import InputError

MIN_CHUNK_CELLS = 500


@click.command("annotate")
@click.option("--panel", metavar="NAME|FILE", help="A built-in panel or a marker file. Default: fitted from the atlas.")
@click.option("--tissue", "tissues", multiple=True, metavar="NAME", help="Default: found from the cells.")
@hierarchy_option
@click.option("--like", type=FILE, help="Label DATA with the names of this labelled dataset or table of profiles.")
@click.option("--like-column", metavar="COLUMN", help="Its column of labels. Default: those of a Roshi export.")
@click.option("--method", type=click.Choice(["pooled", "paper"]), help="Default: pooled.")
@click.option("--without", multiple=True, metavar="TYPE", help="Remove a type, by name or id, with its subtypes.")
@state_option
@click.option("--scores", is_flag=True, help="Add each type's p-value.")
@click.option("--umap", is_flag=True, help="Draw the map with umap-learn. Its first run takes about a minute.")
@click.option("--n-neighbors", type=click.IntRange(2, 200), help="The UMAP's neighbours. Default: 15.")
@click.option("--min-dist", type=click.FloatRange(0, 1), help="The UMAP's least distance between cells. Default: 0.3.")
@click.option("--dask", is_flag=True, help="Run in chunks on Dask. Data too large for memory always does.")
@click.option("--scheduler", metavar="ADDRESS", help="Run in chunks on this Dask cluster, which must see the files.")
@click.option("--workers", type=click.IntRange(1, 256), help="Run in chunks on this many local processes.")
@click.option("--chunk-cells", type=click.IntRange(MIN_CHUNK_CELLS), help="Run in chunks of this size. Default: 50000.")
@run_options(report=True)
def command(
    run: Run,
    like: Path | None,
    like_column: str | None,
    scores: bool,
    umap: bool,
    n_neighbors: int | None,
    min_dist: float | None,
    dask: bool,
    scheduler: str | None,
    workers: int | None,
    chunk_cells: int | None,
    **choices: Any,
) -> None:
    """Label the cells of DATA from marker lists, or like earlier work.

    An output that ends in .html is the report.

    Several files are samples of one dataset. A run in chunks gives the same labels as a single one.
    """
    from roshi_core.analysis.references.reference import about_reference
    from roshi_core.analysis.states.calls import state_problems
    from roshi_core.analysis.verdict import verdict
    from roshi_core.export.files import write_results
    from roshi_core.export.results import Results
    from roshi_core.methods.markers.diagnostics import warnings_of
    from roshi_core.methods.markers.engine import annotate_dataset
    from roshi_core.methods.markers.method import method_of
    from roshi_core.support.progress import part_of
    from roshi_core.work.choose_recipe import choose_recipe, with_umap
    from roshi_core.work.distributed.annotate import CHUNK_CELLS, annotate_in_chunks, fits_in_memory
    from roshi_core.work.distributed.cluster import connect
    from roshi_core.work.references import reference_from

    if scheduler and workers:
        raise InputError("--workers starts local processes, and --scheduler uses a cluster's own. Give one of them.")
    with progress_bar() as progress:
        reference = reference_from(like, like_column, progress)
    choose: Callable[..., Any] = partial(choose_recipe, recipe=run.recipe, like=reference, **choices)
    source, output, fits = run.source, run.output, fits_in_memory(run.source)
    in_chunks = dask or scheduler or workers or chunk_cells or not fits
    if in_chunks and output.suffix.lower() == ".html":
        raise InputError("The report needs all cells in memory, and this run is in chunks. Write a .csv or an .h5ad.")
    if (umap or n_neighbors or min_dist is not None) and (in_chunks or output.suffix.lower() not in (".h5ad", ".html")):
        raise InputError("A UMAP is written to an .h5ad or an .html report, and not by a run in chunks.")
    if not fits:
        click.echo("The data is too large to hold in memory, so it is annotated in chunks.", err=True)

    with progress_bar() as progress:
        if in_chunks:
            with connect(scheduler, workers) as client:
                dataset, annotation = annotate_in_chunks(client, source, choose, chunk_cells or CHUNK_CELLS, progress)
        else:
            dataset = run.load(progress, 0.3)
            chosen = with_umap(choose(dataset), umap, n_neighbors, min_dist)
            annotation = annotate_dataset(dataset, chosen, part_of(progress, 0.3, 1))
    with progress_bar() as progress:
        notes = write_results(output, dataset, Results(dataset, annotation).table(scores=scores), annotation, progress)
    if reference:
        click.echo(about_reference(reference, annotation.recipe), err=True)
    tell((*dataset.reading.notes, *notes))
    tell((*warnings_of(annotation), *state_problems(dataset, annotation.recipe)), "Warning")
    for doubt in verdict(dataset, annotation):
        command = " Its command is: roshi cnv" * (doubt.kind == "tumour")
        click.echo(f"Do not trust these labels yet: {doubt.message}{command}", err=True)
    if why := annotation.recipe.panel.why:
        click.echo(f"Panel: {why}", err=True)
    click.echo(f"Neighbours: {method_of(annotation.recipe).neighbours_used(dataset, annotation.recipe)}", err=True)
    counts = annotation.counts
    click.echo(
        f"Wrote {dataset.n_cells:,} cells to {run.output}, with the panel “{annotation.recipe.panel.name}”: "
        f"{counts['unknown']:,} unknown and {counts['uncertain']:,} uncertain.",
        err=True,
    )
