"""Give a column about cells the same type and missing values, whichever kinds of file or samples brought it."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from roshi_core.read.matrix.inventory import unique_names
from roshi_core.read.tables.text_fields import as_numbers, number_style

MAX_NUMBERED_GROUPS = 60
MISSING_TEXT = ["", "NA", "<NA>", "nan", "NaN", "#N/A"]
"""What R, pandas and Excel write for a missing value, and converters then store as text."""
R_MISSING_INTEGER = -(2**31)
_NUMBER = re.compile(
    r"[-−]?(0|[1-9]\d{0,14})([ .,']\d{3})*([.,]\d+)?(e[-+]?\d+)?|n/?a|-?inf|[-–?]|#[A-Z/0]+[!?]", re.IGNORECASE
)
"""007 is a name. The words and Excel's errors stand for a gap among numbers."""


def tidy_columns(table: pd.DataFrame, *, from_text_file: bool = False) -> pd.DataFrame:
    """The table with unique headings and a plain index, and its text as numbers, true or false, or categories.

    A file that has types may hold a few numbers as text on purpose, to name clusters or samples, so those stay
    categories. A text file has no types, and there every column of numbers is numeric.
    """
    columns = {}
    for name, (_, column) in zip(unique_names(table.columns), table.reset_index(drop=True).items(), strict=True):
        if isinstance(column.dtype, pd.CategoricalDtype):
            column = column.cat.remove_categories([level for level in column.cat.categories if level in MISSING_TEXT])
        elif column.dtype == object or isinstance(column.dtype, pd.StringDtype):
            texts = column.astype(str).astype(object)
            column = _from_text(texts.where(column.notna() & ~texts.isin(MISSING_TEXT), None), from_text_file)
        elif column.dtype == np.int32 and column.min() == R_MISSING_INTEGER:
            column = column.mask(column == R_MISSING_INTEGER)
        columns[name] = column
    return pd.DataFrame(columns, index=pd.RangeIndex(len(table)))


def _from_text(column: pd.Series, from_text_file: bool) -> pd.Series:
    distinct = pd.Series(column.dropna().unique(), dtype=object)
    if 0 < len(distinct) <= 2 and distinct.str.upper().isin(["TRUE", "FALSE"]).all():
        is_true = column.str.upper() == "TRUE"
        return is_true.astype("boolean").mask(column.isna()) if column.hasnans else is_true
    are_many = len(distinct) > min(MAX_NUMBERED_GROUPS, len(column) / 2)
    if (are_many or from_text_file) and all(map(_NUMBER.fullmatch, distinct)):
        digits = column.str.replace(f"[ '{_thousands_marks(distinct)}]", "", regex=True)
        numbers = as_numbers(digits).replace([np.inf, -np.inf], np.nan)
        all_read = numbers[column.str.contains(r"^[-−]?\d", na=False)].notna().all()
        # The subclusters 1.1 and 1.10 are two.
        if numbers.count() and all_read and (are_many or numbers.nunique() == column[numbers.notna()].nunique()):
            return numbers
    return column.astype("category") if len(distinct) < len(column) else column


def _thousands_marks(numbers: pd.Series) -> str:
    """In a number with both a point and a comma, the first separates thousands."""
    both = numbers.str.extract(r"([.,])\d{3}(?!\1)[.,]")[0].dropna()
    return both.iloc[0] if len(both) else ".," if number_style(numbers)[0] == "thousands" else ""


def stacked(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """A column that a sample lacks is missing there."""
    if len(tables) == 1:
        return tables[0]
    tables = [table.set_axis(unique_names(table.columns), axis="columns") for table in tables]
    index, columns = tables[0].index.append([table.index for table in tables[1:]]), {}
    starts = np.cumsum([0, *map(len, tables)])
    for name in dict.fromkeys(name for table in tables for name in table):
        parts = [t[name].set_axis(range(s, s + len(t))) for t, s in zip(tables, starts, strict=False) if name in t]
        columns[name] = one_column(parts)
    return pd.DataFrame(columns, pd.RangeIndex(len(index))).set_axis(index)


def one_column(parts: list[pd.Series]) -> pd.Series:
    """Categories stay categories, in their declared order. Parts of unlike kinds keep their values as they are."""
    if all(isinstance(part.dtype, pd.CategoricalDtype) for part in parts):
        levels = parts[0].cat.categories.append([part.cat.categories for part in parts[1:]]).unique()
        if levels.astype(str).is_unique:
            ordered = all(part.cat.ordered for part in parts)
            return pd.concat([part.cat.set_categories(levels, ordered=ordered) for part in parts])
    if all(part.dtype.kind in "iuf" for part in parts) or all(part.dtype.kind == "b" for part in parts):
        return pd.concat(parts)
    return pd.concat([part.astype(object) for part in parts])
