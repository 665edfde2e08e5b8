import numpy as np
import pytest

from roshi_core.model.dataset import Source
from roshi_core.model.settings import Filters
from roshi_core.read.load import dataset_from_anndata, load_dataset
from roshi_core.support.folders import demo_path
from roshi_core.work.choose_recipe import choose_recipe
from roshi_core.work.saved.store import WorkStore


@pytest.fixture(scope="module")
def tumour():
    return load_dataset(Source((demo_path("oligodendroglioma"),)))


@pytest.fixture(autouse=True)
def quick_umap(monkeypatch):
    """UMAP has its own tests, and takes long to compile."""
    monkeypatch.setattr("roshi_core.methods.copy_number.review.map_of_points", lambda points, progress: points[:, :2])


def show(app, tab):
    app.session_state["copy-number-tab"] = tab
    app.run()
    assert not app.exception


def run_check(app):
    workspace = app.session_state["workspace"]
    app.button(key="run-copy_number").click().run()
    workspace.jobs["copy_number"].wait()
    show(app, "Calls")
    return workspace


def test_one_click_on_the_tumour_demo_finds_the_tumour_and_a_wrong_label_can_be_mended(open_screen, tumour):
    recipe = choose_recipe(tumour)
    # With no type marked, every tumour cell contradicts its label.
    for name in recipe.panel.names:
        recipe = recipe.with_panel(recipe.panel.update(name, may_be_malignant=False))
    app = open_screen("copy_number", tumour, recipe)
    workspace = run_check(app)
    table = workspace.results["copy_number"].table
    called = (table["cnv_status"] == "cnv").to_numpy()
    assert (called == tumour.obs["source_label"].str.startswith("malignant")).mean() > 0.97
    assert "The normal cells were those labelled" in workspace.results["copy_number"].origin.methods
    assert app.dataframe[0].value["CNV"].sum() == called.sum()
    workspace.jobs["copy_number_map"].wait()
    assert np.isfinite(workspace.jobs["copy_number_map"].result).all()

    show(app, "Genome heatmap")
    losses = app.dataframe[0].value.query("Change == 'loss' and Chromosome == 1")
    assert set(losses["Clone"]) == set(table["cnv_clone"].cat.categories)

    show(app, "Calls")
    assert app.dataframe[0].value["Disagree"].sum() == called.sum()
    app.button(key="select-disagreeing").click()
    show(app, "Calls")
    assert (workspace.selection == called).all()
    app.button(key="label-malignant").click()
    show(app, "Calls")
    assert (workspace.annotation.is_given == called).all()
    assert app.success
    assert not app.warning

    workspace.edit(workspace.recipe.replace(filters=Filters(min_genes=int(np.median(tumour.genes_per_cell)))), "")
    show(app, "Calls")
    assert "stale" in app.warning[-1].value
    assert app.dataframe[0].value["CNV"].sum() == (called & ~workspace.annotation.cells_of("filtered")).sum()
    workspace.undo()
    show(app, "Calls")
    assert not app.warning

    # As after a restart.
    WorkStore("someone").writer().save(tumour, workspace.done, [], workspace.results, None)
    workspace.results, workspace.notes = WorkStore("someone").recent()[0].results(tumour), {}
    show(app, "Genome heatmap")
    assert app.dataframe[0].value.query("Change == 'loss' and Chromosome == 1").equals(losses)


def test_normal_cells_come_from_a_column_or_the_selection(open_screen, tumour):
    app = open_screen("copy_number", tumour, choose_recipe(tumour))
    app.selectbox(key="view-normal_from").select("A column").run()
    app.selectbox(key="view-normal_column").select("source_label").run()
    app.multiselect(key="normal-values").select("Oligodendrocytes (non-malignant)").run()
    assert any("23 of 184" in caption.value for caption in app.caption)
    app.session_state["workspace"].selection = np.arange(184) < 5
    app.selectbox(key="view-normal_from").select("The selection").run()
    assert "5 are chosen" in app.warning[0].value
    assert app.button(key="run-copy_number").disabled


def test_selecting_disagreements_keeps_the_selection_that_was_taken_as_normal(open_screen, tumour):
    app = open_screen("copy_number", tumour, choose_recipe(tumour))
    normal = ~tumour.obs["source_label"].str.startswith("malignant").to_numpy(bool)
    app.session_state["workspace"].selection = normal
    app.selectbox(key="view-normal_from").select("The selection").run()
    workspace = run_check(app)
    workspace.selection = ~normal
    assert (run_check(app).results["copy_number"].arrays["normal"] == normal).all()
    app.button(key="take-selection").click().run()
    assert any("The 142 cells" in caption.value for caption in app.caption)


def test_the_question_of_which_side_is_normal_is_answered_with_a_click(open_screen, leukaemia):
    dataset = dataset_from_anndata(leukaemia[leukaemia.obs["lymphocyte"]].copy())
    app = open_screen("copy_number", dataset, choose_recipe(dataset))
    assert not run_check(app).results
    next(button for button in app.button if button.label == "Take T cell as normal").click().run()
    called = run_check(app).results["copy_number"].table["cnv_status"] == "cnv"
    assert (called.to_numpy() == dataset.obs["changed"]).mean() > 0.97
