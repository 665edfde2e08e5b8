"""Every number of the default method. `docs/default-method.md` gives the formulas in which they stand."""

from typing import NamedTuple


class Weights(NamedTuple):
    """`python -m benchmarks.fit_weights` fits these. The first group judges a population, the second a cell."""

    likeness: float
    explained: float
    core: float
    defining: float
    negative: float
    stands_alone: float
    prevalence: float
    step: float
    step_core: float
    step_anchor: float
    step_negative: float
    strongest_negative: float
    context: float
    none: float

    population: float
    cell_subtype: float
    cell_negative: float


FITTED = Weights(
    likeness=15.02,
    explained=23.5,
    core=9.07,
    defining=5.91,
    negative=-4.06,
    stands_alone=1.55,
    prevalence=1.15,
    step=2.09,
    step_core=8.5,
    step_anchor=-7.87,
    step_negative=-2.0,
    strongest_negative=-2.61,
    context=4.22,
    none=8.64,
    population=1.06,
    cell_subtype=1.37,
    cell_negative=-3.2,
)

ONE_WAY_LINK = 0.12
"""The weight of a neighbour that does not name the cell in return. A rare type's cells name each other."""
RESOLUTION, FINE_RESOLUTION = 1.0, 8.0
"""Of the populations, and of their parts."""
HALF_ON = 0.3
"""The expression, in units of a population's typical gene, at which a gene is half on."""
PRIOR = 2
"""Each mean has this many more genes, or cells, that show nothing. So a stray one decides nothing."""
SUPPORTING_RANK = 30
"""The supporting marker of rank r weighs this over (twice this + r)."""
ANTIBODY = 3
"""An antibody counts as this many markers."""
UNSTAINED = 0.75
"""The spread of unstained cells above an antibody's background, in centred log ratios."""
TRACE = 0.02
"""A level or a share below this counts as none."""
STRAY = 1e-4
"""The chance that a cell has any one type that its population rules out. Its own genes must make up for it."""
OVERRULE = 9.0
"""How fast that chance grows with the cell's own markers."""
ENTRY = 0.2
"""A type of the atlas enters the starting panel if some population is of it with this probability."""

LEARNT_MARKERS, SUPPORTING_MARKERS, EXAMPLE_GENES = 20, 120, 800
"""How many genes a type keeps from a reference."""
EXAMPLE = 3.5
"""Added to the logit of a type that has an example."""
SHARPNESS = 100.0
"""Turns the cosine between a cell and an example into a logit."""
