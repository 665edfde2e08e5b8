"""Learn a state from cells that have it, such as a cluster of dividing cells."""

import numpy as np

from roshi_core.analysis.states.calls import call_state
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.states import State
from roshi_core.statistics.suggest import suggest_markers
from roshi_core.support.errors import InputError

FEWEST_GENES = 3
SHARE_OF_A_LINEAGE = 0.1
"""A first-level type that holds this share of the cells is one of theirs."""
FEWEST_RIVAL_CELLS = 30
"""The chance highs of fewer cells would rule good genes out."""
THRESHOLDS = np.arange(1, 100) / 100


def state_genes(dataset: Dataset, annotation: Annotation, cells: np.ndarray) -> tuple[str, ...]:
    """Genes that are higher in these cells than in the rest of each of their lineages, and so mark no lineage."""
    lineages = annotation.at_depth(1).codes
    is_involved = np.bincount(lineages[cells], minlength=len(annotation.labels)) >= SHARE_OF_A_LINEAGE * cells.sum()
    others = annotation.cells_under(None) & ~cells
    groups = np.where(is_involved[lineages], lineages + 1, 0)
    rivals = others & (np.bincount(groups[others], minlength=groups.max() + 1) >= FEWEST_RIVAL_CELLS)[groups]
    genes = suggest_markers(dataset, cells, rivals if rivals.any() else others, groups=groups if rivals.any() else None)
    if len(genes) < FEWEST_GENES:
        raise InputError("Too few genes set these cells apart from the rest of their lineage to make a state.")
    return genes


def fitted_state(dataset: Dataset, annotation: Annotation, cells: np.ndarray, state: State) -> State:
    """With the threshold at which its cells agree best with these, by F1: the middle one, if several do."""
    call = call_state(dataset, annotation.recipe, state)
    if call.problem:
        raise InputError(call.problem)

    def reaching(chosen: np.ndarray) -> np.ndarray:
        scores = np.sort(call.scores[chosen & np.isfinite(call.scores)])
        return len(scores) - np.searchsorted(scores, THRESHOLDS.astype(np.float32))

    agreement = reaching(cells) / (cells.sum() + reaching(annotation.cells_under(None)))
    best = THRESHOLDS[agreement == agreement.max()]
    return state.replace(threshold=float(best[len(best) // 2]))
