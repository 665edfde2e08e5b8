from dataclasses import replace

import numpy as np
import pytest

from roshi_core.analysis.focus import focus_of
from roshi_core.model.decisions import GivenLabel, KnownLabels, Match
from roshi_core.model.figure import Figure
from roshi_core.model.settings import Comparison
from roshi_core.read.recipes.fit_recipe import fit_recipe


@pytest.fixture(scope="module")
def dataset(demo):
    part = demo.subset(np.arange(200))
    return replace(part, obs=part.obs.assign(donor=np.arange(200) % 4, sex=np.arange(200) % 2))


@pytest.fixture(scope="module")
def recipe(dataset, pbmc_recipe):
    focus = focus_of(dataset, pbmc_recipe, np.arange(200) >= 140, "Late").replace(batch_column="sex")
    taken = GivenLabel(label="NK cell", cells=dataset.keys_of([0, 199]), given_by="classifier", confidence=(0.6, 0.7))
    return (
        pbmc_recipe.with_focus(focus)
        .with_manual_label(dataset.keys_of(slice(130, 150)), "Mine")
        .with_given_label(taken)
        .with_figure(Figure(name="A", kind="map", focus=focus.key, types=("B cell", "unknown"), split_by="sex"))
        .with_figure(Figure(name="B", kind="map", types=("B cell",), colour_by="column", column="Late_cluster"))
        .replace(
            comparison=Comparison(sample="donor", condition="source_label", covariate="sex", within="B cell"),
            known_labels=KnownLabels(matches=[Match(column="source_label", name="B", cell_type="B cell")]),
        )
    )


def test_a_recipe_that_fits_is_left_alone(dataset, recipe):
    assert fit_recipe(recipe, dataset, ["cluster"]) == (recipe, ())


def test_cells_that_the_data_lacks_are_counted_by_kind(dataset, recipe):
    fitted, dropped = fit_recipe(recipe, dataset.subset(np.arange(145)), ["cluster"])
    assert [sentence.split(" are not")[0] for sentence in dropped] == [
        "5 of the 20 manually labelled cells",
        "1 of the 2 cells with another method's label",
        "The focus “Late” was removed: this data has 5 of its 60 cells.",
        "The figure “A” now shows all cells, since its focus is gone.",
    ]
    assert [(len(given.cells), given.confidence) for given in fitted.given_labels] == [(15, ()), (1, (0.6,))]
    assert (fitted.foci, fitted.figures[0].focus) == ((), None)


def test_what_used_a_removed_column_goes_on_without_it(dataset, recipe):
    fitted, dropped = fit_recipe(recipe, replace(dataset, obs=dataset.obs.drop(columns="sex")))
    assert (fitted.foci[0].batch_column, fitted.comparison.covariate, fitted.figures[0].split_by) == (None,) * 3
    assert (fitted.figures[1].colour_by, fitted.comparison.within, len(dropped)) == ("label", "B cell", 4)
    assert fit_recipe(recipe, replace(dataset, obs=dataset.obs.drop(columns="donor"))).recipe.comparison is None


def test_a_deleted_type_leaves_figures_comparisons_and_matches(dataset, recipe):
    fitted, dropped = fit_recipe(recipe.without_type("B cell"), dataset, ["cluster"])
    assert [figure.types for figure in fitted.figures] == [("unknown",), ()]
    assert (fitted.comparison.within, fitted.known_labels.matches) == (None, ())
    assert "The figure “B” no longer has “B cell”, and now shows all types." in dropped
    assert fit_recipe(recipe.rename_type("B cell", "Bee"), dataset, ["cluster"]).dropped == ()
