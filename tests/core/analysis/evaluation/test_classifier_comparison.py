import numpy as np
import pandas as pd
import pytest

from roshi_core.analysis.evaluation.classifier_comparison import (
    cells_of_pairs,
    centroid_distances,
    disagreements,
    tree_path,
    with_classifier_labels,
)
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.labelling import Labelling
from roshi_core.model.result import Origin, Result


def test_centroid_distances_against_dense_means(demo):
    known = np.where(demo.obs["source_label"] == "B", "B cell", "T cell")
    given = np.where(np.arange(demo.n_cells) % 10 == 0, "B cell", known)
    table = centroid_distances(demo, Labelling.of(known, tree_path), Labelling.of(given, tree_path), 2)
    means = [demo.log_expression(np.flatnonzero(side == "B cell")).toarray().mean(0) for side in (known, given)]
    row = table.set_index("type").loc["B cell"]
    assert row["classifier"] == pytest.approx(np.linalg.norm(means[0] - means[1]), rel=1e-3)
    assert row["random"] > row["classifier"]


def test_disagreements_are_sorted_into_kinds_and_settled_by_adopting(demo, pbmc_recipe):
    annotation = annotate_dataset(demo, pbmc_recipe)
    b_cell, nk_cell = (pbmc_recipe.panel.find(term)[0] for term in ("CL:0000236", "CL:0000623"))
    cells = np.flatnonzero(annotation.cells_of(b_cell))
    given = np.full(demo.n_cells, "unknown", object)
    given[cells], given[cells[:5]], given[cells[5:8]] = "B cell", "NK cell", "Lymphoid"
    labels = pd.Categorical(given)
    table = disagreements(annotation, labels)
    kinds = table.groupby(["kind", "classifier"], observed=True)["cells"].sum()
    assert (kinds["Conflict", "NK cell"], kinds["Markers are finer", "Lymphoid"]) == (5, 3)
    assert "B cell" not in set(table["classifier"])

    selection = cells_of_pairs(annotation, labels, table[table["kind"] == "Conflict"])
    assert np.flatnonzero(selection).tolist() == cells[:5].tolist()
    result = Result(pd.DataFrame({"classifier_label": labels, "classifier_confidence": 0.625}), Origin(methods=""))
    recipe = with_classifier_labels(pbmc_recipe, demo, selection | (given == "unknown"), result)
    taken = annotate_dataset(demo, recipe).table()[selection]
    assert set(zip(taken["decided_by"], taken["confidence"], strict=True)) == {("classifier", 0.625)}
    assert [(taken.label, len(taken.cells)) for taken in recipe.given_labels] == [(nk_cell, 5)]
    assert "Conflict" not in set(disagreements(annotate_dataset(demo, recipe), labels)["kind"])
