import anndata as ad
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from roshi_core.analysis.populations.mixed import mixed_lineages
from roshi_core.analysis.populations.names import best_names
from roshi_core.analysis.populations.queue import review_queue
from roshi_core.analysis.populations.teach import teach
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.pooled.populations import find_populations
from roshi_core.model.panel import CellType
from roshi_core.model.recipe import Recipe
from roshi_core.read.load import dataset_from_anndata


def authors(demo, *labels):
    return demo.obs["source_label"].isin(labels).to_numpy()


def dataset_of(demo, matrix):
    return dataset_from_anndata(ad.AnnData(sp.csr_matrix(matrix), var=pd.DataFrame(index=demo.genes.names)))


@pytest.mark.parametrize(("source", "name"), [("NK", "NK cell"), ("B", "B cell"), ("Megakaryocytes", "Platelet")])
def test_a_group_is_offered_a_type_that_the_panel_lacks(demo, source, name):
    best = best_names(demo, Recipe(), authors(demo, source)).names[0]
    assert (name in best.name, best.in_panel, best.probability > 0.5) == (True, False, True)


def test_doublets_are_mixed_and_two_types_side_by_side_are_not(demo):
    b_cells, monocytes = (np.flatnonzero(authors(demo, label))[:40] for label in ("B", "CD14 Monocytes"))
    doublets = demo.matrix[b_cells] + demo.matrix[monocytes]
    dataset = dataset_of(demo, sp.vstack([doublets, demo.matrix[np.arange(40, demo.n_cells, 2)]]))
    assert set(mixed_lineages(dataset, Recipe(), np.arange(dataset.n_cells) < 40)) == {"B cell", "Monocyte"}
    assert not mixed_lineages(demo, Recipe(), authors(demo, "B", "CD14 Monocytes"))
    codes = find_populations(demo, Recipe().neighbours, Recipe().filters).codes
    listed = np.flatnonzero(np.bincount(codes) >= 8)  # The demo's few real doublets may form a smaller one.
    assert not any(mixed_lineages(demo, Recipe(), codes == code) for code in listed)


def test_a_taught_name_reaches_like_cells_and_the_next_batch(demo, pbmc_recipe):
    recipe = pbmc_recipe.with_panel(pbmc_recipe.panel.without("B cell"))
    b_cells, is_even = authors(demo, "B"), np.arange(demo.n_cells) % 2 == 0
    taught = teach(demo, recipe, b_cells & is_even, "Kind A")
    assert taught.panel.path("Kind A") == ("Kind A",)
    later = dataset_of(demo, demo.matrix[np.flatnonzero(~is_even)])
    for got in (
        annotate_dataset(demo, taught).cells_of("Kind A")[~is_even],
        annotate_dataset(later, Recipe(panel=taught.panel)).cells_of("Kind A"),
    ):
        assert np.mean(got != b_cells[~is_even]) < 0.04


@pytest.mark.parametrize(("name", "lineage"), [("Mine", "T cell"), ("Treg", "T cell"), ("ILC2", None)])
def test_a_name_goes_where_its_term_belongs_or_else_under_the_cells_lineage(demo, pbmc_recipe, name, lineage):
    cells = authors(demo, "CD4 T") & (np.arange(demo.n_cells) % 10 == 0)
    taught = teach(demo, pbmc_recipe, cells, name)
    annotation = annotate_dataset(demo, taught)
    [label] = set(annotation.at_depth()[cells])
    assert (annotation.path(label)[0] == "T cell") == (lineage == "T cell")


def test_a_list_learns_nothing_from_cells_that_it_would_still_miss(demo, pbmc_recipe):
    strays = authors(demo, "CD14 Monocytes") & (np.arange(demo.n_cells) % 10 == 0)
    taught = teach(demo, pbmc_recipe, strays, "B cell")
    assert taught.panel == pbmc_recipe.panel
    assert annotate_dataset(demo, taught).cells_of("B cell")[strays].all()


def test_a_name_for_all_cells_of_a_lineage_reaches_the_next_batch(demo, pbmc_recipe):
    b_cells = annotate_dataset(demo, pbmc_recipe).cells_of("B cell")
    taught = teach(demo, pbmc_recipe, b_cells, "Kind A", parent="B cell")
    assert {"MS4A1", "CD79A"} <= set(taught.panel["Kind A"].markers)
    found = annotate_dataset(demo, Recipe(panel=taught.panel)).cells_of("Kind A")
    assert found[b_cells].mean() > 0.5
    assert found[~b_cells].mean() < 0.01


def test_a_name_spares_subtypes_and_a_confident_minority_but_not_the_label_that_it_corrects(demo, pbmc_recipe):
    before = annotate_dataset(demo, pbmc_recipe)
    t_cells, b_cells = before.cells_of("T cell"), before.cells_of("B cell") & (before.confidence_at(1) > 0.9)
    untyped = before.cells_of("unknown", "uncertain")
    after = annotate_dataset(demo, teach(demo, pbmc_recipe, t_cells | b_cells | untyped, "T cell", spare=True))
    assert after.cells_of("T cell")[untyped].all()
    np.testing.assert_array_equal(after.codes[t_cells | b_cells], before.codes[t_cells | b_cells])
    after = annotate_dataset(demo, teach(demo, pbmc_recipe, t_cells | b_cells, "NK cell", spare=True))
    assert after.cells_of("NK cell")[t_cells].all()
    assert after.cells_of("B cell")[b_cells].all()


def test_cells_that_stop_between_two_subtypes_come_first(demo, pbmc_recipe):
    panel = pbmc_recipe.panel.without(*(t.name for t in pbmc_recipe.panel.types if t.parent == "B cell"))
    for name in ("One", "Other"):
        panel = panel.add(CellType(name=name, parent="B cell", markers=("TCL1A", "MS4A1", "CD79B", "HLA-DQA1")))
    queue = review_queue(demo, annotate_dataset(demo, pbmc_recipe.with_panel(panel)))
    assert authors(demo, "B")[queue.codes == queue.order[0]].mean() > 0.9
    assert np.bincount(queue.codes)[queue.order].min() >= 8
