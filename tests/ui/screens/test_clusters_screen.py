import numpy as np
import pytest

from roshi_core.analysis.clusters.partition import clusters_of_column
from roshi_core.statistics.moments import mask_key
from roshi_ui.state.workspace import Edit, Workspace
from roshi_ui.widgets.focus import focus_on
from tests.ui.screens.driver import settled


def press(app, start, place=0):
    [button for button in app.button if (button.key or "").startswith(start) or button.label == start][place].click()
    return settled(app)


@pytest.fixture
def app(open_screen, demo, pbmc_recipe):
    app = open_screen("clusters", demo, pbmc_recipe)
    app.session_state["workspace"].set_result("clusters", clusters_of_column(demo, "source_label", None))
    return settled(app)


def test_a_poor_cluster_is_set_aside_and_a_merge_can_be_taken_back(app, demo):
    workspace, source = app.session_state["workspace"], demo.obs["source_label"]
    names = list(workspace.results["clusters"].table["cluster"].cat.categories)
    press(app, "cluster-poor", names.index("B"))
    np.testing.assert_array_equal(workspace.annotation.cells_of("filtered"), source == "B")
    workspace.undo()
    settled(app).menu_button(key=f"cluster-merge-{mask_key((source == 'NK').to_numpy())}").click("CD8 T")
    settled(app)
    np.testing.assert_array_equal(workspace.all_columns()["cluster"] == "CD8 T+NK", source.isin(["CD8 T", "NK"]))
    press(app, "cluster-back")
    assert list(workspace.all_columns()["cluster"]) == list(source)


def test_a_cluster_becomes_a_type_with_markers(app, demo):
    workspace, cells = app.session_state["workspace"], (demo.obs["source_label"] == "B").to_numpy()
    workspace.edit(workspace.recipe.without_type("B cell"), "Deleted B cell")
    popover = f"cluster-name-{mask_key(cells)}-{len(workspace.done)}"
    app.session_state[popover] = True
    settled(app).text_input(key=f"cluster-typed-{mask_key(cells)}").set_value("Mine")
    app.session_state[popover] = True
    press(app, "Make a type")
    assert "CD79A" in workspace.recipe.panel["Mine"].markers
    assert workspace.annotation.cells_of("Mine")[cells].mean() > 0.9
    assert not workspace.recipe.given_labels


def test_a_focus_has_clusters_of_its_own_that_go_with_undo(app, demo):
    workspace, cells = app.session_state["workspace"], demo.obs["source_label"].isin(["B", "NK"]).to_numpy()
    focus_on(workspace, cells, "B/NK")
    press(settled(app), "run-clusters")
    np.testing.assert_array_equal(workspace.all_columns()["B_NK_cluster"].notna(), cells)
    assert workspace.all_columns()["cluster"].notna().all()
    workspace.undo()
    assert "B_NK_cluster" not in workspace.all_columns()
    workspace.redo()
    assert "B_NK_cluster" in workspace.all_columns()


def test_annotate_hides_no_selected_cell_in_a_focus_and_the_breadcrumb_leads_back(whole_app, demo, pbmc_recipe):
    app, cells = whole_app, np.arange(demo.n_cells) < 200
    app.session_state["workspace"] = workspace = Workspace(demo, [Edit(pbmc_recipe, "Opened")])
    focus_on(workspace, cells)
    workspace.selection = np.ones(demo.n_cells, bool)
    settled(app)
    np.testing.assert_array_equal(workspace.selection, cells)
    press(app, "focus-back")
    assert (workspace.focus, len(workspace.recipe.foci)) == (None, 1)


def test_one_click_takes_the_type_that_fits_from_the_atlas_and_names_the_cluster(app, demo):
    workspace, cells = app.session_state["workspace"], (demo.obs["source_label"] == "B").to_numpy()
    workspace.edit(without := workspace.recipe.without_type("B cell"), "Deleted B cell")
    [offer] = [own for own in settled(app).button if "cluster-accept" in own.key and "B cell" in own.label]
    offer.click()
    settled(app)
    assert "CD79A" in workspace.recipe.panel["B cell"].markers
    assert workspace.annotation.cells_of("B cell")[cells].all()
    assert [len(manual.cells) for manual in workspace.recipe.given_labels] == [cells.sum()]
    workspace.undo()
    assert workspace.recipe == without
