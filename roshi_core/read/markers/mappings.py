"""Types' names mapped to their genes: a dict, plain YAML, lists from a script in R or Python, or Garnett's rules."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any

from roshi_core.knowledge.genes.text import split_genes
from roshi_core.read.markers.columns import HEADINGS, simplified
from roshi_core.read.markers.lists import MarkerFile, MarkerList
from roshi_core.support.errors import InputError

_FOR = (*HEADINGS["gene"], "pos", "up", "high", "expressed")
_AGAINST = (*HEADINGS["negative"], "neg", "down", "low")
MAX_DEPTH = 20
_START = re.compile(r"""(=|<-)\s*(c|list|dict)\s*\(|(=|["']\s*:)\s*[\[({]|^\s*(list\(|\{)""")
_TOKEN = re.compile(r"""(#.*)|"([^"\n]*)"|'([^'\n]*)'|`([^`\n]*)`|(<-|[=:,()\[\]{}])|([^\s"'`=:,()\[\]{}#<$]+)""")
_CONSTRUCTORS = {"c", "list", "dict", "set", "tuple", "OrderedDict"}
Token = tuple[str, bool]
"""Its text, and whether it is punctuation."""
_GARNETT_RULE = re.compile(r"^[ \t]*([A-Za-z_][\w .]*?)[ \t]*:(?!//)", re.MULTILINE)


def read_mapping(mapping: Mapping[Any, Any], kind: str) -> MarkerFile:
    """A type maps to its genes, or to a mapping with “positive” and “negative” genes and subtypes."""
    if not mapping:
        raise InputError("The panel has no types. Give each type's name with a list of its genes.")
    return MarkerFile(kind, tuple(_lists(mapping, "")))


def _lists(mapping: Mapping[Any, Any], parent: str) -> Iterator[MarkerList]:
    for key, value in mapping.items():
        name, parts = str(key), value if isinstance(value, Mapping) else {"positive": value}
        markers: tuple[str, ...] = ()
        against: tuple[str, ...] = ()
        subtypes: dict[Any, Any] = {}
        for heading, part in parts.items():
            role = simplified(str(heading))
            if role in _FOR:
                markers += _genes(part, name)
            elif role in _AGAINST:
                against += _genes(part, name)
            else:
                subtypes |= dict(part) if role == "subtype" and isinstance(part, Mapping) else {heading: part}
        yield MarkerList(name, markers, against, parent)
        yield from _lists(subtypes, name)


def _genes(value: object, name: str) -> tuple[str, ...]:
    items = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if not all(isinstance(item, str | int) or item is None or item != item for item in items):
        raise InputError(f"The markers of “{name}” must be a list of genes.")
    # A set has no order, but the order of a list counts.
    return split_genes("\t".join((sorted if isinstance(value, set | frozenset) else list)(map(str, items))))


def read_literal(text: str) -> dict[str, Any] | None:
    """The lists in R's `list("T cell" = c("CD3D"))` or Python's dict, nested as written; else None. Nothing is run."""
    text = text.translate(str.maketrans("“”‘’", "\"\"''"))
    if not _START.search(text):
        return None
    text = re.sub(r"""[\w.]+\[+\s*(["'][^"'\n]*["'])\s*\]+(?=\s*(=|<-))|[\w.]+\$""", r"\1", text)  # x[["T"]] <-
    tokens = [(m[m.lastindex or 0], m.lastindex == 5) for m in _TOKEN.finditer(text) if m.lastindex != 1]
    found = _group(pairwise([*tokens, ("", True)]), 0)
    if isinstance(found, dict):
        found = {name: value for name, value in found.items() if value}
    # The name of the variable that holds all the lists is no type.
    if isinstance(found, dict) and len(found) == 1 and isinstance(inner := next(iter(found.values())), dict):
        found = inner
    return found if isinstance(found, dict) else None


def _group(tokens: Iterator[tuple[Token, Token]], depth: int) -> dict[str, Any] | list[str]:
    """Up to the bracket that closes this group."""
    if depth > MAX_DEPTH:
        raise InputError("The lists are nested too deeply to be read.")
    named: dict[str, Any] = {}
    plain: list[str] = []
    name = None
    for (text, is_mark), following in tokens:
        if is_mark and text in ")]}":
            if depth:
                break
        elif not is_mark and following in (("=", True), (":", True), ("<-", True)):
            name = text
        elif (text in "([{") if is_mark else not (text in _CONSTRUCTORS and following == ("(", True)):
            value = _group(tokens, depth + 1) if is_mark else [text]
            if name in named:
                raise InputError(f"“{name}” has two lists. Join them, or give one another name.")
            if name is not None:
                named[name], name = value, None
            elif isinstance(value, dict):
                named |= value
            else:
                plain += value
    else:
        if depth:
            raise InputError("A bracket in the lists is never closed. Copy them again, down to the last bracket.")
    if named and plain and depth:
        raise InputError(f"“{plain[0]}” stands in no type's list. Check the names and brackets around it.")
    return named or plain


def is_garnett(text: str) -> bool:
    return all(re.search(start, text, re.MULTILINE | re.IGNORECASE) for start in (r"^\s*>", r"^\s*(not )?expressed.*:"))


def read_garnett(text: str) -> MarkerFile:
    """Roshi ranks genes, so a limit from above makes a marker and one from below a negative marker."""
    lists, ignored = [], set()
    for block in re.split(r"(?m)^[ \t]*>", re.sub("#.*", "", text))[1:]:
        name, _, rest = block.partition("\n")
        parts = _GARNETT_RULE.split(rest)
        rules: dict[str, str] = {}
        for rule, value in zip(parts[1::2], parts[2::2], strict=True):
            rule = " ".join(rule.lower().split())
            rules[rule] = f"{rules.get(rule, '')} {value}"
        markers = _rule_genes(rules.pop("expressed", ""), rules.pop("expressed above", ""))
        against = _rule_genes(rules.pop("not expressed", ""), rules.pop("expressed below", ""))
        lists.append(MarkerList(name.strip(), markers, against, rules.pop("subtype of", "").strip()))
        ignored |= rules.keys() - {"references"}
    notes = (f"Roshi does not use these rules: {', '.join(sorted(ignored))}.",) if ignored else ()
    return MarkerFile("Garnett file", tuple(lists), notes=notes)


def _rule_genes(*rules: str) -> tuple[str, ...]:
    return tuple(word for word in split_genes(" ".join(rules)) if not re.fullmatch(r"[\d.]+", word))
