"""A panel as readable YAML: a list of types, each with its subtypes nested inside."""

from collections.abc import Iterator, Mapping
from typing import Any

import yaml
from pydantic import ValidationError

from roshi_core.knowledge.genes.text import split_genes
from roshi_core.model.panel import GENE_LISTS, CellType, Panel
from roshi_core.read.markers.lists import MarkerFile
from roshi_core.read.markers.mappings import read_mapping
from roshi_core.read.streams import load_yaml
from roshi_core.support.errors import InputError

PANEL_VERSION = 3
_NEW_KEYS = {
    2: {"stands_alone"},
    3: {"defining_markers", "supporting_markers", "tissues", "stages", "uncommon", "example"},
}
_KEYS = (*(key for key in CellType.model_fields if key != "parent"), "subtypes")


class _Loader(yaml.BaseLoader):
    """Every scalar stays text: NO and 1E5 are not a boolean and a number."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            raise InputError(f"The entry at line {node.start_mark.line + 1} of the panel has the same key twice.")
        return mapping


def read_yaml(text: str) -> MarkerFile:
    return read_document(load_yaml(text.expandtabs(2), "The panel", _Loader), "Panel file")


def read_document(document: Any, kind: str) -> MarkerFile:
    """Roshi's own form, or a plain mapping of type names to genes."""
    if isinstance(document, Mapping) and document and not {"types", "panel"} & set(document):
        return read_mapping(document, kind)
    if not isinstance(document, dict) or not document:
        raise InputError("The panel has no list of types. It needs “types:”, with a “- name:” and “markers:” for each.")
    if "panel" in document:
        raise InputError("This is a recipe, not a panel. Open it as a recipe.")
    if str(document.get("version", PANEL_VERSION)) not in map(str, range(1, PANEL_VERSION + 1)):
        raise InputError(f"The panel has version {document['version']}, from a newer Roshi. Update Roshi to open it.")
    name, why = str(document.get("name") or "custom"), str(document.get("why") or "")
    return MarkerFile(kind, whole=Panel.of(map(_with_signs_read, _flatten(document["types"], None)), name, why))


def _with_signs_read(cell_type: CellType) -> CellType:
    """Moves a marker such as `CD3D-` to the negative ones, and makes each defining gene a marker."""
    denied = {
        gene: names[0].removesuffix("-")
        for gene in cell_type.markers + cell_type.negative_markers
        if len(names := split_genes(gene)) == 1 and names[0].endswith("-")
    }
    return cell_type.replace(
        markers=[gene for gene in cell_type.markers + cell_type.defining_markers if gene not in denied],
        negative_markers=[*(denied.get(gene, gene) for gene in cell_type.negative_markers), *denied.values()],
    )


def _flatten(entries: Any, parent: str | None) -> Iterator[CellType]:
    for entry in entries if isinstance(entries, list) else filter(None, [entries]):
        given = entry.items() if isinstance(entry, dict) else ()
        fields = {key.lower().replace(" ", "_"): value for key, value in given if value != ""}
        name = fields.pop("name", None)
        if not isinstance(name, str):
            place = f"subtype of “{parent}”" if parent else "type"
            raise InputError(f"A {place} has no name. Start each with “- name:”.")
        name, fields = name.strip(), {key: value for key, value in fields.items() if value not in ("null", "~")}
        if strange := sorted(fields.keys() - set(_KEYS)):
            raise InputError(f"“{name}” has the key “{strange[0]}”. The keys of a type are: {', '.join(_KEYS)}.")
        subtypes = fields.pop("subtypes", [])
        fields |= {key: split_genes(fields[key]) for key in GENE_LISTS if isinstance(fields.get(key), str)}
        try:
            yield CellType(**fields, name=name, parent=parent)
        except ValidationError as error:
            key = str(error.errors()[0]["loc"][0])
            form = {"ontology_id": "like CL:0000084", "colour": "like '#0072b2', in quotes"}.get(key, "true or false")
            form = "a list of genes" if key in GENE_LISTS else form
            form = {"tissues": "a list", "stages": "a list", "example": "as Roshi wrote it"}.get(key, form)
            raise InputError(f"The {key} of “{name}” must be {form}.") from error
        yield from _flatten(subtypes, name)


def panel_to_yaml(panel: Panel) -> str:
    """In the lowest version that holds the panel, so that earlier releases open it if they can."""

    def entries(parent: str | None) -> list[dict[str, Any]]:
        return [
            child.model_dump(mode="json", exclude={"parent"}, exclude_defaults=True)
            | ({"subtypes": subtypes} if (subtypes := entries(child.name)) else {})
            for child in panel.children(parent)
        ]

    used = {key for cell_type in panel.types for key, value in cell_type if value}
    version = max((version for version, keys in _NEW_KEYS.items() if keys & used), default=1)
    why = {"why": panel.why} if panel.why else {}
    document = {"version": version, "name": panel.name, **why, "types": entries(None)}
    return yaml.safe_dump(document, default_flow_style=None, sort_keys=False, allow_unicode=True, width=116)
