"""Propose which type of a panel each of someone else's labels means."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from roshi_core.analysis.references.labels import NOT_TYPES
from roshi_core.knowledge.label_words import words_of
from roshi_core.knowledge.labels import kinds_of, term_of
from roshi_core.knowledge.ontology import ancestors, name_of
from roshi_core.model.panel import Panel
from roshi_core.model.placement import place_label

_NEOPLASTIC = "CL:0001063"


@dataclass(frozen=True)
class Proposal:
    cell_type: str | None
    reason: str
    """In words for users."""
    absent: bool = False
    """The label is a known cell type that the panel lacks, so any type given to its cells is wrong."""


def propose_mapping(
    names: Iterable[str], panel: Panel, ontology_ids: Mapping[str, str | None] | None = None
) -> dict[str, Proposal]:
    """A proposal for each name. An unclear name gets the type that is sure, which may be a broader one, or none."""
    return {name: _propose(name, panel, (ontology_ids or {}).get(name)) for name in names}


def _propose(name: str, panel: Panel, term: str | None) -> Proposal:
    if name.strip().casefold() in NOT_TYPES:
        return Proposal(None, "not a type")
    words = words_of(name)
    for found in (
        [other for other in panel.names if other.casefold() == name.strip().casefold()],
        [other for other in panel.names if words and words_of(other) == words],
    ):
        if len(found) == 1:
            return Proposal(found[0], "same name")
    given = term if term and name_of(term) else None
    term, reason = (given, "ontology id") if given else (term_of(name), "ontology name")
    place = place_label(panel, name, given)
    if place.cell_type:
        return Proposal(place.cell_type, "part of the name" if place.by_words else reason)
    if term is None:
        return Proposal(None, "no match")
    if _NEOPLASTIC in kinds_of(term):  # Such a cell may rightly have the label of the type that it resembles.
        return Proposal(None, "names no lineage")
    if any(term in ancestors(t.ontology_id) for t in panel.types if t.ontology_id):
        return Proposal(None, "too broad")
    return Proposal(None, reason, absent=True)
