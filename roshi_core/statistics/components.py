"""Principal components of a few thousand dense rows."""

import numpy as np
import scipy.sparse as sp

from roshi_core.support.imports import importing


class Components:
    """The principal components of some cells, onto which others can be projected."""

    def __init__(self, values: np.ndarray, count: int) -> None:
        with importing:
            from sklearn.utils.extmath import randomized_svd

        self.centre = values.mean(axis=0)
        self.axes = randomized_svd(values - self.centre, min(count, *values.shape), n_iter=3, random_state=0)[2].T

    def project(self, values: np.ndarray | sp.csr_matrix) -> np.ndarray:
        return values @ self.axes - self.centre @ self.axes
