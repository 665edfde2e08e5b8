"""Propose a place on the immune tree for someone else's label."""

from dataclasses import dataclass

from roshi_core.knowledge.labels import term_of
from roshi_core.methods.immclassifier.tree import NAMES, TERMS, node_of_term
from roshi_core.model.annotation import STATUS_LABELS, Annotation

_BLOOD_FORMING = ("blood", "bone marrow", "lymphoid organs")


@dataclass(frozen=True)
class Meaning:
    node: str | None = None
    """None for a label that is not on the tree."""
    term: str = ""
    """The Cell Ontology id, if one is known. It may say more than the node does."""


def meaning_of(label: str) -> Meaning:
    """From a name of the tree if the label is one, and else from the ontology term that it means."""
    node = next((name for name in NAMES if name.casefold() == label.strip().casefold()), None)
    if node:
        return Meaning(node, TERMS[node][0])
    term = term_of(label, _BLOOD_FORMING)
    return Meaning(node_of_term(term), term) if term else Meaning()


def marker_meanings(annotation: Annotation) -> dict[str, Meaning]:
    """Each marker label's place on the tree: by its ontology id, or else by its words or those of a type above it."""

    def meaning(label: str) -> Meaning:
        if (term := annotation.ontology_id(label)) != "unknown":
            return Meaning(node_of_term(term), term)
        above = (meaning_of(step) for step in reversed(annotation.path(label)) if step not in STATUS_LABELS)
        return next((found for found in above if found.node), Meaning())

    return {label: meaning(label) for label in annotation.labels}
