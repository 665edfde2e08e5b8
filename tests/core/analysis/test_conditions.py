from pathlib import Path

import anndata as ad
import numpy as np
import pandas as pd
import psutil
import pytest
from click.testing import CliRunner
from pydeseq2.dds import DeseqDataSet
from pydeseq2.ds import DeseqStats
from scipy import stats

import roshi_core
from roshi_core.analysis.conditions.deseq import wald_test
from roshi_core.analysis.conditions.genes import compare_genes, describe_genes, gene_by_sample
from roshi_core.analysis.conditions.proportions import compare_proportions
from roshi_core.analysis.conditions.study import study_of
from roshi_core.cli import main
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.comparison import Comparison
from roshi_core.model.dataset import Source
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters
from roshi_core.read.load import dataset_from_anndata, load_dataset
from roshi_core.support.errors import Cancelled, InputError

FROM_R = Path(__file__).parents[2] / "data" / "conditions"
COLUMNS = {"sample": "sample", "condition": "condition", "labels": "type"}


def from_r(name):
    return pd.read_csv(FROM_R / f"{name}.csv", index_col=0)


def cells_with(obs, counts=None, genes=None):
    counts = np.random.default_rng(0).poisson(2, (len(obs), 60)) if counts is None else counts
    var = pd.DataFrame(index=[f"g{n}" for n in range(counts.shape[1])] if genes is None else genes)
    return ad.AnnData(counts.astype(np.float32), obs.reset_index(drop=True).rename(index=str), var)


@pytest.fixture
def mixed():
    """Cells in the numbers that limma was given."""
    sizes = from_r("type_counts").stack()
    obs = sizes.index.repeat(sizes).to_frame(index=False, name=["type", "sample"])
    return cells_with(obs.join(from_r("samples"), on="sample"))


@pytest.fixture
def summed():
    """Twelve cells per sample that add up to what DESeq2 was given, and a type with too few."""
    totals, rng = from_r("gene_counts"), np.random.default_rng(0)
    counts = np.vstack([rng.multinomial(totals[sample], np.full(12, 1 / 12)).T for sample in totals])
    obs = pd.DataFrame({"sample": [*totals.columns.repeat(12), *totals.columns], "type": ["A"] * 120 + ["rare"] * 10})
    return cells_with(obs.join(from_r("samples"), on="sample"), np.vstack([counts, counts[:10]]), list(totals.index))


def study(cells, **choices):
    return study_of(dataset_from_anndata(cells), Comparison(**COLUMNS | choices), None)


@pytest.mark.parametrize(
    ("design", "choices"), [("plain", {}), ("paired", {"pairing": "donor"}), ("age", {"covariate": "age"})]
)
def test_proportions_match_limma(mixed, design, choices):
    table = roshi_core.compare(mixed, what="proportions", **COLUMNS, **choices).set_index("type")
    np.testing.assert_allclose(table["p"], from_r("limma_p")[design], rtol=1e-6)
    assert table.loc["t3", "share_condition"] > table.loc["t3", "share_reference"]


def test_genes_match_deseq2_in_this_process(summed):
    children = psutil.Process().children()
    table = roshi_core.compare(summed, what="genes", **COLUMNS, pairing="donor")
    assert psutil.Process().children() == children
    assert "Too few samples" in table.set_index("type").loc["rare", "untested"]
    ours = table[table["type"] == "A"].set_index("gene")
    theirs = from_r("deseq2_paired").loc[ours.index]
    assert len(ours) > 240
    assert (ours[["samples_reference", "samples_condition"]] == 5).all(axis=None)
    np.testing.assert_allclose(ours["log2_fold_change"], theirs["log2FoldChange"], atol=0.03)
    assert stats.spearmanr(ours["p"], theirs["pvalue"])[0] > 0.99
    assert ((ours["adjusted_p"] < 0.05) != (theirs["padj"] < 0.05)).sum() <= 3 < (theirs["padj"] < 0.05).sum() / 5


def test_an_unpaired_test_equals_pydeseq2_as_it_comes():
    counts, samples = from_r("gene_counts").T.iloc[:, :80], from_r("samples")
    data = DeseqDataSet(counts=counts, metadata=samples, size_factors_fit_type="poscounts", n_cpus=1, quiet=True)
    data.deseq2()
    theirs = DeseqStats(data, ["condition", "treated", "control"], independent_filter=False, n_cpus=1, quiet=True)
    theirs.summary()
    ours = wald_test(counts.to_numpy(), np.column_stack([np.ones(10), samples["condition"] == "treated"]))
    np.testing.assert_allclose(ours, theirs.results_df[["log2FoldChange", "pvalue"]], rtol=1e-3)


def test_a_gene_that_one_file_lacks_is_no_change(summed, tmp_path):
    treated = (summed.obs["condition"] == "treated").to_numpy()
    summed.obs = summed.obs.rename(columns={"sample": "culture"})
    summed[~treated].copy().write_h5ad(tmp_path / "a.h5ad")
    summed[treated, :-20].copy().write_h5ad(tmp_path / "b.h5ad")
    dataset = load_dataset(Source((tmp_path / "a.h5ad", tmp_path / "b.h5ad")))
    found = study_of(dataset, Comparison(**COLUMNS | {"sample": "culture"}), None)
    assert len(describe_genes(dataset, found, "A")) == dataset.matrix.shape[1] - 20


def test_a_donor_in_both_conditions_pairs_the_test(mixed):
    with pytest.warns(UserWarning, match="paired"):
        table = roshi_core.compare(mixed, what="proportions", **COLUMNS | {"sample": "donor"})
    np.testing.assert_allclose(table["p"], from_r("limma_p")["paired"], rtol=1e-6)


def test_one_sample_in_both_conditions_does_not_count_twice(mixed):
    mixed.obs["sample"] = mixed.obs["sample"].replace("s6", "s1")
    found = study(mixed)
    assert len(found.samples) == 8
    assert "s1" in found.notes[0]


def test_two_types_get_the_plain_t_test(mixed):
    mixed.obs["type"] = np.where(mixed.obs["type"] == "t1", "t1", "rest")
    shares = np.arcsin(np.sqrt(from_r("type_counts").loc["t1"] / from_r("type_counts").sum()))
    np.testing.assert_allclose(compare_proportions(study(mixed)).table["p"], stats.ttest_ind(shares[:5], shares[5:])[1])


def test_more_conditions_are_each_compared_with_the_control(mixed):
    mixed.obs.loc[mixed.obs["sample"].isin(["s9", "s10"]), "condition"] = "another drug"
    table = roshi_core.compare(mixed, what="proportions", **COLUMNS)
    assert table.groupby(["reference", "condition"]).size().to_dict() == {
        ("control", "another drug"): 8,
        ("control", "treated"): 8,
    }


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"sample": "condition"}, "only one sample"),
        ({"covariate": "condition"}, "cannot be told apart"),
        ({"pairing": "sample"}, "cannot be told apart"),
        ({"covariate": "type"}, "several values within the sample"),
        ({"condition": "Condition"}, "no column “Condition”"),
        ({"reference": "sick"}, "no condition “sick”"),
        ({"min_cells": 5000}, "no sample with at least"),
    ],
)
def test_an_invalid_test_is_refused(mixed, choices, message):
    with pytest.raises(InputError, match=message):
        roshi_core.compare(mixed, what="proportions", **COLUMNS | choices)


def test_without_replicates_or_counts_there_is_a_description(summed):
    alone = compare_proportions(study(summed, sample="condition"))
    assert alone.table["p"].isna().all()
    assert alone.shares["share"].sum() == pytest.approx(2)

    summed.X = summed.X * np.random.default_rng(0).uniform(0.5, 1.5, summed.shape).astype(np.float32)
    dataset, found = dataset_from_anndata(summed), study(summed)
    with pytest.raises(InputError, match="needs raw counts"):
        compare_genes(dataset, found)
    top = describe_genes(dataset, found, "A").head(1)
    assert from_r("deseq2_paired").loc[top["gene"].item(), "padj"] < 1e-4
    by_sample = gene_by_sample(dataset, found, "A", top.index[0])
    assert by_sample.groupby("condition")["cpm"].mean()["treated"] == pytest.approx(top["cpm_condition"].item())


def test_the_test_of_genes_can_be_cancelled(summed):
    def cancel(share, step):
        if "dispersions" in step:
            raise Cancelled

    with pytest.raises(Cancelled):
        compare_genes(dataset_from_anndata(summed), study(summed), cancel)


def test_levels_of_the_tree_filters_and_shares_within_a_type(mixed):
    dataset = dataset_from_anndata(mixed)
    panel = Panel.of([CellType(name="t1"), CellType(name="t2", parent="t1"), CellType(name="t3")])
    recipe = Recipe(panel=panel, method="paper", filters=Filters(min_counts=110))
    for name in panel.names:
        recipe = recipe.with_manual_label(mixed.obs_names[mixed.obs["type"] == name], name)
    annotation, passed = annotate_dataset(dataset, recipe), mixed.obs["type"][mixed.X.sum(1) >= 110].value_counts()

    def cells(**choices):
        found = study_of(dataset, Comparison(sample="sample", condition="condition", **choices), annotation)
        return compare_proportions(found).table.set_index("type")["cells"].to_dict()

    assert cells(within="t1") == {"t1, no subtype": passed["t1"], "t2": passed["t2"]}
    assert cells(depth=1)["t1"] == passed["t1"] + passed["t2"]
    assert sum(cells().values()) == passed.sum() < len(mixed)


def test_the_command_writes_the_table_and_refuses_one_sample_per_condition(mixed, tmp_path):
    mixed.write_h5ad(tmp_path / "cells.h5ad")
    start = ["compare", str(tmp_path / "cells.h5ad"), "-o", str(tmp_path / "out.csv"), "--what", "proportions"]
    start += ["--condition", "condition", "--labels", "type"]
    refused = CliRunner().invoke(main, [*start, "--sample", "condition"])
    assert refused.exit_code == 2
    assert "only one sample" in refused.stderr
    assert not (tmp_path / "out.csv").exists()
    assert CliRunner().invoke(main, [*start, "--sample", "sample"]).exit_code == 0
    np.testing.assert_allclose(pd.read_csv(tmp_path / "out.csv")["p"], from_r("limma_p")["plain"], rtol=1e-6)
