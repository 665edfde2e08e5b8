"""Parts of the atlas as panels."""

from collections.abc import Iterable
from functools import cache

from roshi_core.knowledge import atlas
from roshi_core.knowledge.antibodies import MARKER_PREFIX
from roshi_core.knowledge.genes.species import RODENTS, Species
from roshi_core.knowledge.genes.text import by_sign
from roshi_core.model.antibodies import stained
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import CellType, Panel, depth_first
from roshi_core.support.errors import InputError

BUILTIN_PANELS: dict[str, str] = {name: part["about"] for name, part in atlas.named_parts().items()}


@cache
def builtin_panel(name: str, species: Species = "human") -> Panel:
    part = atlas.named_parts()[name]
    inherited = builtin_panel(part["extends"]).names if "extends" in part else ()
    return atlas_panel((*inherited, *part["types"]), name, species)


def atlas_panel(names: Iterable[str], title: str, species: Species) -> Panel:
    """These types and those above them, in the atlas's order."""
    wanted = {step for name in names for step in whole_atlas(species).path(name_in(species, name))}
    return Panel.of((cell_type for cell_type in whole_atlas(species).types if cell_type.name in wanted), title)


@cache
def whole_atlas(species: Species) -> Panel:
    """With the lists for this species, and without colours."""
    return Panel(name="atlas", types=depth_first(_cell_type(t, species) for t in atlas.atlas_types().values()))


def with_whole_atlas(panel: Panel, dataset: Dataset) -> Panel:
    """The panel, and each type of the atlas that it lacks in its place, without colours."""

    def build() -> Panel:
        present = {name_in(species, name): has_atlas_type(panel, name) for name in atlas.atlas_types()}
        lacking = (cell_type for cell_type in whole_atlas(species).types if not present[cell_type.name])
        placed = (t.replace(parent=above) if (above := present.get(t.parent or "")) else t for t in lacking)
        added = (with_antibodies(cell_type, dataset) for cell_type in placed)
        return Panel(name="atlas", types=depth_first((*panel.types, *added)))

    species = dataset.genes.species
    return panel if species == "other" else dataset.recent.get(("with the whole atlas", panel), build)


def tissues_named(names: Iterable[str]) -> tuple[str, ...]:
    """The atlas's names for tissues and stages that are named in any usual way."""
    found: list[str] = []
    known = {**atlas.tissues(), **atlas.stages()}
    for name in names:
        wanted = " ".join(name.replace("_", " ").casefold().split())
        meant = [key for key, others in known.items() if wanted in map(str.casefold, (key, *others))]
        if not meant:
            raise InputError(f"The atlas has no tissue or stage “{name}”. Choose from: {', '.join(known)}.")
        found += meant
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


def named_panel(name: str, dataset: Dataset) -> Panel:
    """A named part of the atlas, with the antibodies that this data has."""
    panel = builtin_panel(name, dataset.genes.species)
    return panel.replace(types=[with_antibodies(cell_type, dataset) for cell_type in panel.types])


def has_atlas_type(panel: Panel, name: str) -> str | None:
    """What the panel calls this type of the atlas, if it has it."""
    types = atlas.atlas_types()
    known = types.get(name) or next(known for known in types.values() if known.mouse_name == name)
    names = {known.name.casefold(), (known.mouse_name or known.name).casefold()}
    same = [other for other in panel.names if other.casefold() in names]
    if not known.parent or types[known.parent].ontology_id != known.ontology_id:
        same += [cell_type.name for cell_type in panel.types if cell_type.ontology_id == known.ontology_id]
    return next(iter(same), None)


def with_atlas_type(panel: Panel, name: str, dataset: Dataset) -> Panel:
    """Add a type of the atlas in its place, with those above it that the panel lacks, and switch them all on."""
    parent, whole = None, whole_atlas(dataset.genes.species)
    for step in whole.path(name_in(dataset.genes.species, name)):
        if not (present := has_atlas_type(panel, step)):
            panel = panel.add(with_antibodies(whole[step], dataset).replace(parent=parent))
        parent = present or step
        for above in panel.path(parent):
            panel = panel if panel[above].enabled else panel.update(above, enabled=True)
    return panel


def _cell_type(known: atlas.AtlasType, species: Species) -> CellType:
    def for_species(human: tuple[str, ...], mouse: tuple[str, ...] | None) -> tuple[str, ...]:
        if species not in RODENTS:
            return human
        return tuple(filter(None, (atlas.MOUSE_COPIES.get(gene, gene) for gene in (human if mouse is None else mouse))))

    markers = for_species(known.markers, known.mouse_markers)
    negative = for_species(known.negative_markers, known.mouse_negative_markers)
    spelling = {gene.upper(): gene for gene in (*markers, *negative)}
    defining = for_species(known.defining_markers, known.mouse_defining_markers)
    defining = tuple(spelling.get(gene.upper(), gene) for gene in defining)
    has_a_term = not known.parent or known.ontology_id != atlas.atlas_types()[known.parent].ontology_id
    supporting = atlas.supporting_markers().get(known.ontology_id, ()) * has_a_term
    return CellType(
        name=name_in(species, known.name),
        parent=known.parent and name_in(species, known.parent),
        markers=(*markers, *defining),
        negative_markers=negative,
        defining_markers=defining,
        supporting_markers=tuple(gene for gene in supporting if gene.upper() not in spelling),
        tissues=() if atlas.EVERYWHERE in known.tissues else known.tissues,
        stages=known.stages,
        uncommon=known.uncommon,
        ontology_id=known.ontology_id,
        stands_alone=known.stands_alone,
        may_be_malignant=known.may_be_malignant,
    )


def name_in(species: Species, name: str) -> str:
    """What a type of the atlas is called in this species."""
    known = atlas.atlas_types().get(name)
    return known.mouse_name if known and known.mouse_name and species in RODENTS else name
