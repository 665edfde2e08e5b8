"""`roshi_core.annotate` and `explain`: the one place where the method touches AnnData."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np
import scipy.sparse as sp
from anndata import AnnData

from roshi_core.analysis.populations.queue import review_columns
from roshi_core.analysis.states.calls import state_problems, state_table
from roshi_core.analysis.verdict import verdict
from roshi_core.embedding.layout import compute_map
from roshi_core.export.slots import add_to_anndata, annotation_in
from roshi_core.methods.markers import explain as retrace
from roshi_core.methods.markers.diagnostics import warnings_of
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.method import method_of
from roshi_core.methods.markers.reasons import Reasons
from roshi_core.model.dataset import Dataset, Source
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Method, ReadOptions, Thresholds
from roshi_core.read.load import dataset_from_anndata
from roshi_core.read.markers.load import StateChoices
from roshi_core.read.recipes.recipe_file import RecipeFile, read_recipe_file
from roshi_core.read.recipes.stored_work import StoredWork, WorksToJoin, continuing, params_in, work_in
from roshi_core.support.errors import InputError, InputWarning
from roshi_core.work.choose_recipe import PanelChoice, choose_recipe, overridden, with_umap
from roshi_core.work.references import reference_from


def annotate(
    adata: AnnData,
    *,
    panel: PanelChoice = None,
    tissue: str | Sequence[str] = (),
    hierarchy: str | PathLike[str] | None = None,
    method: Method | None = None,
    p_value: float | None = None,
    ratio: float | None = None,
    subtype_p_value: float | None = None,
    subtype_ratio: float | None = None,
    recipe: Recipe | str | PathLike[str] | None = None,
    fresh: bool = False,
    like: AnnData | str | PathLike[str] | None = None,
    like_column: str | None = None,
    states: StateChoices = (),
    batch_key: str | None = None,
    neighbors_key: str | None = None,
    umap: bool = False,
    n_neighbors: int | None = None,
    min_dist: float | None = None,
    layer: str | None = None,
    key_added: str = "roshi",
    copy: bool = False,
) -> AnnData | None:
    """Label every cell from the markers of a tree of types.

    Among sibling types the best one wins, unless it fails the p-value threshold (`unknown`) or is too close to the
    second for the ratio threshold (`uncertain`). Winners go on to their subtypes, and stop where none of those wins.
    By default the p-value is the probability that no type fits; under `paper` it is that of the best type's rank test.

    Parameters
    ----------
    adata
        Counts, normalised or log values.
    panel
        A built-in panel's name, a marker file, a dict from names to genes, or a `Panel`. By default, the part of the
        atlas that fits the data.
    tissue
        The tissues whose types are taken from the atlas or from a database. By default they are found from the cells.
    hierarchy
        scROSHI's Major/Subtype table for the lists in `panel`.
    method
        `pooled` (the default) or `paper`, scROSHI exactly as published.
    p_value, ratio, subtype_p_value, subtype_ratio
        The thresholds of the first level, and of all below it. Raising one labels more cells, on weaker evidence.
    recipe
        A recipe from the app. The other options override their parts of it.
    fresh
        Whether to ignore the work in data that the app or the command exported. By default it is continued.
    like, like_column
        Earlier labelled data, or a table of mean profiles, whose names the cells get; and its column of labels, which
        is by default Roshi's own. Cells that are like none of them get a type of the atlas, or `unknown`.
    states
        States to score beside the types and the recipe's own: built-in names, `"all"`, GMT files, or a mapping from
        names to genes. Each writes `obs["roshi_state:NAME"]` (`yes` or `no`) and `obs["roshi_state_score:NAME"]`.
    batch_key
        The column of `obs` whose groups are aligned with Harmony before neighbours are searched.
    neighbors_key
        The `key_added` of `scanpy.pp.neighbors` whose graph is used; by default that in `obsp["distances"]`. A graph
        that does not agree with expression is replaced. `uns[key]["params"]["neighbours"]` says which was used.
    umap, n_neighbors, min_dist
        Any of them asks for a UMAP by umap-learn, in `obsm["X_roshi_umap"]`. By default it takes 15 neighbours and a
        distance of 0.3. No label depends on it.
    layer
        The matrix to use: a layer's name, `X` or `raw`. By default it is chosen by its values, counts first.

    Returns
    -------
    The copy if `copy`, else None. With the default key, these slots are written:
    `obs["roshi"]` (the label), `obs["roshi_major"]`, `obs["roshi_status"]`, `obs["roshi_decided_by"]`,
    `obs["roshi_ontology_id"]`, `obs["roshi_confidence"]`, `obs["roshi_candidates"]` (the best two types of a close
    call), `obs["roshi_population"]` (1 most needs a look), `obs["roshi_alternatives"]` (the ontology ids of that
    population's likeliest names), `obsm["roshi_scores"]` (a column per type; NaN where a cell did not reach it),
    `uns["roshi"]` (`params`, `types`, `diagnostics`, `verdict`), `uns["roshi_colors"]` and `uns["roshi_major_colors"]`.
    """
    if batch_key and neighbors_key:
        raise InputError("batch_key computes new neighbours, and neighbors_key takes yours. Give one of them.")
    source = Source(options=ReadOptions(matrix=layer))
    continued = None if fresh or recipe is not None else _exported_work(adata)
    given = continued or (recipe if isinstance(recipe, Recipe | None) else read_recipe_file(Path(recipe)))
    source = given.applied_to(source) if isinstance(given, RecipeFile) else source
    dataset, tissues = _dataset(adata, source, neighbors_key), [tissue] if isinstance(tissue, str) else tissue or ()
    recipe = choose_recipe(
        dataset,
        recipe=given,
        panel=panel,
        like=reference_from(like, like_column),
        tissues=tissues,
        hierarchy=hierarchy,
        method=method,
        states=states,
    )
    recipe = with_umap(recipe, umap, n_neighbors, min_dist)
    if batch_key or neighbors_key:
        graph = recipe.neighbours.replace(source="computed" if batch_key else "file", batch_column=batch_key)
        recipe = recipe.replace(neighbours=graph)
    chosen, rules = recipe.method_thresholds, recipe.rules
    recipe = recipe.with_method_thresholds(
        first_level=_changed(chosen.first_level, rules.first_level, p_value, ratio),
        subtypes=_changed(chosen.subtypes, rules.subtypes, subtype_p_value, subtype_ratio),
    )
    annotation = annotate_dataset(dataset, recipe)
    doubts = [doubt.message for doubt in verdict(dataset, annotation)]
    for message in (*warnings_of(annotation), *doubts, *state_problems(dataset, recipe)):
        warnings.warn(message, stacklevel=2)

    adata = adata.copy() if copy else adata
    add_to_anndata(adata, annotation, key_added)
    if recipe.umap:
        adata.obsm[f"X_{key_added}_umap"] = compute_map(dataset, recipe.neighbours, recipe.filters, recipe.umap).copy()
    adata.uns[key_added]["verdict"] = doubts
    adata.uns[key_added]["params"] |= {
        "neighbours": method_of(recipe).neighbours_used(dataset, recipe),
        "neighbors_key": neighbors_key or "",
        "continued": continued is not None,
        "read_options": source.options.model_dump_json(),
        "why_this_panel": recipe.panel.why,
    }
    for name, column in state_table(dataset, recipe).join(review_columns(dataset, annotation)).items():
        adata.obs[f"{key_added}_{name}".replace("/", "_")] = column.array
    return adata if copy else None


def explain(adata: AnnData, cell: str | int, *, key: str = "roshi") -> Reasons:
    """Why one cell, given by its name or position, has the label that `annotate` wrote under `key`.

    Print the result for a sentence per level. Its `steps` hold every candidate's score, and the markers of the two
    best. Scores rest on all cells, so `adata` must still have the cells and genes that were annotated.
    """
    recipe, params = annotation_in(adata, key).recipe, adata.uns[key]["params"]
    is_name = isinstance(cell, str)
    found = np.flatnonzero((adata.obs_names if is_name else np.arange(adata.n_obs)) == cell)
    if len(found) != 1:
        raise InputError(f"The data has {len(found) or 'no'} cells {'called' if is_name else 'at position'} “{cell}”.")
    source = Source(options=ReadOptions.model_validate_json(params.get("read_options", "{}")))
    reasons = retrace.explain(_dataset(adata, source, params.get("neighbors_key")), recipe, int(found[0]))
    if reasons.label != (written := adata.obs[key].iloc[found[0]]):
        raise InputError(
            f"This cell's label is “{written}”, but the data as it is now gives “{reasons.label}”. "
            "Cells, genes or labels were changed since: run roshi_core.annotate again."
        )
    return reasons


def _exported_work(adata: AnnData) -> RecipeFile | None:
    """What an earlier call of `annotate` began is not continued, or its options would stick to every later call."""
    latest = [*params_in(adata.uns).values()][-1:]
    if any("neighbors_key" in params and not params.get("continued") for params in latest):
        return None
    try:
        work = work_in(adata.uns, "adata")
    except InputError as error:
        raise InputError(f"{error} Pass fresh=True to label the data without it.") from error
    key, file = work or ("roshi", RecipeFile(data=("adata",), recipe=Recipe(), reading=ReadOptions()))
    by_user = sum(str(way).startswith("manual") for way in adata.obs.get(f"{key}_decided_by", ()))
    if by_user > sum(len(part.cells) for part in file.recipe.decisions_of("user")):  # Exports were concatenated.
        return WorksToJoin(recipe=file.recipe, reading=file.reading, works=(StoredWork(key, file),))
    if work:
        warnings.warn(f"{continuing(file)} Pass fresh=True to start afresh.", InputWarning, stacklevel=3)
    return work and file


def _dataset(adata: AnnData, source: Source, neighbors_key: str | None) -> Dataset:
    dataset = dataset_from_anndata(adata, source)
    if not neighbors_key:
        return dataset
    slot = adata.uns.get(neighbors_key, {}).get("distances_key", f"{neighbors_key}_distances")
    if slot not in adata.obsp:
        raise InputError(f"The data has no neighbours under “{neighbors_key}”: obsp lacks “{slot}”.")
    return replace(dataset, graph=sp.csr_matrix(adata.obsp[slot]))


def _changed(
    chosen: Thresholds | None, default: Thresholds, p_value: float | None, ratio: float | None
) -> Thresholds | None:
    return chosen if p_value is None and ratio is None else overridden(chosen or default, p_value=p_value, ratio=ratio)
