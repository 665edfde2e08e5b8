"""The atlas: one tree of cell types for the whole body, with their markers and the tissues where they occur."""

import gzip
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

FOLDER = Path(__file__).parent
SUPPORTING_TABLE = FOLDER / "supporting_markers.tsv.gz"
EVERYWHERE = "everywhere"
"""In place of a list of tissues, for the types that any piece of the body may hold."""
MOUSE_COPIES = {
    "BCL2A1": "Bcl2a1b",
    "CCL21": "Ccl21a",
    "CES1": "Ces1d",
    "CES2": "Ces2e",
    "DSG1": "Dsg1a",
    "KLK3": None,
    "LAIR2": None,
    "RNASE2": "Ear2",
    "RNASE3": "Ear1",
}
"""Of a human gene with several copies in the mouse, the one that does its work, if any does."""


@dataclass(frozen=True)
class AtlasType:
    name: str
    ontology_id: str
    """A subtype for which the Cell Ontology has no term has its parent's."""
    tissues: tuple[str, ...]
    """Keys of `tissues()`, or `EVERYWHERE`. A subtype that names none has its parent's."""
    markers: tuple[str, ...]
    """Human symbols, core genes first."""
    parent: str | None = None
    negative_markers: tuple[str, ...] = ()
    mouse_markers: tuple[str, ...] | None = None
    """The whole list for mice and rats, in mouse symbols, where orthologues of `markers` would not serve."""
    mouse_negative_markers: tuple[str, ...] | None = None
    defining_markers: tuple[str, ...] = ()
    """One to three of `markers`, of which a true cell of the type has at least one."""
    mouse_defining_markers: tuple[str, ...] | None = None
    mouse_name: str | None = None
    """Its name in mice and rats, where `name` would be wrong there."""
    stages: tuple[str, ...] = ()
    """Keys of `stages()`, for a type that the adult body lacks. A subtype that names none has its parent's."""
    uncommon: bool = False
    """Whether few studies of its tissues tell it apart."""
    also_called: tuple[str, ...] = ()
    """The names and short forms under which papers and databases list it."""
    stands_alone: bool = False
    """Whether its markers identify it without its parent's."""
    may_be_malignant: bool = False


@cache
def tissues() -> Mapping[str, tuple[str, ...]]:
    """Each tissue's name, with the other names that people and databases give it."""
    return {name: tuple(others) for name, others in _read(FOLDER / "tissues.yaml").items()}


@cache
def stages() -> Mapping[str, tuple[str, ...]]:
    """Each stage before adulthood, with its other names. Wherever a tissue can be named, a stage can be too."""
    return {name: tuple(others) for name, others in _read(FOLDER / "stages.yaml").items()}


@cache
def named_parts() -> Mapping[str, Mapping[str, Any]]:
    """The parts of the atlas that `--panel` takes by name, each with a line `about` it and its `types`."""
    return _read(FOLDER / "panels.yaml")


@cache
def antibodies_of_types() -> Mapping[str, list[str]]:
    """By type: the usual names of the proteins that mark it, and with a minus those that speak against it."""
    return _read(FOLDER / "antibodies.yaml")


@cache
def atlas_types() -> Mapping[str, AtlasType]:
    """By name. A type comes after its parent, which may stand in a file with a lower number."""
    types: dict[str, AtlasType] = {}
    for path in sorted((FOLDER / "systems").glob("*.yaml")):
        for fields in _flattened(_read(path)):
            parent = types[fields["parent"]] if "parent" in fields else None
            inherited = {key: getattr(parent, key) for key in ("ontology_id", "tissues", "stages")} if parent else {}
            types[fields["name"]] = AtlasType(**inherited | fields)
    return types


@cache
def supporting_markers() -> Mapping[str, tuple[str, ...]]:
    """By Cell Ontology id: the genes that published studies name for it, the most often named first."""
    rows = (line.split("\t") for line in gzip.decompress(SUPPORTING_TABLE.read_bytes()).decode().splitlines())
    return {term: tuple(genes) for term, *genes in rows}


def _flattened(entries: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for entry in entries:
        subtypes = entry.pop("subtypes", [])
        yield {key: tuple(value) if isinstance(value, list) else value for key, value in entry.items()}
        yield from _flattened([{"parent": entry["name"], **subtype} for subtype in subtypes])


def _read(path: Path) -> Any:
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)
