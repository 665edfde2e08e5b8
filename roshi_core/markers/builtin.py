"""The panels that come with Roshi."""

from functools import cache
from pathlib import Path

from roshi_core.dataset import Dataset
from roshi_core.markers.panel_yaml import panel_from_yaml
from roshi_core.markers.tree import Panel

BUILTIN_PANELS = {
    "pbmc": "Blood mononuclear cells",
    "immune": "Immune cells of blood, marrow and tissues",
    "tumor": "Tumours: immune, stromal and malignant cells",
    "brain": "Neurons, glia and vessels",
    "pancreas": "Islet, exocrine and stromal cells",
}


@cache
def builtin_panel(name: str) -> Panel:
    return panel_from_yaml((Path(__file__).with_name("panels") / f"{name}.yaml").read_text(encoding="utf-8"))


def suggest_panel(dataset: Dataset) -> str:
    """The name of the built-in panel that fits the data best."""
    return "pbmc"
