"""The reasons for one cell's label, as data. All text is plain."""

from dataclasses import dataclass
from typing import NamedTuple

from roshi_core.model.settings import Thresholds


class MarkerValue(NamedTuple):
    gene: str
    value: float
    """In this cell."""
    weight: float
    """What the method made of it: its level in the cell's population, from 0 to 1, or its rank in the paper's test."""
    negative: bool = False


class Candidate(NamedTuple):
    name: str
    score: float
    """-log10 of its p-value."""
    markers: tuple[MarkerValue, ...] = ()
    probability: float | None = None
    """Where a type wins, the confidence that each would have. Elsewhere, that the cell is of this type if it is of the
    parent. The paper's method has none."""
    through: str | None = None
    """The subtype whose markers are given, if they speak for the type in place of its own."""
    silent: tuple[str, ...] = ()
    """Its defining markers, if they are all off in the cell's population."""
    overrules: bool = False
    """Whether the cell's population is mostly of a sibling."""


@dataclass(frozen=True)
class Step:
    """One decision among sibling types."""

    parent: str | None
    thresholds: Thresholds
    candidates: tuple[Candidate, ...]
    """Best first."""
    outcome: str
    """The winning type, `unknown` or `uncertain`."""
    p_value: float
    ratio: float
    """What the two thresholds were compared with."""
    confidence: float | None
    """The chance that the label is not wrong down to here. None if no type won."""
    contenders: tuple[str, ...] = ()
    """If uncertain: the types that are too close to call."""
    votes: tuple[tuple[str, int], ...] = ()
    """In the paper's method, for a cell with no type of its own: its neighbours' types, the borrowed one first."""
    verdict: str = ""
    """One sentence."""

    @property
    def ruled_out(self) -> Candidate | None:
        """The type whose markers are the strongest here, if its defining markers are off."""

        def strength(candidate: Candidate) -> float:
            return sum(marker.weight for marker in candidate.markers if not marker.negative)

        strongest = max(self.candidates, key=strength)
        return strongest if strongest.silent else None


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
