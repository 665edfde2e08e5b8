"""Expression tables in an Excel workbook."""

import csv
import io
import warnings
from collections.abc import Iterable
from contextlib import ExitStack, closing

import openpyxl

from roshi_core.read.matrix.formats.table import read_lines
from roshi_core.read.matrix.inventory import Contents, Matrix, Sample
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress

# About styles and extensions, which do not touch the values.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read(sample: Sample, files: ExitStack, progress: Progress) -> Contents:
    """The sheet with most values. The others usually hold notes, or facts about the cells."""
    with (
        sample.path.open("rb") as file,
        closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as workbook,
    ):
        sheets, errors = {}, []
        for number, sheet in enumerate(workbook.worksheets):
            progress(number / len(workbook.worksheets), f"Reading the sheet {sheet.title}")
            try:
                sheets[sheet.title] = read_lines(map(_as_line, sheet.iter_rows(values_only=True)))
            except InputError as error:
                errors.append(((sheet.max_row or 0) * (sheet.max_column or 0), error))
    sizes = {title: len(matrix.cells) * len(matrix.genes) for title, (matrix, _) in sheets.items()}
    largest = max(sizes.values(), default=0)
    size, refusal = max(errors, key=lambda pair: pair[0], default=(-1, InputError("The workbook has no sheets.")))
    if size > largest or not sheets:
        raise refusal
    kept = {title: sheets[title] for title in sheets if sizes[title] > largest / 20}
    matrices = [Matrix(m.layer, m.values, m.cells, m.genes, owner=t * (len(kept) > 1)) for t, (m, _) in kept.items()]
    return Contents("Excel workbook", matrices, either_way=True, notes=next(iter(kept.values()))[1])


def _as_line(row: Iterable[object]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="").writerow(row)
    return text.getvalue().replace("\n", " ")
