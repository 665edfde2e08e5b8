"""What the user chose to compare."""

from typing import Annotated, Literal

from pydantic import Field

from roshi_core.model.settings import Value

Colours = tuple[tuple[str, Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]], ...]
CovariateAs = Literal["groups", "trend"]


class ConditionOrder(Value):
    """The order and colours of one column's groups, wherever they are shown."""

    column: str
    names: tuple[str, ...] = ()
    """The reference first. Groups that it does not name follow."""
    colours: Colours = ()
    """A group without one gets the colour of its place."""


class Comparison(Value):
    sample: str
    """The column that names each cell's sample. Samples are the replicates."""
    condition: str
    reference: str | None = None
    """The condition that changes are measured from. None takes the control, if it is plain which that is."""
    case: str | None = None
    """The condition that is compared with it. None takes each of the others."""
    pairing: str | None = None
    """A column, such as the donor, within whose groups the conditions are compared."""
    covariate: str | None = None
    """A column to allow for, such as batch or age."""
    covariate_as: CovariateAs | None = None
    """What the numbers of a covariate stand for. None leaves that to their values."""
    labels: str | None = None
    """A column to take the types from, in place of the annotation."""
    depth: int | None = Field(default=None, ge=1)
    """The level of the tree at which labels are cut back. None keeps all subtypes."""
    within: str | None = None
    """A type whose cells alone take part, so that shares are shares of it."""
    min_cells: int = Field(default=10, ge=1)
    """A sample with fewer cells is left out: of all types for proportions, and of one type for its genes."""
