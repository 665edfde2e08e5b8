"""Find the column of the data that a marker names."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from roshi_core.settings import Species


@dataclass(frozen=True)
class GeneMatch:
    marker: str
    column: int | None
    """None if the data has no such gene."""
    substitution: str | None = None
    """Why the gene found has another name, in words for users. None for an exact match."""
    options: tuple[str, ...] = ()
    """The genes that an ambiguous name may mean. The user has to choose, so `column` is None."""


class GeneIndex:
    """The genes of one dataset.

    `var` has the file's gene names as its index, and its other columns about genes. `totals` gives each gene's sum
    over all cells, and is called only to choose among columns that share a symbol.
    """

    def __init__(
        self,
        var: pd.DataFrame,
        totals: Callable[[], np.ndarray],
        *,
        species: Species | None = None,
        gene_column: str | None = None,
    ) -> None:
        self.names: pd.Index = var.index.astype(str)
        """As in the file."""
        self.symbols: pd.Index = self.names
        """What to show to users: a symbol wherever one is known."""
        self.species: Species = species or "human"
        self._columns = {symbol.upper(): column for column, symbol in enumerate(self.symbols)}

    def match(self, markers: Iterable[str], *, old_symbols: bool = True) -> tuple[GeneMatch, ...]:
        """One match per marker, in order."""
        return tuple(GeneMatch(marker, self._columns.get(marker.upper())) for marker in markers)
