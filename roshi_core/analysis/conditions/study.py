"""The samples of a comparison, the cells and types in them, and the linear model that follows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from roshi_core.analysis.conditions.choices import groups_of, pairs_of
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.label_groups import label_name
from roshi_core.model.settings import Comparison, CovariateAs
from roshi_core.support.crosstab import crosstab
from roshi_core.support.errors import InputError
from roshi_core.support.words import few

MIN_SAMPLES = 2
MAX_SAMPLES = 2000
MAX_TYPES = 500


@dataclass(frozen=True, eq=False)
class Study:
    comparison: Comparison
    reference: str
    case: str
    samples: pd.DataFrame
    """A row per sample and condition, the reference's first: `sample`, `condition`, `cells`, and `pair` and
    `covariate` if the model has them."""
    sample_of_cell: np.ndarray
    """Per cell: its row in `samples`, or -1 if it takes no part."""
    types: pd.Categorical
    """Per cell. The categories are those that some cell of a sample has."""
    left_out: tuple[str, ...]
    """Sentences on the cells and samples that take no part."""
    covariate_as: CovariateAs | None = None
    """How the covariate enters the model, if it holds numbers."""

    @cached_property
    def counts(self) -> pd.DataFrame:
        """Samples by types: the number of cells."""
        return crosstab(pd.Categorical.from_codes(self.sample_of_cell, self.samples.index), self.types)

    def model(self, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        """The design matrix of these samples, of full rank, with the condition last. Raises if no test is valid."""
        samples = self.samples.iloc[rows]
        for condition in (self.reference, self.case):
            if (found := int((samples["condition"] == condition).sum())) < MIN_SAMPLES:
                raise InputError(
                    f"“{condition}” has {'only one sample' if found else 'no sample'} with at least "
                    f"{self.comparison.min_cells:,} cells, and a test needs {MIN_SAMPLES} in each condition. Cells of "
                    "one sample are not replicates: they cannot tell the condition from chance differences between "
                    "samples."
                )
        design, _ = _allowing_for(samples)
        is_case = (samples["condition"] == self.case).to_numpy(float)
        allowed_for = " and ".join(f"“{name}”" for name in self.allowed_for.values())
        if not _adds_to(design, is_case):
            raise InputError(
                f"The condition cannot be told apart from {allowed_for}: no group of it has samples of both conditions."
            )
        if len(samples) <= design.shape[1] + 1:
            raise InputError(f"After allowing for {allowed_for}, no samples are left over to measure chance by.")
        return np.column_stack([design, is_case])

    @property
    def allowed_for(self) -> dict[str, str]:
        """The columns that the model holds besides the condition, by their roles: `pair` and `covariate`."""
        chosen = {"pair": self.comparison.pairing, "covariate": self.comparison.covariate}
        used = _allowing_for(self.samples)[1]
        return {role: str(name) for role, name in chosen.items() if role in used}

    @property
    def covariate_form(self) -> str:
        """“as a trend” or “as 3 groups”. Empty where there is no choice: for text, and for only two numbers."""
        if self.covariate_as is None or (count := self.samples["covariate"].nunique()) <= 2:
            return ""
        return "as a trend" if self.covariate_as == "trend" else f"as {count:,} groups"

    @property
    def may_be_paired(self) -> bool:
        """Whether an unpaired test has samples of one name in both conditions: one donor, or animals numbered alike."""
        return self.comparison.pairing is None and bool(self.samples["sample"].duplicated().any())

    @property
    def notes(self) -> list[str]:
        """What the user should know of the samples and the model."""
        notes, samples, comparison = list(self.left_out), self.samples, self.comparison
        if self.may_be_paired:
            notes.append(
                f"The test is not paired, though both conditions have the same names in “{comparison.sample}”."
            )
        if "pair" in samples and (single := (samples.groupby("pair")["condition"].transform("nunique") < 2).sum()):
            notes.append(f"Samples without a partner in the other condition say nothing about the change: {single:,}.")
        if "covariate" in samples and "covariate" not in self.allowed_for:
            where = "within any pair" if "pair" in samples else "between these samples"
            notes.append(f"The model leaves out “{comparison.covariate}”, which does not differ {where}.")
        elif self.covariate_form:
            notes.append(f"The numbers of “{comparison.covariate}” are allowed for {self.covariate_form}.")
        return notes

    @property
    def problem(self) -> str | None:
        """Why no test is valid."""
        try:
            self.model()
        except InputError as error:
            return str(error)
        return None


def compared(studies: Sequence[Study], limit: str = "") -> str:
    """Which samples were compared and how, as part of a sentence for a paper's methods."""

    def pair(study: Study) -> str:
        sizes, columns = study.samples["condition"].value_counts(), study.allowed_for
        sides = (f"“{name}” ({limit}{sizes.get(name, 0):,} samples)" for name in (study.case, study.reference))
        pairing = f"paired by “{columns['pair']}”" if "pair" in columns else "unpaired"
        covariate = f" and allowing for “{columns['covariate']}”" if "covariate" in columns else ""
        covariate += f" {study.covariate_form}" if covariate and study.covariate_form else ""
        return f"between {' and '.join(sides)}, {pairing}{covariate},"

    return " and separately ".join(map(pair, studies))


def _allowing_for(samples: pd.DataFrame) -> tuple[np.ndarray, set[str]]:
    """The design matrix without the condition, and the roles that add a column to it."""
    design, roles = np.ones((len(samples), 1)), set()
    for role, values in samples.filter(["pair", "covariate"]).items():
        is_trend = pd.api.types.is_float_dtype(values)
        columns = [(values - values.mean()) / (values.std() or 1)] if is_trend else pd.get_dummies(values).T.values
        for column in columns:
            if _adds_to(design, column):
                design = np.column_stack([design, column])
                roles.add(str(role))
    return design, roles


def _adds_to(design: np.ndarray, column: np.ndarray) -> bool:
    column = np.asarray(column, float)
    return bool(np.abs(column - design @ np.linalg.lstsq(design, column)[0]).max(initial=0) > 1e-8)


def study_of(dataset: Dataset, comparison: Comparison, annotation: Annotation | None) -> Study:
    """`annotation` gives the types and the filters. It may be None if the comparison takes `labels` from a column."""
    comparison = pairs_of(dataset, comparison)[0]
    reference, case = str(comparison.reference), str(comparison.case)
    types = _types(dataset, comparison, annotation)
    names = groups_of(dataset, comparison.sample)
    conditions = groups_of(dataset, comparison.condition).set_categories([reference, case])
    if len(names.categories) > MAX_SAMPLES:
        raise InputError(
            f"“{comparison.sample}” has {len(names.categories):,} values, and samples can be at most "
            f"{MAX_SAMPLES:,}. Choose the column that names the donor, animal or culture of each cell."
        )
    taking_part = conditions.notna() & types.notna()
    unnamed = {
        comparison.sample: np.count_nonzero(taking_part & names.isna()),
        comparison.condition: np.count_nonzero(types.notna() & groups_of(dataset, comparison.condition).isna()),
    }
    notes = [f"Left out, as they have no “{column}”: {cells:,} cells." for column, cells in unnamed.items() if cells]
    taking_part &= names.notna()
    width = len(names.categories)
    units = np.where(taking_part, conditions.codes.astype(int) * width + names.codes, -1)
    found, sizes = np.unique(units[taking_part], return_counts=True)
    samples = pd.DataFrame(
        {"sample": names.categories[found % width], "condition": conditions.categories[found // width], "cells": sizes},
        index=found,
    )

    def leave_out(rows: pd.Series, reason: str) -> pd.DataFrame:
        if rows.any():
            notes.append(f"Left out, as they {reason}: {few(samples['sample'][rows].unique())}.")
        return samples[~rows].copy()

    samples = leave_out(samples["cells"] < comparison.min_cells, f"have fewer than {comparison.min_cells:,} cells")
    way = covariate_as(dataset, comparison)
    for role, column in (("pair", comparison.pairing), ("covariate", comparison.covariate)):
        if column is not None:
            as_trend = role == "covariate" and way == "trend"
            samples[role] = _per_sample(dataset, column, units, samples, as_trend)
            samples = leave_out(samples[role].isna(), f"have no “{column}”")
    sample_of_cell = samples.index.get_indexer(units)
    types = types.set_categories(types[sample_of_cell >= 0].remove_unused_categories().categories)
    return Study(comparison, reference, case, samples.reset_index(drop=True), sample_of_cell, types, (*notes,), way)


def covariate_as(dataset: Dataset, comparison: Comparison) -> CovariateAs | None:
    """How a covariate of numbers enters the model: as the user chose, or else by its values. None for any other.

    Whole numbers name groups if they count up, as batches do, or if samples share them. Groups are the safe reading:
    they allow for a trend too, whereas a trend leaves most of a batch effect in.
    """
    if comparison.covariate is None:
        return None
    column = dataset.column(comparison.covariate)
    if not pd.api.types.is_numeric_dtype(column) or pd.api.types.is_bool_dtype(column):
        return None
    if comparison.covariate_as:
        return comparison.covariate_as
    values = np.sort(column.dropna().unique().astype(float))
    values = values[np.isfinite(values)]
    are_shared = 2 * len(values) <= len(groups_of(dataset, comparison.sample).categories)
    return "groups" if not (values % 1).any() and (are_shared or (np.diff(values) == 1).all()) else "trend"


def _per_sample(dataset: Dataset, name: str, units: np.ndarray, samples: pd.DataFrame, as_trend: bool) -> pd.Series:
    if as_trend:
        values = pd.Series(dataset.column(name).to_numpy(float, na_value=np.nan)).replace([np.inf, -np.inf], np.nan)
    else:
        values = pd.Series(groups_of(dataset, name)).astype(object)
    by_sample = values.groupby(units)
    if (mixed := by_sample.nunique().reindex(samples.index) > 1).any():
        raise InputError(
            f"“{name}” has several values within the sample “{samples['sample'][mixed].iloc[0]}”. "
            "A pairing or covariate must describe whole samples."
        )
    return by_sample.first().reindex(samples.index)


def _types(dataset: Dataset, comparison: Comparison, annotation: Annotation | None) -> pd.Categorical:
    """Each cell's type, missing for a cell that takes no part."""
    within = comparison.within
    if annotation is not None and within is not None and within not in annotation.labels:
        raise InputError(f"There is no type “{within}” to compare within. Choose another, or all cells.")
    if comparison.labels is not None:
        types = groups_of(dataset, comparison.labels).copy()
        if len(types.categories) > MAX_TYPES:
            raise InputError(
                f"“{comparison.labels}” has {len(types.categories):,} values, and types can be at most {MAX_TYPES}."
            )
    else:
        assert annotation is not None
        names = {label: label_name(annotation, label, comparison.depth) for label in annotation.labels}
        types = annotation.at_depth(comparison.depth).rename_categories(names)
    if annotation is not None:
        types[~annotation.cells_under(within)] = np.nan
    return types
