"""The work that an annotated AnnData holds: its recipe, among the `params` of `uns["roshi"]`."""

import json
import warnings
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import h5py

from roshi_core.model.dataset import Source
from roshi_core.model.recipe import Recipe
from roshi_core.read.locate.find_samples import samples_of
from roshi_core.read.matrix.formats.columns import is_group, texts
from roshi_core.read.recipes.migrations import labels_are_new
from roshi_core.read.recipes.recipe_file import RecipeFile, checked_recipe_file, read_recipe_file
from roshi_core.read.streams import reading_errors
from roshi_core.support.errors import InputError, InputWarning


class StoredWork(NamedTuple):
    key: str
    """The name of its column of labels, and of its entry in `uns`."""
    file: RecipeFile


class WorksToJoin(RecipeFile):
    """The works in several samples. Until the data is read and they can be joined, the first stands for all."""

    works: tuple[StoredWork, ...]


def params_in(uns: Any) -> dict[str, Mapping[str, Any]]:
    """The `params` of each annotation by its key, with the latest last. `uns` is in memory or in an open file."""
    found = {}
    for key in uns:
        params = entry.get("params") if isinstance(entry := uns.get(key), Mapping) else None
        if isinstance(params, Mapping) and "recipe" in params and "method" in params:
            found[key] = params
    return {key: found[key] for key in sorted(found, key=lambda key: (_run(found[key]), len(key), key))}


def next_run(uns: Any) -> int:
    """The number that marks a new annotation as later than those in `uns`."""
    return max(map(_run, params_in(uns).values()), default=0) + 1


def work_in(uns: Any, name: str) -> StoredWork | None:
    """The latest annotation's recipe. `name` is the data's, for messages."""
    if not (found := params_in(uns)):
        return None
    key, params = found.popitem()
    try:
        recipe, reading = (json.loads(_text(params.get(slot, "{}"))) for slot in ("recipe", "read_options"))
        # Releases before 0.3.0 did not state the version.
        version = int(_text(params.get("recipe_version", "")) or (1 if "first_level_thresholds" in recipe else 2))
    except (ValueError, TypeError) as error:
        raise InputError(f"The recipe in “{name}” is damaged.") from error
    document = {"roshi_recipe": version, "data": [name], "recipe": recipe, "reading": reading}
    return StoredWork(key, checked_recipe_file(document, name))


def work_in_file(path: Path) -> StoredWork | None:
    """None for any file but an .h5ad that Roshi annotated. Faults of the file are left for its reader to report."""
    with ExitStack() as stack:
        try:
            is_packed = _may_pack_h5ad(path)
            [inner] = [s.path for s in stack.enter_context(samples_of(Source((path,))))] if is_packed else [path]
            file = stack.enter_context(h5py.File(inner, "r", locking="best-effort"))
        except (OSError, ValueError, zipfile.BadZipFile):
            return None
        with reading_errors(path.name):
            return work_in(file["uns"], path.name) if is_group(file.get("uns")) else None


def _may_pack_h5ad(path: Path) -> bool:
    """Exports are zipped to be sent. No other archive is worth unpacking twice."""
    if not zipfile.is_zipfile(path):
        return ".h5ad." in path.name.lower()
    with zipfile.ZipFile(path) as archive:
        return any(name.lower().endswith(".h5ad") for name in archive.namelist())


def works_in_files(paths: Iterable[Path]) -> tuple[StoredWork, ...]:
    return tuple(filter(None, map(work_in_file, dict.fromkeys(paths))))


def work_to_continue(source: Source) -> tuple[RecipeFile | None, str]:
    """The work that the source holds, and a sentence for the user. The sentence is empty if there is no work."""
    if not (works := works_in_files(source.paths)):
        return None, ""
    if len(source.paths) == 1:
        return works[0].file, continuing(works[0].file)
    is_read_alike = [work.file.reading for work in works] == [works[0].file.reading] * len(source.paths)
    reading = works[0].file.reading if is_read_alike else source.options
    return WorksToJoin(recipe=works[0].file.recipe, reading=reading, works=works), "The samples' work is continued."


def manual_labels(recipe: Recipe) -> str:
    """How many there are, in words. It is empty if there are none."""
    count = len({cell for given in recipe.given_labels if given.given_by == "user" for cell in given.cells})
    return f"{count:,} manually labelled cell{'s' * (count > 1)}" * bool(count)


def continuing(file: RecipeFile) -> str:
    """The sentence that tells the user which work goes on."""
    kept = " and ".join(filter(None, (f"its panel “{file.recipe.panel.name}”", manual_labels(file.recipe))))
    return f"Continuing the work in “{file.data[0]}”, with {kept}."


def recipe_and_source(path: Path | None, source: Source, *, fresh: bool = False) -> tuple[RecipeFile | None, Source]:
    """The recipe in this file or else, unless `fresh`, the one in the data; and the source as that recipe reads it."""
    file = read_recipe_file(path) if path else None
    if not file and not fresh:
        try:
            file, sentence = work_to_continue(source)
        except InputError as error:
            raise InputError(f"{error} Add --fresh to label the data without it.") from error
        if file and labels_are_new(file.recipe.method, file.roshi_recipe):
            sentence += " It comes from an earlier release, so some labels may differ from those in the file."
        if sentence:
            warnings.warn(sentence + " Add --fresh to start afresh." * bool(file), InputWarning, stacklevel=2)
    return file, file.applied_to(source) if file else source


def _run(params: Mapping[str, Any]) -> int:
    number = _text(params.get("run", ""))
    return int(number) if number.isdecimal() else 0


def _text(value: Any) -> str:
    return "".join(texts(value))
