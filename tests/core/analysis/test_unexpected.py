from collections import Counter

import numpy as np
import pytest

from roshi_core.analysis.unexpected.groups import compact_groups, unknown_groups
from roshi_core.analysis.unexpected.removal import OUTCOMES, remove_each_type, remove_types
from roshi_core.analysis.unexpected.scattered import find_scattered
from roshi_core.analysis.workbench.new_type import propose_type
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import STATUS_LABELS, Annotation, DecidedBy
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe

PANEL = Panel.of([CellType(name="T"), CellType(name="CD4", parent="T"), CellType(name="B"), CellType(name="DC")])


def islands(*sizes, apart=30):
    """A neighbour graph of round populations, and each cell's population."""
    island = np.repeat(np.arange(len(sizes)), sizes)
    points = np.random.default_rng(0).normal(size=(len(island), 10)) + apart * np.eye(10)[island]
    return np.argsort(np.linalg.norm(points[:, None] - points, axis=2), axis=1)[:, 1:16], island


def annotation_of(labels, decided_by=DecidedBy.cell):
    names = (*PANEL.names, *STATUS_LABELS)
    codes = np.array([names.index(label) for label in labels], np.uint16)
    return Annotation(Recipe(panel=PANEL), names, codes, np.full(len(codes), decided_by, np.uint8), {})


def test_unknown_islands_are_groups_and_sprinkled_unknown_cells_are_not():
    graph, island = islands(400, 300, 10)
    groups = compact_groups(graph, (island > 0) | (np.arange(len(island)) % 6 == 0))
    assert [group.cells.tolist() for group in groups] == [np.flatnonzero(island == n).tolist() for n in (1, 2)]
    assert compact_groups(graph, island < 0) == compact_groups(np.full_like(graph, -1), island >= 0) == ()


def test_two_unknown_populations_that_touch_stay_apart():
    graph, island = islands(200, 200, apart=4)
    assert (island[graph] != island[:, None]).any()
    groups = compact_groups(graph, island >= 0)
    assert sorted(round(island[group.cells].mean(), 1) for group in groups) == [0, 1]


def test_a_label_sprinkled_through_unknown_cells_is_found_although_it_has_a_home():
    graph, island = islands(300, 200, 5)
    labels = np.array(["unknown", "DC", "B"], object)[island]
    labels[:300:20], labels[1:300:2] = "DC", "uncertain"
    (found,) = find_scattered(graph, annotation_of(labels))
    assert (found.label, found.among, found.cells.tolist()) == ("DC", "unknown", list(range(0, 300, 20)))
    assert found.share == pytest.approx(15 / 215)
    assert find_scattered(graph, annotation_of(labels, DecidedBy.manual)) == ()


def test_among_typed_cells_only_a_label_that_is_largely_strays_is_reported():
    graph, island = islands(300, 200)
    labels = np.array(["T", "B"], object)[island]
    labels[:300:30], labels[1:300:30], labels[2:300:30] = "B", "DC", "CD4"
    assert [(found.label, found.among) for found in find_scattered(graph, annotation_of(labels))] == [("DC", "T")]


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


def test_every_type_with_cells_gets_a_row_whose_shares_add_up(demo, pbmc_recipe):
    recipe = pbmc_recipe.with_panel(pbmc_recipe.panel.without("CD4 T cell", "CD8 T cell").add(CellType(name="Empty")))
    table = remove_each_type(demo, recipe).set_index("type")
    counts = annotate_dataset(demo, recipe).subtree_counts
    assert table["cells"].to_dict() == {name: counts[name] for name in recipe.panel.names if counts[name]}
    assert table[list(OUTCOMES)].sum(axis=1).tolist() == pytest.approx([1] * len(table))


def test_removed_b_cells_are_found_again_and_can_be_added_back(demo, pbmc_recipe):
    removal = remove_types(demo, pbmc_recipe, ["B cell"])
    group = np.isin(np.arange(demo.n_cells), unknown_groups(demo, removal.after)[0].cells)
    assert removal.cells[group].mean() > 0.9
    new = propose_type(demo, removal.after, group)
    assert {"CD79B", "MS4A1"} <= set(new.markers)
    restored = annotate_dataset(demo, Recipe(panel=removal.after.recipe.panel.add(new)))
    assert restored.cells_of(new.name)[removal.cells].mean() > 0.9


def test_a_missing_type_is_found_through_the_wrong_labels_sprinkled_on_it(demo, pbmc_recipe):
    removal = remove_types(demo, pbmc_recipe.replace(method="paper"), ["T cell"])
    largest = unknown_groups(demo, removal.after)[0].cells
    assert len(largest) > 200
    assert remove_types(demo, pbmc_recipe, ["T cell"]).cells[largest].mean() > 0.9


def test_a_type_with_a_few_unknown_cells_in_it_is_not_scattered():
    graph, _ = islands(300)
    labels = np.where(np.arange(300) % 10 == 0, "unknown", "B")
    assert find_scattered(graph, annotation_of(labels)) == ()
