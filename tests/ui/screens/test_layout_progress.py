"""From a file without coordinates to its map, with the slow parts held back until the test lets them go."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from roshi_core.model.settings import Filters, UmapSettings
from roshi_ui.state import coordinates
from roshi_ui.state.workspace import Edit, Workspace


@pytest.fixture
def bare(demo):
    rows = slice(300)
    fields = {"matrix": demo.matrix[rows], "cell_names": demo.cell_names[rows], "obs": demo.obs[rows]}
    return replace(demo, **fields, embeddings={}, graph=None, other_features=demo.other_features[rows])


@pytest.fixture
def go():
    event = threading.Event()
    yield event
    event.set()


def held(go, progress):
    while not go.wait(0.01):
        progress(0.5, "Held back")


@pytest.fixture(autouse=True)
def slow_map(go, monkeypatch):
    def compute_map(dataset, settings, filters, umap, progress):
        held(go, progress)
        return np.full((dataset.n_cells, 2), 7, np.float32)

    monkeypatch.setattr(coordinates, "compute_map", compute_map)


def screen():
    import streamlit as st

    from roshi_ui.state import coordinates

    coordinates.wait_for_neighbours(st.session_state["workspace"])
    coordinates.show_layout_progress(st.session_state["workspace"])
    st.subheader("Labels")


def open_app(dataset, recipe):
    app = AppTest.from_function(screen, default_timeout=180)
    app.session_state["workspace"] = Workspace(dataset, [Edit(recipe, "Opened")])
    return app.run()


def click(app, key):
    app.button(key=key).click().run()
    assert not app.exception


def test_labels_come_on_a_draft_and_the_map_can_be_stopped_and_resumed(bare, pbmc_recipe, go):
    app = open_app(bare, pbmc_recipe)
    workspace = app.session_state["workspace"]
    assert "principal components" in coordinates.describe_map(workspace)
    assert coordinates.map_coordinates(workspace).std() > 0
    click(app, "cancel-map")
    assert not workspace.jobs["map"].running
    click(app, "layout-again")
    go.set()
    workspace.jobs["map"].wait()
    assert not {"cancel-map", "layout-again"} & {button.key for button in app.run().button}
    assert (coordinates.map_coordinates(workspace) == 7).all()


def test_new_filters_keep_the_old_map_meanwhile_and_cancel_a_stale_job(bare, pbmc_recipe, go):
    workspace = Workspace(bare, [Edit(pbmc_recipe, "Opened")])
    go.set()
    coordinates.map_coordinates(workspace)
    workspace.jobs["map"].wait()
    finished, jobs = coordinates.map_coordinates(workspace), []
    go.clear()
    for least in (500, 600):
        workspace.edit(pbmc_recipe.replace(filters=Filters(min_genes=least)), "Filtered")
        assert coordinates.map_coordinates(workspace) is finished
        jobs.append(workspace.jobs["map"])
    assert [job.running for job in jobs] == [False, True]


def test_the_files_umap_is_shown_until_something_else_is_asked_for(demo, pbmc_recipe):
    dataset = replace(demo, embeddings=dict.fromkeys(["X_pca", "X_tsne", "X_umap"], demo.embeddings["X_umap"]))
    workspace = Workspace(dataset, [Edit(pbmc_recipe, "Opened")])
    assert coordinates.file_map(workspace) == "X_umap"
    workspace.edit(pbmc_recipe.replace(neighbours=pbmc_recipe.neighbours.replace(batch_column="source_label")), "")
    assert coordinates.file_map(workspace) is None
    workspace.embedding = "X_tsne"
    assert coordinates.file_map(workspace) == "X_tsne"


def test_large_data_waits_for_its_neighbours_with_a_way_out(bare, pbmc_recipe, go, monkeypatch):
    monkeypatch.setattr(coordinates, "MIN_CELLS_TO_STORE", 100)
    monkeypatch.setattr(coordinates, "neighbours", lambda dataset, settings, filters, progress: held(go, progress))
    app = open_app(bare, pbmc_recipe)
    assert [title.value for title in app.subheader] == ["Preparing pbmc3k"]
    click(app, "cancel-neighbours")
    assert "You stopped this" in app.info[0].value
    go.set()
    click(app, "neighbours-again")
    app.session_state["workspace"].jobs["neighbours"].wait()
    assert [title.value for title in app.run().subheader] == ["Labels"]


def test_a_umap_is_a_decision_in_the_recipe_and_new_settings_start_it_again(open_screen, demo, pbmc_recipe):
    def choose(change):
        change()
        app.session_state["data-tab"] = "Map"
        assert not app.run().exception

    app = open_screen("data", demo, pbmc_recipe)
    workspace = app.session_state["workspace"]
    choose(lambda: None)
    choose(lambda: app.selectbox(key="data-embedding").select("A UMAP by umap-learn"))
    first = workspace.jobs["map"]
    choose(lambda: app.number_input(key="umap-min_dist").set_value(0.5))
    assert workspace.recipe.umap == workspace.jobs["map"].inputs[-1] == UmapSettings(min_dist=0.5)
    assert first.cancelled
    choose(workspace.undo)
    assert app.number_input(key="umap-min_dist").value == 0.3
    choose(lambda: app.selectbox(key="data-embedding").select("The file's UMAP"))
    assert (workspace.recipe.umap, coordinates.file_map(workspace)) == (None, "X_umap")
