from dataclasses import replace

import anndata as ad
import numpy as np
import pandas as pd
import pytest

from roshi_core.model.decisions import Focus
from roshi_core.model.figure import Figure
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Comparison, Filters
from roshi_core.read.load import dataset_from_anndata
from roshi_ui.widgets import figure as previews

RECIPE = Recipe(method="paper", comparison=Comparison(sample="donor", condition="treatment", labels="kind"))


@pytest.fixture(scope="module")
def dataset():
    rng, donors = np.random.default_rng(0), np.repeat(np.arange(6), 60)
    treated = donors >= 3
    kinds = np.where(rng.random(360) < np.where(treated, 0.75, 0.3), "**A**", "B")
    kinds[::60] = "rare"
    levels = rng.gamma(20, 0.1, (6, 40))[donors]
    levels[treated, 7] *= 6
    obs = pd.DataFrame({"donor": donors, "treatment": np.where(treated, "drug", "vehicle"), "kind": kinds})
    genes = pd.DataFrame(index=[f"g{number}" for number in range(40)])
    return dataset_from_anndata(ad.AnnData(rng.poisson(levels).astype(np.float32), obs.rename(index=str), genes))


def on_tab(app, tab):
    app.session_state["compare-tab"] = tab
    app.run()
    assert not app.exception, app.exception[0].stack_trace
    assert not app.error
    return app


def test_the_choices_are_suggested_kept_in_the_recipe_and_undone(open_screen, dataset):
    app = open_screen("compare", dataset, Recipe(method="paper"))
    workspace = app.session_state["workspace"]
    assert [app.selectbox(f"compare-{name}").value for name in ("Samples", "With")] == ["donor", "vehicle"]
    assert workspace.recipe.comparison is None
    app.selectbox("compare-Types").select("Column kind").run()
    assert workspace.recipe == RECIPE
    table = app.dataframe[0].value.set_index("type")
    assert table.loc["**A**", "adjusted_p"] < 0.05
    assert np.isnan(table.loc["rare", "adjusted_p"])
    app.selectbox("compare-Compare").select("vehicle").run()
    assert (workspace.recipe.comparison.case, workspace.recipe.comparison.reference) == ("vehicle", "drug")
    workspace.undo()
    app.run()
    assert app.selectbox("compare-Compare").value == "drug"
    assert workspace.recipe == RECIPE


def test_genes_are_tested_and_follow_the_choices(open_screen, dataset):
    def genes():
        on_tab(app, "Genes").session_state["workspace"].jobs["compare genes"].wait()
        return on_tab(app, "Genes").dataframe[0].value.set_index("gene")["log2_fold_change"]

    app = open_screen("compare", dataset, RECIPE)
    assert genes().index[0] == "g7"
    assert genes()["g7"] > 2
    assert any("rare" in text.value and "Too few samples" in text.value for text in app.markdown)
    app.selectbox("compare-Compare").select("vehicle")
    assert genes()["g7"] < -2
    assert any("more in “vehicle” than in “drug”" in text.value for text in app.caption)


def test_a_control_that_is_not_plain_is_asked_for_and_pairing_is_offered(open_screen, dataset):
    obs = dataset.obs.assign(donor=dataset.obs["donor"] % 3, treatment=np.repeat(["young", "old"], 180))
    app = open_screen("compare", replace(dataset, obs=obs), RECIPE)
    assert not any("adjusted_p" in table.value for table in app.dataframe)
    app.selectbox("compare-Control").select("young").run()
    assert app.selectbox("compare-Compare").value == "old"
    app.button("pair-samples").click().run()
    assert app.selectbox("compare-Pairing").value == "donor"
    assert any("paired by “donor”" in text.value for text in app.caption)


@pytest.mark.parametrize("tab", ["Proportions", "Genes"])
def test_without_replicates_there_is_a_reason_and_no_p(open_screen, dataset, tab):
    recipe = RECIPE.replace(comparison=RECIPE.comparison.replace(sample="treatment"))
    app = on_tab(open_screen("compare", dataset, recipe), tab)
    assert "only one sample" in app.warning[0].value
    assert len(app.dataframe[0].value)
    assert "adjusted_p" not in app.dataframe[0].value


def test_the_results_in_an_export_are_no_conditions(open_screen, dataset):
    obs = dataset.obs[["donor"]].assign(roshi=dataset.obs["kind"], roshi_cnv_status=dataset.obs["treatment"])
    export = dataset_from_anndata(ad.AnnData(np.ones((360, 40), np.float32), obs.rename(index=str)))
    assert open_screen("compare", export, Recipe()).selectbox[0].options == ["Choose a column", "donor"]


def test_the_make_up_of_each_sample(open_screen, dataset):
    recipe = RECIPE.with_manual_label(dataset.keys_of((dataset.obs["kind"] == "B").to_numpy()), "B")
    table = on_tab(open_screen("compare", dataset, recipe), "Stacked bars").dataframe[0].value
    np.testing.assert_allclose(
        table.loc["B"], (dataset.obs["kind"] == "B").groupby(dataset.obs["donor"]).mean(), atol=1e-3
    )


@pytest.mark.parametrize(
    "changes",
    [
        {"filters": Filters(min_genes=10**6)},
        {"comparison": Comparison(sample="gone", condition="gone")},
        {"comparison": RECIPE.comparison.replace(within="gone", pairing="gone", case="gone", covariate="kind")},
    ],
)
def test_every_tab_opens_with_nothing_to_compare(open_screen, dataset, changes):
    app = open_screen("compare", dataset, RECIPE.replace(**changes))
    for tab in ("Proportions", "Genes", "Stacked bars"):
        on_tab(app, tab)


def test_only_the_cells_of_an_open_focus_are_compared(open_screen, dataset):
    cells = (dataset.obs["kind"] != "B").to_numpy()
    focus = Focus(key="some", name="Some", cells=dataset.keys_of(cells))
    app = open_screen("compare", dataset, RECIPE.with_focus(focus))
    app.session_state["workspace"].go_to(focus)
    assert on_tab(app, "Proportions").dataframe[0].value["cells"].sum() == cells.sum()


def test_a_figure_that_was_edited_keeps_its_comparison(open_screen, dataset):
    app = open_screen("figures", dataset, RECIPE)
    workspace = app.session_state["workspace"]
    app.button_group(key="figure").set_value("Proportions").run()
    app.number_input(key="figure-Proportions-width").set_value(89).run()
    workspace.edit(workspace.recipe.replace(comparison=RECIPE.comparison.replace(reference="drug")), "Turned")
    assert any("against “vehicle”" in text.value for text in app.run().caption)
    app.selectbox(key="figure-Proportions-comparison").select("vehicle against drug").run()
    assert any("against “drug”" in text.value for text in app.caption)


def test_export_warns_of_a_figure_that_cannot_be_drawn(open_screen, dataset):
    app = open_screen("export", dataset, RECIPE.with_figure(Figure(name="mine", kind="genome")))
    app.session_state["workspace"].jobs["figure problems"].wait()
    assert any("“mine”" in text.value and "profiles yet" in text.value for text in app.run().warning)


def test_the_numbers_of_a_covariate_can_be_taken_as_amounts(open_screen, dataset):
    dataset = replace(dataset, obs=dataset.obs.assign(batch=dataset.obs["donor"].astype(int) % 3 + 11))
    app = open_screen("compare", dataset, RECIPE.replace(comparison=RECIPE.comparison.replace(covariate="batch")))

    def words():
        return " ".join(element.value for element in (*app.caption, *app.markdown, *app.info))

    assert "as 3 groups" in words()
    app.selectbox("compare-covariate-as").select("Amounts, such as age").run()
    assert "as a trend" in words()


def test_figures_are_drawn_again_only_after_an_edit(open_screen, dataset, monkeypatch):
    drawn, make_figure = [], previews.make_figure
    monkeypatch.setattr(previews, "make_figure", lambda *given: drawn.append(given[1].name) or make_figure(*given))
    app = open_screen("compare", dataset, RECIPE)
    for tab in ("Proportions", "Stacked bars", "Stacked bars", "Proportions"):
        on_tab(app, tab)
    assert drawn == ["Proportions", "Stacked bars"]
    app.session_state["workspace"].edit(RECIPE.replace(filters=Filters(min_genes=35)), "Filtered")
    on_tab(app, "Proportions")
    assert drawn[2:] == ["Proportions"]


@pytest.mark.parametrize(("column", "expected"), [("sample", "sample"), ("donor", "donor"), ("library", "sample_file")])
def test_the_replicates_of_pooled_files_are_the_samples_that_they_name(open_screen, dataset, column, expected):
    files = pd.Categorical(dataset.obs["donor"].astype(int) % 2)
    joined = replace(dataset, obs=dataset.obs.rename(columns={"donor": column}).assign(sample_file=files))
    assert open_screen("compare", joined, Recipe(method="paper")).selectbox("compare-Samples").value == expected


def test_the_proportions_say_once_what_was_left_out_and_speak_of_no_change(open_screen, dataset):
    lacking = replace(dataset, obs=dataset.obs.assign(donor=dataset.obs["donor"].mask(np.arange(360) < 5)))
    words = " ".join(caption.value for caption in open_screen("compare", lacking, RECIPE).caption)
    assert (words.count("Left out"), words.count("Each dot is one"), words.count("change")) == (1, 1, 0)
