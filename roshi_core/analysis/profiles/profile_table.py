"""A table of expression profiles, one per type, and the marker lists that follow from it."""

import numpy as np
import pandas as pd

from roshi_core.analysis.workbench.learn import MARKERS_PER_TYPE, MAX_LABELS, contrasts, fill_tree
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import Panel
from roshi_core.read.tables.text_fields import as_numbers, number_style
from roshi_core.statistics.moments import moments
from roshi_core.statistics.suggest import informative
from roshi_core.support.errors import InputError

MIN_SHARED_GENES = 50
MIN_DETECTED_CELLS = 3
LARGEST_LOG = 30
MIN_LEAD = 0.5
"""By how much a marker's log expression exceeds its rivals'."""
_ABOUT_GENES = r"Column \d+|#|index|start|end|chr|chromosome|(gene.?)?(length|id)|entrez.*"


def match_profiles(table: pd.DataFrame, dataset: Dataset) -> pd.DataFrame:
    """Log expression with a column per type and a row per gene, indexed by the gene's column in the dataset.

    `table` is as `read_table` gives it: genes or types by row, with their names in a column. Genes that the
    dataset does not detect are left out, and so are ribosomal, mitochondrial and like genes.
    """
    values, columns = _genes_by_row(table, dataset)
    if len(columns.dropna()) < MIN_SHARED_GENES:
        raise InputError(
            f"Only {len(columns.dropna())} names in this table are genes of your data, and {MIN_SHARED_GENES} are "
            "needed. Give a table with gene names in its first column and a column of numbers for each type."
        )
    values = _numbers(values[columns.notna()])
    if not 2 <= values.shape[1] <= MAX_LABELS:
        raise InputError(f"The table needs 2 to {MAX_LABELS} profiles, and has {values.shape[1]}.")
    if (values.mean(axis=1).abs() < 0.1 * values.std(axis=1)).mean() > 0.5 or (values < 0).mean(axis=None) > 0.5:
        raise InputError("These values are centred, as z-scores or fold changes are. Give expression levels instead.")
    if values.max(axis=None) > LARGEST_LOG:
        values = values.clip(lower=0)
        values = np.log2(1 + 1e5 * values / values.sum().replace(0, 1))
    profiles = values.groupby(columns[values.index].astype(int)).max()
    detected = moments(dataset, np.ones(dataset.n_cells, bool)).sums[:, 0] >= MIN_DETECTED_CELLS
    profiles = profiles[(detected & informative(dataset))[profiles.index]]
    if len(profiles) < MIN_SHARED_GENES:
        raise InputError(
            f"Only {len(profiles)} genes have a number in every profile and are expressed in your data, and "
            f"{MIN_SHARED_GENES} are needed. If empty cells of the table mean zero, fill them with 0."
        )
    return profiles


def _genes_by_row(table: pd.DataFrame, dataset: Dataset) -> tuple[pd.DataFrame, pd.Series]:
    """The table turned so that rows are genes, and each row's column in the dataset."""

    def columns_of(names: pd.Series | pd.Index) -> pd.Series:
        return pd.Series([match.column for match in dataset.genes.match(list(names))], dtype=float)

    table = table.reset_index(drop=True)
    sample = table.iloc[:: len(table) // 100 + 1, : 2 * MAX_LABELS]
    # Whole numbers pass for Entrez ids, which only the first column may hold.
    named = [name for place, name in enumerate(sample.columns) if not place or as_numbers(sample[name]).isna().any()]
    name = max(named, key=lambda name: columns_of(sample[name]).count())
    by_row = columns_of(table[name])
    by_column = columns_of(table.columns[1:])
    if by_row.count() >= by_column.count():
        return table.drop(columns=name), by_row
    return table.set_index(table.columns[0]).T.reset_index(drop=True), by_column


def _numbers(text: pd.DataFrame) -> pd.DataFrame:
    """The columns that hold numbers, with those of one name averaged, and the rows that have them all."""
    numbers = text.apply(as_numbers).replace([np.inf, -np.inf], np.nan)
    is_profile = (numbers.notna().mean() > 0.5) & ~text.columns.str.fullmatch(_ABOUT_GENES, case=False)
    text, numbers = text.loc[:, is_profile], numbers.loc[:, is_profile]
    written, values = pd.Series(text.to_numpy().ravel(), dtype=str), numbers.to_numpy(float).ravel()
    style, example = number_style(written)
    if style in ("thousands", "unclear"):
        raise InputError(
            f"In “{example}” the mark may be a decimal one. Save the table without separators for thousands."
        )
    if (unread := np.isnan(values) & written.str.contains(r"\d")).any():
        raise InputError(f"“{written[unread].iloc[0]}” is not a plain number. Correct it.")
    names = pd.Series(numbers.columns.str.replace(r" \(\d+\)$", "", regex=True))
    names = names.groupby(names.str.casefold()).transform("first")
    return numbers.dropna().T.groupby(names.to_numpy(), sort=False).mean().T


def profile_markers(profiles: pd.DataFrame, tree: Panel, name: str) -> pd.Index:
    """The columns of a type's markers, best first: higher in most of its profiles than in nearly all rivals.

    Highly expressed genes are preferred, because single cells rarely show the others.
    """
    own, rivals = contrasts(tree, list(profiles.columns), name)
    level = profiles[own].quantile(0.25, axis=1, interpolation="lower")
    lead = level - profiles[rivals].quantile(0.85, axis=1, interpolation="higher")
    return (lead * level.rank(pct=True) ** 4)[lead >= MIN_LEAD].sort_values(ascending=False, kind="stable").index


def panel_from_profiles(profiles: pd.DataFrame, tree: Panel, dataset: Dataset, count: int = MARKERS_PER_TYPE) -> Panel:
    return fill_tree(tree, dataset, lambda name: dataset.genes.symbols[profile_markers(profiles, tree, name)], count)
