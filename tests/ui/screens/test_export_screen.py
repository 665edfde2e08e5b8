import pytest

from roshi_core.model.settings import ReadOptions
from roshi_core.read.recipes.recipe_file import recipe_to_yaml
from roshi_core.support.folders import user_folder
from roshi_ui.screens.export import downloads


def button(app, label):
    [found] = [button for button in app.button if button.label == label]
    return found


@pytest.fixture
def app(open_screen):
    return open_screen("export")


def test_a_recipe_loads_with_its_way_of_reading(app, tmp_path):
    workspace = app.session_state["workspace"]
    recipe = workspace.recipe.with_manual_label(workspace.dataset.keys_of(range(3)), "**a**").replace(method="paper")
    source = type(workspace.dataset.source)(workspace.dataset.source.paths, ReadOptions(species="human"))
    (tmp_path / "r.yaml").write_text(recipe_to_yaml(recipe, source), encoding="utf-8")
    app.text_input(key="recipe-path").set_value(str(tmp_path / "r.yaml")).run()
    button(app, "Use this recipe").click().run()
    loaded = app.session_state["workspace"]
    assert (loaded.recipe, loaded.dataset.source, loaded.annotation.counts["**a**"]) == (recipe, source, 3)
    assert "in use" in app.success[0].value


def test_manual_labels_made_on_other_data_are_left_out_and_loading_can_be_undone(app, tmp_path):
    workspace = app.session_state["workspace"]
    before = workspace.recipe
    recipe = before.with_manual_label([f"{workspace.dataset.cell_names[0]}@0123abcd"], "mine").replace(min_genes=2)
    (tmp_path / "r.yaml").write_text(recipe_to_yaml(recipe), encoding="utf-8")
    app.text_input(key="recipe-path").set_value(str(tmp_path / "r.yaml")).run()
    button(app, "Use this recipe").click().run()
    assert workspace.recipe == before.replace(min_genes=2)
    workspace.undo()
    assert workspace.recipe == before


def test_a_newer_recipe_is_refused_and_the_work_stays(app, tmp_path):
    (tmp_path / "r.yaml").write_text("roshi_recipe: 99")
    app.text_input(key="recipe-path").set_value(str(tmp_path / "r.yaml")).run()
    assert "newer release" in app.error[0].value
    assert len(app.session_state["workspace"].done) == 1


def test_a_download_that_fails_says_why_and_leaves_no_file(app, monkeypatch):
    def full_disk(path, *arguments, **options):
        path.write_bytes(b"half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(downloads, "write_h5ad", full_disk)
    button(app.run(), "AnnData (.h5ad)").click().run()
    job = app.session_state["workspace"].jobs["download-AnnData (.h5ad)"]
    job.wait()
    assert "No space left" in job.error
    assert not list(user_folder("cache").glob("download-*/*.h5ad"))
