"""Datasets of any size, grown from the real cells of the PBMC demo and kept on disk between runs.

A new cell is the sum of the thinned counts of a real cell and a few of its neighbours of the same type. Plain copies
would form cliques that distort the neighbour graph.
"""

import os
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import h5py
import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.embedding.layout import compute_map
from roshi_core.embedding.neighbours import distance_graph
from roshi_core.embedding.principal import principal_components
from roshi_core.embedding.search import nearest
from roshi_core.model.dataset import Dataset, Source
from roshi_core.model.panel import Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.read.load import dataset_from_anndata, load_dataset
from roshi_core.read.markers.builtin import atlas_panel, types_of_tissues
from roshi_core.read.recipes.recipe_file import recipe_to_yaml
from roshi_core.support.bundled import demo_path

if TYPE_CHECKING:
    from anndata import AnnData

VERSION = 1
FOLDER = Path(os.environ.get("ROSHI_BENCHMARK_DATA") or Path(tempfile.gettempdir()) / "roshi-benchmark-data")
RARE_TYPE, RARE_SHARE = "Megakaryocytes", 0.001
PARENTS, CANDIDATES, SAMPLES = 4, 30, 8
_BLOCK = 20_000


def grown(n_cells: int, *, with_map: bool = False) -> Path:
    """An .h5ad of counts, with the columns `source_label` and `sample`. `with_map` adds Roshi's graph and UMAP."""
    path = FOLDER / f"pbmc-{n_cells}{'-map' if with_map else ''}-v{VERSION}.h5ad"
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(f"{os.getpid()}-{path.name}")
        _write_cells(unfinished, n_cells)
        if with_map:
            _add_graph_and_map(unfinished)
        unfinished.replace(path)
    return path


def large_panel() -> Panel:
    """The atlas's types of blood and bone marrow, and those of every tissue."""
    panel = atlas_panel(types_of_tissues(["blood", "bone marrow"]), "large", "human")
    assert len(panel.types) >= 60
    return panel


def large_recipe() -> Path:
    FOLDER.mkdir(parents=True, exist_ok=True)
    (path := FOLDER / "large.yaml").write_text(recipe_to_yaml(Recipe(panel=large_panel()), Source()), "utf-8")
    return path


def grown_dataset(n_cells: int, *, with_map: bool = False) -> Dataset:
    return load_dataset(Source((grown(n_cells, with_map=with_map),)))


def _write_cells(path: Path, n_cells: int) -> None:
    import anndata as ad  # Here, so that a timed process that only wants the panel does not wait for it.

    real, rng = ad.read_h5ad(demo_path()), np.random.default_rng(0)
    labels = real.obs["source_label"].array
    candidates, counts = _same_type_neighbours(real), sp.csr_matrix(real.X)
    rare = rng.permutation(n_cells) < round(n_cells * RARE_SHARE)
    of_rare_type = np.asarray(labels == RARE_TYPE)
    seeds = np.where(rare, *(rng.choice(np.flatnonzero(mask), n_cells) for mask in (of_rare_type, ~of_rare_type)))
    samples = pd.Categorical.from_codes(np.arange(n_cells) * SAMPLES // n_cells, [f"S{i + 1}" for i in range(SAMPLES)])
    obs = pd.DataFrame({"source_label": labels[seeds], "sample": samples}, [f"cell{i}" for i in range(n_cells)])
    ad.AnnData(obs=obs, var=real.var).write_h5ad(path)

    with h5py.File(path, "a") as file:
        for start in range(0, n_cells, _BLOCK):
            own = seeds[start : start + _BLOCK]
            block = sp.csr_matrix((len(own), real.n_vars), dtype=np.float32)
            for parents in (own, *candidates[own, rng.integers(CANDIDATES, size=(PARENTS - 1, len(own)))]):
                part = counts[parents]
                part.data = rng.binomial(part.data.astype(np.int64), 1 / PARENTS).astype(np.float32)
                block += part
            if start:
                ad.io.sparse_dataset(file["X"]).append(block)
            else:
                file.pop("X", None)
                ad.io.write_elem(file, "X", block)


def _same_type_neighbours(real: "AnnData") -> np.ndarray:
    """Cells by `CANDIDATES`. A type with fewer cells repeats them."""
    points = principal_components(dataset_from_anndata(real), NeighbourSettings(), Filters())
    candidates = np.empty((real.n_obs, CANDIDATES), np.intp)
    for cells in real.obs.groupby("source_label", observed=True).indices.values():
        found = nearest(points[cells], points[cells], min(CANDIDATES, len(cells)))[0]
        candidates[cells] = cells[found[:, np.arange(CANDIDATES) % found.shape[1]]]
    return candidates


def _add_graph_and_map(path: Path) -> None:
    import anndata as ad

    dataset = load_dataset(Source((path,)))
    inputs = (dataset, NeighbourSettings(), Filters())
    graph, coordinates = distance_graph(*inputs), compute_map(*inputs)
    with h5py.File(path, "a") as file:
        ad.io.write_elem(file["obsp"], "distances", graph)
        ad.io.write_elem(file["obsm"], "X_umap", coordinates)
