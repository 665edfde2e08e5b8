"""List the genes that most types of both the blood and the brain demo express, with their usual level.

Run as `python -m scripts.build_housekeeping`.
"""

import numpy as np
import pandas as pd

from roshi_core.knowledge.genes.kinds import HOUSEKEEPING_TABLE
from roshi_core.model.dataset import LIBRARY_SIZE, Source
from roshi_core.read.load import load_dataset
from roshi_core.support.folders import demo_path

MIN_CELLS = 15
MIN_LEVEL = 0.15
"""Per 10,000 counts."""


def lower_quartiles(name: str) -> pd.Series:
    """Per gene: the level that three quarters of the demo's types reach."""
    dataset = load_dataset(Source((demo_path(name),)))
    types = dataset.obs.groupby("source_label", observed=True).indices
    groups = [cells for cells in types.values() if len(cells) >= MIN_CELLS]
    sums = np.vstack([np.asarray(dataset.matrix[cells].sum(axis=0)) for cells in groups])
    levels = pd.DataFrame(LIBRARY_SIZE * sums / sums.sum(axis=1, keepdims=True), columns=dataset.genes.human_symbols)
    return levels.quantile(0.25).groupby(str.upper).max()


if __name__ == "__main__":
    both = pd.concat(map(lower_quartiles, ("pbmc3k", "oligodendroglioma")), axis="columns", join="inner")
    usual = np.sqrt(both[both.min(axis="columns") >= MIN_LEVEL].prod(axis="columns"))
    usual.rename("level").rename_axis("gene").to_csv(
        HOUSEKEEPING_TABLE, sep="\t", float_format="%.2g", lineterminator="\n"
    )
