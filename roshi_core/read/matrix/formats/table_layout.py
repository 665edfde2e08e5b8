"""Work out from its first lines how an expression table is laid out: separator, header, names and decimal mark."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from roshi_core.read.tables.text_fields import is_number, number_style, separator_of, split
from roshi_core.support.errors import InputError

Line = tuple[int, str]
"""A line's number in the file, and its text."""

MISSING = frozenset({"", "na", "nan", "n/a", "#n/a", "null", "none", "inf", "-inf", "-", "."})

DESCRIPTION = re.compile(
    r"(chr|chrom|chromosome|start|end|stop|strand|(gene.?|exonic.?|effective.?)?length|entrez.*|gene.?id|ncbi.*"
    r"|(grand.)?total([ _.][a-z_]+)?|sum|mean|average|n.?(counts?|genes?|features?|umis?)([_.][a-z_]+)?"
    r"|(percent|pct)[ _.][a-z_]+|(.*[ _.])?clusters?(.?id)?|leiden|louvain|batch|sample(.?id)?|patient|donor|tumou?r"
    r"|age|day|class|group|label|cell.?type(.?id)?|(umap|t.?sne).?[12]|time(.?point)?|plate|replicate|index"
    r"|malignant|.*\(1 ?=.*\)|unnamed: 0)",
    re.IGNORECASE,
)
"""Names of rows and columns that hold numbers about genes or cells, and not expression."""
_BARCODE = re.compile(r"[ACGT]{8}")
_ZERO = re.compile(r"0([.,]0*)?")
_STATISTICS = re.compile(r"p.?val(ue)?s?(.adj)?|p.?adj|fdr|(avg.)?log2?.?f(c|old.?changes?)|pct\.[12]", re.IGNORECASE)
_NAMES = re.compile(r"|(gene|cell|feature|barcode|ensembl|symbol|name|id|row|x|v1)s?([ _.]?[a-z]+)*", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    separator: str
    """A space stands for any run of white space."""
    header: list[str]
    """A name per column."""
    values: list[int]
    """The columns that hold expression. The others describe their row."""
    names: int | None
    """The column that names the rows."""
    descriptions: list[list[str]]
    """Rows of text around the header, which describe the columns."""
    first_line: int
    decimal_comma: bool
    has_header: bool

    @cached_property
    def is_value(self) -> list[bool]:
        values = set(self.values)
        return [column in values for column in range(len(self.header))]


def _is_value(field: str) -> bool:
    return is_number(field) or field.lower() in MISSING


def find_layout(lines: list[Line]) -> Layout:
    """`lines` are the first that are not blank."""
    separator = separator_of([text for _, text in lines])
    numbered = [(number, fields) for number, text in lines if any(fields := split(text, separator))]
    if not (full := [fields for _, fields in numbered if sum(map(bool, fields)) > 1]):
        raise _not_numbers(lines)
    while not any(fields[-1] for fields in full[len(full) // 2 :]):  # Some programs end every row with a separator.
        for _, fields in numbered:
            if not fields[-1]:
                fields.pop()
    width = Counter(len(fields) for fields in reversed(full[1:] or full)).most_common(1)[0][0]
    late = [fields for fields in full[len(full) // 2 :] if len(fields) == width]
    numeric = [column for column in range(width) if _is_numeric([fields[column] for fields in late])]
    if not any(is_number(fields[column]) for fields in late for column in numeric):
        raise _not_numbers(lines)

    def filled(fields: list[str]) -> list[str]:
        """A row's fields above the numbers. R leaves out the first field of a header."""
        aligned = [""] * (width - len(fields)) + fields
        return [aligned[c] for c in numeric if aligned[c]] if width - 1 <= len(fields) <= width + 1 else []

    # Titles and comments are narrower than the table, or mostly empty.
    start = next((i for i, (_, fields) in enumerate(numbered) if len(filled(fields)) > len(numeric) / 2), None)
    if start is None:
        raise _not_numbers(lines)
    rows = numbered[start:]
    body = next((i for i, (_, fields) in enumerate(rows) if _is_numeric(filled(fields))), len(rows))
    if body == 0 and _is_numbered_header(rows[0][1], filled(rows[0][1])):
        body = 1
    if body == len(rows):
        raise _not_numbers(lines)
    above = [([""] * (width - len(fields)) + fields)[:width] for _, fields in rows[:body]]
    # Of several rows of text, the one that names the columns is the one with the fewest repeats.
    header = max(above, key=lambda fields: len(set(filled(fields))), default=[""] * width)
    sample = [fields for _, fields in rows[body:] if len(fields) == width]
    if any(_STATISTICS.fullmatch(name) for name in header):
        raise InputError(
            f"It is a table of test results ({', '.join(filter(None, header[:6]))}), not of expression in cells. "
            "Marker tables are imported under Refine › Markers, or with --panel."
        )

    first = [fields[0] for fields in sample]
    names_first = 0 not in numeric or (bool(above) and bool(_NAMES.fullmatch(header[0])) and _all_differ(first))
    # A named column without values, among those that have them, is a fault to report and not a description.
    blank = [c for c in range(numeric[0], numeric[-1]) if header[c] and not any(fields[c] for fields in sample)]
    values = [c for c in sorted({*numeric, *blank}) if (c or not names_first) and not DESCRIPTION.fullmatch(header[c])]
    barcodes = [c for c in values if _BARCODE.search(header[c])]
    if len(barcodes) > 0.9 * len(values):  # Beside barcodes, a column with no zeros is some measure of the genes.
        values = [c for c in values if _BARCODE.search(header[c]) or any(_ZERO.fullmatch(f[c]) for f in sample)]
    text = [c for c in sorted(set(range(width)) - set(numeric)) if any(fields[c] for fields in sample)]
    if not values or len(text) >= max(5, len(values) / 3):
        raise _not_numbers(lines)
    varied = [c for c in text if len({fields[c] for fields in sample}) > len(sample) / 2]
    names = next(iter(varied or ([0] if names_first else text)), None)
    style, example = number_style(fields[c] for fields in sample for c in values)
    if style in ("thousands", "unclear"):
        raise InputError(
            f"It has numbers such as “{example}”, where the mark may separate thousands or decimals. "
            "Save the table without separators for thousands."
        )
    return Layout(
        separator=separator,
        header=header,
        values=values,
        names=names,
        descriptions=[fields for fields in above if fields is not header],
        first_line=rows[body][0],
        decimal_comma=style == "comma",
        has_header=bool(above),
    )


def _is_numeric(column: list[str]) -> bool:
    """One stray word or gap leaves it a row or column of numbers, so that the fault is reported and not skipped."""
    filled = [field for field in column if field]
    return sum(map(_is_value, filled)) > len(filled) / 2


def _all_differ(fields: list[str]) -> bool:
    return len(set(fields)) == len(fields)


def _is_numbered_header(fields: list[str], numbers: list[str]) -> bool:
    """Cells may be called 1, 2, 3. Counts repeat, and stand beside a gene's name."""
    return _all_differ(numbers) and (is_number(fields[0]) or bool(_NAMES.fullmatch(fields[0])))


def _not_numbers(lines: list[Line]) -> InputError:
    return InputError(
        f"It is text that starts “{lines[0][1][:60].expandtabs(1)}”, and not a table of numbers. An expression table "
        "has a row per gene and a column per cell, or the other way round."
    )
