"""Which cells the marker labels leave to the immune classifier."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.knowledge import ontology
from roshi_core.knowledge.labels import term_named
from roshi_core.methods.immclassifier.classification import Classification, classify_dataset
from roshi_core.methods.immclassifier.labels import marker_meanings
from roshi_core.methods.immclassifier.reference import Reference
from roshi_core.methods.immclassifier.tree import NAMES
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe
from roshi_core.support.progress import Progress, part_of, silent

_BLOOD_CELL = "CL:0000988"


def classify_immune_cells(
    dataset: Dataset, recipe: Recipe, references: Sequence[Reference], progress: Progress = silent
) -> Classification:
    """The recipe gives the filters, the neighbours, and the marker labels that set non-immune cells aside."""
    annotation = annotate_dataset(dataset, recipe, part_of(progress, 0, 0.15))
    foreign, nodes = set_aside_as_non_immune(dataset, annotation), nodes_by_markers(dataset, annotation)
    return classify_dataset(dataset, annotation, foreign, nodes, references, part_of(progress, 0.15, 1))


def set_aside_as_non_immune(dataset: Dataset, annotation: Annotation) -> np.ndarray:
    """The non-immune cells. A type with no ontology id does not say, so the built-in panel answers for its cells."""
    panel = annotation.recipe.panel
    silent_types = [label in panel and annotation.ontology_id(label) == "unknown" for label in annotation.labels]
    if not any(silent_types):
        return non_immune(annotation)
    return non_immune(annotation) | np.array(silent_types)[annotation.codes] & non_immune(_builtin(dataset, annotation))


def nodes_by_markers(dataset: Dataset, annotation: Annotation) -> np.ndarray:
    """Per cell: its marker label's node on the immune tree, or -1. Built-in markers name what the panel lacks."""

    def nodes_of(labels: Annotation) -> np.ndarray:
        return pd.Index(NAMES).get_indexer([meaning.node for meaning in marker_meanings(labels).values()])

    type_nodes, builtin = nodes_of(annotation), _builtin(dataset, annotation)
    other = nodes_of(builtin)[builtin.codes]
    is_new = (other >= 0) & ~np.isin(other, type_nodes) & ~annotation.is_given
    return np.where(is_new, other, type_nodes[annotation.codes])


def _builtin(dataset: Dataset, annotation: Annotation) -> Annotation:
    recipe = annotation.recipe.replace(panel=fitted_panel(dataset).panel, method="pooled", given_labels=())
    return annotate_dataset(dataset, recipe.with_default_thresholds())


def non_immune(annotation: Annotation) -> np.ndarray:
    """True for each cell whose label is known not to be of the blood's lineages."""

    def is_foreign(label: str) -> bool:
        term: str | None = annotation.ontology_id(label)
        if term == "unknown":
            named = (term_named(step) for step in reversed(annotation.path(label)))
            term = next(filter(None, named), None)
        if term is None or not ontology.name_of(term):
            return False
        return _BLOOD_CELL not in (term, *ontology.ancestors(term)) and term not in ontology.ancestors(_BLOOD_CELL)

    return np.array([is_foreign(label) for label in annotation.labels])[annotation.codes]
