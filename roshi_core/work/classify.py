"""`roshi_core.classify`: the one place where the classifier touches AnnData."""

from collections.abc import Sequence
from importlib.metadata import version
from os import PathLike
from pathlib import Path

from anndata import AnnData

from roshi_core.analysis.immune_cells import classify_immune_cells
from roshi_core.methods.immclassifier.classification import COLOURS, Decision, Rule
from roshi_core.methods.immclassifier.library import BUILTIN_REFERENCES, load_reference, reference_from
from roshi_core.methods.immclassifier.tree import NAMES
from roshi_core.read.load import dataset_from_anndata
from roshi_core.work.choose_recipe import PanelChoice, choose_recipe, overridden


def classify(
    adata: AnnData,
    *,
    references: AnnData | str | PathLike[str] | Sequence[AnnData | str | PathLike[str]] = tuple(BUILTIN_REFERENCES),
    reference_column: str | None = None,
    rule: Rule = "path",
    confidence: float = Decision().confidence,
    panel: PanelChoice = None,
    layer: str | None = None,
    key_added: str = "roshi_classifier",
    copy: bool = False,
) -> AnnData | None:
    """Give immune cells a fine type from labelled references, by a method adapted from ImmClassifier.

    A random forest per reference gives probabilities of that reference's own labels. Ten networks turn them into a
    probability for each node of the immune tree, and the label is as deep on the most probable path as they allow.

    Parameters
    ----------
    adata
        Counts, normalised or log values. A neighbour graph in `obsp["distances"]` is used; otherwise one is computed.
    references
        Labelled datasets, their paths, references saved by the app, or names of built-in ones (the default).
    reference_column
        The references' column of labels: ontology ids or free text. By default `cell_type_ontology_term_id`.
    rule
        `path` (the default) or `paper`, the published entropy rule.
    confidence
        With `path`: the share of its parent's probability that a subtype needs.
    panel
        The marker panel that sets non-immune cells aside. By default, the built-in panel that fits the data.
    layer
        The matrix to use: a layer's name, `X` or `raw`. By default it is chosen by its values, counts first.

    Returns
    -------
    The copy if `copy`, else None. With `key` for `key_added`, these slots are written: `obs[key]` (the label);
    `obs[key + "_major"]`, and likewise `_status`, `_decided_by`, `_ontology_id`, `_confidence`, `_deviation` and
    `_reason`; `obsm[key + "_scores"]` and `obsm[key + "_deviations"]` (the networks' mean and standard deviation;
    NaN for cells set aside); `uns[key]` (`params`, `notes`, and the columns' `types`), `uns[key + "_colors"]`
    and `uns[key + "_major_colors"]`.
    """
    decision = overridden(Decision(), rule=rule, confidence=confidence)
    given = references if isinstance(references, list | tuple) else [references]
    loaded = [
        load_reference(Path(source), reference_column)
        if isinstance(source, str | PathLike)
        else reference_from(dataset_from_anndata(source, name=f"reference {number}"), reference_column)
        for number, source in enumerate(given, 1)
    ]
    dataset = dataset_from_anndata(adata, layer=layer)
    recipe = choose_recipe(dataset, panel=panel)
    result = classify_immune_cells(dataset, recipe, loaded)

    adata = adata.copy() if copy else adata
    for column, values in result.table(decision).items():
        name = key_added if column == "label" else f"{key_added}_{column}"
        adata.obs[name] = values.values
        if column in ("label", "major"):
            adata.uns[f"{name}_colors"] = [COLOURS[label] for label in values.cat.categories]
    adata.obsm[f"{key_added}_scores"] = result.for_all_cells(result.prediction.mean)
    adata.obsm[f"{key_added}_deviations"] = result.for_all_cells(result.prediction.deviation)
    settings = {"version": version("roshi"), "references": list(result.references), "panel": recipe.panel.name}
    adata.uns[key_added] = {
        "params": settings | decision.model_dump(),
        "types": list(NAMES),
        "notes": list(result.notes),
    }
    return adata if copy else None
