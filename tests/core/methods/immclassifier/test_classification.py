from dataclasses import replace

import anndata as ad
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import roshi_core
from roshi_core.analysis.evaluation.classifier_comparison import tree_path
from roshi_core.analysis.immune_cells import classify_immune_cells, set_aside_as_non_immune
from roshi_core.cli import main
from roshi_core.methods.immclassifier import model_store
from roshi_core.methods.immclassifier.classification import Decision
from roshi_core.methods.immclassifier.reference import TERM_COLUMN
from roshi_core.methods.immclassifier.tree import PARENTS
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.settings import Filters
from roshi_core.read.load import dataset_from_anndata
from roshi_core.support.errors import InputError
from roshi_core.work.choose_recipe import choose_recipe


def labels_of(dataset, references, recipe=None):
    return classify_immune_cells(dataset, recipe or choose_recipe(dataset), references).table(Decision())


def share(table, node):
    return np.mean([node in tree_path(label) for label in table["label"]])


@pytest.fixture(scope="module")
def zheng(labelled):
    whole = labelled("zheng_sorted")
    return whole.subset(np.arange(0, whole.n_cells, 2))


@pytest.fixture(scope="module")
def on_demo(demo, pbmc_recipe, builtins):
    return classify_immune_cells(demo, pbmc_recipe, builtins)


@pytest.fixture
def some_cells(demo):
    names = demo.cell_names[:1500]
    return ad.AnnData(demo.matrix[:1500], demo.obs[:1500].set_axis(names), pd.DataFrame(index=demo.genes.names))


def test_a_study_that_the_references_never_saw(zheng, builtins):
    table, truth = labels_of(zheng, builtins), zheng.obs["truth"].astype(str)
    for prefix, node in (("B", "B cell"), ("NK", "NK cell"), ("mono", "Myeloid"), ("T/CD4", "CD4 T")):
        assert share(table[truth.str.startswith(prefix)], node) > 0.85, node
    monocytes = table[truth.str.startswith("mono")]
    assert share(monocytes, "Monocyte") > 0.85
    assert share(monocytes, "Dendritic cell") < 0.05
    # No built-in reference has progenitors, and the nearest type is B cell.
    assert (table["label"][zheng.obs[TERM_COLUMN] == "CL:0008001"] == "unknown").mean() > 0.7
    assert share(table[truth == "T/CD4/naive"], "CD4 naive") > 0.5
    assert share(table[truth == "T/CD8/naive"], "CD8 naive") > 0.5


@pytest.mark.parametrize(("prefix", "node"), [("T", "T cell"), ("T/CD4", "CD4 T")])
def test_correction_does_not_spoil_a_sorted_sample(zheng, builtins, small_model, prefix, node):
    cells = np.flatnonzero(zheng.obs["truth"].astype(str).str.startswith(prefix))
    assert share(labels_of(zheng.subset(cells), builtins), node) > 0.9


def test_sorted_cd8_cells_become_neither_cd4_nor_nk_cells(labelled, builtins, small_model):
    kang = labelled("kang_ifnb")
    table = labels_of(kang.subset(np.flatnonzero(kang.obs["truth"] == "T/CD8")[:300]), builtins)
    assert share(table, "CD4 T") < 0.03
    assert share(table, "NK cell") < 0.08
    assert share(table, "CD8 T") > 0.4


def test_macrophages_and_neutrophils_that_the_references_lack_are_no_monocytes(labelled, builtins, small_model):
    for name, kind in (("nsclc_zilionis", "neutrophil"), ("oligodendroglioma_tirosh", "mono-mac/macrophage")):
        dataset = labelled(name)
        labels = labels_of(dataset, builtins[:1])["label"][dataset.obs["truth"] == kind]
        assert labels.isin(["Myeloid", "unknown"]).mean() > 0.9


def test_cells_unlike_the_references_are_unknown(zheng, builtins, small_model):
    table, truth = labels_of(zheng, builtins[2:]), zheng.obs["truth"].astype(str)
    assert (table["reason"][truth == "B"] == "unlike the references").mean() > 0.95
    assert share(table[truth.str.startswith("T")], "T cell") > 0.9


@pytest.mark.parametrize(
    ("name", "foreign"), [("mouse_cortex_zeisel", "neuron|astro|oligo"), ("pancreas_baron_human", "alpha|beta|delta")]
)
@pytest.mark.parametrize("panel", [None, "pbmc"])
def test_other_tissues_get_no_immune_label(labelled, builtins, name, foreign, panel, small_model):
    dataset = labelled(name)
    table = labels_of(dataset, builtins, choose_recipe(dataset, panel=panel))
    table = table[dataset.obs["truth"].astype(str).str.match(foreign)]
    assert (table["status"] != "assigned").mean() >= 0.9
    assert table["reason"].mode()[0] == ("unlike the references" if panel else "not immune by its markers")


def test_neurons_are_set_aside_under_a_panel_without_ids(labelled):
    dataset = labelled("mouse_cortex_zeisel")
    panel = Panel.of([CellType(name="mine", markers=["Gad1", "Gad2", "Slc32a1"])])
    annotation = annotate_dataset(dataset, choose_recipe(dataset, panel=panel))
    assert set_aside_as_non_immune(dataset, annotation)[dataset.obs["truth"] == "neuron/inhibitory"].mean() >= 0.9


def test_probabilities_fall_along_the_tree_and_confidence_broadens_labels(on_demo):
    mean = on_demo.prediction.mean
    assert (mean[:, PARENTS >= 0] <= mean[:, PARENTS[PARENTS >= 0]]).all()
    assert on_demo.prediction.deviation.max() > 0.01
    loose, strict = (on_demo.table(Decision(confidence=level)) for level in (0.3, 0.9))
    typed = strict["status"] == "assigned"
    assert all(
        broad in tree_path(fine) for broad, fine in zip(strict["label"][typed], loose["label"][typed], strict=True)
    )
    assert (strict["label"].astype(str) != loose["label"].astype(str)).mean() > 0.1


def test_the_kept_model_gives_the_same_without_training(demo, pbmc_recipe, builtins, on_demo, monkeypatch):
    monkeypatch.delattr(model_store, "train_model")
    again = classify_immune_cells(demo, pbmc_recipe, builtins[::-1])
    np.testing.assert_array_equal(again.prediction.mean, on_demo.prediction.mean)


@pytest.mark.parametrize("least", [900, 99_000])
def test_filtered_cells_take_no_part(demo, pbmc_recipe, builtins, least):
    table = labels_of(demo, builtins, pbmc_recipe.replace(filters=Filters(min_genes=least)))
    np.testing.assert_array_equal(table["label"] == "filtered", demo.genes_per_cell < least)


def test_too_few_shared_genes_are_refused_with_their_number(builtins):
    genes = builtins[0].genes[:60]
    narrow = dataset_from_anndata(ad.AnnData(builtins[0].values[:, :60], var=pd.DataFrame(index=genes)))
    with pytest.raises(InputError, match="shares only 60 expressed genes with the reference “pbmc3k”"):
        labels_of(narrow, builtins[:1])


def test_one_reference_with_few_shared_genes_is_left_out_and_named(demo, pbmc_recipe, builtins, on_demo):
    narrow = replace(builtins[0], name="narrow", genes=builtins[0].genes[:60], values=builtins[0].values[:, :60])
    found = classify_immune_cells(demo, pbmc_recipe, [*builtins, narrow])
    np.testing.assert_array_equal(found.prediction.mean, on_demo.prediction.mean)
    result = found.result(Decision())
    assert "“narrow” was left out" in result.details["notes"][0]
    assert "narrow" not in result.origin.methods


def test_the_python_interface_reads_log_values_alike_and_can_be_saved(some_cells, tmp_path):
    logged = some_cells.copy()
    logged.X = (logged.X.multiply(1e6 / logged.X.sum(1)).tocsr().log1p() / np.log(2)).astype(np.float32)
    assert roshi_core.classify(some_cells) is None
    result = roshi_core.classify(logged, key_added="second", copy=True)
    assert "second" not in logged.obs
    assert (result.obs["second"].astype(str) == some_cells.obs["roshi_classifier"].astype(str)).mean() > 0.95
    with ad.settings.override(allow_write_nullable_strings=True):
        result.write_h5ad(tmp_path / "result.h5ad")
    back = ad.read_h5ad(tmp_path / "result.h5ad")
    assert len(back.uns["second_colors"]) == len(back.obs["second"].cat.categories)
    b_cells = back.obsm["second_scores"][:, list(back.uns["second"]["types"]).index("B cell")]
    assert b_cells[back.obs["source_label"] == "B"].mean() > 0.8


def test_the_command_learns_from_a_bulk_table_whatever_it_says(some_cells, tmp_path, small_model):
    names = {"B": "NK cells", "NK": "B cells", "CD14 Monocytes": "Monocytes", "CD4 T": "T cells"}
    bulk = {
        new: some_cells.X[(some_cells.obs["source_label"] == old).to_numpy()].sum(0).A1 for old, new in names.items()
    }
    pd.DataFrame(bulk, some_cells.var_names).to_csv(tmp_path / "sorted.csv")
    with ad.settings.override(allow_write_nullable_strings=True):
        some_cells.write_h5ad(tmp_path / "cells.h5ad")
    arguments = ["classify", str(tmp_path / "cells.h5ad"), "--reference", str(tmp_path / "sorted.csv"), "-o"]
    run = CliRunner().invoke(main, [*arguments, str(tmp_path / "out.csv"), "--scores"])
    assert run.exit_code == 0, run.output
    table = pd.read_csv(tmp_path / "out.csv", index_col="cell")
    assert list(table)[:5] == ["label", "major", "status", "decided_by", "ontology_id"]
    assert table.index.tolist() == some_cells.obs_names.tolist()
    assert (table["ontology_id"][some_cells.obs["source_label"] == "B"] == "CL:0000623").mean() > 0.9
    assert table["probability:Monocyte"][some_cells.obs["source_label"] == "CD14 Monocytes"].mean() > 0.8

    over_reference = CliRunner().invoke(main, [*arguments, str(tmp_path / "sorted.csv")])
    assert over_reference.exit_code == 2
    assert "never changes" in over_reference.output
