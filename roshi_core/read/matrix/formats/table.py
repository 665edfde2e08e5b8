"""Expression tables, as text or in an Excel workbook, read a block of rows at a time."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import chain, groupby, islice
from typing import IO

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.read.limits import check_shape
from roshi_core.read.matrix.formats.table_layout import DESCRIPTION, MISSING, Layout, Line, find_layout
from roshi_core.read.matrix.inventory import Axis, Contents, Matrix, Sample, unique_names
from roshi_core.read.matrix.stored_matrix import BLOCK_VALUES, Stored, sparse_from_dense, stack_rows
from roshi_core.read.streams import lines_of, open_bytes
from roshi_core.read.tables.text_fields import is_number, split
from roshi_core.support.errors import InputError
from roshi_core.support.imports import importing
from roshi_core.support.progress import Progress

LAYOUT_LINES, LAYOUT_CHARACTERS = 200, 2_000_000
_DECIMAL_COMMA = re.compile(r",(?=\d)")
_QUOTED_DECIMAL_COMMA = re.compile(r'"(-?\d*),(\d+(?:[eE][-+]?\d+)?)"')
# About styles and extensions, which do not touch the values.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read(sample: Sample, files: ExitStack, progress: Progress) -> Contents:
    if sample.kind == "xlsx":
        return _read_workbook(files.enter_context(sample.path.open("rb")), progress)
    matrix, notes = _read_lines(lines_of(files.enter_context(open_bytes(sample.path, progress))))
    return Contents("Table", [matrix], either_way=True, notes=notes)


def _read_lines(texts: Iterable[str]) -> tuple[Matrix, tuple[str, ...]]:
    lines = ((number, text) for number, text in enumerate(texts, 1) if text.strip(' \t,;|"') and text[:3] != "```")
    first: list[Line] = []
    characters = 0
    for line in islice(lines, LAYOUT_LINES):
        first.append(line)
        if (characters := characters + len(line[1])) > LAYOUT_CHARACTERS and len(first) >= 24:
            break
    if len(first) < 2:
        raise InputError("It has fewer than two lines, so it holds no table of genes and cells.")
    layout = find_layout(first)
    body = chain((line for line in first if line[0] >= layout.first_line), lines)
    described = [column for column, is_value in enumerate(layout.is_value) if not is_value]
    row_texts: list[np.ndarray] = []
    about_columns = {fields[0] or "description": [fields[c] for c in layout.values] for fields in layout.descriptions}
    set_aside = [layout.header[c] for c in described if c != layout.names and layout.header[c]]

    def blocks() -> Iterator[sp.csr_matrix]:
        rows = 0
        while block := list(islice(body, max(1, BLOCK_VALUES // len(layout.header)))):
            texts, values = _parse(block, layout)
            names = texts[:, described.index(layout.names)] if layout.names is not None else [""] * len(texts)
            is_description = np.array([bool(DESCRIPTION.fullmatch(name.strip())) for name in names], bool)
            for row in np.flatnonzero(is_description):
                about_columns[names[row].strip()] = values[row].tolist()
            row_texts.append(texts[~is_description])
            check_shape(rows := rows + len(values), len(layout.values))
            yield sparse_from_dense(values[~is_description])

    values = stack_rows(blocks(), len(layout.values))
    rows = pd.DataFrame(np.concatenate(row_texts), columns=described).map(str.strip)
    row_names = rows.pop(layout.names) if layout.names is not None else Axis.numbered(len(rows)).table.index
    rows = rows.loc[:, (rows != "").any()]
    rows.columns = unique_names(layout.header[c] or f"column {c + 1}" for c in rows.columns)
    column_names = [layout.header[c] or str(number) for number, c in enumerate(layout.values, 1)]
    columns = pd.DataFrame(about_columns, index=pd.Index(column_names, dtype=object))
    notes = [] if layout.has_header else ["The table has no header, so its columns are numbered."]
    if set_aside := [*set_aside, *about_columns]:
        notes.append(f"Read as descriptions, not as expression: {', '.join(set_aside[:12])}.")
    row_axis = Axis(rows.set_index(pd.Index(list(row_names), dtype=object)))
    return Matrix("table", Stored.of(values).T, Axis(columns), row_axis), tuple(notes)


def _parse(block: list[Line], layout: Layout) -> tuple[np.ndarray, np.ndarray]:
    """The fields that describe each row, and the values."""
    lines = [text.rstrip(layout.separator) if layout.is_value[-1] else text for _, text in block]
    if layout.decimal_comma:
        quoted = layout.separator == ","
        lines = [_QUOTED_DECIMAL_COMMA.sub(r"\1.\2", s) if quoted else _DECIMAL_COMMA.sub(".", s) for s in lines]
    runs = [(is_value, len(list(run))) for is_value, run in groupby(layout.is_value)]
    record = np.dtype([(f"run{i}", "f4" if is_value else "O", (length,)) for i, (is_value, length) in enumerate(runs)])
    try:
        records = np.loadtxt(lines, record, None, layout.separator.strip(" ") or None, quotechar='"', ndmin=1)
    except ValueError:
        return _parse_slowly(block, layout)
    if len(records) != len(lines):  # A stray quote swallowed a line.
        return _parse_slowly(block, layout)
    parts = [(is_value, records[f"run{i}"]) for i, (is_value, _) in enumerate(runs)]
    values = np.hstack([part for is_value, part in parts if is_value])
    texts = np.hstack([np.empty((len(lines), 0), object), *(part for is_value, part in parts if not is_value)])
    return (texts, values) if np.isfinite(values).all() else _parse_slowly(block, layout)


def _parse_slowly(block: list[Line], layout: Layout) -> tuple[np.ndarray, np.ndarray]:
    """Field by field: forgives comments, repeated headers and spare separators, and names any real fault."""
    width, texts, values = len(layout.header), [], []
    for number, line in block:
        fields = split(line, layout.separator)
        is_remark = sum(map(bool, fields)) == 1 and " " in fields[0]
        if (
            is_remark
            or line.startswith(("#", "!"))
            or fields[-len(layout.values) :] == layout.header[-len(layout.values) :]
        ):
            continue
        if len(fields) <= layout.values[-1] or any(fields[width:]):
            raise InputError(
                f"Line {number:,} has {len(fields):,} fields where the others have {width:,}, so the table is cut "
                "short or damaged. Download or save it again."
            )
        fields += [""] * (width - len(fields))
        texts.append([field for field, is_value in zip(fields, layout.is_value, strict=False) if not is_value])
        values.append([_number(fields[column], number, column, layout) for column in layout.values])
    return (
        np.array(texts, object).reshape(len(texts), width - len(layout.values)),
        np.array(values, np.float32).reshape(len(values), len(layout.values)),
    )


def _number(field: str, line: int, column: int, layout: Layout) -> float:
    number = field.replace(",", ".") if layout.decimal_comma else field
    if is_number(number) and "," not in number and number.count(".") <= 1:
        return float(number)
    where = f"Line {line:,}, column “{layout.header[column] or column + 1}”"
    if field.lower() in MISSING:
        raise InputError(
            f"{where} has a missing value ({field or 'empty'}). Roshi cannot tell whether that means zero. "
            "Write 0 where a gene was not detected."
        )
    raise InputError(f"{where} has “{field[:40]}”, which is not a plain number. Correct it, or remove that line.")


def _read_workbook(file: IO[bytes], progress: Progress) -> Contents:
    """The sheet with most values. The others usually hold notes, or facts about the cells."""
    with importing:
        import openpyxl

    sheets, errors = {}, []
    with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as workbook:
        for number, sheet in enumerate(workbook.worksheets):
            progress(number / len(workbook.worksheets), f"Reading the sheet {sheet.title}")
            height, width = sheet.max_row or 0, sheet.max_column or 0
            sheet.reset_dimensions()  # Some programs declare too small a size, and the rest would be left out.
            try:
                sheets[sheet.title] = _read_lines(_as_line(row, width) for row in sheet.values)
            except InputError as error:
                errors.append((height * width, error))
    sizes = {title: len(matrix.cells) * len(matrix.genes) for title, (matrix, _) in sheets.items()}
    largest = max(sizes.values(), default=0)
    size, refusal = max(errors, key=lambda pair: pair[0], default=(-1, InputError("The workbook has no sheets.")))
    if size > largest or not sheets:
        raise refusal
    kept = {title: sheets[title] for title in sheets if sizes[title] > largest / 20}
    matrices = [replace(matrix, owner=title * (len(kept) > 1)) for title, (matrix, _) in kept.items()]
    return Contents("Excel workbook", matrices, either_way=True, notes=next(iter(kept.values()))[1])


def _as_line(row: Sequence[object], width: int) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="").writerow([*row, *[None] * (width - len(row))])
    return text.getvalue().replace("\n", " ")
