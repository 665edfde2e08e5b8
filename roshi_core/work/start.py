"""The ways in which work starts in the app: afresh, from the work in the file, from a recipe or from a reference."""

from dataclasses import dataclass, replace
from pathlib import Path

from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.analysis.references.reference import Reference, about_reference, labelled_like
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Dataset, Source
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import ReadOptions
from roshi_core.read.recipes.fit_recipe import fit_recipe
from roshi_core.read.recipes.migrations import VERSION
from roshi_core.read.recipes.recipe_file import read_recipe_file
from roshi_core.read.recipes.stored_work import WorksToJoin, work_to_continue, works_in_files
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, part_of, silent
from roshi_core.work.choose_recipe import recipe_on
from roshi_core.work.join import Joined, join_works
from roshi_core.work.open_datasets import shared_dataset


@dataclass(frozen=True, eq=False)
class Start:
    dataset: Dataset
    recipe: Recipe
    dropped: tuple[str, ...] = ()
    """What had to go to make the recipe fit the data."""
    description: str = ""
    """For the history, if more happened than that the data was opened."""
    notice: str = ""
    version: int = VERSION
    """That of the format in which the recipe was stored."""
    is_from_the_file: bool = False
    goes_on: bool = False
    """Whether it is the open work, and no new one. Its history then stays, and a `description` is one more edit."""
    learnt_from: Recipe | None = None
    """The open work's recipe, if samples were added to it."""


def start_on(source: Source, progress: Progress = silent) -> Start:
    """Continue the work that the file holds, or else label the data afresh."""
    try:
        file, notice = work_to_continue(source)
    except InputError as error:
        file, notice = None, f"{error} The data was labelled afresh."
    dataset = shared_dataset(file.applied_to(source) if file else source, progress)
    if file is None:
        return Start(dataset, Recipe(panel=fitted_panel(dataset).panel), notice=notice)
    if isinstance(file, WorksToJoin):
        return _joined(dataset, join_works(dataset, file.works), part_of(progress, 0.8, 1))
    description = f"Continued the work in {source.paths[0].name}"
    return Start(dataset, *file.recipe_for(dataset), description, notice, file.roshi_recipe, is_from_the_file=True)


def start_with_recipe(path: Path, source: Source, progress: Progress = silent, *, goes_on: bool = False) -> Start:
    """The data is read as the recipe's was, if the recipe names its cells or its files."""
    file, notice = read_recipe_file(path), f"The recipe “{path.name}” is in use."
    if file.recipe.cell_sets or sorted(file.data) == sorted(data.name for data in source.paths):
        source = file.applied_to(source)
    elif file.reading != ReadOptions():
        notice += " It was made on other files, so its choices under How it was read were not taken."
    dataset = shared_dataset(source, progress)
    description = f"Loaded the recipe {path.name}"
    return Start(dataset, *file.recipe_for(dataset), description, notice, file.roshi_recipe, goes_on=goes_on)


def start_like(reference: Reference, source: Source, progress: Progress = silent) -> Start:
    """Manual labels and filters that the file holds stay."""
    file = work_to_continue(source)[0]
    dataset = shared_dataset(file.applied_to(source) if file else source, part_of(progress, 0, 0.6))
    progress(0.6, f"Learning from {reference.dataset.name}")
    earlier, dropped = recipe_on(dataset, file, keeps_panel=False) if file else (None, ())
    recipe, description = labelled_like(reference, dataset, earlier), f"Labelled like {reference.dataset.name}"
    return Start(dataset, recipe, dropped, description, about_reference(reference, recipe))


def add_samples(earlier: Dataset, recipe: Recipe, source: Source, progress: Progress = silent) -> Start:
    """New work on the open files and further ones. No undo could take a sample out, so its history starts here."""
    dataset = shared_dataset(source, part_of(progress, 0, 0.6))
    progress(0.6, f"Learning from {earlier.name}")
    stored = works_in_files(source.paths[len(earlier.source.paths) :])
    start = _joined(dataset, join_works(dataset, stored, (earlier, recipe)), part_of(progress, 0.8, 1))
    rest = f"“{earlier.name}” stays under Recent work, with its history and the results of its checks."
    return replace(start, notice=f"{start.notice} {rest}", learnt_from=recipe)


def _joined(dataset: Dataset, joined: Joined, progress: Progress) -> Start:
    labels, before = annotate_dataset(dataset, joined.recipe, progress).at_depth(), joined.labels.dropna()
    changed = (before != labels[before.index].astype(object)).sum()
    notice = f"{joined.notice} {changed:,} of the {len(before):,} earlier labels changed."
    return Start(dataset, joined.recipe, description="Joined the samples", notice=notice)


def go_on(recipe: Recipe, source: Source, progress: Progress = silent) -> Start:
    """The open work, on its files as they are now read."""
    dataset = shared_dataset(source, progress)
    return Start(dataset, *fit_recipe(recipe, dataset), goes_on=True)
