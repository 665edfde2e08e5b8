"""What can be said about any group of cells without naming it: its genes, labels, samples and quality."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from roshi_core.analysis.populations.overview import Overview, Population, raised_genes
from roshi_core.analysis.review.evidence import samples_of
from roshi_core.model.annotation import STATUS_LABELS, Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.layers import quality_measures
from roshi_core.statistics.moments import Moments, moments

GENES, GENES_AGAINST_ALL, LEAST_RIVAL = 12, 7, 20
POOR_FOLD, POOR_MITOCHONDRIAL_SHARE = 2, 0.1
"""Cells look damaged with half the usual genes, or with twice the usual mitochondrial share and over 10%."""
LEAST_SCATTERED, LARGE_PART = 5, 0.15


@dataclass(frozen=True, eq=False)
class Portrait:
    genes: list[int]
    """The columns of its top genes: first against all other cells, then against the most similar population."""
    relatives: list[Population]
    """The populations that lie mostly outside it, the most similar first. Those too small to compare with come last."""
    levels: Moments
    nearest: Moments | None
    """The levels of the first relative, without any of these cells."""
    rest: Moments
    labels: pd.Series
    samples: pd.Series
    """Both hold shares of the cells, the largest first. Data of one sample has none."""
    lineages: list[str]
    """Those that hold a large part of the cells."""
    scattered: list[str]
    """Labels that are sprinkled through it, which the scROSHI paper names as the sign of a missing type."""
    quality: pd.Series
    usual_quality: pd.Series
    """The medians of each quality measure, in these cells and in all."""

    @property
    def looks_damaged(self) -> bool:
        here, usual = self.quality, self.usual_quality
        too_high = max(POOR_FOLD * usual["mitochondrial_share"], POOR_MITOCHONDRIAL_SHARE)
        return bool(POOR_FOLD * here["genes"] < usual["genes"] or here["mitochondrial_share"] > too_high)


def portrait_of(dataset: Dataset, annotation: Annotation, overview: Overview, cells: np.ndarray) -> Portrait:
    levels, everyone = moments(dataset, cells), (overview.codes >= 0) | cells
    rest = moments(dataset, everyone) - levels
    telling = np.unique([gene for population in overview.populations for gene in population.genes]).astype(int)
    relatives = [population for population in overview.populations if cells[population.cells].mean() < 0.5]

    def distance(relative: Population) -> tuple[bool, float]:
        """By direction, so that shallow cells are not alike merely for being shallow."""
        means = relative.levels.mean[telling]
        return len(relative.cells) < LEAST_RIVAL, -means @ levels.mean[telling] / (np.linalg.norm(means) or 1)

    relatives.sort(key=distance)
    nearest = moments(dataset, overview.mask(relatives[0]) & ~cells) if relatives else None
    broad, fine = raised_genes(dataset, levels, rest), raised_genes(dataset, levels, nearest or rest)
    labels, samples = _shares(annotation.at_depth()[cells]), samples_of(dataset, annotation)
    lineages = labels.groupby(lambda label: annotation.path(label)[0], sort=False, observed=True).sum()
    quality = quality_measures(dataset)
    return Portrait(
        genes=list(dict.fromkeys([*broad[:GENES_AGAINST_ALL], *fine, *broad]))[:GENES],
        relatives=relatives,
        levels=levels,
        nearest=nearest,
        rest=rest,
        labels=labels,
        samples=_shares(samples[cells]) if samples is not None and len(samples.categories) > 1 else labels[:0],
        lineages=[name for name in lineages.index[lineages >= LARGE_PART] if name not in STATUS_LABELS],
        scattered=_scattered(annotation, overview, lineages, levels.n_cells),
        quality=quality[cells].median(),
        usual_quality=quality[everyone].median(),
    )


def _shares(groups: pd.Categorical) -> pd.Series:
    counts = groups.value_counts()
    return (counts[counts > 0] / len(groups)).sort_values(ascending=False, kind="stable")


def _scattered(annotation: Annotation, overview: Overview, shares: pd.Series, size: int) -> list[str]:
    """Any lineage among cells that mostly have none, and elsewhere a lineage that has no population of its own."""
    is_untyped = shares.reindex(["unknown", "uncertain"]).sum() > 0.5
    at_home = {annotation.path(population.label)[0] for population in overview.populations}
    few = shares.index[((shares * size).round() >= LEAST_SCATTERED) & (shares < LARGE_PART)]
    return [lineage for lineage in few if lineage not in STATUS_LABELS and (is_untyped or lineage not in at_home)]
