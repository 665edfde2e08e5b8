"""Lists whose layout shows in where the genes stand: GMT, GMX, typed lines, grids, and a column or row per type."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice, zip_longest

from roshi_core.knowledge.genes.naming import is_gene
from roshi_core.knowledge.genes.reference import aliases
from roshi_core.knowledge.genes.spellings import as_symbol, genes_behind_date
from roshi_core.knowledge.genes.text import split_genes
from roshi_core.read.markers.columns import HEADINGS, simplified
from roshi_core.read.markers.lists import MarkerFile, MarkerList
from roshi_core.read.tables.small_tables import Rows, counts_rows, is_comment
from roshi_core.support.errors import InputError

# “CD4 negative” and “double positive” are types' names.
_SIGNED_HEADING = re.compile(
    r"(?i)(?!(?:.*\d|double|single|lin\w*)[ _-]+(?:neg|pos)\w*$)(|.*?\S)(?:^|[ _(-]+)"
    r"(neg(?:ative)?|not expressed|pos(?:itive)?)(?:[ _](?:markers?|genes?))?\)?"
)
_MARKS = (
    dict.fromkeys(("1", "true", "t", "yes", "y", "x", "+", "++", "+++", "✓", "✔", "high", "pos", "positive"), 1)
    | dict.fromkeys(("-1", "-", "low", "neg", "negative"), -1)
    | dict.fromkeys(("0", "", "false", "f", "no", "n", "na", "n/a", "nan", ".", "+/-"), 0)
)
_DASHES = str.maketrans("–−—", "---")


def read_gmt(rows: Rows) -> MarkerFile:
    """A name, a description and genes on each line. People leave the description out, too."""
    rows = [row for row in rows if len(row) > 1 and not is_comment(row)]
    described = gene_share(row[1] for row in rows if row[1] != row[0] and " " not in row[1]) <= 0.5
    first = 2 if described and any(len(row) > 2 or row[1].startswith("CL:") for row in rows) else 1
    return MarkerFile("GMT file", tuple(MarkerList(row[0], _genes(row[first:]), ontology_id=row[1]) for row in rows))


def read_typed(text: str) -> MarkerFile | None:
    """None unless most lines are like “T cell: CD3D, CD3E”. A line such as “negative: CD19” adds to the type above."""
    found = re.findall(r"(?m)^(?:[-*•] +|\d+[.)] +)?([^:=,;\t\n#]+)[:=](?!\d{7})(.*)$", text)
    filled = [genes for _, genes in found if split_genes(genes)]
    if 2 * len(found) <= len(re.findall(r"\S.*", text)) or gene_share(filled) <= 0.5:
        return None
    lists: list[MarkerList] = []
    for heading, genes in found:
        name, is_negative = heading_with_sign(heading)
        name = name or (lists[-1].name if lists else heading)
        names = split_genes(genes)
        lists.append(MarkerList(name, negative_markers=names) if is_negative else MarkerList(name, names))
    with_genes = {entry.name for entry in lists if entry.markers or entry.negative_markers}
    return MarkerFile("List with a line per type", tuple(entry for entry in lists if entry.name in with_genes))


def heading_with_sign(heading: str) -> tuple[str, bool]:
    """The type's name in a heading such as “NK (negative markers)”, and whether the genes speak against it."""
    signed = _SIGNED_HEADING.fullmatch(heading.strip())
    return (signed[1], signed[2].lower().startswith("n")) if signed else (heading.strip(), False)


def read_gmx(rows: Rows) -> MarkerFile:
    """A column per type, whose second row may hold descriptions."""
    header, *body = below_titles(rows)
    if body and not gene_share(body[0]) and gene_share(cell for row in body[1:20] for cell in row) > 0.5:
        body = body[1:]
    body = [row for row in body if not _is_prose(row)]
    lists: list[MarkerList] = []
    names = [heading_with_sign(name)[0] for name in header]
    for position, (name, *cells) in enumerate(zip_longest(header, *body, fillvalue="")):
        if name:
            type_name, is_negative = heading_with_sign(name)
            if not type_name or names.count(type_name) < 2:
                type_name, is_negative = name, False
            genes = _genes(cells)
            lists.append(MarkerList(type_name, negative_markers=genes) if is_negative else MarkerList(type_name, genes))
        elif gene_share(cells) > 0.5:
            raise InputError(f"Column {position + 1} holds genes but has no heading. Put the type's name above them.")
    return MarkerFile("Table with a column per type", tuple(lists))


def read_unlabelled(rows: Rows, title: str) -> MarkerFile | None:
    """A sheet with no headings that Roshi knows. Where the genes stand shows its layout."""
    rows = below_titles(rows)
    starts = [row[0] for row in rows[1:]]
    if not any(starts) or (
        all(map(str.isdigit, starts)) and len(set(starts)) == len(starts) and not gene_share(rows[0][1:])
    ):
        rows = [row[1:] or [""] for row in rows] if len(rows[0]) > 2 else rows  # An empty margin, or row numbers.
    has_heading = not gene_share(rows[0])
    columns = list(zip_longest(*rows[1:200] or rows, fillvalue=""))
    of_genes = [gene_share(column) > 0.3 for column in columns]
    if not any(of_genes):
        return None
    if len(columns) == 1:
        is_name = has_heading and simplified(rows[0][0]) not in (*HEADINGS["gene"], "x")
        genes = _genes(row[0] for row in rows[has_heading:])
        return MarkerFile("List of genes", (MarkerList(rows[0][0] if is_name else title, genes),))
    if of_genes == [True, False] and all(re.search(r"[^\d.,eE+-]", cell) for cell in columns[1]):
        return MarkerFile("Table of genes and types", read_gmt([row[::-1] for row in rows[has_heading:]]).lists)
    if gene_share(columns[0]) < gene_share(cell for column in columns[1:] for cell in column) / 2 + 0.1:
        return MarkerFile("Table with a row per type", read_gmt(rows if gene_share(rows[0][1:]) else rows[1:]).lists)
    if sum(of_genes) <= len(columns) / 2:
        return None
    wide = read_gmx(rows)
    others = [entry.name for entry in wide.lists if not gene_share(entry.markers + entry.negative_markers)]
    notes = (f"Left out, as they hold no gene that Roshi knows: {', '.join(others)}.",) if others else ()
    return replace(wide, lists=tuple(entry for entry in wide.lists if entry.name not in others), notes=notes)


def gene_share(cells: Iterable[str]) -> float:
    """Of the first cells that are not empty, the share in which most words name a gene."""
    words = list(islice(filter(None, map(split_genes, cells)), 300))
    return sum(sum(map(_is_gene, names)) > len(names) / 2 for names in words) / max(len(words), 1)


def _is_gene(word: str) -> bool:
    """Most short words, such as T, NK and Mono, are some gene's nickname, so only those with a digit count."""
    name = word.rstrip("+-")
    nickname = any(map(str.isdigit, name)) and bool(aliases(name.upper()) or genes_behind_date(name.upper()))
    return len(name) > 1 and (is_gene(name) or nickname or (not name.isascii() and is_gene(as_symbol(name))))


def _genes(cells: Iterable[str]) -> tuple[str, ...]:
    return split_genes("\t".join(cells))


def _is_prose(row: list[str]) -> bool:
    return len(row) == 1 and " " in row[0] and gene_share(row) < 0.5


def below_titles(rows: Rows) -> Rows:
    """Drop leading rows that fill one cell. In a single column, the last row above the genes is its heading."""
    if max(map(len, rows)) == 1:
        while len(rows) > 2 and not gene_share(rows[0]) and not gene_share(rows[1]):
            rows = rows[1:]
        return rows
    for start, row in enumerate(rows):
        filled = sum(map(bool, row))
        if filled > 1 and not is_comment(row):
            return rows[start:]
    return rows


def read_grid(rows: Rows) -> MarkerFile | None:
    """Genes by types or the reverse, with a 1 or a tick for a marker, and -1 or “-” for a negative one. Else None."""
    header, *body = below_titles(rows)
    body = [row for row in body if row[0].lower() not in ("total", "sum")]
    if len(body) < 2:
        return None
    if max(map(len, body)) == len(header) + 1 and not header[0].lower().startswith("gene"):
        header = ["", *header]  # R writes no heading above its row names.
    table = [list(column) for column in zip_longest(header, *body, fillvalue="")]
    table = [column for column in table if any(column[1:]) and (len(body) < 3 or not counts_rows(column[1:]))]
    marks = [column for column in table if _holds_marks(column[1:])]
    others = [column for column in table if column not in marks]
    if len(marks) < 2 or not others:
        return None
    names = max(others, key=lambda column: gene_share(column[1:]))
    table = [names, *marks]
    if gene_share(column[0] for column in marks) > gene_share(names[1:]):
        table = [list(row) for row in zip(*table, strict=True)]
    genes = table[0][1:]
    if gene_share(genes) <= 0.5 or sum(gene_share(column[1:]) > 0.5 for column in others) > 1:
        return None
    for name, *cells in table[1:]:
        for gene, cell in zip(genes, cells, strict=True):
            if _mark(cell) is None:
                raise InputError(
                    f"The table has “{cell}” for {gene} and “{name}”. Write 1, 0, or -1 for a negative marker."
                )
    # Where a dash fills every cell that has no tick, it only stands for an empty one, unless the tick is a plus.
    used = {cell.translate(_DASHES) for column in table[1:] for cell in column[1:]}
    blank = "-" if "+" not in used and all(_mark(cell) for cell in used) else None

    def marked(cells: list[str], sign: int) -> tuple[str, ...]:
        pairs = zip(genes, cells, strict=True)
        chosen = (gene for gene, cell in pairs if _mark(cell) == sign and cell.translate(_DASHES) != blank)
        return split_genes("\t".join(chosen))

    lists = (MarkerList(name, marked(cells, 1), marked(cells, -1)) for name, *cells in table[1:])
    kept = tuple(entry for entry in lists if entry.markers)
    return MarkerFile("Table of genes by types", kept) if kept else None


def _holds_marks(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell.lower() not in ("", "na", "n/a", "nan")]
    return sum(_mark(cell) is None for cell in filled) <= len(filled) / 4


def _mark(cell: str) -> int | None:
    text = cell.translate(_DASHES).lower()
    with suppress(ValueError):
        text = f"{float(text.replace(',', '.')):g}"
    return _MARKS.get(text)
