import pytest

from roshi_core.knowledge.atlas import atlas_types
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.placement import place_label
from roshi_core.read.markers.builtin import whole_atlas


def test_each_term_of_the_atlas_finds_its_own_type():
    atlas = whole_atlas("human")
    terms = {known.ontology_id for known in atlas_types().values()}
    assert [term for term in terms if atlas.ontology_id(place_label(atlas, term=term).cell_type) != term] == []


@pytest.mark.parametrize(
    ("label", "place"),
    [("IgG plasmablast", "Plasma"), ("naive B cell", "B"), ("pancreatic D cell", None), ("Pvalb interneuron", "Nerve")],
)
def test_the_nearest_term_wins_in_a_flat_panel_and_another_lineage_never(label, place):
    terms = {"B": "CL:0000236", "Plasma": "CL:0000786", "Lymphocyte": "CL:0000542", "Nerve": "CL:0000540"}
    panel = Panel.of(CellType(name=name, ontology_id=term) for name, term in terms.items())
    assert place_label(panel, label).cell_type == place
