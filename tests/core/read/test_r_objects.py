"""The files in `data` are written by R, with `scripts/build_r_fixtures.R`."""

import gzip
from pathlib import Path

import numpy as np
import pytest

from roshi_core.read.matrix.inventory import ChoiceNeeded
from roshi_core.support.errors import InputError
from tests.core.read.writers import GENES, exported, load

DATA = Path(__file__).with_name("data")
NUMBERS = np.arange(1, 13)
COUNTS = np.outer(NUMBERS, np.arange(1, 9)) % 5


@pytest.mark.parametrize("name", ["seurat_assays.rds", "experiment.rds", "read10x.rds", "data_frame.rds"])
def test_the_rna_counts_are_found(name):
    dataset = load(DATA / name)
    np.testing.assert_array_equal(dataset.matrix[:].toarray(), COUNTS)
    assert list(dataset.cell_names) == [f"c{number}" for number in NUMBERS]
    assert list(dataset.genes.symbols) == GENES[:8]


@pytest.mark.parametrize("name", ["seurat_assays.rds", "experiment.rds"])
def test_metadata_map_and_antibodies_come_along(name, tmp_path):
    dataset = load(DATA / name)
    first = dataset.obs[["donor", "kind", "passed", "depth"]].head(3).astype(object)
    assert first.where(first.notna(), None).to_dict("list") == {
        "donor": ["control", "AB", "control"],
        "kind": ["γδ T", "B", None],
        "passed": [True, False, None],
        "depth": [None, 2, 3],
    }
    np.testing.assert_array_equal(dataset.embeddings["X_umap"], np.column_stack([NUMBERS, -NUMBERS]) / 2)
    assert dataset.other_features["CD8-ab"].tolist() == list(2 * NUMBERS)

    whole = exported(tmp_path, DATA / name)
    assert list(whole.uns["features"]["ADT_counts"]) == ["CD4-ab", "CD8-ab"]
    assert {"X_umap", "ADT_counts"} <= set(whole.obsm)


def test_seurat_clusters_places_and_other_assays():
    dataset = load(DATA / "seurat_assays.rds")
    assert dataset.obs["active.ident"].tolist() == ["control", "AB"] * 6
    np.testing.assert_array_equal(dataset.embeddings["spatial"], np.column_stack([NUMBERS, 10 * NUMBERS]))
    np.testing.assert_array_equal(
        load(DATA / "seurat_assays.rds", matrix="SCT/counts").matrix[:].toarray(), 2 * COUNTS[:, :6]
    )
    with pytest.raises(InputError, match="centred"):
        load(DATA / "seurat_assays.rds", matrix="integrated/data")


def test_two_objects_need_a_choice():
    with pytest.raises(ChoiceNeeded) as question:
        load(DATA / "two_objects.RData")
    assert [load(DATA / "two_objects.RData", matrix=name).n_cells for name in question.value.choices.values()] == [
        12,
        5,
    ]


def test_another_kind_of_object_is_named():
    with pytest.raises(InputError, match="holds lm, but no Seurat"):
        load(DATA / "model.rds")


def test_an_rds_that_geo_compressed_again(tmp_path):
    (tmp_path / "a.rds.gz").write_bytes(gzip.compress((DATA / "experiment.rds").read_bytes()))
    assert load(tmp_path / "a.rds.gz").n_cells == 12


def test_a_reordered_delayed_array_gives_each_cell_its_values(shared):
    ordered = load(shared / "cases" / "arrow_dollar.rds")
    dataset = load(shared / "cases" / "sce_delayed_sorted.rds")
    assert not dataset.cell_names.equals(ordered.cell_names)
    assert (dataset.matrix[:] != ordered.matrix[ordered.cell_names.get_indexer(dataset.cell_names)]).nnz == 0


def test_a_column_from_arrow_has_its_values_and_na_is_missing(shared):
    from_arrow, plain = (load(shared / "cases" / name).obs for name in ("arrow_dollar.rds", "na_donor.rds"))
    assert from_arrow["region"][:5].tolist() == list("bbabb")
    assert plain["donor"].value_counts().to_dict() == dict.fromkeys("1234", 100)
