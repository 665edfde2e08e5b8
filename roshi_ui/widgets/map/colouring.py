"""What the map's colours stand for: a small code per cell, and what each code means."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import cycle

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from roshi_core.model.annotation import Annotation, DecidedBy
from roshi_core.model.colours import PALETTE, STATUS_COLOURS
from roshi_core.model.dataset import Dataset
from roshi_core.model.label_groups import label_name

MAX_CATEGORIES = 250
MAX_NUMBERED_GROUPS = 40
NO_VALUE = 255
"""The code of a cell without a number. Codes below it are even steps from the low limit to the high one."""


@dataclass(frozen=True, eq=False)
class Colouring:
    title: str
    codes: np.ndarray
    """Per cell, as uint8 or uint16."""
    names: tuple[str, ...] = ()
    colours: tuple[str, ...] = ()
    limits: tuple[float, float] | None = None
    """For numbers: the values at the two ends of the colour scale."""
    missing: str = "no value"
    """What to call cells that have no number or category."""
    manual: np.ndarray | None = None
    """True for each cell whose label the user gave."""


def by_label(annotation: Annotation, depth: int | None = None) -> Colouring:
    """Labels, cut back to at most `depth` levels."""
    codes = annotation.codes if depth is None else annotation.at_depth(depth).codes
    manual = annotation.decided_by == DecidedBy.manual if annotation.recipe.given_labels else None
    codes = codes.astype(np.min_scalar_type(len(annotation.labels)))
    names = tuple(label_name(annotation, label, depth) for label in annotation.labels)
    return Colouring("Label", codes, names, tuple(annotation.colours.values()), manual=manual)


def by_category(values: ArrayLike, title: str = "", colours: Mapping[str, str] | None = None) -> Colouring:
    """A category per cell. Pass `annotation.colours` where the categories are types."""
    categories = pd.Categorical(values)
    counts = np.bincount(categories.codes[categories.codes >= 0], minlength=len(categories.categories))
    shown = np.sort(np.argsort(-counts, kind="stable")[:MAX_CATEGORIES])
    names = [str(name) for name in categories.categories[shown]]
    # The last place serves pandas' code for a missing value, -1.
    recode = np.full(len(counts) + 1, len(names), np.uint8)
    recode[shown], recode[-1] = np.arange(len(names)), NO_VALUE
    given = {**STATUS_COLOURS, **(colours or {})}
    taken = {given.get(name) for name in names}
    spare = cycle([colour for colour in PALETTE if colour not in taken] or PALETTE)
    chosen = [given.get(name) or next(spare) for name in names]
    return Colouring(title, recode[categories.codes], (*names, "all others"), (*chosen, STATUS_COLOURS["unknown"]))


def by_value(
    values: ArrayLike, title: str = "", limits: tuple[float, float] | None = None, missing: str = "no value"
) -> Colouring:
    """A number per cell, or NaN. Without `limits`, the top 1% share a colour, so that outliers do not hide the rest."""
    numbers = np.asarray(values, np.float32)
    known = np.isfinite(numbers)
    if limits is None:
        lowest = float(numbers[known].min()) if known.any() else 0.0
        if 0 < lowest < numbers[known].max() / NO_VALUE:  # Within one step of zero, which reads better.
            lowest = 0.0
        above = numbers[known & (numbers > lowest)]
        limits = (lowest, float(np.quantile(above[:: len(above) // 50_000 + 1], 0.99)) if len(above) else lowest + 1)
    low, high = map(float, limits)
    # Rounding up keeps the lowest code for cells at the very bottom, such as those without a gene.
    steps = np.ceil(np.clip((numbers - low) / (high - low or 1), 0, 1) * (NO_VALUE - 1))
    return Colouring(title, np.where(known, steps, NO_VALUE).astype(np.uint8), limits=(low, high), missing=missing)


def by_column(column: pd.Series, title: str | None = None) -> Colouring:
    """A column about cells: numbers on a scale, but for a few whole numbers, which are taken to name groups."""
    title = str(column.name) if title is None else title
    if not pd.api.types.is_numeric_dtype(column) or pd.api.types.is_bool_dtype(column):
        return by_category(column, title)
    if pd.api.types.is_integer_dtype(column) and column.nunique() <= MAX_NUMBERED_GROUPS:
        return by_category(column, title)
    return by_value(column.to_numpy(np.float32, na_value=np.nan), title)


def by_gene(dataset: Dataset, column: int) -> Colouring:
    """The log expression of the gene in one column of the matrix."""

    def build() -> Colouring:
        values = dataset.log_expression(genes=[column]).toarray().ravel()
        values[~dataset.coverage.measured([column]).ravel()] = np.nan
        return by_value(values, f"{dataset.genes.symbols[column]}, log expression")

    return dataset.cache.get(("gene colouring", column), build)
