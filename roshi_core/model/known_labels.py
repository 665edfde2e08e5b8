"""Labels from elsewhere that Roshi's are compared with. They never change a label."""

from collections.abc import Sequence
from itertools import compress
from typing import Self

from pydantic import model_validator

from roshi_core.model.decisions import NamedCells
from roshi_core.model.settings import Value


class LabelTable(NamedCells):
    """The labels of a file that the user gave, so that the work does not need that file again."""

    name: str
    columns: tuple[tuple[str, tuple[str, ...]], ...]
    """Each heading with a label for each of `cells`, which is empty where the file has none."""

    @model_validator(mode="after")
    def _a_label_per_cell(self) -> Self:
        if any(len(labels) != len(self.cells) for _, labels in self.columns):
            raise ValueError("each column must have one label for each cell")
        return self

    @property
    def headings(self) -> list[str]:
        """The columns' names as they are offered beside those of the dataset."""
        return [f"{heading} (your file)" for heading, _ in self.columns]

    def keeping(self, kept: Sequence[bool]) -> Self:
        if all(kept):
            return self
        columns = [(heading, tuple(compress(labels, kept))) for heading, labels in self.columns]
        return self.replace(cells=tuple(compress(self.cells, kept)), columns=columns)


class Match(Value):
    """The user's choice of what one name in a column of known labels means."""

    column: str
    name: str
    cell_type: str | None = None
    absent: bool = False
    """Without a `cell_type`: whether it is a type that the panel lacks. Otherwise its cells are left out."""


class KnownLabels(Value):
    column: str | None = None
    """Of the dataset, of a result or of `table`. None takes the dataset's likeliest."""
    table: LabelTable | None = None
    matches: tuple[Match, ...] = ()

    def with_match(self, match: Match) -> Self:
        return self.replace(matches=tuple({(m.column, m.name): m for m in (*self.matches, match)}.values()))
