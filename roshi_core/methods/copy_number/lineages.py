"""What normal cells look like: the mean expression of each of their lineages."""

from dataclasses import dataclass

import numpy as np

from roshi_core.methods.copy_number.changes import EVIDENCE_NEEDED, Change, ChangeFinder, evidence_of
from roshi_core.methods.copy_number.genome import Genome
from roshi_core.methods.copy_number.normal_cells import NormalCells
from roshi_core.methods.copy_number.ward import group_means, top_groups
from roshi_core.statistics.components import Components

MIN_NORMAL_CELLS = 10
MAX_LINEAGES = 8
CELLS_PER_LINEAGE = 6
MIN_LINEAGE_CELLS = 3
MIN_SHARE_OF_KIND = 0.25
"""A smaller part of a kind of cell does not speak for it: it may be tumour cells with a wrong label."""
MINORITY = 1 / 3


@dataclass(frozen=True, eq=False)
class Lineages:
    means: np.ndarray
    """Lineages by genes."""
    trusted: np.ndarray
    """The positions in the dataset of the given cells that were not set aside."""
    disputed: np.ndarray
    """Those of them that differ from the rest by long changes, if nothing says which side is normal."""
    evidence: float
    """For those changes."""


def normal_lineages(genome: Genome, finder: ChangeFinder, reference: np.ndarray, normal: NormalCells) -> Lineages:
    """Lineages are found from expression, so that a plain true/false column serves as well as types do.

    Tumour cells among the normal ones would hide their whole clone, so a group with long changes is set aside. But a
    difference does not say which side changed: the other kinds of cell must outvote the group. If the user chose
    the cells and they are all of one kind, a large majority of them does too.
    """
    trusted, cells = reference, genome.expression(reference)
    while True:
        count = min(MAX_LINEAGES, len(cells) // CELLS_PER_LINEAGE + 1)
        groups = top_groups(Components(cells, 10).project(cells), count)
        sizes = groups.sum(axis=1)
        is_leaf = (groups.astype(int) @ groups.T == sizes).sum(axis=1) == 1
        leaves = groups[is_leaf & (sizes >= MIN_LINEAGE_CELLS)]
        means, changed = group_means(leaves, cells), []
        for group in groups[sizes >= MIN_LINEAGE_CELLS]:
            if len(others := means[~(leaves & group).any(axis=1)]):
                changes = finder.find(group_means(group[None], cells), others)[0]
                if evidence_of(changes) > EVIDENCE_NEEDED:
                    changed.append((group, changes))
        changed.sort(key=lambda found: -evidence_of(found[1]))
        kinds = normal.kinds[trusted]
        by_majority = normal.known and np.count_nonzero(np.bincount(kinds) >= CELLS_PER_LINEAGE) < 2
        for group, changes in changed:
            if (~group).sum() >= MIN_NORMAL_CELLS and (
                group.mean() <= MINORITY if by_majority else _is_outvoted(finder, cells, kinds, group, changes)
            ):
                trusted, cells = trusted[~group], cells[~group]
                break
        else:
            group, changes = changed[0] if changed else (np.zeros(len(trusted), bool), ())
            return Lineages(means, trusted, trusted[group], evidence_of(changes))


def _is_outvoted(
    finder: ChangeFinder, expression: np.ndarray, kinds: np.ndarray, group: np.ndarray, changes: tuple[Change, ...]
) -> bool:
    """Whether at least two kinds of cell lack the group's changes, and fewer kinds have them."""
    mean, having, lacking = group_means(group[None], expression), 0, 0
    for of_kind in kinds == np.unique(kinds)[:, None]:
        enough = max(CELLS_PER_LINEAGE, MIN_SHARE_OF_KIND * of_kind.sum())
        has = (of_kind & group).sum() >= enough
        if (outside := of_kind & ~group).sum() >= enough:
            differs = finder.extent(changes, mean, group_means(outside[None], expression)) > 0.5
            lacking, has = lacking + differs, has or not differs
        having += has
    return lacking > max(having, 1)
