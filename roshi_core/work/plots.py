"""Each `plot_` function draws one of the app's figures from an AnnData that `annotate` has labelled.

It returns the matplotlib figure, and takes these options:

types, depth
    The types to show, in their order; or the level of the tree at which labels are cut back.
key
    The `key_added` of `annotate`.
layer
    The matrix to take expression from, as for `annotate`.
palette
    A colour for some types or groups, by name.
save
    A file to write: .svg or .pdf with editable text, .png, or .csv for the numbers behind the figure.
width, height, font, font_size, dot_scale, colour_scale, numbered, genes_down, group_by, equal_cells
    As on the Figures screen. Sizes are in millimetres.
"""

import warnings
from collections.abc import Mapping, Sequence
from inspect import getdoc
from os import PathLike
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from anndata import AnnData
from matplotlib.colors import to_hex
from matplotlib.figure import Figure as Canvas

from roshi_core.export.figures import make_figure
from roshi_core.export.results import Results
from roshi_core.export.slots import annotation_in
from roshi_core.export.spreadsheets import table_csv
from roshi_core.model.figure import KIND_NAMES, Figure, Kind
from roshi_core.read.load import dataset_from_anndata
from roshi_core.support.atomic import replacing
from roshi_core.support.errors import InputError
from roshi_core.work.choose_recipe import overridden
from roshi_core.work.compare import choose_comparison, pairs_to_test

Names = str | Sequence[str]
_SAVED_AS = ("svg", "pdf", "png", "csv")
_COMPARED_BY = str.split("sample condition reference case pairing covariate covariate_as within min_cells")


def plot_map(
    adata: AnnData,
    *,
    genes: Names = (),
    state: str | None = None,
    column: str | None = None,
    confidence: bool = False,
    split_by: str | None = None,
    basis: str | None = None,
    **options: Any,
) -> Canvas:
    """The map, coloured by label unless `genes`, a `state`, a `column` of `obs` or `confidence` is given.

    `split_by` gives each group of a column its own panel. `basis` names the coordinates in `obsm`; by default they are
    the UMAP or the like, and one is computed if there is none.
    """
    choices = {"gene": len(genes), "state": state, "column": column, "confidence": confidence}
    ways = [way for way, given in choices.items() if given]
    if len(ways) > 1:
        raise InputError("A map is coloured by one of genes, a state, a column or confidence. Give one of them.")
    options |= {"colour_by": [*ways, "label"][0], "state": state, "column": column, "split_by": split_by}
    return _plot(adata, "map", genes=genes, basis=basis, **options)


def plot_dots(adata: AnnData, genes: Names = (), **options: Any) -> Canvas:
    """A dot plot of genes by types: by default, the best markers of every type that has cells."""
    return _plot(adata, "dots", genes=genes, **options)


def plot_heatmap(adata: AnnData, genes: Names = (), **options: Any) -> Canvas:
    """Each gene's mean in each type, with the defaults of `plot_dots`."""
    return _plot(adata, "heatmap", genes=genes, **options)


def plot_violins(adata: AnnData, genes: Names = (), *, split_by: str | None = None, **options: Any) -> Canvas:
    """A row of violins per gene. `split_by` puts the groups of a column side by side."""
    return _plot(adata, "violins", genes=genes, split_by=split_by, **options)


def plot_proportions(adata: AnnData, *, split_by: str | None = None, **options: Any) -> Canvas:
    """A dot per sample for each type, with its test; or, with `split_by`, a stacked bar per group of that column.

    `sample`, `condition`, `reference`, `case`, `pairing`, `covariate`, `covariate_as`, `within` and `min_cells` are
    those of `compare`.
    """
    return _plot(adata, "proportions", split_by=split_by, **options)


def plot_volcano(adata: AnnData, *, genes: Names = (), **options: Any) -> Canvas:
    """Runs the test of genes, and draws a panel per type that names `genes`, or else the clearest changes.

    It takes the options of `compare` that `plot_proportions` takes.
    """
    return _plot(adata, "volcano", genes=genes, **options)


for _function in (plot_map, plot_dots, plot_heatmap, plot_violins, plot_proportions, plot_volcano):
    _function.__doc__ = f"{getdoc(_function)}\n\n{__doc__}"  # So that `help` lists the options that all of them take.


def _plot(
    adata: AnnData,
    kind: Kind,
    *,
    key: str = "roshi",
    layer: str | None = None,
    basis: str | None = None,
    palette: Mapping[str, Any] | None = None,
    save: str | PathLike[str] | None = None,
    **options: Any,
) -> Canvas:
    file_format: Any = Path(save).suffix.lower()[1:] if save else None
    if save and file_format not in _SAVED_AS:
        raise InputError(f"Roshi cannot write “{Path(save).name}”. End the name with one of: {', '.join(_SAVED_AS)}.")
    results = _results(adata, kind, key, layer, basis, options)
    for name in ("genes", "types"):
        given = options.get(name, ())
        options[name] = (given,) if isinstance(given, str) else tuple(given)
    if unknown := [name for name in options["types"] if name not in results.annotation.labels]:
        raise InputError(f"There is no type “{unknown[0]}”. The types are: {', '.join(results.annotation.labels)}.")
    colours = tuple((name, to_hex(colour)) for name, colour in (palette or {}).items())
    figure = overridden(Figure(name=KIND_NAMES[kind], kind=kind), colours=colours, **options)
    drawing = make_figure(results, figure)
    if save:
        with replacing(Path(save)) as draft:
            draft.write_bytes(table_csv(drawing.numbers()) if file_format == "csv" else drawing.render(file_format))
    plt.close(canvas := plt.figure())  # A notebook shows what is returned, and would show an open figure twice.
    if warning := drawing.drawn_on(canvas).warning:
        warnings.warn(warning, stacklevel=3)
    return canvas


def _results(adata: AnnData, kind: Kind, key: str, layer: str | None, basis: str | None, options: dict) -> Results:
    """Takes the comparison's options out of `options`."""
    dataset = dataset_from_anndata(adata, layer=layer)
    annotation = annotation_in(adata, key)
    if kind in ("proportions", "volcano"):
        given = {name: options.pop(name) for name in _COMPARED_BY if name in options}
        recipe = annotation.recipe.replace(comparison=Results(dataset, annotation).comparison)
        if given or recipe.comparison:
            comparison = choose_comparison(recipe, depth=options.get("depth"), **given)
            if given and not options.get("split_by"):
                pairs_to_test(dataset, comparison)
            options["comparison"] = comparison
            annotation = annotation_in(adata, key, comparison=comparison)
    if kind != "map":
        return Results(dataset, annotation)
    if basis is None:
        return Results(dataset, annotation).with_map()
    name = next((name for name in (basis, f"X_{basis}") if name in adata.obsm), None)
    if name is None:
        raise InputError(f"There are no coordinates “{basis}”. obsm has: {', '.join(adata.obsm) or 'none'}.")
    return Results(dataset, annotation, {}, np.asarray(adata.obsm[name], float)[:, :2], name)
