"""The reasons for one cell's label, as data. All text is plain."""

from dataclasses import dataclass
from typing import NamedTuple

from roshi_core.model.settings import Thresholds


class MarkerValue(NamedTuple):
    gene: str
    value: float
    """In this cell."""
    weight: float | None
    """What the method made of it: its pooled level from 0 to 1, or its rank in the paper's test. None if not used."""
    negative: bool = False


class Candidate(NamedTuple):
    name: str
    score: float
    """-log10 of the p-value that the decision used."""
    markers: tuple[MarkerValue, ...] = ()
    through: str | None = None
    """The subtype whose markers gave the score, if they were not the type's own."""
    stands_in: bool = False
    """Whether that subtype only stands in, because the file lacks most of the type's own markers."""
    held_back: bool = False
    """Whether its score was cut to its best rival's, because the file has only one of its markers."""
    unopposed: float = 1
    """The share of the score that its negative markers left."""
    own_share: float = 1
    """The share that was left, because the cell shows few of the markers that its neighbours have."""


@dataclass(frozen=True)
class Step:
    """One decision among sibling types."""

    parent: str | None
    thresholds: Thresholds
    candidates: tuple[Candidate, ...]
    """Best first."""
    outcome: str
    """The winning type, `unknown` or `uncertain`."""
    by_neighbours: bool
    """Whether most of the best type's evidence came from the neighbours."""
    confidence: float | None
    """The chance that the label is not wrong down to here. None if no type won."""
    contenders: tuple[str, ...] = ()
    """If uncertain: the types that are too close to call."""
    votes: tuple[tuple[str, int], ...] = ()
    """In the paper's method, for a cell with no type of its own: its neighbours' types, the borrowed one first."""
    verdict: str = ""
    """One sentence."""


@dataclass(frozen=True)
class Reasons:
    cell_name: str
    label: str
    steps: tuple[Step, ...]
    """From the first level down."""
    note: str | None = None
    """What overrides the steps or stands in their place, such as a manual label or a filter."""
    confidence: float = 0

    def __str__(self) -> str:
        lines = [f"{self.cell_name}: {self.label} (confidence {self.confidence:.2f})", self.note]
        return "\n".join(filter(None, [*lines, *(step.verdict for step in self.steps)]))
