"""Tables that a spreadsheet opens without running any of their text."""

import codecs
import io
from collections.abc import Iterator
from itertools import count

import pandas as pd
from pandas.api.types import is_numeric_dtype

from roshi_core.support.errors import InputError
from roshi_core.support.imports import importing
from roshi_core.support.progress import Progress, silent

MAX_XLSX_ROWS = 1_048_575
_PART_VALUES = 200_000
_FORMULA = r"^(?=[\t\r]|\s*[=+\-@])(?![+-]?\d+\.?\d*$)"


def guarded(frame: pd.DataFrame) -> pd.DataFrame:
    """The table with an apostrophe before each heading and text that a spreadsheet would take for a formula."""
    columns = [_guard(column.reset_index(drop=True)) for _, column in frame.items()]
    table = pd.DataFrame(dict(enumerate(columns)))
    return table.set_axis(_guard(pd.Series(frame.columns, dtype=object)).tolist(), axis="columns")


def _guard(column: pd.Series) -> pd.Series:
    if is_numeric_dtype(column):
        return column
    codes, values = pd.factorize(column)
    texts = pd.Series([*map(str, values), None], dtype=object)  # The code of a missing value is -1.
    return pd.Series(texts.str.replace(_FORMULA, "'", regex=True).to_numpy()[codes], dtype=object)


def table_csv(frame: pd.DataFrame) -> bytes:
    """A CSV download, without the index."""
    return b"".join(csv_parts(frame))


def csv_parts(frame: pd.DataFrame, progress: Progress = silent) -> Iterator[bytes]:
    """The same a few rows at a time, so that a large table shows progress and is never in memory as text."""
    if needs_byte_order_mark(frame):
        yield codecs.BOM_UTF8
    step = _PART_VALUES // max(frame.shape[1], 1) + 1
    for start in range(0, max(len(frame), 1), step):
        progress(start / max(len(frame), 1), "Writing the table")
        rows = guarded(frame.iloc[start : start + step])
        yield rows.to_csv(index=False, header=not start, lineterminator="\r\n").encode()


def needs_byte_order_mark(frame: pd.DataFrame) -> bool:
    """Excel shows “γδ T” only in a file that starts with one."""
    columns = (frame.columns, *(column.unique() for _, column in frame.items() if not is_numeric_dtype(column)))
    return not all(str(text).isascii() for column in columns for text in column)


def check_fits_xlsx(rows: int) -> None:
    if rows > MAX_XLSX_ROWS:
        raise InputError(f"Excel holds {MAX_XLSX_ROWS:,} rows, and this table has {rows:,}. Save it as CSV.")


def table_xlsx(sheets: dict[str, pd.DataFrame], progress: Progress = silent) -> bytes:
    """A workbook in which all text is stored as text."""
    with importing:
        from openpyxl import Workbook
        from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
        from openpyxl.utils import get_column_letter

    def stored(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = ILLEGAL_CHARACTERS_RE.sub("\ufffd", value)
        if not text.startswith(("=", "#")):
            return text
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"  # openpyxl takes these for formulas and error codes.
        return cell

    check_fits_xlsx(max(map(len, sheets.values())))
    workbook = Workbook(write_only=True)
    written, rows = count(), sum(map(len, sheets.values()))
    for title, frame in sheets.items():
        sheet = workbook.create_sheet(title)
        sheet.freeze_panes = "A2"
        for position in range(frame.shape[1]):
            sheet.column_dimensions[get_column_letter(position + 1)].width = 24
        sheet.append([stored(str(heading)) for heading in frame.columns])
        for row in frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None):
            progress(next(written) / rows, "Writing the workbook")
            sheet.append([stored(value) for value in row])
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()
