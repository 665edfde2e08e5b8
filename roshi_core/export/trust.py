"""How far the labels can be trusted, in the forms that exports take."""

import pandas as pd

from roshi_core.analysis.verdict import verdict
from roshi_core.methods.markers.diagnostics import REFUSALS
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset

CONFIDENCE_STEPS = {
    "under 0.5": "#d55e00",
    "0.5 to 0.8": "#f0c05a",
    "0.8 to 0.95": "#56b4e9",
    "0.95 or more": "#08508a",
}
NO_DOUBT = "Roshi found no sign of empty droplets, unlabelled tumour cells, missing markers, weak evidence or batches."


def doubts(dataset: Dataset, annotation: Annotation) -> list[str]:
    """Why no cell has a label, or else why not to trust the labels yet."""
    refusals = [diagnostic for diagnostic in annotation.diagnostics if diagnostic.kind in REFUSALS]
    return [diagnostic.message for diagnostic in refusals or verdict(dataset, annotation)]


def confidence_steps(table: pd.DataFrame) -> pd.Categorical:
    """For a table of labels, where only groups can be shown. A cell without a type is in none."""
    confidence = table["confidence"].where(table["status"] == "assigned")
    return pd.Categorical(pd.cut(confidence, (-1, 0.5, 0.8, 0.95, 2), right=False, labels=list(CONFIDENCE_STEPS)))
