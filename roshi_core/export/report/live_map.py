"""The cells of the report's map, in a form that stays small."""

import base64
from typing import Any

import numpy as np
import pandas as pd

from roshi_core.analysis.conditions.choices import colours_in_order, groups_of
from roshi_core.analysis.workbench.clusters import as_groups
from roshi_core.export.figures.maps import in_unit_square
from roshi_core.export.figures.names import densest
from roshi_core.export.results import Results
from roshi_core.export.trust import CONFIDENCE_STEPS, confidence_steps
from roshi_core.model.colours import colours_for
from roshi_core.model.label_groups import label_groups, labels_down_to

MAX_CELLS = 100_000
"""Of more, a random share is shown, with at least `RARE` cells of each label."""
RARE = 200
MAX_NAMED_CELLS = 30_000
FEWEST_TO_NAME = 12
"""The name of fewer cells would seem to be that of the cells around them."""
MAX_GROUPINGS = 12


def map_data(results: Results) -> dict[str, Any] | None:
    """Arrays are 16-bit numbers in base 64. A layer's code 0 is no value."""
    dataset, annotation = results.dataset, results.annotation
    if results.coordinates is None:
        return None
    placed = np.flatnonzero(np.isfinite(results.coordinates).all(axis=1) & annotation.cells_under(None))
    if not len(placed):
        return None
    cells = np.random.default_rng(0).permutation(placed)
    is_early_of_label = pd.Series(cells).groupby(annotation.codes[cells]).cumcount().to_numpy() < RARE
    cells = cells[(np.arange(len(cells)) < MAX_CELLS) | is_early_of_label]
    points = np.clip(in_unit_square(results.coordinates[cells].astype(float)), 0, 1)

    def layer(name: str, groups: pd.Categorical, colours: dict[str, str], named: bool = False) -> dict[str, Any]:
        codes, counts = groups.codes[cells], groups[placed].value_counts()
        entries = [{"name": str(group), "colour": colours[group], "cells": int(n)} for group, n in counts.items()]
        for code, entry in enumerate(entries if named else ()):
            if len(members := points[codes == code][:300]) >= FEWEST_TO_NAME:
                entry["place"] = densest(members).round(4).tolist()
        return {"name": name, "codes": _packed(codes + 1), "groups": entries}

    layers = []
    for name, depth in (("Label", None), ("First level", 1)):
        groups = label_groups(annotation, labels_down_to(annotation, depth))
        layers.append(layer(name, groups.cells, groups.colours, named=True))
    layers.append(layer("Confidence", confidence_steps(annotation.table()), CONFIDENCE_STEPS))
    columns = (dataset.sample_column, results.comparison.condition if results.comparison else None)
    for column in dict.fromkeys(columns):
        if column and column in dataset.obs and as_groups(dataset.obs[column]) is not None:
            colours = colours_in_order(dataset, annotation.recipe, column)
            layers.append(layer(column, groups_of(dataset, column).set_categories(list(colours)), colours))
    hovered = len(layers)
    for name, found in list(results.groupings().items())[:MAX_GROUPINGS]:
        layers.append(layer(name, found, colours_for(found.categories, annotation.colours)))
    return {
        "x": _packed(points[:, 0] * 65535),
        "y": _packed(points[:, 1] * 65535),
        "labels": _packed(annotation.codes[cells]),
        "paths": [[annotation.labels.index(step) for step in annotation.path(label)] for label in annotation.labels],
        "names": dataset.cell_names[cells].tolist() if len(cells) <= MAX_NAMED_CELLS else None,
        "layers": layers,
        "hovered": [0, *range(2, hovered)],
        "shown": len(cells),
        "placed": len(placed),
    }


def _packed(values: np.ndarray) -> str:
    return base64.b64encode(values.astype("<u2").tobytes()).decode()
