"""Where a label belongs in a tree of types. Every placing of a name or an ontology id comes here."""

from collections.abc import Iterable
from operator import eq
from typing import NamedTuple

from roshi_core.knowledge.label_words import words_of
from roshi_core.knowledge.labels import atlas_path, kinds_of, term_of
from roshi_core.model.panel import Panel


class Place(NamedTuple):
    cell_type: str | None
    """The most specific type of which the label is a kind. None if it is a kind of none."""
    by_words: bool = False


def place_label(panel: Panel, name: str = "", term: str | None = None) -> Place:
    """By the label's Cell Ontology id or else the term that its name means, and by the types' names that it holds.

    A given id is trusted. A term that was read from the name gives way to a subtype that the name spells out, since
    the ontology may have no term for it.
    """
    meant = term or (term_of(name) if name else None)
    # A subtype that repeats its parent's id, such as a state, says nothing more about the term.
    telling = (t for t in panel.types if t.parent is None or t.ontology_id != panel.ontology_id(t.parent))
    by_term = place_term(panel, meant, [(t.ontology_id, t.name) for t in telling]) if meant else None
    words = words_of(name)
    by_words = _deepest(panel, [other for other in panel.names if words >= words_of(other) > set()]) if words else None
    if by_words and (not by_term or (not term and by_term in panel.path(by_words)[:-1])):
        return Place(by_words, by_words=True)
    return Place(by_term)


def place_term(panel: Panel, term: str, claims: Iterable[tuple[str | None, str]]) -> str | None:
    """The type that claims the nearest id which holds the term's cells. `claims` are pairs of an id and a type.

    The ontology calls a delta cell a neuron too, so an id that the atlas has on another branch does not count.
    """
    kinds, path = kinds_of(term), atlas_path(term)
    held = [(kind, name) for kind, name in claims if kind and kind in kinds and all(map(eq, atlas_path(kind), path))]
    broader = {above for kind, _ in held for above in kinds_of(kind)[1:]}
    return _deepest(panel, [name for kind, name in held if kind not in broader])


def _deepest(panel: Panel, matches: list[str]) -> str | None:
    """The most specific of these types or, if they part ways, the last type that they share."""
    paths = [panel.path(name) for name in matches]
    ends = [path for path in paths if not any(len(other) > len(path) and path[-1] in other for other in paths)]
    shared = [steps[0] for steps in zip(*ends, strict=False) if len(set(steps)) == 1]
    return shared[-1] if shared else None
