"""Find the column of the data that a marker names."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from roshi_core.knowledge.genes.kinds import HOUSEKEEPING
from roshi_core.knowledge.genes.naming import GeneNames
from roshi_core.knowledge.genes.recognition import ENSEMBL_ID, species_of_id
from roshi_core.knowledge.genes.reference import (
    MAX_ORTHOLOGUES,
    aliases,
    current_symbols,
    former_symbols,
    ncbi_names,
    orthologues,
    symbols_by_id,
)
from roshi_core.knowledge.genes.species import RODENTS, SPECIES, Species
from roshi_core.knowledge.genes.spellings import as_symbol, genes_behind_date, merged_genes

MAX_RANK = 100
"""A number up to this in a marker list is more often a rank than an Entrez id, so the user is asked."""
_ORTHOLOGUE = {species: f"{species.capitalize()} orthologue" for species in SPECIES}


@dataclass(frozen=True)
class GeneMatch:
    marker: str
    column: int | None
    """None if the data has no such gene. Two markers may share a column."""
    substitution: str | None = None
    """Why the gene found has another name, in words for users. None for an exact match."""
    options: tuple[str, ...] = ()
    """The genes that an ambiguous name may mean. The user has to choose, so `column` is None."""
    antibody: str | None = None
    """The protein, if the marker names an antibody that the data has."""

    @property
    def is_found(self) -> bool:
        return self.column is not None or self.antibody is not None


class GeneIndex(GeneNames):
    """The genes of one dataset."""

    def match(self, markers: Iterable[str], *, old_symbols: bool = True) -> tuple[GeneMatch, ...]:
        """One match per marker, in order. Without `old_symbols`, no gene is found by an earlier name or a nickname."""
        return tuple(self._match(marker, old_symbols) for marker in markers)

    @cached_property
    def current_symbols(self) -> pd.Index:
        """Today's symbol for each column, in the data's species; the file's name for a gene that has none."""
        current, renamed = current_symbols(self.species), self._renamed
        return pd.Index([current.get(key) or renamed[column] for column, key in enumerate(self._keys)])

    @cached_property
    def human_symbols(self) -> pd.Index:
        """`current_symbols`, with an animal gene's human orthologue if it has one or a close pair. They may repeat."""
        if self.species == "human":
            return self.current_symbols
        found = ((symbol, orthologues(symbol, self.species, "human")) for symbol in self.current_symbols)
        return pd.Index([human[0] if 0 < len(human) <= MAX_ORTHOLOGUES else symbol for symbol, human in found])

    @cached_property
    def mitochondrial(self) -> np.ndarray:
        """Whether each column is a gene of the mitochondria. In most animals these have no prefix."""
        pattern = "MT-.*" if self.species in ("human", "mouse") else "MT[-:].*|ND[1-6]|ND4L|COX[123]|ATP[68]|CYTB"
        return np.asarray(self.symbols.str.upper().str.fullmatch(pattern), bool)

    @cached_property
    def housekeeping(self) -> np.ndarray:
        """Whether each column is a gene that is abundant in all cells, and so tells nothing about their type."""
        return np.asarray(self.symbols.str.fullmatch(HOUSEKEEPING, case=False), bool)

    @cached_property
    def _match(self) -> Callable[[str, bool], GeneMatch]:
        return lru_cache(maxsize=200_000)(self._find)

    @cached_property
    def _keys(self) -> list[str]:
        return list(map(str.upper, self._symbols))

    @cached_property
    def _renamed(self) -> dict[int, str]:
        """Today's symbol, or else the file's name, for each column whose name is not a current symbol."""
        current, by_id, former = current_symbols(self.species), symbols_by_id(self.species), former_symbols()

        def updated(key: str) -> str | None:
            if probe := merged_genes(key):
                return current.get(probe[0])
            human = (former[key],) if key in former else aliases(key) if self.species == "human" else ()
            found = orthologues(human[0], "human", self.species) if len(human) == 1 else ()
            return found[0] if len(found) == 1 and found[0].upper() not in self._by_symbol else None

        return {
            column: by_id.get(self._ids[column]) or updated(key) or self._symbols[column]
            for column, key in enumerate(self._keys)
            if key not in current
        }

    @cached_property
    def _by_symbol(self) -> dict[str, tuple[int, ...]]:
        return _positions(enumerate(self._keys))

    @cached_property
    def _by_current_symbol(self) -> dict[str, tuple[int, ...]]:
        return _positions(
            (column, gene)
            for column, symbol in self._renamed.items()
            for gene in merged_genes(self._keys[column]) or [symbol.upper()]
        )

    @cached_property
    def _by_id(self) -> dict[str, tuple[int, ...]]:
        return _positions(enumerate(self._ids))

    def _columns(self, symbol: str, old_symbols: bool) -> Sequence[int]:
        key = symbol.upper()
        return self._by_symbol.get(key) or (self._by_current_symbol.get(key, ()) if old_symbols else [])

    def _find(self, marker: str, old_symbols: bool) -> GeneMatch:
        name = marker.strip()
        if gene_id := ENSEMBL_ID.search(name.upper()):
            if columns := self._by_id.get(gene_id[0]):
                return self._choose(marker, columns, "Ensembl id")
        elif (columns := self._by_symbol.get(name.upper())) and len(genes_behind_date(name.upper())) < 2:
            if exact := [column for column in columns if self._symbols[column] == name]:
                return self._choose(marker, exact, None)
            if self.species == "other":
                # The fly's Dl and dl are two genes, and its cad is not the human CAD.
                return GeneMatch(marker, None, options=tuple(sorted({self._symbols[at] for at in columns})))
            translated = self.species in (*RODENTS, "zebrafish") and name.isupper()
            return self._choose(marker, columns, _ORTHOLOGUE[self.species] if translated else "Letter case")

        genes, reason, is_plain = self._meanings(name, old_symbols)
        columns = tuple(column for gene in genes for column in self._columns(gene, old_symbols))
        if not columns:
            return GeneMatch(marker, None)
        # That only one of several meanings was measured does not make it the one that the user meant.
        return self._choose(marker, columns, reason) if is_plain else GeneMatch(marker, None, options=genes)

    def _meanings(self, name: str, old_symbols: bool) -> tuple[tuple[str, ...], str, bool]:
        """The current symbols of the data's species that a name stands for, why, and whether that needs no asking."""
        key = name.upper()

        def in_species(
            symbols: Sequence[str], source: Species, reason: str, is_plain: bool = True
        ) -> tuple[tuple[str, ...], str, bool]:
            genes = tuple(dict.fromkeys(gene for one in symbols for gene in orthologues(one, source, self.species)))
            # Fish have copies of a gene under its name, such as prf1.1 to prf1.9.
            are_copies = self.species == "zebrafish" and all(gene.upper().startswith(key) for gene in genes)
            return genes, reason, is_plain and len(symbols) == 1 and (len(genes) <= MAX_ORTHOLOGUES or are_copies)

        if self.species != "human" and name.isupper() and key in current_symbols("human"):
            return in_species([key], "human", _ORTHOLOGUE[self.species])
        if key in current_symbols(self.species):
            return in_species([key], self.species, "The data uses an old symbol, or a probe for several genes")
        if gene_id := ENSEMBL_ID.search(key):
            source = species_of_id(gene_id[0])
            return in_species([symbols_by_id(source).get(gene_id[0], "")], source, "Ensembl id")
        if key.isdecimal() or self.species not in ("human", "mouse"):
            for source in (self.species, "human", "mouse") if key.isdecimal() else (self.species,):
                if symbol := ncbi_names(source).get(key.removeprefix("LOC")):
                    reason = "Entrez id" if key.isdecimal() else "Another name of the gene"
                    return in_species([symbol], source, reason, not key.isdecimal() or int(key) > MAX_RANK)
        if dated := genes_behind_date(key):
            return in_species(dated, "human", "A spreadsheet had turned it into a date")
        if key in current_symbols("human"):
            return in_species([key], "human", _ORTHOLOGUE[self.species])
        if key in current_symbols("mouse") and not (name.isupper() and aliases(key)):
            return in_species([key], "mouse", _ORTHOLOGUE[self.species])
        if key.replace(".", "-") in current_symbols(self.species):
            return in_species([key.replace(".", "-")], self.species, "A dot in place of a hyphen")
        # The aliases are human. Official symbols and CD numbers carry over to mice; nicknames such as Sca1 do not.
        # One without a digit is often a protein's name too: SMA is an alias of SMN1, but people mean ACTA2.
        is_specific = self.species == "human" and name != name.capitalize() and any(map(str.isdigit, name))
        carries_over = key in former_symbols() or bool(re.fullmatch(r"CD\d+[A-Z]?", key))
        meanings = aliases(key) if old_symbols else ()
        if not meanings and (spelt := as_symbol(name)) != key:
            has_greek = spelt != key.replace("-", "")
            if spelt in current_symbols("human") or spelt in former_symbols() or (has_greek and aliases(spelt)):
                genes, _, is_plain = self._meanings(spelt, old_symbols)
                return genes, "The protein's name", is_plain
        return in_species(meanings, "human", "Old symbol or alias", is_specific or carries_over)

    def _choose(self, marker: str, columns: Sequence[int], reason: str | None) -> GeneMatch:
        if len(columns) == 1:
            return GeneMatch(marker, columns[0], reason)
        totals = self._totals()
        best = min(columns, key=lambda column: (-totals[column], self._symbols[column], self._ids[column]))
        return GeneMatch(marker, best, f"{reason or 'Repeated in the data'}: the most expressed of {len(columns)}")


def _positions(keys: Iterable[tuple[int, str]]) -> dict[str, tuple[int, ...]]:
    positions: dict[str, tuple[int, ...]] = {}
    for column, key in keys:
        if key:
            positions[key] = (*positions[key], column) if key in positions else (column,)
    return positions
