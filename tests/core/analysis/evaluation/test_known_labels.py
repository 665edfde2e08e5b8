import pandas as pd
import pytest

from roshi_core.analysis.evaluation.known import known_labelling, propose_mapping, read_known_labels, table_columns
from roshi_core.read.markers.builtin import builtin_panel
from roshi_core.support.errors import InputError

PANEL = builtin_panel("pbmc")


@pytest.mark.parametrize(
    ("name", "term"),
    [
        ("b CELLS", "CL:0000236"),
        ("T.CD8", "CL:0000625"),
        ("CL_0000623", "CL:0000623"),
        ("natural killer cell", "CL:0000623"),
        ("T-lymphocyte", "CL:0000084"),
        ("class switched memory B cell", "CL:0000236"),
        ("CD14+ Monocytes", "CL:0000860"),
        ("non-classical monocytes", "CL:0000875"),
        ("CD4+ CD8+ T", "CL:0000084"),
        ("CD4- T cells", "CL:0000084"),
    ],
)
def test_names_are_matched_by_words_id_and_synonym(name, term):
    assert propose_mapping([name], PANEL)[name].cell_type in PANEL.find(term)


@pytest.mark.parametrize("name", ["T/NK", "non-T cell", "lymphocyte", "Doublets", "malignant_93", "7", "=1+1", "cells"])
def test_unclear_names_are_left_out(name):
    proposal = propose_mapping([name], PANEL)[name]
    assert (proposal.cell_type, proposal.absent) == (None, False)


def test_a_given_id_decides_and_a_foreign_type_is_kept_to_catch_wrong_labels():
    labels = pd.Categorical(["7", "hepatocytes", "debris", None])
    mapping = propose_mapping(labels.categories, PANEL, {"7": "CL:0000625"})
    known = known_labelling(labels, mapping, PANEL)
    expected = [("T cell", "CD8 T cell"), ("hepatocytes (not in the panel)",), (), ()]
    assert [known.paths[code] for code in known.codes] == expected


def test_a_table_of_labels_is_joined_by_cell_name(demo, tmp_path):
    path, (first, second) = tmp_path / "labels.csv", demo.cell_names[:2]
    path.write_text(f"My labels\n\nType;Barcode\nB;{second}\nNK;{first}\nT;elsewhere\n")
    table = read_known_labels(path, demo)
    assert pd.Series(table_columns(table, demo)["Type (your file)"]).dropna().to_dict() == {0: "NK", 1: "B"}
    path.write_text("cell,depth\n" + "".join(f"{name},{row}.5\n" for row, name in enumerate(demo.cell_names)))
    with pytest.raises(InputError, match="no column of labels"):
        read_known_labels(path, demo)
