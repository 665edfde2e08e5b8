"""Decisions about cells lie over one another, and none erases another."""

import random

import numpy as np
import pytest

from roshi_core.analysis.states.calls import call_state
from roshi_core.export.methods import methods_paragraph
from roshi_core.export.results import Results
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.decisions import GivenLabel
from roshi_core.model.labelling import label_changes, replaced_labels
from roshi_core.model.panel import CellType
from roshi_core.model.settings import Filters
from roshi_core.model.states import builtin_states
from roshi_core.support.errors import InputError


@pytest.fixture
def recipe(pbmc_recipe):
    return pbmc_recipe.replace(method="paper", filters=Filters(min_genes=500))


def test_any_run_of_decisions_agrees_with_a_cell_by_cell_version(demo, recipe):
    rng, keys = random.Random(0), demo.keys_of(slice(60))
    columns = ["label", "decided_by", "confidence"]
    by_markers = annotate_dataset(demo, recipe).table()[columns].to_numpy()[:60]
    assert 0 < (by_markers[:, 0] == "filtered").sum() < 30
    said = [{} for _ in keys]  # Per cell and giver, the latest last.
    for step in range(60):
        cells, giver = rng.sample(range(60), 12), rng.choice(["user", "classifier", "copy_number", "aside"])
        named, is_given = [keys[cell] for cell in cells], rng.random() < (0.3 if giver == "aside" else 0.7)
        confidence = [cell / 100 for cell in cells] if giver == "classifier" else []
        if giver == "aside":
            recipe = recipe.with_set_aside(named, "doublet") if is_given else recipe.without_set_aside(named)
        elif is_given:
            given = GivenLabel(label=f"L{step}", cells=named, given_by=giver, confidence=confidence)
            recipe = recipe.with_given_label(given)
        else:
            recipe = recipe.without_given_labels(named, giver)
        for cell in cells:
            said[cell].pop(giver, None)
            said[cell] |= {giver: f"L{step}"} if is_given else {}

        rows = annotate_dataset(demo, recipe).table()[columns].to_numpy()
        for cell, layers in enumerate(said):
            expected = tuple(by_markers[cell])
            if expected[0] == "filtered":
                expected = ("filtered", "quality_filter", 0)
            elif "aside" in layers:
                expected = ("filtered", "manual_doublet", 0)
            elif "user" in layers:
                expected = (layers["user"], "manual", 1)
            elif layers:
                last = list(layers)[-1]
                expected = (layers[last], last, cell / 100 if last == "classifier" else np.nan)
            np.testing.assert_equal(tuple(rows[cell]), expected)


def test_doublets_leave_counts_and_states_but_change_no_other_label(demo, recipe):
    before = annotate_dataset(demo, recipe)
    cells = np.flatnonzero(before.cells_of("B cell"))[:21]
    marked = recipe.with_manual_label(demo.keys_of(cells), "Doublets")
    marked = marked.with_given_label(GivenLabel(label="NK cell", cells=demo.keys_of(cells), given_by="classifier"))
    after = annotate_dataset(demo, marked)
    assert after.subtree_counts["B cell"] == before.subtree_counts["B cell"] - 21
    assert np.flatnonzero(label_changes(before, after).changed).tolist() == cells.tolist()
    assert np.isnan(call_state(demo, marked, next(iter(builtin_states().values()))).scores[cells]).all()
    paragraph = methods_paragraph(Results(demo, after))
    assert f"{before.counts['filtered']} were filtered out" in paragraph
    assert "set aside manually as doublets (21)" in paragraph
    paragraph = methods_paragraph(Results(demo, annotate_dataset(demo, marked.without_set_aside())))
    assert "by the immune classifier for 21 of the cells" in paragraph
    assert "manually" not in paragraph


def test_a_new_type_does_not_silently_take_a_labels_cells_to_another_lineage(demo, recipe):
    cells = np.flatnonzero(annotate_dataset(demo, recipe).cells_of("T cell"))[:30]
    recipe = recipe.with_manual_label(demo.keys_of(cells), "Mine", parent="T cell")
    elsewhere, before = CellType(name="Mine", parent="B cell"), annotate_dataset(demo, recipe)
    with pytest.raises(InputError, match="30 of the cells under “T cell”"):
        recipe.with_new_type(elsewhere)
    assert recipe.with_new_type(elsewhere.replace(parent="CD4 T cell")).tree.path("Mine")[0] == "T cell"
    moves = label_changes(before, annotate_dataset(demo, recipe.with_panel(recipe.panel.add(elsewhere)))).moves
    assert ("Mine", "B cell › Mine", 30) in [(move.before, move.after, move.cells) for move in moves]

    some = np.arange(demo.n_cells) <= cells[9]
    assert replaced_labels(before, some) == {"Mine": 10}


def test_merging_and_splitting_leave_each_cell_in_one_group(recipe):
    recipe = recipe.with_groups("abcd").with_groups("ab", "ce").with_groups("de")
    assert ["".join(group.cells) for group in recipe.groups] == ["ab", "c", "de"]
