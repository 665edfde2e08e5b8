"""Counts and every logarithm of them are one dataset, so no method can tell them apart."""

import anndata as ad
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from roshi_core.model.dataset import Source
from roshi_core.model.layers import quality_measures
from roshi_core.read.load import dataset_from_anndata, load_dataset, load_rows
from roshi_core.statistics.gene_statistics import top_genes
from roshi_core.support.errors import InputError
from roshi_core.support.folders import demo_path

BASES = (np.e, 2, 10, None)


@pytest.fixture(scope="module")
def demo(small_demo):
    return load_dataset(Source((small_demo,)))


@pytest.fixture(scope="module")
def counts(demo):
    return demo.matrix[:400]


def stored(demo, counts, total, base):
    values = sp.csr_matrix(
        sp.diags(total / counts.sum(1).A1) @ counts if total is not None else counts, dtype=np.float64
    )
    values = values.log1p() / np.log(base) if base else values
    return ad.AnnData(values.astype(np.float32), var=pd.DataFrame(index=demo.genes.names))


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize("total", [None, 1, 1e4, 1e6, np.linspace(1000, 4000, 400)], ids=lambda t: str(np.max(t)))
def test_every_form_of_the_counts_gives_the_counts(demo, counts, total, base):
    total = None if total is None else np.broadcast_to(total, 400)
    cells = stored(demo, counts, total, base)
    before = cells.X.copy()
    dataset = dataset_from_anndata(cells)
    assert (dataset.scale, dataset.reading.log_base) == ("counts", base)
    assert (dataset.matrix[:] != counts).nnz == 0
    assert dataset.reading.total == pytest.approx(before.data.sum(dtype=float))
    assert (before != cells.X).nnz == 0


@pytest.mark.parametrize("base", BASES[:3])
def test_the_base_is_found_in_rounded_logs_of_some_of_the_genes(demo, counts, base):
    cells = stored(demo, counts, np.full(400, 1e4), base)[:, ::7].copy()
    cells.X.data = cells.X.data.round(2)
    assert dataset_from_anndata(cells).reading.log_base == base


@pytest.mark.parametrize("base", BASES[:3])
def test_logs_of_values_that_never_were_counts_give_the_same_numbers(demo, counts, base):
    tpm = counts @ sp.diags(np.random.default_rng(0).uniform(0.2, 5, counts.shape[1]))
    plain, logged = (dataset_from_anndata(stored(demo, tpm, np.full(400, 1e6), log_base)) for log_base in (None, base))
    assert plain.scale == logged.scale == "linear"
    pd.testing.assert_frame_equal(quality_measures(logged), quality_measures(plain), rtol=1e-4)
    ours, theirs = (
        top_genes(dataset, np.arange(50)).loc[demo.genes.names.get_loc("CD74")] for dataset in (logged, plain)
    )
    pd.testing.assert_series_equal(ours, theirs, rtol=1e-4)


@pytest.mark.parametrize("base", BASES[:3])
def test_the_tumour_demo_is_the_same_from_each_logarithm(base):
    """Its values are not counts, and its cells' totals differ."""
    cells = ad.read_h5ad(demo_path("oligodendroglioma"))
    plain = dataset_from_anndata(cells)
    cells.X = sp.csr_matrix(cells.X).log1p() / np.log(base)
    np.testing.assert_allclose(dataset_from_anndata(cells).matrix[:].data, plain.matrix[:].data, rtol=1e-4)


def test_parts_of_a_file_and_samples_on_other_scales_agree(demo, counts, tmp_path):
    stored(demo, counts, np.full(400, 1e4), 2).write_h5ad(logs := tmp_path / "logs.h5ad")
    stored(demo, counts, None, None).write_h5ad(raw := tmp_path / "raw.h5ad")
    assert (load_rows(Source((logs,)), slice(30, 33)).matrix[:] != counts[30:33]).nnz == 0
    both = load_dataset(Source((logs, raw)))
    assert both.scale == "counts"
    assert (both.matrix[:400] != both.matrix[400:]).nnz == 0


def test_values_scaled_without_centring_are_never_ranked(demo, counts):
    cells = stored(demo, counts, np.full(400, 1e4), np.e)
    logs = cells.X.toarray()
    cells.X = np.minimum(logs / logs.std(axis=0).clip(1e-6), 10)
    with pytest.raises(InputError, match="scaled gene by gene"):
        dataset_from_anndata(cells)
    cells.layers["logs"] = sp.csc_matrix(logs)
    assert (dataset_from_anndata(cells).matrix[:] != counts).nnz == 0


def test_rounded_shares_are_not_taken_for_counts(demo, counts):
    per_million, per_10k = (stored(demo, counts, np.full(400, total), None) for total in (1e6, 1e4))
    for cells in (per_million, per_10k):
        cells.X.data = np.rint(cells.X.data)
    np.testing.assert_allclose(dataset_from_anndata(per_million).matrix[:].data, counts.data, rtol=0.01)
    assert dataset_from_anndata(per_10k).scale == "linear"


@pytest.mark.parametrize("ambient", [0.02, 0.2])
def test_counts_less_ambient_rna_are_counts_and_come_before_their_logs(demo, counts, ambient):
    dense = counts.toarray()
    corrected = np.maximum(dense - ambient * np.outer(dense.sum(axis=1), dense.sum(axis=0) / dense.sum()), 0)
    cells = stored(demo, sp.csr_matrix(corrected), np.full(400, 1e4), np.e)
    cells.layers["corrected"] = corrected
    dataset = dataset_from_anndata(cells)
    assert (dataset.scale, dataset.reading.matrix) == ("counts", "corrected")
    np.testing.assert_allclose(dataset.matrix[:].toarray(), corrected, rtol=1e-6)


def test_deep_cells_are_told_by_their_totals_and_their_weakest_genes():
    rng = np.random.default_rng(0)
    levels = rng.lognormal(2, 3, 3000).clip(max=3000) * rng.lognormal(0, 0.5, (100, 1))
    deep = rng.poisson(levels * rng.gamma(0.3, 1 / 0.3, levels.shape)) * (rng.random(levels.shape) < 0.6)
    deep = np.where(deep > 0, deep + rng.integers(0, 60, deep.shape), 0)
    totals = deep.sum(axis=1, keepdims=True)

    def scale(values):
        return dataset_from_anndata(ad.AnnData(values.astype(np.float32))).scale

    assert scale(np.rint(deep / totals * 1e4)) == "linear"
    assert scale(np.array([rng.multinomial(10_000, cell) for cell in deep / totals])) == "counts"
    assert scale(np.maximum(deep - 0.1 * totals * deep.sum(axis=0) / deep.sum(), 0)) == "counts"
