"""The parts of a recipe that name cells: decisions over and above the marker method, foci and known labels.

Decisions are layers, and none erases another. From the strongest down, a cell shows:

1. `filtered`, if it fails a quality filter or is set aside;
2. the user's own label;
3. the label that was taken last from another method;
4. the marker method's label.

Taking a layer off brings back what lies under it. `layers.py` applies them to a dataset.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import Any, Literal, Self, TypeVar

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from roshi_core.model.settings import NeighbourSettings, Value

Giver = Literal["user", "classifier", "copy_number", "doublet_check", "earlier_work"]
Reason = Literal["doublet", "low quality"]

GIVER_NAMES: dict[Giver, str] = {
    "user": "you",
    "classifier": "the immune classifier",
    "copy_number": "the copy-number check",
    "doublet_check": "the doublet check",
    "earlier_work": "a reference",
}
_REASONS: dict[str, Reason] = {"doublet": "doublet", "doublets": "doublet", "low quality": "low quality"}
MAX_FOCUS_NAME = 60
MIN_FOCUS_CELLS = 10


class NamedCells(Value):
    """A part of a recipe that is about particular cells."""

    cells: tuple[str, ...]
    """From `Dataset.keys_of`, so that it follows cells and not positions."""

    @model_serializer(mode="wrap")
    def _long_lists_last(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """In a recipe file, what was decided then stands before the thousands of cells that it is about."""
        return dict(sorted(dump(self).items(), key=lambda field: isinstance(field[1], list | tuple)))

    def keeping(self, kept: Sequence[bool]) -> Self:
        """This, for only the cells for which `kept` is true."""
        return self.replace(cells=tuple(compress(self.cells, kept)))

    def with_cells_renamed(self, keys: Mapping[str, str]) -> Self:
        cells = tuple(keys.get(cell, cell) for cell in self.cells)
        return self if cells == self.cells else self.replace(cells=cells)


class GivenLabel(NamedCells):
    """A label that the marker method did not give. It need not be a type of the panel."""

    label: str
    given_by: Giver = "user"
    confidence: tuple[float, ...] = ()
    """The giver's own, for each of `cells`. Empty for the user, who counts as certain, and if the giver has none."""
    taken_from: str | None = None
    """The `Result.key` that it was taken from, so that a later result can be told from that one."""
    ontology_id: str | None = None
    parent: str | None = None
    """The type that it is a kind of, or `FIRST_LEVEL`, while it is no type of the panel. None leaves that to its id."""

    @model_validator(mode="after")
    def _a_confidence_per_cell(self) -> Self:
        if self.confidence and len(self.confidence) != len(self.cells):
            raise ValueError("there must be one confidence for each cell")
        return self

    def keeping(self, kept: Sequence[bool]) -> Self:
        return self.replace(cells=tuple(compress(self.cells, kept)), confidence=tuple(compress(self.confidence, kept)))


class SetAside(NamedCells):
    """Cells that are of no type. They leave counts, tests and figures, but stay in the neighbour graph."""

    reason: Reason
    given_by: Giver = "user"
    taken_from: str | None = None
    methods: str | None = None
    """How the giver found them, in sentences for a paper. A recipe carries no result that could say so."""


class CellGroup(NamedCells):
    """A population that the user made by merging or splitting. It takes its cells from those found in the data."""


Decision = TypeVar("Decision", GivenLabel, SetAside)
Named = TypeVar("Named", bound=NamedCells)


def reason_named(label: str) -> Reason | None:
    """The reason to set cells aside that this label stands for, as “Doublet” does."""
    return _REASONS.get(label.strip().casefold().replace("-", " ").replace("_", " "))


def without_cells(parts: Iterable[Named], cells: Iterable[str]) -> list[Named]:
    """A part that is left with no cell goes."""
    removed = set(cells)
    left = (p if removed.isdisjoint(p.cells) else p.keeping([cell not in removed for cell in p.cells]) for p in parts)
    return [part for part in left if part.cells]


def taken_off(decisions: Sequence[Decision], giver: Giver | None, cells: Iterable[str] | None) -> list[Decision]:
    """The decisions without what this giver said about these cells. None stands for every giver, or every cell."""
    removed, left = None if cells is None else set(cells), []
    for decision in decisions:
        if giver not in (None, decision.given_by):
            left.append(decision)
        elif removed is not None:
            left += without_cells([decision], removed.intersection(decision.cells))
    return left


class Focus(NamedCells):
    """Cells that are looked at alone. They stay in it when their labels change, so that its map stands still."""

    key: str = Field(pattern=r"^[0-9a-z]{1,32}$")
    """Names it for good, whatever it is called."""
    name: str = Field(min_length=1, max_length=MAX_FOCUS_NAME)
    within: str | None = None
    """The key of the focus in which it was made."""
    cell_type: str | None = None
    """The type that its cells had, under which new types go."""
    batch_column: str | None = None
    """The column by which its own map and clusters are aligned."""

    @property
    def slug(self) -> str:
        """Its name as files and columns can have it."""
        return "_".join(re.findall(r"[^\W_]+", self.name)) or "focus"

    def neighbours(self, of_whole: NeighbourSettings) -> NeighbourSettings:
        return of_whole.replace(source="computed", batch_column=self.batch_column)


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
    """Labels from elsewhere that Roshi's are compared with. They never change a label."""

    column: str | None = None
    """Of the dataset, of a result or of `table`. None takes the dataset's likeliest."""
    table: LabelTable | None = None
    matches: tuple[Match, ...] = ()

    def with_match(self, match: Match) -> Self:
        return self.replace(matches=tuple({(m.column, m.name): m for m in (*self.matches, match)}.values()))
