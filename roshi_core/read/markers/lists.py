"""What a marker file holds, and how the chosen part of it becomes a panel."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from roshi_core.knowledge import ontology
from roshi_core.knowledge.genes.species import Species
from roshi_core.knowledge.genes.text import by_sign
from roshi_core.knowledge.labels import term_named
from roshi_core.model.colours import STATUS_COLOURS
from roshi_core.model.panel import CellType, Panel
from roshi_core.support.errors import InputError

TOP_GENES = 25
MAX_TYPES = 3_000


@dataclass(frozen=True)
class MarkerList:
    """One list, or one row of a long table. Those that share a name make one type."""

    name: str
    markers: tuple[str, ...] = ()
    negative_markers: tuple[str, ...] = ()
    parent: str = ""
    ontology_id: str = ""
    tissue: str = ""
    species: tuple[Species, ...] | None = None
    """None if the file does not say; empty for another species."""


@dataclass(frozen=True)
class MarkerFile:
    kind: str
    """The format, in words for users."""
    lists: tuple[MarkerList, ...] = ()
    ranked: bool = False
    """Whether each list holds all up-regulated genes, best first, so that only its top is wanted."""
    apart_by_tissue: bool = False
    """Whether each list is complete for its tissue, as ScType's are, and must not be joined with its namesakes."""
    notes: tuple[str, ...] = ()
    """What was left out or assumed."""
    name: str = "custom"
    whole: Panel | None = None
    """In place of lists, for a file that is a panel already."""

    @property
    def tissues(self) -> list[str]:
        return sorted({entry.tissue for entry in self.lists} - {""}, key=str.casefold)

    @property
    def species(self) -> list[Species]:
        return sorted({species for entry in self.lists for species in entry.species or ()})

    @property
    def has_hierarchy(self) -> bool:
        return self.whole is not None or any(_key(entry.parent) not in ("", _key(entry.name)) for entry in self.lists)

    def chosen(self, tissues: Collection[str] = (), species: Species | None = None) -> list[MarkerList]:
        """The lists of some tissues and one species; of all, where none is named."""
        return [
            entry
            for entry in self.lists
            if (not tissues or entry.tissue in tissues)
            and (not species or entry.species is None or species in entry.species)
        ]

    def panel(self, tissues: Collection[str] = (), species: Species | None = None, top: int = TOP_GENES) -> Panel:
        """The `chosen` lists, as they were written."""
        if self.whole:
            return self.whole
        lists = self.chosen(tissues, species)
        groups = grouped(_named_by_tissue(lists) if self.apart_by_tissue else lists)
        types = {key: joined(group, top if self.ranked else None) for key, group in groups.items()}
        types = {key: t.replace(ontology_id=t.ontology_id or term_named(t.name)) for key, t in types.items()}
        return Panel.of(_with_parents(types), self.name)


def grouped(lists: Iterable[MarkerList]) -> dict[str, list[MarkerList]]:
    """By name, in any letter case."""
    groups: dict[str, list[MarkerList]] = {}
    for entry in lists:
        groups.setdefault(_key(entry.name), []).append(entry)
    groups = {key: group for key, group in groups.items() if key and key not in STATUS_COLOURS}
    if not groups:
        raise InputError("The file has no markers for this choice of tissues and species.")
    if len(groups) > MAX_TYPES:
        raise InputError(f"The file names {len(groups):,} types. A panel may have {MAX_TYPES:,}.")
    return groups


def _key(name: str) -> str:
    return " ".join(name.split()).casefold()


def _named_by_tissue(lists: list[MarkerList]) -> list[MarkerList]:
    tissues = Counter(name for name, _ in {(_key(entry.name), entry.tissue) for entry in lists})
    return [replace(e, name=f"{e.name} ({e.tissue})") if tissues[_key(e.name)] > 1 else e for e in lists]


def joined(group: list[MarkerList], top: int | None) -> CellType:
    name = " ".join(group[0].name.split())
    parents = {_key(entry.parent): entry.parent for entry in group if _key(entry.parent) not in ("", _key(name))}
    if len(parents) > 1:
        raise InputError(f"“{name}” has more than one parent: {', '.join(parents.values())}. Give it one.")
    against = (f"{gene.rstrip('+-')}-" for entry in group for gene in entry.negative_markers)
    genes = [gene for entry in group for gene in entry.markers]
    markers, negative_markers = by_sign((*genes, *against))
    terms = (entry.ontology_id.upper().replace("_", ":") for entry in group)
    return CellType(
        name=name,
        parent=next(iter(parents.values()), None),
        markers=markers[:top],
        negative_markers=negative_markers,
        ontology_id=next(filter(ontology.name_of, terms), None),
    )


def _with_parents(types: dict[str, CellType]) -> Iterable[CellType]:
    """A parent with no list of its own takes its subtypes' markers: without any, no cell could reach them."""
    for parent in [cell_type.parent for cell_type in types.values() if cell_type.parent]:
        types.setdefault(_key(parent), CellType(name=parent, ontology_id=term_named(parent)))
    tree = Panel.of(t.replace(parent=types[_key(t.parent)].name) if t.parent else t for t in types.values())
    for cell_type in tree.types:
        below = () if cell_type.markers else tree.subtree(cell_type.name)
        markers = cell_type.markers or tuple(gene for name in below for gene in tree[name].markers)
        yield cell_type.replace(
            markers=markers, stands_alone=not (cell_type.parent is None or tree[cell_type.parent].markers)
        )


def add_types(panel: Panel, imported: Panel, parent: str | None = None) -> Panel:
    """Put the imported types under `parent`. A type that the panel has already stays in place and gains the markers."""
    types = {_key(cell_type.name): cell_type for cell_type in panel.types}
    for new in imported.types:
        if old := types.get(_key(new.name)):
            markers = old.markers + tuple(gene for gene in new.markers if gene not in old.negative_markers)
            against = old.negative_markers + tuple(gene for gene in new.negative_markers if gene not in markers)
            types[_key(new.name)] = old.replace(markers=markers, negative_markers=against)
        else:
            types[_key(new.name)] = new.replace(
                parent=types[_key(new.parent)].name if new.parent else parent, colour=None
            )
    return Panel.of(types.values(), panel.name)
