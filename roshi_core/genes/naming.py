"""Work out how a file names its genes: symbols or ids, in which column, and of which species."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from roshi_core.errors import InputError
from roshi_core.genes.dates import genes_behind_date
from roshi_core.genes.reference import current_symbols, former_symbols, orthologues, symbols_by_id
from roshi_core.settings import Species

ENSEMBL_ID = re.compile(r"ENS[A-Z]{0,4}G\d{11}", re.IGNORECASE)
# Cell Ranger puts the genome before each name when a reference holds several; CEL-Seq puts the chromosome after.
_GENOME = re.compile(r"(?:(?P<human>GRCh3[78]|hg19|hg38|human)|GRCm3[89]|mm9|mm10|mm39|mouse)[-_]+", re.IGNORECASE)
_ID_STARTS: dict[Species, str] = {"human": "ENSG0", "mouse": "ENSMUSG0"}


@dataclass(frozen=True)
class Naming:
    species: Species
    symbols: list[str]
    """The file's symbols, freed of prefixes and dates. Where it has only an id, that gene's symbol."""
    ids: list[str]
    """Ensembl ids without their version, or empty text."""
    kind: str
    column: str | None


def known_share(names: Iterable[object]) -> float:
    """The share of these names that are human or mouse gene symbols, or Ensembl gene ids of any species."""
    texts = [str(name).strip() for name in names]
    sample = _without_genome(texts[:: len(texts) // 2000 + 1])
    return sum(_is_symbol(name) or bool(ENSEMBL_ID.search(name)) for name in sample) / max(len(sample), 1)


def read_naming(
    var: pd.DataFrame, totals: Callable[[], np.ndarray], species: Species | None, gene_column: str | None
) -> Naming:
    columns = {str(name): values for name, values in var.items()}
    if gene_column is not None and gene_column not in columns:
        raise InputError(
            f"The genes have no column “{gene_column}”. Their columns are: {', '.join(columns) or 'none'}."
        )
    columns = {
        name: values
        for name, values in columns.items()
        if not pd.api.types.is_numeric_dtype(values) or name == gene_column
    }
    names = _texts(var.index if gene_column is None else columns[gene_column])
    species = species or _species_of_genomes(names, totals)
    own = _without_genome(names, species)
    prefixed, own_ids = own != names, _ids(own)
    species = species or _species_of_ids(own_ids)

    column = gene_column
    if column is None and (found := _count_symbols(own)) < len(own) / 2:
        counts = {name: _count_symbols(_without_genome(_texts(values))) for name, values in columns.items()}
        column = max((name for name in counts if counts[name] > 2 * found), key=counts.__getitem__, default=None)
        if column is not None:
            names = _texts(columns[column])
            species = species or _species_of_genomes(names, totals)
            own = [name or fallback for name, fallback in zip(_without_genome(names, species), own, strict=True)]

    others = [var.index, *columns.values()]
    ids = own_ids if any(own_ids) else next((_ids(_texts(c)) for c in others if any(_ids(_texts(c[:50])))), own_ids)
    has_symbols = _count_symbols(own) > sum(map(bool, _ids(own)))
    species = species or (None if has_symbols else _species_of_ids(ids)) or _species_of_symbols(own)
    current = current_symbols(species)
    symbols = [
        name if name.upper() in current else _repaired(name, gene_id, species, has_symbols)
        for name, gene_id in zip(own, ids, strict=True)
    ]

    kind = "symbols" if has_symbols else "Ensembl ids" if any(ids) else "names that Roshi does not know"
    return Naming(species, symbols, ids, kind + (" with a genome prefix" if prefixed else ""), column)


def _texts(values: pd.Index | pd.Series) -> list[str]:
    return [str(value).strip() for value in np.where(pd.isna(values), "", np.asarray(values, object))]


def _ids(names: Sequence[str]) -> list[str]:
    return [found[0].upper() if len(name) > 14 and (found := ENSEMBL_ID.search(name)) else "" for name in names]


def _without_genome(names: list[str], species: Species | None = None) -> list[str]:
    """Genes of another species than the one given keep their prefix, so that no marker finds them."""

    def bare(name: str) -> str:
        genome = _GENOME.match(name)
        if genome and species in (None, "human" if genome["human"] else "mouse"):
            name = name[genome.end() :]
        return name.partition("__chr")[0]

    return [bare(name) if "_" in name or "-" in name else name for name in names]


def _is_symbol(name: str) -> bool:
    key = name.upper()
    return key in current_symbols("human") or key in current_symbols("mouse") or key in former_symbols()


def _count_symbols(names: list[str]) -> int:
    keys = set(map(str.upper, names))
    return max(len(current_symbols(species).keys() & keys) for species in _ID_STARTS)


def _species_of_genomes(names: list[str], totals: Callable[[], np.ndarray]) -> Species | None:
    """Of two genomes in one file, the one with more of the expression."""
    genomes = [_GENOME.match(name) if "_" in name or "-" in name else None for name in names]
    if sum(map(bool, genomes)) <= len(names) / 2:
        return None
    human = np.array([bool(genome and genome["human"]) for genome in genomes])
    mouse = np.array([bool(genome) for genome in genomes]) & ~human
    if human.any() and mouse.any():
        return "human" if totals()[human].sum() >= totals()[mouse].sum() else "mouse"
    return "human" if human.any() else "mouse"


def _species_of_ids(ids: list[str]) -> Species | None:
    joined = " ".join(ids)
    return next((species for species, start in _ID_STARTS.items() if joined.count(start) > len(ids) / 2), None)


def _species_of_symbols(names: list[str]) -> Species:
    """By the genes that only one species has, since files change letter case. Letter case settles a close call."""
    keys = set(map(str.upper, names))
    lead = len(current_symbols("mouse").keys() & keys) - len(current_symbols("human").keys() & keys)
    if abs(lead) > max(2, len(names) / 100):
        return "mouse" if lead > 0 else "human"
    return "mouse" if sum(name[:1].isupper() and not name.isupper() for name in names) > len(names) / 2 else "human"


def _repaired(name: str, gene_id: str, species: Species, has_symbols: bool) -> str:
    """The symbol for a name that is not a current one. An old symbol stays, as the user knows it."""
    dated = genes_behind_date(name.upper())
    if gene_id and (dated or not has_symbols or gene_id in name.upper()):
        return symbols_by_id(species).get(gene_id, name)
    if len(dated) == 1:
        return next(iter(orthologues(dated[0], species)), name)
    # R's make.names writes HLA-DRA as HLA.DRA.
    return current_symbols(species).get(name.upper().replace(".", "-"), name)
