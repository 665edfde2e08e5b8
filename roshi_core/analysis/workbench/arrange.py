"""Arrange another study's labels in a tree, so that markers can be learnt per group of siblings."""

from collections import Counter
from collections.abc import Mapping, Sequence

from roshi_core.knowledge.labels import term_named
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.placement import place_label
from roshi_core.read.markers.builtin import whole_atlas


def arrange(ids: Mapping[str, str | None], panel: Panel) -> Panel:
    """A tree without markers for these labels, given with their Cell Ontology ids where those are known.

    Labels go under the types of `panel`, or of the atlas, that their id or their words point to. Only types that
    gather several labels are kept. A label never becomes the parent of another unless it has that type's very name:
    “activated T” may well have the id of all T cells, and must not pass its name on to them.
    """
    guides = [panel, whole_atlas("human")]
    ids = {label: term or term_named(label) for label, term in ids.items()}
    paths = max(([_place(label, term, guide) for label, term in ids.items()] for guide in guides), key=_branches)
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
    return Panel.of(types.values())


def with_parents(tree: Panel, parents: Mapping[str, str | None], labels: Sequence[str]) -> Panel:
    """The tree with other parents. New names become types, and types with no label in or below them go."""
    types = {name.casefold(): tree[name] for name in tree.names}
    for name, parent in parents.items():
        parent = (parent or "").strip()
        parent = types.setdefault(parent.casefold(), CellType(name=parent)).name if parent else None
        types[name.casefold()] = tree[name].replace(parent=parent, colour=None)
    tree = Panel.of(types.values())
    return tree.without(*(name for name in tree.names if set(tree.subtree(name)).isdisjoint(labels)))


def _place(label: str, term: str | None, guide: Panel) -> tuple[CellType, ...]:
    """The path of the deepest type of the guide that the label belongs to: by its id, or else by its words."""
    match = place_label(guide, label, term).cell_type
    return tuple(guide[name] for name in guide.path(match)) if match else ()


def _branches(paths: list[tuple[CellType, ...]]) -> int:
    return sum(count > 1 for count in Counter(step for path in paths for step in path).values())
