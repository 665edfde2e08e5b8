"""The speed of scoring and of whole annotation, beside other tools: `python -m benchmarks.scoring [PART]`."""

import dataclasses
import tempfile
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import anndata as ad
import click
import numpy as np
import pyucell
from scipy.stats import mannwhitneyu

import roshi_core
from benchmarks.data import grown, large_panel
from benchmarks.labelled import SHARED
from benchmarks.measure import Measurement, empty_folder, machine, measured, report
from benchmarks.peers import AUTOMATIC, write
from roshi_core.methods.markers import paper
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.lists import sibling_groups
from roshi_core.model.dataset import Source
from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.model.recipe import Recipe
from roshi_core.read.load import load_dataset
from roshi_core.read.markers.load import load_panel

EXAMPLE = SHARED / "parity" / "authors_example"
WARMING_CELLS, PEER_WARMING_CELLS = 2000, 10_000


def timed(what: str, work: Callable[[], object]) -> Measurement:
    with measured() as measurement:
        measurement.result = work()
    print(f"  {what}: {measurement}", flush=True)
    return measurement


def scipy_p_values(matrix: RankedMatrix, lists: tuple[tuple[int, ...], ...]) -> np.ndarray:
    universe, p_values = sorted(set().union(*lists)), np.empty((matrix.shape[0], len(lists)))
    for start in range(0, matrix.shape[0], 2000):
        values = matrix[start : start + 2000, universe].toarray().astype(float)
        for column, genes in enumerate(lists):
            is_marker = np.isin(universe, genes)
            test = mannwhitneyu(
                values[:, is_marker], values[:, ~is_marker], alternative="greater", axis=1, method="asymptotic"
            )
            p_values[start : start + 2000, column] = test.pvalue
    return p_values


def beside_scipy(n_cells: int) -> None:
    """The first level of the authors' example, tiled."""
    example = load_dataset(Source((EXAMPLE / "cells.h5ad",)))
    recipe = Recipe(panel=load_panel(str(EXAMPLE / "markers.gmt"), EXAMPLE / "hierarchy.tsv"), method="paper")
    annotate_dataset(example, recipe)  # Compiles the kernels.
    rows, cells = np.arange(n_cells) % example.n_cells, np.arange(n_cells)
    dataset = dataclasses.replace(example, matrix=example.matrix[rows], cell_names=example.cell_names[rows])

    def score(recipe: Recipe) -> np.ndarray:
        return paper.score_siblings(dataset, recipe, sibling_groups(dataset, recipe)[None], cells).log_p(cells)

    print(f"The authors' example, tiled to {n_cells:,} cells")
    first = timed("Roshi, first scoring", lambda: score(recipe))
    expressed = np.flatnonzero(dataset.matrix.gene_sums()[:, 0] > 0)  # Any other gene would change no test.
    lists = paper.expressed_lists(sibling_groups(dataset, recipe)[None], set(expressed))
    peer = timed("scipy.stats.mannwhitneyu", lambda: scipy_p_values(dataset.matrix, lists))
    np.testing.assert_allclose(np.exp(first.result), peer.result, rtol=1e-8)
    report("First scoring, times as fast as SciPy", peer.seconds / first.seconds, at_least=40)


def warm_seconds(what: str, work: Callable[[ad.AnnData], object], cells: ad.AnnData) -> float:
    """A run on a few cells compiles the kernels first. Nothing is kept about the cells, in memory or on disk."""

    def afresh(some: ad.AnnData) -> None:
        with empty_folder("ROSHI_HOME"):
            work(ad.AnnData(some.X, some.obs.copy(), some.var, obsp=dict(some.obsp)))

    afresh(cells[:: max(1, len(cells) // WARMING_CELLS)].copy())
    return timed(what, partial(afresh, cells)).seconds


def beside_pyucell(n_cells: int) -> None:
    """pyUCell only scores, and only the lists of `large_panel`. Reading the file is not timed."""
    cells, panel = ad.read_h5ad(grown(n_cells, with_map=True)), large_panel()
    print(f"{n_cells:,} cells, {len(panel.types)} types")
    signatures = {cell_type.name: list(cell_type.markers) for cell_type in panel.types}
    peer = warm_seconds("pyUCell", partial(pyucell.compute_ucell_scores, signatures=signatures), cells)
    for method, bar in (("pooled", 20), ("paper", 5)):
        seconds = warm_seconds("Roshi", partial(roshi_core.annotate, panel=panel, method=method), cells)
        report(f"{method}, with that panel and the file's graph, times as fast", peer / seconds, at_least=bar)
    del cells.obsp["distances"]
    report("From counts, with no option, times as fast", peer / warm_seconds("Roshi", roshi_core.annotate, cells))


def beside_automatic_tools(n_cells: int) -> None:
    """All start from counts and have no option, so each finds neighbours too. Reading the file is not timed."""
    cells = ad.read_h5ad(grown(n_cells))
    print(f"{n_cells:,} cells, from counts")
    seconds = warm_seconds("Roshi", roshi_core.annotate, cells)
    with tempfile.TemporaryDirectory() as folder:
        # With this many, scanpy compiles its approximate search, as it would for all.
        write(cells[:: max(1, n_cells // PEER_WARMING_CELLS)], few := Path(folder) / "few.h5ad")
        del cells
        jobs = [
            {"peer": peer, "query": str(file), "references": [str(few)]}
            for peer in ("cellconsensus", "CellTypist")
            for file in (few, grown(n_cells))
        ]
        for job, result in list(zip(jobs, AUTOMATIC.run(jobs, Path(folder)), strict=True))[1::2]:
            report(
                f"Times as fast as {job['peer']}'s {result['seconds']:.1f} s", result["seconds"] / seconds, at_least=5
            )


PARTS = {"pyucell": beside_pyucell, "automatic": beside_automatic_tools, "scipy": beside_scipy}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--cells", default=100_000, show_default=True)
def main(parts: tuple[str, ...], cells: int) -> None:
    warnings.simplefilter("ignore")
    print(machine())
    for name in parts or PARTS:
        PARTS[name](cells)


if __name__ == "__main__":
    main()
