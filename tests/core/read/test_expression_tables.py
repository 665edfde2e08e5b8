import re
import zipfile

import numpy as np
import pandas as pd
import pytest

from roshi_core.knowledge.genes.reference import current_symbols
from roshi_core.read.matrix.features import other_kinds
from roshi_core.read.matrix.formats import table
from roshi_core.read.matrix.formats.table_layout import DESCRIPTION
from roshi_core.read.matrix.inventory import ChoiceNeeded
from roshi_core.support.errors import InputError
from tests.core.read.writers import CELLS, COUNTS, FRAME, GENES, IDS, LOGS, assert_same_data, load

PLAIN = FRAME.T.to_csv(lineterminator="\n")
HEADER, BODY = PLAIN.split("\n", 1)
LOG_FRAME = pd.DataFrame(LOGS, CELLS, GENES)


def read(tmp_path, text, encoding="utf-8", **options):
    (tmp_path / "table.txt").write_bytes(text.encode(encoding))
    return load(tmp_path / "table.txt", **options)


def with_columns(frame, **columns):
    return pd.concat([pd.DataFrame(columns, index=frame.index), frame], axis=1)


COUNT_TABLES = {
    "plain": PLAIN,
    "a row per cell": FRAME.to_csv(sep=";"),
    "R's short header and quotes": FRAME.T.to_csv(sep=" ", index_label=False, quoting=2),
    "aligned with spaces": FRAME.T.to_string(),
    "all quoted": FRAME.T.to_csv(quoting=1),
    "spaces after commas": PLAIN.replace(",", ", "),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "titles": f"Table S1: counts, per cell\nMade 2024{',' * 30}\n{',' * 30}\n{PLAIN}",
    "comments and a footer": f"# Program: x; v2\n{PLAIN}\nExported by the core facility\n",
    "empty rows": PLAIN.replace("\n", "\n\n,,,\n"),
    "trailing separators": PLAIN.replace("\n", ",\n"),
    "trailing separators below the header": f"{HEADER}\n" + BODY.replace("\n", ",\n"),
    "repeated header": PLAIN.replace("\nLYZ", f"\n{HEADER}\nLYZ"),
    "ids and descriptions": with_columns(FRAME.T, symbol=GENES, about='a "b", c').set_axis(IDS).to_csv(),
    "featureCounts": with_columns(FRAME.T, Chr=1, Start=range(12), Strand="+", Length=900).to_csv(sep="\t"),
    "an unknown measure beside barcodes": with_columns(FRAME.T, gc_content=0.41).to_csv(),
    "row numbers": FRAME.T.reset_index(names="gene").to_csv(),
    "symbols last": FRAME.T.assign(symbol=GENES).set_axis(IDS).to_csv(),
    "rows about cells": f"{HEADER}\ntype{',T' * 30}\ntumor{',71' * 30}\n{BODY}",
    "columns about cells": with_columns(FRAME, assigned_cluster="beta", nCount_RNA=500).to_csv(),
    "totals": pd.concat([FRAME, FRAME.sum().to_frame("Total").T]).assign(Total=9).to_csv(),
    "read statistics": f"{PLAIN}__no_feature{',900' * 30}\n",
}


@pytest.mark.parametrize("form", COUNT_TABLES)
def test_a_table_as_people_save_it_gives_the_same_data(form, tmp_path, monkeypatch):
    monkeypatch.setattr(table, "BLOCK_VALUES", 100)
    assert_same_data(read(tmp_path, COUNT_TABLES[form]))


@pytest.mark.parametrize("separator", [";", "\t", ","])
def test_decimal_commas(separator, tmp_path):
    assert read(tmp_path, LOG_FRAME.T.to_csv(sep=separator, decimal=",")).reading.total == pytest.approx(LOGS.sum())


def test_three_decimals_are_not_thousands(tmp_path):
    values = np.where(COUNTS > 0, LOGS + 1, 0).round(3)
    dataset = read(tmp_path, pd.DataFrame(values, CELLS, GENES).to_csv(float_format="%.3f"))
    assert dataset.reading.total == pytest.approx(values.sum())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding, tmp_path):
    assert_same_data(read(tmp_path, PLAIN.replace(CELLS[0], "Zürich"), encoding), cells=["Zürich", *CELLS[1:]])


def test_cells_without_names_are_numbered(tmp_path):
    numbers = [str(number) for number in range(1, 31)]
    assert_same_data(read(tmp_path, BODY), cells=numbers)
    assert_same_data(read(tmp_path, FRAME.to_csv(index=False)), cells=numbers)
    assert_same_data(read(tmp_path, FRAME.set_axis(numbers).T.to_csv()), cells=numbers)


def test_descriptions_of_cells_become_columns(tmp_path):
    assert read(tmp_path, COUNT_TABLES["rows about cells"]).obs.iloc[0].to_dict() == {"type": "T", "tumor": 71}


def test_no_gene_is_taken_for_a_description_or_another_feature():
    symbols = [*current_symbols("human").values(), *current_symbols("mouse").values()]
    assert not list(filter(DESCRIPTION.fullmatch, symbols))
    assert not other_kinds(pd.DataFrame(index=symbols)).any()


def test_a_workbook_with_a_title_and_a_sheet_of_notes(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as workbook:
        pd.DataFrame({"Notes": ["From the core", "Do not edit"]}).to_excel(workbook, sheet_name="About")
        FRAME.T.to_excel(workbook, sheet_name="Counts", startrow=2, startcol=1)
        workbook.sheets["Counts"]["A1"] = "Raw counts"
    assert_same_data(load(tmp_path / "a.xlsx"))


@pytest.mark.parametrize("declared", [b"A1", b"A1:K12"])
def test_a_workbook_that_declares_too_small_a_sheet_is_read_whole(tmp_path, declared):
    FRAME.T.to_excel(tmp_path / "right.xlsx")
    with zipfile.ZipFile(tmp_path / "right.xlsx") as right, zipfile.ZipFile(tmp_path / "a.xlsx", "w") as wrong:
        for name in right.namelist():
            wrong.writestr(name, re.sub(rb'(?<=<dimension ref=")[^"]+', declared, right.read(name)))
    assert_same_data(load(tmp_path / "a.xlsx"))


def test_unknown_names_on_both_sides_get_a_question(tmp_path):
    text = pd.DataFrame(np.ones((60, 70), int)).add_prefix("p_").add_prefix("q_", axis=0).to_csv()
    with pytest.raises(ChoiceNeeded, match="--not-transposed"):
        read(tmp_path, text)
    assert [read(tmp_path, text, transposed=turned).n_cells for turned in (False, True)] == [70, 60]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN.replace(f"LYZ,{COUNTS[0, 4]}", "LYZ,NA"), f"Line 6, column “{CELLS[0]}” has a missing value"),
        (PLAIN.replace(f"LYZ,{COUNTS[0, 4]}", "LYZ,nan"), "Line 6.*missing value"),
        (PLAIN.replace(f"LYZ,{COUNTS[0, 4]}", "LYZ,"), "Line 6.*missing value"),
        (PLAIN.replace(f"CD3D,{COUNTS[0, 0]}", "CD3D,many"), "Line 2.*“many”"),
        (PLAIN.replace(f"LYZ,{COUNTS[0, 4]}", 'LYZ,"1,234"'), "thousands or decimals"),
        (PLAIN.replace(f"LYZ,{COUNTS[0, 4]}", "LYZ,1.234").replace(",", ";"), "thousands or decimals"),
        (PLAIN[:-20], "Line 13 has .* cut short"),
        (FRAME.stack().swaplevel().rename("count").to_csv(), "list of gene, cell and count|not genes"),
        (f"{HEADER}\nCD4{',NA' * 30}\n{BODY}", "Line 2.*missing value"),
        (FRAME.T.assign(**{CELLS[3]: ""}).to_csv(), f"column “{CELLS[3]}” has a missing value"),
        (HEADER, "fewer than two lines"),
        ("T cell\tna\tCD3D\tCD3E\nB cell\tna\tMS4A1\tCD79A\n", "not a table of numbers"),
        ("gene,p_val,avg_log2FC\nCD3D,0.1,2\nLYZ,0.2,3\n", "test results"),
        (pd.DataFrame({"score": LOGS[:, 0], "size": 3}, CELLS).to_csv(), "not genes"),
    ],
)
def test_a_faulty_table_gets_a_message_that_names_the_cause(text, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)
