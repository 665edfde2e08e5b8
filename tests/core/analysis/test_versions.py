import random

import pytest

from roshi_core.analysis.versions import changes_between
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters, Review, Thresholds

TYPES = {"T": None, "CD4": "T", "CD8": "T", "B": None, "NK": None}
START = Recipe(panel=Panel.of(CellType(name=name, parent=up, markers=[f"{name}G"]) for name, up in TYPES.items()))


def test_each_change_is_described_and_taken_alone():
    mine = START.with_manual_label(["a", "b"], "Odd")
    theirs = START.with_panel(START.panel.update("B", markers=["MS4A1"])).rename_type("CD4", "Helper")
    theirs = theirs.with_manual_label(["b", "c"], "Helper").with_review(Review(type="NK", note="Few"))
    changes = changes_between(mine, theirs.replace(filters=Filters(min_genes=5)))
    assert [change.description for change in changes] == [
        "Rename “CD4” to “Helper”",
        "“B”: add MS4A1; remove BG",
        "Take their note on “NK”: “Few”",
        "Label 2 cells “CD4”, in place of 1 of yours",
        "Take the label “Odd” off 1 cell",
        "Take their quality filters",
    ]
    assert changes[1].take() == mine.with_panel(mine.panel.update("B", markers=["MS4A1"]))
    assert changes[3].take() == mine.with_manual_label(["b", "c"], "CD4")


def edited(recipe, rng):
    for _ in range(6):
        name, new = rng.choice(recipe.panel.names), f"New {rng.random()}"
        cells, outside = rng.sample("abcdefgh", 3), [n for n in recipe.panel.names if name not in recipe.panel.path(n)]
        recipe = rng.choice([
            recipe.rename_type(name, new),
            recipe.with_new_type(CellType(name=new, parent=name, markers=[new])),
            recipe.without_type(name) if len(outside) > 1 else recipe,
            recipe.move_type(name, rng.choice([None, *outside])),
            recipe.with_panel(recipe.panel.update(name, markers=[new])),
            recipe.with_manual_label(cells, rng.choice([name, "Odd", "Doublet"])),
            recipe.with_thresholds(None, Thresholds(p_value=0.3, ratio=0.2)),
            recipe.with_review(Review(type=name, note=new)),
        ])  # fmt: skip
    return recipe


def decided(recipe):
    labels = {cell: recipe.tree.path(given.label) for given in recipe.given_labels for cell in given.cells}
    aside = {cell for part in recipe.set_aside for cell in part.cells}
    return recipe.panel.types, labels, aside, set(recipe.reviews), recipe.method_thresholds


@pytest.mark.parametrize("seed", range(25))
def test_taking_changes_in_any_order_ends_at_their_version(seed):
    rng = random.Random(seed)
    mine, theirs = edited(START, rng), edited(START, rng)
    for _ in range(60):
        mine = rng.choice(changes).take() if (changes := changes_between(mine, theirs)) else mine
    assert (changes, decided(mine)) == ([], decided(theirs))
