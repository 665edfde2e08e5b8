"""Arrange another study's labels in a tree, so that a cell between two related labels still gets their lineage."""

from collections import Counter
from collections.abc import Mapping

from roshi_core.knowledge.labels import term_named
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.placement import place_label
from roshi_core.read.markers.builtin import whole_atlas


def arrange(ids: Mapping[str, str | None]) -> list[CellType]:
    """Types without markers for these labels, given with their Cell Ontology ids where those are known.

    Labels go under the types of the atlas that their id or their words point to. Only types that
    gather several labels are kept. A label never becomes the parent of another unless it has that type's very name:
    “activated T” may well have the id of all T cells, and must not pass its name on to them.
    """
    ids = {label: term or term_named(label) for label, term in ids.items()}
    paths = [_place(label, term, whole_atlas("human")) for label, term in ids.items()]
    gathered = Counter(step for path in paths for step in path)
    label_named = {label.casefold(): label for label in ids}
    types: dict[str, CellType] = {}
    for (label, term), path in zip(ids.items(), paths, strict=True):
        parent, size = None, len(ids)
        for step in path:
            if 1 < gathered[step] < size:
                name = label_named.get(step.name.casefold(), step.name)
                types.setdefault(name, CellType(name=name, parent=parent, ontology_id=step.ontology_id))
                parent, size = name, gathered[step]
        types.setdefault(label, CellType(name=label, parent=parent, ontology_id=term))
    return list(types.values())


def _place(label: str, term: str | None, guide: Panel) -> tuple[CellType, ...]:
    """The path of the deepest type of the guide that the label belongs to: by its id, or else by its words."""
    match = place_label(guide, label, term).cell_type
    return tuple(guide[name] for name in guide.path(match)) if match else ()
