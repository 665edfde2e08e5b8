from collections import Counter

import pytest

from roshi_core.analysis.removal import OUTCOMES, remove_each_type, remove_types
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import STATUS_LABELS
from roshi_core.model.panel import CellType
from roshi_core.model.recipe import Recipe


@pytest.mark.parametrize("names", [["B cell"], ["CD8 T cell", "Monocyte"]])
def test_removal_agrees_with_a_count_cell_by_cell(demo, pbmc_recipe, names):
    panel = pbmc_recipe.panel
    before = annotate_dataset(demo, pbmc_recipe).table()["label"]
    after = annotate_dataset(demo, Recipe(panel=panel.without(*names))).table()["label"]
    gone = before.isin([below for name in names for below in panel.subtree(name)])
    outcomes = Counter(
        new if new in STATUS_LABELS else "broader type" if new in panel.path(old) else "another type"
        for old, new in zip(before[gone], after[gone], strict=True)
    )
    removal = remove_types(demo, pbmc_recipe.with_manual_label(demo.unique_names[:500], names[0]), names)
    assert gone.sum() > 200
    assert removal.destinations.groupby("label")["cells"].sum().to_dict() == Counter(after[gone])
    assert [removal.share(o) for o in OUTCOMES] == pytest.approx([outcomes[o] / gone.sum() for o in OUTCOMES])
    assert removal.others_changed == (before.astype(str) != after.astype(str))[~gone].sum()


def test_cells_that_the_user_gave_another_type_are_not_followed(demo, pbmc_recipe):
    cells = annotate_dataset(demo, pbmc_recipe).cells_of("B cell")
    recipe = pbmc_recipe.with_manual_label(demo.keys_of(cells)[:20], "NK cell")
    assert remove_types(demo, recipe, ["B cell"]).destinations["cells"].sum() == cells.sum() - 20


def test_every_type_with_cells_gets_a_row_whose_shares_add_up(demo, pbmc_recipe):
    recipe = pbmc_recipe.with_panel(pbmc_recipe.panel.without("CD4 T cell", "CD8 T cell").add(CellType(name="Empty")))
    table = remove_each_type(demo, recipe).set_index("type")
    counts = annotate_dataset(demo, recipe).subtree_counts
    assert table["cells"].to_dict() == {name: counts[name] for name in recipe.panel.names if counts[name]}
    assert table[list(OUTCOMES)].sum(axis=1).tolist() == pytest.approx([1] * len(table))
