"""Labels in the forms that other tools take. Their text is exact: these files are for programs, not spreadsheets."""

import csv
import io
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from roshi_core.export.files import with_cell_names
from roshi_core.export.results import Results
from roshi_core.export.slots import free_key
from roshi_core.export.trust import confidence_steps
from roshi_core.model.dataset import Dataset
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, silent

Tool = Literal["loupe", "cellxgene"]

_NAME_HEADINGS: dict[Tool, str] = {"loupe": "Barcode", "cellxgene": "index"}
SCRIPT = Path(__file__).with_name("add_roshi.R")


def needs_file_per_sample(dataset: Dataset) -> bool:
    """These tools find cells by name, so samples that share names cannot share a file."""
    return dataset.reading.sample_column is not None and not dataset.cell_names.is_unique


def check_names(dataset: Dataset) -> None:
    """Refuse cells that a tool could not tell apart: it would give one of them the other's label."""

    def find_repeats() -> list[str]:
        sample = dataset.obs[dataset.reading.sample_column].to_numpy() if needs_file_per_sample(dataset) else 0
        return list(dataset.cell_names[pd.DataFrame({"name": dataset.cell_names, "sample": sample}).duplicated()][:1])

    if not dataset.cell_names.is_unique and (repeats := dataset.cache.get(("repeated name",), find_repeats)):
        raise InputError(
            f"Other tools find cells by name, and several cells here are called “{repeats[0]}”. "
            "Use the CSV or the .h5ad file, which keep the cells in the order of the input."
        )


def prefixed(dataset: Dataset, table: pd.DataFrame) -> pd.DataFrame:
    """With columns that the data does not have yet: CELLxGENE would refuse one that it has, and R overwrite it."""
    key = free_key(list(dataset.obs))
    return table.rename(columns=lambda name: key if name == "label" else f"{key}_{name}")


def files_of_samples(dataset: Dataset) -> dict[str, str]:
    """Each sample's file in the zip that `form_for` makes if `needs_file_per_sample`."""
    samples = dataset.obs[dataset.reading.sample_column].unique()
    return {sample: f"{number}_{file_stem(str(sample))}.csv" for number, sample in enumerate(samples, start=1)}


def form_for(tool: Tool, dataset: Dataset, table: pd.DataFrame) -> bytes:
    """A CSV file or, if `needs_file_per_sample`, a zip of them. These tools make a group of every distinct value."""
    check_names(dataset)
    table = table.assign(confidence=confidence_steps(table)).select_dtypes(exclude="number")
    table = prefixed(dataset, table).set_axis(dataset.cell_names.rename(_NAME_HEADINGS[tool]))
    if not needs_file_per_sample(dataset):
        return _csv(tool, table)
    samples = dataset.obs[dataset.reading.sample_column].to_numpy()
    return zipped({name: _csv(tool, table[samples == sample]) for sample, name in files_of_samples(dataset).items()})


def zipped(files: Mapping[str, bytes | str]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def file_stem(text: str) -> str:
    """Text as the start of a file name that any system, shell and R string takes."""
    return re.sub(r"[^\w.-]+", "_", text).strip("._-")[:80] or "data"


def _csv(tool: Tool, table: pd.DataFrame) -> bytes:
    if tool == "cellxgene":  # It drops all that follows a # outside quotes, and its word for no value is this one.
        return table.to_csv(quoting=csv.QUOTE_ALL, na_rep="unassigned", lineterminator="\n").encode()
    return table.to_csv(lineterminator="\n").encode()


def r_zip(results: Results, progress: Progress = silent) -> bytes:
    """Labels, map, colours and order, with a script that is the same for all data: no user's text is run as R."""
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
