"""The bundled gene tables, each read when it is first needed. Names are looked up in upper case."""

import gzip
from bisect import bisect_left, bisect_right
from functools import cache
from pathlib import Path

from roshi_core.knowledge.genes.species import Species

TABLES = Path(__file__).with_name("tables")
MAX_ORTHOLOGUES = 2
"""Of this many, such as Ins1 and Ins2, the more expressed one is taken. Larger families differ in what they mark."""


@cache
def _pairs(table: str) -> tuple[list[str], list[str]]:
    """The two columns of a table. Splitting is several times as fast as a CSV parser."""
    if table.startswith("other_"):
        return [], []
    fields = gzip.decompress((TABLES / f"{table}.tsv.gz").read_bytes()).decode().replace("\n", "\t").split("\t")
    return fields[2:-1:2], fields[3::2]


@cache
def symbols_by_id(species: Species) -> dict[str, str]:
    return dict(zip(*_pairs(f"{species}_ids"), strict=True))


@cache
def ncbi_names(species: Species) -> dict[str, str]:
    """The symbol for an Entrez id and, beyond humans and mice, for a name that only Ensembl gives a gene."""
    return dict(zip(*_pairs(f"{species}_ncbi"), strict=True))


@cache
def current_symbols(species: Species) -> dict[str, str]:
    """Each current symbol as it is properly written."""
    symbols = _pairs(f"{species}_ids")[1]
    return dict(zip(map(str.upper, symbols), symbols, strict=True))


@cache
def former_symbols() -> dict[str, str]:
    """Today's symbol for a human gene's earlier official one."""
    return dict(zip(*_pairs("former_symbols"), strict=True))


def aliases(name: str) -> tuple[str, ...]:
    """The human genes that an earlier symbol or a nickname may mean. None for a current symbol."""
    names, symbols = _pairs("aliases")  # Sorted by name, which spares building a dict.
    first = bisect_left(names, name)
    return tuple(symbols[first : bisect_right(names, name, first)]) if name in names[first : first + 1] else ()


@cache
def renamed_orthologues(source: Species, target: Species) -> dict[str, tuple[str, ...]]:
    """Between humans and one other species, for the genes without a namesake: ZNF12 gives Zfp12."""
    pairs = _pairs(f"{target}_orthologues") if source == "human" else _pairs(f"{source}_orthologues")[::-1]
    found: dict[str, tuple[str, ...]] = {}
    for name, symbol in zip(map(str.upper, pairs[0]), pairs[1], strict=True):
        found[name] = (*found[name], symbol) if name in found else (symbol,)
    return found


def orthologues(symbol: str, source: Species, target: Species) -> tuple[str, ...]:
    """The genes of `target` that correspond to a gene of `source`: its namesake, or else by way of the human gene."""
    if "other" in (source, target):
        return ()
    namesake = current_symbols(target).get(symbol.upper())
    if source == "human" and target not in ("human", "mouse"):
        # Rhesus and crab-eating macaques share their tables, and one has MAMU-DRA where the other has HLA-DRA.
        return tuple(filter(None, (namesake, *renamed_orthologues(source, target).get(symbol.upper(), ()))))
    if namesake or source == target:
        return (namesake,) if namesake else ()
    if "human" in (source, target):
        return renamed_orthologues(source, target).get(symbol.upper(), ())
    found = (gene for human in orthologues(symbol, source, "human") for gene in orthologues(human, "human", target))
    return tuple(dict.fromkeys(found))
