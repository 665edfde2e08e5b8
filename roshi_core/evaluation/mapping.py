"""Propose which type of a panel each of someone else's labels means."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from roshi_core.markers.tree import Panel
from roshi_core.ontology import ancestors, name_of, search
from roshi_core.workbench.learn import NOT_TYPES

_FILLERS = {"cell", "positive", "or", "human", "mouse"}
# Short forms that are common in labels, and that the ontology's synonyms lack.
_SHORT_FORMS = {
    "mono": "monocyte", "treg": "regulatory t", "reg": "regulatory", "mem": "memory", "naïve": "naive",
    "dc": "dendritic", "cdc": "conventional dendritic", "mdc": "conventional dendritic",
    "pdc": "plasmacytoid dendritic", "mac": "macrophage", "macro": "macrophage", "endo": "endothelial",
    "fibro": "fibroblast", "caf": "fibroblast", "astro": "astrocyte", "oligo": "oligodendrocyte",
    "opc": "oligodendrocyte precursor", "ery": "erythroid", "prog": "progenitor", "lymphocyte": "",
    "tcm": "memory t", "tem": "memory t", "megakaryocyte": "platelet", "excitatory": "excitatory neuron",
    "inhibitory": "inhibitory neuron",
}  # fmt: skip
_MONOCYTE_WORDS = {"cd14": "classical", "cd16": "nonclassical", "fcgr3a": "nonclassical"}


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
    words = _words(name)
    for same in (lambda own: own.casefold() == name.strip().casefold(), lambda own: words and _words(own) == words):
        if len(found := [own for own in panel.names if same(own)]) == 1:
            return Proposal(found[0], "same name")
    written = re.search(r"CL[:_](\d{7})", name, re.IGNORECASE)
    term, reason = f"CL:{written[1]}" if written else term, "ontology id"
    if not (term and name_of(term)):
        hits = (hit for hit in search(name, 3) if words in map(_words, (hit.name, *hit.synonyms)))
        term, reason = next((hit.id for hit in hits), None), "ontology name"
    own_terms = {own.name: own.ontology_id for own in panel.types if own.ontology_id}
    above = (term, *ancestors(term)) if term else ()
    if match := _deepest(panel, [own for own, own_term in own_terms.items() if own_term in above]):
        return Proposal(match, reason)
    if match := _deepest(panel, [own for own in panel.names if words >= _words(own) > set()]):
        return Proposal(match, "part of the name")
    if term is None:
        return Proposal(None, "no match")
    if any(term in ancestors(own_term) for own_term in own_terms.values()):
        return Proposal(None, "too broad")
    return Proposal(None, reason, absent=True)


def _deepest(panel: Panel, matches: list[str]) -> str | None:
    """The most specific of these types or, if they part ways, the last type that they share."""
    paths = [panel.path(own) for own in matches]
    ends = [path for path in paths if not any(len(other) > len(path) and path[-1] in other for other in paths)]
    shared = [steps[0] for steps in zip(*ends, strict=False) if len(set(steps)) == 1]
    return shared[-1] if shared else None


def _words(name: str) -> frozenset[str]:
    """Without case, order, plural or filler. “Non-T” and “CD4- T” keep their negation within the word."""
    text = re.sub(r"\bnon[-_ ]?", "non", name.casefold())
    text = re.sub(r"(?<=\d)(-(?![a-bd-z])|[- ]neg(ative)?\b)", "negative ", text)
    text = re.sub(r"(?<=[a-z]{5})\d+\b", "", text)  # The numbers of clusters, as in “Astrocyte2”.
    found = (word.removesuffix("s") if len(word) > 2 else word for word in re.findall(r"[^\W_]+", text))
    words = {part for word in found for part in _SHORT_FORMS.get(word, word).split()}
    if "monocyte" in words:
        words = {_MONOCYTE_WORDS.get(word, word) for word in words}
    elif words & {"cd4", "cd8"} and not words & {"dendritic", "nk", "macrophage"}:
        words.add("t")
    return frozenset(words - _FILLERS)
