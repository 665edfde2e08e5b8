import anndata as ad
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from roshi_core.analysis.profiles.profile_table import match_profiles, panel_from_profiles
from roshi_core.analysis.profiles.spearman import adopt_labels, correlate_with_profiles, spearman
from roshi_core.analysis.workbench.arrange import arrange, with_parents
from roshi_core.analysis.workbench.learn import label_ids, learn_panel, usable_labels
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Source
from roshi_core.model.panel import Panel
from roshi_core.model.recipe import Recipe
from roshi_core.read.load import dataset_from_anndata, load_dataset
from roshi_core.read.tables.small_tables import read_table
from roshi_core.support.errors import InputError

LINEAGES = {"T cell": "T", "B": "B", "NK": "NK", "Monocyte": "mono-mac"}


@pytest.fixture(scope="module")
def zheng(shared):
    return load_dataset(Source((shared / "labelled" / "zheng_sorted.h5ad",)))


@pytest.fixture(scope="module")
def averages(demo):
    """The demo's counts summed by label, for the genes that are not rare."""
    groups = demo.obs.groupby("source_label", observed=True).indices
    table = pd.DataFrame({label: demo.matrix[cells].sum(0).A1 for label, cells in groups.items()}, demo.genes.symbols)
    return table[table.sum(axis=1) > 100].astype(int).rename_axis("gene")


def profiles_of(table, dataset, folder, **options):
    table.to_csv(folder / "profiles.csv", **options)
    profiles = match_profiles(read_table(folder / "profiles.csv"), dataset)
    return profiles, arrange(dict.fromkeys(profiles.columns), Panel())


def true_lineages(dataset):
    return dataset.obs["truth"].astype(str).str.split("/").str[0]


def accuracy(dataset, majors):
    truth = true_lineages(dataset)
    return (pd.Series(majors).astype(str).map(LINEAGES) == truth)[truth.isin(LINEAGES.values())].mean()


def test_markers_learnt_from_pbmc3k_label_sorted_cells(shared, zheng):
    reference = load_dataset(Source((shared / "labelled" / "pbmc3k.h5ad",)))
    labels = usable_labels(reference.obs["label"])
    panel = learn_panel(reference, labels, arrange(label_ids(reference.obs, labels), Panel()), zheng)
    assert panel.path("CD8 T") == ("T cell", "CD8 T")
    # Each group of siblings has its own contrast: NKG7 tells CD8 from CD4 cells, and not T cells from the rest.
    assert "NKG7" in set(panel["CD8 T"].markers) - set(panel["T cell"].markers)
    assert accuracy(zheng, annotate_dataset(zheng, Recipe(panel=panel)).at_depth(1)) >= 0.9


def test_labels_are_tidied():
    column = pd.Series(["B cell"] * 6 + [" b Cell "] * 6 + ["T"] * 10 + ["Unknown"] * 10 + ["rare"] * 3 + [None])
    labels = usable_labels(column)
    assert sorted(labels.value_counts()) == [10, 12]
    with pytest.raises(InputError, match="has 1"):
        usable_labels(column[:12])


def test_labels_are_arranged_by_their_ids_or_words():
    ids = {"activated": "CL:0000084", "CD4+ Central Memory": None, "CD8 T": None, "B-cells": None, "CD4- odd": None}
    tree = arrange(ids, Panel())
    assert [tree[label].parent for label in ids] == ["T cell", "T cell", "T cell", None, None]
    assert tree.ontology_id("B-cells") == "CL:0000236"

    moved = with_parents(tree, dict.fromkeys(list(ids)[:3], "=1+1") | {"B-cells": " cd4- ODD "}, list(ids))
    assert "T cell" not in moved
    assert (moved["CD8 T"].parent, moved["B-cells"].parent) == ("=1+1", "CD4- odd")
    with pytest.raises(InputError, match="subtypes of themselves"):
        with_parents(tree, {"T cell": "CD8 T"}, list(ids))


@pytest.mark.parametrize("seed", range(3))
def test_spearman_agrees_with_scipy(seed):
    from scipy.stats import spearmanr

    generator = np.random.default_rng(seed)
    cells, profiles = generator.poisson(0.7, (20, 40)).astype(float), generator.poisson(3, (40, 4))
    cells[0], cells[1], cells[2] = 0, 2, generator.random(40) + 1
    found = spearman(sp.csr_matrix(cells), profiles)
    np.testing.assert_allclose(found[2:], spearmanr(cells[2:].T, profiles).statistic[:18, 18:], atol=1e-12)
    assert not found[:2].any()


def test_profiles_label_another_study_as_lists_and_as_they_are(averages, zheng, tmp_path):
    profiles, tree = profiles_of(averages, zheng, tmp_path)
    recipe = Recipe(panel=panel_from_profiles(profiles, tree, zheng))
    assert accuracy(zheng, annotate_dataset(zheng, recipe).at_depth(1)) >= 0.9

    result = correlate_with_profiles(zheng, profiles, tree)
    called = ~result.table["profile_label"].isin(["unknown", "uncertain"]).to_numpy()
    known = true_lineages(zheng).isin(LINEAGES.values())
    adopted = annotate_dataset(zheng, adopt_labels(Recipe(), zheng, result, np.ones(zheng.n_cells, bool)))
    assert (adopted.cells_of("unknown") == ~called).all()
    assert adopted.ontology_id("B") == "CL:0000236"
    majors = result.table["profile_label"].map(lambda label: tree.path(label)[0] if label in tree else label)
    assert called[known].mean() > 0.7
    assert accuracy(zheng, majors) / called[known].mean() > 0.99
    assert called[~known].mean() < 0.2


@pytest.mark.parametrize("missing", [["B"], ["CD4 T", "CD8 T"]])
def test_cells_of_a_type_that_the_table_lacks_get_none(averages, demo, tmp_path, missing):
    result = correlate_with_profiles(demo, *profiles_of(averages.drop(columns=missing), demo, tmp_path))
    assert (
        result.table["profile_label"][demo.obs["source_label"].isin(missing)].isin(["unknown", "uncertain"]).mean()
        > 0.75
    )


def test_shuffled_genes_get_no_type(averages, demo, tmp_path):
    names = np.random.default_rng(0).permutation(demo.genes.symbols)
    noise = dataset_from_anndata(ad.AnnData(demo.matrix[:500], var=pd.DataFrame(index=names)))
    result = correlate_with_profiles(noise, *profiles_of(averages, noise, tmp_path))
    assert (result.table["profile_label"] == "unknown").mean() > 0.98


def test_a_table_reads_the_same_in_any_usual_form(averages, demo, tmp_path):
    table = averages[:300] / 8
    clean = profiles_of(table, demo, tmp_path)[0]
    described = table.reset_index().assign(description="a gene", length=1200)
    for form, options in (
        (table.T, {}),
        (table, {"sep": ";", "decimal": ","}),
        (table.rename(index=str.lower), {"sep": "\t"}),
        (described, {}),
        (described[[*table.columns, "gene"]], {"index": False}),
        (pd.concat([table, table], axis=1), {}),
    ):
        pd.testing.assert_frame_equal(profiles_of(form, demo, tmp_path, **options)[0], clean)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda table: table.sub(table.mean(axis=1), axis=0), "centred"),
        (lambda table: table.iloc[:, :1], "has 1"),
        (lambda table: table.rename(index="probe{}x".format), "Only 0 names"),
        (lambda table: table.map("{:,}".format), "thousands"),
        (lambda table: table.map(lambda _: "high"), "has 0"),
    ],
)
def test_a_table_that_cannot_be_used_is_refused(averages, demo, tmp_path, spoil, message):
    with pytest.raises(InputError, match=message):
        profiles_of(spoil(averages[:300]), demo, tmp_path)
