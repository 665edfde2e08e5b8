"""Tell which kind of marker file this is, and read it."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from roshi_core.model.panel import Panel
from roshi_core.read.markers import hierarchy as hierarchy_table
from roshi_core.read.markers.builtin import BUILTIN_PANELS, builtin_panel
from roshi_core.read.markers.columns import read_columns
from roshi_core.read.markers.garnett import is_garnett, read_garnett
from roshi_core.read.markers.gene_sets import read_gmt, read_gmx, read_typed, read_unlabelled
from roshi_core.read.markers.grid import read_grid
from roshi_core.read.markers.lists import MarkerFile
from roshi_core.read.markers.literals import read_literal
from roshi_core.read.markers.mappings import read_mapping
from roshi_core.read.markers.panel_yaml import read_document, read_yaml
from roshi_core.read.markers.ranked import read_ranked
from roshi_core.read.tables.small_tables import Rows, check_size, is_workbook, read_sheets, read_text
from roshi_core.support.errors import InputError

MAX_FILE_BYTES = 100_000_000
MarkerChoice = str | PathLike[str] | Mapping[str, Any]
"""A built-in panel's name, a marker file, or types' names with their genes."""


def load_panel(choice: MarkerChoice, hierarchy: str | Path | None = None) -> Panel:
    """All of the markers as they were written, arranged by scROSHI's Major/Subtype table if one is given."""
    panel = open_markers(choice).panel()
    return hierarchy_table.arrange(panel, Path(hierarchy)) if hierarchy else panel


def open_markers(choice: MarkerChoice) -> MarkerFile:
    if isinstance(choice, Mapping):
        return read_document(dict(choice), "Dictionary")
    if isinstance(choice, str) and choice.lower() in BUILTIN_PANELS:
        return MarkerFile("Built-in panel", whole=builtin_panel(choice.lower()))
    if not isinstance(choice, str | PathLike) or not Path(choice).is_file():
        raise InputError(f"“{choice}” is neither a file nor a built-in panel ({', '.join(BUILTIN_PANELS)}).")
    return read_marker_file(Path(choice))


def read_marker_file(path: Path) -> MarkerFile:
    check_size(path, MAX_FILE_BYTES, "a marker file")
    suffixes = {suffix.lower() for suffix in path.suffixes}
    if suffixes & {".yaml", ".yml", ".json"}:
        return replace(read_yaml(read_text(path)), name=path.stem)
    text = "" if is_workbook(path) else read_text(path)
    if not is_garnett(text) and not suffixes & {".gmt", ".gmx", ".csv", ".tsv"} and (code := read_literal(text)):
        return replace(read_mapping(code, "Lists in R or Python"), name=path.stem)
    if typed := read_garnett(text) if is_garnett(text) else read_typed(text):
        return replace(typed, name=path.stem)

    sheets = read_sheets(path)
    found = {title: _read_sheet(rows, title, suffixes) for title, rows in sheets.items()}
    files = {title: file for title, file in found.items() if file and file.lists}
    if not files and any(hierarchy_table.find_header(rows) is not None for rows in sheets.values()):
        raise InputError(f"“{path.name}” is a hierarchy table, which holds no genes. Give it beside a marker file.")
    if not files:
        raise InputError(
            f"Found no marker lists in “{path.name}”. Give a column of genes under each type's name, "
            "or two columns with the headings “type” and “gene”."
        )
    first = next(iter(files.values()))
    used = {title: file for title, file in files.items() if file.ranked == first.ranked}
    notes = [note for file in used.values() for note in file.notes]
    notes += [f"The sheet “{title}” was left out." for title in sheets if title not in used]
    lists = tuple(entry for file in used.values() for entry in file.lists)
    return replace(first, lists=lists, notes=tuple(notes), name=path.stem)


def _read_sheet(rows: Rows, title: str, suffixes: set[str]) -> MarkerFile | None:
    if ".gmt" in suffixes:
        return read_gmt(rows)
    if ".gmx" in suffixes:
        return replace(read_gmx(rows), kind="GMX file")
    return read_ranked(rows, title) or read_columns(rows) or read_grid(rows) or read_unlabelled(rows, title)
