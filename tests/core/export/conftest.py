import anndata
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from roshi_core.export.results import Results
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Source
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.result import Origin, Result
from roshi_core.read.load import load_dataset

NAMES = ("=1+1", "T/NK", "<b>x</b>", "**a**", "γδ T", '_$x$ #1, "NA"')


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    """Results on 120 cells whose types have names that other programs like to interpret, twenty cells to a type."""
    rng = np.random.default_rng(0)
    genes = [f"GENE{number}" for number in range(60)]
    counts = rng.poisson(0.3 + 20 * np.kron(np.eye(6), np.ones((20, 10)))).astype(np.float32)
    cells = anndata.AnnData(
        sp.csr_matrix(counts),
        obs=pd.DataFrame({"donor": pd.Categorical(["a", "b"] * 60)}, ["007", *(f"cell-{n}" for n in range(1, 120))]),
        var=pd.DataFrame({"note": np.arange(60)}, genes),
        obsm={"X_umap": rng.normal(size=(120, 2))},
        layers={"reversed": sp.csr_matrix(counts[::-1])},
        uns={"protocol": "v3"},
    )
    path = tmp_path_factory.mktemp("awkward") / "it's $my data.h5ad"
    cells.write_h5ad(path)
    dataset = load_dataset(Source((path,)))
    panel = Panel.of(CellType(name=name, markers=genes[10 * n : 10 * n + 10]) for n, name in enumerate(NAMES))
    recipe = Recipe(panel=panel, method="paper").with_manual_label(["cell-1", "cell-2"], "@doublet")
    copy_number = pd.DataFrame({"cnv_status": pd.Categorical(["cnv", "no_cnv"] * 60), "cnv_score": np.arange(120) / 8})
    columns = {
        "copy_number": Result(copy_number, Origin(methods="Copy number was inferred.")),
        "classifier": Result(pd.DataFrame({"label": pd.Categorical(["B", None] * 60)}), Origin(methods="")),
    }
    return Results(dataset, annotate_dataset(dataset, recipe), columns, cells.obsm["X_umap"], "X_umap")


@pytest.fixture(scope="session")
def awkward_labels():
    labels = np.repeat(NAMES, 20).tolist()
    labels[1:3] = ["@doublet"] * 2
    return labels
