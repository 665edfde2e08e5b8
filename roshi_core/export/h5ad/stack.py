"""A matrix made of each sample's rows, written block by block with the number type that it had."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import h5py
import numpy as np
import scipy.sparse as sp

from roshi_core.read.matrix.stored_matrix import Stored

_CHUNK_VALUES = 65_536


@dataclass(frozen=True, eq=False)
class Piece:
    values: Stored | None
    """None if the sample lacks this matrix."""
    rows: np.ndarray
    """True for each row to write."""
    columns: np.ndarray | None = None
    """Where each column goes, or -1 to leave it out. None keeps them as they are."""


@dataclass(frozen=True, eq=False)
class Stack:
    pieces: list[Piece]
    width: int

    @property
    def shape(self) -> tuple[int, int]:
        return sum(int(piece.rows.sum()) for piece in self.pieces), self.width

    @property
    def n_values(self) -> int:
        """How many stored values have to be read."""
        return sum(int(np.prod(piece.values.array.shape)) for piece in self.pieces if piece.values)

    def write(self, parent: h5py.Group, key: str, advance: Callable[[int], None]) -> None:
        """`advance` is told the number of values of each block."""
        stored = [piece.values for piece in self.pieces if piece.values]
        dtype = np.result_type(*(values.array.dtype for values in stored)).newbyteorder("=")
        is_dense = not any(values.transposed or values.is_sparse for values in stored)
        if is_dense and all(piece.columns is None for piece in self.pieces):
            self._write_dense(parent, key, dtype, advance)
        elif len(self.pieces) == 1 and stored[0].transposed and self.pieces[0].columns is None:
            rows = self.pieces[0].rows
            blocks = (sp.csr_matrix(block)[:, rows] for _, block in _blocks(stored[0], dtype, advance))
            _write_sparse(parent.create_group(key), "csc_matrix", self.shape, dtype, blocks)
        else:
            blocks = (block for piece in self.pieces for block in self._sparse_rows(piece, dtype, advance))
            _write_sparse(parent.create_group(key), "csr_matrix", self.shape, dtype, blocks)

    def _write_dense(self, parent: h5py.Group, key: str, dtype: np.dtype, advance: Callable[[int], None]) -> None:
        has_gaps = not all(piece.values for piece in self.pieces)
        dtype = np.promote_types(dtype, np.float32) if has_gaps else dtype
        array = parent.create_dataset(key, self.shape, dtype, fillvalue=np.nan if has_gaps else None)
        array.attrs.update({"encoding-type": "array", "encoding-version": "0.2.0"})
        start = 0
        for piece in self.pieces:
            if piece.values is None:
                start += int(piece.rows.sum())
                continue
            for span, block in _blocks(piece.values, dtype, advance):
                kept = block[piece.rows[span]]
                array[start : start + len(kept)] = kept
                start += len(kept)

    def _sparse_rows(self, piece: Piece, dtype: np.dtype, advance: Callable[[int], None]) -> Iterator[sp.csr_matrix]:
        if piece.values is None:
            yield sp.csr_matrix((int(piece.rows.sum()), self.width), dtype=_computable(dtype))
            return
        blocks = _blocks(piece.values, dtype, advance)
        if piece.values.transposed:  # Turning needs the whole of this one sample.
            blocks = iter([(slice(None), sp.vstack([sp.csr_matrix(block) for _, block in blocks]).T.tocsr())])
        for span, block in blocks:
            kept = sp.csr_matrix(block) if piece.rows[span].all() else sp.csr_matrix(block)[piece.rows[span]]
            if piece.columns is not None:
                kept = kept[:, piece.columns >= 0]
                places = piece.columns[piece.columns >= 0][kept.indices]
                kept = sp.csr_matrix((kept.data, places, kept.indptr), (kept.shape[0], self.width)).sorted_indices()
            yield kept


def _computable(dtype: np.dtype) -> np.dtype:
    return np.dtype(np.float32) if dtype == np.float16 else dtype


def _blocks(values: Stored, dtype: np.dtype, advance: Callable[[int], None]) -> Iterator[tuple[slice, Any]]:
    """Runs of rows in the direction in which they are stored."""
    for span in values.spans():
        block = values.as_stored(span, _computable(dtype))
        advance(block.size)
        yield span, block


def _write_sparse(
    group: h5py.Group, encoding: str, shape: tuple[int, int], dtype: np.dtype, blocks: Iterator[sp.csr_matrix]
) -> None:
    group.attrs.update({"encoding-type": encoding, "encoding-version": "0.1.0", "shape": shape})
    growing = {"shape": (0,), "maxshape": (None,), "chunks": (_CHUNK_VALUES,)}
    data = group.create_dataset("data", dtype=_computable(dtype), **growing)
    indices = group.create_dataset("indices", dtype=np.int32, **growing)
    starts = [np.zeros(1, np.int64)]
    for block in blocks:
        filled = len(data)
        for array, values in ((data, block.data), (indices, block.indices)):
            array.resize((filled + block.nnz,))
            array[filled:] = values
        starts.append(block.indptr[1:].astype(np.int64) + filled)
    group["indptr"] = np.concatenate(starts).astype(np.int32 if len(data) < 2**31 else np.int64)
