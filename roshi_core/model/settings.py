"""The small immutable values that a recipe is made of."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from roshi_core.knowledge.genes.species import Species

Method = Literal["pooled", "paper"]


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
