"""The first map on a computer, and Roshi's quick layout and PCA against the libraries'.

`python -m benchmarks.first_map`. Each part runs in a new process, so that imports and compilation count.
"""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import numpy as np

from benchmarks.counts_to_map import purities
from benchmarks.measure import in_new_process, machine, report
from roshi_core.support.bundled import demo_path


@contextmanager
def empty_folder(variable: str) -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ[variable] = folder
        yield


def _inputs(path: Path) -> tuple:
    from roshi_core.model.dataset import Source
    from roshi_core.model.settings import Filters, NeighbourSettings
    from roshi_core.read.load import load_dataset

    return load_dataset(Source((path,))), NeighbourSettings(), Filters()


def draw_map(path: Path, with_umap_learn: bool) -> np.ndarray:
    from roshi_core.embedding.layout import compute_map
    from roshi_core.model.settings import UmapSettings

    with empty_folder("ROSHI_HOME"):
        return compute_map(*_inputs(path), UmapSettings() if with_umap_learn else None)


def seconds_of_axes(path: Path, with_library: bool) -> float:
    """A demo's start waits for this, to check the file's graph."""
    from roshi_core.embedding import projection

    def by_library(sample: object, centre: np.ndarray, count: int) -> np.ndarray:
        from sklearn.decomposition import PCA

        return PCA(count, svd_solver="arpack", tol=1e-2, random_state=0).fit(sample).components_.T

    if with_library:
        projection._principal_axes = by_library
    dataset, settings, _ = _inputs(path)
    start = time.perf_counter()
    projection.fit_projection(dataset, np.arange(dataset.n_cells), settings)
    return time.perf_counter() - start


@click.command()
@click.option("--umap-learn/--no-umap-learn", default=True, help="Its first map takes two minutes.")
def main(umap_learn: bool) -> None:
    import anndata

    print(machine())
    path, ways = demo_path(), ["Roshi", "umap-learn"][: 1 + umap_learn]
    labels, waits = anndata.read_h5ad(path, backed="r").obs["source_label"].cat.codes.to_numpy(), {}
    for name in ways:
        with empty_folder("NUMBA_CACHE_DIR"):
            first, second = (in_new_process(draw_map, path, name != "Roshi") for _ in range(2))
        waits[name] = first.seconds - second.seconds
        print(f"{name}: first {first}; second {second}; purity {purities(second.result, labels).mean():.1%}")
    del os.environ["NUMBA_CACHE_DIR"]
    ours, theirs = (in_new_process(seconds_of_axes, path, library).result for library in (False, True))
    met = [
        report("Seconds that the first map takes over the second", waits["Roshi"], at_most=15),
        report("Genes and axes with scikit-learn's PCA, over Roshi's", theirs / ours, at_least=1.5),
    ]
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
