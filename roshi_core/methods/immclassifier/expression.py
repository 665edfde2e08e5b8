"""Expression as the classifier reads it: on human symbols, at a common depth, and pooled over cells."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.model.dataset import LIBRARY_SIZE, Dataset


@dataclass(frozen=True, eq=False)
class Expression:
    """A dataset's values by human symbol."""

    dataset: Dataset
    columns: pd.Series
    """For each human symbol that all samples measured and some cell expresses: its most expressed column."""

    @classmethod
    def of(cls, dataset: Dataset) -> Expression:
        def build() -> Expression:
            totals = dataset.matrix.gene_sums()[:, 0] * dataset.coverage.by_all
            order = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals > 0)]
            columns = pd.Series(order, dataset.genes.human_symbols[order].str.upper())
            return cls(dataset, columns[~columns.index.duplicated()].sort_index())

        return dataset.cache.get(("classifier expression",), build)

    @property
    def genes(self) -> pd.Index:
        return self.columns.index

    def linear(self, cells: np.ndarray, genes: pd.Index) -> tuple[sp.csr_matrix, np.ndarray]:
        """The values of some cells and genes, and each cell's total over all genes."""
        values = self.dataset.matrix[cells, self.columns[genes].to_numpy()]
        np.maximum(values.data, 0, out=values.data)
        return values, self.dataset.totals[cells].astype(np.float32)


def at_common_depth(values: sp.csr_matrix, totals: np.ndarray) -> sp.csr_matrix:
    """Counts per 10,000."""
    return sp.diags((LIBRARY_SIZE / np.where(totals > 0, totals, 1)).astype(np.float32), format="csr") @ values


def pooled(values: sp.csr_matrix, members: np.ndarray) -> np.ndarray:
    """A dense row for each row of `members`: the mean of the rows of `values` that it names. -1 names none."""
    used = members >= 0
    sizes = used.sum(1)
    weights = np.repeat(1 / np.maximum(sizes, 1), sizes).astype(np.float32)
    means = sp.csr_matrix((weights, members[used], np.r_[0, sizes.cumsum()]), (len(members), values.shape[0]))
    return (means @ values).toarray()


def standardised(profiles: np.ndarray) -> np.ndarray:
    """log2(CPM / 100 + 1), centred and scaled within each profile. Genes that were not measured stay NaN.

    The paper takes log2(CPM + 1), in which one read of a shallow cell jumps from 0 to 9. Scaling within the profile
    removes what a platform does to all features at once.
    """
    logs = np.log2(profiles + 1)
    measured = logs[:, ~np.isnan(logs[:1]).any(0)]
    return (logs - measured.mean(1, keepdims=True)) / (measured.std(1, keepdims=True) + 1e-3)
