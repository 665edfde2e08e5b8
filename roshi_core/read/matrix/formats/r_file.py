"""Find the single-cell data in an .rds, .rda or .RData file: Seurat objects, SummarizedExperiments or matrices."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace

import numpy as np

from roshi_core.read.matrix.features import TENX_OTHER_TYPES
from roshi_core.read.matrix.formats.r_values import R, coordinates, frame, parse_r_file
from roshi_core.read.matrix.formats.seurat import is_seurat, seurat_matrices
from roshi_core.read.matrix.inventory import Axis, Contents, Matrix, NoExpression, Sample
from roshi_core.read.matrix.stored_matrix import Stored
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress


def read(sample: Sample, files: ExitStack, progress: Progress) -> Contents:
    saved = parse_r_file(sample.path, progress)
    objects = dict(saved)
    for name, value in saved.items():
        if not value.classes:
            objects |= {f"{name}${key}".lstrip("$"): member for key, member in value.members.items()}

    seurats = {name: seurat_matrices(value) for name, value in objects.items() if is_seurat(value)}
    experiments = {name: experiment_matrices(value) for name, value in objects.items() if is_experiment(value)}
    if found := seurats | experiments:
        matrices = [replace(m, owner=name * (len(found) > 1)) for name, held in found.items() for m in held]
        if not matrices:
            raise InputError(
                "The object holds no matrix of its own: its values lie in another file or are yet to be computed "
                "(BPCells, HDF5Array, DelayedArray). "
                'In R, convert the counts with as(counts, "dgCMatrix") and save it again.'
            )
        return Contents("Seurat object" if seurats else "SingleCellExperiment", matrices)

    plain = {name: matrix for name, value in objects.items() if (matrix := _plain_matrix(value))}
    if not plain:
        kinds = ", ".join("/".join(value.classes) or "a plain value" for value in saved.values())
        raise NoExpression(
            f"The R file holds {kinds[:200] or 'nothing'}, but no Seurat object, SingleCellExperiment or matrix "
            "with gene names. Save one of those with saveRDS."
        )
    # Read10X gives a list with a matrix per kind of feature.
    others = [replace(matrix, assay=name) for name, matrix in plain.items() if TENX_OTHER_TYPES.search(name)]
    several = len(plain) - len(others) > 1
    matrices = [replace(m, owner=name * several) for name, m in plain.items() if not TENX_OTHER_TYPES.search(name)]
    return Contents("R matrix", matrices + others, either_way=True)


def _plain_matrix(value: R) -> Matrix | None:
    return _from_data_frame(value) if "data.frame" in value.classes else _from_matrix(value)


def _from_data_frame(value: R) -> Matrix | None:
    columns = {name: column.column() for name, column in value.members.items()}
    numbers = {name: c for name, c in columns.items() if isinstance(c, np.ndarray) and c.dtype.kind in "if"}
    if len(numbers) <= 0.8 * len(columns):
        return None
    names = value.row_names() or next(iter(value.members.values())).texts
    genes = Axis(frame(value, names).drop(columns=list(numbers)))
    return Matrix("table", Stored(np.array(list(numbers.values()), np.float32)), Axis.named(numbers), genes)


def _from_matrix(value: R) -> Matrix | None:
    values, names = value.matrix(), value.dimension_names()
    if values is None or not any(names):
        return None
    rows, columns = (
        Axis.named(side or Axis.numbered(n).table.index) for side, n in zip(names, values.shape, strict=True)
    )
    return Matrix("matrix", values.T, columns, rows)


def is_experiment(candidate: R) -> bool:
    return bool(candidate.slot("assays")) and bool(candidate.slot("colData"))


def experiment_matrices(experiment: R) -> list[Matrix]:
    columns, internal = experiment.slot("colData"), experiment.slot("int_colData").members
    count = int(columns.slot("nrows").texts[0])
    table = frame(columns, columns.row_names() or Axis.numbered(count).table.index)
    if not columns.row_names() and "Barcode" in table:  # As DropletUtils reads 10x files.
        table.index = table["Barcode"].astype(object).rename(None)
    reductions = (internal.get("reducedDims") or experiment.slot("reducedDims")).members
    named = {f"X_{name.removeprefix('X_').lower()}": values for name, values in reductions.items()}
    cells = Axis(table, coordinates(named | {"spatial": internal.get("spatialCoords", R())}, table.index))

    main_name = experiment.slot("int_metadata").members.get("mainExpName", R()).texts
    matrices = list(_assays(experiment, "".join(main_name), cells))
    for name, alternative in internal.get("altExps", R()).members.items():
        matrices += _assays(alternative.slot("se"), name, cells)
    return matrices


def _assays(experiment: R, name: str, cells: Axis) -> Iterator[Matrix]:
    assays, ranges = experiment.slot("assays"), experiment.slot("rowRanges")
    # Until 2019 the assays were the field of a reference class.
    fields = assays.slot(".xData").members
    layers = assays.slot("data") or fields.get(".->data") or fields.get("data") or assays
    row_names = experiment.slot("NAMES") or ranges.slot("partitioning", "NAMES") or ranges.slot("ranges", "NAMES")
    row_data = (ranges or experiment).slot("elementMetadata")
    for layer, matrix in layers.members.items():
        if values := matrix.matrix():
            names = row_names.texts or matrix.dimension_names()[0] or Axis.numbered(values.shape[0]).table.index
            yield Matrix(layer, values.T, cells, Axis(frame(row_data, names)), name)
