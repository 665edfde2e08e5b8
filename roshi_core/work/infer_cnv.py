"""`roshi_core.infer_cnv`, and the options that it shares with the command."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.metadata import version
from os import PathLike
from typing import TYPE_CHECKING, get_args

from roshi_core.methods.copy_number.check import CALL_COLOURS, CopyNumber, Rule, check_copy_number
from roshi_core.methods.copy_number.normal_cells import (
    WhichAreNormal,
    normal_by_column,
    normal_by_type,
    suspected_cells,
)
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Dataset
from roshi_core.model.layers import counted_cells
from roshi_core.model.recipe import Recipe
from roshi_core.read.load import dataset_from_anndata
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, part_of, silent
from roshi_core.work.choose_recipe import PanelChoice, choose_recipe

if TYPE_CHECKING:
    from anndata import AnnData


def infer_cnv(
    adata: AnnData,
    *,
    panel: PanelChoice = None,
    hierarchy: str | PathLike[str] | None = None,
    recipe: Recipe | None = None,
    normal: str | None = None,
    normal_types: str | Sequence[str] = (),
    sample: str | None = None,
    rule: Rule = "shared",
    paper_filters: bool = False,
    layer: str | None = None,
    key_added: str = "roshi_cnv",
    copy: bool = False,
) -> AnnData | None:
    """Find the cells that carry long gains and losses of their chromosomes.

    Parameters
    ----------
    adata
        Human or mouse counts, normalised or log values, with all genes.
    panel, hierarchy, recipe
        The annotation, as in `annotate`. Its T, NK, B and endothelial cells, monocytes and macrophages are the normal
        cells, as far as they bear each other out. Where they do not, an `InputError` asks which are normal.
    normal
        A true/false column of `obs` with the known normal cells, in place of the annotation's.
    normal_types
        The labels of the cells that are known to be normal, in place of those six.
    sample
        The column of `obs` that names each cell's sample. By default, the one that is named like samples or patients.
        An empty name makes all cells one sample.
    rule
        `shared` calls cells by the long changes that groups of them share. `paper` is scROSHI's Ward-tree rule.
    paper_filters
        Leave out cells with under 700 genes, under 1,500 counts or over 35% mitochondrial counts, and genes with a
        mean count of at most 0.1.
    layer
        The matrix to use: a layer's name, `X` or `raw`. By default it is chosen by its values, counts first.

    Returns
    -------
    The copy if `copy`, else None. With the default key, these slots are written: `obs["roshi_cnv_score"]`,
    `obs["roshi_cnv_status"]`, `obs["roshi_cnv_clone"]`, `obsm["X_roshi_cnv"]` (the profiles),
    `uns["roshi_cnv"]` (`params`, `notes`, the clones' `changes`, and `chr_pos` for infercnvpy's plots) and
    `uns["roshi_cnv_status_colors"]`.
    """
    dataset = dataset_from_anndata(adata, layer=layer)
    recipe = choose_recipe(dataset, recipe=recipe, panel=panel, hierarchy=hierarchy)
    sample = dataset.sample_column if sample is None else sample
    types = [normal_types] if isinstance(normal_types, str) else list(normal_types)
    try:
        result = check_with_options(dataset, recipe, normal, types, sample, rule, paper_filters)
    except WhichAreNormal as question:
        raise InputError(f"{question} Name the normal types in normal_types, or give a column in normal.") from None
    adata = adata.copy() if copy else adata
    for name, column in result.table.items():
        adata.obs[key_added + name.removeprefix("cnv")] = column.array
    adata.obsm[f"X_{key_added}"] = result.profiles.astype("float32")
    params = {"version": version("roshi"), "rule": rule, "panel": recipe.panel.name, "paper_filters": paper_filters}
    adata.uns[key_added] = {
        "params": params | {"normal": normal or "", "normal_types": types, "sample": sample or ""},
        "notes": list(result.notes),
        "changes": result.clones.to_dict("list"),
        "chr_pos": {f"chr{number}": rows[0] for number, rows in result.windows.groupby("chromosome").indices.items()},
    }
    adata.uns[f"{key_added}_status_colors"] = list(CALL_COLOURS.values())
    return adata if copy else None


def check_with_options(
    dataset: Dataset,
    recipe: Recipe,
    normal: str | None,
    normal_types: Sequence[str],
    sample: str | None,
    rule: Rule,
    paper_filters: bool,
    progress: Progress = silent,
) -> CopyNumber:
    """Annotates the cells only if the normal cells or the rule need it."""
    if rule not in get_args(Rule):
        raise InputError(f"There is no rule “{rule}”. Choose shared or paper.")
    if normal is not None and normal_types:
        raise InputError("Give the normal cells either as a column or as types, not both.")
    samples = dataset.column(sample) if sample else None
    normal_cells = None if normal is None else normal_by_column(dataset.column(normal))
    malignant = None
    if normal_cells is None or rule == "paper":
        annotation = annotate_dataset(dataset, recipe, part_of(progress, 0, 0.3))
        malignant, progress = suspected_cells(annotation), part_of(progress, 0.3, 1)
        if normal_cells is None:
            normal_cells = normal_by_type(annotation, normal_types or None, rule)
    return check_copy_number(
        dataset,
        normal_cells,
        samples=samples,
        rule=rule,
        malignant=malignant,
        use_paper_filters=paper_filters,
        kept=counted_cells(dataset, recipe),
        progress=progress,
    )
