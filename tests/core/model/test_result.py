import numpy as np
import pandas as pd
import pytest

from roshi_core.export.methods import methods_paragraph
from roshi_core.export.results import Results
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.recipe import Recipe
from roshi_core.model.result import RELIED_ON, Origin, Result
from roshi_core.model.settings import Filters, NeighbourSettings


@pytest.fixture
def made(demo):
    """A result that used the first 100 cells, which are labelled Normal."""
    recipe = Recipe(method="paper").with_manual_label(demo.unique_names[:100], "Normal")
    table = pd.DataFrame({"cnv_status": pd.Categorical(["cnv"] * demo.n_cells), "cnv_score": 1.0})
    origin = Origin(methods="Counted.", filters=recipe.filters, types=("Normal",))
    return recipe, Result(table, origin, {RELIED_ON: np.arange(demo.n_cells) < 100})


def test_tighter_filters_take_cells_out_of_a_result_and_every_export_says_that_it_is_stale(demo, made):
    recipe, result = made
    annotation = annotate_dataset(demo, recipe.replace(filters=Filters(min_genes=800)))
    results = Results(demo, annotation, {"copy_number": result.as_of(annotation)})
    table, dropped = results.table(), demo.genes_per_cell < 800
    np.testing.assert_array_equal(table["cnv_status"], np.where(dropped, "filtered", "cnv"))
    np.testing.assert_array_equal(table["cnv_score"].isna(), dropped)
    assert set(table["copy_number_stale"]) == {"The filters have changed since it was computed."}
    assert "Counted. [This result is stale. The filters" in methods_paragraph(results)
    assert list(results.groupings()) == ["cnv_status"]


def test_only_what_a_result_used_makes_it_stale(demo, made):
    recipe, result = made
    few, many = (recipe.with_manual_label(demo.unique_names[:count], "Tumour") for count in (3, 40))
    for harmless in (recipe, few, recipe.replace(neighbours=NeighbourSettings(seed=1))):
        assert result.as_of(annotate_dataset(demo, harmless)) is result
    assert "labels" in result.as_of(annotate_dataset(demo, many)).stale
