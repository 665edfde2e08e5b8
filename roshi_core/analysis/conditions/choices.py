"""Which columns and conditions there are to compare, and the likeliest choice."""

import re
from collections.abc import Iterable, Mapping
from string import ascii_lowercase

import pandas as pd
from natsort import natsorted

from roshi_core.model.colours import CONDITION_COLOURS, colours_for
from roshi_core.model.dataset import Dataset
from roshi_core.model.reading import guess_sample_column
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Comparison
from roshi_core.support.errors import InputError

MAX_CONDITIONS = 20
_CONDITION_COLUMN = re.compile(r"condition|stim|treat|disease|diagnos|genotype|respon|status|group|time", re.IGNORECASE)
_CONTROL_WORDS = {
    "control", "controls", "ctrl", "ctl", "ctr", "healthy", "normal", "untreated", "unstim", "unstimulated",
    "vehicle", "veh", "baseline", "wt", "wildtype", "mock", "sham", "placebo", "dmso", "pbs", "saline", "before",
    "uninfected", "pretreatment", "normoxia",
}  # fmt: skip
_PLAIN_WORDS = {"donor", "donors", "tissue", "adjacent", "group", "sample", "samples", "cells"}
"""Beside a word for a control, these do not make it anything else."""


def groups_of(dataset: Dataset, name: str) -> pd.Categorical:
    """A column as groups with text names, in declared or else natural order. Blank text is no group."""

    def build() -> pd.Categorical:
        groups = pd.Categorical(dataset.column(name).convert_dtypes()).remove_unused_categories()
        names = pd.Index([str(value).strip() for value in groups.categories], dtype=object)
        order = pd.Index(filter(None, dict.fromkeys(names if groups.ordered else natsorted(names))))
        return pd.Categorical.from_codes(order.get_indexer(names), order, groups.ordered).take(
            groups.codes, allow_fill=True
        )

    return dataset.cache.get(("named groups", name), build)


def control_of(dataset: Dataset, column: str) -> str | None:
    """The condition that is plainly the control, if one is.

    That is the only one whose whole name says so, but for words that all conditions share. Failing that, it is the
    first of a declared order, or of a series such as “a, b” or “day 0, day 7”.
    """
    groups = groups_of(dataset, column)
    words = {name: _words(name) for name in groups.categories}
    shared = set.intersection(*words.values()) if words else set()
    for passed_over in (_PLAIN_WORDS, _PLAIN_WORDS | shared):
        named = [name for name, found in words.items() if set() < found - passed_over <= _CONTROL_WORDS]
        if len(named) == 1:
            return named[0]
    rests = {name: " ".join(found - shared) for name, found in words.items()}
    if sorted(rests.values()) == ["post", "pre"]:
        return max(rests, key=rests.__getitem__)
    return next(iter(words), None) if groups.ordered or _is_series(list(rests.values())) else None


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+|\d+(?:\.\d+)?", re.sub("wild.type", "wildtype", name.casefold())))


def _is_series(names: list[str]) -> bool:
    """Letters from a, numbers from 1 without a gap, or any numbers from 0. Of “1%” and “21%”, either may be usual."""
    counted = [str(number) for number in range(1, len(names) + 1)]
    from_zero = names[:1] == ["0"] and all(name.replace(".", "").isdecimal() for name in names[1:])
    return names in (list(ascii_lowercase[: len(names)]), counted) or from_zero


def conditions_of(dataset: Dataset, column: str) -> list[str]:
    """A column's conditions, with a plain control first."""
    found = list(groups_of(dataset, column).categories)
    if len(found) < 2:
        raise InputError(f"“{column}” names fewer than two conditions, so there is nothing to compare.")
    if len(found) > MAX_CONDITIONS:
        raise InputError(
            f"“{column}” has {len(found):,} values, and conditions can be at most {MAX_CONDITIONS}. "
            "Choose the column that puts the samples into a few groups."
        )
    control = control_of(dataset, column)
    return sorted(found, key=lambda name: name != control)


def colours_in_order(dataset: Dataset, recipe: Recipe, column: str, given: Mapping[str, str] = {}) -> dict[str, str]:
    """A column's groups with their colours, as every chart and figure shows them. `given` are colours by name."""
    found, order, comparison = groups_of(dataset, column).categories, recipe.condition_order(column), recipe.comparison
    reference = comparison.reference if comparison and comparison.condition == column else None
    wanted = dict.fromkeys((*order.names, reference, control_of(dataset, column), *found))
    names = [str(name) for name in wanted if name in found]
    by_place = {} if given.keys() & set(names) else dict(zip(names, CONDITION_COLOURS, strict=False))
    return colours_for(names, {**by_place, **given, **dict(order.colours)})


def reference_of(dataset: Dataset, comparison: Comparison) -> str | None:
    """The chosen reference, the only condition besides the chosen one, or a plain control. Else the user must say."""
    found = conditions_of(dataset, comparison.condition)
    for name in (comparison.reference, comparison.case):
        if name is not None and name not in found:
            raise InputError(f"“{comparison.condition}” has no condition “{name}”. It has: {', '.join(found)}.")
    if comparison.reference is not None and comparison.reference == comparison.case:
        raise InputError(f"“{comparison.case}” cannot be compared with itself. Choose two conditions.")
    others, control = [name for name in found if name != comparison.case], control_of(dataset, comparison.condition)
    return comparison.reference or (others[0] if len(others) == 1 else control if control in others else None)


def pairs_of(dataset: Dataset, comparison: Comparison) -> list[Comparison]:
    """The reference with the chosen condition or, if none is chosen, with each of the others."""
    if (reference := reference_of(dataset, comparison)) is None:
        raise InputError(f"Roshi cannot tell which “{comparison.condition}” is the control. Choose it under Compare.")
    cases = [comparison.case] if comparison.case else conditions_of(dataset, comparison.condition)
    return [comparison.replace(reference=reference, case=name) for name in cases if name != reference]


def current_comparison(dataset: Dataset, recipe: Recipe) -> Comparison | None:
    """The recipe's or else the suggested one, without a control or a case that its column lacks."""
    chosen = recipe.comparison
    if chosen is None or not can_be_conditions(dataset, chosen.condition):
        return _suggested_comparison(dataset)
    try:
        reference_of(dataset, chosen)
    except InputError:
        return chosen.replace(reference=None, case=None)
    return chosen


def can_be_conditions(dataset: Dataset, column: str) -> bool:
    return column in dataset.obs and 2 <= len(groups_of(dataset, column).categories) <= MAX_CONDITIONS


def condition_columns(dataset: Dataset, names: Iterable[str], chosen: Comparison | None = None) -> list[str]:
    """Those to offer. An export's results are no conditions, unless one is chosen already."""
    names = (name for name in names if name.split("_")[0] != "roshi" or (chosen and name == chosen.condition))
    return [name for name in names if can_be_conditions(dataset, name)]


def first_comparison(dataset: Dataset, condition: str) -> Comparison:
    """Joined files that name more samples than there are files are pools. Without samples, each condition is one."""
    obs, sample = dataset.obs, dataset.sample_column or condition
    if sample in (dataset.reading.sample_column, "sample_file"):
        within = guess_sample_column(obs.drop(columns=sample).filter(regex="(?i)^(?!library|channel|batch)"))
        sample = within if within and obs[within].nunique() > obs[sample].nunique() else sample
    return Comparison(sample=sample, condition=condition)


def _suggested_comparison(dataset: Dataset) -> Comparison | None:
    """None unless a column is named like a condition."""

    def find() -> tuple[Comparison | None]:
        names = condition_columns(dataset, filter(_CONDITION_COLUMN.search, map(str, dataset.obs)))
        return (first_comparison(dataset, names[0]) if names else None,)

    return dataset.cache.get(("suggested comparison",), find)[0]
