"""Chunked runs on a real cluster of two worker processes, against a single run."""

import os
import socket
from dataclasses import replace
from types import SimpleNamespace

import anndata as ad
import numpy as np
import pandas as pd
import psutil
import pytest
import scipy.sparse as sp
from click.testing import CliRunner

from roshi_core.analysis.states.calls import state_table
from roshi_core.analysis.verdict import verdict
from roshi_core.cli import main
from roshi_core.export.files import write_results
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.paper import vote
from roshi_core.model.dataset import Source
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.model.states import builtin_states
from roshi_core.read.load import load_dataset
from roshi_core.read.recipes.stored_work import recipe_and_source
from roshi_core.support.errors import InputError
from roshi_core.work.choose_recipe import choose_recipe
from roshi_core.work.distributed import annotate, cluster
from roshi_core.work.distributed.annotate import annotate_in_chunks, fits_in_memory
from roshi_core.work.distributed.matrix import ChunkedMatrix


@pytest.fixture(scope="module")
def client():
    with cluster.connect(workers=2) as client:
        yield client


@pytest.fixture(scope="module")
def cells(small_demo):
    cells = ad.read_h5ad(small_demo)
    cells = cells[:, cells.X.getnnz(0) > 12]
    return ad.AnnData(cells.X.copy(), obs=cells.obs.copy(), var=cells.var.copy())


@pytest.fixture(scope="module")
def one_file(cells, tmp_path_factory):
    path = tmp_path_factory.mktemp("one") / "cells.h5ad"
    cells.write_h5ad(path)
    return Source((path,))


@pytest.fixture(scope="module")
def unlike_files(cells, tmp_path_factory):
    """Three samples that differ in their types, their genes and their format, and repeat each other's cell names."""
    folder, is_t = tmp_path_factory.mktemp("many"), cells.obs["source_label"].str.contains(" T").to_numpy()
    first, second, third = cells[is_t].copy(), cells[~is_t][:200].copy(), cells[~is_t][200:].copy()
    first = first[:, ~first.var_names.isin(["MS4A1", "CD79A", "S100A8"])].copy()
    second = second[:, np.arange(second.n_vars)[::-1]].copy()
    second.obs_names = first.obs_names[:200]
    first.write_h5ad(folder / "a.h5ad")
    second.write_h5ad(folder / "b.h5ad")
    third.to_df().T.astype(int).to_csv(folder / "c.csv")
    return Source((folder / "a.h5ad", folder / "b.h5ad", folder / "c.csv"))


def assert_equals_a_single_run(source, recipe, outline, annotation):
    whole = load_dataset(source)
    assert outline.cell_names.equals(whole.cell_names)
    single = annotate_dataset(whole, recipe)
    expected = single.table(scores=True)
    assert annotation.diagnostics == single.diagnostics
    assert verdict(outline, annotation) == verdict(whole, single)
    assert expected["label"].nunique() > 5
    pd.testing.assert_frame_equal(annotation.table(scores=True), expected, check_exact=True)
    pd.testing.assert_frame_equal(state_table(outline, recipe), state_table(whole, recipe))


def test_the_papers_method_on_unlike_files_equals_a_single_run(client, unlike_files, pbmc_recipe):
    recipe = pbmc_recipe.replace(method="paper", filters=Filters(min_genes=500, max_mitochondrial_share=0.04))
    recipe = recipe.with_manual_label([f"{name}#2" for name in load_dataset(unlike_files).cell_names[:9]], "Mine")
    recipe = recipe.with_states(*builtin_states().values())
    outline, annotation = annotate_in_chunks(client, unlike_files, lambda _: recipe, chunk_cells=225)
    assert annotation.counts["filtered"]
    assert annotation.counts["Mine"]
    assert_equals_a_single_run(unlike_files, recipe, outline, annotation)


def test_the_vote_of_large_data_uses_a_single_runs_graph(client, one_file, pbmc_recipe, monkeypatch):
    monkeypatch.setattr(vote, "EXACT_BELOW_CELLS", 100)
    recipe = pbmc_recipe.replace(method="paper", neighbours=NeighbourSettings(batch_column="source_label"))
    outline, annotation = annotate_in_chunks(client, one_file, lambda _: recipe, chunk_cells=300)
    assert isinstance(outline.matrix, ChunkedMatrix)
    assert_equals_a_single_run(one_file, recipe, outline, annotation)


def test_pooling_in_chunks_fits_the_panel_and_gives_the_verdict_of_a_single_run(client, unlike_files):
    def choose(dataset):
        return choose_recipe(dataset).replace(filters=Filters(min_genes=500))

    outline, annotation = annotate_in_chunks(client, unlike_files, choose, chunk_cells=225)
    assert isinstance(outline.matrix, ChunkedMatrix)
    assert annotation.recipe == choose(load_dataset(unlike_files))
    assert annotation.diagnostics
    assert_equals_a_single_run(unlike_files, annotation.recipe, outline, annotation)


def test_one_file_with_antibodies_in_chunks_equals_a_single_run(client, cells, tmp_path):
    stained, rng = cells.copy(), np.random.default_rng(0)
    has = {name: cells.obs["source_label"].str.contains(f"{name} T") for name in ("CD4", "CD8")}
    stained.obsm["protein"] = pd.DataFrame(
        {n: rng.poisson(5 + 200 * is_stained) for n, is_stained in has.items()}, cells.obs_names
    )
    stained.write_h5ad(tmp_path / "stained.h5ad")
    source = Source((tmp_path / "stained.h5ad",))
    outline, annotation = annotate_in_chunks(client, source, choose_recipe, chunk_cells=350)
    assert_equals_a_single_run(source, choose_recipe(load_dataset(source)), outline, annotation)
    plain = annotate_dataset(replace(load_dataset(source), other_features=pd.DataFrame()), annotation.recipe)
    assert (plain.codes != annotation.codes).any()


def test_data_without_a_map_is_written_to_an_h5ad(client, one_file, pbmc_recipe, tmp_path):
    outline, annotation = annotate_in_chunks(client, one_file, lambda _: pbmc_recipe, chunk_cells=400)
    write_results(tmp_path / "out.h5ad", outline, annotation.table(), annotation)
    assert ad.read_h5ad(tmp_path / "out.h5ad").obs["roshi"].tolist() == annotation.table()["label"].tolist()


def test_a_workers_complaint_about_a_file_is_a_message(client, cells, pbmc_recipe, tmp_path):
    damaged = ad.AnnData(sp.csr_matrix(cells.X[:50]), var=cells.var)
    damaged.X.data[5] = np.nan
    damaged.write_h5ad(tmp_path / "damaged.h5ad")
    with pytest.raises(InputError, match="missing"):
        annotate_in_chunks(client, Source((tmp_path / "damaged.h5ad",)), lambda _: pbmc_recipe)


def test_the_local_cluster_listens_on_loopback_and_wants_its_own_certificate(client):
    processes = [psutil.Process(pid) for pid in (os.getpid(), *client.run(os.getpid).values())]
    listening = {c.laddr.ip for process in processes for c in process.net_connections() if c.status == "LISTEN"}
    assert listening == {"127.0.0.1"}
    assert all(address.startswith("tls://") for address in (client.scheduler.address, *client.nthreads()))


def test_no_cell_is_lost_or_repeated_when_a_worker_is_killed(client, one_file, pbmc_recipe):
    recipe, killed = pbmc_recipe.replace(method="paper"), []

    def kill_midway(share, step):
        if step == "Scoring the cells" and share > 0.64 and not killed:
            busiest = max(client.has_what().items(), key=lambda worker: len(worker[1]))[0]
            killed.append(client.run(os.getpid)[busiest])
            psutil.Process(killed[0]).kill()

    outline, annotation = annotate_in_chunks(client, one_file, lambda _: recipe, chunk_cells=150, progress=kill_midway)
    assert killed
    assert killed[0] not in client.run(os.getpid).values()
    assert_equals_a_single_run(one_file, recipe, outline, annotation)


def test_the_command_on_a_scheduler_writes_the_same_file(unlike_files, tmp_path):
    from distributed import LocalCluster

    arguments = ["annotate", *map(str, unlike_files.paths), "--method", "paper", "--panel", "pbmc", "--scores", "-o"]
    with LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        run = CliRunner().invoke(
            main, [*arguments, str(tmp_path / "dask.csv"), "--scheduler", cluster.scheduler_address]
        )
    assert run.exit_code == 0, run.output
    CliRunner().invoke(main, [*arguments, str(tmp_path / "single.csv")])
    assert (tmp_path / "dask.csv").read_bytes() == (tmp_path / "single.csv").read_bytes()


def test_a_scheduler_that_does_not_answer_is_named(one_file, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        arguments = ["annotate", str(one_file.paths[0]), "-o", str(tmp_path / "out.csv"), "--scheduler", address]
        run = CliRunner().invoke(main, arguments)
    assert run.exit_code == 2
    assert address in run.stderr


def test_data_larger_than_memory_goes_to_dask_and_cannot_become_a_report(cells, one_file, tmp_path, monkeypatch):
    def with_memory(times_the_matrix):
        memory = SimpleNamespace(total=times_the_matrix * 8 * cells.X.nnz)
        monkeypatch.setattr(annotate, "psutil", SimpleNamespace(virtual_memory=lambda: memory))

    with_memory(1)
    assert fits_in_memory(one_file)
    with_memory(0.5)
    monkeypatch.setattr(cluster, "find_spec", lambda _: None)
    for name, advice in (("out.csv", ".[dask]"), ("out.html", "Write a .csv")):
        run = CliRunner().invoke(main, ["annotate", str(one_file.paths[0]), "-o", str(tmp_path / name)])
        assert run.exit_code == 2
        assert advice in run.stderr


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_an_export_among_the_samples_keeps_its_manual_labels_in_chunks(client, unlike_files, tmp_path):
    first = load_dataset(Source(unlike_files.paths[:1]))
    done = annotate_dataset(first, choose_recipe(first).with_manual_label(first.keys_of([3, 4]), "Mine"))
    write_results(tmp_path / "done.h5ad", first, done.table(), done)
    file, source = recipe_and_source(None, Source((tmp_path / "done.h5ad", *unlike_files.paths[1:])))
    outline, annotation = annotate_in_chunks(client, source, lambda dataset: choose_recipe(dataset, recipe=file), 350)
    assert annotation.cells_of("Mine")[[3, 4]].all()
    assert_equals_a_single_run(source, choose_recipe(load_dataset(source), recipe=file), outline, annotation)
