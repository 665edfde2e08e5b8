from collections import Counter

import numpy as np
import pytest

from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.labelling import label_changes
from roshi_core.model.panel import CellType


@pytest.fixture
def recipe(pbmc_recipe):
    return pbmc_recipe.replace(method="paper")


@pytest.mark.parametrize(
    "edit",
    [
        lambda panel: panel.without("B cell"),
        lambda panel: panel.move("NK cell", "T cell"),
        lambda panel: panel.without("Progenitor").add(CellType(name="Other", markers=panel["NK cell"].markers)),
    ],
)
def test_changes_agree_with_a_comparison_of_names(demo, recipe, edit):
    before, after = annotate_dataset(demo, recipe), annotate_dataset(demo, recipe.with_panel(edit(recipe.panel)))
    pairs = list(zip(before.table()["label"], after.table()["label"], strict=True))
    expected = Counter(pair for pair in pairs if pair[0] != pair[1])

    changes = label_changes(before, after)

    assert changes.changed.tolist() == [old != new for old, new in pairs]
    assert {(move.before, move.after): move.cells for move in changes.moves} == expected
    assert [move.cells for move in changes.moves] == sorted(expected.values(), reverse=True)
    assert changes.count == np.count_nonzero(changes.changed) > 0


def test_a_new_name_changes_no_label(demo, recipe):
    changes = label_changes(annotate_dataset(demo, recipe), annotate_dataset(demo, recipe.rename_type("B cell", "B")))
    assert changes.moves == ()
    assert not changes.changed.any()
