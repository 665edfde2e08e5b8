"""The populations as the app lists them. Each keeps its name and colour when others are named, merged or split."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from roshi_core.analysis.populations.mixed import mixed_lineages
from roshi_core.analysis.populations.queue import regrouped, review_queue
from roshi_core.analysis.populations.teach import spared
from roshi_core.analysis.workbench.clusters import majority_label
from roshi_core.model.annotation import Annotation, DecidedBy
from roshi_core.model.colours import PALETTE, free_colour
from roshi_core.model.dataset import Dataset
from roshi_core.statistics.gene_statistics import MIN_CELLS
from roshi_core.statistics.moments import Moments, moments
from roshi_core.statistics.suggest import marker_candidates

TOP_GENES = 12
SETTLED_SHARE, NAMED_SHARE = 0.9, 0.67
NO_GENE = "Unmarked"


@dataclass(frozen=True, eq=False)
class Population:
    name: str
    """Its top gene, or its name in the file. No two are the same."""
    colour: str
    cells: np.ndarray
    """Positions in the dataset, with those that are set aside."""
    levels: Moments
    genes: list[int]
    """The columns of its top genes."""
    label: str
    errors: float
    """How many of its cells are expected to have no type, a wrong one or too broad a one."""
    is_settled: bool
    """Whether the user has named or set aside nearly all of its cells, but for those that a name spares."""
    mixed: bool


@dataclass(frozen=True, eq=False)
class Overview:
    codes: np.ndarray
    """Per cell: the place of its population, or -1."""
    populations: list[Population]
    """Those with the most expected errors come first, and the settled ones last."""

    def mask(self, population: Population) -> np.ndarray:
        return self.codes == self.populations.index(population)


def overview_of(dataset: Dataset, annotation: Annotation, found: np.ndarray, names: Sequence[str] = ()) -> Overview:
    """`found` holds each cell's group before the user's merges and splits, or -1. A file's groups have `names`."""
    queue, codes = review_queue(dataset, annotation, found), regrouped(dataset, annotation.recipe, found)
    whole, sizes, counts = moments(dataset, codes >= 0), np.bincount(found[found >= 0]), np.bincount(codes[codes >= 0])
    is_decided = (is_manual := annotation.decided_by == DecidedBy.manual) | annotation.cells_of("filtered")
    listed: dict[int, Population] = {}
    for number in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]:
        levels = moments(dataset, cells := codes == number)
        genes = raised_genes(dataset, levels, whole - levels)
        shared = np.bincount(found[cells], minlength=len(sizes))
        # It stands for the groups of which it holds the greater part, and takes the colour of the largest.
        inherited = [code for code in np.argsort(-shared, kind="stable") if 2 * shared[code] > sizes[code]]
        choices = [*dataset.genes.symbols[genes], NO_GENE]
        if names:
            is_whole = shared[inherited].sum() == sizes[inherited].sum() == levels.n_cells
            parts = [f"{names[int(shared.argmax())]} ({gene})" for gene in choices]
            choices = ["+".join(names[code] for code in inherited)] if is_whole else parts
        taken = {population.name for population in listed.values()}
        used_colours = [*PALETTE[: len(sizes)], *(population.colour for population in listed.values())]
        numbered = (f"{choices[-1]} {copy + 2}" for copy in range(len(taken)))
        given = annotation.labels[np.bincount(annotation.codes[cells & is_manual], minlength=1).argmax()]
        if is_manual[cells].any() and annotation.cells_of(given)[cells].mean() >= NAMED_SHARE:
            is_decided |= spared(annotation, cells, annotation.path(given))
        listed[number] = Population(
            name=next(name for name in (*choices, *numbered) if name not in taken),
            colour=PALETTE[inherited[0] % len(PALETTE)] if inherited else free_colour(None, used_colours),
            cells=np.flatnonzero(cells),
            levels=levels,
            genes=genes,
            label=common_label(annotation, cells),
            errors=float(queue.expected_errors[number]),
            is_settled=bool(is_decided[cells].mean() >= SETTLED_SHARE),
            mixed=not is_decided[cells].all() and bool(mixed_lineages(dataset, annotation.recipe, cells)),
        )
    order = list(dict.fromkeys([*queue.order, *listed]))  # The queue leaves out those that are set aside.
    order.sort(key=lambda number: listed[number].is_settled)
    places = np.full(len(counts) + 1, -1, np.int32)
    places[order] = np.arange(len(order))
    return Overview(places[codes], [listed[number] for number in order])


def raised_genes(dataset: Dataset, levels: Moments, rival: Moments) -> list[int]:
    """The columns of the genes that best tell a group from its rival."""
    if min(levels.n_cells, rival.n_cells) < MIN_CELLS:
        return []
    return marker_candidates(dataset, levels, [rival]).index[:TOP_GENES].tolist()


def common_label(annotation: Annotation, cells: np.ndarray) -> str:
    """The deepest label that over half of these cells have, counting its subtypes, or else `uncertain`."""
    return majority_label(annotation, cells)[0] or "filtered"
