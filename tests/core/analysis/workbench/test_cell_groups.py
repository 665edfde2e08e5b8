import numpy as np
import pandas as pd
import pytest

from roshi_core.analysis.workbench.clusters import as_groups, with_majority
from roshi_core.analysis.workbench.selections import combine, holding_type, same_type
from roshi_core.model.annotation import STATUS_LABELS, Annotation
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe


def annotation_of(labels):
    parents = {"T": None, "CD4": "T", "CD8": "T", "B": None}
    panel = Panel.of(CellType(name=name, parent=parent) for name, parent in parents.items())
    names = (*panel.names, *STATUS_LABELS)
    codes = np.array([names.index(label) for label in labels], np.uint16)
    return Annotation(Recipe(panel=panel), names, codes, np.zeros(len(codes), np.uint8), {})


def test_a_cluster_gets_the_deepest_label_that_most_cells_have():
    clusters = {
        "pure": ["CD4", "CD4", "CD4", "B", "filtered"],
        "split": ["CD4", "CD4", "CD8", "CD8"],
        "mixed": ["CD4", "B"],
        "gone": ["filtered"],
        None: ["B"],
    }
    cells = pd.DataFrame([(name, label) for name, labels in clusters.items() for label in labels])
    annotation = annotation_of(cells[1])
    table = with_majority(pd.DataFrame({"cluster": pd.Categorical(cells[0])}), annotation).drop_duplicates()
    assert table[:3].to_numpy().tolist() == [["pure", "CD4", 0.75], ["split", "T", 1], ["mixed", "uncertain", 0.5]]
    assert table[3:][["cluster_label", "cluster_purity"]].isna().all(axis=None)


def test_which_columns_are_groups():
    assert list(as_groups(pd.Series([10.0, 2.0, np.nan])).categories) == ["2", "10"]
    assert list(as_groups(pd.Series([True, False])).categories) == ["False", "True"]
    assert as_groups(pd.Series([0.5, 1.0])) is None
    assert as_groups(pd.Series(range(1000))) is None


@pytest.mark.parametrize(
    ("how", "expected"), [("New", [0, 1, 1]), ("Add", [1, 1, 1]), ("Subtract", [1, 0, 0]), ("Within", [0, 1, 0])]
)
def test_selections_combine(how, expected):
    assert list(combine(np.array([1, 1, 0], bool), np.array([0, 1, 1], bool), how)) == expected


def test_a_selection_is_a_type_or_a_part_of_one():
    annotation = annotation_of(["CD4"] * 5 + ["CD8"] * 5 + ["B"] * 5)
    for cells, types in {range(5): ("CD4", "CD4"), range(3, 7): ("T", None), range(7, 13): (None, None)}.items():
        selection = np.isin(np.arange(15), cells)
        assert (holding_type(annotation, selection), same_type(annotation, selection)) == types
