from dataclasses import replace

from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters, Thresholds


def open_tab(app, title):
    app.session_state["tune-tab"] = title
    app.run()
    assert not app.exception


def test_a_threshold_is_set_for_its_branch_and_follows_undo(open_screen, demo, pbmc_recipe):
    app = open_screen("tune", demo, pbmc_recipe)
    app.selectbox(key="view-parent").select("Subtypes of T cell").run()
    app.selectbox(key="tune-ratio").select("0.3").run()
    workspace = app.session_state["workspace"]
    assert [(b.parent, b.thresholds.ratio) for b in workspace.recipe.method_thresholds.branches] == [("T cell", 0.3)]
    workspace.undo()
    app.run()
    assert app.selectbox(key="tune-ratio").value == str(pbmc_recipe.thresholds("T cell").ratio)


def test_known_labels_are_compared_and_the_best_thresholds_applied(open_screen, demo, pbmc_recipe):
    strict = Thresholds(p_value=1e-20, ratio=0.1)
    app = open_screen("tune", demo, pbmc_recipe.with_method_thresholds(first_level=strict, subtypes=strict))
    workspace = app.session_state["workspace"]

    def accuracy():
        open_tab(app, "Known labels")
        return next(table.value for table in app.dataframe if "accuracy" in table.value)["accuracy"][0]

    assert accuracy() < 0.5
    open_tab(app, "Best thresholds")
    next(button for button in app.button if button.label == "Find the best thresholds").click()
    open_tab(app, "Best thresholds")
    workspace.jobs["tune"].wait()
    open_tab(app, "Best thresholds")
    assert app.dataframe[0].value.iloc[0]["Before the search"] == "p-value 1e-20, ratio 0.1"
    app.button(key="apply-Best per branch").click()
    open_tab(app, "Best thresholds")
    assert app.button(key="apply-Best per branch").label == "In use"
    assert accuracy() > 0.85


def test_no_types_and_no_known_labels_give_advice(open_screen, demo):
    app = open_screen("tune", replace(demo, obs=demo.obs[[]]), Recipe())
    assert "nothing to tune" in open_screen("tune", demo, Recipe()).info[0].value
    advice = {
        "Known labels": "Choose a column",
        "Best thresholds": "needs known",
    }
    for title, words in advice.items():
        open_tab(app, title)
        assert words in app.info[0].value


def test_filtered_cells_leave_the_comparison(open_screen, demo, pbmc_recipe):
    app = open_screen("tune", demo, pbmc_recipe.replace(filters=Filters(min_genes=850)))
    open_tab(app, "Known labels")
    first_level = next(table.value for table in app.dataframe if "accuracy" in table.value).iloc[0]
    assert first_level["cells"] <= (demo.genes_per_cell >= 850).sum() < demo.n_cells / 2
    assert first_level["accuracy"] > 0.85


def test_a_sample_column_is_not_taken_for_known_labels(open_screen, demo, pbmc_recipe):
    obs = demo.obs[[]].assign(**{"orig.ident": "run 1", "sort_class": demo.obs["source_label"]})
    app = open_screen("tune", replace(demo, obs=obs), pbmc_recipe)
    open_tab(app, "Known labels")
    assert app.selectbox("view-column").value == "sort_class"


def test_the_names_of_known_labels_count_no_filtered_cell(open_screen, demo, pbmc_recipe):
    app = open_screen("tune", demo, pbmc_recipe.replace(filters=Filters(min_genes=800)))
    open_tab(app, "Known labels")
    names = next(table.value for table in app.dataframe if "Means" in table.value)
    assert names["Cells"].sum() == (demo.genes_per_cell >= 800).sum() < demo.n_cells
