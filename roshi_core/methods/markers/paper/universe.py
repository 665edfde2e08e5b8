"""The paper's gene universe: the markers that sum to more than zero over the cells of a branch."""

from collections.abc import Sequence

import numpy as np

from roshi_core.model.dataset import Dataset
from roshi_core.model.ranked_matrix import Picked
from roshi_core.statistics.moments import as_mask, mask_key


def expressed_genes(dataset: Dataset, genes: Sequence[int], cells: np.ndarray) -> set[int]:
    """Where no value is negative, any cell that has a gene settles it."""
    matrix, mask = dataset.matrix, as_mask(dataset, cells)
    if dataset.cache.get(("lowest value",), lambda: matrix.runs.values.min(initial=0)) < 0:
        sums = dataset.recent.get(("gene sums", mask_key(mask)), lambda: matrix.gene_sums(cells)[:, 0])
        return {gene for gene in genes if sums[gene] > 0}
    chosen = np.packbits(mask)
    return {gene for gene, bits in cells_with(dataset, genes).items() if (bits & chosen).max(initial=0)}


def cells_with(dataset: Dataset, genes: Sequence[int]) -> dict[int, np.ndarray]:
    """Per gene, a bit for each cell that has it. Those that are not cached take one pass."""
    known = {gene: dataset.cache.peek(("cells with", gene)) for gene in genes}
    if new := [gene for gene, bits in known.items() if bits is None]:
        table = np.empty((len(new), (dataset.n_cells + 7) // 8), np.uint8)

        def note(picked: Picked) -> None:
            has = np.zeros((len(new), len(picked.cells)), bool)
            has[picked.places, np.repeat(np.arange(len(picked.cells)), np.diff(picked.ends))] = True
            table[:, picked.cells[0] // 8 : picked.cells[-1] // 8 + 1] = np.packbits(has, axis=1)

        dataset.matrix.pick(new, note)
        for gene, bits in zip(new, table, strict=True):
            known[gene] = bits
            dataset.cache.put(("cells with", gene), bits)
    return known
