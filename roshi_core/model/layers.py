"""Lay a recipe's quality filters and decisions over the marker method's labels, in the order of `decisions.py`."""

from dataclasses import replace

import numpy as np
import pandas as pd

from roshi_core.model.annotation import Annotation, DecidedBy
from roshi_core.model.dataset import Dataset
from roshi_core.model.decisions import NamedCells, SetAside
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters


def with_decisions(dataset: Dataset, by_markers: Annotation) -> Annotation:
    """The annotation as the user sees it. Each layer is written over the weaker ones."""
    recipe, code_of = by_markers.recipe, {label: code for code, label in enumerate(by_markers.labels)}
    codes, decided_by = by_markers.codes.copy(), by_markers.decided_by.copy()
    is_given, confidence = np.zeros(dataset.n_cells, bool), np.empty(dataset.n_cells, np.float32)
    for given in sorted(recipe.given_labels, key=lambda given: given.given_by == "user"):
        positions = dataset.find_cells(given.cells)
        cells, by_user = positions[positions >= 0], given.given_by == "user"
        codes[cells], is_given[cells] = code_of[given.label], True
        decided_by[cells] = DecidedBy.manual if by_user else DecidedBy[given.given_by]
        confidence[cells] = np.array(given.confidence)[positions >= 0] if given.confidence else 1 if by_user else np.nan
    for aside in sorted(recipe.set_aside, key=lambda aside: aside.given_by == "user"):
        cells = found_cells(dataset, aside)
        codes[cells], decided_by[cells], is_given[cells] = code_of["filtered"], _why(aside), False
    cells = np.flatnonzero(~kept_cells(dataset, recipe.filters))
    codes[cells], decided_by[cells], is_given[cells] = code_of["filtered"], DecidedBy.quality_filter, False
    cells = np.flatnonzero(is_given)
    return replace(
        by_markers, codes=codes, decided_by=decided_by, given_cells=cells, given_confidence=confidence[cells]
    )


def counted_cells(dataset: Dataset, recipe: Recipe) -> np.ndarray:
    """True for each cell that is not `filtered`: it passes the quality filters and is not set aside."""
    counted = kept_cells(dataset, recipe.filters).copy()
    for aside in recipe.set_aside:
        counted[found_cells(dataset, aside)] = False
    return counted


def found_cells(dataset: Dataset, named: NamedCells) -> np.ndarray:
    """The positions of those of its cells that the dataset has."""
    positions = dataset.find_cells(named.cells)
    return positions[positions >= 0]


def _why(aside: SetAside) -> DecidedBy:
    if aside.given_by != "user":
        return DecidedBy[aside.given_by]
    return DecidedBy.manual_doublet if aside.reason == "doublet" else DecidedBy.manual_low_quality


def quality_measures(dataset: Dataset) -> pd.DataFrame:
    """A row per cell: `genes`, `counts` and `mitochondrial_share`."""

    def measure() -> pd.DataFrame:
        mitochondrial = dataset.matrix @ dataset.genes.mitochondrial.astype(np.float32)
        share = mitochondrial / np.where(dataset.totals > 0, dataset.totals, 1)
        return pd.DataFrame({"genes": dataset.genes_per_cell, "counts": dataset.totals, "mitochondrial_share": share})

    return dataset.cache.get(("quality",), measure)


def kept_cells(dataset: Dataset, filters: Filters) -> np.ndarray:
    """True for each cell that passes the filters."""

    def apply() -> np.ndarray:
        kept = np.ones(dataset.n_cells, bool)
        for measure, low, high in (
            ("genes", filters.min_genes, filters.max_genes),
            ("counts", filters.min_counts, filters.max_counts),
            ("mitochondrial_share", None, filters.max_mitochondrial_share),
        ):
            if low is not None:
                kept &= quality_measures(dataset)[measure].to_numpy() >= low
            if high is not None:
                kept &= quality_measures(dataset)[measure].to_numpy() <= high
        return kept

    return dataset.cache.get(("kept", filters), apply)
