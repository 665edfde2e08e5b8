"""The speed of scoring and of whole annotation, beside other tools: `python -m benchmarks.scoring`."""

import dataclasses
import os
import tempfile
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from unittest.mock import patch

import anndata as ad
import click
import numpy as np
import pyucell
from scipy.stats import mannwhitneyu

import roshi_core
from benchmarks.data import grown, large_panel
from benchmarks.labelled import SHARED
from benchmarks.measure import Measurement, best_seconds, machine, measured, report
from benchmarks.peers import AUTOMATIC, Peers, write
from roshi_core.methods.markers import paper
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.lists import sibling_groups
from roshi_core.model.dataset import Source
from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Method
from roshi_core.read.load import load_dataset
from roshi_core.read.markers import load_panel

EXAMPLE = SHARED / "parity" / "authors_example"
WARMING_CELLS = 5000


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


def kernel(n_cells: int) -> None:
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

    universe = sorted(set().union(*lists))
    markers = dataset.matrix[:, universe]
    membership = np.array([np.isin(universe, genes) for genes in lists], np.float32).T
    others = iter(dataset.genes.symbols[np.setdiff1d(expressed, universe)])
    edits = (
        recipe.with_panel(recipe.panel.update("T.cells", markers=(*recipe.panel["T.cells"].markers, gene)))
        for gene in others
    )
    again, product = best_seconds(lambda: score(next(edits)), 5), best_seconds(lambda: markers @ membership, 5)
    print(f"  Roshi, after a marker edit: {again:.3f} s\n  SciPy's sparse product: {product:.3f} s")
    report("Scoring again, times the sparse product", again / product, at_most=2)


def warm_seconds(what: str, work: Callable[[ad.AnnData], object], cells: ad.AnnData) -> float:
    """A run on a few cells compiles the kernels first. Nothing is kept about the cells, in memory or on disk."""

    def afresh(some: ad.AnnData) -> None:
        with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, ROSHI_HOME=home):
            work(some)

    afresh(cells[:WARMING_CELLS].copy())
    return timed(what, partial(afresh, cells)).seconds


def pyucell_seconds(cells: ad.AnnData) -> float:
    """It only scores, and only the lists of `large_panel`."""
    signatures = {cell_type.name: list(cell_type.markers) for cell_type in large_panel().types}
    return warm_seconds("pyUCell", partial(pyucell.compute_ucell_scores, signatures=signatures), cells)


def with_graph(n_cells: int, method: Method, bar: float) -> None:
    """With a given panel, on data that has a neighbour graph."""
    cells, panel = ad.read_h5ad(grown(n_cells, with_map=True)), large_panel()
    print(f"{n_cells:,} cells with a graph, {len(panel.types)} types, method {method}")
    seconds = warm_seconds("Roshi", partial(roshi_core.annotate, panel=panel, method=method), cells)
    report(f"annotate(method={method!r}), times as fast as pyUCell", pyucell_seconds(cells) / seconds, at_least=bar)


def from_counts(n_cells: int, peers: Peers) -> None:
    """Without any option, so Roshi also finds the neighbours and chooses the panel. Reading the file is not timed."""
    cells = ad.read_h5ad(grown(n_cells))
    print(f"{n_cells:,} cells, from counts alone")
    seconds = warm_seconds("Roshi", roshi_core.annotate, cells)
    report("Whole annotation, times as fast as pyUCell", pyucell_seconds(cells) / seconds, at_least=20)
    with tempfile.TemporaryDirectory() as folder:
        write(cells[:WARMING_CELLS], few := Path(folder) / "few.h5ad")
        del cells
        for peer in ("cellconsensus", "CellTypist"):
            jobs = [{"peer": peer, "query": str(file), "references": [str(few)]} for file in (few, grown(n_cells))]
            result = peers.run(jobs, Path(folder))[-1]
            print(f"  {peer}: {result['seconds']:.2f} s, {result['GB']:.2f} GB")
            report(f"Whole annotation, times as fast as {peer}", result["seconds"] / seconds, at_least=5)


@click.command()
@click.option("--cells", default=100_000, show_default=True)
@click.option("--paper/--no-paper", "with_paper", default=True, help="SciPy's test takes over a minute.")
@click.option("--environment", type=Path, default=AUTOMATIC.environment, help="The peers' own; made if missing.")
def main(cells: int, with_paper: bool, environment: Path) -> None:
    warnings.simplefilter("ignore")
    print(machine())
    if with_paper:
        kernel(cells)
        with_graph(cells // 5, "paper", 5)
    with_graph(cells, "pooled", 20)
    from_counts(cells, AUTOMATIC._replace(environment=environment))


if __name__ == "__main__":
    main()
