"""Bring a recipe of an earlier release up to date. Recipe files and saved work both pass through here.

A step takes the recipe as a plain mapping, as that release wrote it, and returns it as the next version has it. A
recipe file leaves out what is None and spells out its default thresholds; saved work has None for those.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from roshi_core.model.cell_keys import NOWHERE, is_checked, numbered
from roshi_core.model.dataset import Dataset
from roshi_core.model.decisions import reason_named
from roshi_core.model.method_rules import RULES
from roshi_core.model.recipe import Recipe

Document = dict[str, Any]


_POOLED_DEFAULTS = {
    1: {"first_level": {"p_value": 0.05, "ratio": 0.1}, "subtypes": {"p_value": 0.5, "ratio": 0.8}},
    2: {"first_level": {"p_value": 0.05, "ratio": 0.6}, "subtypes": {"p_value": 0.25, "ratio": 0.7}},
    3: {level: getattr(RULES["pooled"], level).model_dump() for level in ("first_level", "subtypes")},
}


def _carried(tree: Document, old: Document, new: Document) -> Document:
    """The default method's thresholds on another scale. A default stays a default, and stricter stays stricter."""

    def scaled(thresholds: Document | None, level: str) -> Document | None:
        return thresholds and {
            key: float(f"{new[level][key] ** math.sqrt(math.log(value, old[level][key])):.2g}")
            if 0 < value < 1
            else value
            for key, value in thresholds.items()
        }

    branches = [
        branch | {"thresholds": scaled(branch["thresholds"], "subtypes")} for branch in tree.get("branches", [])
    ]
    return {level: scaled(tree.get(level), level) for level in old} | {"branches": branches}


def _from_version_1(recipe: Document) -> Document:
    """Thresholds go to the method that was in use. The other new keys have defaults that mean what version 1 did."""
    recipe, method = dict(recipe), recipe.get("method", "pooled")

    recipe[f"{method}_thresholds"] = {
        "first_level": recipe.pop("first_level_thresholds", None),
        "subtypes": recipe.pop("subtype_thresholds", None),
        "branches": recipe.pop("branch_thresholds", []),
    }
    if method == "pooled":
        recipe["pooled_thresholds"] = _carried(recipe["pooled_thresholds"], _POOLED_DEFAULTS[1], _POOLED_DEFAULTS[2])
    return recipe


def _from_version_2(recipe: Document) -> Document:
    """Manual labels become the user's given labels, but doublets and low-quality cells are set aside."""
    recipe = dict(recipe)
    recipe.pop("open_focus", None)
    recipe["pooled_thresholds"] = _carried(
        recipe.get("pooled_thresholds", {}), _POOLED_DEFAULTS[2], _POOLED_DEFAULTS[3]
    )
    types = {cell_type["name"] for cell_type in recipe.get("panel", {}).get("types", [])}
    recipe["given_labels"], recipe["set_aside"] = [], []
    for manual in recipe.pop("manual_labels", []):
        if manual["label"] not in types and (reason := reason_named(manual["label"])):
            recipe["set_aside"].append({"reason": reason, "cells": manual["cells"]})
        else:
            recipe["given_labels"].append(manual)
    return recipe


_STEPS: tuple[Callable[[Document], Document], ...] = (_from_version_1, _from_version_2)
VERSION = len(_STEPS) + 1
"""Of recipe files and of saved work."""


def migrated(recipe: Document, version: int) -> Document:
    for step in _STEPS[version - 1 :]:
        recipe = step(recipe)
    return recipe


def labels_are_new(method: str, version: int) -> bool:
    """Whether a recipe of this version gives other labels than it did in its own release."""
    return method == "pooled" and version < 3


def with_checked_keys(recipe: Recipe, dataset: Dataset, files: Sequence[str] | None = None) -> Recipe:
    """Version 1 named cells by barcode and position. This step needs the data, to give each its key.

    `files` are the names of those that it was made on; None if it is known to be this very data.
    """
    names = [key for part in recipe.cell_sets for key in part.cells if not is_checked(key)]
    if not names:
        return recipe
    positions = _positions(names, dataset, files)
    keys = iter(dataset.keys_of(positions[positions >= 0]))
    found = zip(names, positions, strict=True)
    return recipe.with_cells_renamed({name: next(keys) if at >= 0 else name + NOWHERE for name, at in found})


def counts_have_changed(dataset: Dataset, version: int) -> bool:
    """Version 1 filtered on sums of normalised values, which are now turned back into counts where they can be."""
    return version == 1 and dataset.reading.kind != dataset.scale


def _positions(names: list[str], dataset: Dataset, files: Sequence[str] | None) -> np.ndarray:
    opened, column = [path.name for path in dataset.source.paths], dataset.reading.sample_column
    if files is None:
        return dataset.find_cells(tuple(names))
    positions = dataset.unique_names.get_indexer(names)
    if column and len(opened) == len(set(opened)) == dataset.obs[column].nunique() and sorted(opened) == sorted(files):
        then = np.array([files.index(name) for name in opened])[dataset.sample_codes]
        positions = numbered(dataset.cell_names, then).get_indexer(names)
    # Other samples share a few barcodes by chance, and hardly ever most of them.
    if np.mean(positions >= 0) <= 0.5:
        return np.full(len(names), -1)
    if max(len(files), len(opened)) > 1 and sorted(opened) != sorted(files):  # Nothing says which sample came first.
        return np.where(dataset.cell_names.duplicated(keep=False)[positions], -1, positions)
    return positions
