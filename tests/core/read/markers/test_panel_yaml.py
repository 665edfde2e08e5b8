import random

import pytest
import yaml

from roshi_core.model.panel import CellType, Panel
from roshi_core.read.markers.panel_yaml import panel_to_yaml, read_yaml
from roshi_core.support.errors import InputError

NAMES = ["=1+1", "T/NK", "<b>x</b>", "**a**", "γδ T", "NO", "1E5", "a: b", "# c", "null", "~", "types"]


@pytest.mark.parametrize("seed", range(10))
def test_random_panels_survive_a_round_trip(seed):
    rng, types = random.Random(seed), []
    for name in rng.sample(NAMES, len(NAMES)):
        types.append(
            CellType(
                name=name,
                parent=rng.choice([None, *(earlier.name for earlier in types)]),
                markers=tuple(rng.sample(NAMES, rng.randrange(5))),
                negative_markers=tuple(rng.sample(NAMES, rng.randrange(2))),
                ontology_id=rng.choice([None, "CL:0000084"]),
                enabled=rng.random() < 0.7,
                may_be_malignant=rng.random() < 0.3,
            )
        )
    panel = Panel.of(types, "mine")
    text = panel_to_yaml(panel)
    assert read_yaml(text).panel() == panel
    assert [entry["name"] for entry in yaml.safe_load(text)["types"]] == [t.name for t in panel.children(None)]


@pytest.mark.parametrize(
    "text",
    [
        "types:\n- Name: T\n  Markers: CD3D, CD3E\n  subtypes:\n  ontology_id:",
        "T: [CD3D, CD3E]",
        '{\n\t"T": ["CD3D", "CD3E"]\n}',
    ],
)
def test_forms_that_people_type(text):
    assert [(t.name, t.markers) for t in read_yaml(text).panel().types] == [("T", ("CD3D", "CD3E"))]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no list of types"),
        ("types: [", "not valid YAML at line 1"),
        ("version: 4\ntypes: []", "newer Roshi"),
        ("types:\n- markers: [A]", "has no name"),
        ("types:\n- name: T\n  genes: [A]", "key “genes”"),
        ("types:\n- name: T\n  markers: [A]\n  markers: [B]", "same key twice"),
        ("types:\n- name: T\n  markers: [[A]]", "list of genes"),
        ("types:\n- name: T\n  ontology_id: T cell", "like CL:0000084"),
        ("types:\n- name: T\n- name: t", "already a type"),
        ("T: &genes [A]\nB: *genes", "reference"),
        pytest.param("[" * 2000, "too deeply", id="nested"),
    ],
)
def test_mistakes_are_named(text, words):
    with pytest.raises(InputError, match=words):
        read_yaml(text).panel()


def test_a_defining_gene_is_a_marker_and_every_list_is_written_back():
    panel = read_yaml("types:\n- {name: B, markers: CD19, defining_markers: MS4A1, supporting_markers: CD22}").whole
    assert (panel["B"].markers, panel["B"].supporting_markers) == (("CD19", "MS4A1"), ("CD22",))
    assert read_yaml(panel_to_yaml(panel)).whole == panel
