import subprocess
import sys
from dataclasses import replace

import anndata as ad
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from scipy.spatial.distance import cdist

from roshi_core.embedding import file_graph, projection, search
from roshi_core.embedding.harmony import harmony, unit_rows
from roshi_core.embedding.neighbours import describe_neighbours, distance_graph, neighbours
from roshi_core.embedding.principal import principal_components
from roshi_core.knowledge.genes.index import GeneIndex
from roshi_core.knowledge.genes.kinds import known_markers
from roshi_core.model.coverage import Coverage
from roshi_core.model.dataset import Source
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.read.load import dataset_from_anndata, load_dataset
from roshi_core.support.errors import InputError
from roshi_core.support.folders import DEMOS, demo_path

DEFAULT, NO_FILTER = NeighbourSettings(), Filters()


def part(dataset, cells, matrix=None, **changes):
    """Some cells, with no graph of their own."""
    matrix = sp.csr_matrix(dataset.matrix[cells] if matrix is None else matrix, dtype=np.float32)
    matrix.sort_indices()
    fields = {"cell_names": dataset.cell_names[cells], "obs": dataset.obs.iloc[cells], "graph": None, **changes}
    return replace(dataset, matrix=matrix, embeddings={}, **fields)


def part_of_genes(dataset, cells, genes):
    matrix = dataset.matrix[cells][:, genes]
    return part(dataset, cells, matrix, genes=GeneIndex(dataset.genes.var.iloc[genes], lambda: matrix.sum(0).A1))


def overlap(one, other):
    return (one[:, :, None] == other[:, None, :]).any(2).mean()


def same_as_neighbours(table, values):
    codes = pd.factorize(values)[0]
    return (codes[table] == codes[:, None]).mean(1)


@pytest.fixture(scope="module")
def small(demo):
    return part(demo, np.arange(600))


def test_neighbours_are_the_nearest_other_cells_in_order(small):
    distances = cdist(*[principal_components(small, DEFAULT, NO_FILTER)] * 2)
    np.fill_diagonal(distances, np.inf)
    found = np.take_along_axis(distances, neighbours(small, DEFAULT, NO_FILTER), 1)
    np.testing.assert_allclose(found, np.sort(distances)[:, :15], atol=1e-5)


def test_components_are_those_of_an_exact_pca(small):
    cells = np.arange(small.n_cells)
    fitted = projection.fit_projection(small, cells, DEFAULT)
    dense = fitted.scaled(small.matrix)
    left, sizes, _ = np.linalg.svd(dense - dense.mean(0), full_matrices=False)
    np.testing.assert_allclose(np.abs(fitted.project(small, cells)), np.abs(left * sizes)[:, :20], atol=0.02)


def test_the_search_in_groups_finds_nearly_all_true_neighbours(demo, monkeypatch):
    points = principal_components(demo, DEFAULT, NO_FILTER)
    exact = search.nearest_others(points, 15)[0]
    monkeypatch.setattr(search, "EXACT_POINTS", 500)
    assert 0.95 < overlap(search.nearest_others(points, 15)[0], exact) < 1


@pytest.mark.parametrize("sampled", [False, True])
def test_the_order_of_cells_and_genes_does_not_matter(small, sampled, monkeypatch):
    if sampled:
        monkeypatch.setattr(projection, "FITTED_CELLS", 300)
        monkeypatch.setattr(search, "EXACT_POINTS", 100)
    rng = np.random.default_rng(1)
    cells, genes = map(rng.permutation, small.matrix.shape)
    shuffled = neighbours(part_of_genes(small, cells, genes), DEFAULT, NO_FILTER)
    assert overlap(cells[shuffled], neighbours(replace(small), DEFAULT, NO_FILTER)[cells]) > 0.995


def test_known_markers_decide_between_two_equal_splits_and_housekeeping_genes_have_no_say():
    rng = np.random.default_rng(0)
    names = [known_markers()[:60], [f"NOGENE{i}" for i in range(60)], [f"RPL{i}" for i in range(60)]]
    splits = rng.integers(0, 2, (3, 400))
    rates = [
        np.where(split[:, None] == np.arange(60) % 2, fold, 1) for split, fold in zip(splits, (2, 2, 9), strict=True)
    ]
    cells = ad.AnnData(rng.poisson(np.hstack(rates)).astype("f"), var=pd.DataFrame(index=np.concatenate(names)))
    table = neighbours(dataset_from_anndata(cells), DEFAULT, NO_FILTER)
    by_markers, by_others, by_housekeeping = (same_as_neighbours(table, split).mean() for split in splits)
    assert by_markers > by_others + 0.05
    assert by_housekeeping < 0.56


def test_counts_and_normalised_values_give_one_graph(small):
    other = part(small, slice(None), sp.diags(1e6 / small.totals) @ small.matrix[:], scale="linear")
    assert overlap(neighbours(other, DEFAULT, NO_FILTER), neighbours(small, DEFAULT, NO_FILTER)) > 0.995


@pytest.mark.parametrize("n_cells", [0, 1, 2, 3, 20, 70])
@pytest.mark.parametrize("n_genes", [1, 5, 3000])
def test_tiny_data_has_as_many_neighbours_as_there_are_cells(small, n_cells, n_genes):
    genes = np.argsort(-small.matrix[:].getnnz(0))[:n_genes]
    table = neighbours(part_of_genes(small, np.arange(n_cells), genes), DEFAULT, NO_FILTER)
    assert table.shape == (n_cells, 15)
    for cell, row in enumerate(table):
        assert len(set(row) - {cell, -1}) == np.count_nonzero(row >= 0) == min(15, n_cells - 1)


@pytest.mark.parametrize("kinds", [1, 2])
def test_copies_of_a_cell_are_each_others_neighbours(small, kinds):
    cells = np.arange(200) % kinds
    table = neighbours(part(small, cells), DEFAULT, NO_FILTER)
    assert (table != np.arange(200)[:, None]).all()
    assert same_as_neighbours(table, cells).min() == 1


def test_genes_that_one_sample_did_not_measure_play_no_part(small):
    rng = np.random.default_rng(0)
    second, shared = np.arange(small.n_cells) >= 300, rng.random(small.matrix.shape[1]) < 0.6
    padded = part(small, slice(None), sp.vstack([small.matrix[:300], small.matrix[300:] @ sp.diags(shared * 1.0)]))
    vars(padded)["coverage"] = Coverage(second.astype(np.int32), np.array([np.ones_like(shared), shared]))
    expected = neighbours(part_of_genes(small, slice(None), shared), DEFAULT, NO_FILTER)
    assert overlap(neighbours(padded, DEFAULT, NO_FILTER), expected) > 0.995


def test_filtered_and_empty_cells_change_nothing_for_the_others(small):
    matrix = sp.diags((np.arange(small.n_cells) >= 10).astype(float)) @ small.matrix[:]
    matrix.eliminate_zeros()
    dataset = part(small, slice(None), matrix)
    kept = np.flatnonzero((dataset.genes_per_cell > 0) & (dataset.genes_per_cell <= 1000))
    table = neighbours(dataset, DEFAULT, Filters(max_genes=1000))
    assert (np.delete(table, kept, 0) == -1).all()
    np.testing.assert_array_equal(table[kept], kept[neighbours(part(dataset, kept), DEFAULT, NO_FILTER)])


def as_graph(others, values):
    cells = np.repeat(np.arange(len(others)), others.shape[1])
    return sp.csr_matrix((values.ravel(), (cells, others.ravel())), (len(others),) * 2)


@pytest.fixture(scope="module")
def other_points(small):
    """As another program would find them: other genes, and more components."""
    return principal_components(small, DEFAULT.replace(components=30, variable_genes=1200), NO_FILTER)


def test_the_files_graph_is_used_nearest_first_without_the_cell_itself(small, other_points):
    others, distances = search.nearest(other_points, other_points, 8)
    dataset = replace(small, graph=as_graph(others, distances))
    table = neighbours(dataset, DEFAULT, NO_FILTER)
    np.testing.assert_array_equal(table[:, :7], others[:, 1:])
    assert (table[:, 7:] == -1).all()
    assert "stored in the file" in describe_neighbours(dataset, DEFAULT, NO_FILTER)
    asked = neighbours(dataset, DEFAULT.replace(source="computed"), NO_FILTER)
    np.testing.assert_array_equal(asked, neighbours(small, DEFAULT, NO_FILTER))


@pytest.mark.parametrize("sampled", [False, True])
@pytest.mark.parametrize(
    ("kind", "said"),
    [
        ("true", "stored in the file"),
        ("random", "unlike them"),
        ("balanced by batch", "unlike them"),
        ("similarities", "in place of distances"),
        ("ones", "in place of distances"),
    ],
)
def test_a_graph_is_used_only_if_it_agrees_with_expression(small, other_points, kind, said, sampled, monkeypatch):
    if sampled:
        monkeypatch.setattr(file_graph, "CHECKED_CELLS", 150)
        monkeypatch.setattr(file_graph, "COMPARED_CELLS", 400)
    rng, (others, values) = np.random.default_rng(0), search.nearest_others(other_points, 20)
    if kind == "random":
        others = rng.integers(small.n_cells, size=others.shape)
    if kind == "balanced by batch":  # The second batch has no B cells.
        second = (rng.random(small.n_cells) < 0.5) & ~small.obs["source_label"].str.startswith("B").to_numpy(bool)
        halves = [
            (np.flatnonzero(side), *search.nearest(other_points[side], other_points, 8)) for side in (second, ~second)
        ]
        others, values = np.hstack([cells[found] for cells, found, _ in halves]), np.hstack([h[2] for h in halves])
    values = {"similarities": 1 / (1 + values), "ones": np.ones_like(values)}.get(kind, values)
    dataset = replace(small, graph=as_graph(others, values))
    assert said in describe_neighbours(dataset, DEFAULT, NO_FILTER)
    computed = np.array_equal(neighbours(dataset, DEFAULT, NO_FILTER), neighbours(small, DEFAULT, NO_FILTER))
    assert computed == (kind != "true")


def test_the_graph_that_a_subset_inherits_is_passed_over(demo, small):
    dataset = replace(small, graph=demo.graph[:600, :600])
    np.testing.assert_array_equal(neighbours(dataset, DEFAULT, NO_FILTER), neighbours(small, DEFAULT, NO_FILTER))
    assert "too many cells without neighbours" in describe_neighbours(dataset, DEFAULT, NO_FILTER)


@pytest.mark.parametrize(("name", "purity"), list(zip(DEMOS, (0.91, 0.85, 0.85, 0.85), strict=True)))
def test_each_demo_stores_the_graph_that_roshi_computes_and_it_follows_the_types(name, purity):
    dataset = load_dataset(Source((demo_path(name),)))
    table = neighbours(dataset, DEFAULT, NO_FILTER)
    computed = replace(dataset, graph=distance_graph(dataset, DEFAULT, NO_FILTER))
    assert "stored in the file" in describe_neighbours(dataset, DEFAULT, NO_FILTER)
    assert overlap(table, neighbours(computed, DEFAULT, NO_FILTER)) > 0.99
    assert same_as_neighbours(table, dataset.obs["source_label"]).mean() > purity


def test_thirteen_platelets_find_each_other(demo):
    labels = demo.obs["source_label"]
    table = neighbours(demo, DEFAULT.replace(source="computed"), NO_FILTER)
    assert same_as_neighbours(table[:, :8], labels)[labels == "Megakaryocytes"].mean() > 0.9


def test_harmony_mixes_conditions_and_keeps_types_apart():
    dataset = part(load_dataset(Source((demo_path("kang_ifnb"),))), np.arange(0, 3000, 3))
    plain, mixed = (neighbours(dataset, DEFAULT.replace(batch_column=by), NO_FILTER) for by in (None, "condition"))
    assert same_as_neighbours(plain, dataset.obs["condition"]).mean() > 0.9
    assert same_as_neighbours(mixed, dataset.obs["condition"]).mean() < 0.7
    assert same_as_neighbours(mixed, dataset.obs["source_label"]).mean() > 0.8
    again = neighbours(replace(dataset), DEFAULT.replace(batch_column="condition"), NO_FILTER)
    np.testing.assert_array_equal(again, mixed)


def test_harmony_finds_the_neighbours_that_harmonypy_finds():
    harmonypy = pytest.importorskip("harmonypy", reason="harmonypy has no wheel for Windows")
    rng = np.random.default_rng(0)
    types, batches = rng.integers(4, size=900), rng.integers(3, size=900)
    points = 3 * rng.normal(size=(4, 20))[types] + rng.normal(size=(4, 3, 20))[types, batches]
    points = (points + rng.normal(size=(900, 20))).astype(np.float32)
    theirs = harmonypy.run_harmony(points.T, pd.DataFrame({"batch": batches}), "batch", lamb=1, verbose=False).Z_corr
    plain, ours, theirs = (
        search.nearest_others(unit_rows(p), 15)[0] for p in (points, harmony(points, batches), theirs)
    )
    assert overlap(plain, theirs) < 0.4 < 0.8 < overlap(ours, theirs)


def test_batches_may_have_gaps_and_single_cells_but_not_a_value_per_cell(small):
    obs = pd.DataFrame({"batch": ["lone", *["a", None] * 299, "a"], "depth": np.arange(600.0)})
    dataset = replace(small, obs=obs)
    assert neighbours(dataset, DEFAULT.replace(batch_column="batch"), NO_FILTER).min() == 0
    for column, message in (("depth", "too many"), ("donor", "does not have")):
        with pytest.raises(InputError, match=message):
            neighbours(dataset, DEFAULT.replace(batch_column=column), NO_FILTER)


def test_computing_the_graph_loads_no_heavy_library():
    program = """
import sys
from roshi_core.support.folders import demo_path
from roshi_core.model.dataset import Source
from roshi_core.embedding.layout import draft_map
from roshi_core.embedding.neighbours import neighbours
from roshi_core.read.load import load_dataset
from roshi_core.model.settings import Filters, NeighbourSettings
neighbours(load_dataset(Source((demo_path("oligodendroglioma"),))), NeighbourSettings(source="computed"), Filters())
print(sorted({"scanpy", "umap", "sklearn", "pynndescent", "dask"} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.strip() == "[]"
