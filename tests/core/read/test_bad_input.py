import gzip
import io
import json
import pickle
import tarfile
import zipfile
from pathlib import Path

import h5py
import numpy as np
import pytest
import scipy.sparse as sp

from roshi_core.read import limits
from roshi_core.read.locate.paths import typed_path
from roshi_core.read.matrix import stored_matrix
from roshi_core.support.errors import InputError
from roshi_core.support.folders import user_folder
from tests.core.read import writers
from tests.core.read.writers import COUNTS, FRAME, LOGS, annotated, load, written


def packed(path, members):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return path
    with tarfile.open(path, "w") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return path


def r_object(folder):
    (folder / "a.rds").write_bytes(gzip.decompress((Path(__file__).with_name("data") / "experiment.rds").read_bytes()))
    return folder / "a.rds"


def saved(path, write):
    write(path)
    return path


WHOLE_FILES = {
    "h5ad": lambda d: written(annotated(sp.csr_matrix(COUNTS)), d / "a.h5ad"),
    "loom": lambda d: writers.write_loom(d / "a.loom"),
    "mtx": lambda d: writers.write_triplet(d) / "matrix.mtx",
    "mtx.gz": lambda d: writers.gzipped(writers.write_triplet(d) / "matrix.mtx"),
    "rds": r_object,
    "csv.gz": lambda d: saved(d / "a.csv.gz", FRAME.to_csv),
    "xlsx": lambda d: saved(d / "a.xlsx", FRAME.to_excel),
    "zip": lambda d: packed(d / "a.zip", {"a.csv": FRAME.to_csv().encode()}),
}


@pytest.mark.parametrize("form", WHOLE_FILES)
def test_a_file_cut_anywhere_is_refused(form, tmp_path):
    path = WHOLE_FILES[form](tmp_path)
    content = path.read_bytes()
    assert load(path).n_cells
    for share in (0, 0.01, 0.2, 0.5, 0.8, 0.98):
        path.write_bytes(content[: int(share * len(content))])
        with pytest.raises(InputError, match=path.name):
            load(path)


def test_a_tar_cut_between_samples_is_refused(tmp_path):
    table = FRAME.to_csv().encode()
    path = packed(tmp_path / "a.tar", {"a.csv": table, "b.csv": FRAME.set_axis(FRAME.index[::-1]).to_csv().encode()})
    assert load(path).n_cells == 60
    path.write_bytes(path.read_bytes()[: 512 + -(-len(table) // 512) * 512])
    with pytest.raises(InputError, match="cut short"):
        load(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"<!DOCTYPE html><p>Sign in", "web page"),
        (pickle.dumps([1]), "pickle"),
        (b"version https://git-lfs.github.com/spec/v1\n", "LFS"),
        (bytes(range(256)) * 4, "no format that Roshi knows"),
        (gzip.compress(bytes(10**6)), "no format that Roshi knows"),
    ],
    ids=range(6),
)
def test_a_mislabelled_file_is_called_what_it_is(content, message, tmp_path):
    (tmp_path / "a.h5ad").write_bytes(content)
    with pytest.raises(InputError, match=message):
        load(tmp_path / "a.h5ad")


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_one_missing_value_is_found_even_outside_the_sample(bad, tmp_path, monkeypatch):
    monkeypatch.setattr(stored_matrix, "SAMPLE_PLACES", 1)
    monkeypatch.setattr(stored_matrix, "BLOCK_VALUES", 10)
    values = LOGS.copy()
    values[-1, -1] = bad
    with pytest.raises(InputError, match="missing value"):
        load(written(annotated(values), tmp_path / "a.h5ad"))


@pytest.mark.parametrize(("array", "value"), [("indices", 12), ("indices", -1), ("indptr", 10**6)])
def test_a_damaged_index_is_refused(array, value, tmp_path):
    path = WHOLE_FILES["h5ad"](tmp_path)
    with h5py.File(path, "r+") as file:
        file["X"][array][3] = value
    with pytest.raises(InputError, match="damaged"):
        load(path)


@pytest.mark.parametrize(("sizes", "message"), [("12 3000000000 1", "Roshi reads up to"), (f"12 30 {10**13}", "GB")])
def test_a_declared_size_is_checked_before_it_is_allocated(sizes, message, tmp_path):
    header = f"%%MatrixMarket matrix coordinate integer general\n{sizes}\n1 1 1\n"
    (writers.write_triplet(tmp_path) / "matrix.mtx").write_text(header)
    with pytest.raises(InputError, match=message):
        load(tmp_path)


def test_a_declared_dense_size_is_checked(tmp_path):
    with h5py.File(tmp_path / "a.loom", "w") as file:
        file.create_dataset("matrix", (10**7, 10**9), "f4", chunks=(8, 8))
    with pytest.raises(InputError, match="Roshi reads up to"):
        load(tmp_path / "a.loom")


def test_names_of_another_sample_are_refused(tmp_path):
    with pytest.raises(InputError, match="29 cells"):
        load(writers.write_triplet(tmp_path, cells=writers.CELLS[1:]))


@pytest.mark.parametrize("extension", ["zip", "tar"])
def test_an_archive_stays_in_its_folder_and_within_the_limit(extension, tmp_path, monkeypatch):
    table = FRAME.to_csv().encode()
    for name in ("../escaped.csv", "a/../../escaped.csv", "..\\escaped.csv", str(tmp_path / "escaped.csv")):
        with pytest.raises(InputError, match="points outside"):
            load(packed(tmp_path / f"a.{extension}", {name: table}))
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 500_000)
    with pytest.raises(InputError, match="unpacks to more"):
        load(packed(tmp_path / f"a.{extension}", {f"{number}.csv": bytes(200_000) for number in range(3)}))
    assert not [*user_folder("cache").glob("unpacked-*"), *user_folder("cache").glob("*.csv"), *tmp_path.glob("*.csv")]


def test_a_link_in_a_tar_is_refused(tmp_path):
    link = tarfile.TarInfo("a.csv")
    link.type, link.linkname = tarfile.SYMTYPE, str(saved(tmp_path / "b.csv", FRAME.to_csv))
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        archive.addfile(link)
    with pytest.raises(InputError, match="is a link"):
        load(tmp_path / "a.tar")


def test_hdf5_links_to_other_files_are_not_followed(tmp_path):
    other, path = written(annotated(), tmp_path / "other.h5ad"), written(annotated(None), tmp_path / "a.h5ad")
    with h5py.File(path, "r+") as file:
        file.pop("X", None)
        file["X"] = h5py.ExternalLink(str(other), "X")
    with pytest.raises(InputError, match="link to another file"):
        load(path)


def test_a_zarr_store_is_never_unpickled(tmp_path):
    (tmp_path / "X").mkdir()
    (tmp_path / ".zgroup").write_text('{"zarr_format": 2}')
    (tmp_path / "X" / ".zarray").write_text(json.dumps({"compressor": {"id": "pickle"}}))
    with pytest.raises(InputError, match="pickled"):
        load(tmp_path)


def test_a_typed_path_reaches_only_the_shared_folder(tmp_path, monkeypatch):
    root, outside = tmp_path / "shared", writers.write_triplet(tmp_path / "shared-not")
    monkeypatch.setenv("ROSHI_HOME", str(root / "home"))
    writers.write_triplet(root / "good")
    (writers.write_triplet(root / "linked") / "barcodes.tsv").unlink()
    (root / "linked" / "barcodes.tsv").symlink_to(outside / "barcodes.tsv")
    (root / "door").symlink_to(outside)
    (root / "alias").symlink_to(root / "good")
    writers.write_triplet(user_folder("work") / "someone")

    assert typed_path(f' "{outside}" ') == outside
    assert [typed_path(text, root) for text in ("good", str(root / "good"))] == [root / "good"] * 2
    assert load(typed_path("alias/matrix.mtx", root)).n_cells == 30
    escapes = ("../shared-not", str(outside), "door", "door/matrix.mtx", "linked", "linked/matrix.mtx", "../absent")
    for text in (*escapes, "home/work/someone"):
        with pytest.raises(InputError, match="leads outside"):
            typed_path(text, root)
    with pytest.raises(InputError, match="no file or folder"):
        typed_path("absent", root)
