"""The panel: a tree of cell types with their markers. Every edit returns a new panel."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from pydantic import Field, field_validator, model_validator

from roshi_core.model.colours import STATUS_COLOURS, free_colour
from roshi_core.model.settings import Value
from roshi_core.support.errors import InputError

GENE_LISTS = ("markers", "negative_markers", "defining_markers", "supporting_markers")


class Example(Value):
    """The mean profile of some cells that are known to be of a type."""

    cells: int = Field(ge=1)
    genes: str
    """Human symbols wherever the species has orthologues, with spaces between them."""
    levels: str
    """A whole number for each gene, with spaces between them. As text, a thousand of them are quick to compare."""

    @model_validator(mode="after")
    def _a_level_for_each_gene(self) -> Example:
        if len(levels := self.levels.split()) != len(self.genes.split()) or not all(map(str.isdecimal, levels)):
            raise ValueError("An example needs a whole number for each of its genes.")
        return self


class CellType(Value):
    name: str
    parent: str | None = None
    markers: tuple[str, ...] = ()
    negative_markers: tuple[str, ...] = ()
    """Genes that speak against this type. The paper's method reads neither these nor the next six fields."""
    defining_markers: tuple[str, ...] = ()
    """Those of `markers` of which its cells have at least one. Where all are measured and off, no cell gets it."""
    supporting_markers: tuple[str, ...] = ()
    """Further genes that count less, the most telling first."""
    tissues: tuple[str, ...] = ()
    stages: tuple[str, ...] = ()
    """Where and when it occurs. None stands for anywhere and always."""
    uncommon: bool = False
    """Whether few studies tell it apart. It then needs more evidence."""
    example: Example | None = None
    ontology_id: str | None = Field(default=None, pattern=r"^CL:\d{7}$")
    """None stands for the parent's id."""
    stands_alone: bool = False
    """Whether its markers identify it without its parent's, and so speak for the parent too. A hepatocyte's do; a
    naive T cell's only tell it from other T cells. Only the pooled method reads it."""
    enabled: bool = True
    may_be_malignant: bool = False
    colour: str | None = Field(default=None, pattern=r"^#[0-9a-fA-F]{6}$")

    @field_validator(*GENE_LISTS)
    @classmethod
    def _each_once(cls, genes: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(gene.strip() for gene in genes if gene.strip()))


class Panel(Value):
    """Make one with `Panel.of`, which checks the tree, orders it and gives each type a colour."""

    name: str = "custom"
    types: tuple[CellType, ...] = ()
    """Depth first: each type is followed by its subtypes."""
    why: str = ""
    """How it was chosen for the data, in plain text."""

    @classmethod
    def of(cls, types: Iterable[CellType], name: str = "custom", why: str = "") -> Panel:
        types = tuple(types)
        _check_names(types)
        ordered = {cell_type.name: cell_type for cell_type in depth_first(types)}
        if circle := ", ".join(f"“{cell_type.name}”" for cell_type in types if cell_type.name not in ordered):
            raise InputError(f"These types would be subtypes of themselves: {circle}. Give one another parent.")
        # Siblings get their colours before any of their subtypes does.
        places = {name: place for place, name in enumerate([None, *ordered])}
        for cell_type in sorted((t for t in ordered.values() if not t.colour), key=lambda t: places[t.parent]):
            ordered[cell_type.name] = _coloured(cell_type, ordered)
        return cls(name=name, types=tuple(ordered.values()), why=why)

    @cached_property
    def _by_name(self) -> dict[str, CellType]:
        return {cell_type.name: cell_type for cell_type in self.types}

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Every cache asks for it on every rerun, and a panel has thousands of genes."""
        return hash((self.name, self.types))

    def __getstate__(self) -> dict[str, object]:
        """Without cached values: another process hashes text differently."""
        return super().__getstate__() | {"__dict__": {name: getattr(self, name) for name in Panel.model_fields}}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._by_name)

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __getitem__(self, name: str) -> CellType:
        return self._by_name[name]

    def children(self, parent: str | None) -> tuple[CellType, ...]:
        """The subtypes of a type, or the first-level types for None, whether switched on or not."""
        return tuple(cell_type for cell_type in self.types if cell_type.parent == parent)

    def path(self, name: str) -> tuple[str, ...]:
        """The names from the first level down to this type."""
        return self._paths[name]

    @cached_property
    def _paths(self) -> dict[str, tuple[str, ...]]:
        def path(name: str) -> tuple[str, ...]:
            return (name,) if (parent := self[name].parent) is None else (*path(parent), name)

        return {name: path(name) for name in self._by_name}

    def subtree(self, name: str) -> tuple[str, ...]:
        """This type and all below it."""
        return tuple(other for other in self.names if name in self.path(other))

    def is_on(self, name: str) -> bool:
        """Whether this type and all above it are switched on."""
        return all(self[step].enabled for step in self.path(name))

    def ontology_id(self, name: str) -> str | None:
        """The type's own id, or that of its nearest ancestor with one."""
        return next((term for step in reversed(self.path(name)) if (term := self[step].ontology_id)), None)

    def find(self, name_or_id: str) -> tuple[str, ...]:
        """The types with this name or Cell Ontology id, in any letter case."""
        wanted = name_or_id.strip().casefold()
        found = tuple(t.name for t in self.types if wanted in (t.name.casefold(), (t.ontology_id or t.name).casefold()))
        if not found:
            raise InputError(f"The panel has no type “{name_or_id}”. Its types are: {', '.join(self.names)}.")
        return found

    def add(self, cell_type: CellType) -> Panel:
        return Panel.of((*self.types, cell_type.replace(name=cell_type.name.strip())), self.name, self.why)

    def with_leaves(self, leaves: Iterable[CellType]) -> Panel:
        """Unchecked, because stored manual labels may differ from the types' names in letter case alone."""
        types = dict(self._by_name)
        for leaf in leaves:
            types[leaf.name] = _coloured(leaf, types)
        return Panel(name=self.name, types=depth_first(types.values()))

    def update(self, name: str, /, **changes: object) -> Panel:
        """Change a type's markers, id, colour or switch. `rename` and `move` change the rest."""
        return Panel.of((t.replace(**changes) if t.name == name else t for t in self.types), self.name, self.why)

    def rename(self, name: str, new_name: str) -> Panel:
        adopted = (t.replace(parent=new_name) if t.parent == name else t for t in self.types)
        return Panel.of((t.replace(name=new_name) if t.name == name else t for t in adopted), self.name, self.why)

    def move(self, name: str, parent: str | None) -> Panel:
        """Put a type, with its subtypes, under another parent. They take new colours there."""
        moved = self.subtree(name)
        if parent in moved:
            raise InputError(f"“{name}” cannot go under “{parent}”: it would be a subtype of itself.")
        if parent == self[name].parent:
            return self
        faded = (t.replace(colour=None) if t.name in moved else t for t in self.types)
        return Panel.of((t.replace(parent=parent) if t.name == name else t for t in faded), self.name, self.why)

    def without(self, *names: str) -> Panel:
        """Remove types and their subtypes."""
        return Panel.of((t for t in self.types if not set(names) & set(self.path(t.name))), self.name, self.why)


def depth_first(types: Iterable[CellType]) -> tuple[CellType, ...]:
    """Each type followed by its subtypes. Those that no first-level type leads to are left out."""
    children: dict[str | None, list[CellType]] = {}
    for cell_type in types:
        children.setdefault(cell_type.parent, []).append(cell_type)

    def below(parent: str | None) -> list[CellType]:
        return [cell_type for child in children.get(parent, ()) for cell_type in (child, *below(child.name))]

    return tuple(below(None))


def _coloured(new: CellType, types: dict[str, CellType]) -> CellType:
    taken = {other.colour for other in types.values() if other.colour}
    beside = {other.colour for other in types.values() if other.colour and other.parent == new.parent}
    return new.replace(colour=free_colour(types[new.parent].colour if new.parent else None, taken, beside))


def check_label(name: str) -> None:
    """Refuse a name that no type or manual label may have."""
    if not name.strip():
        raise InputError("A type needs a name.")
    if name.casefold() in STATUS_COLOURS:
        raise InputError(f"“{name}” is what Roshi calls cells that have no type. Choose another name.")


def _check_names(types: tuple[CellType, ...]) -> None:
    seen: set[str] = set()
    for cell_type in types:
        check_label(cell_type.name)
        if cell_type.name.casefold() in seen:
            raise InputError(f"There is already a type called “{cell_type.name}”. Choose another name.")
        seen.add(cell_type.name.casefold())
    names = {None, *(cell_type.name for cell_type in types)}
    for cell_type in types:
        if cell_type.parent not in names:
            raise InputError(f"“{cell_type.name}” is a subtype of “{cell_type.parent}”, which is not in the panel.")
