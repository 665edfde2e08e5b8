import signal
import subprocess
import sys
import tracemalloc
from dataclasses import replace

import anndata
import h5py
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from roshi_core.export.files import write_results
from roshi_core.export.h5ad import write_h5ad
from roshi_core.model.dataset import Source
from roshi_core.read.load import load_dataset
from roshi_core.read.matrix import stored_matrix
from roshi_core.support.errors import InputError


def test_keeps_all_that_the_input_had_and_adds_the_results(awkward, awkward_labels, tmp_path):
    [path] = awkward.dataset.source.paths
    before = path.read_bytes()
    write_results(tmp_path / "out.h5ad", awkward.dataset, awkward.table(scores=True), awkward.annotation)
    assert path.read_bytes() == before
    original, written = anndata.read_h5ad(path), anndata.read_h5ad(tmp_path / "out.h5ad")
    assert (written.X != original.X).nnz == (written.layers["reversed"] != original.layers["reversed"]).nnz == 0
    pd.testing.assert_frame_equal(written.obs[["donor"]], original.obs)
    pd.testing.assert_frame_equal(written.var, original.var)
    assert (written.obsm["X_umap"] == original.obsm["X_umap"]).all()
    assert written.uns["protocol"] == "v3"
    assert isinstance(written.obsm["roshi_scores"], np.ndarray), "CELLxGENE cannot load a table"
    assert written.obs["roshi_cnv_status"].tolist() == ["cnv", "no_cnv"] * 60
    with h5py.File(tmp_path / "out.h5ad") as file:
        assert file["obs/roshi/categories"].asstr()[:][file["obs/roshi/codes"][:]].tolist() == awkward_labels


def test_earlier_results_in_the_input_stay(awkward, awkward_labels, tmp_path):
    write_results(tmp_path / "first.h5ad", awkward.dataset, awkward.table(), awkward.annotation)
    again = load_dataset(Source((tmp_path / "first.h5ad",)))
    assert "roshi_scores" not in " ".join((*again.embeddings, *again.reading.notes))
    write_results(tmp_path / "second.h5ad", again, pd.DataFrame({"cnv_status": ["new"] * 120}))
    obs = anndata.read_h5ad(tmp_path / "second.h5ad").obs
    assert obs["roshi"].tolist() == awkward_labels
    assert (obs["roshi_cnv_status"].iloc[0], obs["roshi2_cnv_status"].iloc[0]) == ("cnv", "new")


def test_input_whose_cells_were_reordered_is_refused(awkward, tmp_path):
    path = tmp_path / "reordered.h5ad"
    anndata.read_h5ad(awkward.dataset.source.paths[0])[::-1].copy().write_h5ad(path)
    with pytest.raises(InputError, match="changed"):
        write_results(tmp_path / "out.h5ad", replace(awkward.dataset, source=Source((path,))), awkward.table())


CASES = (
    "joint.h5mu", "mixed.rds", "custom.rds", "s1.rds s2.rds", "seuratdisk.h5ad", "slash_column.h5ad", "plain010.h5ad",
    "rich_compat014.h5ad", "two/a.h5ad two/b.h5ad", "dup_symbols.h5", "colmap.h5ad",
)  # fmt: skip
ENCODINGS_OF_0_8 = {
    ("anndata", "0.1.0"), ("raw", "0.1.0"), ("dict", "0.1.0"), ("dataframe", "0.2.0"), ("categorical", "0.2.0"),
    ("array", "0.2.0"), ("string-array", "0.2.0"), ("string", "0.2.0"), ("numeric-scalar", "0.2.0"),
    ("rec-array", "0.2.0"), ("csr_matrix", "0.1.0"), ("csc_matrix", "0.1.0"), ("nullable-integer", "0.1.0"),
    ("nullable-boolean", "0.1.0"), (None, None),
}  # fmt: skip


def export(folder, *paths, cells=None):
    """With the input's map if it has one, and otherwise a stand-in for Roshi's."""
    dataset = load_dataset(Source(paths))
    name = next(iter(dataset.embeddings), None)
    coordinates = dataset.embeddings[name][:, :2] if name else np.ones((dataset.n_cells, 2), np.float32)
    write_h5ad(folder / "out.h5ad", dataset, pd.DataFrame(), None, coordinates, name, cells=cells)
    return anndata.read_h5ad(folder / "out.h5ad")


def dense(matrix):
    return matrix.toarray() if sp.issparse(matrix) else np.asarray(matrix)


def encodings(path):
    found = set()
    with h5py.File(path) as file:
        file.visititems(
            lambda _, node: found.add((node.attrs.get("encoding-type"), node.attrs.get("encoding-version")))
        )
    return found


@pytest.mark.parametrize("names", CASES)
def test_every_case_has_what_cellxgene_and_an_older_anndata_need(shared, tmp_path, names):
    paths = [shared / "cases" / name for name in names.split()]
    written = export(tmp_path, *paths)
    assert written.obs_names.is_unique
    assert written.var_names.is_unique
    maps = [array for key, array in written.obsm.items() if key.startswith("X_") and isinstance(array, np.ndarray)]
    assert any(array.shape[1] >= 2 and np.isfinite(array).all() for array in maps)
    of_inputs = set().union(*(encodings(path) for path in paths if path.suffix == ".h5ad"))
    assert encodings(tmp_path / "out.h5ad") - ENCODINGS_OF_0_8 <= of_inputs & {("null", "0.1.0")}


def test_awkward_tables_keep_their_names(shared, tmp_path):
    assert export(tmp_path, shared / "cases/seuratdisk.h5ad").raw.shape == (200, 6348)
    assert "T/NK score" in export(tmp_path, shared / "cases/slash_column.h5ad").obs
    written = export(tmp_path, shared / "cases/dup_symbols.h5")
    assert (
        written.var["name_in_input"].tolist()
        == load_dataset(Source((shared / "cases/dup_symbols.h5",))).genes.names.tolist()
    )


def test_the_numbered_layout_of_anndata_0_14_is_kept_whole(shared, tmp_path):
    written = export(tmp_path, shared / "cases/rich_compat014.h5ad")
    with h5py.File(shared / "cases/rich_compat014.h5ad") as file:
        for slot in ("layers", "obsm", "obsp", "varm", "varp", "uns"):
            assert set(getattr(written, slot)) >= set(file[f"{slot}/keys"].asstr()[:])
        for matrix, name in ((written.X, "X"), (written.raw.X, "raw/X")):
            np.testing.assert_array_equal(dense(matrix), dense(anndata.io.read_elem(file[name])), strict=True)
        assert [written.obs.index.name, *written.obs] == list(file["obs/columns"].asstr()[:])
    assert written.obs["stage"].cat.ordered


def test_two_files_keep_their_ids_and_every_matrix(shared, tmp_path):
    paths = [shared / "cases/two" / name for name in ("a.h5ad", "b.h5ad")]
    written, (first, second) = export(tmp_path, *paths), map(anndata.read_h5ad, paths)
    assert list(written.var_names) == list(written.raw.var_names) == list(first.var_names)
    for take in (lambda a: a.X, lambda a: a.raw.X, lambda a: a.layers["counts"], lambda a: a.obsm["sp"]):
        np.testing.assert_array_equal(dense(take(written)), np.vstack([dense(take(first)), dense(take(second))]))
    assert (written.obsp["distances"] != sp.block_diag([first.obsp["distances"], second.obsp["distances"]])).nnz == 0
    for slot in ("varm", "varp", "uns", "obsm"):
        assert all(
            key in getattr(written, slot) or f"{key}_a" in getattr(written, slot) for key in getattr(first, slot)
        )


def test_logs_and_counts_never_share_a_matrix(awkward, tmp_path):
    counts = anndata.read_h5ad(awkward.dataset.source.paths[0])
    logged = anndata.AnnData(counts.X.log1p(), counts.obs, counts.var, layers={"counts": counts.X})
    logged.write_h5ad(tmp_path / "logged.h5ad")
    counts[:, ::-1].copy().write_h5ad(tmp_path / "counts.h5ad")
    written = export(tmp_path, tmp_path / "logged.h5ad", tmp_path / "counts.h5ad")
    np.testing.assert_array_equal(dense(written.X), np.vstack([dense(counts.X)] * 2))
    np.testing.assert_array_equal(dense(written.layers["X_log_of_some_samples"])[:120], dense(logged.X))
    assert any("different kinds" in note for note in written.uns["roshi_notes"])
    assert written.obs["roshi_cell"].tolist() == list(counts.obs_names) * 2


@pytest.mark.parametrize("form", [sp.csr_matrix, sp.csc_matrix, np.asarray])
def test_some_cells_equal_anndatas_own_subset(awkward, tmp_path, monkeypatch, form):
    monkeypatch.setattr(stored_matrix, "BLOCK_VALUES", 200)
    given = anndata.read_h5ad(awkward.dataset.source.paths[0])
    given.X = form(dense(given.X).astype(np.int64))
    given.raw, given.obsp["graph"] = given, sp.random(120, 120, 0.1, "csr", random_state=0)
    given.obsm["table"], given.varm["loadings"] = given.obs.assign(n=range(120)), np.eye(60)[:, :3]
    given.write_h5ad(tmp_path / "in.h5ad")
    cells = np.random.default_rng(0).random(120) < 0.4
    written, expected = export(tmp_path, tmp_path / "in.h5ad", cells=cells), given[cells]
    for take in (
        lambda a: a.X, lambda a: a.raw.X, lambda a: a.layers["reversed"], lambda a: a.obsp["graph"],
        lambda a: a.obsm["X_umap"], lambda a: a.obsm["table"], lambda a: a.varm["loadings"], lambda a: a.obs,
    ):  # fmt: skip
        np.testing.assert_array_equal(dense(take(written)), dense(take(expected)), strict=True)


def test_the_matrix_is_never_in_memory_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(stored_matrix, "BLOCK_VALUES", 50_000)
    matrix = sp.csr_matrix(np.random.default_rng(0).integers(1, 9, (3000, 2000)).astype(np.float32))
    genes = pd.DataFrame(index=[f"GENE{number}" for number in range(2000)])
    anndata.AnnData(matrix, pd.DataFrame(index=[f"cell{n}" for n in range(3000)]), genes).write_h5ad(
        tmp_path / "in.h5ad"
    )
    dataset = load_dataset(Source((tmp_path / "in.h5ad",)))
    tracemalloc.start()
    write_h5ad(tmp_path / "out.h5ad", dataset, pd.DataFrame())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * matrix.nnz / 2


FULL_DISK = """
import resource, signal, sys
from pathlib import Path
import pandas as pd
from roshi_core import InputError
from roshi_core.export.files import write_results
from roshi_core.model.dataset import Source
from roshi_core.read.load import load_dataset

dataset, output = load_dataset(Source((Path(sys.argv[1]),))), Path(sys.argv[2])
write_results(output, dataset, pd.DataFrame())
size = output.stat().st_size
output.write_text("earlier")
for room in (0, 3000, size // 3, size // 2, size - 100):
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    try:
        write_results(output, dataset, pd.DataFrame())
    except InputError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_leaves_the_earlier_output_and_no_draft(awkward, tmp_path):
    command = [sys.executable, "-B", "-c", FULL_DISK, awkward.dataset.source.paths[0], tmp_path / "out.h5ad"]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert (run.returncode, run.stderr, run.stdout.count("could not be written")) == (0, "", 5)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_ctrl_c_inside_a_finalizer_still_stops_the_export(awkward, tmp_path):
    class Interrupting:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    def progress(share, step):
        if share > 0.5:
            Interrupting()

    (tmp_path / "out.h5ad").write_text("earlier")
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # A job in the background starts without it.
    with pytest.raises(KeyboardInterrupt):
        write_results(tmp_path / "out.h5ad", awkward.dataset, awkward.table(), progress=progress)
    assert signal.signal(signal.SIGINT, usual) is signal.default_int_handler
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]
