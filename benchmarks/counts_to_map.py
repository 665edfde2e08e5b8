"""From a file of counts to an annotated map, against scanpy's standard recipe: `python -m benchmarks.counts_to_map`."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import numpy as np

from benchmarks.measure import empty_folder, in_new_process, machine, report

MAP_NEIGHBOURS = 15


def with_roshi(path: Path) -> np.ndarray:
    """As in the app: the map is drawn in the background while the cells are labelled."""
    from roshi_core.embedding.layout import compute_map
    from roshi_core.methods.markers.engine import annotate_dataset
    from roshi_core.model.dataset import Source
    from roshi_core.model.settings import Filters, NeighbourSettings
    from roshi_core.read.load import load_dataset
    from roshi_core.work.choose_recipe import choose_recipe

    with empty_folder("ROSHI_HOME"), ThreadPoolExecutor(1) as background:
        dataset = load_dataset(Source((path,)))
        coordinates = background.submit(compute_map, dataset, NeighbourSettings(), Filters())
        annotate_dataset(dataset, choose_recipe(dataset))
        return coordinates.result()


def with_scanpy(path: Path) -> np.ndarray:
    import scanpy as sc

    from benchmarks.automatic_peers import mend_scanpy

    mend_scanpy()
    cells = sc.read_h5ad(path)
    sc.pp.normalize_total(cells, target_sum=1e4)
    sc.pp.log1p(cells)
    sc.pp.highly_variable_genes(cells, n_top_genes=2000, subset=True)
    sc.pp.scale(cells, max_value=10)
    sc.pp.pca(cells)
    sc.pp.neighbors(cells)
    sc.tl.umap(cells)
    return cells.obsm["X_umap"]


def purities(coordinates: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Per cell: the share of its neighbours on the map that have its type."""
    from scipy.spatial import KDTree

    nearest = KDTree(coordinates).query(coordinates, MAP_NEIGHBOURS + 1)[1][:, 1:]
    return (labels[nearest] == labels[:, None]).mean(1)


def island_gap(coordinates: np.ndarray, rare: np.ndarray) -> float:
    """A typical rare cell's distance to the other cells, over its distance to the middle of its own type."""
    from scipy.spatial import KDTree

    to_others = KDTree(coordinates[~rare]).query(coordinates[rare], MAP_NEIGHBOURS)[0][:, -1]
    to_middle = np.linalg.norm(coordinates[rare] - np.median(coordinates[rare], axis=0), axis=1)
    return float(np.median(to_others) / np.median(to_middle))


@click.command()
@click.option("--cells", default=100_000, show_default=True)
@click.option("--warm/--no-warm", default=True, help="First let both compile what they keep on disk.")
def main(cells: int, warm: bool) -> None:
    import anndata

    from benchmarks.data import RARE_TYPES, grown

    path = grown(cells)
    labels = anndata.read_h5ad(path, backed="r").obs["source_label"]
    rare = labels.isin(RARE_TYPES).to_numpy()
    print(f"{cells:,} cells, {rare.sum()} of the rare types; {machine()}")
    ways = (with_roshi, with_scanpy)
    for way in ways if warm else ():
        in_new_process(way, grown(10_000))
    roshi, scanpy = (in_new_process(way, path) for way in ways)
    ours, theirs = (100 * purities(run.result, labels.cat.codes.to_numpy()) for run in (roshi, scanpy))
    for name, run, purity in (("Roshi", roshi, ours), ("scanpy", scanpy, theirs)):
        print(f"{name}: {run}, purity {purity.mean():.1f}%, of the rare types {purity[rare].mean():.1f}%")
    gaps = [island_gap(roshi.result, (labels == name).to_numpy()) for name in RARE_TYPES]
    met = [
        report("scanpy's time over Roshi's", scanpy.seconds / roshi.seconds, at_least=15),
        report("Roshi's memory over scanpy's", roshi.peak_bytes / scanpy.peak_bytes, at_most=1 / 3),
        report("Points of purity lost", theirs.mean() - ours.mean(), at_most=0.5),
        report("Purity of the rare types, %", ours[rare].mean(), at_least=90),
        report("Gap around a rare type over its radius", min(gaps), at_least=2),
    ]
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
