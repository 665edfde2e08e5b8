"""Work out how a file names its genes: symbols or ids, in which column, and of which species."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from roshi_core.knowledge.genes.recognition import (
    ENSEMBL_ID,
    is_symbol,
    species_of_entrez_ids,
    species_of_ids,
    species_of_symbols,
)
from roshi_core.knowledge.genes.reference import (
    MAX_ORTHOLOGUES,
    current_symbols,
    ncbi_names,
    orthologues,
    symbols_by_id,
)
from roshi_core.knowledge.genes.species import Species
from roshi_core.knowledge.genes.spellings import genes_behind_date
from roshi_core.support.errors import InputError

_HUMAN, _MOUSE = "GRCh3[78]|hg19|hg38", "GRCm3[89]|mm9|mm10|mm39"
# Where a reference holds several genomes, Cell Ranger puts one before each name, and Parse after it.
_GENOME = re.compile(
    rf"^(?:(?P<human>{_HUMAN}|human)|{_MOUSE}|mouse)[-_]+|[-_](?:(?P<human_after>{_HUMAN})|{_MOUSE})$", re.IGNORECASE
)
# CEL-Seq adds the chromosome, and BD Rhapsody the transcript. R and Seurat turn its bars into dots and hyphens.
_SUFFIX = re.compile(r"__chr.*|[-|.](?:[NX][MR][-_.]\d{6}|ENS[A-Z]*T\d{11}).*")


def known_share(names: Iterable[object]) -> float:
    """The share of these names that are human or mouse symbols, Ensembl ids of any species, or a set of Entrez ids."""
    sample = _bare(_sample(pd.Index(list(names), dtype=object)))
    return _share(sample, str.isdecimal if species_of_entrez_ids(sample) else is_gene)


def is_gene(name: str) -> bool:
    return is_symbol(name) or _is_id(name)


class GeneNames:
    """`var` has the file's gene names as its index, and its other columns about genes. `totals` gives each gene's sum
    over all cells, and is called only to choose among genomes or columns that fit equally well."""

    def __init__(
        self,
        var: pd.DataFrame,
        totals: Callable[[], np.ndarray],
        species: Species | None = None,
        gene_column: str | None = None,
    ) -> None:
        self.var, self.names, self._totals = var, var.index.astype(str), cache(totals)
        self.gene_column = _symbol_column(var, gene_column)
        """The column of `var` that the symbols come from; None for its index, which `names` has as in the file."""
        columns, names = text_columns(var), _texts(var.index)
        if self.gene_column is not None:
            names = [name or fallback for name, fallback in zip(_texts(columns[self.gene_column]), names, strict=True)]
        bare = _bare(names)
        with_ids = (values for values in (var.index, *columns.values()) if _share(_sample(values), _is_id) > 0.5)
        self._ids = ids = _ids(_texts(next(with_ids, pd.Index(bare))))
        """Ensembl ids without their version, or empty text."""
        genomes = _genomes(names if bare != names else [""] * len(names), ids)
        self.genomes = np.array(genomes, object)
        """Each gene's species if the file marks it, as that of a xenograft does. Otherwise empty text."""

        sample = _sample(pd.Index(bare))
        has_symbols = _share(sample, is_symbol) > _share(sample, _is_id)
        numbered = species_of_entrez_ids(sample)
        species = species or _species_of_genomes(genomes, self._totals) or numbered
        self.species: Species = species or species_of_ids(ids, has_symbols) or species_of_symbols(bare, sample)
        current = current_symbols(self.species)

        def symbol(name: str, gene_id: str, genome: Any) -> str:
            if genome and genome != self.species:
                name = symbols_by_id(genome).get(gene_id, name)
                found = orthologues(name, genome, self.species)
                return found[0] if 0 < len(found) <= MAX_ORTHOLOGUES else name
            return name if name.upper() in current else _repaired(name, gene_id, self.species, has_symbols)

        symbols = list(map(symbol, bare, ids, genomes))
        self._symbols = [ncbi_names(self.species).get(name, name) for name in symbols] if numbered else symbols
        self.symbols: pd.Index = pd.Index(self._symbols)
        """What to show to users: freed of prefixes and dates, and a symbol wherever one is known. They may repeat."""
        kind = "symbols" if has_symbols else "Ensembl ids" if any(ids) else "names that Roshi does not know"
        self.id_kind = ("Entrez ids" if numbered else kind) + " with a prefix or suffix" * (bare != names)
        """Which kind of names the symbols come from, in words for users."""


def text_columns(table: pd.DataFrame) -> dict[str, pd.Series]:
    """The columns that could hold names."""
    return {str(name): values for name, values in table.items() if not pd.api.types.is_numeric_dtype(values)}


def _symbol_column(var: pd.DataFrame, chosen: str | None) -> str | None:
    """The user's choice, or else the column with the most symbols, if it has far more than the index."""
    columns = text_columns(var)
    if chosen in columns:
        return chosen
    if chosen is not None:
        choices = ", ".join(columns) or "none"
        raise InputError(f"The genes have no column of names called “{chosen}”. Their columns are: {choices}.")

    def share(values: pd.Index | pd.Series) -> float:
        sample = _bare(_sample(values))
        return sum(map(is_symbol, set(sample))) / max(len(sample), 1)

    in_index = share(var.index)
    shares = {name: share(values) for name, values in columns.items()} if in_index < 0.5 else {}
    return max((name for name in shares if shares[name] > 2 * in_index), key=shares.__getitem__, default=None)


def _sample(values: pd.Index | pd.Series) -> list[str]:
    return _texts(values.take(range(0, len(values), len(values) // 1000 + 1)))


def _share(names: list[str], test: Callable[[str], object]) -> float:
    return sum(map(bool, map(test, names))) / max(len(names), 1)


def _texts(values: pd.Index | pd.Series) -> list[str]:
    return list(map(str.strip, map(str, np.where(pd.isna(values), "", np.asarray(values, object)).tolist())))


def _ids(names: list[str]) -> list[str]:
    return [found[0] if found else "" for found in map(ENSEMBL_ID.search, map(str.upper, names))]


def _bare(names: list[str]) -> list[str]:
    affixed = any(_GENOME.search(name) or _SUFFIX.search(name) for name in names[:: len(names) // 1000 + 1])
    return [_SUFFIX.sub("", _GENOME.sub("", name)) for name in names] if affixed else names


def _is_id(name: str) -> bool:
    return bool(ENSEMBL_ID.search(name.upper()))


def _genomes(names: list[str], ids: list[str]) -> list[str]:
    """Each gene's genome, if most names say it or if many ids are of humans and many of mice."""
    if _share(_sample(pd.Index(names)), _GENOME.search) > 0.5:
        return [("human" if found.lastgroup else "mouse") if found else "" for found in map(_GENOME.search, names)]
    by_id = ["human" if name.startswith("ENSG0") else "mouse" if name.startswith("ENSMUSG") else "" for name in ids]
    return by_id if min(by_id.count("human"), by_id.count("mouse")) > len(ids) / 20 else [""] * len(ids)


def _species_of_genomes(genomes: list[str], totals: Callable[[], np.ndarray]) -> Species | None:
    """Of two genomes in one file, the one with more of the expression."""
    if "human" in genomes and "mouse" in genomes:
        human, mouse = (totals()[np.array(genomes) == genome].sum() for genome in ("human", "mouse"))
        return "human" if human >= mouse else "mouse"
    return "human" if "human" in genomes else "mouse" if "mouse" in genomes else None


def _repaired(name: str, gene_id: str, species: Species, has_symbols: bool) -> str:
    """The symbol for a name that is not a current one. An old symbol stays, as the user knows it."""
    key = name.upper()
    if species not in ("human", "mouse") and (symbol := ncbi_names(species).get(key.removeprefix("LOC"))):
        # NCBI calls a gene without a symbol LOC and its Entrez id. A bare number may be only a row's.
        return name if key.isdecimal() else symbol
    dated = genes_behind_date(key)
    if gene_id and (dated or not has_symbols or gene_id in key):
        return symbols_by_id(species).get(gene_id, name)
    if len(dated) == 1:
        return next(iter(orthologues(dated[0], "human", species)), name)
    # R's make.names writes HLA-DRA as HLA.DRA.
    return current_symbols(species).get(key.replace(".", "-"), name)
