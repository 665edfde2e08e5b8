"""Groups of cells (clusters, samples, conditions) and the labels in them."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset

MAX_GROUPS = 500


def as_groups(column: pd.Series) -> pd.Categorical | None:
    """A column as groups with text names, or None if it is a measurement or has too many values."""
    if pd.api.types.is_float_dtype(column) and (column.dropna() % 1 != 0).any():
        return None
    if not 1 <= column.nunique() <= MAX_GROUPS:
        return None
    groups = pd.Categorical(column.convert_dtypes()).remove_unused_categories()
    return groups.rename_categories(str)


def group_columns(dataset: Dataset, preferred: Sequence[str] = ()) -> list[str]:
    """The file's columns that split cells into groups."""

    def find() -> list[str]:
        groups = {name: as_groups(column) for name, column in dataset.obs.items()}
        limit = max(dataset.n_cells // 3, 2)
        return [name for name, found in groups.items() if found is not None and 2 <= len(found.categories) <= limit]

    return likeliest_first(dataset.cache.get(("group columns",), find), preferred)


def likeliest_first(names: Iterable[str], preferred: Sequence[str]) -> list[str]:
    """Names that match an earlier pattern come first."""
    return sorted(names, key=lambda name: [not re.search(word, str(name), re.IGNORECASE) for word in preferred])


def majority_label(annotation: Annotation, cells: np.ndarray) -> tuple[str | None, float]:
    """The deepest label that over half of these cells have, counting its subtypes, and their share.

    So naive and memory CD4 cells together are called CD4. If there is none, it is `uncertain`, with the share of the
    commonest type. Filtered cells do not count, and alone they have no label.
    """
    counts = annotation.counts_in(cells)
    if not (size := len(annotation.codes[cells]) - counts.pop("filtered")):
        return None, np.nan
    majorities = [label for label, count in counts.items() if 2 * count > size]
    return (majorities[-1], counts[majorities[-1]] / size) if majorities else ("uncertain", max(counts.values()) / size)


def with_majority(table: pd.DataFrame, annotation: Annotation) -> pd.DataFrame:
    """Add `cluster_label` and `cluster_purity` to a table that has each cell's `cluster`."""
    clusters = pd.Categorical(table["cluster"])
    found = {name: majority_label(annotation, clusters == name) for name in clusters.categories}
    labels, shares = pd.DataFrame(found, ["label", "share"]).T.reindex(clusters).to_numpy().T
    return table.assign(cluster_label=pd.Categorical(labels), cluster_purity=shares.astype(float).round(3))
