import anndata as ad
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy.stats import rankdata

import roshi_core
from roshi_core.analysis.states.calls import call_state, state_by_type, state_methods, state_table
from roshi_core.analysis.states.learn import fitted_state, state_genes
from roshi_core.cli import main
from roshi_core.knowledge.genes.reference import current_symbols
from roshi_core.knowledge.states import STATE_GENES
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Source
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters
from roshi_core.model.states import State, builtin_states
from roshi_core.read.load import dataset_from_anndata, load_dataset
from roshi_core.read.markers.load import load_states
from roshi_core.read.recipes.recipe_file import recipe_to_yaml
from roshi_core.rerun import rerun
from roshi_core.support.errors import InputError
from roshi_core.support.folders import demo_path

BUILTIN = builtin_states()
PANEL = Panel.of(
    [
        CellType(name="T", markers=("CD3D", "CD3E", "CD3G", "CD2", "IL32", "NKG7")),
        CellType(name="CD8", parent="T", markers=("CD8A", "CD8B", "CCL5", "GZMK", "GZMA")),
        CellType(name="CD4", parent="T", markers=("IL7R", "CCR7", "LTB", "LDHB", "MAL")),
        CellType(name="B", markers=("MS4A1", "CD79A", "CD79B", "TCL1A", "CD74")),
    ]
)
RECIPE = Recipe(panel=PANEL, method="paper")


@pytest.fixture(scope="module")
def cells():
    whole = ad.read_h5ad(demo_path())
    return whole[:300, whole.X.getnnz(axis=0) >= 3].copy()


def share(dataset, name, cells=slice(None)):
    return call_state(dataset, Recipe(), BUILTIN[name]).cells[cells].mean()


def test_the_lists_hold_current_symbols():
    assert {*STATE_GENES, *(gene for state in BUILTIN.values() for gene in state.genes)} <= {*current_symbols("human")}


def test_a_score_is_the_mean_weight_of_the_ranks():
    counts = np.random.default_rng(0).negative_binomial(1, 0.6, (40, 400)).astype(np.float32)
    dataset = dataset_from_anndata(ad.AnnData(counts, var=pd.DataFrame(index=[f"g{n}" for n in range(400)])))
    weights = np.clip(1 - (rankdata(-counts, axis=1) - 1) / 50, 0, 1) * (counts > 0)
    state = State(name="x", genes=(*(f"g{n}" for n in range(12)), "absent"))
    call = call_state(dataset, Recipe(), state)
    np.testing.assert_allclose(call.scores, weights[:, :12].mean(axis=1), atol=1e-6)
    assert call.missing == ("absent",)


def test_the_thresholds_hold_in_resting_and_in_stimulated_blood(demo):
    assert 0 < share(demo, "Cell cycle") < 0.01
    assert max(share(demo, name) for name in ("Interferon response", "Stress and dissociation", "Hypoxia")) < 0.04
    kang = ad.read_h5ad(demo_path("kang_ifnb"))
    stimulated = (kang.obs["condition"] == "stimulated").to_numpy()
    assert share(dataset_from_anndata(kang), "Interferon response", ~stimulated) < 0.05
    # Alone, so that there are no resting cells to stand out from.
    assert share(dataset_from_anndata(kang[stimulated].copy()), "Interferon response") > 0.85


def test_the_cell_cycle_marks_another_studys_mitotic_cells(shared):
    tumour = load_dataset(Source((shared / "labelled" / "wu_tcells.h5ad",)))
    mitotic = tumour.obs["label"].str.contains("Mitosis").to_numpy(bool)
    assert share(tumour, "Cell cycle", mitotic) > 0.9
    assert share(tumour, "Cell cycle", ~mitotic) < 0.01


def test_too_few_genes_give_no_call_and_a_warning(cells):
    few = cells[:, ~cells.var_names.isin(BUILTIN["Hypoxia"].genes[3:])].copy()
    with pytest.warns(UserWarning, match="“Hypoxia” cannot be scored"):
        roshi_core.annotate(few, recipe=RECIPE, states=["hypoxia", "Cytotoxicity"])
    assert few.obs["roshi_state:Hypoxia"].isna().all()
    assert set(few.obs["roshi_state:Cytotoxicity"]) == {"yes", "no"}
    methods = state_methods(dataset_from_anndata(few), RECIPE.with_states(*BUILTIN.values()))
    assert "Cytotoxicity (10 of 10 genes of Roshi's model-written list" in methods
    assert "Hypoxia" not in methods


def test_a_state_splits_the_counts_and_changes_no_label(cells):
    dataset, state = dataset_from_anndata(cells), BUILTIN["Cytotoxicity"]
    recipe = RECIPE.replace(filters=Filters(min_genes=600))
    annotation = annotate_dataset(dataset, recipe.with_states(state))
    np.testing.assert_array_equal(annotation.codes, annotate_dataset(dataset, recipe).codes)
    call = call_state(dataset, recipe, state)
    np.testing.assert_array_equal(call.groups.isna(), annotation.cells_of("filtered"))
    assert state_by_type(annotation, call).loc["T", "in_state"] == (call.cells & annotation.cells_of("T")).sum() > 0


def test_the_command_gives_the_recipes_states_after_the_usual_columns(cells, tmp_path):
    cells.write_h5ad(data := tmp_path / "cells.h5ad")
    recipe = RECIPE.with_states(BUILTIN["Cytotoxicity"].replace(threshold=0.6), *load_states({"T/NK": "CD2, CD7"}))
    (tmp_path / "recipe.yaml").write_text(recipe_to_yaml(recipe), "utf-8")
    (tmp_path / "own.gmt").write_text("Antigen\thttp://example.org\tHLA-DRA\tHLA-DRB1\tCD74\n")
    command = ["annotate", str(data), "--recipe", str(tmp_path / "recipe.yaml"), "--state", str(tmp_path / "own.gmt")]
    assert CliRunner().invoke(main, [*command, "-o", str(tmp_path / "out.csv")]).exit_code == 0
    written, expected = pd.read_csv(tmp_path / "out.csv"), state_table(dataset_from_anndata(cells), recipe)
    assert list(written)[:6] == ["cell", "label", "major", "status", "decided_by", "ontology_id"]
    assert [name for name in written if "state" in name] == [*expected, "state:Antigen", "state_score:Antigen"]
    for table in (written, rerun(tmp_path / "recipe.yaml", data)):
        assert list(table["state:Cytotoxicity"]) == list(expected["state:Cytotoxicity"])
    assert CliRunner().invoke(main, [*command, "-o", str(tmp_path / "out.h5ad")]).exit_code == 0
    assert list(ad.read_h5ad(tmp_path / "out.h5ad").obs["roshi_state:T_NK"]) == list(expected["state:T/NK"])


def test_an_unknown_state_is_refused():
    with pytest.raises(InputError, match="neither a file nor a built-in state"):
        load_states("sleepy")


def test_a_sample_that_lacks_the_genes_has_no_call(cells, tmp_path):
    state = BUILTIN["Cytotoxicity"]
    cells.write_h5ad(tmp_path / "whole.h5ad")
    cells[:, ~cells.var_names.isin(state.genes[2:])].copy().write_h5ad(tmp_path / "cut.h5ad")
    call = call_state(load_dataset(Source((tmp_path / "whole.h5ad", tmp_path / "cut.h5ad"))), Recipe(), state)
    assert np.count_nonzero(call.groups.isna()) == 300
    assert "no score in 300 cells" in call.note


def test_a_learnt_state_has_no_genes_of_its_cells_lineage_and_the_best_threshold(cells):
    is_b = (cells.obs["source_label"] == "B").to_numpy()
    is_t = cells.obs["source_label"].str.endswith(" T").to_numpy()
    chosen, planted = is_t & (np.arange(cells.n_obs) % 3 == 0), ["MKI67", "TOP2A", "CDK1", "BIRC5", "TYMS"]
    counts = pd.DataFrame(cells.X.toarray(), cells.obs_names, cells.var_names).assign(**dict.fromkeys(planted, 0.0))
    counts.loc[chosen, planted] = np.random.default_rng(0).poisson(2, (chosen.sum(), len(planted)))
    dataset = dataset_from_anndata(ad.AnnData(counts.astype(np.float32)))
    annotation = annotate_dataset(dataset, RECIPE)
    genes = state_genes(dataset, annotation, chosen)
    assert set(genes[:5]) == set(planted)
    assert not {"CD3D", "CD3E", "IL32"} & set(genes)
    state = fitted_state(dataset, annotation, chosen, State(name="Cycling", genes=planted))
    np.testing.assert_array_equal(call_state(dataset, RECIPE, state).cells, chosen)
    with pytest.raises(InputError, match="Too few genes"):
        state_genes(dataset, annotation, np.roll(is_b, 1) & ~is_b & ~chosen)
