"""All that each sample of the input holds, for the .h5ad export. Matrices stay on disk where the format allows."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from roshi_core.model.dataset import Source
from roshi_core.read.locate.find_samples import samples_of
from roshi_core.read.matrix.formats.columns import index_name, is_group, members, read_frame, read_matrix, texts
from roshi_core.read.matrix.inventory import Axis, Matrix
from roshi_core.read.open_sample import Opened, open_sample
from roshi_core.read.tables.column_types import tidy_columns
from roshi_core.support.imports import importing

warnings.filterwarnings("ignore", "Element .* was written without encoding metadata")  # Old layouts read as well.

SLOTS = ("obsm", "obsp", "varm", "varp", "uns")


@dataclass(frozen=True, eq=False)
class WholeSample:
    name: str
    used: Matrix
    """The matrix that Roshi reads."""
    matrices: dict[str, Matrix]
    """All of them, by the name that each should have. There is always an `X`."""
    obs: pd.DataFrame
    slots: dict[str, dict[str, Any]]
    """Each of `SLOTS`, and `raw/varm`. A value is `Stored`, in memory, or a node that anndata could not read."""


@contextmanager
def whole_samples(source: Source) -> Iterator[list[WholeSample]]:
    """The files stay open within the block."""
    with ExitStack() as stack:
        samples = stack.enter_context(samples_of(source))
        yield [_whole(sample.name, stack.enter_context(open_sample(sample, source.options))) for sample in samples]


def _whole(name: str, opened: Opened) -> WholeSample:
    used, root = opened.matrix, opened.root
    if root is not None and "mod" not in root:
        return _anndata(name, opened, root)
    slots: dict[str, dict[str, Any]] = {slot: {} for slot in SLOTS}
    if root is not None:
        modality = _slots(members(root["mod"]).get(used.assay, {}))
        if "obs" in root and read_frame(root["obs"]).index.equals(used.cells.table.index):
            modality["obsp"] |= _members(root.get("obsp"), lazy=True)
        slots = modality | {"uns": modality["uns"] | _members(root.get("uns"))}
    for slot, axis in (("obsm", used.cells), ("varm", used.genes)):
        arrays = {key: array for key, array in axis.arrays.items() if array.shape[:1] == (len(axis),)}
        slots[slot] |= {key: a if isinstance(a, pd.DataFrame) else a[...] for key, a in arrays.items()}
    if used.cells.distances:
        slots["obsp"].setdefault("distances", used.cells.distances)
    others = {matrix.layer if matrix.assay == used.assay else matrix.name: matrix for matrix in opened.others}
    if "X" in others:
        others["original_X"] = others.pop("X")
    obs = without_masks(tidy_columns(used.cells.table)).set_axis(used.cells.table.index)  # As the dataset has them.
    return WholeSample(name, used, {"X": used, **others}, obs, slots)


def without_masks(table: pd.DataFrame) -> pd.DataFrame:
    """CELLxGENE cannot load whole numbers or true/false with gaps. They become decimals and categories."""
    table = table.copy()
    for name, column in table.items():
        if column.dtype.kind in "biu" and column.hasnans:
            table[name] = (
                column.astype("string").astype("category") if column.dtype.kind == "b" else column.astype(float)
            )
    return table


def _anndata(name: str, opened: Opened, root: Any) -> WholeSample:
    """Tables are read again, since the export needs details that the annotation does not."""
    used, slots = opened.matrix, _slots(root)
    matrices = {matrix.layer: matrix for matrix in (used, *opened.others)}
    if opened.reading.transposed:
        slots = dict(zip(("varm", "varp", "obsm", "obsp", "uns"), slots.values(), strict=True))
    if opened.reading.transposed or not is_group(root["obs"]):
        return WholeSample(name, used, {"X": used} | matrices, used.cells.table, slots)
    genes = raw_genes = Axis(_frame(root["var"]))
    if "raw/var" in root:
        raw_genes, slots["raw/varm"] = Axis(_frame(root["raw/var"])), _members(root["raw"].get("varm"), lazy=True)
    matrices = {key: replace(m, genes=raw_genes if key == "raw" else genes) for key, m in matrices.items()}
    used = matrices[used.layer]
    return WholeSample(name, used, {"X": used} | matrices, _frame(root["obs"]), slots)


def _slots(root: Any) -> dict[str, dict[str, Any]]:
    return {slot: _members(root.get(slot), lazy=slot != "uns") for slot in SLOTS}


def _members(group: Any, lazy: bool = False) -> dict[str, Any]:
    return {key: _element(node, lazy) for key, node in members(group).items()}


def _element(node: Any, lazy: bool) -> Any:
    with importing:
        from anndata.io import read_elem

    if not hasattr(node, "attrs"):  # A field of the oldest files' record arrays.
        return node
    encoding = texts(node.attrs.get("encoding-type", ""))[0]
    if lazy and (is_group(node) or node.dtype.kind in "biuf") and (matrix := read_matrix(node)):
        return matrix
    if encoding == "dataframe":
        return _frame(node)
    if is_group(node) and encoding in ("", "dict") and "indptr" not in node:
        return _members(node)
    try:
        return read_elem(node)
    except Exception:  # noqa: BLE001 (anndata has no public class for an encoding that it does not know)
        return node


def _frame(node: Any) -> pd.DataFrame:
    """The table with the name of its index."""
    index = index_name(node) if is_group(node) else None
    return read_frame(node).rename_axis(None if index in ("_index", "") else index)
