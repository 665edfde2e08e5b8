"""Labels that lie thinly through another population, which the scROSHI paper names as the sign of a missing type."""

from dataclasses import dataclass

import numpy as np

from roshi_core.embedding.neighbours import neighbours
from roshi_core.model.annotation import STATUS_LABELS, Annotation
from roshi_core.model.dataset import Dataset

NEAREST = 7
MAX_ALIKE = 2
"""A cell is a stray if no more of its nearest cells share its type. Four cells that sit together are no strays."""
MIN_CELLS = 5
MIN_SHARE_OF_LABEL = 0.3
"""Every type has a few strays at its borders. Among cells without a type, any number from `MIN_CELLS` counts."""
UNTYPED = "unknown"


@dataclass(frozen=True, eq=False)
class Scattering:
    label: str
    among: str
    """The most common label around the strays. `UNTYPED` stands for uncertain cells too."""
    cells: np.ndarray
    """The positions of the strays."""
    share: float
    """Of all cells with the label or one below it."""


def scattered_labels(dataset: Dataset, annotation: Annotation) -> tuple[Scattering, ...]:
    recipe = annotation.recipe

    def build() -> tuple[Scattering, ...]:
        return find_scattered(neighbours(dataset, recipe.neighbours, recipe.filters), annotation)

    return dataset.cache.get(("scattered labels", recipe), build)


def find_scattered(graph: np.ndarray, annotation: Annotation) -> tuple[Scattering, ...]:
    """Level by level, so that a stray T cell is not reported again as a stray CD4 cell. Most cells first."""
    labels, nearest = annotation.labels, graph[:, :NEAREST]
    depths = np.array([0 if label in STATUS_LABELS else len(annotation.path(label)) for label in labels])
    open_to_doubt = ~annotation.is_given & (nearest >= 0).all(axis=1)
    found = []
    for depth in range(1, depths.max() + 1):
        codes = np.array(annotation.at_depth(depth).codes, np.int32)
        codes[codes == labels.index("uncertain")] = labels.index(UNTYPED)
        cells = np.flatnonzero(open_to_doubt & (depths[codes] == depth))
        alike = np.count_nonzero(codes[nearest[cells]] == codes[cells, None], axis=1)
        strays = cells[alike <= MAX_ALIKE * nearest.shape[1] / NEAREST]
        open_to_doubt[strays] = False
        pairs = codes[strays] * len(labels) + _most_common_other(codes[nearest[strays]], codes[strays])
        for pair, count in zip(*np.unique(pairs, return_counts=True), strict=True):
            label, among = labels[pair // len(labels)], labels[pair % len(labels)]
            share = count / annotation.subtree_counts[label]
            # Neighbours that stop at the cell's parent do not contradict it.
            if (
                count >= MIN_CELLS
                and among not in annotation.path(label)
                and (among == UNTYPED or share >= MIN_SHARE_OF_LABEL)
            ):
                found.append(Scattering(label, among, strays[pairs == pair], float(share)))
    return tuple(sorted(found, key=lambda scattering: -len(scattering.cells)))


def _most_common_other(around: np.ndarray, own: np.ndarray) -> np.ndarray:
    votes = (around[:, :, None] == around[:, None, :]).sum(axis=2, dtype=np.int8) * (around != own[:, None])
    return around[np.arange(len(around)), votes.argmax(axis=1)]
