import pytest

from roshi_core.read.load import dataset_from_anndata
from roshi_core.read.tables.metadata import joined_metadata
from tests.core.read.writers import CELLS, COUNTS, annotated


def joined(folder, text, cells):
    (folder / "cells.csv").write_text(text)
    return joined_metadata(folder / "cells.csv", dataset_from_anndata(annotated(COUNTS[: len(cells)], cells=cells)))[0]


def test_row_numbers_do_not_pass_for_the_names_of_numbered_cells(tmp_path):
    assert joined(tmp_path, ",cell,label\n0,2,C\n1,0,A\n2,1,B\n", ["0", "1", "2"])["label"].tolist() == ["A", "B", "C"]


def test_a_table_without_a_header_keeps_its_first_cell(tmp_path):
    assert joined(tmp_path, "c2,B\nc1,A\n", ["c1", "c2"]).iloc[:, 0].tolist() == ["A", "B"]


@pytest.mark.parametrize(
    ("written", "values"),
    [
        (["3,891", "987", "12,000"], [3891, 987, 12000]),
        (["3,891", "987", "12,000", "1,331", "2,450"], [3891, 987, 12000, 1331, 2450]),
        (["3.891", "987", "n/a"], [3891, 987, -1]),
        (["3.891", "2", "Inf"], [3.891, 2, -1]),
        (["3,891", "987", "0,5"], [3.891, 987, 0.5]),
    ],
)
def test_numbers_as_spreadsheets_show_them(tmp_path, written, values):
    text = "cell;depth\n" + "".join(f"{cell};{number}\n" for cell, number in zip(CELLS, written, strict=False))
    assert joined(tmp_path, text, CELLS[: len(values)])["depth"].fillna(-1).tolist() == values
