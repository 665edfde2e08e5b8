"""From one sample's cells and their normal reference to profiles and calls, by either rule."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from roshi_core.methods.copy_number.changes import Change, ChangeFinder
from roshi_core.methods.copy_number.genome import Genome
from roshi_core.methods.copy_number.lineages import Lineages
from roshi_core.methods.copy_number.shared_changes import call_sample
from roshi_core.methods.copy_number.signatures import Baseline
from roshi_core.methods.copy_number.smoothing import infer_profiles, profiles_of
from roshi_core.methods.copy_number.ward import group_means
from roshi_core.methods.copy_number.ward_rule import ward_call
from roshi_core.support.progress import Progress, part_of
from roshi_core.support.sampling import some

CLONE_CELLS_DESCRIBED = 500
Clone = tuple[np.ndarray, tuple[Change, ...]]
"""Its cells' positions in the dataset, and its changes."""


@dataclass(frozen=True, eq=False)
class SampleCalls:
    profiles: np.ndarray
    scores: np.ndarray
    called: np.ndarray
    clones: tuple[Clone, ...] = ()
    """Largest first."""


def by_shared_changes(
    genome: Genome, finder: ChangeFinder, cells: np.ndarray, lineages: Lineages, progress: Progress
) -> SampleCalls:
    normal = genome.expression(lineages.trusted)
    baseline = Baseline(genome.windows, profiles_of(genome, normal, lineages.means))
    profiles = infer_profiles(genome, cells, lineages.means, part_of(progress, 0.05, 0.7))
    scores, numbers = call_sample(genome, finder, cells, profiles, lineages.means, baseline, part_of(progress, 0.7, 1))
    profiles -= baseline.centre  # What the normal cells show too is no change.
    clones = []
    for number in pd.Series(numbers[numbers > 0]).value_counts().index:
        members = cells[numbers == number]
        mean = genome.expression(some(members, CLONE_CELLS_DESCRIBED)).mean(axis=0, keepdims=True)
        clones.append((members, finder.find(mean, lineages.means)[0]))
    return SampleCalls(profiles, scores, numbers > 0, tuple(clones))


def by_ward_tree(
    genome: Genome,
    cells: np.ndarray,
    reference: np.ndarray,
    kinds: np.ndarray,
    malignant: np.ndarray,
    progress: Progress,
) -> SampleCalls:
    """As in the paper, each normal type is one of infercnvpy's reference categories."""
    means = group_means(kinds == np.unique(kinds)[:, None], genome.expression(reference))
    profiles = infer_profiles(genome, cells, means, progress)
    return SampleCalls(profiles, *ward_call(profiles, malignant))
