"""Whether cells of one type lie apart by sample."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from roshi_core.embedding.neighbours import neighbours
from roshi_core.model.annotation import STATUS_LABELS, Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.support.sampling import some
from roshi_core.support.words import few

LEAST_CELLS, JUDGED_CELLS = 40, 20_000
LEAST_CHANCE = 0.2
"""A type is judged only if two of its cells come from different samples at least this often."""
LEAST_MIXING = 0.4
"""A type lies apart if its links cross samples less than this share as often as they would by chance."""
SHARE_OF_CELLS = 0.2
"""Nothing is said unless the types that lie apart hold this share of the cells that have a type."""


@dataclass(frozen=True)
class Separation:
    column: str
    types: tuple[str, ...]
    """The largest first."""

    @property
    def message(self) -> str:
        return f"Cells of one type separate by “{self.column}”: {few(self.types, 3)}."


def column_of_samples(dataset: Dataset, settings: NeighbourSettings) -> str | None:
    """The column by which cells are aligned, or that names their samples, or else their conditions."""
    conditions = (name for name in dataset.obs if re.fullmatch("condition|stim|treatment", str(name), re.IGNORECASE))
    return settings.batch_column or dataset.sample_column or next(conditions, None)


def separation_by_sample(
    dataset: Dataset, annotation: Annotation, scope: tuple[NeighbourSettings, Filters] | None = None
) -> Separation | None:
    """The types whose cells find their neighbours in their own sample, or None if samples mix well enough.

    `scope` names another graph than the one behind the labels. Types that may be malignant are not judged: each
    patient's tumour is its own, and aligning would hide that.
    """
    recipe = annotation.recipe
    settings, filters = scope or (recipe.neighbours, recipe.filters)
    column = column_of_samples(dataset, settings)
    if column is None or column not in dataset.obs:
        return None
    samples = dataset.cache.get(
        ("sample codes", column), lambda: pd.factorize(dataset.obs[column], use_na_sentinel=False)[0].astype(np.int32)
    )
    table, codes = neighbours(dataset, settings, filters), annotation.codes
    is_type = ~np.isin(annotation.labels, STATUS_LABELS)
    is_linked = dataset.cache.get(("has neighbours", settings, filters), lambda: table[:, 0] >= 0)
    cells = some(np.flatnonzero(is_linked & is_type.take(codes)), JUDGED_CELLS)
    links, judged_codes, judged_samples = table.take(cells, axis=0).T.astype(np.intp, "C"), codes[cells], samples[cells]
    alike = (links >= 0) & (codes.take(links) == judged_codes)
    within, crossing = alike.sum(0), (alike & (samples.take(links) != judged_samples)).sum(0)

    apart, sizes = {}, np.bincount(judged_codes)
    for code in np.flatnonzero(sizes >= LEAST_CELLS):
        rows, name = np.flatnonzero(judged_codes == code), annotation.labels[code]
        chance = 1 - ((np.bincount(judged_samples[rows]) / sizes[code]) ** 2).sum()
        separate = chance >= LEAST_CHANCE and crossing[rows].sum() < LEAST_MIXING * chance * within[rows].sum()
        if separate and not any(recipe.tree[step].may_be_malignant for step in annotation.path(name)):
            apart[name] = sizes[code]
    if not apart or sum(apart.values()) < SHARE_OF_CELLS * len(cells):
        return None
    return Separation(column, tuple(sorted(apart, key=lambda name: -apart[name])))
