"""The small immutable values that a recipe is made of."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from roshi_core.knowledge.genes.species import Species

Method = Literal["pooled", "paper"]
MAX_NOTE = 5_000
Colours = tuple[tuple[str, Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]], ...]
CovariateAs = Literal["groups", "trend"]


class Value(BaseModel):
    """Frozen, hashable and strict about its keys."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def replace(self, **changes: object) -> Self:
        """A checked copy with some fields changed."""
        return type(self)(**{**{name: getattr(self, name) for name in type(self).model_fields}, **changes})


class Thresholds(Value):
    """The two thresholds of one decision among sibling types."""

    p_value: float = Field(gt=0, le=1)
    """A cell whose best p is above this is unknown. Raising it labels more cells, on weaker evidence."""
    ratio: float = Field(gt=0, le=1)
    """A cell whose best p over its second-best p is above this is uncertain. Raising it accepts closer calls."""


class Filters(Value):
    """Quality limits. Cells outside them take no part in the annotation and are labelled `filtered`."""

    min_genes: int | None = None
    max_genes: int | None = None
    min_counts: float | None = None
    max_counts: float | None = None
    max_mitochondrial_share: float | None = Field(default=None, ge=0, le=1)


class NeighbourSettings(Value):
    """Where the neighbour graph comes from. It affects labels, so the app and the command must build the same one."""

    source: Literal["file", "computed"] = "file"
    """`file` takes the dataset's own graph, and computes one only if it has none."""
    count: int = Field(default=15, ge=2, le=100)
    components: int = Field(default=20, ge=2, le=100)
    variable_genes: int = Field(default=2000, ge=10)
    seed: int = 0
    batch_column: str | None = None
    """The column whose groups Harmony aligns before neighbours are searched."""


class UmapSettings(Value):
    """Asks for a map by umap-learn in place of the quick layout. No label depends on it."""

    n_neighbors: int = Field(default=15, ge=2, le=200)
    """Raising it shows more of how types relate to each other, and less of the detail within them."""
    min_dist: float = Field(default=0.3, ge=0, le=1)
    """Raising it spreads out the cells of an island."""


class ReadOptions(Value):
    """The user's changes to how files are read. None leaves the choice to Roshi."""

    matrix: str | None = None
    transposed: bool | None = None
    species: Species | None = None
    gene_column: str | None = None
    variant: str | None = None
    """Which of a pipeline's results to open, where they hold other cells: a bin size, say."""


class Review(Value):
    type: str
    note: str = Field(default="", max_length=MAX_NOTE)
    checked_cells: int | None = Field(default=None, ge=0)
    """How many cells the type had when the user approved it. None if it is not approved."""

    def check_mark(self, cells: int) -> str | None:
        """In words, given the cells that the type has now: an approval vouches for the cells that it had."""
        if self.checked_cells is None:
            return None
        return "Approved" if cells == self.checked_cells else f"Approved when it had {self.checked_cells:,} cells"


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
