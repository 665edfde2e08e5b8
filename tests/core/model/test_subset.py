from dataclasses import replace

import numpy as np
import pandas as pd


def test_a_subset_keeps_all_that_is_known_about_its_cells(demo):
    numbers = np.arange(demo.n_cells)
    whole = replace(
        demo,
        obs=pd.DataFrame({"donor": pd.Categorical(numbers % 3)}),
        other_features=pd.DataFrame({"CD4": numbers * 2.0}),
        embeddings={"map": np.c_[numbers, -numbers]},
    )
    cells = np.array([7, 3, 2000])
    part = whole.subset(cells)
    assert part.other_features["CD4"].tolist() == [14, 6, 4000]
    assert (part.sample_column, part.obs["donor"].tolist()) == ("donor", [1, 0, 2])
    assert part.embeddings["map"][:, 1].tolist() == [-7, -3, -2000]
    assert (part.matrix[:] != whole.matrix[cells]).nnz == 0
    assert part.keys_of(slice(None)) == whole.keys_of(cells)
