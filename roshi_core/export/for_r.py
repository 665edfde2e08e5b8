"""One download for a colleague in R: labels, map, colours and order, with the script that adds them to an object."""

from pathlib import Path

import numpy as np
import pandas as pd

from roshi_core.export.files import with_cell_names
from roshi_core.export.forms import check_names, prefixed, zipped
from roshi_core.export.results import Results
from roshi_core.support.progress import Progress, silent

SCRIPT = Path(__file__).with_name("add_roshi.R")


def r_zip(results: Results, progress: Progress = silent) -> bytes:
    """The script is the same for all data, so that nothing that a user typed is ever run as R."""
    check_names(results.dataset)
    dataset, annotation, coordinates = results.dataset, results.annotation, results.with_map(progress).coordinates
    x, y = np.full((2, dataset.n_cells), np.nan) if coordinates is None else coordinates.T[:2]
    cells = with_cell_names(dataset, prefixed(dataset, results.table()).assign(map_1=x, map_2=y))
    types = pd.DataFrame(
        [(label, [None, *annotation.path(label)][-2], colour) for label, colour in annotation.colours.items()],
        columns=["label", "parent", "colour"],
    )
    tables = {"cells.csv": cells, "types.csv": types}
    files = {name: table.to_csv(index=False, lineterminator="\n") for name, table in tables.items()}
    return zipped({**files, SCRIPT.name: SCRIPT.read_bytes()})


def r_lines(zip_name: str) -> str:
    """What the colleague types. `zip_name` comes from `file_stem`, which leaves nothing that R would interpret."""
    return (
        f'unzip("{zip_name}", exdir = "roshi")\nsource("roshi/{SCRIPT.name}", chdir = TRUE)\n'
        "object <- add_roshi(object)\nplot_roshi(object)"
    )
