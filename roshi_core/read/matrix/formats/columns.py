"""Columns and tables in HDF5 and zarr, in the encodings of AnnData of any age, h5Seurat, loom and 10x."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from roshi_core.read.limits import check_shape
from roshi_core.read.matrix.inventory import categorical, unique_names
from roshi_core.read.matrix.stored_matrix import SparseRows, Stored


def is_group(node: Any) -> bool:
    return hasattr(node, "keys")


def members(node: Any) -> dict[str, Any]:
    """The members of a group, or the fields of the record array that stood for one in old files."""
    if node is None:
        return {}
    if is_group(node) and "keys" in node and node.attrs.get("encoding-version") == "0.2.0":
        return _numbered(node, "keys", "item")
    if is_group(node):
        return {key: node[key] for key in sorted(node.keys())}
    check_shape(int(np.prod(node.shape)), 1)
    records = node[...] if node.dtype.names else None
    return {field: records[field] for field in node.dtype.names or ()}  # type: ignore[index]


def _numbered(node: Any, names: str, prefix: str) -> dict[str, Any]:
    """Since anndata 0.14 members may be numbered, and their names listed apart."""
    keys = unique_names(read_column(node[names]))
    return {key: node[f"{prefix}_{number}"] for number, key in enumerate(keys)}


def texts(values: Any) -> list[str]:
    """An attribute or an array, which each writer stores in its own way, as a list of strings."""
    return [v.decode(errors="replace") if isinstance(v, bytes) else str(v) for v in np.ravel(values).tolist()]


def read_column(node: Any) -> Any:
    """The values of a column, or None if it is not one."""
    if not is_group(node):
        if len(node.shape or ()) != 1 or node.dtype.names:
            return None
        check_shape(node.shape[0], 1)
        values = np.asarray(node[...])
        if values.dtype.kind in "biuf":
            return values.astype(values.dtype.newbyteorder("="), copy=False)
        return np.array(texts(values), object)
    if "codes" in node:
        ordered = bool(np.all(node.attrs.get("ordered", False)))
        return categorical(read_column(node["codes"]), np.ravel(_levels(node["categories"])), ordered)
    if "levels" in node:
        return categorical(read_column(node["values"]).astype(np.int64) - 1, _levels(node["levels"]))
    if "mask" in node:
        return pd.Series(read_column(node["values"])).convert_dtypes().mask(read_column(node["mask"]) != 0).array
    return None


def _levels(node: Any) -> Any:
    """R writes a single level as a scalar."""
    return texts(node) if not is_group(node) and node.shape == () else read_column(node)


def table_of(columns: Mapping[str, Any], names: Iterable[Any]) -> pd.DataFrame:
    """A table of those columns that have a value for each name."""
    index = pd.Index(list(names), dtype=object)
    fitting = {name: values for name, values in columns.items() if values is not None and len(values) == len(index)}
    return pd.DataFrame(fitting, index=index)


def index_name(table: Any) -> str:
    if "df:index" in table.attrs:
        return unique_names(read_column(table["columns"]))[int(table.attrs["df:index"])]
    return texts(table.attrs.get("_index", "_index" if "_index" in table else "index"))[0]


def read_frame(node: Any, levels: Mapping[str, Any] | None = None) -> pd.DataFrame:
    """An AnnData or h5Seurat table. The oldest files keep the `levels` of their categories elsewhere."""
    if "df:index" in node.attrs:
        stored = _numbered(node, "columns", "column")
        index = index_name(node)
        keys = [key for key in stored if key != index]
    elif is_group(node):
        keys = texts(node.attrs.get("column-order", node.attrs.get("colnames", sorted(node.keys()))))
        index = index_name(node)
        stored = {key: node[key] for key in (index, *keys) if key in node}
        levels = members(node.get("__categories"))
    else:
        stored = members(node)
        keys, index = list(stored)[1:], next(iter(stored))
    columns = {key: read_column(column) for key, column in stored.items()}
    for key, categories in (levels or {}).items():
        if isinstance(columns.get(key), np.ndarray) and columns[key].dtype.kind in "iuf":
            columns[key] = categorical(columns[key], _levels(categories), bool(categories.attrs.get("ordered")))
    return table_of({key: columns.get(key) for key in keys}, columns[index])


def read_matrix(node: Any, shape: tuple[int, int] | None = None) -> Stored | None:
    """An AnnData matrix, left on disk. None if the node is something else."""
    if node is None or not is_group(node):
        return Stored(node) if node is not None and len(node.shape or ()) == 2 else None
    if "indptr" not in node:
        return None
    rows, columns = map(int, node.attrs.get("shape", node.attrs.get("h5sparse_shape", shape)))
    by_column = texts(node.attrs.get("encoding-type", node.attrs.get("h5sparse_format", "csr")))[0].startswith("csc")
    return sparse_rows(node, (columns, rows)).T if by_column else sparse_rows(node, (rows, columns))


def sparse_rows(node: Any, shape: tuple[int, int]) -> Stored:
    if node["indptr"].shape != (shape[0] + 1,):
        check_shape(*shape)
        raise ValueError("the matrix's index does not fit its size")
    return Stored(SparseRows(node["data"], node["indices"], node["indptr"], shape))
