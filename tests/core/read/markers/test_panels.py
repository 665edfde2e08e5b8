import anndata as ad
import pandas as pd
import pytest

from roshi_core.knowledge import ontology
from roshi_core.knowledge.genes.index import GeneIndex
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.settings import Thresholds
from roshi_core.read.markers.builtin import BUILTIN_PANELS, builtin_panel
from roshi_core.support.errors import InputError


@pytest.mark.parametrize("name", BUILTIN_PANELS)
def test_every_type_lies_under_its_parent_in_the_ontology(name):
    panel = builtin_panel(name)
    assert len({cell_type.ontology_id for cell_type in panel.types}) == len(panel.types)
    assert len({cell_type.colour for cell_type in panel.types}) == len(panel.types)
    for cell_type in panel.types:
        assert ontology.name_of(cell_type.ontology_id)
        if cell_type.parent:
            assert panel[cell_type.parent].ontology_id in ontology.ancestors(cell_type.ontology_id), cell_type.name


@pytest.mark.parametrize(("data", "least"), [("breast_copykat", 0.7), ("mouse_cortex_zeisel", 0.4)])
def test_markers_are_found_in_human_and_mouse(shared, data, least):
    cells = ad.read_h5ad(shared / "labelled" / f"{data}.h5ad")
    genes = GeneIndex(pd.DataFrame(index=cells.var_names), lambda: cells.X.sum(axis=0).A1)
    found = {
        cell_type.name: sum(match.column is not None for match in genes.match(cell_type.markers))
        / len(cell_type.markers)
        for name in BUILTIN_PANELS
        for cell_type in builtin_panel(name).types
    }
    # The mouse data was counted without the genes of the T cell receptor.
    assert {name for name, share in found.items() if share < least} <= {"γδ T cell"}


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda panel: panel.move("T cell", "Naive CD4 T cell"), "subtype of itself"),
        (lambda panel: panel.rename("B cell", "t CELL"), "already a type"),
        (lambda panel: panel.add(CellType(name="Unknown")), "no type"),
        (lambda panel: panel.add(CellType(name=" ")), "needs a name"),
        (lambda panel: panel.add(CellType(name="a", parent="b")), "not in the panel"),
        (lambda panel: panel.update("T cell", parent="CD4 T cell"), "subtypes of themselves"),
    ],
)
def test_a_broken_tree_is_refused_in_words(edit, message):
    with pytest.raises(InputError, match=message):
        edit(builtin_panel("pbmc"))


def test_other_types_keep_their_colours_through_edits():
    before = builtin_panel("pbmc")
    after = before.without("NK cell").add(CellType(name="new")).move("Plasma cell", "B cell")
    changed = [t.name for t in after.types if t.name in before and t.colour != before[t.name].colour]
    assert changed == ["Plasma cell"]
    assert after.path("Plasma cell") == ("B cell", "Plasma cell")
    assert len({t.colour for t in after.types}) == len(after.types)


def test_hundreds_of_types_get_colours_of_their_own():
    panel = Panel.of(CellType(name=str(i), parent="0" if i > 200 else None) for i in range(250))
    assert len({cell_type.colour for cell_type in panel.types}) == 250


def test_a_renamed_type_keeps_its_subtypes_thresholds_and_manual_labels(pbmc_recipe):
    strict = Thresholds(p_value=0.01, ratio=0.2)
    recipe = pbmc_recipe.with_thresholds("T cell", strict).with_manual_label(["a"], "T cell").rename_type("T cell", "T")
    assert recipe.panel["CD4 T cell"].parent == recipe.given_labels[0].label == "T"
    assert recipe.thresholds("T") == strict
