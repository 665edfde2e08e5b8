from pathlib import Path

import anndata as ad
import numpy as np
import pandas as pd
import pytest
from scipy.stats import mannwhitneyu

from roshi_core.methods.markers import paper
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.explain import explain
from roshi_core.methods.markers.paper import vote
from roshi_core.model.dataset import Source
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Thresholds
from roshi_core.read.load import dataset_from_anndata, load_dataset
from roshi_core.read.markers.load import load_panel

PARITY = Path(__file__).parents[3] / "data" / "parity"


def open_case(folder):
    panel = load_panel(str(folder / "markers.gmt"), folder / "hierarchy.tsv")
    return load_dataset(Source((folder / "cells.h5ad",))), Recipe(panel=panel, method="paper")


def assert_parity(folder):
    got = annotate_dataset(*open_case(folder)).table(scores=True)
    expected = pd.read_csv(folder / "expected.csv")
    scores = [column for column in expected if column.startswith("p:")]
    np.testing.assert_allclose(got[scores], expected[scores], rtol=1e-9)
    assert got["label"].tolist() == expected["label"].tolist()


@pytest.mark.parametrize("case", ["pbmc3k", "no_ties"])
def test_equals_the_authors_r_package(case):
    assert_parity(PARITY / case)


def test_equals_the_r_package_on_the_authors_example(shared):
    assert_parity(shared / "parity" / "authors_example")


def simple_labels(values, recipe):
    """The method as METHODS states it, cell by cell, for data with ties."""
    panel, labels = recipe.panel, ["unknown"] * len(values)
    columns = {t.name: [int(gene[1:]) for gene in t.markers] for t in panel.types}
    points = values[:, [gene for genes in columns.values() for gene in genes]]

    def walk(parent, cells):
        names, limits = [t.name for t in panel.children(parent)], recipe.thresholds(parent)
        universe = {gene for name in names for gene in columns[name] if values[cells, gene].sum() > 0}
        won = {}
        for cell in cells if names else ():
            p = []
            for name in names:
                listed, rest = (
                    values[cell, list(g)] for g in (universe & {*columns[name]}, universe - {*columns[name]})
                )
                testable = min(len(listed), len(rest)) >= 5 and len({*listed, *rest}) > 1
                p.append(
                    mannwhitneyu(listed, rest, alternative="greater", method="asymptotic").pvalue if testable else 1
                )
            first, second = sorted(p)[:2]
            if second < limits.p_value and first / second > limits.ratio:
                labels[cell] = labels[cell] if parent else "uncertain"
            elif first <= limits.p_value:
                labels[cell] = won[cell] = names[np.argmin(p)]
        sent = dict(won)
        for cell in set(cells) - set(won):
            order = np.argsort(((points - points[cell]) ** 2).sum(axis=1), kind="stable")
            votes = [won[other] for other in [o for o in order if o != cell][:4] if other in won]
            if votes:
                sent[cell] = max(names, key=votes.count)
        for name in names:
            walk(name, [cell for cell in cells if sent.get(cell) == name])

    walk(None, list(range(len(values))))
    return labels


@pytest.mark.parametrize("seed", range(3))
def test_a_three_level_tree_equals_a_simple_version(dataset_of, seed):
    rng = np.random.default_rng(seed)
    parents = {"A": None, "B": None, "C": None, "A1": "A", "A2": "A", "A1x": "A1", "A1y": "A1", "B1": "B", "B2": "B"}
    types = [
        CellType(name=name, parent=parent, markers=[f"G{gene}" for gene in range(8 * i, 8 * i + 10)])
        for i, (name, parent) in enumerate(parents.items())
    ]
    levels = rng.gamma(0.8, 1.5, (70, 10))
    levels[:25, [0, 3]] += 3
    values = rng.poisson(0.25 + np.repeat(levels, 8, axis=1))
    recipe = Recipe(panel=Panel.of(types), method="paper").with_thresholds("A1", Thresholds(p_value=0.7, ratio=0.3))

    got = list(annotate_dataset(dataset_of(values), recipe).at_depth())

    assert got == simple_labels(values, recipe)
    assert {"A1x", "A1y", "unknown"} <= set(got)


def test_edits_give_what_a_fresh_run_gives():
    dataset, recipe = open_case(PARITY / "pbmc3k")
    rng, cells = np.random.default_rng(0), ad.read_h5ad(PARITY / "pbmc3k" / "cells.h5ad")
    for _ in range(8):
        name = rng.choice(recipe.panel.names)
        recipe = recipe.with_panel(recipe.panel.update(name, markers=recipe.panel[name].markers[1:]))
        for p_value in 10.0 ** -rng.uniform(0.5, 8, 2):
            recipe = recipe.with_thresholds(None, Thresholds(p_value=p_value, ratio=0.1))
            edited = annotate_dataset(dataset, recipe)
        fresh = annotate_dataset(dataset_from_anndata(cells), recipe)
        pd.testing.assert_frame_equal(edited.table(scores=True), fresh.table(scores=True))


def test_an_edit_tests_only_what_it_touches(monkeypatch):
    dataset, recipe = open_case(PARITY / "pbmc3k")
    before, tested, rank_test = annotate_dataset(dataset, recipe), [], paper.rank_test
    monkeypatch.setattr(paper, "rank_test", lambda *given: tested.append(len(given[1])) or rank_test(*given))

    annotate_dataset(dataset, recipe.with_thresholds("T cell", Thresholds(p_value=0.2, ratio=0.5)))
    annotate_dataset(dataset, recipe.rename_type("T cell", "T"))
    assert tested == []

    shorter = recipe.panel["CD14 monocyte"].markers[1:]
    annotate_dataset(dataset, recipe.with_panel(recipe.panel.update("CD14 monocyte", markers=shorter)))
    assert tested == [len(before.groups["Monocyte"].cells)]


def test_an_earlier_annotation_keeps_its_scores_after_an_edit_replaced_their_table():
    dataset, recipe = open_case(PARITY / "pbmc3k")
    before = annotate_dataset(dataset, recipe)
    expected, shorter = before.score("T cell"), recipe.panel["T cell"].markers[1:]

    after = annotate_dataset(dataset, recipe.with_panel(recipe.panel.update("T cell", markers=shorter)))

    assert not np.array_equal(after.score("T cell"), expected)
    np.testing.assert_array_equal(before.score("T cell"), expected)


def test_large_data_votes_along_the_neighbour_graph(demo, pbmc_recipe, monkeypatch):
    monkeypatch.setattr(vote, "EXACT_BELOW_CELLS", 100)
    voters = vote.voters(demo, pbmc_recipe.replace(method="paper", voting_neighbours=3), np.array([7]))[0]
    row = demo.graph[7]
    assert voters.tolist() == row.indices[np.argsort(row.data)[:3]].tolist()


def test_reasons_show_the_vote_and_the_ranks():
    dataset, recipe = open_case(PARITY / "pbmc3k")
    annotation = annotate_dataset(dataset, recipe)
    cell = int(np.flatnonzero(annotation.table()["decided_by"] == "neighbours")[0])

    first, second = explain(dataset, recipe, cell).steps

    assert first.outcome in ("unknown", "uncertain")
    assert first.votes[0][0] == second.parent
    assert second.outcome == annotation.labels[annotation.codes[cell]]
    ranks = {marker.gene: marker.weight for candidate in first.candidates for marker in candidate.markers}
    assert sum(ranks.values()) == len(ranks) * (len(ranks) + 1) / 2
    assert first.verdict.startswith("Undecided")


def test_scores_are_the_same_when_cells_arrive_later_or_the_cache_is_emptied():
    dataset, recipe = open_case(PARITY / "pbmc3k")
    strict = recipe.with_thresholds(None, recipe.thresholds(None).replace(p_value=1e-4))
    few, annotation = annotate_dataset(dataset, strict), annotate_dataset(dataset, recipe)
    assert any(0 < len(few.groups[name].cells) != len(group.cells) for name, group in annotation.groups.items())
    expected = annotate_dataset(*open_case(PARITY / "pbmc3k")).table(scores=True)
    pd.testing.assert_frame_equal(annotation.table(scores=True), expected)
    dataset.cache.clear()
    pd.testing.assert_frame_equal(annotation.table(scores=True), expected)
