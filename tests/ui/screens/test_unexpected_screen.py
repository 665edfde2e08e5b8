import pytest

from roshi_core.analysis.unexpected.removal import remove_types
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.recipe import Recipe

TABS = ["Remove a type", "Test every type", "Groups of unknown cells", "Scattered labels"]


@pytest.fixture(autouse=True)
def wait_for_jobs(monkeypatch):
    monkeypatch.setattr("roshi_ui.state.jobs.PATIENCE_SECONDS", None)


def on_tab(app, tab):
    app.session_state["unexpected-tab"] = tab
    assert not app.run().exception
    return app


def test_a_trial_leaves_the_panel_until_it_is_switched_off(open_screen, demo, pbmc_recipe):
    app = open_screen("unexpected_types", demo, pbmc_recipe)
    app.multiselect("unexpected-removed").set_value(["B cell", "NK cell"]).run()
    workspace = app.session_state["workspace"]
    left = annotate_dataset(demo, pbmc_recipe.with_panel(pbmc_recipe.panel.without("B cell", "NK cell")))
    labels = left.table()["label"][workspace.annotation.cells_of("B cell", "NK cell")]
    shown = [float(metric.value.removesuffix("%")) / 100 for metric in app.metric]
    assert shown[:2] == pytest.approx([(labels == "unknown").mean(), (labels == "uncertain").mean()], abs=1e-3)
    assert sum(shown) == pytest.approx(1, abs=2e-3)
    assert workspace.recipe == pbmc_recipe
    assert not app.button("unexpected-off").click().run().exception
    assert [t.name for t in workspace.recipe.panel.types if not t.enabled] == ["NK cell", "B cell"]


def test_the_table_of_every_type_goes_when_the_panel_changes(open_screen, demo, pbmc_recipe):
    recipe = pbmc_recipe.with_panel(pbmc_recipe.panel.without("CD4 T cell", "CD8 T cell"))
    app = on_tab(open_screen("unexpected_types", demo, recipe), TABS[1])
    app.button("run-every type").click()
    workspace = on_tab(app, TABS[1]).session_state["workspace"]
    workspace.jobs["every type"].wait()
    assert "B cell" in on_tab(app, TABS[1]).dataframe[0].value["type"].tolist()
    workspace.edit(pbmc_recipe, "Changed")
    assert not on_tab(app, TABS[1]).dataframe


def test_a_group_becomes_a_type_unless_its_name_is_taken(open_screen, demo, pbmc_recipe):
    recipe = pbmc_recipe.with_panel(pbmc_recipe.panel.without("B cell"))
    app = on_tab(open_screen("unexpected_types", demo, recipe), TABS[2])
    workspace = app.session_state["workspace"]
    for name in ("T cell", "**a**"):
        assert workspace.recipe == recipe
        app.text_input[0].set_value(name)
        next(button for button in app.button if button.label == "Add as a new type").click()
        app.session_state["unexpected-tab"] = TABS[2]
        assert bool(app.run().exception) == (name == "T cell")
        on_tab(app, TABS[2])
    assert "MS4A1" in workspace.recipe.panel["**a**"].markers
    assert workspace.annotation.counts["**a**"] > 250


def test_the_papers_sign_of_missing_t_cells_is_pointed_out_and_can_be_selected(open_screen, demo, pbmc_recipe):
    paper = pbmc_recipe.replace(method="paper")
    app = on_tab(open_screen("unexpected_types", demo, paper.with_panel(paper.panel.without("T cell"))), TABS[3])
    assert any("among unknown or uncertain cells" in option for option in app.radio[0].options)
    app.button("scattered-select").click()
    selection = on_tab(app, TABS[3]).session_state["workspace"].selection
    assert remove_types(demo, pbmc_recipe, ["T cell"]).cells[selection].mean() > 0.8


def test_an_empty_panel_gets_words_and_its_cells_are_offered_as_groups(open_screen, demo):
    app = open_screen("unexpected_types", demo, Recipe())
    assert "no type to remove" in on_tab(app, TABS[0]).info[0].value
    assert "No label is scattered" in on_tab(app, TABS[3]).success[0].value
    on_tab(app, TABS[1]).button("run-every type").click()
    on_tab(app, TABS[1]).session_state["workspace"].jobs["every type"].wait()
    assert "nothing to remove" in on_tab(app, TABS[1]).info[0].value
    assert any("of the 2,700 unknown or uncertain cells sit" in own.value for own in on_tab(app, TABS[2]).caption)
