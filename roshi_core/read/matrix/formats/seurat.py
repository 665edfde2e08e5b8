"""Seurat objects of versions 2 to 5."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.read.matrix.features import TENX_OTHER_TYPES
from roshi_core.read.matrix.formats.r_values import R, coordinates, frame, positions
from roshi_core.read.matrix.inventory import Axis, Matrix
from roshi_core.read.matrix.scale import judged_cells, kind_of, scaling_of
from roshi_core.read.matrix.stored_matrix import Stored, stack_rows

_SPLIT_LAYER = re.compile(r"(counts|data|scale\.data)\.(.+)")


def is_seurat(candidate: R) -> bool:
    return bool(candidate.slot("meta.data")) and bool(candidate.slot("assays") or candidate.slot("raw.data"))


def seurat_matrices(seurat: R) -> list[Matrix]:
    cells = _cells(seurat)
    matrices: list[Matrix] = []
    for name, assay in (seurat.slot("assays").members or {"RNA": seurat}).items():
        matrices += _layers(name, assay, cells) if assay.slot("layers") else _slots(name, assay, cells)
    return matrices


def _cells(seurat: R) -> Axis:
    metadata = seurat.slot("meta.data")
    identities = seurat.slot("active.ident") or seurat.slot("ident")
    table = frame(metadata, metadata.row_names() or identities.slot("names").texts)
    order = positions(identities.slot("names").texts, table.index)
    if identities and order is not None and len(order) == len(table):
        table["active.ident"] = identities.column()[np.argsort(order)]
    reductions = (seurat.slot("reductions") or seurat.slot("dr")).members
    arrays = coordinates({f"X_{name}": r.slot("cell.embeddings") for name, r in reductions.items()}, table.index)
    return Axis(table, arrays | _spatial(seurat, table.index))


def _spatial(seurat: R, cells: pd.Index) -> dict[str, np.ndarray]:
    """Several slides are laid side by side."""
    places, left = np.full((len(cells), 2), np.nan), 0.0
    for image in seurat.slot("images").members.values():
        if table := image.slot("coordinates"):
            names = table.row_names()
            columns = frame(table, names)
            points = columns[["imagecol", "imagerow"] if "imagecol" in columns else ["x", "y"]].to_numpy(float)
        else:
            centroids = image.slot("boundaries").members.get("centroids", R())
            names, points = centroids.slot("cells").texts, centroids.slot("coords").dense()
        if points is not None and len(points) and (found := positions(names, cells)) is not None:
            places[found] = points[:, :2] + [left, 0]
            left = places[found, 0].max() * 1.1
    return {} if np.isnan(places).any() else {"spatial": places}


def _slots(assay_name: str, assay: R, cells: Axis) -> Iterator[Matrix]:
    """Up to version 4, each matrix has its own slot and its own names."""
    for layer, slot in (("counts", "counts"), ("counts", "raw.data"), ("data", "data"), ("scale.data", "scale.data")):
        values, (gene_names, cell_names) = assay.slot(slot).matrix(), assay.slot(slot).dimension_names()
        if values is None or 0 in values.shape or not gene_names:
            continue
        values = values.T
        if slot == "raw.data" and len(cell_names) > len(cells):  # Version 2 keeps the cells that it filtered out.
            kept = pd.Index(cell_names).get_indexer(cells.table.index)
            values, cell_names = Stored.of(values.to_csr()[kept]), []
        if (found := positions(cell_names, cells.table.index)) is not None:
            genes = Axis(frame(assay.slot("meta.features"), gene_names))
            yield Matrix(layer, values, cells.take(found), genes, assay_name)


def _layers(assay_name: str, assay: R, cells: Axis) -> Iterator[Matrix]:
    """Version 5 marks which cells and genes each layer has, and may split a layer by sample."""
    cell_names, cells_of = _membership(assay.slot("cells"))
    gene_names, genes_of = _membership(assay.slot("features"))
    found = positions(cell_names, cells.table.index)
    assay_cells = Axis.named(cell_names) if found is None else cells.take(found)
    genes = Axis(frame(assay.slot("meta.data"), gene_names))
    stored = {name: values.T for name, layer in assay.slot("layers").members.items() if (values := layer.matrix())}

    def joined(layer: str, parts: dict[str, Stored]) -> Matrix:
        rows = np.concatenate([cells_of[name] for name in parts])
        columns = np.unique(np.concatenate([genes_of[name] for name in parts]))
        wide = (_widened(part, np.searchsorted(columns, genes_of[name]), len(columns)) for name, part in parts.items())
        values = stack_rows(wide, len(columns))
        values = values if (np.diff(rows) > 0).all() else values[np.argsort(rows)]
        return Matrix(layer, Stored.of(values), assay_cells.take(np.sort(rows)), genes.take(columns), assay_name)

    def alone(name: str, assay: str) -> Matrix:
        return Matrix(name, stored[name], assay_cells.take(cells_of[name]), genes.take(genes_of[name]), assay)

    groups: dict[str, list[str]] = {}
    for name in stored:
        split = _SPLIT_LAYER.fullmatch(name)
        rna = (other for other in stored if not TENX_OTHER_TYPES.search(other))
        # A sample may have a feature type's name, but it shares its genes with the others.
        if (
            split
            and TENX_OTHER_TYPES.match(split[2])
            and not any(np.isin(genes_of[name], genes_of[o]).any() for o in rna)
        ):
            yield alone(name, split[2])
        else:
            groups.setdefault(split[1] if split else name, []).append(name)

    def covered(names: list[str]) -> np.ndarray:
        return np.concatenate([np.zeros(0, int), *(cells_of[name] for name in names)])

    for layer, names in groups.items():
        if len(names) == 1 or len(np.unique(covered(names))) < len(covered(names)):
            yield from (alone(name, assay_name) for name in names)
        else:
            yield joined(layer, {name: stored[name] for name in names})
    counts, logs = groups.get("counts", []), groups.get("data", [])
    only_logs = [name for name in logs if not np.isin(cells_of[name], covered(counts)).any()]
    if counts and only_logs and not np.isin(covered(counts), covered(logs)).all():
        parts = {name: stored[name] for name in counts} | {name: _without_logs(stored[name]) for name in only_logs}
        yield joined("counts and data", parts)


def _without_logs(values: Stored) -> Stored:
    matrix = values.to_csr()
    return Stored.of(
        scaling_of(matrix[np.r_[tuple(judged_cells(matrix.shape[0]))]], kind_of(matrix.data)).undone(matrix)
    )


def _membership(marks: R) -> tuple[list[str], dict[str, np.ndarray]]:
    names, layers = marks.dimension_names()
    return names, {layer: np.flatnonzero(column) for layer, column in zip(layers, marks.dense().T, strict=True)}  # type: ignore[union-attr]


def _widened(values: Stored, columns: np.ndarray, width: int) -> sp.csr_matrix:
    part = values.to_csr()
    return sp.csr_matrix((part.data, columns[part.indices], part.indptr), shape=(part.shape[0], width))
