import gzip
import zipfile

import anndata
import h5py
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import roshi_core
from roshi_core.analysis.focus import focus_of
from roshi_core.cli import main
from roshi_core.export.files import write_results
from roshi_core.export.focus_file import write_focus
from roshi_core.export.results import Results
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Source
from roshi_core.model.settings import ReadOptions
from roshi_core.read.load import load_dataset
from roshi_core.read.recipes.stored_work import work_in_file
from roshi_core.support.errors import InputWarning
from roshi_core.work.choose_recipe import choose_recipe
from roshi_core.work.start import start_on


def labels_of(dataset, recipe):
    return list(annotate_dataset(dataset, recipe).at_depth())


def exported(path, dataset, recipe):
    annotation = annotate_dataset(dataset, recipe)
    write_results(path, dataset, annotation.table(), annotation)
    return path


@pytest.fixture(scope="module")
def cells(small_demo):
    return anndata.read_h5ad(small_demo)


@pytest.fixture(scope="module")
def work(small_demo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")
    dataset = load_dataset(Source((small_demo,)))
    recipe = choose_recipe(dataset, without=["B cell"]).with_manual_label(dataset.keys_of([0, 5]), "Mine")
    return dataset, recipe, exported(folder / "work.h5ad", dataset, recipe)


def test_the_command_continues_the_work_and_says_so_unless_fresh(work, tmp_path):
    dataset, recipe, path = work
    for options, expected in (([], recipe), (["--fresh"], choose_recipe(dataset))):
        run = CliRunner().invoke(main, ["annotate", str(path), "-o", str(tmp_path / "out.csv"), *options])
        assert pd.read_csv(tmp_path / "out.csv")["label"].tolist() == labels_of(dataset, expected)
        assert ("and 2 manually labelled cells. Add --fresh" in run.stderr) == (not options)


@pytest.mark.filterwarnings("ignore:.*no sibling")
def test_the_latest_of_several_annotations_is_continued(work, tmp_path):
    start = start_on(Source((work[2],)))
    assert (start.recipe, start.dropped) == (work[1], ())
    later = start.recipe.rename_type("Mine", "Ours")
    adata = anndata.read_h5ad(exported(tmp_path / "again.h5ad", start.dataset, later))
    assert start_on(Source((tmp_path / "again.h5ad",))).recipe == later
    with pytest.warns(InputWarning, match="fresh=True"):
        roshi_core.annotate(adata, method="paper")
    adata.write_h5ad(tmp_path / "python.h5ad")
    assert start_on(Source((tmp_path / "python.h5ad",))).recipe == later.replace(method="paper")


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_python_continues_exported_work_every_time_but_not_its_own_options(work):
    adata = anndata.read_h5ad(work[2])
    for _ in range(2):
        roshi_core.annotate(adata)
        assert adata.obs["roshi"].tolist() == labels_of(*work[:2])
    roshi_core.annotate(adata, fresh=True, method="paper")
    assert "Mine" not in adata.obs["roshi"].cat.categories
    roshi_core.annotate(adata)
    assert adata.uns["roshi"]["params"]["method"] == "pooled"


def test_samples_with_the_same_barcodes_and_a_chosen_matrix_are_continued(cells, tmp_path):
    for name, part in (("a", cells[:300].copy()), ("b", cells[300:].copy())):
        part.obs_names, part.obs["sample"] = cells.obs_names[:300], ["x", "y", "z"] * 100
        part.layers["chosen"], part.X = part.X, part.X[::-1]
        part.write_h5ad(tmp_path / f"{name}.h5ad")
    dataset = load_dataset(Source((tmp_path / "a.h5ad", tmp_path / "b.h5ad"), ReadOptions(matrix="chosen")))
    recipe = choose_recipe(dataset).with_manual_label(dataset.keys_of([1, 302]), "Mine")
    start = start_on(Source((exported(tmp_path / "work.h5ad", dataset, recipe),)))
    assert (start.dropped, start.dataset.sample_column) == ((), dataset.sample_column)
    assert labels_of(start.dataset, start.recipe) == labels_of(dataset, recipe)
    other_matrix = start_on(Source((tmp_path / "a.h5ad", tmp_path / "work.h5ad")))
    assert [other_matrix.dataset.find_cells(g.cells).tolist() for g in other_matrix.recipe.given_labels] == [[301, 602]]


def test_a_focus_opens_with_the_types_that_it_had_in_the_whole(work, tmp_path):
    dataset, recipe, _ = work
    inside = annotate_dataset(dataset, recipe).cells_of("T cell")
    recipe = recipe.with_manual_label(dataset.keys_of(np.flatnonzero(inside)[:3]), "Odd T")
    focus = focus_of(dataset, recipe, inside, "T cells")
    recipe = recipe.with_focus(focus)
    write_focus(Results(dataset, annotate_dataset(dataset, recipe)), focus, tmp_path / "focus.h5ad")
    start = start_on(Source((tmp_path / "focus.h5ad",)))
    assert (start.dropped, start.recipe.foci, start.recipe.panel) == ((), (), recipe.panel)
    assert labels_of(start.dataset, start.recipe) == list(np.array(labels_of(dataset, recipe))[inside])


@pytest.mark.parametrize(("slot", "value", "words"), [("recipe", "{", "damaged"), ("recipe_version", 99, "newer")])
def test_work_that_cannot_be_read_is_never_passed_over_silently(work, tmp_path, slot, value, words):
    path = tmp_path / "odd.h5ad"
    path.write_bytes(work[2].read_bytes())
    with h5py.File(path, "r+") as file:
        file[f"uns/roshi/params/{slot}"][()] = value
    run = CliRunner().invoke(main, ["annotate", str(path), "-o", str(tmp_path / "out.csv")])
    assert (run.exit_code, words in run.stderr, "--fresh" in run.stderr) == (2, True, True)
    assert words in start_on(Source((path,))).notice


def test_an_export_that_was_packed_to_be_sent_is_continued(work, tmp_path):
    (tmp_path / "work.h5ad.gz").write_bytes(gzip.compress(work[2].read_bytes(), 1))
    with zipfile.ZipFile(tmp_path / "for you.zip", "w") as archive:
        archive.write(work[2], "work.h5ad")
    for name in ("work.h5ad.gz", "for you.zip"):
        assert work_in_file(tmp_path / name).file.recipe == work[1]
