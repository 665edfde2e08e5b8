"""A panel as readable YAML: a list of types, each with its subtypes nested inside."""

from collections.abc import Iterator
from typing import Any

import yaml

from roshi_core.markers.tree import CellType, Panel


def panel_from_yaml(text: str) -> Panel:
    document = yaml.load(text, yaml.BaseLoader)  # Every scalar stays text: NO and 1E5 are not a boolean and a number.
    return Panel.of(_flatten(document["types"], None), document.get("name", "custom"))


def _flatten(entries: list[dict[str, Any]], parent: str | None) -> Iterator[CellType]:
    for entry in entries:
        cell_type = CellType(**{key: value for key, value in entry.items() if key != "subtypes"}, parent=parent)
        yield cell_type
        yield from _flatten(entry.get("subtypes", []), cell_type.name)
