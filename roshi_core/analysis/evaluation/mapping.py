"""Propose which type of a panel each of someone else's labels means."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from roshi_core.analysis.workbench.learn import NOT_TYPES
from roshi_core.knowledge.label_words import words_of
from roshi_core.knowledge.labels import kinds_of, term_of
from roshi_core.knowledge.ontology import ancestors, name_of
from roshi_core.model.panel import Panel
from roshi_core.model.placement import deepest, types_named_in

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
    for same in (lambda own: own.casefold() == name.strip().casefold(), lambda own: words and words_of(own) == words):
        if len(found := [own for own in panel.names if same(own)]) == 1:
            return Proposal(found[0], "same name")
    term, reason = (term, "ontology id") if term and name_of(term) else (term_of(name), "ontology name")
    with_term = (t for t in panel.types if not t.parent or t.ontology_id != panel.ontology_id(t.parent))
    own_terms = {t.name: t.ontology_id for t in with_term if t.ontology_id}
    above = kinds_of(term) if term else ()
    by_term = deepest(panel, [own for own, own_term in own_terms.items() if own_term in above])
    by_words = deepest(panel, types_named_in(name, panel))
    # The panel's own words may reach a subtype for which the ontology has no term.
    if by_words and (not by_term or (reason == "ontology name" and by_term in panel.path(by_words)[:-1])):
        return Proposal(by_words, "part of the name")
    if by_term:
        return Proposal(by_term, reason)
    if term is None:
        return Proposal(None, "no match")
    if _NEOPLASTIC in above:  # Such a cell may rightly have the label of the type that it resembles.
        return Proposal(None, "names no lineage")
    if any(term in ancestors(own_term) for own_term in own_terms.values()):
        return Proposal(None, "too broad")
    return Proposal(None, reason, absent=True)
