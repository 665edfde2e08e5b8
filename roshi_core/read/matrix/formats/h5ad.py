"""AnnData: .h5ad of any age, zarr stores, MuData, and objects in memory.

Files are read without `anndata.io`. Importing it takes longer than opening the demo (see benchmarks/h5ad_reader.py),
and no one release of it reads the layouts of all the others.
"""

from __future__ import annotations

import json
import math
import re
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from roshi_core.read.matrix.formats.columns import is_group, members, read_frame, read_matrix
from roshi_core.read.matrix.inventory import Axis, Contents, Matrix, Sample
from roshi_core.read.matrix.stored_matrix import Stored
from roshi_core.support.errors import InputError
from roshi_core.support.imports import importing
from roshi_core.support.progress import Progress

if TYPE_CHECKING:
    from anndata import AnnData
NEVER_ALL_ZERO = 50
"""zarr leaves out a chunk that holds only zeros. One with this many cells and genes is taken to have been lost."""


def read_h5ad(root: Any) -> Contents:
    return Contents("AnnData (.h5ad)", _matrices(root), genes_in_rows=False, root=root)


def read_mudata(root: Any) -> Contents:
    shared, matrices = _axis(root, "obs") if "obs" in root else Axis.named([]), []
    for name, group in members(root.get("mod")).items():
        layers = _matrices(group)
        cells = _with_shared(layers[0].cells, shared, name) if layers else shared
        matrices += [replace(matrix, assay=name, cells=cells) for matrix in layers]
    return Contents("MuData (.h5mu)", matrices, genes_in_rows=False, root=root)


def _with_shared(cells: Axis, shared: Axis, modality: str) -> Axis:
    """The container's columns and maps, made from all modalities, come before a modality's own of the same name."""
    names, everyone = cells.table.index, shared.table.index
    if not (everyone.equals(names) or (everyone.is_unique and names.isin(everyone).all())):
        return cells
    rows = np.arange(len(names)) if everyone.equals(names) else everyone.get_indexer(names)
    columns = {key: column.array[rows] for key, column in shared.table.items() if not key.startswith(f"{modality}:")}
    arrays = {key: np.asarray(array[:])[rows] for key, array in shared.arrays.items() if len(array.shape) == 2}
    table = cells.table.rename(columns={key: f"{modality}:{key}" for key in columns}).assign(**columns)
    renamed = {f"{modality}:{key}" if key in arrays else key: array for key, array in cells.arrays.items()}
    return Axis(table, arrays | renamed, cells.distances, len(shared))


def _matrices(root: Any) -> list[Matrix]:
    cells, genes = _axis(root, "obs"), _axis(root, "var")
    nodes = [("X", root.get("X"), genes)]
    for prefix in ("raw/", "raw."):
        if (raw := root.get(prefix + "X")) is not None:
            raw_var = read_frame(root[prefix + "var"]) if prefix + "var" in root else genes.table
            nodes.append(("raw", raw, _raw_genes(raw_var, genes)))
    nodes += [(_layer_name(name), node, genes) for name, node in members(root.get("layers")).items()]
    stored = [(name, v, axis) for name, node, axis in nodes if (v := read_matrix(node, (len(cells), len(axis))))]
    # Converters from R leave behind layers of other shapes. If none fits, `Matrix` says so.
    fitting = [(name, values, axis) for name, values, axis in stored if values.shape == (len(cells), len(axis))]
    return [Matrix(name, values, cells, axis) for name, values, axis in fitting or stored]


def _raw_genes(raw_var: pd.DataFrame, genes: Axis) -> Axis:
    """What was learnt about the genes after `raw` was set, such as which are antibodies, holds for it too."""
    later = {str(name): column.array for name, column in genes.table.items() if name not in raw_var}
    return Axis(raw_var.assign(**later) if raw_var.index.equals(genes.table.index) else raw_var)


def _layer_name(name: str) -> str:
    return f"layers/{name}" if name in ("X", "raw") else name


def _axis(root: Any, name: str) -> Axis:
    old_levels = {}
    if not is_group(root[name]):
        fields = root[name].dtype.names
        old_levels = {key: root[f"uns/{key}_categories"] for key in fields if f"uns/{key}_categories" in root}
    arrays = {}
    for key, node in members(root.get(f"{name}m")).items():
        if not is_group(node):
            arrays[key] = node
        elif node.attrs.get("encoding-type") == "dataframe":
            arrays[key] = read_frame(node)
    distances = members(root.get(f"{name}p")).get("distances")
    if distances is None and name == "obs" and "obsp" not in root:
        distances = root.get("uns/neighbors/distances")
    return Axis(read_frame(root[name], old_levels), arrays, read_matrix(distances))


def contents_of_anndata(adata: AnnData) -> Contents:
    def stored(matrix: Any) -> Stored | None:
        if hasattr(matrix, "group"):  # Sparse, in a file opened as `backed`.
            return read_matrix(matrix.group)
        return None if matrix is None else Stored.of(matrix)

    cells = Axis(adata.obs, dict(adata.obsm), stored(adata.obsp.get("distances")))
    genes = Axis(adata.var, dict(adata.varm))
    found = [("X", stored(adata.X), genes)]
    if adata.raw is not None:
        found.append(("raw", stored(adata.raw.X), _raw_genes(adata.raw.var, genes)))
    found += [(_layer_name(name), stored(layer), genes) for name, layer in adata.layers.items() if name is not None]
    matrices = [Matrix(name, values, cells, axis) for name, values, axis in found if values]
    return Contents("AnnData", matrices, genes_in_rows=False)


def read(sample: Sample, files: ExitStack, progress: Progress) -> Contents:
    """A zarr store. Those in HDF5 come by way of `hdf5`."""
    root = _open_zarr(sample.path)
    if "obs" not in root:
        raise InputError("This zarr store is not AnnData: it has no table of cells (obs). Save it with write_zarr.")
    contents = read_mudata(root) if "mod" in root else read_h5ad(root)
    for matrix in contents.matrices:
        rows = matrix.values.rows
        if matrix.values.is_sparse:
            _check_chunks(sample.path, *([rows.data, rows.indices, rows.indptr] if rows.data.size > 10 else []))
        elif matrix.layer in ("X", "raw", "counts"):
            _check_chunks(sample.path, *([rows] if _is_wide(rows) else []))
    for group in (root, *members(root.get("mod")).values()):
        tables = (table for name in ("obs", "var", "raw/var") if is_group(table := group.get(name)))
        indexes = (table[table.attrs["_index"]] for table in tables if "_index" in table.attrs)
        names = (node.get("values", node) if is_group(node) else node for node in indexes)
        maps = (node for name, node in members(group.get("obsm")).items() if name.startswith(("X_", "spatial")))
        _check_chunks(sample.path, *(node for node in (*names, *maps) if not is_group(node) and node.shape[0] > 1))
    return replace(contents, format=re.sub(r"\(.*\)", "(zarr)", contents.format))


def _open_zarr(folder: Path) -> Any:
    with importing:
        import zarr

    for file in folder.rglob("*"):
        if file.name in (".zarray", ".zmetadata", "zarr.json"):
            description = json.dumps(json.loads(file.read_bytes()))
            if re.search(r'"(id|name)": "(numcodecs\.)?pickle"', description):
                raise InputError(
                    "The zarr store holds pickled Python objects, which can run code when read. Save it as .h5ad."
                )
    try:
        return zarr.open_group(folder, mode="r")
    except ValueError as error:
        raise InputError(
            f"zarr {zarr.__version__} cannot read all of this store ({str(error)[:60]} ...). It is damaged, or was "
            "written by a newer version. Save the data as .h5ad."
        ) from error


def _is_wide(array: Any) -> bool:
    return all(chunk >= min(NEVER_ALL_ZERO, size) for size, chunk in zip(array.shape, array.chunks, strict=True))


def _check_chunks(folder: Path, *arrays: Any) -> None:
    """zarr reads a chunk that is not there as zeros."""
    for array in arrays:
        pieces = zip(array.shape, array.shards or array.chunks, strict=True)
        expected = math.prod(-(-size // piece) for size, piece in pieces)
        found = sum(file.is_file() for file in (folder / array.path).rglob("[0-9c]*"))
        if found < expected:
            raise InputError(
                f"“{array.path}” lacks {expected - found:,} of its {expected:,} chunks, so the store was probably "
                "copied in part. Copy it again. If those chunks hold only zeros, save the data as .h5ad."
            )
