"""The names of cells in an exported .h5ad. CELLxGENE refuses names that repeat, so these get their sample's."""

import pandas as pd

from roshi_core.export.h5ad.tables import told_apart
from roshi_core.model.cell_keys import checked_keys
from roshi_core.model.dataset import Dataset


def exported_names(dataset: Dataset) -> pd.Index:
    names = dataset.cell_names
    if not names.is_unique and (column := dataset.reading.sample_column):
        names = names + "-" + dataset.obs[column].astype(str).to_numpy(object)
    return told_apart(names)


def exported_keys(dataset: Dataset) -> dict[str, str]:
    """From each cell's key to the one that it has in the export. Empty if the cells keep their names."""
    if dataset.cell_names.is_unique:
        return {}
    keys = checked_keys(exported_names(dataset), dataset.cell_checks, dataset.sample_codes)
    return dict(zip(dataset.keys_of(slice(None)), keys, strict=True))
