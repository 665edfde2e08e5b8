"""Open a sample, and settle how it is read, without loading its matrix."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import Any

from roshi_core.model.reading import Reading
from roshi_core.model.settings import ReadOptions
from roshi_core.read.matrix.cell_facts import read_places
from roshi_core.read.matrix.choose_matrix import choose_matrix, gene_share, is_transposed
from roshi_core.read.matrix.formats import read_contents
from roshi_core.read.matrix.inventory import Contents, Matrix, NoExpression, Sample
from roshi_core.read.streams import reading_errors
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, silent

FEWEST_UNKNOWN_GENES = 50


@dataclass(frozen=True, eq=False)
class Opened:
    matrix: Matrix
    """The chosen one, with cells as rows."""
    others: list[Matrix]
    """The other matrices of the same object."""
    reading: Reading
    root: Any


@contextmanager
def open_sample(sample: Sample, options: ReadOptions, progress: Progress = silent) -> Iterator[Opened]:
    """The file stays open within the block, and faults met while reading it there become messages."""
    with reading_errors(sample.shown), ExitStack() as stack:
        contents = read_contents(sample, stack, progress)
        opened = settle(replace(contents, notes=(*sample.notes, *contents.notes)), options)
        cells, file = opened.matrix.cells, sample.places_file
        if file and "spatial" not in cells.arrays:
            cells = replace(cells, arrays={**cells.arrays, **read_places(file, cells.table.index.astype(str))})
        yield replace(opened, matrix=replace(opened.matrix, cells=cells))


def settle(contents: Contents, options: ReadOptions) -> Opened:
    """Turn the matrices the right way round, and choose one."""
    if not contents.matrices:
        raise NoExpression("It holds no expression matrix, only tables about cells and genes. Save it with its counts.")
    first = contents.matrices[0]
    if 0 in first.values.shape:
        raise InputError(f"The matrix has {len(first.cells):,} cells and {len(first.genes):,} genes, so it is empty.")
    transposed = is_transposed(contents) if options.transposed is None else options.transposed
    matrices, notes = contents.matrices, list(contents.notes)
    if transposed:
        matrices = [matrix.flipped() for matrix in matrices]
        if not contents.either_way and options.transposed is None:
            notes.append("The file has its genes where this format usually has cells, so it was turned round.")
    chosen, found, remarks = choose_matrix(matrices, options.matrix)
    if contents.either_way and len(chosen.genes) < FEWEST_UNKNOWN_GENES and not gene_share(chosen.genes):
        raise NoExpression(
            f"It holds numbers for {', '.join(map(str, chosen.genes.table.index[:4]))}, which are not genes. "
            "Open the expression data, and add a table about cells as its metadata."
        )
    if contents.either_way and chosen.genes.table.index.nunique() < len(chosen.genes) / 2:
        raise InputError(
            "Most gene names are missing or repeat, as in a list of gene, cell and count. Save it with one named row "
            "per gene and a column per cell."
        )
    reading = Reading(
        format=contents.format,
        matrices=found,
        matrix=chosen.name,
        kind=next(matrix.kind for matrix in found if matrix.name == chosen.name),
        transposed=transposed,
        genes_in_rows=contents.genes_in_rows != transposed,
        notes=(*notes, *remarks),
    )
    return Opened(chosen, [m for m in matrices if m is not chosen and m.owner == chosen.owner], reading, contents.root)
