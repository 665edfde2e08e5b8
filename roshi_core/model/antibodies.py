"""The antibodies of CITE-seq data, under their usual names and as centred log ratios."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from roshi_core.knowledge.antibodies import antibody_target
from roshi_core.model.dataset import Dataset

ANTIBODY = " (antibody)"
LEAST_STAIN = 2
LEAST_BACKGROUND = 0.3
"""The share of cells with any count of a typical antibody. A guide is in far fewer."""
FEWEST_TO_CENTRE_BY_CELL = 8
"""With fewer antibodies, a cell's mean would be mostly its own markers, so each antibody is centred over the cells."""


def antibodies(dataset: Dataset) -> pd.DataFrame:
    """A column per antibody, with NaN for cells whose sample lacks it.

    Counts become log(1 + count / g), where log g is the mean of log(1 + count) over the cell's antibodies: Seurat's
    CLR with margin 2. Values that are not counts were normalised before, and stay as they are.
    """

    def build() -> pd.DataFrame:
        targets = _targets(dataset)
        table = dataset.other_features.rename(columns=str)[list(targets)].astype(np.float32)
        if table.size and ((table % 1 == 0) & (table >= 0) | table.isna()).all(axis=None):
            by_cell = len(targets) >= FEWEST_TO_CENTRE_BY_CELL
            centres = np.exp(np.log1p(table).mean(axis=int(by_cell)))
            table = np.log1p(table.div(centres, axis=int(not by_cell))).astype(np.float32)
        # Of two antibodies against one protein, the one that tells cells apart better gets the plain name.
        seen: Counter[str] = Counter()
        for name in table.var().sort_values(ascending=False, kind="stable").index:
            seen[targets[name]] += 1
            targets[name] += f" ({seen[targets[name]]})" * (seen[targets[name]] > 1)
        return table.rename(columns=targets).reindex(range(dataset.n_cells))

    return dataset.cache.get(("antibodies",), build)


def file_columns(dataset: Dataset) -> dict[str, pd.Series]:
    """All that the file says about cells besides genes, with each antibody normalised and under its usual name."""
    raw = _targets(dataset)
    others = {str(name): column for name, column in dataset.other_features.items() if str(name) not in raw}
    proteins = {f"{name}{ANTIBODY}": column for name, column in antibodies(dataset).items()}
    return {str(name): column for name, column in dataset.obs.items()} | proteins | others


def stained(dataset: Dataset) -> dict[str, tuple[float, float]]:
    """The antibodies that set some cells clearly apart, each with its background and its peak."""

    def build() -> dict[str, tuple[float, float]]:
        ends = antibodies(dataset).quantile([0.2, 0.995])
        return {name: (low, high) for name, (low, high) in ends.items() if high - low >= LEAST_STAIN}

    return dataset.cache.get(("stained",), build)


def _targets(dataset: Dataset) -> dict[str, str]:
    """CD55-1 and CD55-2 may be two antibodies or two CRISPR guides. Only antibodies have a background in most cells."""

    def build() -> dict[str, str]:
        features = dataset.other_features.rename(columns=str)
        stems = {name: found[1] for name in features if (found := re.fullmatch(r"(.+)[-_.]\d", name))}
        series = [name for name, stem in stems.items() if list(stems.values()).count(stem) > 1]
        detected = (features[series] > 0).sum() / features[series].count()
        guides = series if detected.median() < LEAST_BACKGROUND else []
        return {name: target for name in features if name not in guides and (target := antibody_target(name))}

    return dict(dataset.cache.get(("antibody targets",), build))
