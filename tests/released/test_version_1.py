"""What release 0.1.0 stored opens whole. The files in v1 never change."""

import json
import shutil
from pathlib import Path

import anndata as ad
import numpy as np
import pandas as pd
import pytest

import roshi_core
from roshi_core.methods.immclassifier.library import load_reference
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Source
from roshi_core.model.settings import Filters
from roshi_core.read.load import load_dataset
from roshi_core.read.markers.load import load_panel
from roshi_core.read.markers.panel_yaml import panel_to_yaml, read_yaml
from roshi_core.read.recipes.recipe_file import read_recipe_file, recipe_to_yaml
from roshi_core.work.saved.store import WorkStore
from roshi_ui.state.resuming import _restored

V1 = Path(__file__).parent / "v1"
PERSON = "0123456789abcdef01234567"
SAMPLES = (V1 / "first.h5ad", V1 / "second.h5ad")
EXPECTED = pd.read_csv(V1 / "expected.csv", dtype=str)


@pytest.fixture(scope="module")
def dataset():
    return load_dataset(Source(SAMPLES))


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("ROSHI_HOME", str(tmp_path))
    [record] = shutil.copytree(V1 / "work", tmp_path / "work").rglob("work.json")
    record.write_text(json.dumps(json.loads(record.read_bytes()) | {"paths": list(map(str, SAMPLES))}))
    return WorkStore(PERSON)


def assert_same_decisions(dataset, recipe):
    """The pooled method's own labels improve between releases; what the user decided does not change."""
    table = annotate_dataset(dataset, recipe).table().astype(str)
    manual = (EXPECTED["decided_by"] == "manual").to_numpy()
    assert manual.sum() > 40
    np.testing.assert_array_equal(table["decided_by"] == "manual", manual)
    np.testing.assert_array_equal(table["label"][manual], EXPECTED["label"][manual])
    np.testing.assert_array_equal(table["label"] == "filtered", EXPECTED["label"] == "filtered")
    assert recipe.filters == Filters(min_genes=450, max_mitochondrial_share=0.05)
    assert recipe.panel == load_panel(str(V1 / "panel.yaml"))


def test_a_recipe_keeps_its_decisions_and_is_written_in_the_latest_version(dataset, tmp_path):
    recipe = read_recipe_file(V1 / "recipe.yaml").recipe
    assert_same_decisions(dataset, recipe)
    (tmp_path / "again.yaml").write_text(recipe_to_yaml(recipe, dataset.source), "utf-8")
    again = read_recipe_file(tmp_path / "again.yaml")
    assert (again.roshi_recipe, again.recipe) == (3, recipe)


def test_a_recipe_of_the_papers_method_keeps_every_setting():
    file = read_recipe_file(V1 / "every_setting.yaml")
    recipe = file.recipe
    assert (file.reading.matrix, file.reading.species) == ("X", "human")
    assert (recipe.method, recipe.min_genes, recipe.voting_neighbours) == ("paper", 3, 6)
    assert [(level.p_value, level.ratio) for level in map(recipe.thresholds, (None, "T cell"))] == [
        (0.01, 0.2),
        (1e-5, 0.5),
    ]
    assert not recipe.panel["γδ T"].enabled


def test_a_panel_needs_version_2_only_for_what_version_1_lacks():
    panel = load_panel(str(V1 / "panel.yaml"))
    assert panel.path("Naive CD4 T cell") == ("T cell", "CD4 T cell", "Naive CD4 T cell")
    assert panel_to_yaml(panel) == (V1 / "panel.yaml").read_text("utf-8")
    newer = panel.update("CD4 T cell", stands_alone=True)
    assert panel_to_yaml(newer).startswith("version: 2\n")
    assert read_yaml(panel_to_yaml(newer)).panel() == newer


def test_a_reference_still_classifies():
    reference = load_reference(V1 / "reference.npz")
    assert reference.values.shape == (len(reference.codes), len(reference.genes))
    cells = ad.read_h5ad(SAMPLES[0])
    roshi_core.classify(cells, references=[V1 / "reference.npz"], key_added="again")
    were_b_cells = (EXPECTED["classifier_label"][: cells.n_obs] == "B cell").to_numpy()
    assert (cells.obs["again"][were_b_cells] == "B cell").mean() > 0.8


def test_saved_work_keeps_its_history_and_results_also_when_saved_again(store, dataset):
    for version in (1, 3):
        [work] = store.recent()
        assert (work.record.version, work.source) == (version, dataset.source)
        done, undone, found = work.edits(work.record.done), work.edits(work.record.undone), work.results(dataset)
        assert [edit.description for edit in (*done, *undone)] == [
            "Opened first and second",
            "Added Cycling T/NK",
            "Changed the filters",
            "Changed thresholds",
            "Labelled cells",
            "Method: Paper",
        ]
        assert_same_decisions(dataset, done[-1].recipe)
        assert (done[1].recipe.filters, done[-2].recipe.given_labels) == (Filters(), ())
        assert undone[0].recipe.thresholds("T cell").ratio == 0.5
        results = {"clusters": "cluster", "copy_number": "cnv_status", "classifier": "classifier_label"}
        for maker, column in results.items():
            assert found[maker].table[column].astype(object).fillna("").tolist() == EXPECTED[column].fillna("").tolist()
            assert found[maker].origin.filters == done[-1].recipe.filters
            assert not found[maker].as_of(annotate_dataset(dataset, done[-1].recipe)).stale
            assert "filters" in found[maker].as_of(annotate_dataset(dataset, done[1].recipe)).stale
        assert found["classifier"].origin.options == {"references": ["pbmc3k"], "rule": "path", "confidence": 0.5}
        assert "175 normal cells" in found["copy_number"].origin.methods
        assert found["copy_number"].table["cnv_clone"].cat.categories.empty
        store.writer(work).save(dataset, done, undone, found, None)


def test_the_app_names_the_cells_of_old_work_anew_so_that_their_labels_can_be_cleared(store):
    workspace = _restored(store.recent()[0], lambda *_: None)
    assert_same_decisions(workspace.dataset, workspace.recipe)
    every_cell = workspace.dataset.keys_of(slice(None))
    for recipe in (workspace.recipe, workspace.undone[0].recipe):
        assert recipe.given_labels
        assert not recipe.without_given_labels(every_cell).given_labels
