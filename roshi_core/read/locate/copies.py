"""Tell by their barcodes and values whether two files hold the same cells, as a corrected or converted copy does.

Barcodes alone do not settle it: all Visium slides, plates and unfiltered matrices have the same ones.
"""

from functools import cached_property
from zlib import crc32

import numpy as np
import pandas as pd

from roshi_core.knowledge.genes.index import GeneIndex
from roshi_core.model.settings import ReadOptions
from roshi_core.read.matrix.formats.mtx import axes_of
from roshi_core.read.matrix.inventory import Sample
from roshi_core.read.open_sample import open_sample
from roshi_core.support.imports import importing

BARCODES_TRIED = 500
DIMENSIONS = 32
CELLS_AT_ONCE = 50_000
FEWEST_GENES = 100
"""Barcodes with fewer, or with under a fiftieth of a small set of genes, are empty droplets and are not compared."""
LEAST_CORRELATION = 0.6


class SampleCells:
    """The cells of one file. Its values are read only if another file has the same barcodes."""

    def __init__(self, sample: Sample, options: ReadOptions) -> None:
        self.sample, self._options = sample, options
        cells, self._var = cells_and_genes(sample, options)
        self.barcodes = _barcodes(cells)
        self._sorted = np.sort(self.barcodes)
        self._projected: dict[frozenset[str], pd.DataFrame] = {}

    @cached_property
    def _genes(self) -> frozenset[str]:
        return frozenset(_gene_keys(self._var))

    def repeats(self, other: "SampleCells") -> bool:
        """Whether most cells of the smaller of the two are in the other."""
        fewer, more = sorted((self._sorted, other._sorted), key=len)
        tried = fewer[:BARCODES_TRIED]
        if np.mean(more.take(more.searchsorted(tried), mode="clip") == tried) <= 0.5:
            return False
        genes = self._genes & other._genes
        if not genes:
            return False
        for cells in (self, other):
            if genes not in cells._projected:
                cells._projected[genes] = cells._projection(genes)
        pair = self._projected[genes].align(other._projected[genes], join="inner")
        first, second = ((profiles - profiles.mean()).to_numpy().ravel() for profiles in pair)
        return bool(first @ second > LEAST_CORRELATION * np.linalg.norm(first) * np.linalg.norm(second))

    def _projection(self, genes: frozenset[str]) -> pd.DataFrame:
        """Each cell's log expression of these genes, in a random projection that is the same for any file."""
        with importing:
            from sklearn.preprocessing import normalize

        parts = []
        with open_sample(self.sample, self._options) as opened:
            names = _gene_keys(opened.matrix.genes.table)
            columns = names.isin(genes)
            bits = np.array([crc32(gene.encode()) for gene in names[columns]])[:, None] >> np.arange(DIMENSIONS) & 1
            for start in range(0, len(self.barcodes), CELLS_AT_ONCE):
                rows = slice(start, start + CELLS_AT_ONCE)
                values = opened.matrix.values.part(rows).to_csr(columns)
                logs = normalize((normalize(abs(values), "l1") * 10_000).log1p())
                profiles = pd.DataFrame(logs @ (bits - 0.5), self.barcodes[rows], dtype=np.float32)
                parts.append(profiles[values.getnnz(axis=1) > min(FEWEST_GENES, len(genes) / 50)])
        profiles = pd.concat(parts)
        return profiles[~profiles.index.duplicated(keep=False)]


def cells_and_genes(sample: Sample, options: ReadOptions) -> tuple[pd.Index, pd.DataFrame]:
    """A sample's cell names and its table of genes, without reading its matrix where the format allows that."""
    if sample.kind == "mtx":
        cells, genes, _ = axes_of(sample)
        return cells.table.index, genes.table
    with open_sample(sample, options) as opened:
        return opened.matrix.cells.table.index, opened.matrix.genes.table


def _gene_keys(var: pd.DataFrame) -> pd.Index:
    return GeneIndex(var, lambda: np.ones(len(var))).current_symbols.str.upper()


def _barcodes(names: pd.Index) -> np.ndarray:
    """A hash of each name without what tools put around a barcode, such as a sample's name or number."""
    bare = names.astype(str).str.replace(r"^.*?(?<![ACGT])([ACGT]{12,}).*|__s\d+$", r"\1", regex=True)
    return pd.util.hash_array(bare.to_numpy(object), categorize=False)
