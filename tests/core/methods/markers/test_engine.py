import anndata as ad
import numpy as np
import pytest

from roshi_core.methods.markers.decide import UNCERTAIN, UNKNOWN, decide
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.explain import explain
from roshi_core.methods.markers.paper.confidence import top_two
from roshi_core.model.annotation import GroupScores
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.settings import Filters, Thresholds
from roshi_core.read.load import dataset_from_anndata


@pytest.fixture(params=["pooled", "paper"])
def recipe(request, pbmc_recipe):
    return pbmc_recipe.replace(method=request.param)


def kinds(annotation, cell_type=None):
    return {diagnostic.kind for diagnostic in annotation.diagnostics if diagnostic.cell_type == cell_type}


@pytest.mark.parametrize(
    ("p_values", "by_default", "by_the_paper"),
    [
        ((0.5, 0.04), 1, 1),
        ((0.5, 0.06), UNKNOWN, UNKNOWN),
        ((0.01, 0.04), UNCERTAIN, UNCERTAIN),
        ((0.003, 0.04), 0, 0),
        ((0.04, 0.06), UNCERTAIN, 0),
    ],
)
def test_the_two_thresholds(p_values, by_default, by_the_paper):
    log_p, yes = np.log([p_values]), np.array([True])
    for rival_must_pass, outcome in ((False, by_default), (True, by_the_paper)):
        scores = GroupScores(None, ("a", "b"), np.array([0]), None, *top_two(log_p.T), yes, ~yes, rival_must_pass)
        assert decide(scores, Thresholds(p_value=0.05, ratio=0.1))[0] == outcome


def test_an_empty_panel_labels_nothing(demo, recipe):
    annotation = annotate_dataset(demo, empty := recipe.with_panel(Panel()))
    assert annotation.counts["unknown"] == demo.n_cells
    assert kinds(annotation) == {"empty_panel"}
    assert "no type" in explain(demo, empty, 0).note


def test_the_papers_method_refuses_lists_that_the_data_mostly_lacks(demo, pbmc_recipe):
    recipe = pbmc_recipe.replace(method="paper")
    lost = [f"NO_GENE_{i}" for i in range(60)]
    types = [CellType(name=name, markers=[*recipe.panel[name].markers[:6], *lost]) for name in ("T cell", "B cell")]
    annotation = annotate_dataset(demo, recipe.with_panel(Panel.of(types)))
    assert annotation.counts["unknown"] == demo.n_cells
    assert kinds(annotation) == {"too_few_markers"}


@pytest.mark.parametrize(
    ("new", "kind"),
    [
        (CellType(name="new", markers=["MKI67"]), "state_genes"),
        (CellType(name="new", markers=["HBB"]), "short_list untestable"),
        (CellType(name="new", markers=["NOT_A_GENE"]), "no_markers"),
        (CellType(name="new"), "no_markers"),
        (CellType(name="new", parent="B cell"), "no_markers"),
    ],
)
def test_awkward_lists_get_a_diagnostic_and_spoil_nothing(demo, recipe, new, kind):
    awkward = recipe.with_panel(recipe.panel.add(new)).with_thresholds("B cell", Thresholds(p_value=1, ratio=1))
    annotation = annotate_dataset(demo, awkward)
    assert set(kind.split()) & kinds(annotation, "new")
    assert annotation.counts["new"] < 10
    b_cell = int(np.flatnonzero(annotation.cells_of("B cell"))[0])
    assert explain(demo, awkward, b_cell).steps[0].outcome == "B cell"


def test_a_list_of_housekeeping_genes_is_pointed_out(demo, recipe):
    housekeeping = recipe.panel.update("Platelet", markers=["PPBP", "ACTB", "B2M", "RPL13"])
    assert "common_markers" in kinds(annotate_dataset(demo, recipe.with_panel(housekeeping)), "Platelet")
    assert "common_markers" not in {diagnostic.kind for diagnostic in annotate_dataset(demo, recipe).diagnostics}


def test_a_type_that_is_switched_off_counts_as_removed(demo, recipe):
    off = annotate_dataset(demo, recipe.with_panel(recipe.panel.update("T cell", enabled=False)))
    removed = annotate_dataset(demo, recipe.with_panel(recipe.panel.without("T cell")))
    assert list(off.at_depth()) == list(removed.at_depth())


def test_a_branch_threshold_leaves_other_branches_alone(demo, recipe):
    before = annotate_dataset(demo, recipe)
    after = annotate_dataset(demo, recipe.with_thresholds("Monocyte", Thresholds(p_value=1e-30, ratio=0.8)))
    assert after.subtree_counts["Monocyte"] == after.counts["Monocyte"] > 500
    assert (before.codes == after.codes)[~before.cells_of("Monocyte")].all()


@pytest.fixture(scope="module", params=[1, 2, 40])
def with_empty_cells(request, demo):
    """Some cells of the demo, and then three without counts."""
    counts = demo.matrix[:43]
    genes = np.flatnonzero(counts.getnnz(axis=0))
    counts = counts[: request.param + 3, genes].multiply(np.arange(request.param + 3)[:, None] < request.param).tocsr()
    return dataset_from_anndata(ad.AnnData(counts, var=demo.genes.var.iloc[genes]))


def test_empty_cells_are_unknown(recipe, with_empty_cells):
    dataset, filled = with_empty_cells, with_empty_cells.n_cells - 3
    annotation = annotate_dataset(dataset, recipe)
    assert annotation.cells_of("unknown")[filled:].all()
    assert annotation.cells_of("T cell", *(["unknown"] if filled < 40 else []))[0]
    assert "empty_cells" in kinds(annotation)
    assert "no counts" in explain(dataset, recipe, filled).note


@pytest.mark.parametrize("min_genes", [700, 10**6])
def test_filtered_cells_are_marked(demo, recipe, min_genes):
    annotation = annotate_dataset(demo, recipe.replace(filters=Filters(min_genes=min_genes)))
    assert (annotation.cells_of("filtered") == (demo.genes_per_cell < min_genes)).all()


def test_manual_labels_follow_names_and_outlive_their_type(demo, recipe):
    manual = recipe.with_manual_label([demo.unique_names[5], "not in the data"], "Platelet")
    manual = manual.with_panel(manual.panel.without("Platelet"))
    table = annotate_dataset(demo, manual).table()
    assert table.loc[5, ["label", "decided_by", "ontology_id"]].tolist() == ["Platelet", "manual", "CL:0000233"]
    assert (table["decided_by"] == "manual").sum() == 1
    assert "manually" in explain(demo, manual, 5).note
