"""Which term of the Cell Ontology a label in someone else's words means, and where that term stands in the atlas."""

import re
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from roshi_core.knowledge import ontology
from roshi_core.knowledge.atlas import EVERYWHERE, AtlasType, atlas_types
from roshi_core.knowledge.label_words import EITHER, words_in_order, words_of

Words = frozenset[str]
_NOT_ONE_TYPE = re.compile(r"doublet|multiplet|\b(cluster|group|sample|patient|tumou?r)[\W_]*[a-z]$", re.IGNORECASE)
# Where cells come from: “monocyte-derived”, “T.cells_melanoma”, and “tPlasma” or “bNK” for tumour and blood.
_ORIGIN = re.compile(r"[^\W_]+[- _](?i:derived|associated)\b|(?<=.)[ _(](?i:melanoma)|^[tb](?=p?[A-Z])")
_FORERUNNERS = {"progenitor", "precursor", "stem"}
_LINEAGE_LETTERS = {"t", "b", "nk"}
_SHORT = 4
"""A form of up to this many letters means other things in other fields."""


class _Wording(NamedTuple):
    term: str
    tissues: tuple[str, ...]
    is_name: bool
    """Whether it is the type's name in the atlas, and not one of its other names."""

    def fits(self, tissues: Collection[str]) -> bool:
        return not tissues or EVERYWHERE in self.tissues or any(tissue in self.tissues for tissue in tissues)

    def settles(self, broader: str, tissues: Collection[str]) -> bool:
        """Whether it overrules the ontology's term of the same words, as “acinar cell” does in the pancreas."""
        if EVERYWHERE in self.tissues:
            return self.is_name
        return bool(tissues) and self.fits(tissues) and (self.is_name or broader in ontology.ancestors(self.term))


def term_named(label: str, tissues: Collection[str] = ()) -> str | None:
    """The term of which the label is an id, a name or a usual short form: “B cells”, “gdT”, “Brush cell (Tuft cell)”.

    `tissues`, as the atlas names them, settle a name that several organs use, such as “acinar cell”.
    """
    if written := re.search(r"CL[:_](\d{7})", label, re.IGNORECASE):
        return f"CL:{written[1]}" if ontology.name_of(f"CL:{written[1]}") else None
    if term := _whole(words_of(label), tissues):
        return term
    outer = _whole(words_of(re.sub(r"\(.*?\)", " ", label)), tissues)
    inner = (_whole(words_of(text), tissues) for text in re.findall(r"\((.*?)\)", label))
    return next((term for term in inner if term and outer in kinds_of(term)), outer)


def term_of(label: str, tissues: Collection[str] = ()) -> str | None:
    """The most specific term that surely holds the label's cells: T cell for “Stressed T”, lymphocyte for “T/NK”."""
    if term := term_named(label, tissues):
        return term
    if _NOT_ONE_TYPE.search(label.strip()):
        return None
    words = words_in_order(_ORIGIN.sub(" ", label))
    parts = [frozenset(part.split()) for part in " ".join(words).split(f" {EITHER} ")]
    # The last word serves all parts of “naive/memory B”.
    terms = [_within(part, tissues) or _within(part | {*words[-1:]}, tissues) for part in parts]
    return _shared(filter(None, terms)) if all(terms) else None


@lru_cache(maxsize=10_000)
def atlas_path(term: str) -> tuple[AtlasType, ...]:
    """From the first level down to the deepest type of the atlas that holds the term's cells. Empty if none does."""
    types = atlas_types()
    by_term = _types_by_term()
    held = [term] if term in by_term else [kind for kind in ontology.ancestors(term) if kind in by_term]
    nearest = [by_term[kind] for kind in held if not any(kind in ontology.ancestors(other) for other in held)]
    paths = []
    for cell_type in nearest:
        paths.append(path := [cell_type])
        while path[0].parent:
            path.insert(0, types[path[0].parent])
    return tuple(steps[0] for steps in zip(*paths, strict=False) if len({step.name for step in steps}) == 1)


def kinds_of(term: str) -> tuple[str, ...]:
    """The term and all that hold its cells, by the ontology or by the atlas, to which plasmablasts are plasma cells."""
    above = (step.ontology_id for step in reversed(atlas_path(term)))
    return tuple(dict.fromkeys((term, *ontology.ancestors(term), *above)))


def _whole(words: Words, tissues: Collection[str]) -> str | None:
    in_atlas = _atlas_wordings().get(words, [])
    local = [wording.term for wording in in_atlas if wording.fits(tissues)]
    official = _ontology_wordings(synonyms=False).get(words)
    if official:
        return next((wording.term for wording in in_atlas if wording.settles(official, tissues)), official)
    if in_atlas and (local or not _is_short(words)):
        return (local or [in_atlas[0].term])[0]
    return None if _is_short(words) else _ontology_wordings(synonyms=True).get(words)


def _within(words: Words, tissues: Collection[str]) -> str | None:
    """By the longest names all of whose words are among these."""
    words |= {part for word in words if (bare := re.fullmatch(r"(\D{3,})\d+", word)) for part in words_of(bare[1])}
    found = {
        name: term
        for word in words
        for name in _names_by_word().get(word, ())
        if name <= words and (term := _whole(name, tissues)) and _may_be_a_part(name, tissues)
    }
    found = {name: term for name, term in found.items() if atlas_path(term)} or found
    longest = {name: term for name, term in found.items() if not any(name < other for other in found)}
    if words & _FORERUNNERS - {word for name in longest for word in name}:
        return None  # An osteoclast's precursor is no osteoclast.
    spelt_out = [term for name, term in longest.items() if not _is_short(name)]
    # A short form counts only if it agrees with what is spelt out.
    short = [t for name, t in longest.items() if _is_short(name) and all(o in kinds_of(t) for o in spelt_out)]
    terms = {*spelt_out, *short}
    return _shared(term for term in terms if not any(term in kinds_of(other)[1:] for other in terms))


def _may_be_a_part(name: Words, tissues: Collection[str]) -> bool:
    if name <= _FORERUNNERS or (_is_short(name) and len(min(name)) < 3):
        return False
    return name not in _atlas_wordings() or any(wording.fits(tissues) for wording in _atlas_wordings()[name])


def _is_short(words: Words) -> bool:
    return len(words) == 1 and len(min(words)) <= _SHORT and not words <= _LINEAGE_LETTERS


def _shared(terms: Iterable[str]) -> str | None:
    """The most specific term that holds all of these, unless it says no more than “cell”."""
    kinds = [kinds_of(term) for term in sorted(set(terms))]
    if len(kinds) < 2:
        return kinds[0][0] if kinds else None
    common = [term for term in kinds[0] if all(term in others for others in kinds)]
    best = max(common, key=lambda term: (len(atlas_path(term)), len(ontology.ancestors(term))), default=None)
    return best if best and (atlas_path(best) or len(ontology.ancestors(best)) > 3) else None


@cache
def _types_by_term() -> dict[str, AtlasType]:
    """Each type under its own id, and under the ids of its other names, unless those hold types of the atlas."""
    type_of_term = {cell_type.ontology_id: cell_type for cell_type in reversed(list(atlas_types().values()))}
    broad = {above for term in type_of_term for above in ontology.ancestors(term)}
    others = {
        term: cell_type
        for cell_type in type_of_term.values()
        for name in cell_type.also_called
        if (term := _ontology_wordings(synonyms=False).get(words_of(name))) and term not in broad
    }
    return others | type_of_term


@cache
def _atlas_wordings() -> dict[Words, list[_Wording]]:
    types = atlas_types().values()
    wordings: dict[Words, list[_Wording]] = {}
    for name, cell_type in [*((t.name, t) for t in types), *((name, t) for t in types for name in t.also_called)]:
        wordings.setdefault(words_of(name), []).append(
            _Wording(cell_type.ontology_id, cell_type.tissues, name == cell_type.name)
        )
    return wordings


@cache
def _ontology_wordings(*, synonyms: bool) -> dict[Words, str | None]:
    """None for words that several terms share, unless one of those holds the others."""
    found: dict[Words, set[str]] = {}
    for term in ontology.terms().values():
        for text in term.synonyms if synonyms else (term.name,):
            found.setdefault(words_of(text), set()).add(term.id)
    return {
        words: next((one for one in ids if all(one in ontology.ancestors(other) for other in ids - {one})), None)
        for words, ids in found.items()
        if words
    }


@cache
def _names_by_word() -> dict[str, list[Words]]:
    names: dict[str, list[Words]] = {}
    for name in filter(None, {*_atlas_wordings(), *_ontology_wordings(synonyms=False)}):
        names.setdefault(min(name), []).append(name)
    return names
