"""One reference's random forest, held as plain arrays."""

from dataclasses import dataclass

import numba
import numpy as np

from roshi_core.methods.immclassifier.expression import standardised
from roshi_core.methods.immclassifier.features import contrasts
from roshi_core.methods.immclassifier.training_set import as_on_other_platforms
from roshi_core.support.imports import importing

TREES = 50
EXAMPLES_PER_TYPE = 100


@dataclass(frozen=True, eq=False)
class Forest:
    columns: np.ndarray
    """The positions of its feature genes among the model's genes."""
    examples: np.ndarray
    """Types by examples by genes: standardised profiles of the reference."""
    contrasts: np.ndarray
    roots: np.ndarray
    features: np.ndarray
    """Per node of any tree: the gene or contrast that it splits on, or a negative number at a leaf."""
    thresholds: np.ndarray
    children: np.ndarray
    shares: np.ndarray
    """Nodes by types."""

    def inputs(self, profiles: np.ndarray) -> np.ndarray:
        """Its genes of linear profiles, standardised. Genes that were not measured stay NaN."""
        return standardised(profiles[:, self.columns])

    def probabilities(self, inputs: np.ndarray) -> np.ndarray:
        """Cells by the reference's types."""
        values = _with_contrasts(self._filled(inputs), self.contrasts)
        return _votes(values, self.roots, self.features, self.thresholds, self.children, self.shares)

    def _filled(self, inputs: np.ndarray) -> np.ndarray:
        """Estimate unmeasured genes from the others by ridge regression: a zero would say “not expressed”."""
        missing = np.isnan(inputs[:1]).any(0)
        if not missing.any():
            return inputs
        examples = self.examples.reshape(-1, len(missing))
        mean = examples.mean(0)
        covariance = (examples - mean).T @ (examples - mean) / len(examples)
        ridge = np.eye((~missing).sum(), dtype=np.float32) * (covariance.diagonal().mean() + 1e-6)
        weights = np.linalg.solve(covariance[~missing][:, ~missing] + ridge, covariance[~missing][:, missing])
        filled = inputs.copy()
        filled[:, missing] = (inputs[:, ~missing] - mean[~missing]) @ weights + mean[missing]
        return filled


def train_forest(profiles: np.ndarray, codes: np.ndarray, columns: np.ndarray) -> tuple[Forest, np.ndarray]:
    """The forest, and its out-of-bag probabilities for the profiles. Types come in equal runs of `codes`."""
    with importing:
        from sklearn.ensemble import RandomForestClassifier

    noisy = standardised(as_on_other_platforms(profiles[:, columns]))
    weights = contrasts(noisy, codes)
    fitted = RandomForestClassifier(TREES, min_samples_leaf=3, max_samples=0.3, oob_score=True, random_state=0)
    trees = [tree.tree_ for tree in fitted.fit(_with_contrasts(noisy, weights), codes).estimators_]
    roots = np.cumsum([0, *(tree.node_count for tree in trees)])[:-1]
    by_type = standardised(profiles[:, columns]).reshape(codes.max() + 1, -1, len(columns))
    forest = Forest(
        columns=columns,
        examples=by_type[:, :EXAMPLES_PER_TYPE].copy(),
        contrasts=weights,
        roots=roots,
        features=np.concatenate([tree.feature for tree in trees]),
        thresholds=np.concatenate([tree.threshold for tree in trees]),
        children=np.vstack([np.c_[t.children_left, t.children_right] + at for t, at in zip(trees, roots, strict=True)]),
        shares=np.vstack([tree.value[:, 0] for tree in trees]).astype(np.float32),
    )
    return forest, fitted.oob_decision_function_.astype(np.float32)


def _with_contrasts(inputs: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(np.hstack([inputs, inputs @ weights]), np.float32)


@numba.njit(nogil=True, cache=True)
def _votes(
    values: np.ndarray,
    roots: np.ndarray,
    features: np.ndarray,
    thresholds: np.ndarray,
    children: np.ndarray,
    shares: np.ndarray,
) -> np.ndarray:
    votes = np.zeros((len(values), shares.shape[1]), np.float32)
    for cell in range(len(values)):
        for node in roots:
            while features[node] >= 0:
                node = children[node, int(values[cell, features[node]] > thresholds[node])]
            for kind in range(shares.shape[1]):
                votes[cell, kind] += shares[node, kind] / len(roots)
    return votes
