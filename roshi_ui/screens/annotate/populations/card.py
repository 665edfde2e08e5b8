"""What the card says about some cells, as flow.js draws it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from roshi_core.analysis.populations.mixed import mixed_lineages
from roshi_core.analysis.populations.names import best_names
from roshi_core.analysis.populations.overview import Overview, common_label
from roshi_core.analysis.populations.portrait import Portrait, portrait_of
from roshi_core.analysis.states.calls import call_states
from roshi_core.model.annotation import STATUS_LABELS, DecidedBy
from roshi_core.model.colours import colours_for
from roshi_core.model.label_groups import label_name
from roshi_core.model.labelling import replaced_labels
from roshi_core.statistics.moments import mask_key
from roshi_ui.screens.annotate.populations.dot_plot import dots
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted

LEAST_SHARE_OF_A_STATE = 0.25


def describe_cells(workspace: Workspace, overview: Overview, cells: np.ndarray, genes: list[int]) -> dict[str, Any]:
    """`genes` are the columns of the user's own, which get a dot plot under the cells' top genes."""
    dataset, annotation = workspace.dataset, workspace.annotation
    kept = cells & annotation.cells_under(None)
    aside = cells & ~kept & (annotation.decided_by != DecidedBy.quality_filter)
    described = kept if kept.any() else cells
    portrait = portrait_of(dataset, annotation, overview, described)
    groups = {"These cells": portrait.levels}
    if portrait.nearest:
        groups[f"Nearest: {portrait.relatives[0].name}"] = portrait.nearest
    groups["All others"] = portrait.rest
    names = {label: label_name(annotation, label) for label in portrait.labels.index}
    colours = {name: annotation.colours[label] for label, name in names.items()}
    return {
        "key": mask_key(cells),
        "cells": int(cells.sum()),
        "kept": int(kept.sum()),
        "aside": int(aside.sum()),
        "labels": _parts(portrait.labels.rename(names), colours),
        "samples": _parts(portrait.samples, colours_for(sorted(portrait.samples.index), {})),
        "facts": _facts(workspace, portrait, described),
        "mixed": mixed_lineages(dataset, workspace.recipe, kept) or None,
        "damaged": portrait.looks_damaged,
        "notes": _notes(workspace, portrait, kept),
        "topGenes": dots(dataset, portrait.genes, groups),
        "yourGenes": dots(dataset, genes, groups),
        "relatives": [int(relative.cells[0]) for relative in portrait.relatives],
        **(_names(workspace, kept) if kept.any() else {"names": []}),
    }


def _names(workspace: Workspace, cells: np.ndarray) -> dict[str, Any]:
    """The model's best names, and then the label that most of the cells have, if it is another."""
    naming = best_names(workspace.dataset, workspace.recipe, cells)
    names: list[dict[str, Any]] = [
        {
            "name": best.name,
            "term": best.ontology_id,
            "probability": float(best.probability),
            "for": list(best.genes_for),
            "against": list(best.genes_against),
            "isNew": not best.in_panel,
            "isSubtype": best.parent == naming.names[0].name,
        }
        for best in naming.names
    ]
    label = common_label(workspace.annotation, cells)
    if label not in (*STATUS_LABELS, *(best.name for best in naming.names)):
        names.append({"name": label})
    return {"names": names, "nothingFits": float(naming.nothing_fits)}


def _parts(shares: pd.Series, colours: Mapping[str, str]) -> list[tuple[str, float, str]]:
    return [(str(name), share, colours[str(name)]) for name, share in shares.items()]


def _facts(workspace: Workspace, portrait: Portrait, cells: np.ndarray) -> dict[str, str]:
    here, usual = portrait.quality, portrait.usual_quality
    quality = [f"{here['genes']:,.0f} genes (usually {usual['genes']:,.0f})"]
    if workspace.dataset.scale == "counts":
        quality.append(f"{here['counts']:,.0f} counts ({usual['counts']:,.0f})")
    if here["mitochondrial_share"] or usual["mitochondrial_share"]:
        quality.append(f"{here['mitochondrial_share']:.0%} mitochondrial ({usual['mitochondrial_share']:.0%})")
    if doublets := workspace.result("doublets"):
        quality.append(f"{(doublets.table['doublet_status'][cells] == 'doublet').mean():.0%} doublets by Scrublet")
    shares = {name: call.cells[cells].mean() for name, call in call_states(workspace.dataset, workspace.recipe).items()}
    states = [f"{share:.0%} {name}" for name, share in shares.items() if share >= LEAST_SHARE_OF_A_STATE]
    return {fact: ", ".join(parts) for fact, parts in {"Quality": quality, "States": states}.items() if parts}


def _notes(workspace: Workspace, portrait: Portrait, cells: np.ndarray) -> list[str]:
    notes = ["These cells look damaged: see their quality."] * portrait.looks_damaged
    if len(portrait.lineages) > 1:
        notes.append(f"They hold several lineages: {', '.join(portrait.lineages)}. Split them before you name them.")
    if portrait.scattered:
        labels = " and ".join(f"“{label}”" for label in portrait.scattered)
        notes.append(f"Cells called {labels} are scattered among these: often a sign of a type that the panel lacks.")
    replaced = replaced_labels(workspace.annotation, cells)
    if replaced and list(replaced.values()) != [cells.sum()]:
        labels = ", ".join(f"{count:,} {name}" for name, count in replaced.items())
        notes.append(f"A name replaces your own labels of {counted(sum(replaced.values()), 'cell')}: {labels}.")
    return notes
