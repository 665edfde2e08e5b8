"""Get the screen's labels again, outside the app."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

import pandas as pd

from roshi_core.export.files import with_cell_names
from roshi_core.export.results import Results
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Source
from roshi_core.read.load import load_dataset
from roshi_core.read.recipes.recipe_file import read_recipe_file
from roshi_core.work.choose_recipe import choose_recipe

FileName = str | PathLike[str]


def rerun(recipe: FileName, *data: FileName, metadata: FileName | Iterable[FileName] | None = None) -> pd.DataFrame:
    """Read `data` as the recipe's data was read, and label it. The table is the one that `roshi annotate` writes."""
    file = read_recipe_file(Path(recipe))
    tables = [metadata] if isinstance(metadata, str | PathLike) else metadata or ()
    source = Source(tuple(map(Path, data)), metadata=tuple(map(Path, tables)))
    dataset = load_dataset(file.applied_to(source))
    annotation = annotate_dataset(dataset, choose_recipe(dataset, recipe=file))
    return with_cell_names(dataset, Results(dataset, annotation).table())
