"""A table of genes by types, or of types by genes, with a 1 or a tick for each marker."""

from contextlib import suppress
from itertools import zip_longest

from roshi_core.knowledge.genes.text import split_genes
from roshi_core.read.markers.gene_sets import below_titles, gene_share
from roshi_core.read.markers.lists import MarkerFile, MarkerList
from roshi_core.read.tables.small_tables import Rows, counts_rows
from roshi_core.support.errors import InputError

_MARKS = (
    dict.fromkeys(("1", "true", "t", "yes", "y", "x", "+", "++", "+++", "✓", "✔", "high", "pos", "positive"), 1)
    | dict.fromkeys(("-1", "-", "low", "neg", "negative"), -1)
    | dict.fromkeys(("0", "", "false", "f", "no", "n", "na", "n/a", "nan", ".", "+/-"), 0)
)
_DASHES = str.maketrans("–−—", "---")


def read_grid(rows: Rows) -> MarkerFile | None:
    """None unless columns of such marks stand beside the names. A 0 says nothing; -1 or “-” makes a negative marker."""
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
