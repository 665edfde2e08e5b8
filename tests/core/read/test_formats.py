import shutil
import subprocess
import sys
import tarfile

import anndata as ad
import h5py
import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse as sp

from roshi_core.model.dataset import Source
from roshi_core.read.load import load_rows
from roshi_core.read.matrix.inventory import ChoiceNeeded
from roshi_core.support.errors import InputError
from tests.core.read import writers
from tests.core.read.writers import (
    CELLS,
    COUNTS,
    GENES,
    IDS,
    LOGS,
    SCALED,
    annotated,
    assert_same_data,
    exported,
    load,
    written,
)


def zarr_store(folder):
    annotated(sp.csc_matrix(COUNTS)).write_zarr(folder / "a.zarr")
    return folder / "a.zarr"


def archive(content, kind):
    packed = shutil.make_archive(content.parent / "packed", kind, content.parent, content.name)
    return content.parent / packed


def parse_biosciences(folder):
    scipy.io.mmwrite(folder / "count_matrix.mtx", sp.coo_matrix(COUNTS))
    pd.DataFrame({"gene_id": IDS, "gene_name": GENES}).to_csv(folder / "all_genes.csv", index=False)
    pd.DataFrame({"bc_wells": CELLS, "sample": "s"}).to_csv(folder / "cell_metadata.csv", index=False)
    return folder


def triplet_from_r(folder):
    writers.write_triplet(folder)
    (folder / "features.tsv").write_text('"x"\n' + "".join(f'"{i}" "{g}"\n' for i, g in enumerate(GENES, 1)))
    (folder / "barcodes.tsv").write_bytes(b"\xef\xbb\xbf" + "\r\n".join(CELLS).encode() + b"\r\n\r\n")
    return folder


def cell_ranger_run(folder):
    writers.write_triplet(folder / "outs" / "raw_feature_bc_matrix", counts=COUNTS + 1)
    writers.write_triplet(folder / "outs" / "filtered_feature_bc_matrix")
    writers.write_tenx_h5(folder / "outs" / "raw_feature_bc_matrix.h5", counts=COUNTS + 1)
    writers.write_tenx_h5(folder / "outs" / "filtered_feature_bc_matrix.h5")
    (folder / "outs" / "molecule_info.h5").write_text("not a matrix")
    (folder / "outs" / "clusters.csv").write_text("Barcode,Cluster\n")
    return folder


def mudata(folder, name="a.h5mu"):
    from mudata import MuData

    both = MuData({"prot": annotated(COUNTS[:, :2] + 1, genes=["CD4", "CD8"]), "rna": annotated()})
    (both.write_zarr if name.endswith("zarr") else both.write)(folder / name)
    return folder / name


def loom(folder):
    import loompy

    loompy.create(str(folder / "a.loom"), COUNTS.T, {"Gene": np.array(GENES)}, {"CellID": np.array(CELLS)})
    return folder / "a.loom"


FORMS = {
    "h5ad, sparse": lambda d: written(annotated(sp.csr_matrix(COUNTS)), d / "a.h5ad"),
    "h5ad, turned": lambda d: written(annotated(sp.csr_matrix(COUNTS)).T, d / "a.h5ad"),
    "h5ad, gzipped": lambda d: writers.gzipped(written(annotated(), d / "a.h5ad")),
    "h5ad, called csv": lambda d: written(annotated(), d / "a.h5ad").rename(d / "a.csv"),
    "h5mu": mudata,
    "MuData in zarr": lambda d: mudata(d, "a.zarr"),
    "zarr": zarr_store,
    "zarr, zipped": lambda d: archive(zarr_store(d), "zip"),
    "loom": loom,
    "loom from scanpy": lambda d: writers.write_loom(d / "a.loom", "var_names", "obs_names"),
    "loom, own names": lambda d: writers.write_loom(d / "a.loom", "hgnc", "droplet"),
    "10x h5, version 3": lambda d: writers.write_tenx_h5(d / "a.h5"),
    "10x h5, version 2": lambda d: writers.write_tenx_h5(d / "a.h5", ["GRCh38"]),
    "10x folder": writers.write_triplet,
    "10x, by its barcodes": lambda d: writers.write_triplet(d) / "barcodes.tsv",
    "10x, zipped": lambda d: archive(writers.write_triplet(d / "s"), "zip"),
    "10x, tarred": lambda d: archive(writers.write_triplet(d / "s"), "gztar"),
    "10x, from R on Windows": triplet_from_r,
    "Cell Ranger's whole output": cell_ranger_run,
    "GEO triplet": lambda d: writers.gzipped(writers.write_triplet(d, "GSM1_a_") / "GSM1_a_matrix.mtx"),
    "Parse Biosciences": parse_biosciences,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_data(form, tmp_path):
    path = FORMS[form](tmp_path)
    assert_same_data(load(path))
    assert_same_data(load_rows(Source((path,)), slice(7, 19)), COUNTS[7:19], CELLS[7:19])
    whole = exported(tmp_path, path)
    assert list(whole.obs_names) == CELLS
    np.testing.assert_array_equal(sp.csr_matrix(whole.X).toarray(), COUNTS)


def test_public_files_have_the_cells_total_and_first_gene_of_their_index(shared):
    index = pd.read_csv(shared / "formats" / "INDEX.tsv", sep="\t", index_col=0)
    # The index gives these two the total of counts that they do not store. The old file's follow from its logs.
    old = "h5ad/anndata_v0.5.0.h5ad"
    assert load(shared / "formats" / old).totals.sum() == index.loc[old, "total"]
    index.loc[old, "total"] = 319044.24
    for name, row in index.drop("zarr/10x_pbmc68k_reduced.zarr.zip").iterrows():
        if row["expect"] == "refuse" or row["total"] == 0:
            with pytest.raises(InputError):
                load(shared / "formats" / name)
            continue
        dataset = load(shared / "formats" / name, matrix="hg19_chr21/counts" if "genomes" in name else None)
        assert dataset.n_cells == row["cells"], name
        assert dataset.reading.total == pytest.approx(row["total"], rel=1e-6), name
        assert pd.isna(row["first_gene"]) or dataset.genes.names[0] == row["first_gene"], name


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["anndata_v0.5.0.h5ad", "pbmc_demo_from_R.h5ad"])
def test_columns_and_coordinates_are_those_that_anndata_reads(name, shared):
    expected, dataset = ad.read_h5ad(shared / "formats" / "h5ad" / name), load(shared / "formats" / "h5ad" / name)
    assert dataset.obs.astype(str).to_dict("list") == expected.obs.astype(str).to_dict("list")
    np.testing.assert_allclose(dataset.embeddings["X_umap"], expected.obsm["X_umap"], rtol=1e-6)
    assert (dataset.graph is not None) == ("distances" in expected.obsp)


def test_columns_of_every_kind_survive(tmp_path):
    adata = annotated(obsp={"distances": sp.eye(30, k=1, format="csr")}, obsm={"spatial": COUNTS[:, :2]})
    adata.obs["kind"] = pd.Categorical(["γδ T", None, "=1+1"] * 10)
    adata.obs["depth"] = pd.array([1, None, 3] * 10, "Int64")
    adata.obs["passed"] = [True, False] * 15
    dataset = load(written(adata, tmp_path / "a.h5ad"))
    pd.testing.assert_frame_equal(dataset.obs, adata.obs.reset_index(drop=True), check_categorical=False)
    np.testing.assert_array_equal(dataset.embeddings["spatial"], COUNTS[:, :2])
    assert (dataset.graph != adata.obsp["distances"]).nnz == 0


def test_categories_of_anndata_0_7(tmp_path):
    with h5py.File(tmp_path / "a.h5ad", "w") as file:
        file.update({"X": COUNTS, "obs/_index": CELLS, "var/_index": GENES, "obs/kind": [1, 0, -1] * 10})
        file["obs/__categories/kind"] = ["B", "T"]
        file["obs"].attrs.update({"_index": "_index", "column-order": ["kind"]})
    assert load(tmp_path / "a.h5ad").obs["kind"][:3].cat.add_categories("").fillna("").tolist() == ["T", "B", ""]


def test_numbered_members_of_anndata_0_14(tmp_path):
    with h5py.File(tmp_path / "a.h5ad", "w") as file:
        file.update({"X": LOGS, "layers/item_0": COUNTS, "layers/keys": ["raw/umi"]})
        file.update({"obs/column_0": CELLS, "obs/column_1": range(30), "obs/columns": ["_index", "T/NK"]})
        file.update({"var/column_0": GENES, "var/columns": ["_index"]})
        file["layers"].attrs["encoding-version"] = "0.2.0"
        file["obs"].attrs["df:index"] = file["var"].attrs["df:index"] = 0
    dataset = load(tmp_path / "a.h5ad")
    assert_same_data(dataset)
    assert (dataset.reading.matrix, dataset.obs["T/NK"].tolist()) == ("raw/umi", list(range(30)))


def test_the_export_keeps_all_that_an_h5ad_had(tmp_path):
    adata = annotated(SCALED, layers={"log": LOGS}, uns={"colours": ["red"]})
    adata.raw = annotated()
    whole = exported(tmp_path, written(adata, tmp_path / "a.h5ad"))
    for got, expected in ((whole.X, SCALED), (whole.layers["log"], LOGS), (whole.raw.X, COUNTS)):
        np.testing.assert_array_equal(got, expected)
    assert list(whole.uns["colours"]) == ["red"]


def test_loose_files_find_each_other_across_folders(tmp_path):
    paths = []
    for number, file in enumerate(sorted(writers.write_triplet(tmp_path / "s").iterdir())):
        (tmp_path / str(number)).mkdir()
        paths.append(file.rename(tmp_path / str(number) / file.name))
    assert_same_data(load(*paths))


def test_a_matrix_never_takes_the_barcodes_of_another_sample(tmp_path):
    writers.write_triplet(tmp_path, "GSM1_")
    (writers.write_triplet(tmp_path, "GSM2_") / "GSM2_barcodes.tsv").unlink()
    with pytest.raises(InputError, match="without the names of its cells"):
        load(tmp_path / "GSM2_matrix.mtx")


def test_a_geo_archive_of_archives_opens_as_samples(tmp_path):
    with tarfile.open(tmp_path / "GSE1_RAW.tar", "w") as outer:
        for name, counts in (("GSM1_liver", COUNTS), ("GSM2_lung", COUNTS[::-1])):
            folder = writers.write_triplet(tmp_path / name / "outs", counts=counts)
            outer.add(archive(folder, "gztar"), f"{name}.tar.gz")
    assert load(tmp_path / "GSE1_RAW.tar").obs["sample"].tolist() == ["GSM1_liver"] * 30 + ["GSM2_lung"] * 30


def test_samples_that_differ_only_in_the_end_of_their_names_are_all_read(tmp_path):
    for name, counts in (("a", COUNTS), ("b", COUNTS[::-1])):
        writers.write_tenx_h5(tmp_path / f"filtered_feature_bc_matrix_{name}.h5", counts=counts)
    assert load(tmp_path).n_cells == 60


def test_a_table_beside_a_triplet_is_read_as_itself(tmp_path):
    writers.FRAME.to_csv(writers.write_triplet(tmp_path, counts=COUNTS + 1) / "cell_counts.csv")
    assert_same_data(load(tmp_path / "cell_counts.csv"))


def test_two_genomes_need_a_choice(tmp_path):
    path = writers.write_tenx_h5(tmp_path / "a.h5", ["hg19", "mm10"])
    with pytest.raises(ChoiceNeeded, match=r"--matrix hg19/counts .* or --matrix mm10/counts"):
        load(path)
    assert_same_data(load(path, matrix="mm10/counts"))


def test_opening_the_demo_imports_nothing_heavy():
    code = (
        "import sys; from roshi_core.read.load import *; from roshi_core.support.folders import demo_path;"
        "load_dataset(Source((demo_path(),))); print(*sys.modules)"
    )
    loaded = set(subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split())
    assert "h5py" in loaded
    assert not loaded & {"anndata", "zarr", "dask", "rdata", "scanpy", "scipy.stats", "openpyxl"}
