"""What the files say about the cells besides their RNA: coordinates, neighbours and other features."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.read.limits import MAX_OTHER_FEATURES
from roshi_core.read.matrix.features import assay_rank, is_other_kind
from roshi_core.read.matrix.formats.cosmx import cell_names
from roshi_core.read.matrix.inventory import Axis, Matrix, unique_names
from roshi_core.read.streams import open_bytes
from roshi_core.read.tables.small_tables import read_table

MAX_DIMENSIONS = 200
_FIRST_COORDINATE = re.compile(r"(.*(?:umap|t.?sne).*?)[ _.-]?([01x])", re.IGNORECASE)
_ROSHI_RESULTS = re.compile(r"roshi\d*_")
_PLACES = (("x_centroid", "y_centroid"), ("center_x", "center_y"), ("imagecol", "imagerow"), ("x", "y"), ("X", "Y"))
_PLACES_FILES = re.compile(
    r"(?P<sample>.*?)(tissue_positions(_list)?|cells|cell_metadata|metadata_file|MatchedBeadLocation|cell_segmentations)"
    r"\.(csv|parquet|geojson)(\.gz)?"
)
"""Of Space Ranger, Xenium, MERSCOPE, CosMx, Curio Seeker, and Space Ranger's segmented cells."""
_PLACES_IN_FILES = (
    ("pxl_col_in_fullres", "pxl_row_in_fullres"),
    ("x_centroid", "y_centroid"),
    ("center_x", "center_y"),
    ("CenterX_global_px", "CenterY_global_px"),
    ("SPATIAL_1", "SPATIAL_2"),
    ("xcoord", "ycoord"),
)


def embeddings_of(cells: Axis) -> tuple[dict[str, np.ndarray], list[str]]:
    """The arrays that can be drawn as a map, and notes on those that cannot."""
    embeddings, notes = {}, []
    for name, array in cells.arrays.items():
        shape: tuple[int, ...] = getattr(array, "shape", None) or ()
        is_no_map = is_other_kind(name) or _ROSHI_RESULTS.match(name)
        if sp.issparse(array) or is_no_map or len(shape) != 2 or shape[0] != len(cells):
            continue
        values = np.asarray(array[:]) if 2 <= shape[1] <= MAX_DIMENSIONS else None
        if values is not None and values.dtype.kind in "iuf":
            if np.isfinite(values).all():
                embeddings[name] = np.ascontiguousarray(values, np.float32)
            else:
                notes.append(f"The coordinates “{name}” are missing for some cells, so they are not offered as a map.")
    return embeddings, notes


def embeddings_in_columns(obs: pd.DataFrame, known: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Coordinates that come as two columns, such as UMAP_1 and UMAP_2, unless they are `known` already."""
    pairs = [("spatial", x, y) for x, y in _PLACES] + [("X_embedding", "_X", "_Y")]
    for name in obs:
        if found := _FIRST_COORDINATE.fullmatch(name):
            second = name[:-1] + {"0": "1", "1": "2", "x": "y", "X": "Y"}[found[2]]
            pairs.append(("X_" + found[1].lower().removeprefix("x_").strip("_."), name, second))
    embeddings: dict[str, np.ndarray] = {}
    for name, x, y in pairs:
        if name not in known and all(c in obs and pd.api.types.is_numeric_dtype(obs[c]) for c in (x, y)):
            values = obs[[x, y]].to_numpy(np.float32, na_value=np.nan)
            if np.isfinite(values).all():
                embeddings.setdefault(name, np.ascontiguousarray(values))
    return embeddings


def graph_of(cells: Axis) -> sp.csr_matrix | None:
    fits = cells.distances is not None and cells.distances.shape == (len(cells), len(cells))
    return cells.distances.to_csr() if cells.distances and fits else None


def other_features(chosen: Matrix, others: list[Matrix], kinds: np.ndarray) -> tuple[pd.DataFrame, list[str]]:
    """The features that are not RNA, and notes on them. `kinds` are those of the chosen matrix's own features."""
    found = [(kind, chosen, kinds == kind) for kind in dict.fromkeys(kinds) if kind]
    assays: dict[str, Matrix] = {}
    for matrix in others:
        is_small = assay_rank(matrix) == 2 and len(matrix.genes) <= MAX_OTHER_FEATURES
        is_other = matrix.assay != chosen.assay and (is_other_kind(matrix.assay) or is_small)
        # Normalised values colour a map better than counts do.
        if is_other and (matrix.assay not in assays or matrix.layer in ("data", "logcounts")):
            assays[matrix.assay] = matrix
    found += [(assay, matrix, np.ones(len(matrix.genes), bool)) for assay, matrix in assays.items()]

    cells, tables, notes = chosen.cells.table.index, [], []
    for kind, matrix, columns in found:
        note = f"Features that are not RNA take no part in the annotation ({kind}: {columns.sum():,})."
        if columns.sum() <= MAX_OTHER_FEATURES:
            names = matrix.cells.table.index
            table = pd.DataFrame(matrix.values.to_csr(columns).toarray(), names, matrix.genes.table.index[columns])
            tables.append(table if names.equals(cells) else table[~names.duplicated()].reindex(cells))
            note += " They can colour the map."
        notes.append(note)
    for name, array in chosen.cells.arrays.items():
        if isinstance(array, pd.DataFrame) and is_other_kind(name) and array.shape[1] <= MAX_OTHER_FEATURES:
            tables.append(array.select_dtypes("number"))
    if not tables:
        return pd.DataFrame(), notes
    joined = pd.concat([table.reset_index(drop=True) for table in tables], axis=1)
    return joined.set_axis(unique_names(joined.columns, map(str, chosen.cells.table.columns)), axis=1), notes


def places_file(matrix: Path, files: list[Path]) -> Path | None:
    """Among the files of a spatial pipeline's folder, the one that says where this matrix's cells lie."""
    homes = [matrix.parent, matrix.parent.parent] if matrix.name.startswith("matrix.mtx") else [matrix.parent]
    near = [file for file in files if file.parent in (*homes, *(home / "spatial" for home in homes))]
    named = [f for f in near if (found := _PLACES_FILES.fullmatch(f.name)) and matrix.name.startswith(found["sample"])]
    return max(named, key=lambda file: file.suffix == ".parquet", default=None)


def read_places(file: Path, cells: pd.Index) -> dict[str, np.ndarray]:
    """The coordinates `spatial`, if the file holds the places of all these cells."""
    table = _outlines(file) if ".geojson" in file.name else _places_table(file)
    columns = next((list(pair) for pair in _PLACES_IN_FILES if set(pair) <= set(table)), None)
    if columns is None:
        return {}
    names = cell_names(table) if "cell_ID" in table else pd.Index(table.iloc[:, 0].astype(str))
    return {"spatial": table[columns].to_numpy(np.float32)[names.get_indexer(cells)]} if cells.isin(names).all() else {}


def _places_table(file: Path) -> pd.DataFrame:
    if file.suffix == ".parquet":
        return pd.read_parquet(file)
    if "tissue_positions" not in file.name:
        return read_table(file)
    with open_bytes(file) as stream:  # It has a header only since Space Ranger 2.
        table = pd.read_csv(stream, header=None, dtype=str).iloc[:, [0, 5, 4]]
    return table.set_axis(["barcode", *_PLACES_IN_FILES[0]], axis=1)[table[4].str.fullmatch(r"[-\d.e+]+")]


def _outlines(file: Path) -> pd.DataFrame:
    with open_bytes(file) as stream:
        cells = json.load(stream)["features"]
    rows = [
        (f"cellid_{cell['properties']['cell_id']:09d}-1", *np.mean(cell["geometry"]["coordinates"][0], axis=0))
        for cell in cells
    ]
    return pd.DataFrame(rows, columns=["cell", "center_x", "center_y"])
