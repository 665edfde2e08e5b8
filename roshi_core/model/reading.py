"""What was found in a file and what was chosen, as data that a screen or a command can show."""

import re
from dataclasses import dataclass
from typing import Literal

import pandas as pd

ValueKind = Literal["counts", "linear", "log", "centred", "scaled", "empty", "invalid"]

KIND_WORDS: dict[ValueKind, str] = {
    "counts": "raw counts",
    "linear": "normalised values",
    "log": "log-normalised values",
    "centred": "scaled values, centred on zero",
    "scaled": "values scaled gene by gene",
    "empty": "only zeros",
    "invalid": "missing or non-numeric values",
}
CELLS_PER_SAMPLE_AT_LEAST = 5
"""On average. In plate-based data, a column called “sample” often names the cell itself."""

_SAMPLE_WORDS = (
    "samplefile",  # Roshi's own, in an export of files that had a column “sample” already.
    "(bio)?sample|specimen",
    "origident",
    "donor|patient|subject|individual|ind|participant|mouse|animal",
    "library|channel",
    "batch",
)
"""The likeliest first. They are whole names, so that “sample_type” and “donor_age” are none."""


@dataclass(frozen=True)
class FoundMatrix:
    name: str
    cells: int
    genes: int
    kind: ValueKind

    @property
    def usable(self) -> bool:
        return self.kind in ("counts", "linear", "log")


@dataclass(frozen=True)
class Reading:
    """With several samples, `matrices`, `matrix` and the orientation are those of the first."""

    format: str = "AnnData"
    matrices: tuple[FoundMatrix, ...] = ()
    matrix: str = "X"
    """The name of the one that is used."""
    kind: ValueKind = "counts"
    """What that matrix holds as it is stored."""
    log_base: float | None = None
    total: float = 0.0
    """The sum of its RNA values as they are stored, over all samples."""
    transposed: bool = False
    """Whether the file has its cells where its format usually has genes. A table usually has a row per gene."""
    genes_in_rows: bool = False
    gene_columns: tuple[str, ...] = ()
    """The file's columns about genes that could name them."""
    gene_ids: str = "symbols"
    """What the file calls its genes by, in words."""
    two_genomes: bool = False
    """Whether the file has human and mouse genes, of which each cell kept those of its genome."""
    sample_column: str | None = None
    """The column of `obs` that says which file a cell came from, if there were several."""
    notes: tuple[str, ...] = ()
    """What the user should know about how the data was read, in plain text."""


def guess_sample_column(obs: pd.DataFrame) -> str | None:
    plain = {str(name): re.sub("[^a-z]", "", str(name).lower()) for name in obs}
    for words in _SAMPLE_WORDS:
        for name, letters in plain.items():
            is_named = re.fullmatch(f"({words})s?(id|uuid|ident|name|number|no|label|code)?", letters)
            if is_named and 2 <= obs[name].nunique() <= len(obs) / CELLS_PER_SAMPLE_AT_LEAST:
                return name
    return None
