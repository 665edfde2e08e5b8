import anndata as ad
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import roshi_core
from roshi_core.analysis.references.labels import tidy_labels
from roshi_core.analysis.references.reference import LabelledData, label_tree, labelled_like, learnt_panel
from roshi_core.cli import main
from roshi_core.export.files import write_results
from roshi_core.export.methods import methods_paragraph
from roshi_core.export.results import Results
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Source
from roshi_core.model.panel import Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Review
from roshi_core.read.load import dataset_from_anndata, load_dataset
from roshi_core.read.recipes.recipe_file import read_recipe_file, recipe_to_yaml
from roshi_core.support.errors import InputError
from roshi_core.support.folders import demo_path
from roshi_core.work.choose_recipe import choose_recipe
from roshi_core.work.references import reference_from
from roshi_core.work.start import add_samples

NAMES = {"CD14 Monocytes": "Zeta", "CD4 T": "Kappa", "NK": "Mu", "B": "Omega"}
COLOURS = ["#111111", "#222222", "#333333", "#444444"]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def batches(tmp_path_factory):
    """Two files of other cells of the demo. The column `mine` has names that no atlas knows."""
    cells, folder = ad.read_h5ad(demo_path()), tmp_path_factory.mktemp("batches")
    cells = cells[cells.obs["source_label"].isin(NAMES)]
    obs = pd.DataFrame({"mine": pd.Categorical(cells.obs["source_label"].map(NAMES), NAMES.values())}, cells.obs_names)
    cells = ad.AnnData(cells.X, obs, cells.var, {"mine_colors": COLOURS})
    for name, part in (("first", cells[:500]), ("second", cells[500:1000])):
        part.copy().write_h5ad(folder / f"{name}.h5ad")
    return folder / "first.h5ad", folder / "second.h5ad"


@pytest.fixture(scope="module")
def second(batches):
    return load_dataset(Source(batches[1:]))


def share_right(dataset, recipe):
    return np.mean(np.asarray(annotate_dataset(dataset, recipe).at_depth()) == dataset.obs["mine"].astype(str))


def test_a_column_brings_its_names_order_and_colours_and_the_recipe_needs_the_file_no_more(batches, second, tmp_path):
    recipe = choose_recipe(second, like=reference_from(batches[0], "mine"))
    assert [(t.name, t.colour) for t in recipe.panel.types[:4]] == list(zip(NAMES.values(), COLOURS, strict=True))
    assert share_right(second, recipe) > 0.93
    assert "For 4 of the types, the mean profile" in methods_paragraph(
        Results(second, annotate_dataset(second, recipe))
    )
    (tmp_path / "recipe.yaml").write_text(recipe_to_yaml(recipe), encoding="utf-8")
    assert read_recipe_file(tmp_path / "recipe.yaml").recipe.panel.types == recipe.panel.types


def test_the_command_and_python_agree(batches, second, tmp_path):
    options = ["--like", str(batches[0]), "--like-column", "mine", "-o", str(tmp_path / "labels.csv")]
    run = CliRunner().invoke(main, ["annotate", str(batches[1]), *options])
    assert "labelled like those of “first”" in run.stderr
    adata = ad.read_h5ad(batches[1])
    roshi_core.annotate(adata, like=ad.read_h5ad(batches[0]), like_column="mine")
    assert adata.obs["roshi"].tolist() == pd.read_csv(tmp_path / "labels.csv")["label"].tolist()
    assert (adata.obs["roshi"].astype(str) == adata.obs["mine"].astype(str)).mean() > 0.93


def test_a_population_that_the_reference_lacks_gets_no_earlier_name(batches, second):
    earlier = ad.read_h5ad(batches[0])
    recipe = choose_recipe(second, like=reference_from(earlier[earlier.obs["mine"] != "Omega"].copy(), "mine"))
    majors = annotate_dataset(second, recipe).at_depth(1)[second.obs["mine"] == "Omega"]
    assert np.mean(majors == "B cell") > 0.9


@pytest.fixture(scope="module")
def work(batches):
    """Work on the first batch, with a renamed type, a note, and a label that no markers stand behind."""
    first = load_dataset(Source(batches[:1]))
    recipe = choose_recipe(first, without=["NK cell"]).rename_type("B cell", "Omega")
    recipe = recipe.with_manual_label(first.keys_of((first.obs["mine"] == "Mu").to_numpy()), "Mu", "CL:0000623")
    return first, recipe.with_review(Review(type="Mu", note="Cytotoxic", checked_cells=3))


def test_an_export_brings_its_tree_manual_labels_and_notes(work, second, tmp_path):
    annotation = annotate_dataset(*work)
    write_results(tmp_path / "work.h5ad", work[0], annotation.table(), annotation)
    recipe = choose_recipe(second, like=reference_from(tmp_path / "work.h5ad", None))
    kept = [(t.name, t.parent, t.colour) for t in recipe.panel.types if t.name in work[1].tree]
    assert kept == [(t.name, t.parent, t.colour) for t in work[1].tree.types]
    assert (recipe.reviews, recipe.given_labels) == ((Review(type="Mu", note="Cytotoxic"),), ())
    assert recipe.panel["Mu"].ontology_id == "CL:0000623"
    for name in ("Mu", "Omega"):
        assert annotate_dataset(second, recipe).cells_of(name)[second.obs["mine"] == name].mean() > 0.85


def test_an_added_sample_is_labelled_like_the_work_whose_decisions_stay(work, batches):
    first, recipe = work[0], work[1].with_set_aside(work[0].keys_of([0, 1]), "doublet")
    start = add_samples(first, recipe, Source(batches))
    assert (start.recipe.given_labels, start.recipe.set_aside) == (recipe.given_labels, recipe.set_aside)
    before, after = annotate_dataset(first, recipe), annotate_dataset(start.dataset, start.recipe)
    assert np.mean(np.asarray(after.at_depth(1))[:500] == np.asarray(before.at_depth(1))) > 0.97
    assert after.cells_of("Mu")[500:][start.dataset.obs["mine"][500:] == "Mu"].mean() > 0.85


@pytest.fixture(scope="module")
def means(batches):
    cells = ad.read_h5ad(batches[0])
    table = cells.to_df().groupby(cells.obs["mine"], observed=True).mean().T.rename_axis("gene")
    return table[table.sum(axis=1) > 0.05].rename(columns=str).round(4)


@pytest.mark.parametrize(
    ("form", "options"),
    [
        (lambda table: table, {}),
        (lambda table: table.T, {"sep": "\t"}),
        (lambda table: np.log2(1 + 1e6 * table / table.sum()), {"sep": ";", "decimal": ","}),
        (lambda table: pd.concat([table, table], axis=1).assign(description="a gene"), {}),
    ],
    ids=["plain", "turned", "logs", "replicates"],
)
def test_a_table_of_profiles_is_a_reference(means, second, tmp_path, form, options):
    form(means).to_csv(tmp_path / "means.csv", **options)
    reference = reference_from(tmp_path / "means.csv", None)
    assert reference.tree.names == tuple(NAMES.values())
    assert share_right(second, labelled_like(reference, second)) > 0.9
    assert share_right(second, Recipe(panel=learnt_panel(reference, second, only_lists=True))) > 0.8


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--like FIRST", "Name its column of labels with --like-column or like_column=: mine"),
        ("--like FIRST --like-column theirs", "has no column “theirs”"),
        ("--like-column mine", "Give that too"),
        ("--like FIRST --like-column mine --panel pbmc", "its own panel"),
    ],
)
def test_options_that_name_no_reference_are_refused(batches, tmp_path, options, words):
    options = [str(batches[0]) if word == "FIRST" else word for word in options.split()]
    run = CliRunner().invoke(main, ["annotate", str(batches[1]), "-o", str(tmp_path / "labels.csv"), *options])
    assert (run.exit_code, words in run.stderr) == (2, True)


def test_two_labels_of_one_atlas_type_get_marker_lists_of_their_own(batches, second):
    earlier = ad.read_h5ad(batches[0])
    has_gene = earlier[:, "IL7R"].X.toarray().ravel() > 0
    earlier.obs["mine"] = earlier.obs["mine"].astype(str).mask((earlier.obs["mine"] == "Kappa") & has_gene, "Rho")
    panel = learnt_panel(reference_from(earlier, "mine"), second, only_lists=True)
    assert panel["Rho"].markers[0] == "IL7R"
    assert "IL7R" not in panel["Kappa"].markers


def test_a_reference_with_other_genes_is_refused(batches, second):
    earlier = ad.read_h5ad(batches[0])
    earlier = ad.AnnData(earlier.X, earlier.obs, pd.DataFrame(index=[f"probe{n}x" for n in range(earlier.n_vars)]))
    with pytest.raises(InputError, match="hardly any of the genes"):
        labelled_like(LabelledData(dataset_from_anndata(earlier)).reference("mine"), second)


def test_labels_are_tidied():
    labels = tidy_labels(pd.Series(["B cell", " b Cell ", "T", "Unknown", None]))
    assert labels.codes.tolist() == [0, 0, 1, -1, -1]
    assert tidy_labels(pd.Series([10.0, 2.0, None])).categories.tolist() == ["2", "10"]


def test_labels_are_arranged_by_their_ids_or_words():
    ids = {"activated": "CL:0000084", "CD4+ Central Memory": None, "CD8 T": None, "B-cells": None, "CD4- odd": None}
    tree = Panel.of(label_tree(ids))
    assert [tree[label].parent for label in ids] == ["T cell", "T cell", "T cell", None, None]
    assert tree.ontology_id("B-cells") == "CL:0000236"


def test_a_run_in_chunks_gives_the_same_labels(batches, second, tmp_path):
    options = ["--like", batches[0], "--like-column", "mine", "--workers", "1", "-o", tmp_path / "labels.csv"]
    run = CliRunner().invoke(main, list(map(str, ["annotate", batches[1], *options])))
    assert run.exit_code == 0, run.stderr
    single = annotate_dataset(second, choose_recipe(second, like=reference_from(batches[0], "mine")))
    assert pd.read_csv(tmp_path / "labels.csv")["label"].tolist() == list(single.at_depth())
