"""What the default method must do whatever its weights are: on simulated cells, and on the demo's real ones."""

import anndata as ad
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.knowledge import atlas
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.pooled import cell_levels
from roshi_core.methods.markers.pooled.cells import cell_posterior
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters
from roshi_core.read.load import dataset_from_anndata
from roshi_core.support.folders import demo_path
from tests.core.methods.markers.planted import KINDS, PANEL, TYPES, annotated, genes, labels, simulated


@pytest.fixture(scope="module")
def dataset():
    return dataset_from_anndata(simulated())


@pytest.fixture(scope="module")
def blood():
    cells = ad.read_h5ad(demo_path())[::3]
    return cells[:, cells.X.getnnz(axis=0) > 0].copy()


@pytest.fixture(scope="module")
def as_it_is(blood, fitted_recipe):
    return annotated(blood, fitted_recipe.panel)


def test_planted_types_are_found(dataset):
    assert (labels(dataset) == KINDS).mean() > 0.97


def test_a_lineages_confidence_is_its_probability_and_the_thresholds_mean_what_they_say(demo, fitted_recipe):
    posterior, annotation = cell_posterior(demo, fitted_recipe), annotate_dataset(demo, fitted_recipe)
    probabilities, limits = posterior.probabilities(np.arange(demo.n_cells)), fitted_recipe.thresholds(None)
    lineages = pd.DataFrame(probabilities[:-1].T, columns=posterior.tree.names).loc[:, posterior.tree.parents < 0]
    second, first = np.sort(lineages)[:, -2:].T
    refusals = [probabilities[-1] > limits.p_value, second / first > limits.ratio]
    expected = np.select(refusals, ["unknown", "uncertain"], lineages.idxmax(axis=1).to_numpy(str))
    np.testing.assert_array_equal(np.asarray(annotation.at_depth(1), str), expected)
    np.testing.assert_allclose(annotation.confidence_at(1), first * ~np.any(refusals, axis=0), atol=1e-4)


def test_edits_read_one_gene_each_and_give_exactly_what_a_fresh_run_does(monkeypatch):
    dataset, panel, rng, read = dataset_from_anndata(simulated()), PANEL, np.random.default_rng(0), []
    annotated(dataset)
    sums = cell_levels._gene_sums
    monkeypatch.setattr(cell_levels, "_gene_sums", lambda some, *rest: read.append(len(some)) or sums(some, *rest))
    for turn in range(12):
        name, field = str(rng.choice(panel.names)), "negative_markers" if turn % 3 == 2 else "markers"
        listed = getattr(panel[name], field)
        panel = panel.update(name, **{field: (*listed, f"GX{turn}") if turn % 3 else listed[1:]})
        edited = annotated(dataset, panel)
    assert read == [1] * 12
    fresh = dataset_from_anndata(simulated())
    np.testing.assert_array_equal(*(cell_posterior(d, Recipe(panel=panel)).levels.sums for d in (dataset, fresh)))
    np.testing.assert_array_equal(edited.codes, annotated(fresh, panel).codes)
    np.testing.assert_array_equal(edited.confidence, annotated(fresh, panel).confidence)


@pytest.mark.parametrize("shuffled", ["cells", "genes"])
def test_the_files_order_does_not_matter(blood, as_it_is, fitted_recipe, shuffled):
    rng = np.random.default_rng(0)
    rows = rng.permutation(blood.n_obs) if shuffled == "cells" else np.arange(blood.n_obs)
    columns = rng.permutation(blood.n_vars) if shuffled == "genes" else np.arange(blood.n_vars)
    before, after = as_it_is, annotated(blood[rows][:, columns], fitted_recipe.panel)
    np.testing.assert_array_equal(after.codes, before.codes[rows])
    np.testing.assert_allclose(after.confidence, before.confidence[rows], atol=1e-3)


@pytest.mark.parametrize(("total", "logged"), [(1e4, True), (1e6, False)])
def test_normalised_values_agree_with_counts(blood, as_it_is, fitted_recipe, total, logged):
    scaled = blood.copy()
    scaled.X = sp.csr_matrix(blood.X.multiply(total / blood.X.sum(axis=1).A), dtype=np.float32)
    scaled.X = scaled.X.log1p() if logged else scaled.X
    assert (labels(scaled, fitted_recipe.panel) == np.asarray(as_it_is.at_depth())).mean() > 0.98


@pytest.mark.parametrize("parent", [None, "T cell"])
@pytest.mark.parametrize("field", ["p_value", "ratio"])
def test_a_stricter_threshold_only_cuts_labels_short(demo, fitted_recipe, parent, field):
    def under(value):
        limits = fitted_recipe.thresholds(parent).replace(**{field: value})
        return annotate_dataset(demo, fitted_recipe.with_thresholds(parent, limits))

    loosest = looser = under(1)
    for value in (0.5, 0.1, 0.01, 0.001):
        stricter = under(value)
        assert all(not (stricter.cells_of(name) & ~looser.cells_of(name)).any() for name in fitted_recipe.panel.names)
        looser = stricter
    assert (stricter.codes != loosest.codes).any()


@pytest.mark.parametrize("count", [2, 3, 4])
def test_a_short_list_wins_beside_long_ones(dataset, count):
    found = labels(dataset, PANEL.update("B", markers=genes("B", count)))
    assert (found[KINDS == "B"] == "B").mean() > 0.9
    assert "B" not in found[KINDS != "B"]


@pytest.mark.parametrize("count", [2, 3, 4])
def test_a_short_list_wins_beside_the_atlass(demo, truth, fitted_recipe, count):
    short = CellType(name="Mine", markers=["MS4A1", "CD79A", "CD79B", "BANK1"][:count])
    found, is_b = labels(demo, fitted_recipe.panel.without("B cell").add(short)), np.char.startswith(truth, "B")
    assert (found[is_b] == "Mine").mean() > 0.9
    assert (found[~is_b] == "Mine").mean() < 0.02


def test_a_panel_of_short_lists_alone_leaves_few_cells_unknown(demo, truth):
    lists = {"T": "CD3D CD3E", "NK": "GNLY NKG7", "B": "MS4A1 CD79A", "Monocytes": "LYZ CST3"}
    found = labels(demo, Panel.of(CellType(name=name, markers=listed.split()) for name, listed in lists.items()))
    assert np.mean([label in authors.split() for label, authors in zip(found, truth, strict=True)]) > 0.9


def test_an_only_child_takes_its_cells_and_leaves_the_others_with_the_parent(dataset):
    assert (labels(dataset, PANEL.without("A2")) == np.where(KINDS == "A2", "A", KINDS)).mean() > 0.95


def test_a_parent_without_markers_wins_through_its_subtypes(dataset):
    assert (labels(dataset, PANEL.update("A", markers=())) == KINDS).mean() > 0.95


@pytest.mark.parametrize("stands_alone", [False, True])
def test_a_group_without_markers_passes_cells_on_to_its_subtypes(dataset, stands_alone):
    subtypes = (cell_type.replace(parent="Group", stands_alone=stands_alone) for cell_type in TYPES[1:3])
    panel = Panel.of([TYPES[0], CellType(name="Group", parent="A"), *subtypes, *TYPES[3:]])
    assert (labels(dataset, panel) == KINDS).mean() > 0.95


def test_a_list_of_genes_that_no_atlas_knows_labels_a_pure_population():
    assert (labels(simulated(["B"] * 150)) == "B").mean() > 0.95


def test_a_users_list_outside_the_atlas_labels_pure_b_cells(truth):
    cells, markers = (
        ad.read_h5ad(demo_path())[np.char.startswith(truth, "B")].copy(),
        ["MS4A1", "CD79A", "CD79B", "CD37"],
    )
    names = cells.var.get("feature_name", cells.var_names).astype(str)
    cells.var = pd.DataFrame(index=[f"MY{name}" if name in markers else name for name in names])
    panel = Panel.of([CellType(name="Mine", markers=[f"MY{name}" for name in markers])])
    assert (labels(cells, panel) == "Mine").mean() > 0.9


def test_a_negative_marker_decides_between_types_with_the_same_markers(dataset):
    twins = Panel.of(CellType(name=name, markers=genes("A")) for name in ("Plain", "Picky"))
    assert set(labels(dataset, twins)[KINDS == "A1"]) == {"uncertain"}
    found = labels(dataset, twins.update("Picky", negative_markers=genes("A1", 1)))
    assert (found[KINDS == "A1"] == "Plain").mean() > 0.9


def test_a_negative_marker_that_is_on_lowers_a_types_probability_and_one_that_is_off_does_not(dataset):
    def log_p(*negative):
        return annotated(dataset, short.update("B", negative_markers=negative)).log_p("B")[KINDS == "B"].mean()

    short = PANEL.update("B", markers=genes("B", 4))
    assert log_p("BX19") > log_p() + 1
    assert log_p("OFFX0") == pytest.approx(log_p(), abs=0.01)


@pytest.mark.parametrize("parent", [None, "B"])
def test_antibodies_decide_where_the_genes_cannot(parent):
    cells, rng = simulated(), np.random.default_rng(0)
    is_stained = (KINDS == "B") & (rng.random(len(KINDS)) < 0.5)
    counts = {"CD45RO_TotalSeqB": rng.poisson(np.where(is_stained, 400, 4)), "CD45": rng.poisson(200, len(KINDS))}
    cells.obsm["protein"] = pd.DataFrame(counts, cells.obs_names)
    shared = () if parent else genes("B", 6)
    stained = CellType(name="Stained", parent=parent, markers=(*shared, "anti-CD45RO"))
    unstained = CellType(name="Unstained", parent=parent, markers=genes("B", 6), negative_markers=["anti-CD45RO"])
    found = labels(cells, (PANEL if parent else PANEL.without("B")).add(stained).add(unstained))
    assert (found[is_stained] == "Stained").mean() > 0.8
    assert (found[~is_stained & (KINDS == "B")] == "Stained").mean() < 0.1


@pytest.mark.parametrize(
    ("name", "defining", "expected"),
    [
        ("A1", ["OFFX0"], "A"),
        ("B", ["OFFX0", "OFFX1"], "unknown"),
        ("A1", ["OFFX0", "A1X0"], "A1"),
        ("A1", ["UNMEASURED"], "A1"),
    ],
)
def test_a_type_is_not_given_if_its_defining_markers_are_all_measured_and_off(dataset, name, defining, expected):
    found = labels(dataset, PANEL.update(name, markers=(*PANEL[name].markers, *defining), defining_markers=defining))
    assert (found[name == KINDS] == expected).mean() > 0.95
    assert (name in found) == (name == expected)


@pytest.mark.parametrize("name", ["A", "B"])
def test_a_removed_planted_lineage_becomes_unknown(dataset, name):
    expected = np.where(np.char.startswith(KINDS, name), "unknown", KINDS)
    assert (labels(dataset, PANEL.without(name)) == expected).mean() > 0.97


@pytest.mark.parametrize("name", ["B cell", "T cell", "NK cell", "Monocyte"])
def test_a_removed_lineage_of_the_demo_gets_no_other_type(demo, fitted_recipe, name):
    cells = annotate_dataset(demo, fitted_recipe).cells_of(name)
    assert (labels(demo, fitted_recipe.panel.without(name))[cells] == "unknown").mean() > 0.8


def test_a_lone_cell_with_clear_markers_overrules_its_neighbours():
    kinds = np.array(["B"] * 150 + ["A1"] * 150 + ["C"])
    dataset = dataset_from_anndata(simulated(kinds))
    parts = cell_posterior(dataset, Recipe(panel=PANEL)).survey.populations.parts
    assert set(kinds[parts == parts[-1]]) > {"C"}
    assert labels(dataset).tolist() == kinds.tolist()


def test_one_stray_count_does_not_overrule_the_neighbours():
    cells = simulated()
    cells.X[KINDS == "B", cells.var_names.get_loc("CX0")] = np.arange(80) == 0
    assert set(labels(cells)[KINDS == "B"]) == {"B"}


def test_empty_droplets_get_no_type(blood, fitted_recipe):
    mix = blood.X.sum(axis=0).A1.astype(float)
    counts = sp.csr_matrix(np.random.default_rng(0).multinomial(600, mix / mix.sum(), 150), dtype=np.float32)
    cells = ad.AnnData(sp.vstack([blood.X, counts], "csr"), var=blood.var)
    assert (labels(cells, fitted_recipe.panel)[-150:] == "unknown").mean() > 0.9


@pytest.mark.parametrize("seed", range(4))
def test_empty_droplets_alone_get_no_type_from_the_atlas(blood, seed):
    mix = blood.X.sum(axis=0).A1.astype(float)
    counts = sp.csr_matrix(np.random.default_rng(seed).multinomial(2400, mix / mix.sum(), 200), dtype=np.float32)
    droplets = dataset_from_anndata(ad.AnnData(counts, var=blood.var))
    assert (labels(droplets, fitted_panel(droplets).panel) == "unknown").mean() > 0.95


def test_a_panel_without_a_gene_in_the_data_labels_nothing_and_says_why(dataset):
    annotation = annotated(dataset, Panel.of([CellType(name="Absent", markers=["NOSUCHGENE"])]))
    assert annotation.counts["unknown"] == dataset.n_cells
    assert "too_few_markers" in {diagnostic.kind for diagnostic in annotation.diagnostics}


def test_a_type_without_a_gene_in_the_data_changes_no_label(dataset):
    absent = CellType(name="Absent", markers=["NOSUCHGENE"])
    np.testing.assert_array_equal(labels(dataset, PANEL.add(absent)), labels(dataset))


@pytest.mark.parametrize("count", [1, 2, 6])
def test_very_few_cells_get_no_wrong_label(count):
    assert set(labels(simulated(["B"] * count))) <= {"B", "unknown"}


def test_all_cells_may_be_filtered(dataset):
    assert set(labels(dataset, filters=Filters(min_genes=10_000))) == {"filtered"}


def test_empty_cells_are_unknown_and_change_no_other(dataset):
    cells = simulated()
    empty = ad.AnnData(np.zeros((30, cells.n_vars), np.float32), var=cells.var)
    assert labels(ad.concat([empty, cells])).tolist() == ["unknown"] * 30 + labels(dataset).tolist()


def test_labels_follow_from_the_recipe_without_the_atlas(blood, as_it_is, fitted_recipe, monkeypatch):
    before, renamed = as_it_is, fitted_recipe.panel
    for number, name in enumerate(fitted_recipe.panel.names):
        renamed = renamed.update(name, ontology_id=None).rename(name, f"Type {number}")
    monkeypatch.setattr(atlas, "_read", lambda path: pytest.fail(f"{path} was read."))
    for table in (atlas.atlas_types, atlas.supporting_markers, atlas.tissues, atlas.stages):
        table.cache_clear()
    after = annotated(blood, renamed)
    np.testing.assert_array_equal(after.codes, before.codes)
    np.testing.assert_array_equal(after.confidence, before.confidence)
