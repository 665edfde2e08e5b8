import anndata
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import roshi_core
from roshi_core.cli import main
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Source
from roshi_core.model.settings import Filters, Review
from roshi_core.read.load import load_dataset
from roshi_core.work.choose_recipe import choose_recipe
from roshi_core.work.saved.store import WorkStore
from roshi_core.work.saved.work import Edit
from roshi_core.work.start import add_samples, start_on
from tests.core.work.test_stored_work import exported, labels_of

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def batches(small_demo, tmp_path_factory):
    """Two corrected batches with the same barcodes. Each is a dataset, its recipe and its export."""
    cells, folder, made = anndata.read_h5ad(small_demo), tmp_path_factory.mktemp("batches"), []
    for name, part, label, genes in (("a", cells[:300], "Mine", 500), ("b", cells[300:], "MINE", 400)):
        obs = pd.DataFrame({"sample": f"donor {name}", "kind": part.obs["source_label"].array}, cells.obs_names[:300])
        anndata.AnnData(part.X.copy(), obs, part.var).write_h5ad(folder / f"{name}.h5ad")
        dataset = load_dataset(Source((folder / f"{name}.h5ad",)))
        rich, poor = np.flatnonzero(dataset.genes_per_cell >= 500), np.flatnonzero(dataset.genes_per_cell < 500)
        recipe = choose_recipe(dataset).replace(filters=Filters(min_genes=genes))
        recipe = recipe.with_manual_label(dataset.keys_of(rich[:2]), label)
        recipe = recipe.with_set_aside(dataset.keys_of(rich[2:3]), "doublet")
        recipe = recipe.with_review(Review(type="T cell", note=f"Seen in {name}"))
        if name == "b":  # One of its manual labels is on a cell that the other batch's filter would take.
            recipe = recipe.with_manual_label(dataset.keys_of(poor[dataset.genes_per_cell[poor] >= 400][:1]), label)
            recipe = recipe.with_manual_label(dataset.keys_of(rich[3:][dataset.obs["kind"][rich[3:]] == "B"]), "Blue")
        made.append((dataset, recipe, exported(folder / f"{name}_done.h5ad", dataset, recipe)))
    return made


def by_adding(batches, _):
    start = add_samples(*batches[0][:2], Source((*batches[0][0].source.paths, batches[1][2])))
    return annotate_dataset(start.dataset, start.recipe).table(), start.notice


def by_opening(batches, _):
    start = start_on(Source((batches[0][2], batches[1][2])))
    return annotate_dataset(start.dataset, start.recipe).table(), start.notice


def by_command(batches, folder, *options):
    arguments = [str(batches[0][2]), str(batches[1][2]), "-o", str(folder / "out.csv"), *options]
    run = CliRunner().invoke(main, ["annotate", *arguments], catch_exceptions=False)
    return pd.read_csv(folder / "out.csv"), run.stderr


def by_python(batches, _, **options):
    adata = anndata.concat([anndata.read_h5ad(path) for *_, path in batches], index_unique="_", **options)
    with pytest.warns(UserWarning, match="Kept from") as caught:
        roshi_core.annotate(adata)
    table = adata.obs.rename(columns={"roshi": "label", "roshi_decided_by": "decided_by"}).reset_index()
    return table, " ".join(str(warning.message) for warning in caught)


def by_python_with_the_first_recipe(batches, folder):
    return by_python(batches, folder, uns_merge="first")


@pytest.mark.parametrize("join", [by_adding, by_opening, by_command, by_python, by_python_with_the_first_recipe])
def test_every_way_of_joining_keeps_each_works_decisions(batches, join, tmp_path):
    before = pd.concat([annotate_dataset(*batch[:2]).table() for batch in batches], ignore_index=True)
    table, notice = join(batches, tmp_path)
    manual, labels = before["decided_by"] == "manual", table["label"].astype(str)
    assert labels[manual].tolist() == before["label"][manual].replace("MINE", "Mine").tolist()
    assert (table["decided_by"] == "manual").equals(manual)
    assert (labels == "filtered").equals(before["label"] == "filtered")
    assert (table["decided_by"] == "manual_doublet").sum() == 2
    assert f"{manual.sum()} manually labelled cells" in notice


def test_notes_of_both_stay_and_the_notice_counts_the_labels_that_changed(batches):
    start = start_on(Source((batches[0][2], batches[1][2])))
    before = [label for batch in batches for label in labels_of(*batch[:2])]
    changed = np.sum(np.array(before) != labels_of(start.dataset, start.recipe))
    assert f" {changed} of the 600 earlier labels changed" in start.notice
    assert start.recipe.review("T cell").note == "Seen in a\nSeen in b"


def test_an_added_exports_labels_are_examples_for_a_sample_without_work(batches):
    start = start_on(Source((*batches[0][0].source.paths, batches[1][2])))
    is_b = (batches[0][0].obs["kind"] == "B").to_numpy()
    assert annotate_dataset(start.dataset, start.recipe).cells_of("Blue")[:300][is_b].mean() > 0.8
    assert start.recipe.filters == batches[1][1].filters


@pytest.mark.parametrize("renaming", [0, 1])
def test_a_type_that_one_work_renamed_does_not_part_its_cells_by_sample(batches, renaming, tmp_path):
    paths, (dataset, recipe, _) = [path for *_, path in batches], batches[renaming]
    paths[renaming] = exported(tmp_path / "renamed.h5ad", dataset, recipe.rename_type("T cell", "Tee"))
    start = start_on(Source(tuple(paths)))
    before = np.concatenate([annotate_dataset(*batch[:2]).cells_of("T cell") for batch in batches])
    assert "T cell" not in start.recipe.tree
    assert annotate_dataset(start.dataset, start.recipe).cells_of("Tee")[before].mean() > 0.9


def test_the_table_does_not_pass_files_off_as_the_datas_samples(batches, tmp_path):
    table, notice = by_command(batches, tmp_path, "--fresh")
    assert ("sample" in table, table["sample_file"].unique().tolist()) == (False, ["a_done", "b_done"])
    assert "Kept from" not in notice


def test_two_works_on_one_dataset_have_different_names_that_last(batches):
    store, (dataset, recipe, _) = WorkStore("two names"), batches[0]

    def save(writer, *recipes):
        writer.save(dataset, [Edit(step, "Edited") for step in recipes], [], {}, None)
        return [work.record.name for work in store.recent()]

    assert save(store.writer(), recipe) == save(store.writer(), recipe, recipe.replace(min_genes=2)) == ["a"]
    assert save(store.writer(), recipe, recipe.replace(min_genes=3)) == ["a (2)", "a"]
    store.delete(store.recent()[1])
    assert save(store.writer(store.recent()[0]), recipe, recipe.replace(min_genes=4)) == ["a (2)"]


def test_with_another_panel_the_earlier_labels_are_not_called_the_examples(batches, tmp_path):
    notice = by_command(batches, tmp_path, "--like", str(batches[0][2]))[1]
    assert "All other cells were labelled anew." in " ".join(notice.split())
