import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from roshi_core.cli import main
from roshi_core.support.errors import InputError
from tests.core.read import writers
from tests.core.read.writers import CELLS, COUNTS, GENES, LOGS, annotated, assert_same_data, exported, load, written


@pytest.fixture
def two_samples(tmp_path):
    """They have the same barcodes, as 10x samples may."""
    return tuple(writers.write_triplet(tmp_path / name / "outs" / "filtered_feature_bc_matrix") for name in "ab")


def table(tmp_path, **columns):
    pd.DataFrame(columns).to_csv(tmp_path / "cells.csv", index=False)
    return tmp_path / "cells.csv"


def test_samples_keep_their_cell_names_and_get_a_column(two_samples):
    dataset = load(*two_samples)
    assert_same_data(dataset, np.vstack([COUNTS, COUNTS]), CELLS * 2)
    assert dataset.obs[dataset.reading.sample_column].tolist() == ["a"] * 30 + ["b"] * 30


def test_genes_are_joined_by_name_across_orders_ids_and_gaps(tmp_path):
    first = annotated(COUNTS[:, :-1], genes=GENES[:-1])
    first.obs["sample"], first.obs["age"] = "own", 40.0
    second = annotated(COUNTS[:, ::-1], genes=[*map(str.lower, GENES[:0:-1]), "ENSG00000167286"])
    paths = written(first, tmp_path / "a.h5ad"), written(second, tmp_path / "b.h5ad")
    expected = np.vstack([COUNTS, COUNTS])
    expected[:30, -1] = 0
    dataset, whole = load(*paths), exported(tmp_path, *paths)
    np.testing.assert_array_equal(dataset.matrix[:, dataset.genes.symbols.get_indexer(GENES)].toarray(), expected)
    assert dataset.genes.symbols.equals(load(*paths[::-1]).genes.symbols)
    assert dataset.obs.iloc[[0, -1]].isna().to_numpy().tolist() == [[False] * 3, [False, True, True]]
    np.testing.assert_array_equal(whole[:, GENES].X.toarray(), expected)
    assert whole.obs["sample_file"].tolist() == dataset.obs["sample_file"].tolist()


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (annotated(genes=[f"Ly6{letter}" for letter in "adefghiklm"] + ["H2-Aa", "H2-K1"]), "one species at a time"),
        (annotated(genes=[f"PROBE{number}" for number in range(12)]), "0 genes in common"),
    ],
)
def test_samples_that_do_not_fit_are_refused(other, message, tmp_path):
    with pytest.raises(InputError, match=message):
        load(written(annotated(), tmp_path / "a.h5ad"), written(other, tmp_path / "b.h5ad"))


@pytest.mark.parametrize("spelling", [str, lambda name: name.replace("-", "."), lambda name: name[:-2]])
def test_metadata_follows_cell_names(spelling, tmp_path, two_samples):
    order = np.random.default_rng(0).permutation(30)[:25]
    names = [spelling(CELLS[cell]) for cell in order]
    dataset = load(two_samples[0], metadata=table(tmp_path, depth=order + 0.5, barcode=names, cluster=order % 2))
    np.testing.assert_array_equal(
        dataset.obs["depth"], np.where(np.isin(range(30), order), np.arange(30) + 0.5, np.nan)
    )
    assert sorted(dataset.obs["cluster"].dropna().unique()) == [0, 1]
    assert "25 of 30 cells" in dataset.reading.notes[-1]


def test_metadata_brings_a_map_and_true_or_false_columns(tmp_path, two_samples):
    path = table(
        tmp_path, cell=CELLS, UMAP_1=LOGS[:, 0] + np.arange(30), UMAP_2=np.arange(30), normal=["TRUE", "FALSE"] * 15
    )
    dataset = load(two_samples[0], metadata=path)
    assert dataset.embeddings["X_umap"][:, 1].tolist() == list(range(30))
    assert dataset.obs["normal"].tolist() == [True, False] * 15


def test_barcodes_that_repeat_across_samples_need_the_sample(tmp_path, two_samples):
    samples, numbers = ["b"] * 30 + ["a"] * 30, np.arange(60) + 0.5
    prefixed = [f"{sample}_{cell}" for sample, cell in zip(samples, CELLS * 2, strict=True)]
    for keys in ({"cell": prefixed}, {"cell": CELLS * 2, "library": samples}):
        path = table(tmp_path, **keys, number=numbers)
        assert load(*two_samples, metadata=path).obs["number"].tolist() == list(np.roll(numbers, 30))
        assert exported(tmp_path, *two_samples, metadata=path).obs["number"].tolist() == list(np.roll(numbers, 30))
    for cells in (CELLS, CELLS * 2):
        with pytest.raises(InputError, match="more than once"):
            load(*two_samples, metadata=table(tmp_path, cell=cells, number=numbers[: len(cells)]))


def test_metadata_of_other_cells_is_refused(tmp_path, two_samples):
    with pytest.raises(InputError, match=f"cells are called {CELLS[0]}"):
        load(two_samples[0], metadata=table(tmp_path, cell=["x", "y"], kind=["T", "B"]))


def test_inspect_reports_what_would_be_used(tmp_path):
    path = str(written(annotated(LOGS, layers={"counts": COUNTS}), tmp_path / "a.h5ad"))
    facts = json.loads(CliRunner().invoke(main, ["inspect", path, "--json"]).stdout)
    assert [facts[key] for key in ("cells", "first_gene", "total", "matrix")] == [30, "CD3D", COUNTS.sum(), "counts"]
    words = CliRunner().invoke(main, ["inspect", path, "--matrix", "X"]).stdout
    assert "X: log-normalised values, 30 cells by 12 genes (used)" in words
    refusal = CliRunner().invoke(main, ["inspect", str(tmp_path / "absent.h5ad")])
    assert (refusal.exit_code, refusal.stdout) == (2, "")
    assert "no file or folder" in refusal.stderr


def test_a_table_with_a_row_per_sample_joins(tmp_path, two_samples):
    path = table(tmp_path, age=[61, 34, 50], Sample=["B", "a", "c"], condition=["treated", "control", "control"])
    dataset = load(*two_samples, metadata=path)
    assert dataset.obs["condition"].tolist() == ["control"] * 30 + ["treated"] * 30
    assert dataset.obs["age"].astype(int).tolist() == [34] * 30 + [61] * 30
    assert "none for b" in load(*two_samples, metadata=table(tmp_path, sample=["a"], sex=["f"])).reading.notes[-1]
    with pytest.raises(InputError, match="several different rows for “a”"):
        load(*two_samples, metadata=table(tmp_path, sample=["a", "a", "b"], sex=["f", "m", "f"]))


def test_a_table_with_a_row_per_donor_joins_one_file_by_its_column(tmp_path):
    cells = annotated()
    cells.obs["donor"] = [7, 8, 9] * 10
    path = table(tmp_path, dose=[9, 8, 7], donor=[7, 8, 9], sex=["f", "m", "m"])
    assert load(written(cells, tmp_path / "a.h5ad"), metadata=path).obs["sex"].tolist() == ["f", "m", "m"] * 10


def test_columns_that_a_sample_lacks_keep_their_type_in_the_dataset_and_their_values_in_the_export(tmp_path):
    first, second = annotated(), annotated(cells=[f"other{n}" for n in range(30)])
    first.obs["passed"], first.obs["dose"] = [True, False] * 15, pd.Categorical(["low"] * 30, ["low", "high"], True)
    second.obs["dose"] = pd.Categorical(["high"] * 30, ["low", "high"], True)
    paths = written(first, tmp_path / "a.h5ad"), written(second, tmp_path / "b.h5ad")
    obs, in_export = load(*paths).obs, exported(tmp_path, *paths).obs
    assert (obs["passed"].dtype, obs["passed"].count(), obs["passed"].sum()) == ("boolean", 30, 15)
    assert in_export["passed"].value_counts().to_dict() == {"True": 15, "False": 15}
    assert obs["dose"].dtype == in_export["dose"].dtype == first.obs["dose"].dtype
