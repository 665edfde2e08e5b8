"""Find the labels of a reference among its columns or in the names of its profiles, and tidy them."""

import numpy as np
import pandas as pd

from roshi_core.analysis.workbench.clusters import MAX_GROUPS, group_columns
from roshi_core.model.dataset import Dataset
from roshi_core.support.errors import InputError

MIN_CELLS = 5
"""The mean of fewer cells is mostly noise."""
MIN_DETECTED_IN_PROFILES = 0.25
"""The share of its genes that a mean profile has at least, and that single cells seldom have."""
MANY_PROFILES = 100
NOT_TYPES = {
    "", "na", "n/a", "nan", "none", "unknown", "uncertain", "filtered", "unassigned", "unlabelled", "unlabeled",
    "doublet", "doublets", "low quality",
}  # fmt: skip
LABEL_WORDS = ("cell.?type(?!.*ontology)", "label", "annot", "cell.?type", "(?<!orig.)ident", "type|class", "cluster")
"""The likeliest names first. Ontology ids would make poor names for types, and Seurat's orig.ident is the sample."""


def label_columns_of(dataset: Dataset) -> list[str]:
    """The columns that could hold labels, the likeliest first."""
    if not holds_profiles(dataset):
        return group_columns(dataset, LABEL_WORDS)
    return [str(name) for name, column in dataset.obs.select_dtypes(exclude="number").items() if column.nunique() > 1]


def holds_profiles(dataset: Dataset) -> bool:
    """Whether its rows are means or sorted bulk samples, and no single cells."""
    if dataset.n_cells > MAX_GROUPS or dataset.cell_names.str.contains("[ACGT]{10}").any():
        return False
    detected = np.count_nonzero(dataset.matrix.gene_sums()[:, 0])
    return bool(np.median(dataset.genes_per_cell) >= MIN_DETECTED_IN_PROFILES * detected)


def names_are_labels(dataset: Dataset) -> bool:
    """Many rows that a column sorts into groups are replicates, or the cells of a plate, whose names mean nothing."""
    return holds_profiles(dataset) and (dataset.n_cells <= MANY_PROFILES or not group_columns(dataset))


def profile_names(dataset: Dataset) -> pd.Series:
    """Profiles of one name are replicates, which the reader has numbered."""
    names = dataset.cell_names.str.replace(r" \(\d+\)$", "", regex=True)
    return pd.Series(pd.Categorical(names, names.unique()), name="its header")


def tidy_labels(column: pd.Series) -> pd.Categorical:
    """Spellings that differ in case or spaces are one label, and words such as “unknown” are none.

    The order is the column's declared one or else the alphabet's.
    """
    given = pd.Categorical(column.convert_dtypes()).remove_unused_categories()
    if len(given.categories) > MAX_GROUPS:
        raise InputError(
            f"A reference may have {MAX_GROUPS} labels, and “{column.name}” has {len(given.categories):,}. "
            "Choose the column that holds the cell types."
        )
    names = pd.Series(given.categories.astype(str).str.strip())
    names = names.groupby(names.str.casefold()).transform("first").mask(names.str.casefold().isin(NOT_TYPES))
    return pd.Categorical(names, names.dropna().unique()).take(given.codes, allow_fill=True)


def rare_labels(labels: pd.Categorical) -> list[str]:
    return list(labels.categories[labels.value_counts().to_numpy() < MIN_CELLS])


def label_ids(obs: pd.DataFrame, labels: pd.Categorical) -> dict[str, str | None]:
    """Each label's Cell Ontology id, where CELLxGENE's column or Roshi's own gives all its cells the same one."""
    ids: dict[str, str | None] = dict.fromkeys(labels.categories)
    for name in obs.columns[obs.columns.astype(str).str.endswith(("cell_type_ontology_term_id", "ontology_id"))][:1]:
        pairs = pd.DataFrame({"label": labels, "term": obs[name]}).drop_duplicates().dropna()
        pairs = pairs.drop_duplicates("label", keep=False)
        ids |= dict(pairs[pairs["term"].astype(str).str.fullmatch(r"CL:\d{7}")].to_numpy())
    return ids
