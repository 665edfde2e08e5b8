"""SingleCellExperiment objects, and the other kinds of SummarizedExperiment."""

from collections.abc import Iterator

from roshi_core.read.matrix.formats.r_axes import coordinates, frame
from roshi_core.read.matrix.formats.r_values import R
from roshi_core.read.matrix.inventory import Axis, Matrix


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
