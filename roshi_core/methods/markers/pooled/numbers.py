"""Every number of the default method. `docs/default-method.md` gives the formulas in which they stand."""

from typing import NamedTuple


class Weights(NamedTuple):
    """`python -m benchmarks.fit_weights` fits these. The first group judges a population, the second a cell."""

    markers: float
    negative: float
    explained: float
    context: float
    prevalence: float
    uncommon: float
    lineage: float
    none: float
    subtype: float
    parent: float
    stands_alone: float
    short_list: float

    cell_markers: float
    cell_negative: float


FITTED = Weights(
    markers=8.63,
    negative=-3.14,
    explained=9.13,
    context=2.63,
    prevalence=1.07,
    uncommon=-0.96,
    lineage=1.06,
    none=8.69,
    subtype=-3.03,
    parent=-2.97,
    stands_alone=23.72,
    short_list=74.91,
    cell_markers=0.69,
    cell_negative=-2.8,
)

ONE_WAY_LINK = 0.12
"""The weight of a neighbour that does not name the cell in return. A rare type's cells name each other.
Once the populations are found, a link out of a rare one is weakened by as much again."""
RESOLUTION, FINE_RESOLUTION = 1.0, 11.0
"""Of the populations, and of their parts."""
HALF_ON = 0.3
"""The expression, in units of a population's typical gene, at which a gene is half on."""
PRIOR = 2
"""Each mean has this many more genes, or cells, that show nothing. So a stray one decides nothing."""
SUPPORTING_RANK = 60
"""The supporting marker of this rank weighs half as much as the first."""
LEAST_WEIGHT = 0.1
"""That of a marker that is at its peak in all cells. One that is off in most has 1 more."""
DECISIVE = 3
"""An antibody or a defining marker counts as this many markers."""
PASSES = 3
"""How often the parts are judged. Each pass takes the sample's make-up from the one before."""
UNSTAINED = 0.75
"""The spread of unstained cells above an antibody's background, in centred log ratios."""
TRACE = 0.02
"""A level or a share below this counts as none."""
STRAY = 1e-4
"""The chance that a cell has any one type that its population rules out. Its own genes must make up for it."""
OVERRULE = 9.0
"""How fast that chance grows with the cell's own markers."""
ENTRY = 0.2
"""An anchor of the atlas enters the starting panel if some part is of it with this probability."""
SUBTYPE_ENTRY = 0.05
"""The same for a step. An uncommon one needs 1 less this."""

LEARNT_MARKERS, SUPPORTING_MARKERS, EXAMPLE_GENES = 20, 120, 800
"""How many genes a type keeps from a reference."""
EXAMPLE = 2.5
"""Added to the logit of a type that has an example."""
SHARPNESS = 100.0
"""Turns the cosine between a cell and an example into a logit."""
