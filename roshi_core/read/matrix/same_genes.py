"""Columns that are one gene: under two names, as joining studies leaves them, or in the two genomes of a xenograft.

In a xenograft each cell keeps the values of the genome that most of them are from. The gene index names the second
genome's genes by their orthologues, and each pair of columns is then joined. So a marker finds its gene in every cell.
"""

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.knowledge.genes.index import GeneIndex
from roshi_core.knowledge.genes.naming import ENSEMBL_ID
from roshi_core.knowledge.genes.reference import current_symbols, former_symbols
from roshi_core.knowledge.genes.species import Species
from roshi_core.model.ranked_matrix import RankedMatrix

EXPECTED_TOGETHER = 5
"""Cells that would have both columns of some pair, were the columns two genes."""
TWO_GENOMES = (
    "The data has human and mouse genes. Each cell is read by the genome that most of its RNA is from, which the "
    "column “genome” names. Genes are shown by their {species} names."
)


def namesakes(genes: GeneIndex) -> np.ndarray:
    """Two rows of columns that may be one gene: the first of each gene, and a later one with another name."""
    current, former = current_symbols(genes.species), former_symbols()
    keys = [key if key in current else former.get(key, key).upper() for key in genes.symbols.str.upper()]
    codes = pd.factorize(np.array(keys, object))[0]
    first = np.unique(codes, return_index=True)[1][codes]
    later = np.flatnonzero(genes.names[first] != genes.names)
    return np.array([first[later], later])


def same_genes(genes: GeneIndex, pairs: np.ndarray, cells: sp.csr_matrix) -> np.ndarray:
    """The `namesakes` that are one gene: a symbol and its id, the orthologues of two genomes, or two names that no cell
    has both of although many should.

    A reference may list an old symbol as a gene of its own, so names alone do not settle it.
    """
    first, later = (cells[:, columns] != 0 for columns in pairs)
    together = first.multiply(later).getnnz(axis=0)
    expected = first.getnnz(axis=0) @ later.getnnz(axis=0) / cells.shape[0]
    was_joined = expected >= max(EXPECTED_TOGETHER, 10 * together.sum())
    is_id = np.array([[bool(ENSEMBL_ID.match(name)) for name in genes.names[columns]] for columns in pairs])
    in_second_genome = ~np.isin(genes.genomes[pairs], ["", genes.species])
    return pairs[:, (was_joined & (together == 0)) | (is_id[0] != is_id[1]) | in_second_genome.any(axis=0)]


def summed(matrix: sp.csr_matrix, pairs: np.ndarray) -> sp.csr_matrix:
    """Without the later column of each pair, which is added to the first."""
    places = np.cumsum(~np.isin(np.arange(matrix.shape[1]), pairs[1]), dtype=np.int32) - 1
    places[pairs[1]] = places[pairs[0]]
    shape = (matrix.shape[0], matrix.shape[1] - pairs.shape[1])
    result = sp.csr_matrix((matrix.data.copy(), places[matrix.indices], matrix.indptr.copy()), shape)
    result.sum_duplicates()
    return result


def main_species(genomes: np.ndarray, cells: sp.csr_matrix) -> Species:
    """The species of most of these cells. `genomes` names that of each gene."""
    return "human" if _is_human(cells, genomes).mean() >= 0.5 else "mouse"


def genome_of_cells(matrix: RankedMatrix, genomes: np.ndarray) -> pd.Categorical:
    return pd.Categorical(np.where(_is_human(matrix, genomes), "human", "mouse"))


def without_other_genome(cells: sp.csr_matrix, genomes: np.ndarray) -> sp.csr_matrix:
    """What a cell has of the other genome is ambient or misaligned RNA."""
    in_human_cell = np.repeat(_is_human(cells, genomes), np.diff(cells.indptr))
    is_other = np.where(in_human_cell, (genomes == "mouse")[cells.indices], (genomes == "human")[cells.indices])
    return sp.csr_matrix((np.where(is_other, 0, cells.data), cells.indices, cells.indptr), cells.shape)


def _is_human(cells: sp.csr_matrix | RankedMatrix, genomes: np.ndarray) -> np.ndarray:
    return cells @ ((genomes == "human").astype(np.float32) - (genomes == "mouse")) >= 0
