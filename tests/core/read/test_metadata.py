import numpy as np
import pandas as pd
import pytest

from roshi_core.read.load import dataset_from_anndata
from roshi_core.read.tables.metadata import joined_metadata
from tests.core.read.writers import CELLS, COUNTS, annotated, load, written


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
        (["1,082.5", "1,200", "#DIV/0!"], [1082.5, 1200, -1]),
        (["1.082,5", "61,5", "2 000"], [1082.5, 61.5, 2000]),
        (["3,891", "987", "0,5"], [3.891, 987, 0.5]),
    ],
)
def test_numbers_as_spreadsheets_show_them(tmp_path, written, values):
    text = "cell;depth\n" + "".join(f"{cell};{number}\n" for cell, number in zip(CELLS, written, strict=False))
    assert joined(tmp_path, text, CELLS[: len(values)])["depth"].fillna(-1).tolist() == values


@pytest.mark.parametrize("ages", [["34", "51", "47"], ["34,5", "51", "0,25"], ["34.5", "NA", "-2"]])
def test_a_number_of_a_sample_sheet_is_a_number_in_each_cell(tmp_path, ages):
    cells = annotated()
    cells.obs["sample"] = pd.Categorical(list("abc") * 10)
    rows = zip("abc", ages, ["007", "1", "2"], ["1.1", "1.10", "2"], ["TRUE", "NA", "FALSE"], strict=True)
    (tmp_path / "sheet.csv").write_text("sample;age;code;cluster;treated\n" + "\n".join(map(";".join, rows)))
    table = joined_metadata(tmp_path / "sheet.csv", dataset_from_anndata(cells))[0]
    np.testing.assert_array_equal(
        table["age"], [float(age.replace(",", ".").replace("NA", "nan")) for age in ages] * 10
    )
    assert table[["code", "cluster"]][:2].to_numpy().tolist() == [["007", "1.1"], ["1", "1.10"]]
    assert table["treated"][:3].tolist() == [True, pd.NA, False]


def test_what_converters_write_for_na_is_missing_and_joined_samples_keep_their_types(tmp_path):
    for name, donors in (("a", ["2", "nan", "1"]), ("b", ["NA", "3", "2"])):
        cells = annotated()
        cells.obs["donor"] = pd.Categorical(donors * 10, donors)
        cells.obs["age"] = np.int32([30, -(2**31), 40] * 10)
        written(cells, tmp_path / f"{name}.h5ad")
    obs = load(tmp_path / "a.h5ad", tmp_path / "b.h5ad").obs
    assert obs["donor"].value_counts(sort=False).to_dict() == {"2": 20, "1": 10, "3": 10}
    np.testing.assert_array_equal(obs["age"], [30, np.nan, 40] * 20)
