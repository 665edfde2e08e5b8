"""The arguments that the commands share: which files to read and how, and where to write."""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from roshi_core.knowledge.genes.species import SPECIES
from roshi_core.support.progress import Progress, part_of

if TYPE_CHECKING:
    from roshi_core.model.dataset import Dataset, Source
    from roshi_core.read.recipes.recipe_file import RecipeFile

Command = Callable[..., Any]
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
    click.option("--recipe", type=FILE, help="A recipe from the app. Other options override its parts."),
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


def data_options(command: Command) -> Command:
    """Give a command DATA... and the reading options, and hand them to it as one `source` argument."""

    @functools.wraps(command)
    def with_source(*args: Any, data: tuple[Path, ...], metadata: tuple[Path, ...], **arguments: Any) -> Any:
        from roshi_core.model.dataset import Source
        from roshi_core.model.settings import ReadOptions

        options = ReadOptions(**{name: arguments.pop(name) for name in ReadOptions.model_fields})
        return command(*args, source=Source(data, options, metadata), **arguments)

    return _with_parameters(with_source, _DATA_PARAMETERS)


class Run(NamedTuple):
    """What a command that writes results works on."""

    source: Source
    recipe: RecipeFile | None
    """The one that was given, or else the work that the data holds."""
    output: Path

    def load(self, progress: Progress, share: float = 0.1) -> Dataset:
        """Reading is this first share of the command's progress."""
        from roshi_core.read.load import load_dataset

        return load_dataset(self.source, part_of(progress, 0, share))


def run_options(*, per_cell: bool = True, report: bool = False) -> Callable[[Command], Command]:
    """Give a command the options of the data, the recipe and the output, as one `run` argument.

    An output that cannot be written is refused first. `per_cell` says whether it has a row per cell.
    """

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_run(source: Source, output: Path, recipe: Path | None, fresh: bool, **options: Any) -> None:
            from roshi_core.export.files import check_cells_fit, check_output
            from roshi_core.read.recipes.stored_work import recipe_and_source

            files = (*map(options.get, ("like", "panel", "hierarchy")), *options.get("states", ()))
            check_output(output, source, *files, report=report)
            file, source = recipe_and_source(recipe, source, fresh=fresh)
            if per_cell:
                check_cells_fit(output, source)
            command(Run(source, file, output), **options)

        return _with_parameters(data_options(with_run), _RUN_PARAMETERS)

    return decorate


def _with_parameters(command: Command, parameters: tuple[Any, ...]) -> Command:
    for parameter in reversed(parameters):
        command = parameter(command)
    return command
