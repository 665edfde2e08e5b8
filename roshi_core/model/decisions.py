"""What was decided about particular cells, over and above the marker method.

Decisions are layers, and none erases another. From the strongest down, a cell shows:

1. `filtered`, if it fails a quality filter or is set aside;
2. the user's own label;
3. the label that was taken last from another method;
4. the marker method's label.

Taking a layer off brings back what lies under it.
"""

from typing import Literal

from roshi_core.model.settings import Value

Giver = Literal["user", "classifier", "copy_number", "doublet_check"]


class GivenLabel(Value):
    """A label that the marker method did not give. It need not be a type of the panel."""

    label: str
    cells: tuple[str, ...]
    """From `Dataset.keys_of`, so that labels follow cells and not positions."""
    given_by: Giver = "user"
    confidence: tuple[float, ...] = ()
    """The giver's own, for each of `cells`. Empty for the user, whose labels count as certain."""
    taken_from: str | None = None
    """Names the result and settings that it was taken from, so that a later result can be told from it."""
    ontology_id: str | None = None
    parent: str | None = None
    """The type that it is a kind of, while it is no type of the panel."""


class SetAside(Value):
    """Cells that are of no type. They leave counts, tests and figures, but stay in the neighbour graph."""

    reason: Literal["doublet", "low quality"]
    cells: tuple[str, ...]
    given_by: Giver = "user"
    taken_from: str | None = None


class CellGroup(Value):
    """A population that the user made by merging or splitting. It takes its cells from those found in the data."""

    cells: tuple[str, ...]
