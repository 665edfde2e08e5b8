"""Two labellings of the same cells, side by side. Agreement, disagreements and an edit's changes all start here."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from roshi_core.model.annotation import Annotation
from roshi_core.support.crosstab import crosstab

TypePath = tuple[str, ...]
"""The names from the first level down to a label. Empty for a cell without one."""


@dataclass(frozen=True, eq=False)
class Labelling:
    paths: tuple[TypePath, ...]
    """Tables list their types in this order. A path may occur more than once."""
    codes: np.ndarray
    """Per cell: the position of its path."""

    @classmethod
    def of(cls, labels: Iterable[object], path_of: Callable[[str], TypePath]) -> Labelling:
        """From a label per cell. `path_of` is called once per distinct label; missing values get the empty path."""
        values = pd.Categorical(labels)
        paths = (*(tuple(path_of(str(label))) for label in values.categories), ())
        return cls(paths, values.codes.astype(np.int32) % len(paths))

    @classmethod
    def of_annotation(cls, annotation: Annotation) -> Labelling:
        return cls(tuple(map(annotation.path, annotation.labels)), annotation.codes)

    def only(self, cells: np.ndarray) -> Labelling:
        return Labelling(self.paths, self.codes[cells])


class LabelPair(NamedTuple):
    first: TypePath
    second: TypePath
    cells: int


def label_pairs(first: Labelling, second: Labelling) -> list[LabelPair]:
    """Each pair of labels that some cells have, the commonest first."""
    counts = crosstab(*(pd.Categorical.from_codes(side.codes, range(len(side.paths))) for side in (first, second)))
    counts = counts.stack().loc[lambda cells: cells > 0].sort_values(ascending=False, kind="stable")
    return [LabelPair(first.paths[one], second.paths[other], cells) for (one, other), cells in counts.items()]
