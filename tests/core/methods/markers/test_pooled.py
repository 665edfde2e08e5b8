from itertools import pairwise

import anndata as ad
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from sklearn.metrics import roc_auc_score

from roshi_core.embedding.neighbours import neighbours, neighbours_are_ready
from roshi_core.methods.markers import evidence
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.explain import explain
from roshi_core.methods.markers.method import method_of
from roshi_core.model.annotation import STATUS_LABELS
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Thresholds
from roshi_core.read.load import dataset_from_anndata
from roshi_core.read.markers import load_panel
from roshi_core.support.bundled import demo_path
from roshi_core.work.choose_recipe import choose_recipe

SOURCE_LABELS = {
    "T cell": ["CD4 T", "CD8 T"],
    "NK cell": ["NK"],
    "B cell": ["B"],
    "Monocyte": ["CD14 Monocytes", "FCGR3A Monocytes"],
}


@pytest.fixture(scope="module")
def cells():
    demo = ad.read_h5ad(demo_path())
    return ad.AnnData(demo.X, obs=demo.obs[[]], var=demo.var[[]])


def share(dataset, recipe, chosen, *labels):
    return annotate_dataset(dataset, recipe).cells_of(*labels)[chosen].mean()


def edited(recipe, name, **changes):
    return recipe.with_panel(recipe.panel.update(name, **changes))


def scores_by_the_manual(counts, nearest, markers, negative):
    """The formulas of docs/default-method.md, on a dense matrix."""
    strength = np.minimum((40 * counts / np.sort(counts)[:, [-20]]) ** 0.4, 16)
    weights = np.eye(len(counts))
    for cell, near in enumerate(nearest):
        weights[cell, near] = [1 if cell in nearest[other] else 0.12 for other in near]
    pool = np.linalg.matrix_power(weights / weights.sum(axis=1, keepdims=True), 3)

    def levels(genes):
        pooled = pool @ strength[:, genes]
        low, peak = np.sort(pooled, axis=0)[[len(counts) // 10, -3]]
        floor = np.clip(0.3 * peak - low, 0, 2 * low)
        return ((pooled - floor) / (peak - floor + 0.6)).sum(axis=1)

    seen = (counts[:, markers] > 0).sum(axis=1)
    mean = np.maximum(levels(markers), 0) / (len(markers) + min(4, len(markers) + 1))
    unopposed = np.exp(-6 * np.maximum(levels(negative), 0) ** 2 / (len(negative) + 1))
    return 10 * mean * unopposed * np.minimum((seen + 2) / (pool @ seen / 4 + 2), 1)


@pytest.mark.parametrize("name", ["T cell", "NK cell", "B cell", "Monocyte"])
def test_scores_are_those_of_the_manual(cells, pbmc_recipe, name):
    dataset, own = dataset_from_anndata(cells[:900].copy()), pbmc_recipe.panel[name]
    markers, negative = (
        sorted({match.column for match in dataset.genes.match(genes)} - {None})
        for genes in (own.markers, own.negative_markers)
    )
    nearest = neighbours(dataset, pbmc_recipe.neighbours, pbmc_recipe.filters)
    expected = scores_by_the_manual(dataset.matrix[:].toarray().astype(float), nearest, markers, negative)
    assert expected.max() > 2
    np.testing.assert_allclose(annotate_dataset(dataset, pbmc_recipe).score(name), expected, atol=0.04, rtol=0.02)


@pytest.mark.parametrize("name", SOURCE_LABELS)
def test_a_type_is_found_and_is_flagged_once_removed(demo, truth, pbmc_recipe, name):
    chosen = np.isin(truth, SOURCE_LABELS[name])
    assert share(demo, pbmc_recipe, chosen, name) > 0.9
    assert share(demo, pbmc_recipe.with_panel(pbmc_recipe.panel.without(name)), chosen, "unknown", "uncertain") > 0.88


def test_garnetts_short_lists_win(shared, demo, truth):
    recipe = Recipe(panel=load_panel(str(shared / "formats" / "markers" / "garnett_pbmc_test.txt")))
    assert share(demo, recipe, truth == "B", "B cells") > 0.9
    assert share(demo, recipe, truth == "CD4 T", "CD4 T cells") > 0.5
    assert share(demo, recipe, truth == "CD8 T", "CD8 T cells") > 0.7
    assert share(demo, recipe, truth == "CD14 Monocytes", "unknown") > 0.95


def test_two_markers_hold_their_own_against_long_lists(demo, truth, pbmc_recipe):
    recipe = edited(pbmc_recipe, "Monocyte", markers=["LYZ", "LST1"])
    assert share(demo, recipe, np.isin(truth, SOURCE_LABELS["Monocyte"]), "Monocyte") > 0.9


def test_an_only_child_takes_its_own_part_of_the_parent(demo, truth, pbmc_recipe):
    childless = pbmc_recipe.with_panel(pbmc_recipe.panel.without("Classical monocyte", "Non-classical monocyte"))
    child = CellType(name="CD16", parent="Monocyte", markers=["FCGR3A", "CDKN1C", "RHOC", "HES4", "CKB"])
    recipe = childless.with_panel(childless.panel.add(child))
    assert share(demo, recipe, truth == "FCGR3A Monocytes", "CD16") > 0.9
    assert share(demo, recipe, truth == "CD14 Monocytes", "CD16") < 0.35
    assert annotate_dataset(demo, edited(recipe, "CD16", markers=["AICDA", "BCL6", "MME"])).counts["CD16"] < 40


def test_a_negative_marker_counts_against_a_type(demo, truth, pbmc_recipe):
    no_t_cells = pbmc_recipe.with_panel(pbmc_recipe.panel.without("T cell"))
    unguarded = edited(no_t_cells, "NK cell", negative_markers=[])
    assert (
        share(demo, no_t_cells, truth == "CD8 T", "NK cell") < share(demo, unguarded, truth == "CD8 T", "NK cell") / 2
    )


def test_a_type_of_four_cells_survives_pooling_and_is_not_absorbed_once_removed(cells, truth, pbmc_recipe):
    no_b_cells, found, absorbed = pbmc_recipe.with_panel(pbmc_recipe.panel.without("B cell")), [], []
    for rare in np.flatnonzero(truth == "B")[:48].reshape(12, 4):
        dataset = dataset_from_anndata(cells[np.concatenate([rare, np.flatnonzero(truth == "CD4 T")[:300]])].copy())
        found.append(share(dataset, pbmc_recipe, slice(4), "B cell"))
        absorbed.append(share(dataset, no_b_cells, slice(4), "T cell"))
    assert np.mean(found) >= 0.75
    assert np.mean(absorbed) <= 0.3


def test_a_lone_cell_of_an_unlisted_type_does_not_take_its_neighbours_label(cells, truth, pbmc_recipe):
    chosen = [np.flatnonzero(truth == "Megakaryocytes")[0], *np.flatnonzero(truth == "B")[:200]]
    dataset, recipe = dataset_from_anndata(cells[chosen].copy()), edited(pbmc_recipe, "Platelet", enabled=False)
    reasons = explain(dataset, recipe, 0)
    assert reasons.label == "unknown"
    assert "almost none" in reasons.steps[0].verdict


def test_a_pure_population_is_not_split_by_noise(cells, truth, pbmc_recipe):
    dataset = dataset_from_anndata(cells[truth == "B"].copy())
    assert share(dataset, pbmc_recipe, slice(None), "B cell") > 0.95


def test_units_do_not_change_a_label(pbmc_recipe):
    counts = ad.read_h5ad(demo_path())
    log2_cpm = counts.copy()
    log2_cpm.X = counts.X.multiply(1e6 / counts.X.sum(axis=1)).tocsr().log1p() / np.log(2)
    first, second = (annotate_dataset(dataset_from_anndata(data), pbmc_recipe) for data in (counts, log2_cpm))
    pd.testing.assert_frame_equal(first.table(scores=True), second.table(scores=True))


def test_an_edit_scores_only_its_own_list(cells, pbmc_recipe, monkeypatch):
    dataset, scored, own_terms = dataset_from_anndata(cells.copy()), [], evidence.Markers.own_terms
    annotate_dataset(dataset, pbmc_recipe)
    monkeypatch.setattr(evidence.Markers, "own_terms", lambda *given: scored.append(given[1]) or own_terms(*given))
    annotate_dataset(dataset, pbmc_recipe.with_thresholds(None, Thresholds(p_value=1e-4, ratio=0.5)))
    annotate_dataset(dataset, edited(pbmc_recipe, "CD8 T cell", markers=["CD8A", "CD8B", "GZMK"]))
    assert [sorted(dataset.genes.symbols[list(own.markers)]) for own in scored] == [["CD8A", "CD8B", "GZMK"]]


def test_reasons_name_what_decided(demo, pbmc_recipe):
    annotation, outcomes = annotate_dataset(demo, pbmc_recipe), set()
    for cell in [*range(0, demo.n_cells, 150), *np.flatnonzero(annotation.cells_of("unknown", "uncertain"))]:
        reasons = explain(demo, pbmc_recipe, int(cell))
        first, path = reasons.steps[0], annotation.path(reasons.label)
        assert tuple(step.outcome for step in reasons.steps)[: len(path)] == path
        outcomes.add(first.outcome)
        if first.outcome == "uncertain":
            assert all(name in first.verdict for name in first.contenders[:2])
        elif first.outcome != "unknown":
            best = first.candidates[0]
            levels = [marker.weight for marker in best.markers if not marker.negative and marker.weight is not None]
            shown = 10 * sum(levels) / (len(levels) + 4) * best.unopposed * best.own_share
            assert best.score == pytest.approx(shown, abs=0.25)
            assert reasons.steps[len(path) - 1].confidence == pytest.approx(reasons.confidence, abs=1e-5)
    assert outcomes >= {"T cell", "Monocyte", "unknown", "uncertain"}


@pytest.mark.parametrize("parent", [None, "T cell", "CD4 T cell", "Monocyte"])
@pytest.mark.parametrize(("field", "values"), [("p_value", (1, 0.3, 0.05, 0.003)), ("ratio", (1, 0.5, 0.1, 0.003))])
def test_a_stricter_threshold_only_takes_labels_away_in_every_branch(demo, pbmc_recipe, parent, field, values):
    def labels(value):
        recipe = pbmc_recipe.with_thresholds(parent, pbmc_recipe.thresholds(parent).replace(**{field: value}))
        annotation = annotate_dataset(demo, recipe)
        return [() if label in STATUS_LABELS else annotation.path(label) for label in annotation.at_depth()]

    results = [labels(value) for value in values]
    for loose, strict in pairwise(results):
        assert all(before[: len(after)] == after for before, after in zip(loose, strict, strict=True))
    assert results[0] != results[-1]


def test_each_method_keeps_its_own_thresholds(pbmc_recipe):
    moved = pbmc_recipe.with_thresholds(None, Thresholds(p_value=0.5, ratio=0.3)).replace(method="paper")
    assert moved.thresholds(None) == Recipe(method="paper").thresholds(None)
    assert moved.replace(method="pooled").thresholds(None).ratio == 0.3


def test_a_removed_subtype_stops_at_its_parent(demo, pbmc_recipe):
    had = annotate_dataset(demo, pbmc_recipe).cells_of("Classical monocyte")
    without = pbmc_recipe.with_panel(pbmc_recipe.panel.without("Classical monocyte"))
    assert share(demo, without, had, "Monocyte") == 1
    assert share(demo, without, had, "Non-classical monocyte") < 0.1


def test_genes_that_the_file_lacks_and_those_of_all_cells_are_no_evidence(demo, pbmc_recipe):
    markers = (*pbmc_recipe.panel["B cell"].markers, "RPL13", "RPS6", "ACTB", "TPT1", *map("NOGENE{}".format, range(9)))
    before, after = (annotate_dataset(demo, r) for r in (pbmc_recipe, edited(pbmc_recipe, "B cell", markers=markers)))
    np.testing.assert_allclose(after.score("B cell"), before.score("B cell"), atol=1e-5)

    ribosomal = CellType(name="Ribosomes", markers=[gene for gene in demo.genes.symbols if gene.startswith("RPL1")])
    assert annotate_dataset(demo, pbmc_recipe.with_panel(pbmc_recipe.panel.add(ribosomal))).counts["Ribosomes"] == 0


def test_rivals_do_not_inherit_the_cells_of_a_type_that_cannot_be_tested(cells, truth, pbmc_recipe):
    lost = [*pbmc_recipe.panel["T cell"].markers, *pbmc_recipe.panel["NK cell"].negative_markers]
    dataset = dataset_from_anndata(cells[:, ~cells.var_names.isin(lost)].copy())
    alone = pbmc_recipe.with_panel(pbmc_recipe.panel.without("T cell"))
    assert (
        share(dataset, pbmc_recipe, truth == "CD8 T", "NK cell")
        < share(dataset, alone, truth == "CD8 T", "NK cell") / 3
    )
    assert share(dataset, pbmc_recipe, truth == "NK", "NK cell") > 0.8
    cell = np.flatnonzero(annotate_dataset(dataset, pbmc_recipe).cells_of("uncertain") & (truth == "CD8 T"))[0]
    assert "the file lacks most of those of T cell" in explain(dataset, pbmc_recipe, int(cell)).steps[0].verdict


def test_the_last_gene_of_a_long_list_labels_no_cell(cells, demo, truth, pbmc_recipe):
    panel = pbmc_recipe.panel
    lost = [match.column for match in demo.genes.match(panel["B cell"].markers) if match.marker != "CD79A"]
    dataset = dataset_from_anndata(cells[:, [gene not in lost for gene in range(cells.n_vars)]].copy())
    annotation = annotate_dataset(dataset, pbmc_recipe)
    assert annotation.cells_of(*STATUS_LABELS)[truth == "B"].mean() > 0.9
    cell = np.flatnonzero(annotation.cells_of(*STATUS_LABELS) & (truth == "B"))[0]
    assert "only one marker of B cell" in explain(dataset, pbmc_recipe, int(cell)).steps[0].verdict
    meant = pbmc_recipe.with_panel(panel.update("B cell", markers=("CD79A",)))
    assert share(dataset, meant, truth == "B", "B cell") > 0.8


def test_profiles_without_zeros_are_labelled_above_their_noise(cells, truth):
    """As on a microarray: a row per sorted population, and a signal for every gene, also the silent ones."""
    kinds = {"CD4 T": "T cell", "B": "B cell", "NK": "NK cell", "CD14 Monocytes": "Monocyte"}
    means = np.array(
        [cells.X[own].mean(axis=0).A1 for kind in kinds for own in np.array_split(np.flatnonzero(truth == kind), 3)]
    )
    noise = np.random.default_rng(0).lognormal(4.5, 0.5, cells.n_vars)
    values = np.log2(8e6 * means / means.sum(axis=1, keepdims=True) + noise)
    dataset = dataset_from_anndata(ad.AnnData(values.astype(np.float32), var=cells.var))
    recipe = choose_recipe(dataset)
    assert list(annotate_dataset(dataset, recipe).at_depth(1)) == np.repeat(list(kinds.values()), 3).tolist()
    assert not neighbours_are_ready(dataset, recipe.neighbours, recipe.filters)
    assert "each cell was scored alone" in method_of(recipe).neighbours_used(dataset, recipe)


def test_empty_droplets_get_no_type_among_cells_or_alone(cells, pbmc_recipe):
    shares = cells.X.sum(axis=0).A1.astype(float)
    empty = sp.csr_matrix(np.random.default_rng(0).multinomial(800, shares / shares.sum(), 600), dtype=np.float32)
    mixed = dataset_from_anndata(ad.AnnData(sp.vstack([empty, cells.X[:600]], "csr"), var=cells.var))
    assert share(mixed, pbmc_recipe, slice(600), "unknown", "uncertain") > 0.9
    assert share(mixed, pbmc_recipe, slice(600, None), "unknown", "uncertain") < 0.1
    alone = annotate_dataset(dataset_from_anndata(ad.AnnData(empty, var=cells.var)), pbmc_recipe)
    assert (alone.counts["unknown"], alone.diagnostics[0].kind) == (600, "ambient_alone")


def test_confidence_sorts_wrong_labels_from_right_ones_and_falls_with_depth(demo, truth, pbmc_recipe):
    annotation = annotate_dataset(demo, pbmc_recipe.with_manual_label(demo.keys_of([0]), "Mine"))
    lineage, first = np.asarray(annotation.at_depth(1)), annotation.confidence_at(1)
    true = pd.Series(truth).map({label: name for name, labels in SOURCE_LABELS.items() for label in labels}).to_numpy()
    judged = pd.notna(true) & np.isin(lineage, list(SOURCE_LABELS))
    assert roc_auc_score((lineage == true)[judged], first[judged]) > 0.7
    assert (annotation.confidence <= first).all()
    assert annotation.confidence[0] == 1
    assert not annotation.confidence[annotation.cells_of(*STATUS_LABELS)].any()


def test_antibodies_decide_where_the_genes_cannot(cells, truth):
    rng, part = np.random.default_rng(0), cells[np.flatnonzero(truth == "CD4 T")[:300]].copy()
    is_stained = rng.random(300) < 0.4
    counts = {"CD45RO_TotalSeqB": rng.poisson(np.where(is_stained, 400, 4)), "CD45": rng.poisson(200, 300)}
    part.obsm["protein"] = pd.DataFrame(counts, part.obs_names)
    types = [
        CellType(name="Stained", markers=["anti-CD45RO"]),
        CellType(name="Unstained", markers=["CD3D", "CD3E", "IL7R", "anti-CD45"], negative_markers=["CD45RO_ADT"]),
    ]
    dataset, recipe = dataset_from_anndata(part), Recipe(panel=Panel.of(types))
    assert share(dataset, recipe, is_stained, "Stained") == 1
    assert share(dataset, recipe, ~is_stained, "Unstained") > 0.9
    assert "missing_markers" not in {own.kind for own in annotate_dataset(dataset, recipe).diagnostics}
    step = explain(dataset, recipe, int(np.argmax(is_stained))).steps[0]
    assert "led by anti-CD45RO" in step.verdict
    assert {marker.gene: marker.weight for marker in step.candidates[1].markers}["anti-CD45"] is None
