"""How the two marker methods differ, for all that reads lists, keeps thresholds or words a result."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from roshi_core.model.settings import Method, Thresholds

Field = Literal["p_value", "ratio"]
FIELD_NAMES: dict[Field, str] = {"p_value": "p-value", "ratio": "ratio"}
_UP_TO_ONE = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, *(tenths / 10 for tenths in range(1, 11)))


class Scale(NamedTuple):
    """One threshold of one method."""

    meaning: str
    steps: tuple[float, ...]

    def steps_with(self, value: float) -> list[float]:
        """The strictest first. A value from a recipe may lie between the steps, and then becomes one."""
        return sorted(({f"{step:.3g}": step for step in self.steps} | {f"{value:.3g}": value}).values())


@dataclass(frozen=True)
class MethodRules:
    title: str
    first_level: Thresholds
    subtypes: Thresholds
    """The default thresholds."""
    scales: Mapping[Field, Scale]
    caveat: str
    """What someone who moves its thresholds should know."""
    takes_lists_as_written: bool
    """No old symbols are followed, no negative markers are read, and imported lists are not arranged."""
    compares_siblings: bool
    """A type's p-value is a test against its siblings' markers, so it needs siblings and several genes."""
    lends_types: bool
    """A cell with no type borrows its neighbours', to choose which subtypes it is tested for."""


RULES: dict[Method, MethodRules] = {
    "pooled": MethodRules(
        "A posterior over populations and cells",
        Thresholds(p_value=0.5, ratio=0.6),
        Thresholds(p_value=0.5, ratio=0.7),
        {
            "p_value": Scale("The probability that no listed type fits a cell may be at most this.", _UP_TO_ONE),
            "ratio": Scale(
                "A cell's second most probable type may be at most this many times as probable as its first.",
                _UP_TO_ONE,
            ),
        },
        "Stricter thresholds never label more cells.",
        takes_lists_as_written=False,
        compares_siblings=False,
        lends_types=False,
    ),
    "paper": MethodRules(
        "scROSHI as published",
        Thresholds(p_value=0.05, ratio=0.1),
        Thresholds(p_value=0.05, ratio=0.8),
        {
            "p_value": Scale(
                "The rank test of a cell's best type must give a p-value of at most this.",
                (1e-10, 1e-8, 1e-6, 1e-5, 1e-4, *_UP_TO_ONE[:8], 0.5, 1.0),
            ),
            "ratio": Scale(
                "A cell's smallest p-value divided by its second smallest may be at most this.", (1e-4, *_UP_TO_ONE)
            ),
        },
        "By the published rule, a stricter p-value can turn a close call into a label.",
        takes_lists_as_written=True,
        compares_siblings=True,
        lends_types=True,
    ),
}
