"""scROSHI's table of major types and their subtypes."""

import re
from pathlib import Path

from roshi_core.model.panel import Panel
from roshi_core.read.markers.columns import find_columns
from roshi_core.read.tables.small_tables import Rows, has_row_numbers, read_rows
from roshi_core.support.errors import InputError
from roshi_core.support.words import few

_HEADINGS = {"major": ("major", "majortype", "majorcelltype", "parent"), "subtype": ("subtype", "minor", "children")}


def find_header(rows: Rows) -> int | None:
    return next((start for start, row in enumerate(rows[:30]) if len(find_columns(row, _HEADINGS)) == 2), None)


def arrange(panel: Panel, path: Path) -> Panel:
    """Only the lists that the table names, in its order, as in R. A subtype may have a row of its own."""
    types = {cell_type.name.casefold(): cell_type for cell_type in panel.types}
    parents: dict[str, str | None] = {}
    for major, cells in _families(read_rows(path), path):
        parts = (
            part.strip() for cell in cells for part in ([cell] if cell.casefold() in types else re.split("[,;]", cell))
        )
        subtypes = [
            part for part in parts if part.casefold() in types or part.casefold() not in ("", "none", "na", "-")
        ]
        if missing := [name for name in (major, *subtypes) if name.casefold() not in types]:
            raise InputError(
                f"“{path.name}” names “{missing[0]}”, but the marker file has no such list. "
                f"Its lists are: {few(panel.names, 40)}."
            )
        parent = types[major.casefold()].name
        parents.setdefault(major.casefold(), None)
        for subtype in subtypes:
            if parents.pop(subtype.casefold(), None) not in (None, parent):
                raise InputError(f"“{path.name}” puts “{subtype}” under two types. Give it one parent.")
            parents[subtype.casefold()] = parent
    return Panel.of((types[key].replace(parent=parent, colour=None) for key, parent in parents.items()), panel.name)


def _families(rows: Rows, path: Path) -> list[tuple[str, list[str]]]:
    start = find_header(rows)
    if start is None or start == len(rows) - 1:
        raise InputError(f"“{path.name}” is not a hierarchy table. It needs rows under the headings Major and Subtype.")
    header, body = rows[start], rows[start + 1 :]
    major, subtype = find_columns(header, _HEADINGS).values()
    numbered = has_row_numbers(header, body)
    families: list[tuple[str, list[str]]] = []
    for row in body:
        cells = [*row[numbered:], *[""] * len(header)]
        # Subtypes typed without quotes in a CSV run on past the last heading.
        subtypes = cells[subtype:] if subtype == len(header) - 1 else [cells[subtype]]
        if not cells[major] and not families:
            raise InputError(f"The first row of “{path.name}” has no major type.")
        families.append((cells[major] or families[-1][0], subtypes))
    return families
