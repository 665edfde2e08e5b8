import anndata as ad
import numpy as np
import pandas as pd
import pytest

from roshi_core.read.load import dataset_from_anndata


@pytest.fixture(scope="session")
def dataset_of():
    """Makes a dataset from a dense matrix of cells by genes, with the genes called G0, G1 ... unless named."""

    def make(values, genes=None):
        values = np.asarray(values, np.float32)
        var = pd.DataFrame(index=genes if genes is not None else [f"G{i}" for i in range(values.shape[1])])
        obs = pd.DataFrame(index=[f"cell{i}" for i in range(len(values))])
        return dataset_from_anndata(ad.AnnData(values, obs=obs, var=var))

    return make


@pytest.fixture(scope="session")
def truth(demo):
    return demo.obs["source_label"].to_numpy(str)
