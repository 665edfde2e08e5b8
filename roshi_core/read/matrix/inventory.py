"""What a file holds, in the one form that every format's reader gives."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from shlex import quote
from typing import Any

import numpy as np
import pandas as pd

from roshi_core.read.matrix.stored_matrix import Stored
from roshi_core.support.errors import InputError


class NoExpression(InputError):
    """The file is whole, but holds something else than gene expression. In a folder, it is passed over."""


class ChoiceNeeded(InputError):
    """The file can be read in several ways. `choices` says each in words, with the value of `option` that picks it."""

    def __init__(self, question: str, option: str = "", choices: Mapping[str, Any] | None = None) -> None:
        self.question, self.option, self.choices = question, option, choices or {}
        flags = {True: f"--{option}", False: f"--not-{option}"}
        ways = [
            f"{flags.get(value) or f'--{option} {quote(value)}'} ({words})" for words, value in self.choices.items()
        ]
        super().__init__(f"{question} Add {' or '.join(ways)}." if ways else question)


@dataclass(frozen=True)
class Sample:
    name: str
    path: Path
    kind: str
    """A key of `FORMATS`."""
    shown: str
    """The file's name, for messages."""
    names_files: tuple[Path, ...] = ()
    """For a Matrix Market file: those of its cells and genes."""
    places_file: Path | None = None
    """A spatial pipeline's, if the sample came as its folder."""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Axis:
    """The cells, or the genes."""

    table: pd.DataFrame
    """Its index holds the names."""
    arrays: Mapping[str, Any] = field(default_factory=dict)
    """Coordinates and other arrays with a row per name. They may be on disk."""
    distances: Stored | None = None
    chosen_from: int = 0
    """How many the file has, if these are only some."""

    @classmethod
    def named(cls, names: Iterable[Any]) -> Axis:
        return cls(pd.DataFrame(index=pd.Index(list(names), dtype=object)))

    @classmethod
    def numbered(cls, count: int) -> Axis:
        return cls.named(map(str, range(1, count + 1)))

    def __len__(self) -> int:
        return len(self.table)

    def take(self, positions: np.ndarray) -> Axis:
        if np.array_equal(positions, np.arange(len(self))):
            return self
        arrays = {name: array[positions] for name, array in self.arrays.items()}
        return Axis(self.table.iloc[positions], arrays, chosen_from=max(len(self), self.chosen_from))


@dataclass(frozen=True, eq=False)
class Matrix:
    layer: str
    values: Stored
    """Cells by features, if the file follows its format's convention."""
    cells: Axis
    genes: Axis
    assay: str = ""
    """What was measured, in formats that keep several kinds apart: `RNA`, `SCT`, `ADT`."""
    owner: str = ""
    """The object, sheet or genome that it belongs to, in files that hold several unrelated ones."""

    def __post_init__(self) -> None:
        if self.values.shape != (len(self.cells), len(self.genes)):
            cells, genes = self.values.shape
            raise InputError(
                f"The matrix has {cells:,} cells and {genes:,} genes, but there are names for {len(self.cells):,} "
                f"cells and {len(self.genes):,} genes. Check that the data is whole and from one sample."
            )

    @property
    def name(self) -> str:
        return "/".join(part for part in (self.owner, self.assay, self.layer) if part)

    def flipped(self) -> Matrix:
        return replace(self, values=self.values.T, cells=self.genes, genes=self.cells)


@dataclass(frozen=True, eq=False)
class Contents:
    format: str
    matrices: list[Matrix]
    genes_in_rows: bool = True
    """How the format usually lies."""
    either_way: bool = False
    """True if both orientations are common, so that the names have to decide."""
    notes: tuple[str, ...] = ()
    root: Any = None
    """The open file, if it is AnnData or MuData."""


def unique_names(names: Iterable[Any], taken: Iterable[str] = ()) -> list[str]:
    """The names as text, with ` (2)`, ` (3)` ... after repeats."""
    used, result = set(taken), []
    for name in map(str, names):
        new, count = name, 1
        while new in used:
            count += 1
            new = f"{name} ({count})"
        used.add(new)
        result.append(new)
    return result


def categorical(codes: np.ndarray, levels: Iterable[Any], ordered: bool = False) -> pd.Categorical:
    """Codes outside the levels are missing. Levels written by R may repeat or be missing themselves."""
    level_codes, categories = pd.factorize(pd.Index(list(levels)))
    codes = np.where((codes >= 0) & (codes < len(level_codes)), codes, -1).astype(np.int64)
    return pd.Categorical.from_codes(np.append(level_codes, -1)[codes], categories, ordered)
