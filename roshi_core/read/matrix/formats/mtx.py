"""A Matrix Market file with its lists of cells and genes: 10x folders, GEO triplets, and those of other pipelines."""

import io
import re
from contextlib import ExitStack
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.read.limits import check_memory, check_shape
from roshi_core.read.matrix.inventory import Axis, Contents, Matrix, Sample, unique_names
from roshi_core.read.matrix.stored_matrix import Stored
from roshi_core.read.streams import open_bytes, reading_errors
from roshi_core.read.tables.column_types import tidy_columns
from roshi_core.read.tables.small_tables import Rows, counts_rows, read_text, split_rows
from roshi_core.support.errors import InputError
from roshi_core.support.imports import importing
from roshi_core.support.progress import Progress

_BLOCK_BYTES = 1 << 23
_TENX_COLUMNS = ("gene_ids", "symbol", "feature_types", "chromosome", "start", "end")
_HEADER = re.compile(r"x|v1|0|names?|index|ids?|symbols?|(cell|gene|feature|barcode|bc)s?([_. ]?[a-z]+)?|", re.I)


def read(sample: Sample, files: ExitStack, progress: Progress) -> Contents:
    values = _read_values(sample.path, progress)
    cells, genes, genes_in_rows = axes_of(sample)
    counts, notes = _with_splicing_summed(Matrix("counts", values.T if genes_in_rows else values, cells, genes))
    return Contents("Matrix Market (10x folder)", [counts], genes_in_rows=genes_in_rows, notes=notes)


def axes_of(sample: Sample) -> tuple[Axis, Axis, bool]:
    """The cells, the genes, and whether the genes are the matrix's rows."""
    cells_file, genes_file = sample.names_files
    cell_rows, gene_rows, shape = _rows(cells_file), _rows(genes_file), declared_shape(sample.path)

    def fits(rows: Rows, count: int) -> bool:
        return len(rows) == count or (len(rows) == count + 1 and bool(_HEADER.fullmatch(rows[0][0])))

    for genes_in_rows, (n_genes, n_cells) in ((True, shape), (False, shape[::-1])):
        if fits(cell_rows, n_cells) and fits(gene_rows, n_genes):
            cells, genes = _table(cell_rows, n_cells, ()), _table(gene_rows, n_genes, _TENX_COLUMNS)
            return Axis(tidy_columns(cells, from_text_file=True).set_axis(cells.index)), Axis(genes), genes_in_rows
    raise InputError(
        f"The matrix is {shape[0]:,} by {shape[1]:,}, but “{genes_file.name}” lists {len(gene_rows):,} "
        f"genes and “{cells_file.name}” {len(cell_rows):,} cells. Check that all three are whole and from one sample."
    )


def _with_splicing_summed(counts: Matrix) -> tuple[Matrix, tuple[str, ...]]:
    """alevin-fry lists all genes three times: spliced, then unspliced as NAME-U, then ambiguous as NAME-A."""
    names, n_genes = counts.genes.table.index, len(counts.genes) // 3
    if not n_genes or not names[n_genes:].equals((names[:n_genes] + "-U").append(names[:n_genes] + "-A")):
        return counts, ()
    values = counts.values.to_csr() @ sp.vstack([sp.identity(n_genes, np.float32)] * 3)
    note = "Each gene's spliced, unspliced and ambiguous counts were added up."
    return Matrix(counts.layer, Stored.of(values), counts.cells, Axis(counts.genes.table[:n_genes])), (note,)


def _rows(path: Path) -> Rows:
    text = read_text(path)
    return split_rows(text, path.name, by_spaces='" "' in text)  # Without R's quotes, “Cell 1” is one name.


def _table(rows: Rows, count: int, usual_columns: tuple[str, ...]) -> pd.DataFrame:
    table = pd.DataFrame(rows[len(rows) - count :], dtype=object).fillna("")
    width = table.shape[1]
    numbered = width > 1 and counts_rows(table[0].tolist())
    if len(rows) > count:
        table.columns = unique_names(([""] * width + rows[0])[-width:])
        table = table.iloc[:, int(numbered) :]
        names = table.columns[0]
    else:
        table = table.iloc[:, int(numbered) :]
        table.columns = [*usual_columns, *(f"column {number + 1}" for number in range(width))][: table.shape[1]]
        names = "symbol" if "symbol" in table else table.columns[0]
    return table.set_index(pd.Index(table[names], dtype=object).rename(None)).drop(columns=names)


def declared_shape(path: Path) -> tuple[int, int]:
    with reading_errors(path.name), open_bytes(path) as stream:
        return _sizes(stream)[:2]


def _sizes(stream: IO[bytes]) -> tuple[int, int, int]:
    """Read the header: the numbers of rows, columns and values."""
    lines = (line.lstrip(b"\xef\xbb\xbf").strip() for line in iter(lambda: stream.readline(1 << 20), b""))
    banner = next(filter(None, lines)).lower().split()
    if banner[2:3] != [b"coordinate"] or banner[4:5] != [b"general"] or banner[3] in (b"pattern", b"complex"):
        kind = b" ".join(banner[2:]).decode(errors="replace")
        raise InputError(f"The matrix is of the kind “{kind}”, not a sparse matrix of counts as 10x writes it.")
    n_rows, n_columns, total = map(int, next(line for line in lines if line and line[:1] != b"%").split())
    check_shape(n_rows, n_columns)
    return n_rows, n_columns, total


def _read_values(path: Path, progress: Progress) -> Stored:
    with importing:
        from scipy.io import mmread

    with open_bytes(path, progress) as stream:
        n_rows, n_columns, total = _sizes(stream)
        check_memory(total * 20)
        rows, columns, data = np.empty(total, np.int32), np.empty(total, np.int32), np.empty(total, np.float32)
        filled = 0
        # SciPy's parser gets a block at a time, so that it never holds the whole matrix in 64 bits.
        while block := stream.read(_BLOCK_BYTES) + stream.readline(1 << 20):
            if not (block := block.strip()):
                continue
            count = block.count(b"\n") + 1
            header = b"%%%%MatrixMarket matrix coordinate real general\n%d %d %d\n" % (n_rows, n_columns, count)
            part, span = mmread(io.BytesIO(header + block + b"\n"), spmatrix=False), slice(filled, filled + count)
            if (filled := span.stop) > total:
                break
            rows[span], columns[span], data[span] = part.row, part.col, part.data
    if filled != total:
        raise InputError(
            f"The matrix declares {total:,} values but holds {'more' if filled > total else f'{filled:,}'}, so it is "
            "cut short or damaged. Download or copy it again."
        )
    if (columns[1:] >= columns[:-1]).all():  # Cell Ranger's order, which needs no second copy.
        indptr = np.searchsorted(columns, np.arange(n_columns + 1, dtype=np.int32))
        matrix = sp.csc_matrix((data, rows, indptr), shape=(n_rows, n_columns))
        matrix.sum_duplicates()
        return Stored.of(matrix)
    return Stored.of(sp.csc_matrix((data, (rows, columns)), shape=(n_rows, n_columns)))
