import threading

import anndata
import numpy as np
import pandas as pd
import pytest

from roshi_core.export.files import write_results
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Source
from roshi_core.model.result import Origin, Result
from roshi_core.model.settings import Filters, ReadOptions, Review
from roshi_core.read.recipes.recipe_file import recipe_to_yaml
from roshi_core.support.folders import demo_path
from roshi_core.work.start import add_samples
from roshi_ui.screens.data import opening
from roshi_ui.widgets import file_input
from tests.core.read import writers
from tests.core.read.writers import CELLS, COUNTS, LOGS, annotated, written
from tests.ui.screens.driver import settled


def finish(app):
    """Let the reading in the background end, and show its outcome."""
    if job := app.session_state["workspace"].jobs.get("opening"):
        job.wait()
    app.run()
    assert not app.exception, app.exception[0].stack_trace
    return app.session_state["workspace"]


def open_path(app, text):
    app.text_input[0].set_value(str(text))
    app.button(key="data-open").click().run()
    return finish(app)


def show_tab(app, title):
    """AppTest does not send a tab's state back as a browser does, so it is set before each run."""
    app.session_state["data-tab"] = title
    return app.run()


def notices(app):
    """The shell shows them, and AppTest runs a screen without it."""
    return " ".join(notice.message for notice in app.session_state["notices"].values() if notice.holds())


def words(app):
    return " ".join(e.value for e in (*app.markdown, *app.caption, *app.error)).replace("\\", "")


@pytest.fixture
def app(open_screen):
    return open_screen("data")


def test_filters_show_what_they_would_remove_and_follow_undo(app):
    workspace = app.session_state["workspace"]
    removed = int((workspace.dataset.matrix[:].getnnz(1) < 600).sum())
    app.number_input[0].set_value(600).run()
    assert f"would remove **{removed}** of 2,700" in words(app)
    assert workspace.recipe.filters == Filters()
    app.button(key="data-apply-filters").click().run()
    assert workspace.annotation.counts["filtered"] == removed
    assert app.number_input[0].value == 600
    workspace.undo()
    assert app.run().number_input[0].value is None
    app.number_input[0].set_value(700)  # Typed, and sent together with the click.
    app.button(key="data-apply-filters").click().run()
    assert workspace.recipe.filters == Filters(min_genes=700)
    app.number_input[0].set_value(10**6)
    app.button(key="data-apply-filters").click().run()
    assert workspace.recipe.filters == Filters(min_genes=700)


def test_a_bad_file_leaves_the_work_as_it_was(app, tmp_path):
    before = app.session_state["workspace"]
    assert open_path(app, written(annotated(writers.SCALED), tmp_path / "__a__.h5ad")) is before
    [error] = app.error
    assert r"\_\_a\_\_" in error.value
    assert "centred" in error.value


def test_an_ambiguous_file_asks(app, tmp_path):
    before = app.session_state["workspace"]
    assert open_path(app, writers.write_tenx_h5(tmp_path / "a.h5", ["hg19", "mm10"])) is before
    app.button(key="data-answer-1").click().run()
    workspace = finish(app)
    assert workspace.dataset.reading.matrix == "mm10/counts"


def test_reading_the_same_file_differently_keeps_the_work(app, tmp_path):
    corrected = LOGS * np.linspace(0.5, 2, LOGS.shape[1])
    before = open_path(app, written(annotated(corrected, layers={"counts": COUNTS}), tmp_path / "a.h5ad"))
    recipe = before.recipe.with_manual_label(before.dataset.keys_of([0, 1]), "mine")
    recipe = recipe.replace(filters=Filters(min_genes=2, min_counts=40))
    before.edit(recipe, "Edited")
    show_tab(app, "How it was read").selectbox(key="data-matrix").select("X")
    workspace = finish(show_tab(app, "How it was read"))
    assert workspace.dataset.reading.kind == "log"
    assert (workspace.recipe.filters, workspace.annotation.counts["mine"]) == (Filters(min_genes=2), 2)
    assert "limits on counts" in notices(app)
    assert "Edited" in [edit.description for edit in workspace.done]


def test_samples_harmony_and_metadata(app, tmp_path):
    tab = "Samples and metadata"
    workspace = open_path(app, ";".join(str(writers.write_triplet(tmp_path / name)) for name in "ab"))
    show_tab(app, tab).selectbox(key="data-batch").select("By “sample”")
    assert "changes the map and the neighbours used for pooling" in words(show_tab(app, tab))
    assert (workspace.recipe.neighbours.batch_column, workspace.recipe.neighbours.source) == ("sample", "computed")

    workspace.set_result("classifier", Result(pd.DataFrame({"score": np.arange(60)}), Origin(methods="")))
    pd.DataFrame({"cell": [f"b_{cell}" for cell in CELLS], "sex": "f"}).to_csv(tmp_path / "cells.csv", index=False)
    app.text_input[1].set_value(str(tmp_path / "cells.csv"))
    app.button(key="data-join").click()
    joined = finish(show_tab(app, tab))
    assert joined.dataset.obs["sex"].notna().tolist() == [False] * 30 + [True] * 30
    assert (joined.recipe, list(joined.results)) == (workspace.recipe, ["classifier"])

    joined.edit(joined.recipe.replace(neighbours=joined.recipe.neighbours.replace(batch_column="sex")), "By sex")
    for number in (2, 3):
        joined.edit(joined.recipe.replace(min_genes=number), f"Set {number}")
    joined.undo()
    show_tab(app, tab).button(key="data-no-metadata-0").click()
    alone = finish(show_tab(app, tab))
    assert "the alignment of samples" in notices(app)
    assert "sex" not in [edit.recipe.neighbours.batch_column for edit in (*alone.done, *alone.undone)]
    assert (alone.recipe.min_genes, [edit.description for edit in alone.undone]) == (2, ["Set 3"])
    alone.undo()
    assert "the alignment of samples" not in notices(app)


def test_the_map_can_be_any_of_the_files_coordinates(app, tmp_path):
    adata = annotated(obsm={"X_umap": LOGS[:, :2], "spatial": LOGS[:, 2:4]})
    workspace = open_path(app, written(adata, tmp_path / "a.h5ad"))
    assert show_tab(app, "Map").selectbox(key="data-embedding").value == "The file's UMAP"
    app.selectbox(key="data-embedding").select("The file's places in the tissue")
    show_tab(app, "Map")
    assert workspace.embedding == "spatial"


def test_a_server_for_others_limits_or_hides_the_path_box(app, tmp_path, monkeypatch):
    before = app.session_state["workspace"]
    monkeypatch.setattr(file_input, "local_root", lambda: tmp_path / "shared")
    assert open_path(app, writers.write_triplet(tmp_path / "private")) is before
    assert "leads outside" in words(app)
    monkeypatch.setattr(file_input, "paths_allowed", lambda: False)
    assert not app.run().text_input


def test_a_recipe_opens_with_its_way_of_reading_and_can_be_undone(app, tmp_path):
    before = app.session_state["workspace"]
    recipe = before.recipe.with_manual_label(before.dataset.keys_of(range(3)), "**a**").replace(method="paper")
    source = Source(before.dataset.source.paths, ReadOptions(species="human"))
    (tmp_path / "r.yaml").write_text(recipe_to_yaml(recipe, source), encoding="utf-8")
    loaded = open_path(app, tmp_path / "r.yaml")
    assert (loaded.recipe, loaded.dataset.source, loaded.annotation.counts["**a**"]) == (recipe, source, 3)
    loaded.undo()
    assert loaded.recipe == before.recipe
    other = open_path(app, f"{tmp_path / 'r.yaml'};{written(annotated(), tmp_path / 'a.h5ad')}")
    assert (other.dataset.name, other.recipe) == ("a", recipe.without_given_labels())
    assert "3 of the 3 manually labelled cells are not in this data" in notices(app)
    (tmp_path / "r.yaml").write_text("roshi_recipe: 99")
    assert open_path(app, tmp_path / "r.yaml") is other
    assert "newer release" in app.error[0].value


def test_an_export_is_continued_and_a_colleagues_changes_are_taken_one_by_one(app, tmp_path):
    first = app.session_state["workspace"]
    dataset, fresh = first.dataset, first.recipe
    theirs = fresh.with_manual_label(dataset.keys_of(range(4)), "Odd").with_manual_label(dataset.keys_of([9]), "Rare")
    annotation = annotate_dataset(dataset, theirs)
    write_results(tmp_path / "theirs.h5ad", dataset, annotation.table(), annotation)

    show_tab(app, "Another version").text_input(key="version-path").set_value(str(tmp_path / "theirs.h5ad"))
    assert "The labels of 5 cells differ" in words(settled(app, {"data-tab": "Another version"}))
    next(button for button in app.button if button.label == "Take").click()
    assert "The labels of 1 cell differ" in words(show_tab(app, "Another version"))
    assert first.recipe == fresh.with_manual_label(dataset.keys_of(range(4)), "Odd")

    continued = open_path(app, tmp_path / "theirs.h5ad")
    assert continued.recipe == theirs
    assert "Continuing the work in “theirs.h5ad”" in notices(app)
    app.session_state["notices"]["start"].offer[1]()
    assert continued.recipe == fresh


def test_a_sample_is_added_with_the_edits_that_were_made_while_it_was_read(app, tmp_path, monkeypatch):
    cells, go_on = anndata.read_h5ad(demo_path()), threading.Event()
    first = open_path(app, written(cells[:300].copy(), tmp_path / "a.h5ad"))
    monkeypatch.setattr(opening, "add_samples", lambda *arguments: go_on.wait() and add_samples(*arguments))
    app.text_input[0].set_value(str(written(cells[300:600].copy(), tmp_path / "b.h5ad")))
    app.button(key="data-add").click().run()
    is_b = (cells.obs["source_label"] == "B").to_numpy()[:600]
    first.edit(first.recipe.with_manual_label(first.dataset.keys_of(is_b[:300]), "Mine"), "Named")
    go_on.set()
    finish(app)
    joined = finish(app)
    assert (joined.dataset.n_cells, joined.recipe.given_labels) == (600, first.recipe.given_labels)
    assert joined.annotation.cells_of("Mine")[is_b].mean() > 0.9
    assert "of the 300 earlier labels changed" in notices(app)
    recipe = joined.recipe
    joined.undo()
    assert (joined.recipe, joined.news) == (recipe, "Nothing to undo")


def test_an_approval_shows_only_while_the_type_has_the_approved_cells(open_screen, demo, pbmc_recipe):
    cells = annotate_dataset(demo, pbmc_recipe).subtree_counts[name := pbmc_recipe.panel.names[0]]
    for approved in (cells, cells - 1):
        app = open_screen("annotate", demo, pbmc_recipe.with_review(Review(type=name, checked_cells=approved)))
        app.session_state["side"] = "Type"
        assert [box.value for box in app.run().checkbox if box.label == "Approved"] == [approved == cells]
