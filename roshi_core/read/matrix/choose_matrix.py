"""Which way round a file lies, and which of its matrices to rank."""

import re

import pandas as pd

from roshi_core.knowledge.genes.naming import known_share, text_columns
from roshi_core.model.reading import KIND_WORDS, FoundMatrix, ValueKind
from roshi_core.read.matrix.features import assay_rank, is_other_kind
from roshi_core.read.matrix.inventory import Axis, ChoiceNeeded, Contents, Matrix, NoExpression
from roshi_core.read.matrix.scale import judged_cells, kind_of, refined_kind
from roshi_core.read.matrix.stored_matrix import Stored
from roshi_core.read.tables.small_tables import counts_rows
from roshi_core.support.errors import InputError

NAMES_JUDGED = 500
WHOLE_TRANSCRIPTOME = 10_000
_BARCODE = re.compile(r"[ACGT]{8}|(?<![a-z])cell", re.IGNORECASE)


def _sampled(axis: Axis) -> pd.DataFrame:
    return axis.table.iloc[:: max(1, len(axis) // NAMES_JUDGED)]


def gene_share(axis: Axis) -> float:
    """The share of known genes among the names, or in the column of text that has most."""
    table = _sampled(axis)
    # A column about cells may name genes too, such as the target of a guide, but it repeats them.
    names = [column.dropna() for column in text_columns(table).values() if column.nunique() > len(table) / 2]
    return max(known_share(list(map(str, values))) for values in (table.index, *names))


def _barcode_share(axis: Axis) -> float:
    names = _sampled(axis).index
    return sum(bool(_BARCODE.search(str(name))) for name in names) / len(names)


def is_transposed(contents: Contents) -> bool:
    """Whether the cells lie where the format has its genes. Known gene names decide, and failing that barcodes."""
    cells, genes = contents.matrices[0].cells, contents.matrices[0].genes
    # Wells such as C3 and F2 are gene symbols too, so a few known names say nothing.
    for share, enough in ((gene_share, 0.25), (_barcode_share, 0.5)):
        usual, other = (share(genes), share(cells)) if share is gene_share else (share(cells), share(genes))
        if max(usual, other) >= max(enough, 1.5 * min(usual, other)):
            return other > usual
    if not contents.either_way:
        return False
    rows, columns = (", ".join(map(str, axis.table.index[:3])) for axis in (genes, cells))
    raise ChoiceNeeded(
        f"The names do not tell which side holds the genes: the rows are {rows} ... and the columns {columns} ...",
        "transposed",
        {"Each row is a gene": False, "Each row is a cell": True},
    )


def choose_matrix(matrices: list[Matrix], wanted: str | None) -> tuple[Matrix, tuple[FoundMatrix, ...], list[str]]:
    """The matrix to use, all that could hold RNA, and notes on the choice."""
    candidates = {matrix.name: matrix for matrix in matrices if not is_other_kind(matrix.assay)}
    if not candidates:
        assays = ", ".join(dict.fromkeys(matrix.assay for matrix in matrices))
        raise NoExpression(f"The file holds no RNA, only {assays}. Roshi needs gene expression.")
    found = {name: FoundMatrix(name, *m.values.shape, _kind(m.values)) for name, m in candidates.items()}
    if wanted is not None:
        if wanted not in found:
            raise InputError(f"The file has no matrix “{wanted}”. Choose one of: {', '.join(found)}.")
        if not found[wanted].usable:
            raise refusal([found[wanted]], [name for name in found if found[name].usable])
        return candidates[wanted], tuple(found.values()), _missing_cells(candidates[wanted], matrices)

    usable = [matrix for name, matrix in candidates.items() if found[name].usable and assay_rank(matrix) < 4]
    if not usable:
        raise refusal(list(found.values()), [name for name in found if found[name].usable])
    best = {
        owner: _best([matrix for matrix in usable if matrix.owner == owner], found)
        for owner in dict.fromkeys(matrix.owner for matrix in usable)
    }
    if len(best) > 1:
        raise ChoiceNeeded(
            f"The file holds {len(best)} separate sets of data.",
            "matrix",
            {f"{owner}: {len(m.cells):,} cells, {len(m.genes):,} genes": m.name for owner, m in best.items()},
        )
    [chosen] = best.values()
    return chosen, tuple(found.values()), _notes(chosen, found) + _missing_cells(chosen, matrices)


def _kind(values: Stored) -> ValueKind:
    if (kind := kind_of(values.sample())) not in ("counts", "linear", "log"):
        return kind
    lines = Stored(values.rows).part(*judged_cells(values.rows.shape[0])).to_csr()  # Cells or genes, as it is stored.
    lines = lines.T.tocsr() if values.transposed else lines  # The first form is freed here.
    return refined_kind(kind, lines)


def _best(matrices: list[Matrix], found: dict[str, FoundMatrix]) -> Matrix:
    """Raw counts, unless they lack gene names or cells, or were cut down to the variable genes."""
    nearest = max(1, min(map(assay_rank, matrices)))
    matrices = [matrix for matrix in matrices if assay_rank(matrix) <= nearest]
    enough_genes = min(max(len(matrix.genes) for matrix in matrices), WHOLE_TRANSCRIPTOME) / 2

    def preference(matrix: Matrix, cells: int) -> tuple[int, ...]:
        kind = found[matrix.name].kind
        named_counts = kind == "counts" and bool(re.fullmatch(r"(raw.?|umi.?)?counts?(.raw)?", matrix.layer.lower()))
        # Among logs `raw` comes first, because `X` may have been scaled without being centred.
        usual = matrix.layer in ("raw", "data", "logcounts") or (matrix.layer == "X" and kind == "counts")
        return (
            not counts_rows(list(map(str, matrix.genes.table.index[:50]))) or gene_share(matrix.genes) > 0.25,
            len(matrix.genes) > enough_genes,
            cells,
            -assay_rank(matrix),
            ("linear", "log", "counts").index(kind),
            named_counts or usual or matrix.layer == "X",
            len(matrix.genes),
            named_counts,
            usual,
        )

    best = max(matrices, key=lambda matrix: preference(matrix, len(matrix.cells)))
    if len(matrices) > 1 and best.values.filled_rows < len(best.cells):  # Joining fills a layer that one study lacks.
        return max(matrices, key=lambda matrix: preference(matrix, matrix.values.filled_rows))
    return best


def _notes(chosen: Matrix, found: dict[str, FoundMatrix]) -> list[str]:
    used, notes = found[chosen.name], []
    first = next(iter(found.values()))
    if not first.usable:
        notes.append(f"“{first.name}” holds {KIND_WORDS[first.kind]}, so “{used.name}” is used.")
    for other in found.values():
        if used.kind != "counts" and other.kind == "counts" and other.genes < used.genes:
            notes.append(f"“{other.name}” has raw counts of only {other.genes:,} genes, so “{used.name}” is used.")
    if assay_rank(chosen) == 3:
        notes.append(f"Only corrected values (“{used.name}”) are usable. Counts from before correction are safer.")
    return notes


def _missing_cells(chosen: Matrix, matrices: list[Matrix]) -> list[str]:
    most = max(max(len(m.cells), m.cells.chosen_from) for m in matrices if m.owner == chosen.owner)
    lacking = f"“{chosen.name}” has only {len(chosen.cells):,} of the file's {most:,} cells. The others are left out."
    return [lacking] if len(chosen.cells) < most else []


def refusal(refused: list[FoundMatrix], others: list[str]) -> InputError:
    """Say why these matrices cannot be ranked, and what to do."""
    kinds = {matrix.kind for matrix in refused}
    holds = "; ".join(f"“{matrix.name}” holds {KIND_WORDS[matrix.kind]}" for matrix in refused)
    if kinds & {"centred", "scaled"}:
        why = "Scaling each gene changes the order of genes within a cell, which is what Roshi tests. "
    else:
        why = "Roshi cannot tell whether a missing value (NaN, NA or Inf) means zero. " if "invalid" in kinds else ""
    if others:
        return InputError(f"{holds}. {why}Choose another matrix: {', '.join(others)}.")
    return InputError(f"{holds}. {why}Use a file with raw counts or normalised values.")
