"""Turn the check's calls into labels that keep each cell's lineage."""

import numpy as np

from roshi_core.methods.copy_number.normal_cells import MALIGNANT_CELL
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.decisions import GivenLabel
from roshi_core.model.recipe import FIRST_LEVEL, Recipe
from roshi_core.model.result import Result

MALIGNANT = "Malignant cell"
LEAST_CELLS = 10
"""Fewer called cells of a lineage are more likely doublets or wrong labels than a tumour of that lineage."""


def with_malignant_labels(dataset: Dataset, annotation: Annotation, calls: Result) -> Recipe:
    """Every cell with CNV becomes a malignant subtype of its lineage, in place of what an earlier check gave."""
    called = (calls.table["cnv_status"] == "cnv").to_numpy()
    names, codes = np.unique([_lineage(annotation, label) for label in annotation.labels], return_inverse=True)
    is_common = np.bincount(codes[annotation.codes[called]], minlength=len(names)) >= LEAST_CELLS
    lineages = np.where(is_common, names, FIRST_LEVEL)[codes]
    recipe = annotation.recipe.without_given_labels(giver="copy_number")
    for lineage in map(str, np.unique(lineages)):
        if (cells := called & (lineages == lineage)[annotation.codes]).any():
            given = GivenLabel(
                label=MALIGNANT if lineage == FIRST_LEVEL else f"{lineage} (malignant)",
                cells=dataset.keys_of(cells),
                given_by="copy_number",
                taken_from=calls.key,
                ontology_id=MALIGNANT_CELL,
                parent=lineage,
            )
            recipe = recipe.with_given_label(given)
    return recipe


def _lineage(annotation: Annotation, label: str) -> str:
    """The broadest type on the label's path that may be malignant, or else its first. Subtypes say little here."""
    panel = annotation.recipe.panel
    path = [step for step in annotation.path(label) if step in panel]
    return next((step for step in path if panel[step].may_be_malignant), path[0] if path else FIRST_LEVEL)
