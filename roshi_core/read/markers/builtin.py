"""Parts of the atlas as panels."""

from collections.abc import Collection, Iterable
from functools import cache

from roshi_core.knowledge import atlas
from roshi_core.knowledge.antibodies import MARKER_PREFIX
from roshi_core.knowledge.genes.species import RODENTS, Species
from roshi_core.knowledge.genes.text import by_sign
from roshi_core.model.antibodies import stained
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import CellType, Panel
from roshi_core.support.errors import InputError

BUILTIN_PANELS: dict[str, str] = {name: part["about"] for name, part in atlas.named_parts().items()}


@cache
def builtin_panel(name: str, species: Species = "human") -> Panel:
    part = atlas.named_parts()[name]
    inherited = builtin_panel(part["extends"]).names if "extends" in part else ()
    return atlas_panel((*inherited, *part["types"]), name, species)


def atlas_panel(names: Iterable[str], title: str, species: Species) -> Panel:
    """These types and those above them, in the atlas's order."""
    wanted = {step for name in names for step in whole_atlas(species).path(name)}
    return Panel.of((own for own in whole_atlas(species).types if own.name in wanted), title)


@cache
def whole_atlas(species: Species) -> Panel:
    """With the lists for this species, and without colours."""

    def below(parent: str | None) -> list[CellType]:
        children = (own for own in atlas.atlas_types().values() if own.parent == parent)
        return [step for child in children for step in (_cell_type(child, species), *below(child.name))]

    return Panel(name="atlas", types=tuple(below(None)))


def types_of_tissues(tissues: Collection[str]) -> list[str]:
    return [own.name for own in atlas.atlas_types().values() if {atlas.EVERYWHERE, *tissues} & set(own.tissues)]


def tissues_named(names: Iterable[str]) -> tuple[str, ...]:
    """The atlas's names for tissues that are named in any usual way."""
    found: list[str] = []
    for name in names:
        wanted = " ".join(name.replace("_", " ").casefold().split())
        own = [key for key, others in atlas.tissues().items() if wanted in map(str.casefold, (key, *others))]
        if not own:
            raise InputError(f"The atlas has no tissue “{name}”. Choose from: {', '.join(atlas.tissues())}.")
        found += own
    return tuple(dict.fromkeys(found))


def with_antibodies(cell_type: CellType, dataset: Dataset) -> CellType:
    """A type of the atlas, with those of its antibodies that stain some of these cells."""
    usable = [
        name for name in atlas.antibodies_of_types().get(cell_type.name, ()) if name.rstrip("-") in stained(dataset)
    ]
    if not usable:
        return cell_type
    markers, negative = by_sign(MARKER_PREFIX + name for name in usable)
    return cell_type.replace(
        markers=markers + cell_type.markers, negative_markers=negative + cell_type.negative_markers
    )


def for_dataset(panel: Panel, dataset: Dataset) -> Panel:
    """A part of the atlas, with the antibodies that this data has."""
    return panel.replace(types=[with_antibodies(own, dataset) for own in panel.types])


def named_panel(name: str, dataset: Dataset) -> Panel:
    return for_dataset(builtin_panel(name, dataset.genes.species), dataset)


def has_atlas_type(panel: Panel, name: str) -> str | None:
    """What the panel calls this type of the atlas, if it has it."""
    types = atlas.atlas_types()
    term, parent = types[name].ontology_id, types[name].parent
    same = [own.name for own in panel.types if own.name.casefold() == name.casefold()]
    if not parent or types[parent].ontology_id != term:
        same += [cell_type.name for cell_type in panel.types if cell_type.ontology_id == term]
    return next(iter(same), None)


def with_atlas_type(panel: Panel, name: str, dataset: Dataset) -> Panel:
    """Add a type of the atlas in its place, with those above it that the panel lacks, and switch them all on."""
    parent, whole = None, whole_atlas(dataset.genes.species)
    for step in whole.path(name):
        if not (present := has_atlas_type(panel, step)):
            panel = panel.add(with_antibodies(whole[step], dataset).replace(parent=parent))
        parent = present or step
        for above in panel.path(parent):
            panel = panel if panel[above].enabled else panel.update(above, enabled=True)
    return panel


def _cell_type(known: atlas.AtlasType, species: Species) -> CellType:
    markers, negative = known.markers, known.negative_markers
    if species in RODENTS:
        markers = known.mouse_markers or markers
        negative = negative if known.mouse_negative_markers is None else known.mouse_negative_markers
        markers, negative = (
            tuple(filter(None, (atlas.MOUSE_COPIES.get(g, g) for g in own))) for own in (markers, negative)
        )
    return CellType(
        name=known.name,
        parent=known.parent,
        markers=markers,
        negative_markers=negative,
        ontology_id=known.ontology_id,
        stands_alone=known.stands_alone,
        may_be_malignant=known.may_be_malignant,
    )
