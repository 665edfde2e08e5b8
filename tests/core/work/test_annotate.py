import anndata as ad
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from click.testing import CliRunner

import roshi_core
from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.cli import main
from roshi_core.embedding.neighbours import neighbours
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Source
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.read.load import load_dataset
from roshi_core.support.folders import demo_path


@pytest.fixture
def adata(small_demo):
    return ad.read_h5ad(small_demo)


@pytest.fixture(scope="module")
def dataset(small_demo):
    return load_dataset(Source((small_demo,)))


@pytest.fixture
def run(small_demo):
    return lambda *words: CliRunner().invoke(main, ["annotate", str(small_demo), *map(str, words)])


def test_the_function_the_command_and_the_app_agree(adata, dataset, run, tmp_path):
    assert roshi_core.annotate(adata) is None
    assert run("-o", tmp_path / "labels.csv").exit_code == 0
    table = pd.read_csv(tmp_path / "labels.csv")
    assert list(table)[:7] == ["cell", "label", "major", "status", "decided_by", "ontology_id", "confidence"]
    assert list(table)[7:] == ["candidates", "population", "alternatives"]
    assert table["cell"].tolist() == adata.obs_names.tolist()
    in_the_app = annotate_dataset(dataset, Recipe(panel=fitted_panel(dataset).panel))
    assert table["label"].tolist() == adata.obs["roshi"].tolist() == list(in_the_app.at_depth())
    for column in ("candidates", "population", "alternatives"):
        assert adata.obs[f"roshi_{column}"].tolist() == table[column].fillna("").tolist()
    assert table["candidates"].str.contains("|", regex=False).sum() > 10


def test_slots_survive_saving_with_a_slash_in_a_name(adata, pbmc_recipe, tmp_path):
    result = roshi_core.annotate(adata, panel=pbmc_recipe.panel.rename("T cell", "T/NK"), key_added="mine", copy=True)
    assert "mine" not in adata.obs
    result.write_h5ad(tmp_path / "out.h5ad")
    saved = ad.read_h5ad(tmp_path / "out.h5ad")
    assert saved.uns["mine"]["params"]["method"] == "pooled"
    assert len(saved.uns["mine_colors"]) == len(saved.obs["mine"].cat.categories)
    scores = saved.obsm["mine_scores"]["T_NK"]
    assert list(saved.obsm["mine_scores"]).index("T_NK") == list(saved.uns["mine"]["types"]).index("T/NK")
    is_t_or_nk = saved.obs["mine_major"] == "T/NK"
    assert np.median(scores[is_t_or_nk]) > 1 + np.median(scores[~is_t_or_nk])


def test_thresholds_tissue_and_one_cells_reasons():
    adata = ad.read_h5ad(demo_path())
    default = roshi_core.annotate(adata, copy=True)
    roshi_core.annotate(adata, tissue="Intestine", p_value=0.02, subtype_ratio=0.01)
    assert "Enterocyte" in adata.obsm["roshi_scores"]
    assert (adata.obs["roshi"] == "unknown").sum() > (default.obs["roshi"] == "unknown").sum()
    assert (adata.obs["roshi"] == "T cell").sum() > 5 * (default.obs["roshi"] == "T cell").sum()

    reasons = roshi_core.explain(adata, adata.obs_names[1])
    assert reasons.label == adata.obs["roshi"].iloc[1]
    assert reasons.confidence == pytest.approx(adata.obs["roshi_confidence"].iloc[1], abs=0.001)
    assert "B cell: this cell and its population have" in str(reasons)
    for call in (lambda: roshi_core.explain(adata, "nobody"), lambda: roshi_core.annotate(adata, ratio=2)):
        with pytest.raises(roshi_core.InputError):
            call()


def test_the_graph_is_chosen_by_its_key_or_aligned_by_a_batch(adata, dataset):
    adata, nearest = adata.copy(), neighbours(dataset, NeighbourSettings(), Filters())
    steps = np.tile(np.arange(1.0, nearest.shape[1] + 1), len(nearest))
    adata.obsp["mine_distances"] = sp.csr_matrix(
        (steps, nearest.ravel(), np.arange(0, nearest.size + 1, nearest.shape[1]))
    )
    adata.obs["donor"] = np.resize(["a", "b"], adata.n_obs)

    def used(**options):
        return roshi_core.annotate(adata, panel="pbmc", copy=True, **options).uns["roshi"]["params"]["neighbours"]

    assert "stored in the file" in used(neighbors_key="mine")
    assert "donor" in used(batch_key="donor")
    with pytest.raises(roshi_core.InputError, match="no neighbours under"):
        used(neighbors_key="yours")


def test_a_panel_that_does_not_fit_warns(adata):
    with pytest.warns(UserWarning, match="None of the panel"):
        roshi_core.annotate(adata, panel=Panel.of([CellType(name="a", markers=["NOT_A_GENE"])]))
    assert set(adata.obs["roshi"]) == {"unknown"}


@pytest.mark.parametrize("term", ["CL:0000084", "t CELL"])
def test_without_removes_a_type_and_its_subtypes(run, term, tmp_path):
    assert run("-o", tmp_path / "labels.csv", "--without", term, "--scores").exit_code == 0
    table = pd.read_csv(tmp_path / "labels.csv")
    assert "p:B cell" in table
    assert not any("T cell" in text for text in (*table, *table["label"]))


@pytest.mark.parametrize(
    ("words", "message"),
    [(["--without", "Unicorn"], "has no type"), (["--panel", "liver"], "pbmc"), (["--tissue", "x"], "kidney")],
)
def test_bad_options_are_refused_in_words(run, words, message, tmp_path):
    result = run("-o", tmp_path / "labels.csv", *words)
    assert result.exit_code == 2
    assert message in result.stderr
    assert not (tmp_path / "labels.csv").exists()


@pytest.mark.parametrize("option", [{"pairng": "donor"}, {"min_cells": 0}, {"covariate_as": "slope"}])
def test_a_misspelt_or_impossible_option_is_named(adata, option):
    with pytest.raises(roshi_core.InputError, match=f"The option “{next(iter(option))}”"):
        roshi_core.compare(adata, what="genes", sample="a", condition="b", **option)
