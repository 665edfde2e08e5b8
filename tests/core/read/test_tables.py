import gzip
import zipfile
from datetime import datetime

import openpyxl
import pandas as pd
import pytest

from roshi_core.read.tables import small_tables
from roshi_core.read.tables.small_tables import read_table
from roshi_core.read.tables.text_fields import as_numbers
from roshi_core.support.errors import InputError

CLEAN = "cell,label,age\nc1,Naïve T,4\nc2,B,\nc3,NA,6\n"
ROWS = [["c1", "Naïve T", "4"], ["c2", "B", ""], ["c3", "NA", "6"]]


def written(folder, content, name="table.csv"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode("utf-8-sig"),
        CLEAN.replace(",", " , ").replace("\n", "\n\n,,\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "My cells\nExported:,today\n\n" + CLEAN,
        "Table S1\nMade in 2024\n" + CLEAN,
        "Lung study,batch 2\n" + CLEAN,
        "".join(f",{line},\n" for line in CLEAN.splitlines()),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    table = read_table(written(tmp_path, content))
    assert (list(table), table.to_numpy().tolist()) == (["cell", "label", "age"], ROWS)


@pytest.mark.parametrize("text", ['"label" "age"\n"c1" "T cell" 4\n"c2" "B" 5\n', ",label,age\nc1,T cell,4\nc2,B,5\n"])
def test_row_names_without_a_heading(tmp_path, text):
    table = read_table(written(tmp_path, gzip.compress(text.encode()), "table.txt.gz"))
    assert table.to_dict("list") == {"Column 1": ["c1", "c2"], "label": ["T cell", "B"], "age": ["4", "5"]}


@pytest.mark.parametrize("name", ["β", "α cell", "Mφ", "CD8A−"])
def test_a_few_greek_letters_are_not_taken_for_another_encoding(tmp_path, name):
    assert read_table(written(tmp_path, f"type,gene\n{name},CD3D\n"))["type"].tolist() == [name]


def test_two_titles_above_two_columns(tmp_path):
    assert list(read_table(written(tmp_path, "Table S1\nMade in 2024\ncell,label\nc1,B\nc2,T\n"))) == ["cell", "label"]


def test_gene_names_without_a_heading_or_a_digit(tmp_path):
    table = read_table(written(tmp_path, "T\tB\nACTB\t1\t2.5\nLYZ\t3\t4\n"))
    assert table.to_dict("list") == {"Column 1": ["ACTB", "LYZ"], "T": ["1", "3"], "B": ["2.5", "4"]}


def test_a_workbook_with_a_title_a_date_and_a_repeated_heading(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Cells")
    for row in (["Title"], [], ["gene", "gene"], [datetime(2021, 9, 2), 3]):
        sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    assert read_table(tmp_path / "book.xlsx").to_dict("list") == {"gene": ["2021-09-02"], "gene (2)": ["3"]}


def test_numbers_take_a_decimal_comma():
    assert as_numbers(pd.Series(["1,5", "-2e3", "x", ""])).fillna(0).tolist() == [1.5, -2000, 0, 0]


@pytest.mark.parametrize(
    ("content", "name", "words"),
    [
        (b" \n", "a.csv", "is empty"),
        (b"a,b\n", "a.csv", "only one row"),
        (bytes(range(256)), "a.csv", "neither text"),
        (b"PK\x03\x04cut", "a.xlsx", "damaged"),
        (gzip.compress(CLEAN.encode())[:-9], "a.csv.gz", "cut short"),
    ],
    ids=range(5),
)
def test_bad_files_are_refused_in_words(tmp_path, content, name, words):
    with pytest.raises(InputError, match=words):
        read_table(written(tmp_path, content, name))


def test_a_file_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(small_tables, "MAX_TABLE_BYTES", 1000)
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet", "0" * 2000)
    for path in (tmp_path / "a.xlsx", written(tmp_path, gzip.compress(b"a,b\n" * 500), "a.csv.gz")):
        with pytest.raises(InputError, match="the limit"):
            read_table(path)
