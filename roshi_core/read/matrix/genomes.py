"""Xenografts and mixtures that were aligned to a human and a mouse genome at once.

Each cell keeps the values of the genome that most of them are from. The gene index names the second genome's genes by
their orthologues, and `same_genes` then joins each pair of columns. So one marker finds the gene in every cell.
"""

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.knowledge.genes.species import Species
from roshi_core.model.ranked_matrix import RankedMatrix

TWO_GENOMES = (
    "The data has human and mouse genes. Each cell is read by the genome that most of its RNA is from, which the "
    "column “genome” names. Genes are shown by their {species} names."
)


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
