"""AnnData and MuData in a zarr folder."""

import json
import math
import re
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from roshi_core.read.matrix.formats.columns import is_group, members
from roshi_core.read.matrix.formats.h5ad import read_h5ad, read_mudata
from roshi_core.read.matrix.inventory import Contents, Sample
from roshi_core.support.errors import InputError
from roshi_core.support.imports import importing
from roshi_core.support.progress import Progress

NEVER_ALL_ZERO = 50
"""zarr leaves out a chunk that holds only zeros. One with this many cells and genes is taken to have been lost."""


def read(sample: Sample, files: ExitStack, progress: Progress) -> Contents:
    root = open_zarr(sample.path)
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


def open_zarr(folder: Path) -> Any:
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
