"""Count the cells with each pair of values. `pandas.crosstab` takes 70 times as long, too long for each edit."""

import numpy as np
import pandas as pd


def crosstab(rows: pd.Categorical, columns: pd.Categorical) -> pd.DataFrame:
    """A row and a column for every category. A cell that lacks either value is not counted."""
    shape = len(rows.categories) + 1, len(columns.categories) + 1
    pairs = (rows.codes.astype(np.intp) + 1) * shape[1] + columns.codes + 1
    counts = np.bincount(pairs, minlength=shape[0] * shape[1]).reshape(shape)
    return pd.DataFrame(counts[1:, 1:], rows.categories, columns.categories)
