"""Lists as they stand in a sentence."""

from collections.abc import Iterable


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """“A, B and C”."""
    *others, last = [*words] or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last
