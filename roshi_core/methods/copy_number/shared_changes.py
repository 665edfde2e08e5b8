"""The default call for one sample: long changes that groups of its cells share. Labels play no part."""

from collections.abc import Iterator

import numpy as np

from roshi_core.methods.copy_number.changes import EVIDENCE_NEEDED, Change, ChangeFinder, evidence_of
from roshi_core.methods.copy_number.genome import Genome, blocks
from roshi_core.methods.copy_number.lineages import Lineages
from roshi_core.methods.copy_number.signatures import Baseline, Signature
from roshi_core.methods.copy_number.ward import MAX_TREE_CELLS, group_means, nearest, top_groups
from roshi_core.statistics.components import Components
from roshi_core.support.progress import Progress, part_of
from roshi_core.support.sampling import some

EXPRESSION_COMPONENTS = 30
PROFILE_COMPONENTS = 15
LEAVES = 40
MIN_GROUP_CELLS = 2
MIN_CLONE_CELLS = 8
CLEAR_SEPARATION = 3.5
"""Grouping cells by their profiles also gathers those whose noise happens to agree, but never this far from normal."""
PROFILE_GROUP_WEIGHT = 0.5
"""For the same reason its evidence is inflated: at full weight it would skim the clearest cells off a whole tumour."""
MEMBER_LOG_ODDS, OUTSIDER_LOG_ODDS = 3.0, -7.0
WEAK_EVIDENCE = 3.0
WEAK_SIGNATURES = 3
"""This many groups that fall short of a call still raise their cells' scores."""
UNUSUAL_SCORE = 0.1


def call_sample(
    genome: Genome, finder: ChangeFinder, cells: np.ndarray, normal: Lineages, progress: Progress
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Per cell: its profile, a score from 0 to 1, and its clone's number, or 0 where the score is not above a half."""
    lineages = normal.means
    baseline = Baseline(genome.windows, genome.smoothed(genome.expression(normal.trusted), lineages))
    profiles = genome.profiles(cells, lineages, part_of(progress, 0.05, 0.7))
    rows = some(np.arange(len(cells)), MAX_TREE_CELLS)
    expression = genome.expression(cells[rows])
    components = Components(expression, EXPRESSION_COMPONENTS)
    points = components.project(expression)
    found = []
    for one in _signatures(finder, expression, points, baseline.shapes(profiles[rows]), lineages, baseline):
        found.append(one)
        progress(0.85 - 0.15 / len(found), "Looking for long changes that cells share")

    # Each cell outside the trees goes with its nearest one in them.
    scores, closest = np.empty(len(cells), np.float32), np.empty(len(cells), int)
    closest[rows], others = np.arange(len(rows)), np.delete(np.arange(len(cells)), rows)
    for block in blocks(len(others)):
        progress(0.85 + 0.12 * block.start / len(others), "Comparing each cell with the changes")
        closest[others[block]] = nearest(components.project(genome.expression(cells[others[block]])), points)
    for block in blocks(len(cells)):
        shapes = baseline.shapes(profiles[block])
        supported = (np.minimum(s.chance(shapes, odds[closest[block]]), s.confidence) for s, odds in found)
        scores[block] = np.max([UNUSUAL_SCORE * baseline.unusual(profiles[block]), *supported], axis=0)

    called = scores > 0.5
    clones = np.ones(len(rows), int)
    if (carriers := called[rows]).any():
        clones = _clones(finder, expression[carriers], points[carriers])[nearest(points, points[carriers])]
    profiles -= baseline.centre  # What the normal cells show too is no change.
    return profiles, scores, np.where(called, clones[closest], 0)


def _signatures(
    finder: ChangeFinder,
    expression: np.ndarray,
    points: np.ndarray,
    shapes: np.ndarray,
    lineages: np.ndarray,
    baseline: Baseline,
) -> Iterator[tuple[Signature, np.ndarray]]:
    """Take the group with the most evidence, set its carriers aside, and search the rest again.

    Yields each group's signature, and every cell's prior log odds of carrying it.

    Groups by expression find a tumour however shallow its cells are. Groups by profile find a clone that otherwise
    looks like its normal neighbours.
    """
    by_expression = top_groups(points, LEAVES)
    groups = np.r_[by_expression, top_groups(Components(shapes, PROFILE_COMPONENTS).project(shapes), LEAVES)]
    leaf_of_cell = len(by_expression) - 1 - by_expression[::-1].argmax(axis=0)
    weights = np.where(np.arange(len(groups)) < len(by_expression), 1, PROFILE_GROUP_WEIGHT)
    changes: dict[np.integer, tuple[Change, ...]] = {}
    stale, weak = np.ones(len(groups), bool), 0
    while weak < WEAK_SIGNATURES:
        usable = groups.sum(axis=1) >= MIN_GROUP_CELLS
        again = np.flatnonzero(stale & usable)
        changes |= dict(zip(again, finder.find(group_means(groups[again], expression), lineages), strict=True))
        best = max(np.flatnonzero(usable), key=lambda group: weights[group] * evidence_of(changes[group]), default=None)
        if best is None or evidence_of(changes[best]) < WEAK_EVIDENCE:
            return
        members, by_profile = groups[best].copy(), best >= len(by_expression)
        groups[best], stale[:] = False, False
        signature = baseline.signature(changes[best], shapes[members])
        if signature.separation <= (CLEAR_SEPARATION if by_profile else 0):
            continue
        if not by_profile:  # A normal lineage may sit in the same branch as a tumour.
            likeness = signature.likeness(shapes)
            for leaf in np.unique(leaf_of_cell[members]):
                in_leaf = members & (leaf_of_cell == leaf)
                members[in_leaf] = np.median(likeness[in_leaf]) > signature.separation / 2
        # Belonging to a group of profiles adds nothing to a cell's own profile: only the group's size counts.
        inside = np.log(members.sum() / len(members)) if by_profile else MEMBER_LOG_ODDS
        log_odds = np.where(members, inside, OUTSIDER_LOG_ODDS)
        yield signature, log_odds
        weak += signature.evidence <= EVIDENCE_NEEDED
        carriers = signature.chance(shapes, log_odds) > 0.5
        stale = (groups & carriers).any(axis=1)
        groups &= ~carriers


def _clones(finder: ChangeFinder, expression: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Split called cells wherever the two sides of a branch differ from each other by long changes."""
    clones = np.ones(len(points), int)
    groups = top_groups(points, LEAVES // 2)
    for pair in groups[1:].reshape(-1, 2, len(points)):
        small, large = sorted(pair, key=np.sum)
        if small.sum() >= MIN_CLONE_CELLS:
            means = group_means(np.array([small, large]), expression)
            if evidence_of(finder.find(means[:1], means[1:])[0]) > EVIDENCE_NEEDED:
                clones[small] = clones.max() + 1
    return clones
