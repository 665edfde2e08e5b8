"""Populations that may be malignant, found from their mean expression alone.

Markers give a tumour the name of the healthy cells that it resembles, so the type cannot tell. But whole stretches of
a tumour's chromosomes are raised or lowered. The copy-number check's search for those runs here on the means that the
default method has anyway, against the other populations and the usual levels of widely expressed genes.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from roshi_core.embedding.communities import membership
from roshi_core.knowledge.genes.kinds import usual_levels
from roshi_core.methods.copy_number.changes import ChangeFinder, evidence_of
from roshi_core.methods.copy_number.genome import autosomal_genes, of_other_genome
from roshi_core.methods.copy_number.normal_cells import default_normal_types, is_malignant, may_be_malignant
from roshi_core.methods.markers.pooled.levels import Survey, survey_of
from roshi_core.model.annotation import STATUS_LABELS, Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.layers import found_cells

LEAST_CELLS = 10
LEAST_GENES = 800
EVIDENCE_NEEDED = 35.0
"""More than the check itself asks for, since nobody has said which cells are normal."""
USUAL_POWER = 0.7
"""A mean of square roots follows a gene's level where that is low, and its root where it is high."""


@dataclass(frozen=True, eq=False)
class TumourSigns:
    cells: np.ndarray
    """The positions of the cells that may be malignant."""
    chromosomes: tuple[int, ...]
    """Those with the clearest changes, at most three."""


def tumour_signs(dataset: Dataset, annotation: Annotation) -> TumourSigns | None:
    """None does not rule out a tumour. Cells that are or were labelled as malignant give no sign."""
    if dataset.genes.species not in ("human", "mouse"):
        return None
    recipe, labels = annotation.recipe, annotation.labels
    is_open = np.array([label != "filtered" and not is_malignant(annotation, label) for label in labels])
    is_suspect = is_open & _suspect_labels(annotation)
    if np.array(list(annotation.counts.values())) @ is_suspect < LEAST_CELLS:
        return None
    if len(dataset.cache.get(("widely expressed",), lambda: _widely_expressed(dataset))) < LEAST_GENES:
        return None
    if not dataset.genes_per_cell[annotation.cells_under(None)].any():
        return None
    survey = survey_of(dataset, recipe.neighbours, recipe.filters)
    parts = survey.populations.parts
    sizes, is_placed = np.bincount(parts + 1)[1:], ~of_other_genome(dataset)
    for decision in recipe.decisions_of("copy_number"):
        is_placed[found_cells(dataset, decision)] = False
    suspects, others = (
        np.bincount(parts[chosen.take(annotation.codes) & is_placed] + 1, minlength=len(sizes) + 1)[1:] > sizes / 2
        for chosen in (is_suspect, is_open & ~is_suspect)
    )
    changed, chromosomes = dataset.cache.get(
        ("changed parts", recipe.neighbours, recipe.filters, suspects.tobytes(), others.tobytes()),
        lambda: _changed_parts(dataset, survey, sizes * suspects, sizes * others),
    )
    if not changed.any():
        return None
    return TumourSigns(np.flatnonzero(np.append(changed, False)[parts] & is_suspect[annotation.codes]), chromosomes)


def _suspect_labels(annotation: Annotation) -> np.ndarray:
    """Per label: whether it is no type, an immature one, or one that may be malignant.

    A panel that marks no type, as a user's list does not, leaves all but immune and endothelial cells in question.
    """
    tree = annotation.recipe.tree
    if not any(cell_type.may_be_malignant for cell_type in tree.types):
        normal = set(default_normal_types(annotation, "shared"))
        return np.array([normal.isdisjoint(annotation.path(label)) for label in annotation.labels])
    return np.array(
        [
            name in STATUS_LABELS or may_be_malignant(annotation, name) or bool(tree[name].stages)
            for name in annotation.labels
        ]
    )


def _widely_expressed(dataset: Dataset) -> pd.DataFrame:
    """The genes that have a `usual` level, in their order along the chromosomes."""
    genes = autosomal_genes(dataset)
    usual = usual_levels().reindex(dataset.genes.human_symbols[genes["column"]].str.upper())
    genes = genes.assign(usual=usual.to_numpy() ** USUAL_POWER).dropna()
    return genes.drop_duplicates(["chromosome", "start", "end"]).sort_values(["chromosome", "start", "end"])


def _changed_parts(
    dataset: Dataset, survey: Survey, suspects: np.ndarray, others: np.ndarray
) -> tuple[np.ndarray, tuple[int, ...]]:
    """Per part: whether it is a suspect in a population with long changes. The arguments hold its number of cells."""
    genes = dataset.cache.get(("widely expressed",), lambda: _widely_expressed(dataset))
    expression = survey.expression(genes["column"].to_numpy())
    is_seen, population_of_part = expression @ suspects > 0, survey.populations.population_of_part
    genes, expression = genes[is_seen], expression[is_seen]

    def means_of(sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        totals = np.bincount(population_of_part, sizes)
        large = np.flatnonzero(totals >= LEAST_CELLS)
        return large, ((expression * sizes) @ membership(population_of_part))[:, large].T / totals[large, None]

    (populations, means), normal = means_of(suspects), means_of(others)[1]
    if len(genes) < LEAST_GENES or not len(populations):
        return np.zeros(len(suspects), bool), ()
    finder, usual = ChangeFinder(genes), genes["usual"].to_numpy()[None]
    usual = usual * means.mean() / usual.mean()
    if len(normal):  # Tumour cells under another name would explain the changes away.
        normal = normal[[evidence_of(changes) < EVIDENCE_NEEDED for changes in finder.find(normal, usual)]]
    found = dict(zip(populations, finder.find(means, np.r_[normal, usual]), strict=True))
    found = {population: changes for population, changes in found.items() if evidence_of(changes) > EVIDENCE_NEEDED}
    clearest = sorted((change for changes in found.values() for change in changes), key=lambda change: -change.evidence)
    chromosomes = list(dict.fromkeys(change.chromosome for change in clearest))[:3]
    return np.isin(population_of_part, list(found)) & (suspects > 0), tuple(sorted(chromosomes))
