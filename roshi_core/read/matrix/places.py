"""Where on its slide each cell lies. Spatial pipelines keep that in a file of its own, near the matrix."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd

from roshi_core.read.matrix.formats.cosmx import cell_names
from roshi_core.read.streams import open_bytes
from roshi_core.read.tables.small_tables import read_table

_FILES = re.compile(
    r"(?P<sample>.*?)(tissue_positions(_list)?|cells|cell_metadata|metadata_file|MatchedBeadLocation|cell_segmentations)"
    r"\.(csv|parquet|geojson)(\.gz)?"
)
"""Of Space Ranger, Xenium, MERSCOPE, CosMx, Curio Seeker, and Space Ranger's segmented cells."""
_COLUMNS = (
    ("pxl_col_in_fullres", "pxl_row_in_fullres"),
    ("x_centroid", "y_centroid"),
    ("center_x", "center_y"),
    ("CenterX_global_px", "CenterY_global_px"),
    ("SPATIAL_1", "SPATIAL_2"),
    ("xcoord", "ycoord"),
)


def places_file(matrix: Path, files: list[Path]) -> Path | None:
    """Among the files of a folder, the one that belongs to this matrix."""
    homes = [matrix.parent, matrix.parent.parent] if matrix.name.startswith("matrix.mtx") else [matrix.parent]
    near = [file for file in files if file.parent in (*homes, *(home / "spatial" for home in homes))]
    named = [
        file for file in near if (found := _FILES.fullmatch(file.name)) and matrix.name.startswith(found["sample"])
    ]
    return max(named, key=lambda file: file.suffix == ".parquet", default=None)


def read_places(file: Path, cells: pd.Index) -> np.ndarray | None:
    """A row per cell; None if the file holds no places, or not those of all these cells."""
    table = _outlines(file) if ".geojson" in file.name else _table(file)
    columns = next((list(pair) for pair in _COLUMNS if set(pair) <= set(table)), None)
    if columns is None:
        return None
    names = cell_names(table) if "cell_ID" in table else pd.Index(table.iloc[:, 0].astype(str))
    return table[columns].to_numpy(np.float32)[names.get_indexer(cells)] if cells.isin(names).all() else None


def _table(file: Path) -> pd.DataFrame:
    if file.suffix == ".parquet":
        return pd.read_parquet(file)
    if "tissue_positions" not in file.name:
        return read_table(file)
    with open_bytes(file) as stream:  # It has a header only since Space Ranger 2.
        table = pd.read_csv(stream, header=None, dtype=str).iloc[:, [0, 5, 4]]
    return table.set_axis(["barcode", *_COLUMNS[0]], axis=1)[table[4].str.fullmatch(r"[-\d.e+]+")]


def _outlines(file: Path) -> pd.DataFrame:
    with open_bytes(file) as stream:
        cells = json.load(stream)["features"]
    rows = [
        (f"cellid_{cell['properties']['cell_id']:09d}-1", *np.mean(cell["geometry"]["coordinates"][0], axis=0))
        for cell in cells
    ]
    return pd.DataFrame(rows, columns=["cell", "center_x", "center_y"])
