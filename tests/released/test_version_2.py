"""What release 0.2.0 stored opens whole. The files in v2 never change. Its data is that of v1."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Source
from roshi_core.model.settings import Filters
from roshi_core.read.load import load_dataset
from roshi_core.read.markers.load import load_panel
from roshi_core.read.recipes.recipe_file import read_recipe_file, recipe_to_yaml
from roshi_core.work.saved.store import WorkStore
from roshi_ui.state.autosave import Autosave
from roshi_ui.state.resuming import _restored

V1, V2 = Path(__file__).parent / "v1", Path(__file__).parent / "v2"
SOURCE = Source((V1 / "first.h5ad", V1 / "second.h5ad"), metadata=(V2 / "donors.csv",))
EXPECTED = pd.read_csv(V2 / "expected.csv", dtype={"cluster": str, "focus_cluster": str})


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("ROSHI_HOME", str(tmp_path))
    [record] = shutil.copytree(V2 / "work", tmp_path / "work").rglob("work.json")
    here = {"paths": list(map(str, SOURCE.paths)), "metadata": str(SOURCE.metadata[0])}
    record.write_text(json.dumps(json.loads(record.read_bytes()) | here))
    return WorkStore("0123456789abcdef01234567")


def assert_same_decisions(dataset, recipe):
    """The paper's method never changes, so its labels stand for all that was decided."""
    table = annotate_dataset(dataset, recipe.replace(method="paper")).table().astype(str)
    labels = EXPECTED["paper_label"]
    assert table["label"].tolist() == labels.replace(["Doublet", "Low quality"], "filtered").tolist()
    assert set(table["decided_by"][labels == "Low quality"]) == {"manual_low_quality"}
    assert recipe.tree.path("My γδ cells") == ("T cell", "My γδ cells")
    assert recipe.panel.types == load_panel(str(V2 / "panel.yaml")).types
    assert (recipe.panel["B cell"].negative_markers, recipe.panel["CD4 T cell"].stands_alone) == (("CD3E",), True)
    assert recipe.filters == Filters(min_genes=450)
    assert (recipe.states[1].name, recipe.states[1].threshold) == ("Cytotoxic", 0.3)
    assert recipe.review("B cell").note == "Checked by CD79A; ask about κ/λ."
    assert (recipe.comparison.sample, recipe.comparison.reference) == ("donor", "control")
    [focus], (dots, of_focus) = recipe.foci, recipe.figures
    assert (dataset.find_cells(focus.cells) >= 0).sum() == EXPECTED["focus_cluster"].count()
    assert dots.types == ("T cell", "B cell", "My γδ cells")
    assert (of_focus.focus, of_focus.split_by, of_focus.width) == (focus.key, "condition", 120)


def test_a_recipe_keeps_its_decisions_and_is_written_in_the_latest_version(tmp_path):
    dataset, file = load_dataset(SOURCE), read_recipe_file(V2 / "recipe.yaml")
    recipe, dropped = file.recipe_for(dataset)
    assert (file.metadata, dropped) == (("donors.csv",), ())
    assert_same_decisions(dataset, recipe)
    (tmp_path / "again.yaml").write_text(recipe_to_yaml(recipe, dataset.source), "utf-8")
    assert read_recipe_file(tmp_path / "again.yaml").recipe == recipe


def test_saved_work_keeps_its_history_results_and_givers_also_when_saved_again(store):
    for version in (2, 3):
        [work] = store.recent()
        workspace = _restored(work, lambda *_: None)
        assert (work.record.version, workspace.dropped) == (version, ())
        assert_same_decisions(workspace.dataset, workspace.recipe)
        descriptions = [edit.description for edit in workspace.done]
        assert descriptions[-3:] == ["Chose a comparison", "Focused on T cell", "Changed figures"]
        assert [edit.recipe.method for edit in workspace.undone] == ["paper"]
        assert workspace.open_focus.name == "T cell"

        table, taken = workspace.annotation.table(), EXPECTED["from_classifier"]
        np.testing.assert_array_equal(table["decided_by"] == "classifier", taken)
        np.testing.assert_allclose(table["confidence"][taken], EXPECTED["classifier_confidence"][taken], atol=1e-3)
        np.testing.assert_array_equal(table["decided_by"] == "doublet_check", EXPECTED["paper_label"] == "Doublet")
        assert set(table["decided_by"][table["label"] == "My γδ cells"]) == {"manual"}

        makers = {"cluster": "clusters", "focus_cluster": f"clusters_{workspace.focus_key}"}
        for column, maker in makers.items():
            stored = workspace.results[maker].table["cluster"].astype(object)
            assert stored.fillna("").tolist() == EXPECTED[column].fillna("").tolist()
        assert "1+2" in set(workspace.all_columns()["cluster"])
        assert workspace.all_columns()["doublet_status"].tolist() == EXPECTED["doublet_status"].tolist()
        Autosave(store, workspace, work).save(workspace)
