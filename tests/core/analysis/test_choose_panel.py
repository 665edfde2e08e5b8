"""The fitted panel, the atlas's suggestions for a group, and the verdict on a result."""

import anndata as ad
import numpy as np
import pytest
import scipy.sparse as sp

from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.analysis.verdict import verdict
from roshi_core.knowledge.atlas import atlas_types
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters
from roshi_core.read.load import dataset_from_anndata
from roshi_core.read.markers.builtin import builtin_panel, whole_atlas
from roshi_core.support.folders import demo_path

BACKGROUND_GENES = 1500


def simulated(names, cells_each=60):
    """Cells that express the atlas's markers of these types, over a background that all share."""
    types, rng = atlas_types(), np.random.default_rng(0)
    markers = sorted({gene for cell_type in types.values() for gene in cell_type.markers + cell_type.negative_markers})
    genes = [*markers, *(f"RPL{number}X" for number in range(BACKGROUND_GENES))]
    means = np.tile(np.r_[np.full(len(markers), 0.01), 60 / np.arange(1, BACKGROUND_GENES + 1) ** 0.7], (len(names), 1))
    for row, name in enumerate(names):
        means[
            row, np.isin(genes, [gene for step in whole_atlas("human").path(name) for gene in types[step].markers])
        ] = 2
        means[row, np.isin(genes, types[name].negative_markers)] = 0.01
    counts = sp.csr_matrix(rng.poisson(np.repeat(means, cells_each, axis=0)), dtype=np.float32)
    cells = ad.AnnData(counts)
    cells.var_names = genes
    return dataset_from_anndata(cells), np.repeat(names, cells_each)


@pytest.mark.parametrize(
    ("tissue", "names"),
    [
        ("eye", ["Rod", "Cone", "Rod bipolar cell", "Amacrine cell", "Microglia"]),
        ("kidney", ["Podocyte", "Proximal tubule cell", "Thick ascending limb cell", "Endothelial cell"]),
        ("lung", ["Alveolar type 2 cell", "Ciliated cell", "Alveolar macrophage", "NK cell"]),
    ],
)
def test_a_tissue_is_recognised_and_gets_a_short_tree_of_its_types(tissue, names):
    dataset, truth = simulated(names)
    fit = fitted_panel(dataset)
    annotation = annotate_dataset(dataset, Recipe(panel=fit.panel))
    assert fit.tissues == (tissue,)
    assert f"looks like {tissue}" in fit.panel.why
    assert len(fit.panel.types) < 4 * len(names)
    assert min(annotation.cells_of(name)[truth == name].mean() for name in names) > 0.9


@pytest.mark.parametrize(("study", "tissue"), [("kidney_tabula_muris", "kidney"), ("liver_senis", "liver")])
def test_real_tissues_need_no_option(shared, study, tissue):
    cells = ad.read_h5ad(shared / "tissues" / f"{study}.h5ad")
    dataset = dataset_from_anndata(ad.AnnData(cells.X, var=cells.var[[]]))
    fit = fitted_panel(dataset)
    is_epithelial = annotate_dataset(dataset, Recipe(panel=fit.panel)).cells_of("Epithelial cell")
    assert fit.tissues == (tissue,)
    truth = cells.obs["truth"].astype(str)
    assert (is_epithelial == truth.str.startswith("epithelial"))[truth != ""].mean() > 0.93


def test_a_lineage_whose_markers_the_file_lacks_stays_and_keeps_its_cells_from_a_rival():
    cells, types = ad.read_h5ad(demo_path())[:1200], atlas_types()
    lost = cells.var_names.isin(types["T cell"].markers + types["NK cell"].negative_markers)
    dataset = dataset_from_anndata(ad.AnnData(cells.X[:, ~lost], var=cells.var.loc[~lost, []]))
    annotation = annotate_dataset(dataset, Recipe(panel=fitted_panel(dataset).panel))
    assert annotation.cells_of("NK cell")[cells.obs["source_label"] == "CD8 T"].mean() < 0.2


def test_blood_gets_no_type_of_an_organ(fitted_recipe):
    assert not [n for n in fitted_recipe.panel.names if not {"blood", "everywhere"} & set(atlas_types()[n].tissues)]
    assert {"Naive B cell", "Memory B cell", "Platelet"} <= set(fitted_recipe.panel.names)


def test_the_verdict_names_what_is_wrong_and_is_silent_otherwise(demo, pbmc_recipe):
    def kinds(cells, recipe=pbmc_recipe):
        dataset = cells if cells is demo else dataset_from_anndata(cells)
        return [doubt.kind for doubt in verdict(dataset, annotate_dataset(dataset, recipe))]

    whole = ad.read_h5ad(demo_path())
    whole = whole[:600, whole.X.getnnz(axis=0) >= 3]
    cells, rng = ad.AnnData(whole.X.copy(), var=whole.var[[]]), np.random.default_rng(0)
    assert kinds(demo) == []
    assert kinds(demo, Recipe(panel=builtin_panel("brain").without("T cell"))) == ["misfit"]
    assert "few_measured" in kinds(cells[:, rng.random(cells.n_vars) < 0.08].copy())

    shares = cells.X.sum(axis=0).A1.astype(float)
    empty = sp.csr_matrix(rng.multinomial(30, shares / shares.sum(), 900), dtype=np.float32)
    raw = ad.AnnData(sp.vstack([cells.X, empty], "csr"), var=cells.var)
    assert kinds(raw)[0] == "unfiltered"
    fuller = sp.csr_matrix(rng.multinomial(600, shares / shares.sum(), 600), dtype=np.float32)
    assert kinds(ad.AnnData(sp.vstack([cells.X, fuller], "csr"), var=cells.var)) == ["unfiltered"]
    assert kinds(raw, pbmc_recipe.replace(filters=Filters(min_genes=200))) == []
