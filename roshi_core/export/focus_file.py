"""A focus as an .h5ad of its own, whose recipe continues the work on its cells."""

from pathlib import Path

import numpy as np

from roshi_core.analysis.focus import cells_in, scope_of
from roshi_core.embedding.layout import compute_map
from roshi_core.export.h5ad import write_h5ad
from roshi_core.export.results import Results
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.decisions import Focus, GivenLabel
from roshi_core.model.recipe import Recipe
from roshi_core.read.recipes.fit_recipe import fit_recipe
from roshi_core.support.progress import Progress, part_of, silent


def write_focus(results: Results, focus: Focus, path: Path, progress: Progress = silent) -> None:
    dataset, annotation = results.dataset, results.annotation
    scope = scope_of(dataset, annotation.recipe, focus)
    coordinates = compute_map(dataset, *scope, annotation.recipe.umap, part_of(progress, 0, 0.3))
    recipe = _recipe_of_focus(dataset, annotation, focus, part_of(progress, 0.3, 0.5))
    cells, report = cells_in(dataset, focus), part_of(progress, 0.5, 1)
    write_h5ad(path, dataset, results.table(), annotation, coordinates, cells=cells, recipe=recipe, progress=report)


def _recipe_of_focus(dataset: Dataset, annotation: Annotation, focus: Focus, progress: Progress) -> Recipe:
    """Markers are judged against all cells, so without the others some cells of a focus would get another type.

    Those keep the type that they have in the whole, as a label from earlier work.
    """
    cells, recipe = np.flatnonzero(cells_in(dataset, focus)), annotation.recipe
    part = dataset.subset(cells)
    keys = dict(zip(dataset.keys_of(cells), part.keys_of(slice(None)), strict=True))
    recipe = recipe.with_cells_renamed(dict.fromkeys(dataset.keys_of(~cells_in(dataset, focus)), "") | keys)
    for outer in recipe.focus_path(recipe.find_focus(focus.key)):
        recipe = recipe.without_focus(outer)
    recipe = fit_recipe(recipe.replace(neighbours=focus.neighbours(recipe.neighbours)), part).recipe
    in_whole = np.asarray(annotation.at_depth())[cells]
    differs = in_whole != np.asarray(annotate_dataset(part, recipe, progress).at_depth())
    for label in recipe.tree.names:
        if (kept := differs & (in_whole == label)).any():
            confidence = np.nan_to_num(annotation.confidence[cells[kept]]).astype(float).round(3).tolist()
            recipe = recipe.with_given_label(
                GivenLabel(label=label, cells=part.keys_of(kept), given_by="earlier_work", confidence=confidence)
            )
    return recipe.with_cells_renamed({in_part: in_dataset for in_dataset, in_part in keys.items()})
