"""The verdict names cells that may be malignant, and the check's calls become labels that end the warning."""

import anndata as ad
import numpy as np
import pytest

from roshi_core.analysis.tumour_signs import tumour_signs
from roshi_core.analysis.verdict import verdict
from roshi_core.methods.copy_number.check import check_copy_number
from roshi_core.methods.copy_number.labels import with_malignant_labels
from roshi_core.methods.copy_number.normal_cells import NormalCells, normal_by_type
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Source
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.read.load import dataset_from_anndata, load_dataset
from roshi_core.support.errors import InputError
from roshi_core.support.folders import demo_path
from roshi_core.work.choose_recipe import choose_recipe


@pytest.fixture(scope="module")
def glioma():
    return load_dataset(Source((demo_path("oligodendroglioma"),)))


def malignant_in(dataset):
    return dataset.obs["source_label"].str.startswith("malignant").to_numpy(bool)


def labelled(dataset):
    return annotate_dataset(dataset, choose_recipe(dataset))


@pytest.mark.parametrize("alone", [False, True])
def test_a_glioma_is_named_with_the_chromosome_that_it_lost(glioma, alone):
    dataset = glioma.subset(np.flatnonzero(malignant_in(glioma) | (not alone)))
    signs = tumour_signs(dataset, labelled(dataset))
    assert len(signs.cells) > 110
    assert malignant_in(dataset)[signs.cells].all()
    assert 1 in signs.chromosomes
    assert "may be malignant" in verdict(dataset, labelled(dataset))[0].message


def test_a_list_that_marks_no_type_still_gets_the_warning(glioma):
    types = CellType(name="Glia", markers=("PTPRZ1", "SOX2", "BCAN")), CellType(name="Other", markers=("CD14", "AIF1"))
    assert len(tumour_signs(glioma, annotate_dataset(glioma, Recipe(panel=Panel.of(types)))).cells) > 110


def test_healthy_cells_get_no_warning_although_their_types_are_marked(demo, fitted_recipe):
    for marked in ("T cell", "B cell", "Monocyte"):
        recipe = fitted_recipe.with_panel(fitted_recipe.panel.update(marked, may_be_malignant=True))
        assert tumour_signs(demo, annotate_dataset(demo, recipe)) is None


def test_called_cells_keep_their_lineage_and_are_no_longer_normal(leukaemia):
    dataset = dataset_from_anndata(leukaemia)
    before = labelled(dataset)
    calls = check_copy_number(dataset, normal_by_type(before, None)).result(before, ["B cell", "T cell"])
    recipe = with_malignant_labels(dataset, before, calls)
    after = annotate_dataset(dataset, recipe)
    tumour = after.cells_of("B cell (malignant)")
    assert (tumour == dataset.obs["changed"]).mean() > 0.95
    assert after.path("B cell (malignant)") == ("B cell", "B cell (malignant)")
    assert after.ontology_id("B cell (malignant)") == "CL:0001064"
    assert not normal_by_type(after, None).mask[tumour].any()
    assert not calls.as_of(after).stale
    assert with_malignant_labels(dataset, after, calls) == recipe


def test_the_labels_end_the_warning(glioma):
    before = labelled(glioma)
    calls = check_copy_number(glioma, NormalCells.of_mask(~malignant_in(glioma))).result(before, [])
    recipe = with_malignant_labels(glioma, before, calls)
    assert tumour_signs(glioma, annotate_dataset(glioma, recipe)) is None
    renamed = recipe.with_manual_label(glioma.keys_of(malignant_in(glioma)), "Oligodendrocyte precursor")
    assert tumour_signs(glioma, annotate_dataset(glioma, renamed)) is None
    assert tumour_signs(glioma, annotate_dataset(glioma, renamed.without_given_labels(giver="copy_number")))


def test_the_cells_of_a_host_are_neither_checked_nor_taken_as_normal():
    graft = ad.read_h5ad(demo_path("oligodendroglioma"))
    is_malignant, host = malignant_in(graft), graft[:40].copy()
    host.obs_names, host.var_names = "host" + host.obs_names, "mm10___" + host.var_names.str.capitalize()
    graft.var_names = "GRCh38_" + graft.var_names
    dataset = dataset_from_anndata(ad.concat([graft, host], join="outer", fill_value=0))
    result = check_copy_number(dataset, NormalCells.of_mask(np.r_[~is_malignant, np.ones(40, bool)]))
    assert result.normal.sum() == (~is_malignant).sum()
    assert (result.table["cnv_status"][-40:] == "filtered").all()
    assert ((result.table["cnv_status"][:-40] == "cnv") == is_malignant).mean() > 0.97
    assert "The 40 mouse cells" in result.notes[0]
    with pytest.raises(InputError, match="against normal human cells"):
        check_copy_number(dataset, NormalCells.of_mask(dataset.obs["genome"].to_numpy() == "mouse"))
