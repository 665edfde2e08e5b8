"""The call of the scROSHI paper, which rests on the annotation as much as on the profiles."""

import numpy as np

from roshi_core.methods.copy_number.genome import blocks
from roshi_core.methods.copy_number.ward import MAX_TREE_CELLS, nearest, points_below, ward_merges
from roshi_core.statistics.components import Components
from roshi_core.support.sampling import some

MAX_DEPTH = 5
NON_MALIGNANT_PERCENT = 60
NOISE_DEVIATIONS = 1.5
SUMMARY_COMPONENTS = 30


def ward_call(profiles: np.ndarray, malignant: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Per cell of one sample: its mean absolute change, and whether the rule gives it CNV."""
    rows = some(np.arange(len(profiles)), MAX_TREE_CELLS)
    noise = NOISE_DEVIATIONS * profiles[rows].std(dtype=np.float64)

    def denoised(part: np.ndarray) -> np.ndarray:
        return np.where(np.abs(part) < noise, 0, part).astype(np.float32)

    points, leaf_of_cell = denoised(profiles[rows]), np.arange(len(profiles))
    if len(rows) < len(profiles):
        components = Components(points, SUMMARY_COMPONENTS)
        among = components.project(points)
        for block in blocks(len(profiles)):
            leaf_of_cell[block] = nearest(components.project(denoised(profiles[block])), among)
    scores = np.concatenate([np.abs(denoised(profiles[block])).mean(axis=1) for block in blocks(len(profiles))])
    return scores, has_cnv(ward_merges(points), leaf_of_cell, malignant)


def has_cnv(merges: np.ndarray, leaf_of_cell: np.ndarray, malignant: np.ndarray) -> np.ndarray:
    """From the root, at depth 0, to depth 5: a node has no CNV if both of its subtrees are 60% non-malignant."""
    leaves, points = len(merges) + 1, points_below(merges)
    cnv = np.ones(len(leaf_of_cell), bool)
    level = [2 * leaves - 2]
    for _ in range(MAX_DEPTH + 1):
        below = []
        for children in (merges[node - leaves] for node in level if node >= leaves):
            sides = points[children][:, leaf_of_cell]
            if all(100 * (side & ~malignant).sum() >= NON_MALIGNANT_PERCENT * side.sum() for side in sides):
                cnv[sides[0] | sides[1]] = False
            else:
                below.extend(children)
        level = below
    return cnv
