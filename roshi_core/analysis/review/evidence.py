"""What speaks for and against each type that has cells, at every depth of the tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from roshi_core.analysis.review.markers import Levels
from roshi_core.analysis.workbench.clusters import as_groups
from roshi_core.embedding.sample_mixing import column_of_samples
from roshi_core.model.annotation import Annotation, DecidedBy
from roshi_core.model.dataset import Dataset

LOW_CONFIDENCE = 0.8
ONE_SAMPLES_SHARE = 0.8


@dataclass(frozen=True)
class Rival:
    name: str
    close_share: float
    """Of the type's cells, the share in which the rival scores at least half as much as the type."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """About the type's cells, those of its subtypes included."""

    name: str
    cells: int
    confidence: float | None
    """Over the cells that the markers labelled: the mean chance that they are of this type."""
    with_low_confidence: int
    by_neighbours: int
    manual: int
    markers: pd.DataFrame
    """As `Levels.markers` gives them."""
    siblings: list[str]
    cells_against: int
    """Those of the siblings or, if they have none, all others."""
    rival: Rival | None
    """The sibling that comes close in most cells or, where none does, scores highest."""
    samples: pd.Series | None
    """The number of cells from each sample."""
    is_from_one_sample: bool
    """Whether nearly all its cells come from a sample that is not itself most of the data."""


def samples_of(dataset: Dataset, annotation: Annotation) -> pd.Categorical | None:
    column = dataset.sample_column or column_of_samples(dataset, annotation.recipe.neighbours)
    return as_groups(dataset.obs[column]) if column in dataset.obs else None


def evidence_by_type(dataset: Dataset, annotation: Annotation, names: Sequence[str] | None = None) -> list[Evidence]:
    """For those of these types that have cells. By default all, in the order of the tree."""
    levels, panel = Levels(dataset, annotation), annotation.recipe.panel
    samples = samples_of(dataset, annotation)
    of_all = None if samples is None else samples[annotation.cells_under(None)].value_counts()
    score = lru_cache(maxsize=64)(lambda name: annotation.score(name).astype(np.float32))

    def rival_of(name: str, cells: np.ndarray) -> Rival | None:
        type_scores = score(name)[cells]
        cells, type_scores = cells[np.isfinite(type_scores)], type_scores[np.isfinite(type_scores)]
        others = [t.name for t in panel.children(panel[name].parent) if t.enabled and t.name != name]
        if not len(cells) or not others:
            return None
        scores = {other: np.nan_to_num(score(other)[cells]) for other in others}
        close = {other: float(np.mean(theirs >= type_scores / 2)) for other, theirs in scores.items()}
        rival = max(others, key=lambda other: (close[other], scores[other].mean()))
        return Rival(rival, close[rival])

    def evidence(name: str) -> Evidence:
        cells = np.flatnonzero(annotation.cells_of(name))
        ways = annotation.decided_by[cells]
        judged = cells[~annotation.is_given[cells]]
        mix, is_from_one = None, False
        if samples is not None and of_all is not None:
            mix = samples[cells].value_counts()
            is_from_one = mix.max() >= ONE_SAMPLES_SHARE * len(cells) and of_all[mix.idxmax()] <= of_all.sum() / 2
        return Evidence(
            name=name,
            cells=len(cells),
            confidence=annotation.type_confidence.get(name),
            with_low_confidence=int(np.sum(annotation.chances(name, judged) < LOW_CONFIDENCE)) if len(judged) else 0,
            by_neighbours=int(np.sum(ways == DecidedBy.neighbours)),
            manual=int(np.sum(ways == DecidedBy.manual)),
            markers=levels.markers(name),
            siblings=levels.siblings(name),
            cells_against=levels.against(name).n_cells,
            rival=rival_of(name, judged) if name in panel else None,
            samples=mix,
            is_from_one_sample=bool(is_from_one),
        )

    return [evidence(name) for name in names or annotation.recipe.tree.names if annotation.subtree_counts[name]]
