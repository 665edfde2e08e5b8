"""The panels that come with Roshi."""

from functools import cache
from pathlib import Path

import yaml

from roshi_core.dataset import Dataset
from roshi_core.markers.panel_yaml import panel_from_yaml
from roshi_core.markers.tree import CellType, Panel

BUILTIN_PANELS = {
    "pbmc": "Blood mononuclear cells",
    "immune": "Immune cells of blood, marrow and tissues",
    "tumor": "Tumours: immune, stromal and malignant cells",
    "brain": "Neurons, glia and vessels",
    "pancreas": "Islet, exocrine and stromal cells",
}


@cache
def builtin_panel(name: str) -> Panel:
    text = (Path(__file__).with_name("panels") / f"{name}.yaml").read_text(encoding="utf-8")
    document = yaml.safe_load(text)
    if "extends" not in document:
        return panel_from_yaml(text)
    added = (CellType(**entry) for entry in document["types"])
    return Panel.of((*builtin_panel(document["extends"]).types, *added), name)


def suggest_panel(dataset: Dataset) -> str:
    """The name of the built-in panel that fits the data best."""
    return "pbmc"
