"""Give the cells of a cluster a name."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from roshi_core.analysis.atlas_matches import fitting_types
from roshi_core.analysis.workbench.clusters import majority_labels
from roshi_core.model.annotation import STATUS_LABELS, Annotation, DecidedBy
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe
from roshi_core.read.markers.builtin import has_atlas_type, with_atlas_type

LOW_QUALITY = "Low quality"


class Offer(NamedTuple):
    """A name that one click gives to a cluster."""

    name: str
    """As the panel has it, or will."""
    atlas_type: str | None
    """None for the label that most of its cells have now."""
    genes: tuple[str, ...] = ()
    is_clear: bool = False


def offered_names(dataset: Dataset, annotation: Annotation, cells: np.ndarray) -> list[Offer]:
    """The atlas's types that fit, and then the present label of most cells. None is a mere parent of that label."""
    present = majority_labels(pd.Categorical.from_codes(np.where(cells, 0, -1), ["own"]), annotation)["label"]
    present = [label for label in present if label not in STATUS_LABELS]
    above = {step for label in present for step in annotation.path(label)[:-1]}
    offers: dict[str, Offer] = {}
    for match in fitting_types(dataset, cells):
        name = has_atlas_type(annotation.recipe.panel, match.name) or match.name
        offers.setdefault(name, Offer(name, match.name, match.genes, match.is_clear))
        if match.is_clear:
            break
    for label in present:
        offers.setdefault(label, Offer(label, None))
    return [offer for name, offer in offers.items() if name not in above]


def with_offered_type(dataset: Dataset, recipe: Recipe, offer: Offer) -> Recipe:
    """The recipe with the atlas's type in its panel, and switched on."""
    if offer.atlas_type is None:
        return recipe
    return recipe.with_panel(with_atlas_type(recipe.panel, offer.atlas_type, dataset))


def given_name(annotation: Annotation, cells: np.ndarray) -> str | None:
    """The manual label that most of these cells have."""
    counts = np.bincount(annotation.codes[cells & (annotation.decided_by == DecidedBy.manual)], minlength=1)
    return annotation.labels[counts.argmax()] if counts.max() > np.count_nonzero(cells) / 2 else None


def cells_to_name(annotation: Annotation, cells: np.ndarray) -> np.ndarray:
    """All but those that the user singled out with a manual label. The cluster's own name goes."""
    name, free = given_name(annotation, cells), annotation.decided_by != DecidedBy.manual
    if name:
        free = free | (annotation.codes == annotation.labels.index(name))
    return cells & free if (cells & free).any() else cells


def named(
    dataset: Dataset, recipe: Recipe, cells: np.ndarray, name: str, term: str | None, parent: str | None
) -> Recipe:
    """The recipe with a manual label on these cells.

    A name that the tree lacks gets the ontology id `term`, and goes under `parent`, or where its id belongs for None.
    """
    is_new = recipe.spelling_of(name) not in recipe.tree
    return recipe.with_manual_label(dataset.keys_of(cells), name, term if is_new else None, parent)
