from pathlib import Path

import anndata as ad
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy import stats

import roshi_core
from roshi_core.analysis.conditions import genes as gene_test
from roshi_core.analysis.conditions.genes import compare_genes, describe_genes, gene_by_sample
from roshi_core.analysis.conditions.proportions import compare_proportions, proportions_methods
from roshi_core.analysis.conditions.study import study_of
from roshi_core.cli import main
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Source
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Comparison, Filters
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
    """Twelve cells per sample that add up to what voom was given, and a type with too few."""
    totals, rng = from_r("gene_counts"), np.random.default_rng(0)
    counts = np.vstack([rng.multinomial(totals[sample], np.full(12, 1 / 12)).T for sample in totals])
    obs = pd.DataFrame({"sample": [*totals.columns.repeat(12), *totals.columns], "type": ["A"] * 120 + ["rare"] * 10})
    return cells_with(obs.join(from_r("samples"), on="sample"), np.vstack([counts, counts[:10]]), list(totals.index))


def study(cells, **choices):
    return study_of(dataset_from_anndata(cells), Comparison(**COLUMNS | choices), None)


DESIGNS = [("plain", {}), ("paired", {"pairing": "donor"}), ("age", {"covariate": "age"})]


@pytest.mark.parametrize(("design", "choices"), DESIGNS)
def test_proportions_match_limma(mixed, design, choices):
    table = roshi_core.compare(mixed, what="proportions", **COLUMNS, **choices).set_index("type")
    np.testing.assert_allclose(table["p"], from_r("limma_p")[design], rtol=1e-6)
    assert table.loc["t3", "share_condition"] > table.loc["t3", "share_reference"]


@pytest.mark.parametrize(("design", "choices"), DESIGNS)
def test_genes_match_limma_voom(summed, design, choices):
    table = roshi_core.compare(summed, what="genes", **COLUMNS, **choices)
    assert "Too few samples" in table.set_index("type").loc["rare", "untested"]
    theirs = from_r("voom")
    ours = table[table["type"] == "A"].set_index("gene").loc[theirs.index]
    assert (ours[["samples_reference", "samples_condition"]] == 5).all(axis=None)
    np.testing.assert_allclose(ours["log2_fold_change"], theirs[f"{design}.change"], atol=1e-5)
    np.testing.assert_allclose(ours["p"], theirs[f"{design}.p"], rtol=1e-4)
    np.testing.assert_allclose(np.log2(ours["cpm_condition"] / ours["cpm_reference"]), ours["log2_fold_change"])


def test_each_conditions_level_lies_among_the_values_shown_for_its_samples(summed):
    summed.X[(summed.obs["condition"] == "treated").to_numpy(), 100:110] *= 60  # They take most of the counts.
    dataset, found = dataset_from_anndata(summed), study(summed)
    for column, gene in compare_genes(dataset, found).table.iloc[::10].iterrows():
        shown = gene_by_sample(dataset, found, "A", column, as_tested=True).groupby("condition")["cpm"]
        levels = gene[["cpm_reference", "cpm_condition"]].to_numpy(float)
        assert ((shown.min() <= levels) & (levels <= shown.max())).all()


def test_a_type_that_is_rarer_in_one_condition_gets_no_changed_genes():
    rng = np.random.default_rng(0)
    samples = np.repeat(np.arange(12), [300] * 6 + [12] * 6)
    levels = np.exp(rng.normal(-3, 1.5, 1500)) * rng.gamma(20, 1 / 20, (12, 1500))
    obs = pd.DataFrame({"sample": samples, "condition": np.where(samples < 6, "control", "treated"), "type": "A"})
    table = roshi_core.compare(cells_with(obs, rng.poisson(levels[samples])), what="genes", **COLUMNS)
    assert len(table) > 150
    assert table["adjusted_p"].min() > 0.05


def test_random_parts_of_one_sample_get_hardly_any_changed_genes(shared):
    cells = ad.read_h5ad(shared / "labelled" / "kang_ifnb.h5ad")
    cells, rng, found = cells[cells.obs["condition"] == "control"].copy(), np.random.default_rng(0), 0
    for _ in range(2):
        cells.obs["condition"] = np.where(rng.random(len(cells)) < 0.5, "a", "b")
        cells.obs["sample"] = rng.integers(4, size=len(cells)).astype(str)
        table = roshi_core.compare(cells, what="genes", **COLUMNS | {"labels": "label"}, pairing="sample")
        found += (table["adjusted_p"] < 0.05).sum()
    assert found <= 2


def test_a_renamed_type_is_not_tested_again(summed, monkeypatch):
    summed.obs["renamed"] = summed.obs["type"].replace("A", "B")
    dataset = dataset_from_anndata(summed)
    first = compare_genes(dataset, study(summed)).table
    monkeypatch.delattr(gene_test, "voom")
    pd.testing.assert_frame_equal(compare_genes(dataset, study(summed, labels="renamed")).table, first.assign(type="B"))


def test_without_replicates_the_change_is_the_ratio_of_the_levels():
    obs = pd.DataFrame({"sample": ["a", "b"], "condition": ["control", "treated"], "type": "A"})
    cells = cells_with(obs, np.array([[36, 0, 10**6 - 36], [2295, 5, 10**6 - 2300]]))
    table = describe_genes(dataset_from_anndata(cells), study(cells, min_cells=1), "A").set_index("gene")
    assert table.loc["g0", "log2_fold_change"] == pytest.approx(np.log2(2295 / 36))
    assert np.isnan(table.loc["g1", "log2_fold_change"])


@pytest.mark.parametrize(
    ("names", "control"),
    [
        (["Abnormal", "Normal"], "Normal"),
        (["non-small cell lung carcinoma", "normal"], "normal"),
        (["WT_LPS", "WT_untreated"], "WT_untreated"),
        (["KO_untreated", "WT_LPS", "WT_untreated"], "WT_untreated"),
        (["Asthma", "Healthy donor", "healthy smoker"], "Healthy donor"),
        (["KO", "wild-type"], "wild-type"),
        (["post-treatment", "pre-treatment"], "pre-treatment"),
        (["day 14", "day 0", "day 7"], "day 0"),
        (["b", "a"], "a"),
        (["1% O2", "21% O2"], None),
        (["HD", "unaffected"], None),
        (["Non-responder", "Responder"], None),
        (["diabetic", "pre-diabetic"], None),
        (["negative control", "positive control"], None),
        (["DMSO", "drug", "untreated"], None),
        (["old", "young"], None),
        ([False, True], None),
    ],
)
def test_only_a_plain_control_becomes_the_reference(names, control):
    obs = pd.DataFrame({"sample": np.arange(24) % 12, "condition": np.resize(names, 24), "type": "A"})
    if control is None:
        with pytest.raises(InputError, match="--reference"):
            roshi_core.compare(cells_with(obs), what="proportions", **COLUMNS)
    else:
        assert study(cells_with(obs)).reference == control


def test_the_command_keeps_a_declared_order_and_says_the_direction(mixed, tmp_path):
    ages = mixed.obs["condition"].map({"control": "young", "treated": "old"})
    mixed.obs["condition"] = pd.Categorical(ages, ["young", "old"], ordered=True)
    mixed.write_h5ad(tmp_path / "cells.h5ad")
    options = [f"--{name}={column}" for name, column in (COLUMNS | {"what": "proportions"}).items()]
    run = CliRunner().invoke(main, ["compare", str(tmp_path / "cells.h5ad"), "-o", str(tmp_path / "out.csv"), *options])
    assert "A positive change means more than in “young”" in run.stderr


@pytest.mark.parametrize("missing", [None, "nan", "NA", " "])
def test_a_missing_value_is_no_replicate(mixed, missing):
    lost = mixed.obs["sample"] == "s1"
    mixed.obs["sample"] = mixed.obs["sample"].astype(object).mask(lost, missing)
    found = study(mixed)
    assert len(found.samples) == 9
    assert found.notes == [f"Left out, as they have no “sample”: {lost.sum():,} cells."]


def test_a_gene_that_one_file_lacks_is_no_change(summed, tmp_path):
    treated = (summed.obs["condition"] == "treated").to_numpy()
    summed.obs = summed.obs.rename(columns={"sample": "culture"})
    summed[~treated].copy().write_h5ad(tmp_path / "a.h5ad")
    summed[treated, :-20].copy().write_h5ad(tmp_path / "b.h5ad")
    dataset = load_dataset(Source((tmp_path / "a.h5ad", tmp_path / "b.h5ad")))
    found = study_of(dataset, Comparison(**COLUMNS | {"sample": "culture"}), None)
    assert len(describe_genes(dataset, found, "A")) == dataset.matrix.shape[1] - 20


def test_samples_of_one_name_are_paired_only_on_request(mixed):
    with pytest.warns(UserWarning, match="pair") as notes:
        table = roshi_core.compare(mixed, what="proportions", **COLUMNS | {"sample": "donor"})
    assert "--pairing donor" in str(notes[-1].message)
    np.testing.assert_allclose(table["p"], from_r("limma_p")["plain"], rtol=1e-6)
    table = roshi_core.compare(mixed, what="proportions", **COLUMNS | {"sample": "donor"}, pairing="donor")
    np.testing.assert_allclose(table["p"], from_r("limma_p")["paired"], rtol=1e-6)


def test_the_methods_name_the_pairing_and_only_a_covariate_that_was_used(mixed):
    mixed.obs["sex"] = np.where(mixed.obs["donor"].isin(["d1", "d2"]), "f", "m")
    assert "unpaired and allowing for “sex”" in proportions_methods(study(mixed, covariate="sex"))
    paired = study(mixed, pairing="donor", covariate="sex")
    assert "paired by “donor”" in proportions_methods(paired)
    assert "sex" not in proportions_methods(paired)
    assert "leaves out “sex”" in paired.notes[0]


def test_two_types_get_the_plain_t_test(mixed):
    mixed.obs["type"] = np.where(mixed.obs["type"] == "t1", "t1", "rest")
    counts = from_r("type_counts")
    shares = np.log((counts.loc["t1"] + 0.5) / (counts.drop("t1").sum() + 0.5))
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
    assert from_r("voom").loc[top["gene"].item(), "paired.p"] < 1e-4
    by_sample = gene_by_sample(dataset, found, "A", top.index[0], as_tested=False)
    assert by_sample.groupby("condition")["cpm"].mean()["treated"] == pytest.approx(top["cpm_condition"].item())


def test_the_test_of_genes_can_be_cancelled(summed):
    def cancel(share, step):
        if share > 0:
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


@pytest.mark.parametrize(
    ("numbers", "chosen", "form"),
    [
        ([3, 4, 5, 6, 7, 8], None, "as 6 groups"),
        ([210304, 210611, 220109], None, "as 3 groups"),
        ([34, 51, 47, 62, 29, 58, 66], None, "as a trend"),
        ([0.5, 1, 4], None, "as a trend"),
        ([1, 2, 5], "trend", "as a trend"),
    ],
)
def test_a_numbered_covariate_is_groups_or_a_trend_and_the_result_says_which(mixed, numbers, chosen, form):
    mixed.obs["x"] = np.take(numbers, pd.factorize(mixed.obs["sample"])[0], mode="wrap")
    found = study(mixed, covariate="x", covariate_as=chosen)
    assert found.model().shape[1] == (3 if form == "as a trend" else len(numbers) + 1)
    assert f"“x” are allowed for {form}." in found.notes[-1]
    assert f"allowing for “x” {form}" in proportions_methods(found)
