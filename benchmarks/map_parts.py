"""The quick layout, the neighbour search and Harmony against their libraries: `python -m benchmarks.map_parts`.

All get the same principal components, of real studies from ../shared/data and of grown cells. Times are CPU seconds
with everything imported and compiled.
"""

import time
from collections.abc import Callable, Iterator

import anndata as ad
import click
import numpy as np
import pandas as pd
from sklearn.neighbors import NearestNeighbors

from benchmarks.counts_to_map import purities
from benchmarks.data import grown
from benchmarks.labelled import study
from benchmarks.measure import machine
from roshi_core.embedding.harmony import harmony, unit_rows
from roshi_core.embedding.layout import map_of_points
from roshi_core.embedding.principal import principal_components
from roshi_core.embedding.search import nearest
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.read.load import dataset_from_anndata
from roshi_core.support.folders import demo_path

STUDIES = ("pbmc3k", "zheng_sorted", "teaseq_pbmc", "vangalen_bm", "mouse_cortex_zeisel")
BATCHES = {"kang_ifnb": "condition", "pancreas": "donor"}
NEIGHBOURS = 15
Cells = tuple[np.ndarray, np.ndarray, np.ndarray | None]
"""Components, types and batches, in a random order."""


def prepared(data: ad.AnnData, label: str, batch: str | None = None) -> Cells:
    order = np.random.default_rng(0).permutation(data.n_obs)
    points = principal_components(dataset_from_anndata(data), NeighbourSettings(), Filters())[order]
    return points, pd.factorize(data.obs[label])[0][order], pd.factorize(data.obs[batch])[0][order] if batch else None


def timed(work: Callable[..., np.ndarray], *arguments: np.ndarray) -> tuple[np.ndarray, float]:
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def exact(points: np.ndarray) -> np.ndarray:
    return NearestNeighbors(n_neighbors=NEIGHBOURS, algorithm="brute").fit(points).kneighbors(points)[1]


def share_kept(true: np.ndarray, found: np.ndarray) -> float:
    return float((true[:, :, None] == found[:, None, :]).any(2).mean())


def layouts(cells: Cells) -> Iterator[dict]:
    from umap import UMAP

    points, types, _ = cells

    def by_library(points: np.ndarray) -> np.ndarray:
        found = nearest(points, points, NEIGHBOURS)
        return UMAP(min_dist=0.3, precomputed_knn=found, random_state=0, compatibility_layout=True).fit_transform(
            points
        )

    for way, work in {"Roshi": map_of_points, "umap-learn": by_library}.items():
        coordinates, seconds = timed(work, points)
        kept = share_kept(exact(points), exact(coordinates))
        yield {"way": way, "seconds": seconds, "purity": purities(coordinates, types).mean(), "neighbours kept": kept}


def searches(cells: Cells) -> Iterator[dict]:
    from pynndescent import NNDescent

    ways = {
        "Roshi": lambda points: nearest(points, points, NEIGHBOURS)[0],
        "scikit-learn": exact,
        "pynndescent": lambda points: NNDescent(points, n_neighbors=NEIGHBOURS, random_state=0).neighbor_graph[0],
    }
    for way, work in ways.items():
        found, seconds = timed(work, cells[0])
        yield {"way": way, "seconds": seconds, "recall": share_kept(exact(cells[0]), found)}


def alignments(cells: Cells) -> Iterator[dict]:
    """Mixing is the share of a cell's neighbours that come from another batch."""
    from harmonypy import run_harmony

    points, types, batches = cells

    def by_library(points: np.ndarray, batches: np.ndarray) -> np.ndarray:
        table = pd.DataFrame({"batch": batches.astype(str)})
        return np.asarray(run_harmony(points.astype(float), table, "batch", verbose=False, random_state=0).Z_corr)

    ways = {"none": lambda points, _: points, "Roshi": harmony, "harmonypy": by_library}
    for way, work in ways.items() if batches is not None else ():
        aligned, seconds = timed(work, points, batches)
        found = exact(unit_rows(aligned))[:, 1:]
        purity, mixing = (types[found] == types[:, None]).mean(), (batches[found] != batches[:, None]).mean()
        yield {"way": way, "seconds": seconds, "purity": purity, "mixing": mixing}


@click.command()
@click.option("--cells", default=30_000, show_default=True, help="The size of the grown data.")
def main(cells: int) -> None:
    print(machine())
    data = {name: prepared(study(name), "label") for name in STUDIES}
    data |= {name: prepared(ad.read_h5ad(demo_path(name)), "source_label", batch) for name, batch in BATCHES.items()}
    data["grown"] = prepared(ad.read_h5ad(grown(cells)), "source_label", "sample")
    for part in (layouts, searches, alignments):
        list(part(data["pancreas"]))  # Imports and compiles.
        table = pd.DataFrame(
            {"data": name} | row for name, prepared_cells in data.items() for row in part(prepared_cells)
        )
        print(f"\n{part.__name__}\n{table.pivot(index='data', columns='way').round(3).to_string()}", flush=True)


if __name__ == "__main__":
    main()
