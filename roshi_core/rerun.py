"""Get the screen's labels again, outside the app."""

import re
import shlex
from os import PathLike
from pathlib import Path

import pandas as pd

from roshi_core.dataset import Source
from roshi_core.io.export.files import with_cell_names
from roshi_core.io.load import load_dataset
from roshi_core.recipe_file import read_recipe_file
from roshi_core.scroshi.engine import annotate_dataset

FileName = str | PathLike[str]


def rerun(recipe: FileName, *data: FileName, metadata: FileName | None = None) -> pd.DataFrame:
    """Read `data` as the recipe's data was read, and label it. The table is the one that `roshi annotate` writes."""
    file = read_recipe_file(Path(recipe))
    source = Source(tuple(map(Path, data)), metadata=Path(metadata) if metadata else None)
    dataset = load_dataset(file.applied_to(source))
    return with_cell_names(dataset, annotate_dataset(dataset, file.recipe).table())


def shell_command(source: Source, recipe_name: str, output_name: str, *, windows: bool = False) -> str:
    """For a POSIX shell or, on Windows, PowerShell."""
    metadata = ["--metadata", _argument(source.metadata)] if source.metadata else []
    words = ["roshi", "annotate", *map(_argument, source.paths), *metadata, "--recipe", recipe_name, "-o", output_name]
    return " ".join(map(_quote_for_powershell if windows else shlex.quote, words))


def python_lines(source: Source, recipe_name: str) -> str:
    arguments = [repr(str(path)) for path in (recipe_name, *source.paths)]
    if source.metadata:
        arguments.append(f"metadata={str(source.metadata)!r}")
    return f"from roshi_core.rerun import rerun\n\nlabels = rerun({', '.join(arguments)})"


def _argument(path: Path) -> str:
    return f"./{path}" if str(path).startswith("-") else str(path)


def _quote_for_powershell(word: str) -> str:
    # PowerShell takes curly quotes for straight ones.
    return word if shlex.quote(word) == word and "," not in word else "'" + re.sub("(['‘’‚‛])", r"\1\1", word) + "'"
