"""Killed processes, homes that cannot be written, and input past a limit."""

import gzip
import subprocess
import sys
import tracemalloc
import zipfile

import pandas as pd
import pytest

from roshi_core.export import spreadsheets
from roshi_core.export.files import check_cells_fit, write_table
from roshi_core.model.dataset import Source
from roshi_core.read.markers.load import load_panel
from roshi_core.support.atomic import replacing
from roshi_core.support.errors import InputError
from tests.core.read.writers import FRAME, load, write_triplet

KILLED = """
import os, pathlib, sys
from roshi_core.support.atomic import replacing
with replacing(pathlib.Path(sys.argv[1])) as draft:
    draft.write_text("half")
    os._exit(1)
"""


def test_the_draft_of_a_killed_export_goes_with_the_next_and_a_live_one_stays(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED, tmp_path / "a.csv"], check=False)
    assert [path.read_text() for path in tmp_path.glob(".*")] == ["half"]
    with replacing(tmp_path / "b.csv") as draft:
        draft.write_text("whole")
        write_table(tmp_path / "c.csv", FRAME, "Cells")
    assert sorted(path.name for path in tmp_path.glob("*.csv")) == ["b.csv", "c.csv"]


def test_an_archive_opens_when_the_home_cannot_be_written(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.csv", FRAME.to_csv())
    monkeypatch.setenv("ROSHI_HOME", str(tmp_path / "a.zip" / "home"))
    assert load(tmp_path / "a.zip").n_cells == 30


def test_a_packed_marker_file_past_the_limit_is_refused_in_little_memory(tmp_path):
    (tmp_path / "markers.txt.gz").write_bytes(gzip.compress(b"T cell: CD3D\n" * 80_000) * 300)
    tracemalloc.start()
    with pytest.raises(InputError, match="100 MB, the limit for a marker file"):
        load_panel(tmp_path / "markers.txt.gz")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30_000_000


def test_too_many_cells_for_excel_are_refused_before_their_values_are_read(tmp_path, monkeypatch):
    matrix = write_triplet(tmp_path) / "matrix.mtx"
    matrix.write_bytes(matrix.read_bytes()[:200])
    monkeypatch.setattr(spreadsheets, "MAX_XLSX_ROWS", 29)
    check_cells_fit(tmp_path / "labels.csv", Source((matrix,)))
    with pytest.raises(InputError, match="Excel holds 29 rows, and this table has 30"):
        check_cells_fit(tmp_path / "labels.xlsx", Source((matrix,)))


@pytest.mark.parametrize(("label", "start"), [("γδ T", b"\xef\xbb\xbflabel"), ("B", b"label")])
def test_the_commands_csv_starts_as_the_apps_does(label, start, tmp_path):
    write_table(tmp_path / "a.csv", table := pd.DataFrame({"label": [label]}), "Cells")
    assert (tmp_path / "a.csv").read_bytes().startswith(start)
    assert spreadsheets.table_csv(table).startswith(start)
