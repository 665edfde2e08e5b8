"""Tell which kind of marker file this is, and read it as a panel or as states."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from roshi_core.knowledge.genes.text import split_genes
from roshi_core.model.panel import Panel
from roshi_core.model.states import State, builtin_states
from roshi_core.read.markers import hierarchy as hierarchy_table
from roshi_core.read.markers.builtin import BUILTIN_PANELS, builtin_panel
from roshi_core.read.markers.columns import read_columns, read_ranked
from roshi_core.read.markers.gene_sets import read_gmt, read_gmx, read_grid, read_typed, read_unlabelled
from roshi_core.read.markers.lists import MarkerFile
from roshi_core.read.markers.mappings import is_garnett, read_garnett, read_literal, read_mapping
from roshi_core.read.markers.panel_yaml import read_document, read_yaml
from roshi_core.read.tables.small_tables import Rows, check_size, is_workbook, read_sheets, read_text
from roshi_core.support.errors import InputError

MAX_FILE_BYTES = 100_000_000
MarkerChoice = str | PathLike[str] | Mapping[str, Any]
"""A built-in panel's name, a marker file, or types' names with their genes."""
StateChoice = str | PathLike[str] | State
StateChoices = StateChoice | Iterable[StateChoice] | Mapping[str, Iterable[str]]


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


def load_states(choices: StateChoices) -> list[State]:
    """A choice is `all`, a built-in state's name or first word, or a file. A mapping gives each name its genes."""
    if isinstance(choices, Mapping):
        return [new_state(name, genes) for name, genes in choices.items()]
    if isinstance(choices, State):
        return [choices]
    if not isinstance(choices, str | PathLike):
        return [state for choice in choices for state in load_states(choice)]
    wanted, builtin = " ".join(str(choices).casefold().replace("_", " ").replace("-", " ").split()), builtin_states()
    if named := [s for name, s in builtin.items() if wanted in ("all", name.casefold(), name.casefold().split()[0])]:
        return named
    if not Path(choices).is_file():
        raise InputError(f"“{choices}” is neither a file nor a built-in state ({', '.join(builtin)}).")
    return read_states(Path(choices))


def read_states(path: Path) -> list[State]:
    """A state for each list of the file that has genes."""
    file = read_marker_file(path)
    if file.whole or file.ranked:
        return [new_state(entry.name, entry.markers) for entry in file.panel().types if entry.markers]
    # Not through a panel, which holds fewer lists than a collection of gene sets does.
    lists: dict[str, list[str]] = {}
    for entry in file.lists:
        lists.setdefault(entry.name.strip(), []).extend(entry.markers)
    return [new_state(name, genes) for name, genes in lists.items() if name and genes]


def new_state(name: str, genes: str | Iterable[str]) -> State:
    name, genes = " ".join(name.split()), split_genes(genes if isinstance(genes, str) else "\t".join(genes))
    if not name:
        raise InputError("A state needs a name.")
    if not genes:
        raise InputError(f"The state “{name}” needs at least one gene.")
    return State(name=name, genes=genes)
