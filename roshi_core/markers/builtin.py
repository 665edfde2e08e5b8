"""The panels that come with Roshi, and which of them fits a dataset."""

from functools import cache
from pathlib import Path

import numpy as np
import yaml

from roshi_core.dataset import Dataset
from roshi_core.markers.panel_yaml import panel_from_document
from roshi_core.markers.tree import CellType, Panel
from roshi_core.scroshi.strength import STEPS, strengths

BUILTIN_PANELS = {
    "pbmc": "Blood mononuclear cells",
    "immune": "Immune cells of blood, marrow and tissues",
    "tumor": "Tumours: immune, stromal and malignant cells",
    "brain": "Neurons, glia and vessels",
    "pancreas": "Islet, exocrine and stromal cells",
}
# Narrow before broad: the first panel that misses about as few cells as any other is suggested.
_PREFERENCE = ("pbmc", "immune", "brain", "pancreas", "tumor")
_SAMPLE_CELLS = 3000


@cache
def builtin_panel(name: str) -> Panel:
    text = (Path(__file__).with_name("panels") / f"{name}.yaml").read_text(encoding="utf-8")
    document = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    if "extends" not in document:
        return panel_from_document(document)
    added = (CellType(**entry) for entry in document["types"])
    return Panel.of((*builtin_panel(document["extends"]).types, *added), name)


def suggest_panel(dataset: Dataset) -> str:
    """The name of the built-in panel that fits the data best."""

    def choose() -> str:
        fits = _fits(dataset)
        best = fits.max(axis=0)
        # A panel misses a cell if a type of another panel fits it well, and far better than any of its own.
        missed = ((best >= 1) & (fits < 0.6 * best)).sum(axis=1)
        return _PREFERENCE[int(np.argmax(missed <= missed.min() + 0.01 * len(best)))]

    return dataset.cache.get(("suggested panel",), choose)


def _fits(dataset: Dataset) -> np.ndarray:
    """Panels by a sample of cells: the mean strength of the markers of the first-level type that fits the cell best."""
    deep_enough = np.flatnonzero(dataset.genes_per_cell >= min(200, dataset.genes_per_cell.max(initial=0) / 4))
    cells = deep_enough[:: len(deep_enough) // _SAMPLE_CELLS + 1]
    # A type that several panels hold is judged by one list, so that it favours none of them.
    shared: dict[str | None, tuple[str, ...]] = {}
    lists = [
        [shared.setdefault(t.ontology_id, t.markers) for t in builtin_panel(n).children(None)] for n in _PREFERENCE
    ]
    matches = dataset.genes.match({marker for panel in lists for markers in panel for marker in markers})
    columns = {match.marker: match.column for match in matches if match.column is not None}
    genes = sorted(set(columns.values()))
    values = strengths(dataset.matrix[cells], genes) / STEPS

    def fit(markers: tuple[str, ...]) -> np.ndarray:
        return values[np.searchsorted(genes, [columns[m] for m in markers if m in columns])].sum(axis=0) / len(markers)

    return np.array([np.max([fit(markers) for markers in panel], axis=0) for panel in lists])
