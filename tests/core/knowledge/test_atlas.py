import re
from collections import Counter
from itertools import permutations

import anndata as ad
import numpy as np
import pandas as pd
import pytest

from roshi_core.knowledge import ontology
from roshi_core.knowledge.antibodies import marker_target
from roshi_core.knowledge.atlas import EVERYWHERE, FOLDER, antibodies_of_types, atlas_types, tissues
from roshi_core.knowledge.genes.index import GeneIndex
from roshi_core.knowledge.genes.reference import current_symbols
from roshi_core.knowledge.labels import atlas_path
from roshi_core.read.markers.builtin import atlas_panel, has_atlas_type, whole_atlas
from scripts.organ_profiles import faults, read_profiles

TYPES = atlas_types()
FILED_APART_BY_THE_ONTOLOGY = {
    "Chandelier cell",
    "Committed oligodendrocyte precursor",
    "Decidual stromal cell",
    "Dentate granule cell",
    "Endometrial stromal cell",
    "Hippocampal pyramidal neuron",
    "Juxtaglomerular cell",
    "Myofibroblast",
    "Olfactory granule cell",
    "Ovarian stromal cell",
    "Periglomerular cell",
    "Synovial lining cell",
}
STATES = {
    "ribosome": r"M?RP[LS]\d+[AXYL]?\d?|RPLP\d|RPSA",
    "mitochondria": r"MT-.*",
    "housekeeping": r"ACTB|ACTG1|GAPDH|B2M|MALAT1|NEAT1|EEF1A1|TMSB4X|TMSB10|FTL|FTH1|UB[BC]|PPIA|TPT1|PTMA|XIST",
    "cell cycle": r"MKI67|TOP2A|PCNA|STMN1|TYMS|CDK1|CCN[AB]\d|MCM\d|UBE2C|BIRC5|CENP[AEF]|HMGB2|NUSAP1|RRM2|SPC25",
    "interferon": r"ISG(15|20)|IFIT\d|IFITM[123]|IFI(6|27|44L?)|MX[12]|OAS[123L]|RSAD2|IRF7|STAT1|CXCL10",
    "stress": r"FOSB?|JUN[BD]?|EGR1|ATF3|HSPA\d.*|HSP90.*|HSPB1|DNAJB1|DUSP1|ZFP36|IER[23]",
}


def repeated(values):
    return [value for value, count in Counter(values).items() if count > 1]


def human_lists(kind):
    return kind.markers, kind.negative_markers


def mouse_lists(kind):
    return kind.mouse_markers or (), kind.mouse_negative_markers or ()


def depth(kind):
    return 1 + depth(TYPES[kind.parent]) if kind.parent else 1


def has_a_term(kind):
    return not kind.parent or kind.ontology_id != TYPES[kind.parent].ontology_id


def index_of(species):
    names = list(current_symbols(species).values())
    return GeneIndex(pd.DataFrame(index=names), lambda: np.ones(len(names)), species=species)


def test_the_atlas_is_large_and_no_type_hides_another():
    texts = [path.read_text(encoding="utf-8") for path in (FOLDER / "systems").glob("*.yaml")]
    assert sum(text.count("- name: ") for text in texts) == len(TYPES) >= 250
    assert all("model-written" in text.partition("\n")[0].lower() for text in texts)


def test_ids_are_current_and_shared_only_with_a_parent():
    assert [kind.name for kind in TYPES.values() if not ontology.name_of(kind.ontology_id)] == []
    assert repeated(kind.ontology_id for kind in TYPES.values() if has_a_term(kind)) == []


def test_a_shared_id_means_the_parent():
    assert [kind.name for kind in atlas_path(TYPES["Inflammatory fibroblast"].ontology_id)] == ["Fibroblast"]
    panel = atlas_panel(["Fibroblast"], "stroma", "human")
    assert has_atlas_type(panel, "Inflammatory fibroblast") is None


def test_the_tree_agrees_with_the_ontology():
    subtypes = [kind for kind in TYPES.values() if kind.parent]
    apart = [k for k in subtypes if TYPES[k.parent].ontology_id not in ontology.ancestors(k.ontology_id)]
    # An immature type stands under the type that it becomes, which the ontology does not count as a kind of it.
    assert {kind.name for kind in apart if has_a_term(kind) and not kind.stages} == FILED_APART_BY_THE_ONTOLOGY
    assert max(map(depth, subtypes)) <= 4


def test_each_name_belongs_to_one_type():
    def spellings(kind):
        return {re.sub(r"s\b", "", name.casefold()) for name in (kind.name, *kind.also_called)}

    assert repeated(name for kind in TYPES.values() for name in spellings(kind)) == []


def test_no_name_calls_a_cell_cancer():
    assert [name for name in TYPES if re.search(r"cancer|tumou?r|malignant|oma\b", name, re.IGNORECASE)] == []


def test_tissues_are_known_and_each_has_types():
    assert {tissue for kind in TYPES.values() for tissue in kind.tissues} == {*tissues(), EVERYWHERE}


@pytest.mark.parametrize(("species", "lists"), [("human", human_lists), ("mouse", mouse_lists)])
def test_symbols_are_current_and_stand_once_in_a_type(species, lists):
    current = set(current_symbols(species).values())
    genes = [(kind.name, gene) for kind in TYPES.values() for part in lists(kind) for gene in part]
    assert [pair for pair in genes if pair[1] not in current] == []
    assert repeated(genes) == []


@pytest.mark.parametrize("state", STATES)
def test_no_marker_is_a_gene_of_a_state(state):
    genes = {(k.name, gene) for k in TYPES.values() for part in (*human_lists(k), *mouse_lists(k)) for gene in part}
    assert [pair for pair in genes if re.fullmatch(STATES[state], pair[1].upper())] == []


def test_each_type_is_defined_by_one_to_three_of_its_markers():
    def is_defined(defining, markers):
        return 1 <= len(defining) <= 3 and set(defining) <= set(markers)

    assert [kind.name for kind in TYPES.values() if not is_defined(kind.defining_markers, kind.markers)] == []


def test_in_a_mouse_the_defining_markers_are_on_the_list():
    genes = index_of("mouse")

    def is_defined(kind):
        defining = [match.column for match in genes.match(kind.mouse_defining_markers or kind.defining_markers)]
        listed = {match.column for match in genes.match(kind.mouse_markers or kind.markers)} - {None}
        return len(defining) <= 3 and set(defining) <= listed

    assert [kind.name for kind in TYPES.values() if not is_defined(kind)] == []


def test_no_mouse_cell_is_named_for_a_human_protein():
    assert [name for name, kind in TYPES.items() if "CD56" in (kind.mouse_name or name)] == []


def test_a_subtype_fits_its_parent():
    pairs = [(kind, TYPES[kind.parent]) for kind in TYPES.values() if kind.parent]
    assert [kind.name for kind, parent in pairs if set(kind.markers) & set(parent.negative_markers)] == []
    bound = [(kind, parent) for kind, parent in pairs if EVERYWHERE not in parent.tissues]
    assert [kind.name for kind, parent in bound if not set(kind.tissues) <= set(parent.tissues)] == []


def test_siblings_that_meet_in_a_tissue_have_lists_of_their_own():
    def meet(one, other):
        return EVERYWHERE in (*one.tissues, *other.tissues) or set(one.tissues) & set(other.tissues)

    alike = [
        (one.name, other.name)
        for one, other in permutations(TYPES.values(), 2)
        if one.parent == other.parent and meet(one, other) and set(one.markers[:5]) <= set(other.markers)
    ]
    assert alike == []


def test_in_a_mouse_each_type_keeps_its_list_and_no_gene_is_on_both():
    genes = index_of("mouse")

    def columns(markers):
        return {match.column for match in genes.match(markers)} - {None}

    short, on_both = [], []
    for kind in TYPES.values():
        markers = kind.mouse_markers or kind.markers
        against = kind.negative_markers if kind.mouse_negative_markers is None else kind.mouse_negative_markers
        short += [kind.name] * (len(columns(markers)) < 0.6 * len(markers))
        on_both += [(kind.name, genes.names[column]) for column in columns(markers) & columns(against)]
    assert (short, on_both) == ([], [])


def test_a_mouse_is_never_asked_which_gene_the_atlas_means():
    genes = {gene for kind in whole_atlas("mouse").types for gene in kind.markers + kind.negative_markers}
    assert [match.marker for match in index_of("mouse").match(genes) if match.options] == []


def test_antibodies_are_of_known_types_under_their_usual_names():
    names = {name.rstrip("-") for antibodies in antibodies_of_types().values() for name in antibodies}
    assert set(antibodies_of_types()) <= set(TYPES)
    assert [name for name in names if marker_target(f"anti-{name}") != name] == []


@pytest.mark.parametrize(("species", "least"), [("rat", 0.9), ("pig", 0.9), ("macaque", 0.9), ("zebrafish", 0.7)])
def test_most_markers_have_a_counterpart_in_other_animals(species, least):
    matches = index_of(species).match({gene for kind in TYPES.values() for gene in kind.markers})
    assert np.mean([match.column is not None for match in matches]) > least


def test_the_check_names_the_genes_that_profiles_speak_against(tmp_path):
    levels = {"TPSAB1": [0, 0], "CPA3": [0, 0], "KIT": [0, 0], "HDC": [200, 900], "CD3E": [500, 900], "LYZ": [150, 900]}
    ad.AnnData(pd.DataFrame(levels, ["mast.cell", "T.cell"], dtype=float)).write_h5ad(tmp_path / "lung.h5ad")
    assert faults(TYPES["Mast cell"], read_profiles(tmp_path)) == {
        "off": ["TPSAB1", "CPA3", "KIT"],
        "higher in a rival": ["HDC"],
        "negative, but on": ["CD3E"],
        "no defining marker in": ["lung/mast.cell"],
    }


def test_every_measured_type_has_a_defining_marker_on(shared):
    profiles = read_profiles(shared / "organs")
    assert len(profiles) > 200
    assert [name for name, kind in TYPES.items() if "no defining marker in" in faults(kind, profiles)] == []
