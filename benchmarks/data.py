"""Datasets of any size, grown from the real cells of three demos and kept on disk between runs.

They have 30,000 genes, about 3,000 of them in a cell, and 30 samples of blood, pancreas and a brain tumour. A new cell
draws its molecules from a real cell and its neighbours of the same type: plain copies would form cliques that distort
the neighbour graph. Each sample catches each gene at a rate of its own, which is its batch effect.
"""

import os
import shutil
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import h5py
import numba
import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.embedding.layout import compute_map
from roshi_core.embedding.neighbours import distance_graph
from roshi_core.embedding.principal import principal_components
from roshi_core.embedding.search import nearest
from roshi_core.knowledge.atlas import EVERYWHERE, atlas_types
from roshi_core.model.dataset import Source
from roshi_core.model.panel import Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.read.load import dataset_from_anndata, load_dataset
from roshi_core.read.markers.builtin import atlas_panel
from roshi_core.read.recipes.recipe_file import recipe_to_yaml
from roshi_core.support.folders import demo_path

if TYPE_CHECKING:
    from anndata import AnnData

VERSION = 3
FOLDER = Path(os.environ.get("ROSHI_BENCHMARK_DATA") or Path(tempfile.gettempdir()) / "roshi-benchmark-data")
GENES, SAMPLES = 30_000, 30
TISSUES = {"blood": "pbmc3k", "pancreas": "pancreas", "brain tumour": "oligodendroglioma"}
MOLECULES = {"blood": 26_000, "pancreas": 22_000, "brain tumour": 12_000}
"""In a typical cell, for about 3,000 genes."""
SHALLOW_MOLECULES, MOST_DEEP_CELLS = 2_400, 200_000
RARE_TYPES, RARE_SHARE = ("Megakaryocytes", "Delta cells"), 0.001
BLOOD_IN_TISSUES = 0.15
BATCH_EFFECT, DEPTH_SPREAD = 0.2, 0.35
"""Standard deviations of natural logs."""
PARENTS, CANDIDATES = 4, 30
_TABLE, _BLOCK = 8192, 5_000


def grown(n_cells: int, *, with_map: bool = False) -> Path:
    """An .h5ad of counts, with the columns `source_label`, `sample` and `tissue`.

    `with_map` adds Roshi's graph and map. A size that would not fit in memory is blood alone, at 900 genes a cell.
    """
    shallow = n_cells > MOST_DEEP_CELLS
    path = FOLDER / f"{'shallow' if shallow else 'deep'}-{n_cells}{'-map' if with_map else ''}-v{VERSION}.h5ad"
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(f"{os.getpid()}-{path.name}")
        if with_map:
            shutil.copyfile(grown(n_cells), unfinished)
            _add_graph_and_map(unfinished)
        else:
            _write_cells(unfinished, n_cells, shallow)
        unfinished.replace(path)
    return path


def large_panel() -> Panel:
    """The atlas's types of blood and bone marrow, and those of every tissue."""
    tissues = {EVERYWHERE, "blood", "bone marrow"}
    names = [known.name for known in atlas_types().values() if tissues & set(known.tissues) and not known.stages]
    panel = atlas_panel(names, "large", "human")
    assert len(panel.types) >= 60
    return panel


def large_recipe() -> Path:
    FOLDER.mkdir(parents=True, exist_ok=True)
    (path := FOLDER / "large.yaml").write_text(recipe_to_yaml(Recipe(panel=large_panel()), Source()), "utf-8")
    return path


def _write_cells(path: Path, n_cells: int, shallow: bool) -> None:
    import anndata as ad  # Here, so that a timed process that only wants the panel does not wait for it.

    rng, (real, candidates) = np.random.default_rng(0), _real_cells()
    tissues = np.resize(["blood"] if shallow else list(TISSUES), SAMPLES)
    samples = np.arange(n_cells) * SAMPLES // n_cells
    sources = np.where(rng.random(n_cells) < BLOOD_IN_TISSUES, "blood", tissues[samples])
    labels, seeds = real.obs["source_label"].array, np.empty(n_cells, np.intp)
    depths = rng.lognormal(0, DEPTH_SPREAD, n_cells)
    for tissue in np.unique(sources):
        cells, of_tissue = np.flatnonzero(sources == tissue), (real.obs["tissue"] == tissue).to_numpy()
        seeds[cells] = rng.choice(np.flatnonzero(of_tissue & ~labels.isin(RARE_TYPES)), len(cells))
        if len(rare := np.flatnonzero(of_tissue & labels.isin(RARE_TYPES))):
            chosen = rng.choice(cells, round(n_cells * RARE_SHARE), replace=False)
            seeds[chosen] = rng.choice(rare, len(chosen))
        depths[cells] *= SHALLOW_MOLECULES if shallow else MOLECULES[tissue]
    obs = pd.DataFrame(
        {
            "source_label": labels[seeds].remove_unused_categories(),
            "sample": pd.Categorical.from_codes(samples, [f"S{number + 1}" for number in range(SAMPLES)]),
            "tissue": pd.Categorical(tissues[samples]),
        },
        [f"cell{number}" for number in range(n_cells)],
    )
    with ad.settings.override(allow_write_nullable_strings=True):
        ad.AnnData(obs=obs, var=real.var).write_h5ad(path)

    molecules = np.array(
        [rng.choice(row.indices, _TABLE, p=row.data / row.data.sum()) for row in real.X.astype(float)], np.uint16
    )
    catches = rng.lognormal(0, BATCH_EFFECT, (SAMPLES, GENES)).astype(np.float32)
    with h5py.File(path, "a") as file:
        for start in range(0, n_cells, _BLOCK):
            cells = slice(start, start + _BLOCK)
            kin = candidates[seeds[cells]]
            # Half of the molecules come from a few parents, so that cells differ, and half from all the candidates.
            parents = rng.permuted(kin, axis=1)[:, np.arange(CANDIDATES) % PARENTS]
            parents, places = np.c_[parents, kin], rng.integers(_TABLE, size=(len(kin), 2 * CANDIDATES))
            each = (depths[cells] / parents.shape[1]).astype(int)
            block = sp.csr_matrix(_draw(molecules, parents, places, each), (len(kin), GENES))
            rates = catches[np.repeat(samples[cells], np.diff(block.indptr)), block.indices]
            block.data = np.floor(block.data * rates + rng.random(block.nnz, np.float32))
            block.eliminate_zeros()
            if start:
                ad.io.sparse_dataset(file["X"]).append(block)
            else:
                file.pop("X", None)
                ad.io.write_elem(file, "X", block)


def _real_cells() -> tuple["AnnData", np.ndarray]:
    """The demos' cells on the blood demo's most expressed genes, and each one's candidates for parents."""
    import anndata as ad

    demos, candidates = {}, []
    for tissue, name in TISSUES.items():
        demo = ad.read_h5ad(demo_path(name))
        candidates.append(_same_type_neighbours(demo) + sum(map(len, candidates)))
        demo.var_names = demo.var.get("feature_name", demo.var_names).astype(str).to_numpy()
        demo = demo[:, ~demo.var_names.duplicated()]
        demos[tissue] = _with_unmeasured_genes(demo, demos["blood"]) if demos else demo
    real = ad.concat(demos, join="outer", label="tissue", index_unique="-")[:, demos["blood"].var_names]
    most_seen = np.sort(np.argsort(-real.X.getnnz(axis=0), kind="stable")[:GENES])
    real = real[:, most_seen].copy()
    real.obs["source_label"] = real.obs["source_label"].astype("category")
    return real, np.concatenate(candidates)


def _with_unmeasured_genes(demo: "AnnData", blood: "AnnData") -> "AnnData":
    """At their level in a typical blood type. Left at zero, a run of them such as the MHC would look like a loss."""
    import anndata as ad

    shares = np.array(
        [blood.X[cells].sum(0).A1 for cells in blood.obs.groupby("source_label", observed=True).indices.values()]
    )
    shares = np.median(shares / shares.sum(1, keepdims=True), axis=0)
    missing = ~blood.var_names.isin(demo.var_names) & (shares > 0)
    added = sp.csr_matrix(np.outer(demo.X.sum(1), shares[missing]), dtype=np.float32)
    return ad.AnnData(
        sp.hstack([demo.X, added], "csr"), demo.obs, pd.DataFrame(index=[*demo.var_names, *blood.var_names[missing]])
    )


@numba.njit(cache=True)
def _draw(
    molecules: np.ndarray, parents: np.ndarray, places: np.ndarray, each: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The three arrays of a sparse matrix. From each parent, a cell takes a run of its shuffled molecules."""
    most, filled = each.sum() * parents.shape[1], 0
    values, genes = np.empty(most, np.float32), np.empty(most, np.int32)
    starts, counts = np.zeros(len(each) + 1, np.int32), np.zeros(GENES, np.int32)
    for cell in range(len(each)):
        for turn in range(parents.shape[1]):
            for place in range(places[cell, turn], places[cell, turn] + each[cell]):
                counts[molecules[parents[cell, turn], place % _TABLE]] += 1
        for gene in np.flatnonzero(counts):
            values[filled], genes[filled], counts[gene] = counts[gene], gene, 0
            filled += 1
        starts[cell + 1] = filled
    return values[:filled], genes[:filled], starts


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
