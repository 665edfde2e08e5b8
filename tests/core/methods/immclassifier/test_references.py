import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from roshi_core.methods.immclassifier.library import SavedReferences, reference_from
from roshi_core.methods.immclassifier.model import reachable
from roshi_core.methods.immclassifier.reference import labels_in, make_reference, propose_meanings, read_reference
from roshi_core.methods.immclassifier.tree import NAMES
from roshi_core.support.errors import InputError
from roshi_core.support.folders import OWNER


def test_free_text_labels_make_a_balanced_reference(demo):
    labels = labels_in(demo, "source_label")
    reference = make_reference("demo", demo, labels, propose_meanings(demo, labels), cells_per_type=200)
    cells = dict(zip((cell_type.label for cell_type in reference.types), np.bincount(reference.codes), strict=True))
    assert cells == labels.value_counts().clip(upper=200).to_dict()
    assert {cell_type.label: cell_type.node for cell_type in reference.types}["FCGR3A Monocytes"] == "Monocyte"


def test_ontology_ids_outrank_the_words_of_a_label(demo):
    terms = np.where(demo.obs["source_label"] == "B", "CL:0000786", "unknown")
    reference = reference_from(replace(demo, obs=demo.obs.assign(cell_type_ontology_term_id=terms)), "source_label")
    assert {cell_type.label: cell_type.node for cell_type in reference.types}.items() >= {
        ("B", "Plasma cell"),
        ("NK", "NK cell"),
    }


def test_unusable_labels_are_refused_with_their_cause(demo):
    with pytest.raises(InputError, match=r"no column “cell_type_ontology_term_id”.*source_label"):
        reference_from(demo)
    numbered = replace(demo, obs=pd.DataFrame({"cluster": np.arange(demo.n_cells) % 3}))
    with pytest.raises(InputError, match=r"at least two immune types.*“0”, “1”, “2”"):
        reference_from(numbered, "cluster")


def test_what_the_builtin_references_reach(builtins):
    reached = set(np.array(NAMES)[reachable(builtins)])
    assert {"CD4 naive", "Treg", "CD8 effector memory", "cDC", "Platelet"} <= reached
    assert not {"Tfh", "pDC", "Macrophage", "HSC"} & reached


def test_a_subtype_with_nothing_to_tell_it_from_is_out_of_reach(builtins):
    def with_types(*nodes):
        types = tuple(
            replace(cell_type, node=node, term="") for cell_type, node in zip(builtins[0].types, nodes, strict=False)
        )
        return set(np.array(NAMES)[reachable([replace(builtins[0], types=types)])])

    assert "CD4 memory" not in with_types("B cell", "CD4 T", "CD4 memory")
    assert "CD4 memory" in with_types("B cell", "CD4 T", "CD4 memory", "CD4 naive")


def test_saved_references_come_back_and_stay_with_their_owner(builtins):
    reference = replace(builtins[2], name="../T/NK <b>x</b> γδ")
    store = SavedReferences("one")
    store.save(reference)
    assert store.all()[0][reference.name].fingerprint == reference.fingerprint
    assert SavedReferences("another").all() == ({}, [])
    with pytest.raises(InputError, match="already a reference"):
        store.save(reference)
    store.delete(reference.name)
    assert store.all() == ({}, [])


def test_foreign_files_are_refused_and_never_unpickled(tmp_path):
    file = tmp_path / "reference.npz"
    for write, message in (
        (lambda: np.savez(file, roshi_reference_version=1, about=np.array([print], object)), "not a reference"),
        (lambda: file.write_text("CD3D"), "not a reference"),
        (lambda: np.savez(file, roshi_reference_version=99), "version 99"),
        (lambda: np.savez(file, roshi_reference_version=1, codes=np.arange(3)), "damaged"),
    ):
        write()
        with pytest.raises(InputError, match=message):
            read_reference(file)


def test_the_owner_has_the_references_that_each_browser_saved_in_the_first_release(tmp_path, monkeypatch):
    monkeypatch.setenv("ROSHI_HOME", str(tmp_path))
    for cookie in "ab":
        (tmp_path / "references" / (cookie * 24)).mkdir(parents=True)
        shutil.copy(Path(__file__).parents[3] / "released/v1/reference.npz", tmp_path / "references" / (cookie * 24))
    [name] = SavedReferences("a" * 24).all()[0]
    assert list(SavedReferences(OWNER).all()[0]) == [name, f"{name} (2)"]
    SavedReferences(OWNER).delete(f"{name} (2)")
    assert list(SavedReferences(OWNER).all()[0]) == [name]
