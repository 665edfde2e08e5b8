"""HDF5 files: 10x's, loom and h5Seurat, and AnnData by way of `h5ad`. What a file holds tells which it is."""

import re
from contextlib import ExitStack
from typing import Any

import h5py
import numpy as np
import pandas as pd
from numpy.lib.recfunctions import structured_to_unstructured

from roshi_core.read.matrix.formats.columns import is_group, members, read_column, read_frame, sparse_rows, table_of
from roshi_core.read.matrix.formats.h5ad import read_h5ad, read_mudata
from roshi_core.read.matrix.inventory import Axis, Contents, Matrix, NoExpression, Sample
from roshi_core.read.matrix.stored_matrix import Stored
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress

_TENX_COLUMNS = {"id": "gene_ids", "genes": "gene_ids", "feature_type": "feature_types", "genome": "genome"}
# Loom's attributes, in order of preference, without case and punctuation.
_GENE_NAMES = ("gene", "genename", "genenames", "varnames", "genesymbol", "symbol", "features", "name", "accession")
_CELL_NAMES = ("cellid", "obsnames", "cellnames", "cellname", "barcode", "barcodes", "cell", "cells", "colnames")


def read(sample: Sample, files: ExitStack, progress: Progress) -> Contents:
    root = files.enter_context(h5py.File(sample.path, "r", locking="best-effort"))
    _refuse_links_to_other_files(root)
    if "mod" in root:
        return read_mudata(root)
    if "obs" in root and "var" in root:
        return read_h5ad(root)
    if isinstance(root.get("matrix"), h5py.Dataset):
        return _read_loom(root)
    if "assays" in root and "cell.names" in root:
        return _read_h5seurat(root)
    if groups := {name: n for name, n in root.items() if is_group(n) and "barcodes" in n and "indptr" in n}:
        return _read_tenx(groups)
    if "umi" in root:
        raise NoExpression("This is Cell Ranger's list of molecules. Open filtered_feature_bc_matrix.h5 instead.")
    raise NoExpression(
        f"This HDF5 file holds {', '.join(list(root)[:6]) or 'nothing'}, which is not the layout of .h5ad, loom, "
        "h5Seurat or 10x files. Save the data in one of those."
    )


def _refuse_links_to_other_files(root: h5py.File) -> None:
    """HDF5 would follow them to any file on the computer, past the folder that a server shares."""

    def leads_out(name: str, link: Any) -> str | None:
        node = root[name] if isinstance(link, h5py.HardLink) else None
        stored_elsewhere = isinstance(node, h5py.Dataset) and (node.is_virtual or node.external)
        return name if isinstance(link, h5py.ExternalLink) or stored_elsewhere else None

    if name := root.visititems_links(leads_out):
        raise InputError(f"“{name}” is only a link to another file. Save the data as one file that holds everything.")


def _read_tenx(groups: dict[str, Any]) -> Contents:
    """Cell Ranger's layout, which CellBender copies. It has one group since version 3, and one per genome before."""
    matrices = []
    for name, group in groups.items():
        n_genes, n_cells = map(int, read_column(group["shape"]))
        values = sparse_rows(group, (n_cells, n_genes))
        features = members(group.get("features")) or dict(group)
        names = next(features[key] for key in ("name", "gene_names", "id", "genes") if key in features)
        columns = {column: read_column(features[key]) for key, column in _TENX_COLUMNS.items() if key in features}
        cells, genes = Axis.named(read_column(group["barcodes"])), Axis(table_of(columns, read_column(names)))
        matrices.append(Matrix("counts", values, cells, genes, owner=name if len(groups) > 1 else ""))
    return Contents("10x Genomics (.h5)", matrices)


def _read_loom(root: Any) -> Contents:
    """Dense genes by cells, with attributes that each writer names in its own way."""
    n_genes, n_cells = Stored(root["matrix"]).shape
    cells = _loom_axis(root.get("col_attrs"), _CELL_NAMES, n_cells)
    genes = _loom_axis(root.get("row_attrs"), _GENE_NAMES, n_genes)
    layers = {"matrix": root["matrix"]} | members(root.get("layers"))
    fitting = {name: node for name, node in layers.items() if not is_group(node) and node.shape == (n_genes, n_cells)}
    return Contents("Loom", [Matrix(name, Stored(node).T, cells, genes) for name, node in fitting.items()])


def _loom_axis(attributes: Any, usual_names: tuple[str, ...], count: int) -> Axis:
    nodes = {name: node for name, node in members(attributes).items() if not is_group(node)}
    table = table_of({name: read_column(node) for name, node in nodes.items()}, map(str, range(1, count + 1)))
    arrays = {name: node for name, node in nodes.items() if node.ndim == 2}
    for name, node in nodes.items():
        if node.dtype.names == ("_X", "_Y"):
            arrays[name] = structured_to_unstructured(node[...])
    plain = {re.sub("[^a-z]", "", name.lower()): name for name in table}
    named = [plain[name] for name in usual_names if name in plain]
    distinct = {name: table[name].nunique() for name in table if not pd.api.types.is_numeric_dtype(table[name])}
    varied = sorted((name for name in distinct if distinct[name] > 0.9 * count), key=lambda name: -distinct[name])
    for name in (*named, *varied)[:1]:
        table = table.set_index(table[name].astype(str).rename(None)).drop(columns=name)
    return Axis(table, arrays)


def _read_h5seurat(root: Any) -> Contents:
    """As SeuratDisk writes it. HDF5 shows R's matrices turned, so cells are rows."""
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
