"""The fields of a text table: what parts them, and how its numbers are written. Every table's reader asks here."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import Literal

import pandas as pd

NumberStyle = Literal["point", "comma", "thousands", "unclear"]

_NUMBER = re.compile(r"[-+]?(\d[\d.,]*|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)
_PLAIN_NUMBER = re.compile(r"[-+]?\d*[.,]?\d+(e[-+]?\d+)?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,]\d{3})+")


def split(line: str, separator: str) -> list[str]:
    """A space stands for any run of white space."""
    line = " ".join(line.split()) if separator == " " else line
    fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True)) if '"' in line else None
    return [field.strip() for field in fields or line.split(separator)]


def separator_of(lines: Sequence[str], by_spaces: bool = True) -> str:
    """The mark that splits the most of these lines. Fields often hold commas and semicolons, but hardly ever tabs."""
    rows = {mark: [split(line[:5000], mark) for line in lines] for mark in "\t;,| "}
    votes = {mark: sum(len(row) > 1 for row in rows[mark]) * (2 if mark == "\t" else 1) for mark in "\t;,"}
    best = max(votes, key=votes.__getitem__)
    for mark in "| " if by_spaces else "":
        body = rows[mark][len(lines) // 2 :]
        if min(map(len, body), default=0) > 1 and (
            _number_share(body) > max(0.9, _number_share(rows[best][len(lines) // 2 :]))
            or (votes[best] < len(lines) / 2 and _number_share(body) > 0.5 and len(body[0]) > 3)
            or (not votes[best] and len(set(map(len, rows[mark][1:]))) == 1)
        ):
            return mark
    return best


def _number_share(rows: list[list[str]]) -> float:
    fields = [field for row in rows[:20] for field in row[1:] if field]
    return sum(bool(_PLAIN_NUMBER.fullmatch(field)) for field in fields) / max(len(fields), 1)


def is_number(field: str) -> bool:
    return field.isdigit() or bool(_NUMBER.fullmatch(field))


def number_style(fields: Iterable[str]) -> tuple[NumberStyle, str]:
    """What the marks in these numbers mean, and a number that shows it. 1,234 has thousands beside 987 and 512, and
    decimals where all numbers have three digits after a mark."""
    numbers = [field for field in fields if field != "0" and is_number(field)]
    marked = [number for number in numbers if "," in number or "." in number]
    commas = [number for number in marked if "," in number]
    example = next(iter(commas or marked), "")
    if commas and any("." in number for number in marked):
        return "unclear", example
    if marked and all(map(_THOUSANDS.fullmatch, marked)):
        if sum(len(number) == 3 for number in numbers) > (len(numbers) - len(marked)) / 2:
            return "thousands", example
        if len(marked) < 0.75 * len(numbers):
            return "unclear", example
    return "comma" if commas else "point", example


def as_numbers(column: pd.Series) -> pd.Series:
    """Text as numbers, with a decimal point or comma; NaN for what is neither."""
    return pd.to_numeric(column.str.replace(",", ".").str.replace("−", "-"), errors="coerce")
