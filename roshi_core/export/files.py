"""Write a table of results per cell, in the format that the file's extension names."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from roshi_core.embedding.default_map import default_map
from roshi_core.export.h5ad import write_h5ad
from roshi_core.export.spreadsheets import check_fits_xlsx, guarded, needs_byte_order_mark, table_xlsx
from roshi_core.export.trust import NO_DOUBT, doubts
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset, Source
from roshi_core.model.recipe import Recipe
from roshi_core.read.locate.copies import cells_and_genes
from roshi_core.read.locate.find_samples import samples_of
from roshi_core.read.locate.paths import input_files
from roshi_core.support.atomic import replacing
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, silent

EXTENSIONS = (".csv", ".tsv", ".csv.gz", ".tsv.gz", ".xlsx", ".h5ad")
REPORT = ".html"


def check_output(path: Path, source: Source, *other_files: str | Path | None, report: bool = False) -> None:
    """Refuse, before any long work, a path that cannot be written or that is one of the inputs."""
    extensions = (*EXTENSIONS, REPORT) if report else EXTENSIONS
    if not path.name.lower().endswith(extensions):
        raise InputError(f"Roshi cannot write “{path.name}”. End the name with one of: {', '.join(extensions)}.")
    if path.is_dir():
        raise InputError(f"“{path}” is a folder. Give the name of a file.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder “{path.parent}”. Make it first, or choose another place.")
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"You may not write in “{path.parent}”. Choose another folder.")
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"“{path}” is write-protected. Choose another name.")
    others = filter(Path.is_file, map(Path, filter(None, other_files)))
    if path.exists() and any(map(path.samefile, (*input_files(source), *others))):
        raise InputError(f"“{path}” is part of the input, which Roshi never changes. Choose another name.")


def check_cells_fit(path: Path, source: Source) -> None:
    """Refuse a workbook for more cells than Excel holds, before their values are read."""
    if path.suffix.lower() == ".xlsx":
        with samples_of(source) as samples:
            check_fits_xlsx(sum(len(cells_and_genes(sample, source.options)[0]) for sample in samples))


def with_cell_names(dataset: Dataset, table: pd.DataFrame) -> pd.DataFrame:
    """The table with each cell's original name first and, since names repeat among samples, its sample last."""
    parts = [pd.Series(dataset.cell_names, name="cell"), table.reset_index(drop=True)]
    if (column := dataset.reading.sample_column) and column not in table:
        parts.append(dataset.obs[column])
    return pd.concat(parts, axis="columns")


def labels_xlsx(dataset: Dataset, table: pd.DataFrame, annotation: Annotation, progress: Progress = silent) -> bytes:
    """The table, the cells and the mean confidence of each label, and the verdict."""
    by_label = pd.Series(annotation.confidence, dtype=float).groupby(annotation.codes)
    counts = by_label.agg(cells="size", mean_confidence="mean").round(3).rename(index=annotation.labels.__getitem__)
    verdict = pd.DataFrame({"verdict": doubts(dataset, annotation) or [NO_DOUBT]})
    sheets = {"Cells": with_cell_names(dataset, table), "Counts": counts.reset_index(names="label"), "Verdict": verdict}
    return table_xlsx(sheets, progress)


def write_results(
    path: Path, dataset: Dataset, table: pd.DataFrame, annotation: Annotation | None = None, progress: Progress = silent
) -> list[str]:
    """`table` has a row per cell and no `cell` column. Returns notes on what the file could not keep as it was.

    An .h5ad also gets the annotation's scores and settings. It and the report get a map, which is computed if the
    input has none.
    """
    check_output(path, dataset.source, report=annotation is not None)
    name, notes = path.name.lower(), []
    if name.endswith(".h5ad"):
        coordinates, embedding = default_map(dataset, annotation.recipe if annotation else Recipe(), progress)
    with _writing(path) as draft:
        if name.endswith(".h5ad"):
            notes = write_h5ad(draft, dataset, table, annotation, coordinates, embedding, progress=progress)
        elif annotation and name.endswith(REPORT):
            from roshi_core.export.report import report_html
            from roshi_core.export.results import Results

            draft.write_bytes(report_html(Results(dataset, annotation), progress).encode())
        elif annotation and name.endswith(".xlsx"):
            draft.write_bytes(labels_xlsx(dataset, table, annotation, progress))
        else:
            _write_sheet(draft, name, with_cell_names(dataset, table), "Cells")
    return notes


def write_table(path: Path, table: pd.DataFrame, title: str) -> None:
    """A table whose rows are not cells, as text or as a workbook's sheet with this title."""
    with _writing(path) as draft:
        _write_sheet(draft, path.name.lower(), table, title)


@contextmanager
def _writing(path: Path) -> Iterator[Path]:
    try:
        with replacing(path) as draft:
            yield draft
    except OSError as error:
        raise InputError(f"“{path}” could not be written: {error.strerror or error}.") from error


def _write_sheet(draft: Path, name: str, table: pd.DataFrame, title: str) -> None:
    if name.endswith(".xlsx"):
        draft.write_bytes(table_xlsx({title: table}))
    else:
        separator = "\t" if name.endswith((".tsv", ".tsv.gz")) else ","
        encoding = "utf-8-sig" if needs_byte_order_mark(table) else "utf-8"
        guarded(table).to_csv(draft, sep=separator, encoding=encoding, index=False)
