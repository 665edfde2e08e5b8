"""How strongly each cell expresses a gene, on a scale that does not depend on the data's units.

The strength is (40 × value / the cell's 20th highest value) ** 0.4. It is the same for counts and TPM. The 20th gene
stands for the cell's depth, so that a cell full of insulin or haemoglobin does not shrink its other genes.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numba
import numpy as np
import scipy.sparse as sp

from roshi_core.model.dataset import Dataset
from roshi_core.model.ranked_matrix import Picked, RankedMatrix
from roshi_core.model.runs import Runs

REFERENCE_RANK, REFERENCE_LEVEL, POWER = 20, 40, 0.4
STEPS = 16
"""Strengths are kept as bytes, in steps of 1 / 16."""
_PART_CELLS = 2**17


class Strengths(NamedTuple):
    """One gene's, in the cells that express it."""

    cells: np.ndarray
    steps: np.ndarray


def gene_strengths(dataset: Dataset, genes: Sequence[int], cells: np.ndarray | None = None) -> list[Strengths]:
    """In some `cells`, which are then counted from 0, or in all. Those that are not cached take one pass."""
    if cells is not None:
        return _by_gene([strength_matrix(dataset.matrix, genes, cells)], len(genes))
    known = {gene: dataset.recent.peek(("strengths", gene)) for gene in genes}
    if new := [gene for gene, strengths in known.items() if strengths is None]:
        parts = (slice(start, start + _PART_CELLS) for start in range(0, dataset.n_cells, _PART_CELLS))
        known |= keep_strengths(dataset, new, (strength_matrix(dataset.matrix, new, part) for part in parts))
    return [known[gene] for gene in genes]


def keep_strengths(dataset: Dataset, genes: Sequence[int], parts: Iterable[sp.csr_matrix]) -> dict[int, Strengths]:
    """Cache the columns of a `strength_matrix`, which comes in parts of consecutive cells."""
    kept = dict(zip(genes, _by_gene(parts, len(genes)), strict=True))
    for gene, strengths in kept.items():
        dataset.recent.put(("strengths", gene), strengths)
    return kept


def _by_gene(parts: Iterable[sp.csr_matrix], n_genes: int) -> list[Strengths]:
    pieces: list[list[Strengths]] = [[] for _ in range(n_genes)]
    first = 0
    for part in (part.tocsc() for part in parts):
        for own, start, end in zip(pieces, part.indptr, part.indptr[1:], strict=False):
            own.append(Strengths(part.indices[start:end] + first, part.data[start:end].copy()))
        first += part.shape[0]
    return [Strengths(*map(np.concatenate, zip(*pieces.pop(0), strict=True))) for _ in range(n_genes)]


def strength_matrix(
    matrix: RankedMatrix, genes: Sequence[int], cells: np.ndarray | slice = slice(None)
) -> sp.csr_matrix:
    """These cells by these genes, in steps. `genes` holds no column twice."""

    def read(picked: Picked) -> sp.csr_matrix:
        steps = np.zeros(len(picked.values), np.uint8)
        _fill(matrix.runs, picked, (REFERENCE_RANK, float(REFERENCE_LEVEL), POWER), steps)
        block = sp.csr_matrix((steps, picked.places.copy(), picked.ends), (len(picked.cells), len(genes)))
        block.eliminate_zeros()
        return block

    return sp.vstack(matrix.pick(genes, read, cells), "csr")


@numba.njit(nogil=True, cache=True)
def add_strengths(cells: np.ndarray, steps: np.ndarray, worth: np.ndarray, total: np.ndarray, seen: np.ndarray) -> None:
    """Add one gene's `Strengths`, each by the `worth` of its steps, and count it where it is seen."""
    for entry in range(len(cells)):
        total[np.uint32(cells[entry])] += worth[steps[entry]]
        seen[np.uint32(cells[entry])] += 1


@numba.njit(nogil=True, cache=True)
def _fill(runs: Runs, picked: Picked, scale: tuple[int, float, float], steps: np.ndarray) -> None:
    """In a cell with too few genes, the lowest value above zero is the reference."""
    rank, level, power = scale
    for row in range(len(picked.cells)):
        if picked.ends[row] == picked.ends[row + 1]:
            continue
        run, end = runs.first_runs[picked.cells[row]], runs.first_runs[picked.cells[row] + 1]
        reached = np.int64(runs.sizes[run])
        while reached < rank and run + 1 < end and runs.values[run + 1] > 0:
            run += 1
            reached += runs.sizes[run]
        unit, last, last_steps = runs.values[run] / level, 0.0, 0
        for entry in range(picked.ends[row], picked.ends[row + 1]):
            value = np.float64(picked.values[entry])
            if value <= 0:
                break
            if value != last:
                last, last_steps = value, min(max(round(STEPS * (value / unit) ** power), 1), 255)
            steps[entry] = last_steps
