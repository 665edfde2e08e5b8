import pytest

from roshi_core.analysis.evaluation.known import propose_mapping
from roshi_core.knowledge import ontology
from roshi_core.knowledge.atlas import atlas_types
from roshi_core.knowledge.labels import atlas_path, kinds_of, term_named, term_of
from roshi_core.methods.immclassifier.labels import meaning_of
from roshi_core.model.panel import CellType, Panel
from roshi_core.read.markers.builtin import atlas_panel


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("B cells", "B cell"),
        ("Tcell", "T cell"),
        ("cl_0000236", "B cell"),
        ("γδ-T cells", "gamma-delta T cell"),
        ("T.CD8.Naïve", "naive thymus-derived CD8-positive, alpha-beta T cell"),
        ("NKT", "mature NK T cell"),
        ("Haematopoietic stem cells", "hematopoietic stem cell"),
        ("Pulmonary alveolar type II cells", "pulmonary alveolar type 2 cell"),
        ("Brush cell (Tuft cell)", "tuft cell"),
        ("Granulocyte (Neutrophil)", "neutrophil"),
    ],
)
def test_a_whole_name_in_any_spelling(label, name):
    assert ontology.name_of(term_named(label)) == name


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("Stressed T", "T cell"),
        ("T/NK", "lymphocyte"),
        ("naive/memory B", "mature B cell"),
        ("FAP+ fibroblasts", "fibroblast"),
        ("CAFs_melanoma", "fibroblast"),
        ("CD4- T cells", "T cell"),
        ("Mono3", "monocyte"),
    ],
)
def test_a_longer_label_gets_the_term_that_surely_holds_it(label, name):
    assert term_named(label) is None
    assert term_of(label) in (term_named(name), *ontology.ancestors(term_named(name))[:1])


@pytest.mark.parametrize("label", ["non-T", "Cluster B", "T-B doublets", "Osteoclast precursors", "cells", "7", ""])
def test_what_names_no_type_gets_no_term(label):
    assert term_of(label) is None


def test_the_tissue_settles_a_name_that_organs_share():
    assert ontology.name_of(term_of("Acinar cells")) == "acinar cell"
    assert ontology.name_of(term_of("Acinar cells", ["pancreas"])) == "pancreatic acinar cell"
    assert term_of("CA1 principal", ["brain"]) is None


def test_every_type_of_the_atlas_is_found_by_its_name():
    lost = [t.name for t in atlas_types().values() if term_named(t.name, t.tissues) != t.ontology_id]
    assert lost == []
    assert all(atlas_path(t.ontology_id)[-1].ontology_id == t.ontology_id for t in atlas_types().values())


@pytest.mark.parametrize(
    ("label", "term", "node"),
    [
        ("Plasmablast", "CL:0000786", "Plasma cell"),
        ("gdT", "CL:0000798", "γδ T"),
        ("HSPC", "CL:0008001", "CD34 progenitor"),
        ("TAM", "CL:0000235", "Macrophage"),
    ],
)
def test_all_who_match_labels_agree(label, term, node):
    panel = Panel.of([CellType(name="Mine", ontology_id=term), CellType(name="Other", ontology_id="CL:0000057")])
    assert term in kinds_of(term_of(label))
    assert propose_mapping([label], panel)[label].cell_type == "Mine"
    assert meaning_of(label).node == node


def test_an_accent_may_be_a_character_of_its_own():
    assert term_of("Nai\u0308ve T") == term_of("Naive T") == "CL:0000898"


def test_an_id_that_a_subtype_takes_from_its_parent_means_the_parent():
    panel = atlas_panel(["Gut tube cell"], "embryo", "human")
    assert propose_mapping(["7"], panel, {"7": "CL:0000066"})["7"].cell_type == "Epithelial cell"
