"""Seurat objects as SeuratDisk writes them. HDF5 shows R's matrices turned, so cells are rows."""

from typing import Any

import numpy as np

from roshi_core.read.matrix.formats.columns import is_group, members, read_column, read_frame, sparse_rows, table_of
from roshi_core.read.matrix.inventory import Axis, Contents, Matrix
from roshi_core.read.matrix.stored_matrix import Stored


def read_h5seurat(root: Any) -> Contents:
    columns = {name: column.array for name, column in read_frame(root["meta.data"]).items()}
    if "active.ident" in root:
        columns["active.ident"] = read_column(root["active.ident"])
    embeddings = {
        f"X_{name}": np.transpose(reduction["cell.embeddings"])
        for name, reduction in members(root.get("reductions")).items()
    }
    cells = Axis(table_of(columns, read_column(root["cell.names"])), embeddings)
    matrices = []
    for assay, group in members(root.get("assays")).items():
        genes = Axis.named(read_column(group["features"]))
        layers = {name: group[name] for name in ("counts", "data") if name in group} | members(group.get("layers"))
        for layer, node in layers.items():
            values = sparse_rows(node, tuple(map(int, node.attrs["dims"][::-1]))) if is_group(node) else Stored(node)  # type: ignore[arg-type]
            if values.shape == (len(cells), len(genes)):
                matrices.append(Matrix(layer, values, cells, genes, assay))
    return Contents("Seurat (.h5seurat)", matrices)
