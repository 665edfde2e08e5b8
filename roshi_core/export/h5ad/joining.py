"""Lay out the samples of the input as the slots of one AnnData, with the matrices still on disk."""

from typing import Any

import h5py
import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.export.h5ad.stack import Piece, Stack
from roshi_core.export.h5ad.tables import JoinedGenes, join_genes, merged
from roshi_core.read.matrix.inventory import Matrix, unique_names
from roshi_core.read.matrix.scale import kind_of
from roshi_core.read.matrix.stored_matrix import Stored
from roshi_core.read.tables.column_types import stacked
from roshi_core.read.whole_input import WholeSample


class Joined:
    """`cells` is true for each cell to keep."""

    def __init__(self, samples: list[WholeSample], cells: np.ndarray, gene_column: str | None = None) -> None:
        self._samples = dict(zip(unique_names(sample.name for sample in samples), samples, strict=True))
        ends = np.cumsum([len(sample.obs) for sample in samples])[:-1]
        self._rows = dict(zip(self._samples, np.split(cells, ends), strict=True))
        self._new_rows = dict(zip(self._samples, np.split(np.where(cells, cells.cumsum() - 1, -1), ends), strict=True))
        self._cells, self._gene_column, self._is_unchanged = cells, gene_column, len(samples) == 1 and cells.all()
        self.notes: list[str] = []
        """What had to be moved or left out, in plain text."""
        self.slots: dict[str, Any] = {
            "obs": stacked([sample.obs for sample in samples])[cells],
            "layers": {},
            "obsm": self._about_cells("obsm"),
            "obsp": self._about_cells("obsp"),
            "uns": merged({name: self._readable(s.slots["uns"], "uns") for name, s in self._samples.items()}),
        }
        self._add_matrices()
        if len(samples) > 1 and (self.slots["obsp"] or any(sample.slots["obsm"] for sample in samples)):
            self.notes.append("Coordinates and graphs from the input are each sample's own, and do not link samples.")

    def _add_matrices(self) -> None:
        by_name = {name: dict(sample.matrices) for name, sample in self._samples.items()}
        main = {name: sample.matrices["X"] for name, sample in self._samples.items()}
        if len(main) > 1 and len({_kind(matrix) for matrix in main.values()}) > 1:
            main = {name: sample.used for name, sample in self._samples.items()}
            self.notes.append("The samples hold different kinds of values in X, so X is the matrix that Roshi used.")
        genes = self._genes(main)
        self.slots |= {"X": self._stack(main, genes), "var": genes.table}
        same_genes = {
            name for name in main if main[name].genes.table.index.equals(by_name[name]["X"].genes.table.index)
        }
        for slot in ("varm", "varp"):
            self.slots[slot] = self._about_genes(slot, genes, same_genes)
        for key in dict.fromkeys(key for matrices in by_name.values() for key in matrices):
            found = {name: matrices[key] for name, matrices in by_name.items() if key in matrices}
            kinds = {name: _kind(matrix) if len(main) > 1 else "" for name, matrix in found.items()}
            for kind in dict.fromkeys(kinds.values()):
                alike = {name: matrix for name, matrix in found.items() if kinds[name] == kind}
                if key == "X" and all(matrix is main[name] for name, matrix in alike.items()):
                    continue
                if len(alike) == len(main):
                    self._add_matrix(key, alike, main, genes)
                else:
                    partial = f"{key}{'' if len(alike) == len(found) else '_' + kind}_of_some_samples"
                    self.notes.append(f"“{partial}” is the “{key}” of {', '.join(alike)}, and empty for other samples.")
                    self._add_matrix(partial, alike, main, genes)

    def _add_matrix(self, key: str, found: dict[str, Matrix], main: dict[str, Matrix], genes: JoinedGenes) -> None:
        """One with other features goes to `obsm`, with their names in `uns["features"]`."""
        if key == "raw":
            features = self._genes(found)
            varm = self._about_genes("raw/varm", features, set(found))
            self.slots["raw"] = {"X": self._stack(found, features), "var": features.table, "varm": varm}
        elif all(
            m.assay == main[n].assay and m.genes.table.index.equals(main[n].genes.table.index) for n, m in found.items()
        ):
            self.slots["layers"][key.removeprefix("layers/")] = self._stack(found, genes)
        else:
            features, [key] = self._genes(found), unique_names([key], self.slots["obsm"])
            self.slots["obsm"][key] = self._stack(found, features)
            self.slots["uns"].setdefault("features", {})[key] = features.table.index.tolist()
            if len(features.table.columns):
                self.slots["uns"].setdefault("feature_tables", {})[key] = features.table

    def _genes(self, matrices: dict[str, Matrix]) -> JoinedGenes:
        return join_genes({name: matrix.genes.table for name, matrix in matrices.items()}, self._gene_column)

    def _stack(self, matrices: dict[str, Matrix], genes: JoinedGenes) -> Stack:
        values = {name: _for_cells(matrix, self._samples[name].used) for name, matrix in matrices.items()}
        pieces = [Piece(values.get(name), rows, genes.places.get(name)) for name, rows in self._rows.items()]
        return Stack(pieces, len(genes.table))

    def _about_cells(self, slot: str) -> dict[str, Any]:
        entries = {}
        by_sample = {name: self._readable(sample.slots[slot], slot) for name, sample in self._samples.items()}
        for key in dict.fromkeys(key for values in by_sample.values() for key in values):
            found = {name: _matrix_or_same(values[key]) for name, values in by_sample.items() if key in values}
            forms = {name: _form(value, slot) for name, value in found.items()}
            for form in dict.fromkeys(forms.values()):
                alike = {name: value for name, value in found.items() if forms[name] == form}
                name = key if len(alike) == len(found) else f"{key}_{next(iter(alike))}"
                if (joined := self._joined_rows(alike, slot)) is None:
                    self.notes.append(f"{slot}[“{key}”] could not be cut or joined by cells, and was left out.")
                else:
                    entries[name] = joined
        return entries

    def _joined_rows(self, values: dict[str, Any], slot: str) -> Any:
        first = next(iter(values.values()))
        if isinstance(first, Stored):
            is_graph = slot == "obsp" and not self._is_unchanged
            pieces = [
                Piece(values.get(n), rows, self._new_rows[n] if is_graph else None) for n, rows in self._rows.items()
            ]
            return Stack(pieces, int(self._cells.sum()) if is_graph else first.shape[1])
        if isinstance(first, pd.DataFrame):
            return stacked([values.get(name, sample.obs[[]]) for name, sample in self._samples.items()])[self._cells]
        if isinstance(first, np.ndarray) and len(values) == len(self._samples):
            return np.concatenate(list(values.values()))[self._cells]
        return first if self._is_unchanged else None

    def _about_genes(self, slot: str, genes: JoinedGenes, names: set[str]) -> dict[str, Any]:
        by_sample: dict[str, dict[str, Any]] = {}
        for name, sample in self._samples.items():
            for key, value in self._readable(sample.slots.get(slot, {}), slot).items():
                moved = _for_genes(value, genes.places[name], len(genes.table), slot) if name in names else None
                if moved is None:
                    self.notes.append(f"{slot}[“{key}”] of {name} does not fit the joined genes, and was left out.")
                else:
                    by_sample.setdefault(name, {})[key] = moved
        entries = merged(by_sample)
        return {k: v.set_axis(genes.table.index) if isinstance(v, pd.DataFrame) else v for k, v in entries.items()}

    def _readable(self, entries: dict[str, Any], slot: str) -> dict[str, Any]:
        """What anndata could not read can be copied from HDF5 as it is, but not from zarr."""
        kept = {}
        for key, value in entries.items():
            if type(value).__module__.startswith("zarr"):
                self.notes.append(f"{slot}[“{key}”] is of a kind that Roshi cannot read, and was left out.")
            else:
                kept[key] = self._readable(value, slot) if isinstance(value, dict) else value
        return kept


def _kind(matrix: Matrix) -> str:
    return kind_of(matrix.values.sample())


def _matrix_or_same(value: Any) -> Any:
    is_matrix = sp.issparse(value) or (isinstance(value, np.ndarray) and value.ndim == 2 and value.dtype.kind in "biuf")
    return Stored.of(value) if is_matrix else value


def _form(value: Any, slot: str) -> tuple[Any, ...]:
    """Entries of the same form can stand one below the other."""
    has_width = slot == "obsm" and isinstance(value, Stored | np.ndarray)
    return type(value), value.shape[1:] if has_width else None


def _for_cells(matrix: Matrix, used: Matrix) -> Stored:
    """An assay may have other cells, or another order. Cells that it lacks get empty rows."""
    present, wanted = matrix.cells.table.index, used.cells.table.index
    if present.equals(wanted):
        return matrix.values
    first = np.flatnonzero(~present.duplicated())
    rows = np.append(first, len(present))[present[first].get_indexer(wanted)]
    return Stored.of(
        sp.vstack([matrix.values.to_csr(), sp.csr_matrix((1, len(matrix.genes)), dtype="f4")], "csr")[rows]
    )


def _for_genes(value: Any, places: np.ndarray | None, length: int, slot: str) -> Any:
    if isinstance(value, Stored):
        rows = value.as_stored(slice(0, value.rows.shape[0]), value.array.dtype)
        value = rows.T if value.transposed else rows
    if places is None:
        return value
    if isinstance(value, pd.DataFrame):
        return value.set_axis(places).reindex(range(length))
    if isinstance(value, h5py.HLObject) or value.dtype.kind not in "biuf":
        return None
    if slot == "varp" or sp.issparse(value):
        entries = sp.coo_matrix(value)
        columns, width = (places[entries.col], length) if slot == "varp" else (entries.col, entries.shape[1])
        return sp.csr_matrix((entries.data, (places[entries.row], columns)), (length, width))
    spread = np.full((length, *value.shape[1:]), np.nan, np.promote_types(value.dtype, np.float32))
    spread[places] = value
    return spread
