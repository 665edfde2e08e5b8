"""Set the classifier's labels beside other labels, on the immune tree."""

import numpy as np
import pandas as pd

from roshi_core.methods.immclassifier.labels import marker_meanings
from roshi_core.methods.immclassifier.tree import NAMES, TERMS, node_of_term, path
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import STATUS_LABELS, Annotation, DecidedBy
from roshi_core.model.dataset import Dataset
from roshi_core.model.decisions import GivenLabel
from roshi_core.model.labelling import Labelling, TypePath, label_pairs
from roshi_core.model.panel import Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.result import Result

CENTROID_CELLS = 20_000
KINDS = ("Conflict", "Classifier is finer", "Markers are finer", "Only the classifier", "Only the markers")
"""How a marker label and the classifier's can differ."""


def tree_path(label: str | None) -> TypePath:
    """Of a node, or of what stands in its place."""
    return path(label) if label in NAMES else (label,) if label else ()


def centroid_distances(dataset: Dataset, known: Labelling, given: Labelling, depth: int) -> pd.DataFrame:
    """Per type: how far the mean log expression of the cells given it lies from that of the cells known to be it.

    `random` is the same distance if cells were given the type at random, as in the paper's shuffled control.
    """
    cells = np.arange(dataset.n_cells)[:: dataset.n_cells // CENTROID_CELLS + 1]
    logs, rng, rows = dataset.log_expression(cells), np.random.default_rng(0), []
    for name in (name for name in NAMES if len(path(name)) == depth):
        truth, called = (
            np.array([name in steps for steps in side.paths])[side.codes[cells]] for side in (known, given)
        )
        if truth.any() and called.any():
            weights = np.array([mask / mask.sum() for mask in (truth, called, rng.permutation(called))], np.float32)
            centroids = weights @ logs
            rows.append((name, *np.linalg.norm(centroids[1:] - centroids[0], axis=1)))
    return pd.DataFrame(rows, columns=["type", "classifier", "random"])


def disagreements(annotation: Annotation, labels: pd.Categorical) -> pd.DataFrame:
    """A row per pair of labels that differ: `markers`, `classifier`, `kind` and `cells`. Given labels are settled."""
    meanings, is_open = marker_meanings(annotation), ~annotation.is_given
    pairs = label_pairs(Labelling.of_annotation(annotation).only(is_open), Labelling.of(labels[is_open], tree_path))
    rows = [
        (marker, predicted, kind, cells)
        for (*_, marker), (*_, predicted), cells in pairs
        if (kind := _kind(marker, meanings[marker].node, predicted))
    ]
    table = pd.DataFrame(rows, columns=["markers", "classifier", "kind", "cells"])
    table["kind"] = pd.Categorical(table["kind"], KINDS)
    return table.sort_values(["kind", "cells"], ascending=[True, False], ignore_index=True)


def _kind(marker: str, node: str | None, predicted: str) -> str | None:
    conflict, classifier_finer, markers_finer, only_classifier, only_markers = KINDS
    if predicted in STATUS_LABELS:
        return only_markers if node else None
    if node is None:
        return only_classifier if marker in STATUS_LABELS else conflict
    if node == predicted:
        return None
    return classifier_finer if node in path(predicted) else markers_finer if predicted in path(node) else conflict


def cells_of_pairs(annotation: Annotation, labels: pd.Categorical, pairs: pd.DataFrame) -> np.ndarray:
    """True for the cells behind some rows of `disagreements`."""
    wanted = np.zeros((len(annotation.labels), len(labels.categories)), bool)
    rows = pd.Index(annotation.labels).get_indexer(pairs["markers"])
    wanted[rows, labels.categories.get_indexer(pairs["classifier"])] = True
    return wanted[annotation.codes, labels.codes] & ~annotation.is_given


def panel_names(panel: Panel) -> dict[str, str]:
    """For each node that the panel has too, by its ontology id: the panel's name for it."""
    in_panel = {cell_type.ontology_id: cell_type.name for cell_type in reversed(panel.types)}
    terms = {node: TERMS[node][0] for node in NAMES}
    return {node: in_panel[term] for node, term in terms.items() if term in in_panel and node_of_term(term) == node}


def with_classifier_labels(recipe: Recipe, dataset: Dataset, selection: np.ndarray, result: Result) -> Recipe:
    """Give the selected cells the classifier's labels with its confidence. Those that it gave no type get none."""
    labels, confidence = result.table["classifier_label"].array, result.table.get("classifier_confidence")
    recipe = recipe.without_given_labels(dataset.keys_of(selection), "classifier")
    for code in np.unique(labels.codes[selection]):
        label, cells = labels.categories[code], selection & (labels.codes == code)
        if label not in STATUS_LABELS:
            given = GivenLabel(
                label=panel_names(recipe.panel).get(label, label),
                cells=dataset.keys_of(cells),
                given_by="classifier",
                confidence=() if confidence is None else confidence[cells].astype(float).round(3).tolist(),
                taken_from=result.key,
                ontology_id=TERMS[label][0],
            )
            recipe = recipe.with_given_label(given)
    return recipe


def with_marker_labels(recipe: Recipe, dataset: Dataset, selection: np.ndarray) -> Recipe:
    """Make the markers' labels the user's own for the selected cells, but for those that the user has labelled."""
    annotation = annotate_dataset(dataset, recipe)
    selection = selection & (annotation.decided_by != DecidedBy.manual) & ~annotation.cells_of("filtered")
    by_markers = annotate_dataset(dataset, recipe.without_given_labels())
    recipe = recipe.without_given_labels(dataset.keys_of(selection))
    for code in np.unique(by_markers.codes[selection]):
        if (label := by_markers.labels[code]) not in STATUS_LABELS:
            recipe = recipe.with_manual_label(dataset.keys_of(selection & (by_markers.codes == code)), label)
    return recipe
