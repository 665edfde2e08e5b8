"""Write in the encodings of anndata 0.8, which every later version reads, whichever one is installed here."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import h5py
import numpy as np
import pandas as pd

from roshi_core.export.h5ad.stack import Stack
from roshi_core.read.matrix.inventory import unique_names
from roshi_core.support.imports import importing


def safe_keys(names: Any) -> list[str]:
    """HDF5 takes a slash for a folder, and anndata keeps `_index` for itself."""
    plain = (str(name).replace("/", "_") for name in names)
    return unique_names("index" if name == "_index" else name if name.strip(".") else "unnamed" for name in plain)


def stacks_in(value: Any) -> Iterator[Stack]:
    if isinstance(value, Stack):
        yield value
    elif isinstance(value, Mapping):
        for member in value.values():
            yield from stacks_in(member)


def write_anndata(file: h5py.File, slots: Mapping[str, Any], advance: Callable[[int], None]) -> None:
    _mark(file, "anndata")
    for key, value in slots.items():
        _write(file, key, value, advance)
    if "raw" in slots:
        _mark(file["raw"], "raw")


def _mark(node: Any, encoding: str, version: str = "0.1.0") -> Any:
    node.attrs.update({"encoding-type": encoding, "encoding-version": version})
    return node


def _write(parent: h5py.Group, key: str, value: Any, advance: Callable[[int], None]) -> None:
    with importing:
        from anndata.io import write_elem

    advance(0)
    if isinstance(value, Stack):
        value.write(parent, key, advance)
    elif isinstance(value, h5py.Group | h5py.Dataset):
        parent.copy(value, key)
    elif isinstance(value, Mapping):
        group = _mark(parent.create_group(key), "dict")
        for name, member in zip(safe_keys(value), value.values(), strict=True):
            _write(group, name, member, advance)
    elif isinstance(value, pd.DataFrame):
        _write_table(_mark(parent.create_group(key), "dataframe", "0.2.0"), value, advance)
    elif isinstance(value, pd.Categorical):
        group = _mark(parent.create_group(key), "categorical", "0.2.0")
        group.attrs["ordered"] = bool(value.ordered)
        _write(group, "codes", value.codes, advance)
        levels = value.categories
        _write(group, "categories", levels.to_numpy() if levels.dtype.kind in "biuf" else _texts(levels), advance)
    elif isinstance(value, pd.api.extensions.ExtensionArray) and value.dtype.kind not in "biu":
        _write(parent, key, _column(pd.Series(value)), advance)
    elif isinstance(value, list) and all(isinstance(text, str) for text in value):
        write_elem(parent, key, np.array(value, object))
    else:
        write_elem(parent, key, value)


def _write_table(group: h5py.Group, table: pd.DataFrame, advance: Callable[[int], None]) -> None:
    # A column such as “T/NK score” keeps its name as a folder and a member, which anndata reads, if the folder is free.
    names = [str(name) for name in table]
    folders = {*names, str(table.index.name)}
    keeps = [name.count("/") == 1 and all(p.strip(".") for p in name.split("/")) for name in names]
    names = unique_names(
        name if keep and name.split("/")[0] not in folders else safe
        for name, keep, safe in zip(names, keeps, safe_keys(names), strict=True)
    )
    index = "_index" if table.index.name is None else safe_keys([table.index.name])[0]
    index = "_index" if index in names else index
    group.attrs["_index"] = index
    group.attrs["column-order"] = np.array(names, h5py.string_dtype())
    _write(group, index, _texts(table.index), advance)
    for name, (_, column) in zip(names, table.items(), strict=True):
        folder, _, key = name.rpartition("/")
        _write(group.require_group(folder) if folder else group, key, _column(column), advance)


def _texts(values: Any) -> np.ndarray:
    return np.array([str(value).replace("\0", "") for value in values], object)


def _column(column: pd.Series) -> Any:
    """As numbers, text or categories. Only whole numbers and true/false with gaps need a mask."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.array
    if column.dtype.kind in "biuf":
        if isinstance(column.dtype, np.dtype) or not column.hasnans:
            return column.to_numpy(getattr(column.dtype, "numpy_dtype", None))
        return column.to_numpy(float, na_value=np.nan) if column.dtype.kind == "f" else column.array
    if column.hasnans or column.nunique() < len(column) / 2:
        return pd.Categorical(pd.Series(_texts(column), dtype=object).mask(column.isna().to_numpy()))
    return _texts(column)
