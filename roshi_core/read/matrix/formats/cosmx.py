"""The expression table of a CosMx run: a row per cell, named by its field of view and its number there."""

from collections.abc import Iterator
from contextlib import ExitStack

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.read.matrix.inventory import Axis, Contents, Matrix, Sample
from roshi_core.read.matrix.stored_matrix import Stored, sparse_from_dense, stack_rows
from roshi_core.read.streams import open_bytes
from roshi_core.support.progress import Progress

_ABOUT_CELLS = ["fov", "cell_ID", "cell", "cell_id"]


def read(sample: Sample, files: ExitStack, progress: Progress) -> Contents:
    genes = pd.read_csv(files.enter_context(open_bytes(sample.path)), nrows=0).columns.drop(_ABOUT_CELLS, "ignore")
    tables = []

    def blocks() -> Iterator[sp.csr_matrix]:
        for block in pd.read_csv(files.enter_context(open_bytes(sample.path, progress)), chunksize=2000):
            block = block[block["cell_ID"] != 0]
            tables.append(block[["fov", "cell_ID"]])
            yield sparse_from_dense(block[genes].to_numpy(np.float32))

    values, cells = Stored.of(stack_rows(blocks(), len(genes))), pd.concat(tables)
    matrix = Matrix("counts", values, Axis(cells[["fov"]].set_axis(cell_names(cells))), Axis.named(genes))
    note = "Rows with cell_ID 0 hold the molecules outside all cells, and are left out."
    return Contents("CosMx", [matrix], genes_in_rows=False, notes=(note,))


def cell_names(table: pd.DataFrame) -> pd.Index:
    return pd.Index(table["fov"].astype(str) + "_" + table["cell_ID"].astype(str), dtype=object)
