"""Open what may serve as a reference: a file, an AnnData in memory or an entry of Recent work."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import h5py
import pandas as pd

from roshi_core.analysis.references.reference import LabelledData, Reference
from roshi_core.model.dataset import Dataset, Source
from roshi_core.read.load import dataset_from_anndata
from roshi_core.read.matrix.formats.columns import is_group, texts
from roshi_core.read.recipes.fit_recipe import fit_recipe
from roshi_core.read.recipes.migrations import with_checked_keys
from roshi_core.read.recipes.recipe_file import is_recipe_file
from roshi_core.read.recipes.stored_work import StoredWork, work_in, work_in_file
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, silent
from roshi_core.work.open_datasets import shared_dataset
from roshi_core.work.saved.work import SavedWork

if TYPE_CHECKING:
    from anndata import AnnData


def labelled_data(
    chosen: SavedWork | tuple[Path, ...] | str | PathLike[str] | AnnData, progress: Progress = silent
) -> LabelledData:
    if isinstance(chosen, SavedWork):
        dataset = shared_dataset(chosen.source, progress)
        return LabelledData(dataset, fit_recipe(with_checked_keys(chosen.recipe, dataset), dataset).recipe)
    if isinstance(chosen, tuple | str | PathLike):
        return _of_files(chosen if isinstance(chosen, tuple) else (Path(chosen),), progress)
    work = work_in(chosen.uns, "the reference")
    source = work.file.applied_to(Source()) if work else None
    return _with_work(dataset_from_anndata(chosen, source, "the reference"), work, chosen.uns)


def reference_from(
    like: str | PathLike[str] | AnnData | None, column: str | None, progress: Progress = silent
) -> Reference | None:
    """The reference that the options of the command, or of `annotate`, name."""
    if like is None and column is not None:
        raise InputError(f"The column “{column}” must be one of a reference. Give that too, with --like or like=.")
    return None if like is None else labelled_data(like, progress).reference(column)


def _of_files(paths: tuple[Path, ...], progress: Progress) -> LabelledData:
    if is_recipe_file(paths[0]):
        raise InputError(
            f"“{paths[0].name}” holds no cells to learn from. Give the .h5ad that Roshi exported, "
            "or use this file as a recipe."
        )
    work = work_in_file(paths[0]) if len(paths) == 1 else None
    dataset = shared_dataset(work.file.applied_to(Source(paths)) if work else Source(paths), progress)
    with suppress(OSError), h5py.File(paths[0], "r", locking="best-effort") as file:
        return _with_work(dataset, work, file["uns"] if len(paths) == 1 and is_group(file.get("uns")) else {})
    return _with_work(dataset, work, {})


def _with_work(dataset: Dataset, work: StoredWork | None, uns: Mapping[str, Any]) -> LabelledData:
    colours = {str(name): _colours(column, uns.get(f"{name}_colors")) for name, column in dataset.obs.items()}
    if work is None:
        return LabelledData(dataset, colours=colours)
    return LabelledData(dataset, work.file.recipe, work.key, colours)


def _colours(column: pd.Series, stored: Any) -> dict[str, str]:
    """scanpy keeps a colour for each of a column's categories, in their order."""
    if stored is None or is_group(stored) or not isinstance(column.dtype, pd.CategoricalDtype):
        return {}
    colours, names = texts(stored), column.cat.categories
    pairs = zip(names.astype(str).str.strip(), colours, strict=True) if len(colours) == len(names) else ()
    return {name: colour[:7] for name, colour in pairs if re.match("#[0-9a-fA-F]{6}", colour)}
