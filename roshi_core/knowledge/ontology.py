"""The Cell Ontology: names, synonyms and parents of its current terms."""

import gzip
import json
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

ONTOLOGY_FILE = Path(__file__).with_name("cell_ontology.json.gz")


class Term(NamedTuple):
    id: str
    name: str
    synonyms: list[str]
    parents: list[str]


@cache
def terms() -> dict[str, Term]:
    return {term: Term(term, *entry) for term, entry in json.loads(gzip.decompress(ONTOLOGY_FILE.read_bytes())).items()}


def name_of(term: str) -> str | None:
    """The name of an id such as `CL:0000084`, or None if it is not a current term."""
    return terms()[term].name if term in terms() else None


@cache
def ancestors(term: str) -> tuple[str, ...]:
    """The ids of all broader terms, nearest first, without the term itself."""
    found = [term] if term in terms() else []
    for step in found:
        found.extend(parent for parent in terms()[step].parents if parent not in found)
    return tuple(found[1:])


def _words(text: str) -> tuple[str, ...]:
    """Without case, punctuation or plural, so that “T-cells” and “T cell” are the same."""
    spelt = re.sub(r"(?<=\w)-(?!\w)", " negative", text.casefold().replace("+", " positive "))
    return tuple(word.removesuffix("s") if len(word) > 3 else word for word in re.findall(r"[^\W_]+", spelt))


@cache
def _wordings() -> list[tuple[tuple[str, ...], bool, Term]]:
    return [
        (_words(text), text != term.name, term) for term in terms().values() for text in (term.name, *term.synonyms)
    ]


def search(text: str, limit: int = 20) -> tuple[Term, ...]:
    """The term with this id, or those whose name or a synonym has words that start like these, closest first."""
    if term := terms().get(text.strip().upper().replace("_", ":")):
        return (term,)
    wanted = _words(text)
    hits = sorted(
        (words != wanted, len(set(wanted) - set(words)), len(words), is_synonym, term.id)
        for words, is_synonym, term in _wordings()
        if wanted and all(any(word.startswith(start) for word in words) for start in wanted)
    )
    return tuple(terms()[term] for term in dict.fromkeys(hit[-1] for hit in hits))[:limit]
