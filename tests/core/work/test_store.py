import os
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from roshi_core.model.dataset import Source
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.result import Origin, Result
from roshi_core.model.settings import Filters
from roshi_core.support.errors import InputError
from roshi_core.work.saved import store as store_module
from roshi_core.work.saved.store import WorkStore
from roshi_core.work.saved.work import Edit
from roshi_ui.state.autosave import Autosave
from roshi_ui.state.workspace import Workspace


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("ROSHI_HOME", str(tmp_path))
    return WorkStore("ada")


@pytest.fixture
def open_tab(store, demo, pbmc_recipe):
    def open_(work=None, dataset=demo):
        done = work.edits(work.record.done) if work else [Edit(pbmc_recipe, "Opened")]
        workspace = Workspace(dataset, done)
        workspace.autosave = Autosave(store, workspace, work)
        workspace.on_change = workspace.autosave.save
        return workspace

    return open_


def set_min_genes(workspace, number):
    workspace.edit(workspace.recipe.replace(min_genes=number), f"Set {number}")


def last_edits(store):
    return [work.record.done[-1].description for work in store.recent()]


def test_disk_follows_any_run_of_edits_undo_and_redo(store, open_tab, demo):
    tab, rng = open_tab(), random.Random(0)
    set_min_genes(tab, 1)
    for step in range(70):
        cells = rng.sample(list(demo.unique_names[:9]), 3)
        label = tab.recipe.with_manual_label(cells, f"γδ {step}")
        rng.choice([tab.undo, tab.redo, *[lambda label=label: tab.edit(label, "Labelled")] * 4])()
        [work] = store.recent()
        assert work.edits(work.record.done[-1:]) == tab.done[-1:]
        assert work.edits(work.record.undone) == tab.undone
    assert len(tab.done) > 30
    assert work.edits(work.record.done) == tab.done
    assert work.source == demo.source


def test_an_edit_of_one_marker_stores_one_type_and_undone_edits_leave_no_files(store, open_tab):
    tab = open_tab()
    types = [CellType(name=f"T{t}", markers=[f"GENE{t}-{g}" for g in range(130)]) for t in range(60)]
    tab.edit(tab.recipe.with_panel(Panel.of(types)), "Large panel")
    [work] = store.recent()

    def stored_bytes():
        return sum(path.stat().st_size for path in work.folder.iterdir())

    before = stored_bytes()
    tab.edit(tab.recipe.with_panel(tab.recipe.panel.update("T7", markers=types[7].markers[1:])), "One marker")
    assert 0 < stored_bytes() - before < before / 10
    first, second = work.edits(store.recent()[0].record.done[-2:])
    assert first.recipe.panel["T8"] is second.recipe.panel["T8"]
    assert second.recipe == tab.recipe
    files = len(list(work.folder.iterdir()))
    tab.undo()
    set_min_genes(tab, 1)
    assert len(list(work.folder.iterdir())) == files - 2


def test_results_follow_cell_names_and_are_dropped_for_other_data(store, open_tab, demo):
    table = pd.DataFrame({"cluster": pd.Categorical(np.arange(demo.n_cells) % 7).rename_categories(str)})
    origin = Origin(methods="Leiden.", options={"resolution": 0.5}, filters=Filters(min_genes=3))
    chances = np.random.default_rng(0).random((demo.n_cells, 3)).astype(np.float16)
    open_tab().set_result("clusters", Result(table, origin, {"chances": chances}, {"notes": ["one"]}))
    [work] = store.recent()
    pd.testing.assert_frame_equal(work.results(demo)["clusters"].table, table)
    turned = work.results(replace(demo, cell_names=demo.cell_names[::-1]))["clusters"]
    assert turned.table["cluster"].tolist() == table["cluster"].tolist()[::-1]
    np.testing.assert_array_equal(turned.arrays["chances"], chances[::-1], strict=True)
    assert (turned.origin, turned.details) == (origin, {"notes": ["one"]})
    assert work.results(replace(demo, cell_names=demo.cell_names + "x")) == {}


def test_two_tabs_on_the_same_work_both_keep_their_edits(store, open_tab):
    first = open_tab()
    set_min_genes(first, 1)
    second = open_tab(store.find(first.autosave.work_id))
    set_min_genes(second, 2)
    assert last_edits(store) == ["Set 2"]
    assert store.find(first.autosave.work_id).record.done[-1].description == "Set 1"
    set_min_genes(first, 3)
    assert last_edits(store) == ["Set 3", "Set 2"]
    set_min_genes(second, 4)
    assert last_edits(store) == ["Set 4", "Set 3"]
    store.delete(store.find(second.autosave.work_id))
    assert last_edits(store) == ["Set 3"]


def test_another_person_finds_nothing(store, open_tab):
    tab = open_tab()
    set_min_genes(tab, 1)
    assert WorkStore("grace").recent() == []
    assert WorkStore("grace").find(tab.autosave.work_id) is None


def test_a_failed_write_leaves_the_earlier_state_and_is_tried_again(store, open_tab, monkeypatch):
    tab = open_tab()
    set_min_genes(tab, 1)

    def half_written(path, content):
        path.write_text(content[:10].decode())
        if b"saved_at" in content:
            raise OSError(28, "No space left on device")
        return path.write_text(content.decode(), encoding="utf-8")

    with monkeypatch.context() as full_disk:
        full_disk.setattr(Path, "write_bytes", half_written)
        set_min_genes(tab, 2)
    [work] = store.recent()
    assert work.edits(work.record.done)[-1].recipe.min_genes == 1
    assert "No space left" in tab.autosave.problem
    tab.autosave.save_if_changed(tab)
    assert (last_edits(store), tab.autosave.problem) == (["Set 2"], None)


def test_deleting_removes_earlier_states_and_the_upload_once_no_work_uses_it(store, open_tab, demo, tmp_path):
    upload = store.keep_upload("cells.h5ad", b"cells")
    dataset = replace(demo, source=Source((upload,)))
    set_min_genes(open_tab(dataset=dataset), 1)
    set_min_genes(open_tab(store.recent()[0], dataset), 2)
    set_min_genes(open_tab(dataset=dataset), 3)
    store.delete(store.recent()[0])
    assert upload.exists()
    store.delete(store.recent()[0])
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_an_upload_that_an_open_tab_uses_outlives_its_work(store, open_tab, demo):
    upload = store.keep_upload("cells.h5ad", b"cells")
    set_min_genes(open_tab(dataset=replace(demo, source=Source((upload,)))), 1)
    store.delete(store.recent()[0], {upload})
    os.utime(upload.parent, (0, 0))
    store.tidy({upload})
    assert upload.exists()
    store.tidy()
    assert not upload.exists()


def test_deleting_work_leaves_a_file_that_was_opened_in_place(store, open_tab, demo, tmp_path):
    (tmp_path / "mine.h5ad").write_text("cells")
    set_min_genes(open_tab(dataset=replace(demo, source=Source((tmp_path / "mine.h5ad",)))), 1)
    store.delete(store.recent()[0])
    assert (tmp_path / "mine.h5ad").exists()


def test_tidying_spares_current_work_and_its_upload(store, open_tab, demo, monkeypatch):
    monkeypatch.setattr(store_module, "KEPT_EARLIER_STATES", 0)
    used, unused, fresh = (store.keep_upload("a.csv", content) for content in (b"1", b"2", b"3"))
    dataset = replace(demo, source=Source((used,)))
    first = open_tab(dataset=dataset)
    set_min_genes(first, 1)
    [earlier] = store.recent()
    set_min_genes(open_tab(earlier, dataset), 2)
    for upload in (used, unused):
        os.utime(upload.parent, (0, 0))
    store.tidy()
    assert [path.exists() for path in (used, unused, fresh, earlier.folder)] == [True, False, True, False]
    assert store.find(earlier.id).record.done[-1].description == "Set 2"
    set_min_genes(first, 3)
    assert len(store.recent()[0].edits(store.recent()[0].record.done)) == 3


@pytest.mark.parametrize("name", ["../../x.csv", "..\\x.csv", "..", "γ" * 300 + ".csv"])
def test_an_upload_stays_in_its_folder_whatever_its_name(store, tmp_path, name):
    path = store.keep_upload(name, b"content")
    assert path.resolve().parent.parent == (tmp_path / "work/visitor-ada/uploads").resolve()
    assert path.read_bytes() == b"content"


def test_damaged_work_gets_a_message(store, open_tab):
    set_min_genes(open_tab(), 1)
    [work] = store.recent()
    (work.folder / work.record.done[-1].recipe).write_text("{")
    with pytest.raises(InputError, match="damaged"):
        work.edits(work.record.done)
