"""What saved work keeps when the files under it change."""

import shutil
from pathlib import Path

import anndata as ad
import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from roshi_core.analysis.evaluation.known import read_known_labels, table_columns
from roshi_core.model.dataset import Source
from roshi_core.model.decisions import KnownLabels
from roshi_core.work.open_datasets import shared_dataset
from roshi_core.work.saved.store import WorkStore
from roshi_core.work.saved.work import MAX_UNDO, Edit
from roshi_ui.state.autosave import Autosave
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.focus import focus_on

FIRST = Path(__file__).parents[2] / "released" / "v1" / "first.h5ad"


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("ROSHI_HOME", str(tmp_path / "home"))
    return WorkStore("ada")


def reopened(store, workspace, meanwhile=lambda: None):
    """The workspace and the notices of a new tab whose address names this work."""
    (autosave := Autosave(store, workspace)).save(workspace)
    meanwhile()
    app = AppTest.from_string("from roshi_ui.state.resuming import tab_is_ready\ntab_is_ready()", default_timeout=180)
    app.session_state["visitor"], app.query_params["work"] = "ada", autosave.work_id
    assert not app.run().exception
    notices = app.session_state.get("notices", {})
    return app.session_state["workspace"], " ".join(notice.message for notice in notices.values())


def test_a_replaced_file_is_reported_and_the_saved_work_stays_whole(store, tmp_path, pbmc_recipe):
    path = Path(shutil.copy(FIRST, tmp_path))
    dataset = shared_dataset(Source((path,)))
    recipe = pbmc_recipe.with_manual_label(dataset.keys_of(slice(90, 120)), "Mine")
    workspace = Workspace(dataset, [Edit(recipe, "Opened")])
    now, notices = reopened(store, workspace, lambda: ad.read_h5ad(FIRST)[:100].copy().write_h5ad(path))
    assert "they had 160 cells, and now have 100" in notices
    assert "20 of the 30 manually labelled cells" in notices
    now.edit(now.recipe.replace(min_genes=2), "Edited")
    latest = [work.edits(work.record.done[-1:])[0].recipe for work in store.recent()]
    assert [len(recipe.given_labels[0].cells) for recipe in latest] == [10, 30]


def test_tables_and_known_labels_outlive_their_files(store, tmp_path, pbmc_recipe):
    cells, tables = ad.read_h5ad(FIRST).obs_names, [tmp_path / f"{name}.csv" for name in ("donors", "ages", "known")]
    pd.DataFrame({"cell": cells, "donor": ["a", "b"] * 80}).to_csv(tables[0], index=False)
    pd.DataFrame({"donor": ["b", "a"], "age": [61, 35]}).to_csv(tables[1], index=False)
    pd.DataFrame({"cell": cells[:2], "type": ["T", "B"]}).to_csv(tables[2], index=False)
    dataset = shared_dataset(Source((FIRST,), metadata=tuple(tables[:2])))
    known = KnownLabels(table=read_known_labels(tables[2], dataset), column="type (your file)")
    workspace = Workspace(dataset, [Edit(pbmc_recipe.replace(known_labels=known), "Opened")])
    now, notices = reopened(store, workspace, lambda: [table.unlink() for table in tables])
    assert (notices, now.dataset.obs["age"].tolist()) == ("", [35, 61] * 80)
    assert list(table_columns(now.recipe.known_labels.table, now.dataset)[known.column].dropna()) == ["T", "B"]


def test_moving_between_foci_keeps_redo_and_a_restart_keeps_all_undo(store, pbmc_recipe):
    workspace = Workspace(shared_dataset(Source((FIRST,))), [Edit(pbmc_recipe.replace(method="paper"), "Opened")])
    for number in range(MAX_UNDO + 5):
        workspace.edit(workspace.recipe.replace(min_genes=number % 3 + 1), f"Set {number}")
    focus_on(workspace, np.arange(160) < 50)
    focus = workspace.open_focus
    workspace.edit(workspace.recipe.replace(min_genes=9), "Last")
    workspace.undo()
    workspace.go_to(None)
    workspace.go_to(focus)
    now, _ = reopened(store, workspace)
    assert (len(now.done), [edit.description for edit in now.undone], now.open_focus) == (MAX_UNDO, ["Last"], focus)
