"""Lists that stand side by side or one under another: GMT, GMX, and sheets with a column or a row per type."""

from collections.abc import Iterable
from itertools import zip_longest

from roshi_core.errors import InputError
from roshi_core.genes.dates import genes_behind_date
from roshi_core.genes.naming import known_share
from roshi_core.genes.reference import aliases
from roshi_core.genes.text import split_genes
from roshi_core.io.tables import Rows
from roshi_core.markers.files.lists import MarkerFile, MarkerList


def read_gmt(rows: Rows) -> MarkerFile:
    """A name, a description and genes on each line. People leave the description out, too."""
    rows = [row for row in rows if len(row) > 1 and not row[0].startswith("# ") and not row[0].endswith(":")]
    described = gene_share(row[1] for row in rows if row[1] != row[0] and " " not in row[1]) <= 0.5
    first = 2 if described and any(len(row) > 2 or row[1].startswith("CL:") for row in rows) else 1
    return MarkerFile("GMT file", tuple(MarkerList(row[0], _genes(row[first:]), ontology_id=row[1]) for row in rows))


def read_gmx(rows: Rows) -> MarkerFile:
    """A column per type, whose second row may hold descriptions."""
    header, *body = _below_titles(rows)
    if body and not gene_share(body[0]) and gene_share(cell for row in body[1:20] for cell in row) > 0.5:
        body = body[1:]
    body = [row for row in body if not _is_prose(row)]
    lists = []
    for position, (name, *cells) in enumerate(zip_longest(header, *body, fillvalue="")):
        if name:
            lists.append(MarkerList(name, _genes(cells)))
        elif gene_share(cells) > 0.5:
            raise InputError(f"Column {position + 1} holds genes but has no heading. Put the type's name above them.")
    return MarkerFile("Table with a column per type", tuple(lists))


def read_unlabelled(rows: Rows, title: str) -> MarkerFile | None:
    """A sheet with no headings that Roshi knows. Where the genes stand shows its layout."""
    rows = _below_titles(rows)
    if all(row[0].isdigit() for row in rows[1:]) and len(rows[0]) > 2 and not gene_share(rows[0]):
        rows = [row[1:] for row in rows]  # Row numbers.
    sample = rows[1:200] or rows
    first, others = gene_share(row[0] for row in sample if row), gene_share(cell for row in sample for cell in row[1:])
    if max(map(len, rows)) == 1:
        named = not gene_share(rows[0])
        genes = _genes(row[0] for row in rows[named:])
        name = (
            rows[0][0] if named and rows[0][0].lower().rstrip("s") not in ("gene", "marker", "symbol", "x") else title
        )
        return MarkerFile("List of genes", (MarkerList(name, genes),)) if first > 0.3 else None
    if others < 0.2:
        return None
    if first < others / 2:
        return MarkerFile("Table with a row per type", read_gmt(rows if gene_share(rows[0][1:]) else rows[1:]).lists)
    return read_gmx(rows)


def gene_share(cells: Iterable[str]) -> float:
    """The share of the words in these cells that name a gene in any way."""
    names = [name.upper().rstrip("+-") for cell in cells for name in split_genes(cell)]
    rest = [name for name in names if not aliases(name) and not genes_behind_date(name)]
    return 1 - (1 - known_share(rest)) * len(rest) / len(names) if names else 0


def _genes(cells: Iterable[str]) -> tuple[str, ...]:
    return split_genes("\t".join(cells))


def _is_prose(row: list[str]) -> bool:
    return len(row) == 1 and " " in row[0] and gene_share(row) < 0.5


def _below_titles(rows: Rows) -> Rows:
    """Drop the leading rows that fill one cell, or fewer than the row below without holding any gene."""
    if max(map(len, rows)) == 1:
        while len(rows) > 2 and not gene_share(rows[0]) and not gene_share(rows[1]):
            rows = rows[1:]
        return rows
    for start, row in enumerate(rows):
        filled = sum(map(bool, row))
        if filled > 1 and not row[0].startswith("# ") and not row[0].endswith(":"):
            return rows[start:]
    return rows
