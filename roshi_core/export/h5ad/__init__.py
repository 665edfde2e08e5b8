"""The input, whole, with the results added. No matrix of an HDF5 or zarr input is ever held in memory."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from roshi_core.export.h5ad.elements import safe_keys, stacks_in, write_anndata
from roshi_core.export.h5ad.joining import Joined
from roshi_core.export.h5ad.safe_file import safe_file
from roshi_core.export.h5ad.tables import told_apart
from roshi_core.export.slots import annotation_slots, free_key
from roshi_core.export.trust import doubts
from roshi_core.model.annotation import Annotation
from roshi_core.model.cell_keys import checked_keys
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe
from roshi_core.read.recipes.stored_work import next_run
from roshi_core.read.whole_input import WholeSample, whole_samples, without_masks
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, silent


def write_h5ad(
    path: Path,
    dataset: Dataset,
    table: pd.DataFrame,
    annotation: Annotation | None = None,
    coordinates: np.ndarray | None = None,
    embedding: str | None = None,
    *,
    cells: np.ndarray | None = None,
    recipe: Recipe | None = None,
    progress: Progress = silent,
) -> list[str]:
    """Returns notes on what had to be moved or left out, which the file holds too.

    `table` and `coordinates` have a row for every cell of the dataset, and `cells` is true for those to write.
    `embedding` is the input's name for the coordinates, or None if they are computed by Roshi.
    `recipe` continues the work on those cells, and is by default the annotation's.
    Nothing of the input is replaced: if it holds earlier results under `roshi`, these go under `roshi2`.
    """
    cells = np.ones(dataset.n_cells, bool) if cells is None else cells
    progress(0, "Reading the input again")
    with safe_file(path) as (file, check), whole_samples(dataset.source) as samples:
        if not np.array_equal(np.concatenate([sample.obs.index.astype(str) for sample in samples]), dataset.cell_names):
            raise InputError(f"The cells of “{dataset.name}” have changed since it was opened. Open it again.")
        joined = Joined(samples, cells, dataset.source.options.gene_column)
        slots = joined.slots
        key = free_key([*slots["obs"], *dataset.obs, *slots["obsm"], *slots["uns"]])
        _add_results(slots, key, dataset, table, annotation, cells)
        if annotation:
            slots["uns"][key]["params"] |= _work(dataset, recipe or annotation.recipe, samples, slots)
        if coordinates is not None:
            _add_map(slots["obsm"], key, coordinates[cells], embedding)
        _name_cells(slots, key, dataset, cells)
        joined.notes += _cellxgene_obstacles(slots)
        if joined.notes:
            slots["uns"][f"{key}_notes"] = joined.notes
        done, total = 0, sum(stack.n_values for stack in stacks_in(slots))

        def advance(values: int) -> None:
            nonlocal done
            check()
            progress(done / max(total, 1), "Writing the .h5ad file")
            done += values

        write_anndata(file, slots, advance)
    return joined.notes


def _add_results(
    slots: dict[str, Any],
    key: str,
    dataset: Dataset,
    table: pd.DataFrame,
    annotation: Annotation | None,
    cells: np.ndarray,
) -> None:
    # The dataset has further columns: each cell's sample, and what was joined from a table.
    further = [name for name in dataset.obs if name not in slots["obs"]]
    columns = {safe: dataset.obs[name].array[cells] for name, safe in zip(further, safe_keys(further), strict=True)}
    if annotation:
        added = annotation_slots(annotation, key, cells)
        added.uns[key]["verdict"] = doubts(dataset, annotation)
        columns |= added.obs
        slots["obsm"] |= added.obsm
        slots["uns"] |= added.uns
    for name, column in table.items():
        if not (annotation and (name == "label" or name.startswith("p:"))):
            columns.setdefault(f"{key}_{name}".replace("/", "_"), column.array[cells])
    given = slots["obs"]
    both = pd.concat([given.reset_index(drop=True), without_masks(pd.DataFrame(columns))], axis="columns")
    slots["obs"] = both.set_axis(given.index)


def _work(dataset: Dataset, recipe: Recipe, samples: list[WholeSample], slots: dict[str, Any]) -> dict[str, Any]:
    """What continues the work from this file, in which cells and matrices may have other names than in the input."""
    options, first = dataset.source.options, samples[0]
    matrix = next((name for name, matrix in first.matrices.items() if matrix is first.used), None)
    is_written = matrix in slots or (matrix or "").removeprefix("layers/") in slots["layers"]
    options = options.replace(
        matrix=matrix if options.matrix and is_written else None,
        transposed=False if options.transposed is not None else None,
        gene_column=options.gene_column if options.gene_column in slots["var"] else None,
        variant=None,
    )
    if len(samples) > 1 and (slots["obsp"] or any(sample.slots["obsm"] for sample in samples)):
        # The samples' graphs and maps now lie side by side, and would pass for those of all cells.
        recipe = recipe.replace(neighbours=recipe.neighbours.replace(source="computed"))
    recipe = recipe.with_cells_renamed(exported_keys(dataset)) if recipe.cell_sets else recipe
    return {
        "recipe": recipe.model_dump_json(),
        "read_options": options.model_dump_json(),
        "run": next_run(slots["uns"]),
    }


def _cellxgene_obstacles(slots: dict[str, Any]) -> list[str]:
    """An AnnData input may have what CELLxGENE 1.3 cannot load. Changing it would not be keeping it."""
    columns = (*slots["obs"].items(), *slots["var"].items())
    found = [f"the column “{name}”" for name, column in columns if column.dtype.kind in "biu" and column.hasnans]
    found += [f"obsm[“{name}”]" for name, value in slots["obsm"].items() if isinstance(value, pd.DataFrame)]
    note = "CELLxGENE 1.3 loads no tables in obsm, and no whole numbers or true/false with gaps. Kept from the input:"
    return [f"{note} {', '.join(found)}."] if found else []


def _add_map(obsm: dict[str, Any], key: str, coordinates: np.ndarray, embedding: str | None) -> None:
    """CELLxGENE draws only arrays whose names start with `X_`."""
    name = f"X_{(embedding or key + '_umap').removeprefix('X_')}"
    if name == embedding and name in obsm and not isinstance(obsm[name], pd.DataFrame):
        return
    obsm[f"X_{key}_{name[2:]}" if name in obsm else name] = coordinates


def _name_cells(slots: dict[str, Any], key: str, dataset: Dataset, cells: np.ndarray) -> None:
    """Where names repeat and are changed, the original stays in a column."""
    names = slots["obs"].index
    if not dataset.cell_names.is_unique:
        slots["obs"][f"{key}_cell"] = names
        names = _exported_names(dataset)[cells].rename(names.name)
    slots["obs"].index = names
    slots["obsm"] = {k: v.set_axis(names) if isinstance(v, pd.DataFrame) else v for k, v in slots["obsm"].items()}


def _exported_names(dataset: Dataset) -> pd.Index:
    """For names that repeat. CELLxGENE refuses those, so they get their sample's."""
    names, column = dataset.cell_names, dataset.reading.sample_column
    return told_apart(names + "-" + dataset.obs[column].astype(str).to_numpy(object) if column else names)


def exported_keys(dataset: Dataset) -> dict[str, str]:
    """From each cell's key to the one that it has in the export. Empty if the cells keep their names."""
    if dataset.cell_names.is_unique:
        return {}
    keys = checked_keys(_exported_names(dataset), dataset.cell_checks, dataset.sample_codes)
    return dict(zip(dataset.keys_of(slice(None)), keys, strict=True))
