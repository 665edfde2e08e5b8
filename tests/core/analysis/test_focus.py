from dataclasses import replace

import anndata
import numpy as np
import pytest

from roshi_core.analysis.focus import cells_in, focus_of, scope_of, seen_through
from roshi_core.embedding.neighbours import neighbours
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.read.load import dataset_from_anndata
from roshi_core.read.recipes.recipe_file import read_recipe_file, recipe_to_yaml
from roshi_core.support.errors import InputError
from roshi_core.support.folders import demo_path


@pytest.fixture(scope="module")
def b_cells(demo):
    return (demo.obs["source_label"] == "B").to_numpy()


@pytest.fixture(scope="module")
def recipe(demo, pbmc_recipe, b_cells):
    return pbmc_recipe.with_focus(focus_of(demo, pbmc_recipe, b_cells, "B", "B cell"))


def test_a_focus_has_the_neighbours_of_its_cells_alone_and_changes_no_label(demo, pbmc_recipe, recipe, b_cells):
    table = neighbours(demo, *scope_of(demo, recipe, recipe.foci[0]))
    alone = dataset_from_anndata(anndata.read_h5ad(demo_path())[b_cells].copy())
    expected = neighbours(alone, NeighbourSettings(source="computed"), Filters())
    np.testing.assert_array_equal(table[b_cells], np.flatnonzero(b_cells)[expected])
    assert (table[~b_cells] == -1).all()

    whole = annotate_dataset(demo, recipe)
    np.testing.assert_array_equal(whole.codes, annotate_dataset(demo, pbmc_recipe).codes)
    seen = seen_through(demo, whole, recipe.foci[0])
    np.testing.assert_array_equal(seen.cells_under(None), b_cells)
    np.testing.assert_array_equal(seen.codes[b_cells], whole.codes[b_cells])


def test_foci_nest_keep_their_names_apart_and_outlive_their_outer_one(demo, recipe, b_cells):
    outer, half = recipe.foci[0], b_cells & (np.arange(demo.n_cells) % 2 == 0)
    nested = recipe.with_focus(focus_of(demo, recipe, half, "b", outer=outer))
    assert [(step.name, step.cell_type) for step in nested.focus_path(nested.foci[1])] == [
        ("B", "B cell"),
        ("b 2", "B cell"),
    ]
    assert focus_of(demo, nested, b_cells, "Again") == outer
    assert nested.rename_type("B cell", "Bee").foci[1].cell_type == "Bee"
    left = nested.without_focus(outer)
    assert [step.name for step in left.focus_path(left.foci[0])] == ["b 2"]
    assert nested.without_focus(nested.foci[1]) == recipe
    for name, message in (("B ", "already a focus"), (" ", "characters")):
        with pytest.raises(InputError, match=message):
            nested.rename_focus(nested.foci[1], name)
    with pytest.raises(InputError, match="at least 10 cells"):
        focus_of(demo, recipe, np.arange(demo.n_cells) < 9, "Few")


def test_a_recipes_focus_finds_its_cells_in_any_order_and_goes_on_other_data(demo, recipe, b_cells, tmp_path):
    (path := tmp_path / "recipe.yaml").write_text(recipe_to_yaml(recipe), encoding="utf-8")
    file, cells = read_recipe_file(path), anndata.read_h5ad(demo_path())
    assert file.recipe_for(replace(demo))[0] == recipe
    turned = dataset_from_anndata(cells[::-5].copy())
    np.testing.assert_array_equal(cells_in(turned, file.recipe_for(turned)[0].foci[0]), b_cells[::-5])
    others = file.recipe_for(dataset_from_anndata(cells[~b_cells][:100].copy()))[0]
    assert others.foci == ()
