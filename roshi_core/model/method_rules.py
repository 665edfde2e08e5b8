"""How the two marker methods differ, for all that reads lists, keeps thresholds or words a result."""

from dataclasses import dataclass

from roshi_core.model.settings import Method, Thresholds


@dataclass(frozen=True)
class MethodRules:
    title: str
    first_level: Thresholds
    subtypes: Thresholds
    """The default thresholds."""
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
        Thresholds(p_value=0.5, ratio=0.8),
        Thresholds(p_value=0.5, ratio=0.6),
        "Stricter thresholds never label more cells.",
        takes_lists_as_written=False,
        compares_siblings=False,
        lends_types=False,
    ),
    "paper": MethodRules(
        "scROSHI as published",
        Thresholds(p_value=0.05, ratio=0.1),
        Thresholds(p_value=0.05, ratio=0.8),
        "By the published rule, a stricter p-value can turn a close call into a label.",
        takes_lists_as_written=True,
        compares_siblings=True,
        lends_types=True,
    ),
}
