"""Small tables as people save them: any usual separator or encoding, or an Excel workbook, with titles and gaps."""

import csv
import io
import re
import statistics
import zipfile
from collections.abc import Container
from datetime import datetime
from itertools import islice, zip_longest
from pathlib import Path

import pandas as pd

from roshi_core.read.matrix.inventory import unique_names
from roshi_core.read.streams import TEXT_BLOCK_BYTES, decoded, head, open_bytes, reading_errors
from roshi_core.read.tables.text_fields import separator_of
from roshi_core.support.errors import InputError
from roshi_core.support.imports import importing

MAX_TABLE_BYTES = 500_000_000
"""The most that a table may unpack to."""
Rows = list[list[str]]
"""Cells without outer spaces. Empty rows are left out, and so are the empty cells at a row's end."""


def read_table(path: Path, row_names: Container[str] = ()) -> pd.DataFrame:
    """The first sheet below its header, all as text; an empty cell is empty text. `as_numbers` converts a column.

    A table that starts with one of `row_names` has no header.
    """
    header, *body = from_header(read_rows(path))
    if header[0] in row_names and not header[0].isdigit():
        header, body = [], [header, *body]
    if not body:
        raise InputError(f"“{path.name}” has only one row. A table needs a header and at least one row below it.")
    columns = enumerate(zip_longest(header, *body, fillvalue=""), 1)
    filled = [(heading or f"Column {number}", cells) for number, (heading, *cells) in columns if heading or any(cells)]
    names, values = zip(*filled, strict=True)
    return pd.DataFrame(dict(zip(unique_names(names), values, strict=True)), dtype=object)


def counts_rows(column: list[str]) -> bool:
    """Whether these are the row numbers of pandas or R."""
    return any(all(cell == str(number) for number, cell in enumerate(column, first)) for first in (0, 1))


def has_row_numbers(header: list[str], body: Rows) -> bool:
    """R writes no heading above its row numbers, so each row is longer than the header."""
    return bool(header[0]) and all(row[0].isdigit() and len(row) > len(header) for row in body)


def read_rows(path: Path) -> Rows:
    return next(iter(read_sheets(path).values()))


def read_sheets(path: Path) -> dict[str, Rows]:
    """Each sheet that is not empty, by its title. A text file is one sheet, named after the file."""
    if is_workbook(path):
        sheets = _workbook_sheets(path)
    else:
        sheets = {Path(path.name.removesuffix(".gz")).stem: split_rows(read_text(path), path.name)}
    if not any(sheets.values()):
        raise InputError(f"“{path.name}” is empty.")
    return {title: rows for title, rows in sheets.items() if rows}


def is_workbook(path: Path) -> bool:
    with reading_errors(path.name):
        if not head(path).startswith(b"PK\x03\x04"):
            return False
        with zipfile.ZipFile(path) as archive:
            return "xl/workbook.xml" in archive.namelist()


def check_size(path: Path, limit: int, what: str) -> None:
    """Refuse a file that unpacks to more than `limit` bytes, without holding any of it in memory."""
    size = 0
    with reading_errors(path.name), open_bytes(path) as stream:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as workbook:
                size = sum(member.file_size for member in workbook.infolist())
        else:
            while size <= limit and (block := stream.read(TEXT_BLOCK_BYTES)):
                size += len(block)
    if size > limit:
        raise InputError(f"“{path.name}” holds more than {limit // 10**6} MB, the limit for {what}.")


def read_text(path: Path) -> str:
    check_size(path, MAX_TABLE_BYTES, "a table")
    with reading_errors(path.name), open_bytes(path) as stream:
        text = decoded(stream.read())
    if "\0" in text:
        raise InputError(f"“{path.name}” is neither text nor an .xlsx workbook. Save it as CSV or .xlsx.")
    return text.replace("\xa0", " ")


def split_rows(text: str, file_name: str, *, by_spaces: bool = True) -> Rows:
    try:
        first = list(islice(filter(str.strip, text[:1_000_000].split("\n")), 200))
        reader = csv.reader(io.StringIO(text), delimiter=separator_of(first, by_spaces), skipinitialspace=True)
        return [cells for row in reader if (cells := _trimmed(row))]
    except csv.Error as error:
        raise InputError(f"“{file_name}” cannot be read as a table ({error}). Look for an unclosed quote.") from error


def from_header(rows: Rows) -> Rows:
    """The rows from the header on, without the titles and comments above it."""
    width = statistics.median_low(map(len, rows[1:][-50:] or rows))
    for start, row in enumerate(rows[:50]):
        if len(row) == width - 1 and not is_comment(row) and any(map(_has_row_name, rows[start + 1 : start + 2])):
            return [["", *row], *rows[start + 1 :]]
        if len(row) >= width and not is_comment(row):
            return rows[start:]
    return rows


def _has_row_name(row: list[str]) -> bool:
    """R writes no heading above its row names. Unlike headings, they have digits, are barcodes or precede numbers."""
    only_numbers = all(re.fullmatch(r"-?\d[\d.,e+-]*", cell) for cell in row[1:])
    return len(row) > 1 and (only_numbers or bool(re.search(r"\d|[ACGT]{8}", row[0])))


def is_comment(row: list[str]) -> bool:
    """Such as “# version 2”, “Exported: | today”, or Excel's “sep=;”."""
    return row[0].startswith(("# ", "sep=")) or row[0].endswith(":")


def _trimmed(row: list[str]) -> list[str]:
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _workbook_sheets(path: Path) -> dict[str, Rows]:
    with importing:
        import openpyxl

    def text(value: object) -> str:
        return "" if value is None else str(value.date() if isinstance(value, datetime) else value).replace("\xa0", " ")

    check_size(path, MAX_TABLE_BYTES, "a table")
    sheets = {}
    with reading_errors(path.name), path.open("rb") as file:
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # Some programs declare a wrong size.
                sheets[sheet.title] = [cells for row in sheet.values if (cells := _trimmed(list(map(text, row))))]
    return sheets
