import csv
import gzip
import io
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from roshi_core.export import spreadsheets
from roshi_core.export.files import check_output, write_results
from roshi_core.export.forms import form_for
from roshi_core.export.spreadsheets import table_csv
from roshi_core.model.dataset import Source
from roshi_core.support.errors import InputError


def rows_of(content, **options):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""), **options))


@pytest.mark.parametrize(("name", "separator"), [("out.csv", ","), ("OUT.TSV", "\t"), ("out.csv.gz", ",")])
def test_delimited_file_has_every_cell_and_guards_formulas(awkward, awkward_labels, tmp_path, name, separator):
    write_results(tmp_path / name, awkward.dataset, awkward.table())
    content = (tmp_path / name).read_bytes()
    rows = rows_of(gzip.decompress(content) if name.endswith("gz") else content, delimiter=separator)
    assert [row["cell"] for row in rows] == list(awkward.dataset.cell_names)
    assert [row["label"] for row in rows] == [f"'{text}" if text[0] in "=@" else text for text in awkward_labels]
    assert [row["decided_by"] for row in rows[:3]] == ["cell", "manual", "manual"]
    assert (rows[1]["cnv_status"], rows[1]["cnv_score"], rows[0]["classifier_label"]) == ("no_cnv", "0.125", "B")
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_table_download_guards_headings_and_text_but_not_numbers():
    texts = ["+SUM(A1)", " =1", "-1", "-1+1", "a=b", None, "γδ T"]
    content = table_csv(pd.DataFrame({"=h": texts, "n": -1.5}, index=list("abcdefg")))
    assert content.startswith(b"\xef\xbb\xbf")
    assert [row["'=h"] for row in rows_of(content)] == ["'+SUM(A1)", "' =1", "-1", "'-1+1", "a=b", "", "γδ T"]
    assert {row["n"] for row in rows_of(content)} == {"-1.5"}
    assert table_csv(pd.DataFrame({"a": []})) == b"a\r\n"


def test_workbook_stores_exact_text_and_no_formula(awkward, awkward_labels, tmp_path):
    write_results(tmp_path / "out.xlsx", awkward.dataset, awkward.table(scores=True))
    sheet = ElementTree.fromstring(zipfile.ZipFile(tmp_path / "out.xlsx").read("xl/worksheets/sheet1.xml"))
    assert not sheet.findall(".//{*}f")
    table = pd.read_excel(tmp_path / "out.xlsx", dtype={"cell": str})
    assert table["label"].tolist() == awkward_labels
    assert table["cell"].tolist() == list(awkward.dataset.cell_names)
    np.testing.assert_allclose(table["p:T/NK"], np.exp(awkward.annotation.log_p("T/NK")))


def test_too_many_rows_for_excel_leave_the_earlier_file(awkward, tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheets, "MAX_XLSX_ROWS", 100)
    (tmp_path / "out.xlsx").write_text("earlier")
    with pytest.raises(InputError, match="CSV"):
        write_results(tmp_path / "out.xlsx", awkward.dataset, awkward.table())
    assert (tmp_path / "out.xlsx").read_text() == "earlier"


def test_output_may_not_be_an_input_or_unwritable(tmp_path):
    (tmp_path / "tenx").mkdir()
    for name in ("cells.csv", "meta.csv", "tenx/matrix.mtx", "tenx/barcodes.tsv", "tenx/labels.csv"):
        (tmp_path / name).write_text("x")
    source = Source((tmp_path / "cells.csv", tmp_path / "tenx"), metadata=(tmp_path / "meta.csv",))
    for name in ("cells.csv", "tenx/../meta.csv", "tenx/barcodes.tsv"):
        with pytest.raises(InputError, match="never changes"):
            check_output(tmp_path / name, source)
    for name, cause in (("out.docx", "End the name"), ("missing/out.csv", "no folder")):
        with pytest.raises(InputError, match=cause):
            check_output(tmp_path / name, source)
    check_output(tmp_path / "tenx/labels.csv", source)
    with pytest.raises(InputError, match="never changes"):
        check_output(tmp_path / "tenx/barcodes.tsv", Source((tmp_path / "tenx/matrix.mtx",)))


def test_loupe_form_has_barcodes_and_only_groups(awkward, awkward_labels):
    rows = rows_of(form_for("loupe", awkward.dataset, awkward.table()))
    assert next(iter(rows[0].items())) == ("Barcode", "007")
    assert [row["roshi"] for row in rows] == awkward_labels
    assert "roshi_cnv_status" in rows[0]
    assert "roshi_cnv_score" not in rows[0]


def test_cellxgene_form_survives_the_options_that_cellxgene_reads_with(awkward, awkward_labels):
    content = io.BytesIO(form_for("cellxgene", awkward.dataset, awkward.table()))
    table = pd.read_csv(content, dtype="category", index_col=0, header=0, comment="#", keep_default_na=False)
    assert table["roshi"].tolist() == awkward_labels
    assert table.index.tolist() == list(awkward.dataset.cell_names)
    assert table["roshi_classifier_label"].tolist()[:2] == ["B", "unassigned"]


def test_samples_that_share_cell_names_get_a_file_each(awkward, awkward_labels):
    names = pd.Index(np.repeat([f"barcode{n}" for n in range(60)], 2))
    repeated = replace(awkward.dataset, cell_names=names)
    with pytest.raises(InputError, match="barcode0"):
        form_for("loupe", repeated, awkward.table())
    samples = replace(repeated, reading=replace(repeated.reading, sample_column="donor"))
    archive = zipfile.ZipFile(io.BytesIO(form_for("loupe", samples, awkward.table())))
    assert archive.namelist() == ["1_a.csv", "2_b.csv"]
    assert [row["roshi"] for row in rows_of(archive.read("2_b.csv"))] == awkward_labels[1::2]


def test_a_csv_in_parts_is_one_file_and_reports_progress(monkeypatch):
    monkeypatch.setattr(spreadsheets, "_PART_VALUES", 3)
    table, shares = pd.DataFrame({"label": ["B", "=A1", "B", "B", "γδ T"], "n": range(5)}), []
    content = b"".join(spreadsheets.csv_parts(table, lambda share, _: shares.append(share)))
    assert content == "\ufefflabel,n\r\nB,0\r\n'=A1,1\r\nB,2\r\nB,3\r\nγδ T,4\r\n".encode()
    assert shares == [0, 0.4, 0.8]
    assert spreadsheets.table_csv(table[:0]) == b"label,n\r\n"
