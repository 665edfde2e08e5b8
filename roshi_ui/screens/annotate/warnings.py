"""What is doubtful about the panel's lists, the gravest first."""

from roshi_core.methods.markers.diagnostics import REFUSALS, is_serious
from roshi_core.model.annotation import Annotation, Diagnostic
from roshi_core.support.words import few

MOST_IN_TREE = 3
"""A triangle on most rows says nothing. The others are among the checks, and above the markers of their type."""
MOST_NAMED = 12


def ranked_warnings(annotation: Annotation) -> list[Diagnostic]:
    """Those that change labels come first, and among them those whose type labels the most cells."""

    def gravity(warning: Diagnostic) -> tuple[bool, float]:
        cells = annotation.subtree_counts.get(warning.cell_type, 0) if warning.cell_type else float("inf")
        return is_serious(warning), cells

    warnings = [found for found in annotation.diagnostics if found.kind not in ("missing_markers", *REFUSALS)]
    return sorted(warnings, key=gravity, reverse=True)


def warnings_in_words(annotation: Annotation) -> list[str]:
    """A line for each kind: its gravest case, and the names of the other types that it is about."""
    by_kind: dict[str, list[Diagnostic]] = {}
    for warning in ranked_warnings(annotation):
        by_kind.setdefault(warning.kind, []).append(warning)
    lines = []
    for first, *others in by_kind.values():
        names = [other.cell_type for other in others if other.cell_type and other.cell_type != first.cell_type]
        lines.append(first.message + f" Likewise: {few(dict.fromkeys(names), MOST_NAMED)}." * bool(names))
    return lines


def tree_warnings(annotation: Annotation) -> dict[str, str]:
    """The types that get a triangle, each with its gravest warning, and those with cells but no defining marker."""
    flagged: dict[str, str] = {}
    for warning in filter(is_serious, ranked_warnings(annotation)):
        if warning.cell_type and len(flagged) < MOST_IN_TREE:
            flagged.setdefault(warning.cell_type, warning.message)
    undefined = {d.cell_type: d.message for d in annotation.diagnostics if d.kind == "undefined" and d.cell_type}
    return {name: message for name, message in undefined.items() if annotation.subtree_counts[name]} | flagged
