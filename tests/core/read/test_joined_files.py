"""Files that were joined from studies, or are not whole."""

import anndata as ad
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from roshi_core.read.load import dataset_from_anndata
from roshi_core.statistics.gene_statistics import top_genes
from roshi_core.statistics.moments import moments
from roshi_core.support.errors import InputError
from tests.core.read.writers import COUNTS, GENES, LOGS, annotated, load, written


def cells_of(demo, rows, genes=slice(None), names=None):
    var = pd.DataFrame(index=(demo.genes.names if names is None else names)[genes])
    return ad.AnnData(demo.matrix[rows][:, genes], pd.DataFrame(index=demo.cell_names[rows]), var)


@pytest.mark.parametrize("form", [np.asarray, sp.csr_matrix, sp.csc_matrix])
def test_counts_that_one_study_lacks_are_not_chosen(form):
    counts = form(COUNTS * (np.arange(30) < 12)[:, None])
    assert dataset_from_anndata(annotated(LOGS, layers={"counts": counts})).reading.matrix == "X"


def test_counts_without_gene_names_are_not_chosen():
    cells = annotated(LOGS)
    cells.raw = annotated(genes=list(map(str, range(len(GENES)))))
    assert dataset_from_anndata(cells).reading.matrix == "X"


def test_one_gene_under_two_names_is_one_gene(demo):
    old = ["SEPT6", "GNB2L1", "ATP5E", "CD3D", "MS4A1"]
    new = ["SEPTIN6", "RACK1", "ATP5F1E", "ENSG00000167286", "MS4A1"]
    values = demo.matrix[:200][:, demo.genes.names.get_indexer(old)]
    parts = [
        annotated(values[rows], demo.cell_names[rows], names)
        for rows, names in ((slice(90), old), (slice(90, 200), new))
    ]
    dataset = dataset_from_anndata(ad.concat(parts, join="outer"))
    assert dataset.matrix.shape == values.shape
    assert (dataset.matrix[:, [match.column for match in dataset.genes.match(old)]] != values).nnz == 0


@pytest.mark.parametrize("way", ["two files", "with a column", "without a column"])
def test_a_gene_that_a_sample_did_not_measure_is_no_zero(demo, way, tmp_path):
    gene = demo.genes.names.get_loc("B2M")
    measured = (np.arange(demo.matrix.shape[1]) - gene) % 3 > 0
    parts = [cells_of(demo, slice(330)), cells_of(demo, slice(330, 600), measured)]
    if way == "two files":
        dataset = load(*(written(part, tmp_path / f"{number}.h5ad") for number, part in enumerate(parts)))
    else:
        dataset = dataset_from_anndata(
            ad.concat(parts, join="outer", label="study" if way == "with a column" else None)
        )
    column, is_first = dataset.genes.symbols.get_loc("B2M"), np.arange(600) < 330
    np.testing.assert_array_equal(dataset.coverage.measured([column]).ravel(), is_first)
    assert moments(dataset, np.ones(600, bool)).share[column] > 0.99
    assert column not in top_genes(dataset, is_first).index


def test_samples_sorted_by_type_measured_the_same_genes(demo):
    order = np.argsort(demo.obs["source_label"].astype(str).to_numpy(), kind="stable")
    cells = cells_of(demo, order)
    cells.obs["sample"] = demo.obs["source_label"].to_numpy()[order]
    assert dataset_from_anndata(cells).coverage.by_all.all()


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("form", "array"), [(sp.csr_matrix, "X/data"), (np.asarray, "X"), (np.asarray, "obs/_index")])
def test_a_zarr_store_that_lacks_a_chunk_is_refused(form, array, tmp_path):
    cells = annotated(form(COUNTS))
    cells.obs_names = cells.obs_names.astype("string")  # A group of values and mask, as pandas 3 makes all names.
    with ad.settings.override(allow_write_nullable_strings=True):
        cells.write_zarr(tmp_path / "a.zarr")
    next(file for file in (tmp_path / "a.zarr" / array).rglob("0*") if file.is_file()).unlink()
    with pytest.raises(InputError, match="lacks 1 of its 1 chunks"):
        load(tmp_path / "a.zarr")


def test_files_that_lost_cells_or_were_refused(shared):
    for name in ("mixed.rds", "custom.rds"):
        dataset = load(shared / "cases" / name)
        assert (dataset.n_cells, dataset.scale) == (200, "counts")
    joint = load(shared / "cases" / "joint.h5mu")
    assert {"donor", "leiden_wnn"} <= set(joint.obs)
    assert list(joint.embeddings) == ["X_umap"]
