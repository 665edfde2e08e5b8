"""An annotation in the slots of an AnnData."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from roshi_core.model.annotation import HOW_GIVEN, STATUS_LABELS, Annotation, DecidedBy
from roshi_core.model.decisions import GivenLabel
from roshi_core.read.matrix.inventory import unique_names
from roshi_core.read.recipes.migrations import VERSION
from roshi_core.read.recipes.stored_work import next_run, work_in
from roshi_core.support.errors import InputError

if TYPE_CHECKING:
    from anndata import AnnData


class Slots(NamedTuple):
    obs: dict[str, Any]
    obsm: dict[str, np.ndarray]
    """With a column for each of `uns[key]["types"]`. Arrays, since CELLxGENE cannot load a file with a table here."""
    uns: dict[str, Any]


@dataclass(frozen=True, eq=False)
class _Stored(Annotation):
    """Without scores, confidence cannot be worked out. It is known only as it was written, for the finest labels."""

    written: np.ndarray = field(kw_only=True)

    def confidence_at(self, depth: int | None = None) -> np.ndarray:
        return self.written if depth is None else np.full(len(self.codes), np.nan, np.float32)

    def chances(self, cell_type: str, cells: np.ndarray) -> np.ndarray:
        return np.where(self.codes[cells] == self.labels.index(cell_type), self.written[cells], np.nan)


def free_key(names: Iterable[str]) -> str:
    """The first of `roshi`, `roshi2` ... that starts none of these names."""
    taken = {found[1] for name in names if (found := re.match(r"(?:X_)?(roshi\d*)(_|$)", str(name)))}
    return next(key for number in count(1) if (key := f"roshi{number if number > 1 else ''}") not in taken)


def annotation_slots(annotation: Annotation, key: str, cells: np.ndarray | slice = slice(None)) -> Slots:
    """The slots that `annotate` lists, for some or all of the cells."""
    recipe, obs, uns = annotation.recipe, {}, {}
    for column, values in annotation.table().items():
        name = key if column == "label" else f"{key}_{column}"
        written = values.array[cells]
        obs[name] = written.remove_unused_categories() if isinstance(written, pd.Categorical) else written
        if column in ("label", "major"):
            uns[f"{name}_colors"] = [annotation.colours[label] for label in obs[name].categories]
    types = [name for name in recipe.panel.names if recipe.panel.is_on(name)]
    scores = np.empty((len(obs[key]), len(types)), np.float32)  # HDF5 would copy one in another order.
    for column, name in enumerate(types):
        scores[:, column] = annotation.score(name)[cells]
    about = {
        "params": {
            "version": version("roshi"),
            "method": recipe.method,
            "panel": recipe.panel.name,
            "recipe": recipe.model_dump_json(),
            "recipe_version": VERSION,
        },
        "types": types,
        "diagnostics": [diagnostic.message for diagnostic in annotation.diagnostics],
    }
    return Slots(obs, {f"{key}_scores": scores}, {**uns, key: about})


def add_to_anndata(adata: AnnData, annotation: Annotation, key: str = "roshi") -> None:
    """The rows of `adata` are the annotation's cells."""
    slots = annotation_slots(annotation, key)
    slots.uns[key]["params"]["run"] = next_run(adata.uns)
    for name, values in slots.obs.items():
        adata.obs[name] = values
    types = unique_names(name.replace("/", "_") for name in slots.uns[key]["types"])  # anndata cannot save a slash.
    adata.obsm[f"{key}_scores"] = pd.DataFrame(slots.obsm[f"{key}_scores"], adata.obs_names, types, copy=False)
    adata.uns.update(slots.uns)


def annotation_in(adata: AnnData, key: str = "roshi", **changes: object) -> Annotation:
    """The labels as `obs` has them now, without scores, and the recipe with these `changes`.

    They may have been edited or cut to some cells since. A label that the recipe lacks is a manual one.
    """
    if key not in adata.obs or not (work := work_in({key: adata.uns.get(key)}, "adata")):
        raise InputError(f"The data has no labels under “{key}”. Run roshi_core.annotate first, or give its key.")
    recipe, cells = work.file.recipe, adata.obs[key].astype("category")
    found = [*map(str, cells.cat.categories), "unknown"]
    new = [GivenLabel(label=name, cells=()) for name in found if name not in (*recipe.tree.names, *STATUS_LABELS)]
    recipe = recipe.replace(given_labels=(*recipe.given_labels, *new), **changes)
    labels = (*recipe.tree.names, *STATUS_LABELS)
    codes = np.array([labels.index(name) for name in found], np.uint16)[cells.cat.codes]
    about = adata.obs.reindex(columns=[f"{key}_decided_by", f"{key}_confidence"])
    ways = pd.Index([way.name for way in DecidedBy]).get_indexer(about.iloc[:, 0]).clip(0).astype(np.uint8)
    written, given = about.iloc[:, 1].to_numpy(np.float32, na_value=np.nan), np.flatnonzero(np.isin(ways, [*HOW_GIVEN]))
    return _Stored(recipe, labels, codes, ways, {}, given_cells=given, given_confidence=written[given], written=written)
