"""Lists and chances as they stand in a sentence."""

from collections.abc import Iterable


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """“A, B and C”."""
    *others, last = [*words] or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def as_chance(chance: float) -> str:
    """An estimate is never shown as certain."""
    return f"{min(chance, 0.99):.0%}"


def few(words: Iterable[str], shown: int = 8) -> str:
    """“A, B and 3 more”."""
    words = list(words)
    return ", ".join(words[:shown]) + f" and {len(words) - shown:,} more" * (len(words) > shown)
