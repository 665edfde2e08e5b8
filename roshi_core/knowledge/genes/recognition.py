"""Tell the species from a file's gene names. Human and mouse symbols need no other species' tables."""

import re
from collections import Counter
from collections.abc import Iterable

from roshi_core.knowledge.genes.reference import current_symbols, former_symbols, ncbi_names, renamed_orthologues
from roshi_core.knowledge.genes.species import KNOWN_SPECIES, Species

ENSEMBL_ID = re.compile(r"ENS[A-Z]{0,4}G\d{11}|FBGN\d{7}|WBGENE\d{8}")
"""In upper case. Ensembl takes the ids of flies and worms from FlyBase and WormBase."""
_ID_STARTS: dict[str, Species] = {
    "ENSG": "human", "ENSMUSG": "mouse", "ENSRNOG": "rat", "ENSSSCG": "pig", "ENSMMUG": "macaque",
    "ENSMFAG": "macaque", "ENSDARG": "zebrafish",
}  # fmt: skip
# Vertebrates share most symbols with humans or mice, but name their MHC genes and unnamed loci in their own way.
_SPECIES_NAMES = re.compile(
    r"\n(?:(?P<rat>RT1[-.]|AABR0\d|RGD\d{6})|(?P<pig>SLA[-.][\dD])|(?P<macaque>MA(?:MU|FA)[-.][A-Z](?!S\d)))"
)
# C7H14orf93 is the human C14orf93 on an animal's chromosome 7, so these names differ between species.
_PLACED_NAME = re.compile(r"\n(C\w\w?H[\dXY]+ORF\d+)")
_MOUSE_LOCUS = re.compile(r"\n(?:\w{7}[A-Z]\d\dRIK|GM\d{4,5})(?=\n)")
MIN_UNKNOWN_NAMES = 20
"""Fewer unknown kinds of name than this may be antibodies, transgenes or controls."""
MIN_HIGHEST_ENTREZ_ID = 50_000
"""Any real set of genes has an id above this. Below it, row numbers pass for ids."""


def is_symbol(name: str) -> bool:
    """Of humans or mice."""
    key = name.upper()
    if key in current_symbols("human") or key in former_symbols() or key in renamed_orthologues("mouse", "human"):
        return True
    return _is_mouse_case(name) and key in current_symbols("mouse")


def species_of_id(gene_id: str) -> Species:
    return _ID_STARTS.get(gene_id.rstrip("0123456789"), "other")


def species_of_ids(ids: list[str], has_symbols: bool) -> Species | None:
    """Between human and mouse the symbols decide, if there are any: a file may have been translated."""
    sample = ids[:: len(ids) // 1000 + 1]
    for species, count in Counter(map(species_of_id, filter(None, sample))).most_common(1):
        if species not in ("human", "mouse"):
            # Ensembl leaves a part of these species' genes with only an id.
            return species if count > len(sample) / 100 else None
        if not has_symbols and count > len(sample) / 2:
            return species
    return None


def species_of_entrez_ids(sample: list[str]) -> Species | None:
    """None unless most of these names are Entrez ids of one species."""
    numbers = [name for name in sample if name.isdecimal()]
    if len(numbers) <= len(sample) / 2 or max(map(float, numbers)) < MIN_HIGHEST_ENTREZ_ID:
        return None
    fitting = (kind for kind in KNOWN_SPECIES if sum(map(ncbi_names(kind).__contains__, numbers)) > len(sample) / 2)
    return next(fitting, None)


def species_of_symbols(names: list[str], sample: list[str]) -> Species:
    """By the genes that only one species has, since files change letter case. Letter case settles a close call."""
    known = set(filter(is_symbol, sample))
    unknown = set(sample) - known
    if _kinds(unknown) >= max(MIN_UNKNOWN_NAMES, _kinds(known) / 3) or (not known and len(names) >= 1000):
        of_fish = {name for name in unknown if _is_of("zebrafish", name.upper())}
        if _kinds(of_fish) > _kinds(unknown) / 2:
            return "zebrafish"
        if _kinds(unknown) > _kinds(known):
            return "other"

    lines = "\n".join(["", *names, ""]).upper()
    named = Counter(found.lastgroup for found in _SPECIES_NAMES.finditer(lines))
    if species := next((species for species in KNOWN_SPECIES if named[species] > 1), None):
        return species
    if len(placed := _PLACED_NAME.findall(lines)) > 1:
        mammals: tuple[Species, ...] = ("macaque", "pig", "rat")
        fitting = (kind for kind in mammals if sum(_is_of(kind, name) for name in placed) > 0.8 * len(placed))
        return next(fitting, "other")
    keys = set(lines.split("\n"))
    mouse_only = renamed_orthologues("mouse", "human").keys() & keys
    mouse_only = mouse_only.difference(current_symbols("human"), former_symbols())
    human_only = renamed_orthologues("human", "mouse").keys() & keys
    lead = len(mouse_only) + len(_MOUSE_LOCUS.findall(lines)) - len(human_only)
    if abs(lead) > max(2, len(names) / 200):
        return "mouse" if lead > 0 else "human"
    return "mouse" if sum(map(_is_mouse_case, sample)) > len(sample) / 2 else "human"


def _is_of(species: Species, key: str) -> bool:
    return key in current_symbols(species) or (not key.isdecimal() and key in ncbi_names(species))


def _kinds(names: Iterable[str]) -> int:
    """Names that differ only in their numbers count once, as the thousands of unnamed loci in any genome do."""
    return len({re.sub(r"[\d\W_]+", "", name) for name in names})


def _is_mouse_case(name: str) -> bool:
    return name == name.capitalize() != name.upper() and "orf" not in name  # C1orf21 is human.
