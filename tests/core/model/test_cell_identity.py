"""A manual label follows its cell: through other orders, names and filters, and never to another sample."""

import shutil
from pathlib import Path

import anndata as ad
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from click.testing import CliRunner

import roshi_core
from roshi_core.cli import main
from roshi_core.model.cell_keys import cell_checks
from roshi_core.model.dataset import Source
from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.read.load import dataset_from_anndata, load_dataset
from roshi_core.read.recipes.recipe_file import recipe_to_yaml
from roshi_core.rerun import rerun

V1 = Path(__file__).parents[2] / "released" / "v1"
FIRST, SECOND = V1 / "first.h5ad", V1 / "second.h5ad"
"""They share barcodes."""


def labelled(tmp_path, recipe, *paths):
    dataset = load_dataset(Source(paths))
    recipe = recipe.with_manual_label(dataset.keys_of(slice(None, None, 4)), "mine")
    (tmp_path / "recipe.yaml").write_text(recipe_to_yaml(recipe, dataset.source), "utf-8")
    return tmp_path / "recipe.yaml"


def manual(table):
    chosen = table[table["decided_by"] == "manual"]
    return set(zip(chosen["sample"], chosen["cell"], chosen["label"], strict=True))


def test_samples_in_another_order_get_identical_labels(tmp_path, pbmc_recipe):
    recipe = labelled(tmp_path, pbmc_recipe, FIRST, SECOND)
    one, other = (rerun(recipe, *paths).astype(str) for paths in ((FIRST, SECOND), (SECOND, FIRST)))
    assert len(manual(one)) == 75
    assert manual(one) == manual(other)
    one, other = (table.set_index(["sample", "cell"])["label"].sort_index() for table in (one, other))
    pd.testing.assert_series_equal(one, other)


def test_another_sample_under_the_same_file_name_gets_no_manual_label(tmp_path, pbmc_recipe):
    recipe, output = labelled(tmp_path, pbmc_recipe, FIRST), tmp_path / "out.csv"
    other = ad.read_h5ad(SECOND)
    other.obs_names = ad.read_h5ad(FIRST).obs_names[: other.n_obs]
    other.write_h5ad(tmp_path / FIRST.name)
    run = CliRunner().invoke(main, ["annotate", str(tmp_path / FIRST.name), "--recipe", str(recipe), "-o", str(output)])
    assert "40 of the 40 manually labelled cells are not in this data" in run.stderr
    assert "mine" not in set(pd.read_csv(output)["label"])
    with pytest.warns(UserWarning, match="not in this data"):
        roshi_core.annotate(other, recipe=recipe)
    assert "mine" not in set(other.obs["roshi"])


def test_cells_are_found_after_the_usual_preprocessing():
    cells = ad.read_h5ad(FIRST)
    keys = dataset_from_anndata(cells).keys_of(slice(None))
    kept = (cells.X.getnnz(0) >= 3) & ~cells.var_names.str.startswith("MT-")
    cells = cells[::-2, np.flatnonzero(kept)[::-1]].copy()
    cells.X = sp.csr_matrix(sp.diags(1e4 / cells.X.sum(1).A1) @ cells.X).log1p()
    found = dataset_from_anndata(cells).find_cells(keys)
    assert (found[::-2].tolist(), set(found[-2::-2])) == (list(range(80)), {-1})


def test_the_check_never_changes():
    """Stored recipes hold it. The numbers follow from CRC-32 of each symbol times its rank."""
    matrix = sp.csr_matrix(np.array([[5, 2, 2, 9], [0, 0, 0, 0]], np.float32))
    checks = cell_checks(RankedMatrix.of(matrix), pd.Index(["a", "B", "C", "MT-CO1"]))
    assert checks.tolist() == [(0xD3D99E8B + 2 * 0x4AD0CF31 + 2 * 0x3DD7FFA7) % 2**32, 0]


@pytest.mark.filterwarnings("ignore:.*not in this data")
def test_a_recipe_of_version_1_follows_its_files_and_leaves_out_what_is_unclear(tmp_path):
    expected = manual(pd.read_csv(V1 / "expected.csv"))
    assert manual(rerun(V1 / "recipe.yaml", SECOND, FIRST)) == expected
    for path in (FIRST, SECOND):
        (tmp_path / path.stem).mkdir()
        shutil.copy(path, tmp_path / path.stem / "filtered_feature_bc_matrix.h5ad")
    renamed = manual(rerun(V1 / "recipe.yaml", *sorted(tmp_path.glob("*/*.h5ad"), reverse=True)))
    assert set() < renamed < expected
    unrelated = ad.read_h5ad(SECOND)[:20].copy()
    roshi_core.annotate(unrelated, recipe=V1 / "recipe.yaml")
    assert "manual" not in set(unrelated.obs["roshi_decided_by"])
