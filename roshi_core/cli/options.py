"""The arguments that the commands share: which files to read and how, and where to write."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from roshi_core.knowledge.genes.species import SPECIES

FILE = click.Path(path_type=Path)
hierarchy_option = click.option(
    "--hierarchy", type=FILE, help="scROSHI's Major/Subtype table for the lists of --panel."
)
state_option = click.option(
    "--state",
    "states",
    multiple=True,
    metavar="NAME|FILE",
    help="Score a state too: cell-cycle, interferon, stress, hypoxia, exhaustion, cytotoxicity, all, or a GMT file.",
)

_RUN_PARAMETERS = (
    click.option("-o", "--output", required=True, type=FILE, help="Where to write. The extension picks the format."),
    click.option("--recipe", "recipe_path", type=FILE, help="A recipe from the app. Other options override its parts."),
    click.option("--fresh", is_flag=True, help="Ignore the work that an .h5ad from Roshi holds."),
)
_DATA_PARAMETERS = (
    click.argument("data", nargs=-1, required=True, type=FILE),
    click.option("--matrix", metavar="NAME", help="The matrix to use, as `roshi inspect` names it."),
    click.option(
        "--transposed/--not-transposed",
        default=None,
        help="Whether cells lie where the format usually has genes. A table usually has a row per gene.",
    ),
    click.option("--species", type=click.Choice(SPECIES), help="Found from the gene names if not given."),
    click.option("--gene-column", metavar="NAME", help="The column about genes that holds their symbols."),
    click.option("--variant", metavar="NAME", help="Which of a pipeline's results to open, such as square_008um."),
    click.option(
        "--metadata",
        type=FILE,
        multiple=True,
        help="A table with a row per cell or per sample, joined by name. Repeat it for several.",
    ),
)


def data_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command DATA... and the reading options, and hand them to it as one `source` argument."""

    @functools.wraps(command)
    def with_source(*args: Any, data: tuple[Path, ...], metadata: tuple[Path, ...], **arguments: Any) -> Any:
        from roshi_core.model.dataset import Source
        from roshi_core.model.settings import ReadOptions

        options = ReadOptions(**{name: arguments.pop(name) for name in ReadOptions.model_fields})
        return command(*args, source=Source(data, options, metadata), **arguments)

    return _with_parameters(with_source, _DATA_PARAMETERS)


def run_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command that writes results the arguments `output`, `recipe_path` and `fresh`."""
    return _with_parameters(command, _RUN_PARAMETERS)


def _with_parameters(command: Callable[..., Any], parameters: tuple[Any, ...]) -> Callable[..., Any]:
    for parameter in reversed(parameters):
        command = parameter(command)
    return command
