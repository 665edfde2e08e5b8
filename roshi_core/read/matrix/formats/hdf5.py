"""Tell the formats that are built on HDF5 apart, by what they hold."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import h5py

from roshi_core.read.matrix.formats.h5ad import read_h5ad, read_mudata
from roshi_core.read.matrix.formats.h5seurat import read_h5seurat
from roshi_core.read.matrix.formats.loom import read_loom
from roshi_core.read.matrix.formats.tenx_h5 import matrix_groups, read_tenx_h5
from roshi_core.read.matrix.inventory import Contents, NoExpression, Sample
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress

_LAYOUTS: tuple[tuple[Callable[[h5py.File], object], Callable[[Any], Contents]], ...] = (
    (lambda root: "mod" in root, read_mudata),
    (lambda root: "obs" in root and "var" in root, read_h5ad),
    (lambda root: isinstance(root.get("matrix"), h5py.Dataset), read_loom),
    (lambda root: "assays" in root and "cell.names" in root, read_h5seurat),
    (matrix_groups, read_tenx_h5),
)


def read(sample: Sample, files: ExitStack, progress: Progress) -> Contents:
    root = files.enter_context(h5py.File(sample.path, "r", locking="best-effort"))
    _refuse_links_to_other_files(root)
    for fits, reader in _LAYOUTS:
        if fits(root):
            return reader(root)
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
