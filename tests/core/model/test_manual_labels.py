import pytest

from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.labelling import label_changes
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import GivenLabel, Recipe
from roshi_core.support.errors import InputError

TREG, MAST = "CL:0000815", "CL:0000097"
RECIPE = Recipe(
    method="paper",
    panel=Panel.of(
        [
            CellType(name="T", ontology_id="CL:0000084", markers=("CD3D", "CD3E", "CD3G", "CD2", "IL7R", "LCK")),
            CellType(name="Cycling", parent="T", ontology_id="CL:0000084"),
            CellType(name="CD8", parent="T", ontology_id="CL:0000625"),
            CellType(name="B", ontology_id="CL:0000236", markers=("CD79A", "CD79B", "MS4A1", "CD19", "TCL1A")),
        ]
    ),
)


def test_an_adopted_subtype_counts_for_its_ancestors(demo):
    before = annotate_dataset(demo, RECIPE)
    cells = demo.keys_of(before.cells_of("T"))[:100]
    after = annotate_dataset(demo, RECIPE.with_manual_label(cells, "Treg", TREG))
    assert after.labels[:5] == ("T", "Cycling", "CD8", "Treg", "B")
    assert after.subtree_counts["T"] == before.subtree_counts["T"]
    assert set(after.table().query("label == 'Treg'")["major"]) == {"T"}
    assert label_changes(after, annotate_dataset(demo, after.recipe.rename_type("Treg", "Mine"))).count == 0


def test_a_place_comes_from_the_user_or_else_the_id_and_outlives_edits():
    recipe = RECIPE.with_manual_label("a", "Mast", MAST).with_manual_label("b", "Treg", TREG)
    assert recipe.tree.path("Mast") == ("Mast",)
    assert recipe.move_type("Treg", None).tree.path("Treg") == ("Treg",)
    recipe = recipe.move_type("Mast", "CD8").rename_type("CD8", "Killer").with_manual_label("a", "MAST")
    assert recipe.tree.path("Mast") == ("T", "Killer", "Mast")
    recipe = recipe.with_manual_label("c", "Killer").without_type("Killer")
    assert [recipe.tree[name].parent for name in ("Mast", "Killer")] == ["T", "T"]
    assert recipe.without_type("T").tree.names == ("B", "Treg", "Mast", "Killer")
    assert "Mast" not in recipe.without_type("Mast").tree


@pytest.mark.parametrize(("name", "new_name"), [("T", "mine "), ("Mine", "b"), ("Mine", "Unknown"), ("Mine", " ")])
def test_renaming_never_merges_labels(name, new_name):
    with pytest.raises(InputError):
        RECIPE.with_manual_label("a", "Mine").rename_type(name, new_name)


def test_stored_labels_that_differ_in_case_stay_apart():
    stored = [GivenLabel(label=label, cells=(label,)) for label in ("b", "mine", "Mine")]
    assert RECIPE.replace(given_labels=stored).tree.names[-4:] == ("B", "b", "mine", "Mine")
