import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from roshi_core.analysis.evaluation.metrics import confusion_table, depth_metrics, type_metrics
from roshi_core.model.labelling import Labelling


def labelling(labels):
    return Labelling.of(labels, lambda label: tuple(label.split("/")))


@pytest.mark.parametrize("seed", range(3))
def test_flat_labels_agree_with_scikit_learn(seed):
    types = ["B", "NK", "T"]
    known, given = np.random.default_rng(seed).choice(types, (2, 200))
    table = type_metrics(labelling(known), labelling(given)).set_index("type").loc[types]
    expected = precision_recall_fscore_support(known, given, labels=types, average=None)
    np.testing.assert_allclose(table[["precision", "recall", "f1", "known"]].T, expected)
    np.testing.assert_array_equal(confusion_table(labelling(known), labelling(given)), confusion_matrix(known, given))


KNOWN = labelling(["T/CD4", "T/CD4", "T/CD8", "T", "B", "B", None])
GIVEN = labelling(["T/CD4", "T", "T/CD4", "T/CD4", "T/CD4", "unknown", "B"])


def test_a_coarse_known_label_counts_neither_for_nor_against_a_subtype():
    table = type_metrics(KNOWN, GIVEN).set_index("type")
    assert table.loc["CD4", ["known", "given", "right"]].tolist() == [2, 3, 1]
    assert table.loc["T", ["known", "given", "right"]].tolist() == [4, 5, 4]
    assert np.isnan(table.loc["B", "precision"])
    assert "unknown" not in table.index


def test_abstaining_and_stopping_early_count_as_wrong_at_each_depth():
    table = depth_metrics(KNOWN, GIVEN).set_index("depth")
    assert table["accuracy"].tolist() == pytest.approx([4 / 6, 1 / 3])
    assert table["precision"].tolist() == pytest.approx([0.8 / 2, 1 / 6])


def test_confusion_is_cut_to_a_depth_and_leaves_out_unlabelled_cells():
    table = confusion_table(KNOWN, GIVEN, depth=1)
    assert table.to_dict("index") == {"B": {"B": 0, "T": 1, "unknown": 1}, "T": {"B": 0, "T": 4, "unknown": 0}}


def test_filtered_cells_are_no_errors():
    known, given = labelling(["B", "B", "B", "T", "NK"]), labelling(["B", "filtered", "filtered", "B", "filtered"])
    assert depth_metrics(known, given)[["types", "cells", "accuracy"]].values.tolist() == [[2, 2, 0.5]]
    assert confusion_table(known, given).to_dict("index") == {"B": {"B": 1, "T": 0}, "T": {"B": 1, "T": 0}}


def test_a_subtype_is_judged_only_where_the_known_labels_reach_it():
    known = labelling(["T", "T/CD4", "B/naive", "B/naive", "B/naive", "B/naive"])
    given = labelling(["T/CD8", "T/CD4/naive", "T/CD8", "T/CD4/naive", "B/memory", "NK/dim"])
    table = type_metrics(known, given)
    assert table["type"].tolist() == ["B", "memory", "naive", "NK", "T", "CD4"]
    assert table.set_index("type")["precision"][["T", "memory", "NK"]].tolist() == [0.5, 0, 0]


def test_no_known_cells_give_empty_tables():
    known, given = labelling([None, None]), labelling(["T", "B"])
    assert confusion_table(known, given).empty
    assert depth_metrics(known, given).empty
