"""The trained model: a forest per reference, and ten networks that turn their votes into the tree's nodes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from roshi_core.methods.immclassifier.forest import Forest
from roshi_core.methods.immclassifier.networks import Network, predict
from roshi_core.methods.immclassifier.reference import Reference
from roshi_core.methods.immclassifier.tree import NAMES, PARENTS, SIBLINGS, path


@dataclass(frozen=True, eq=False)
class Model:
    references: Sequence[Reference]
    genes: pd.Index
    """The feature genes of all references."""
    forests: Sequence[Forest]
    networks: Sequence[Network]

    def probabilities(self, votes: Sequence[np.ndarray], networks: int | None = None) -> np.ndarray:
        """Networks by cells by nodes, from each forest's probabilities. No node exceeds its parent."""
        inputs = joined(self.references, votes)
        given_parent = np.stack([predict(network, inputs) for network in self.networks[:networks]])
        given_parent *= reachable(self.references)
        found = given_parent / np.maximum(given_parent @ SIBLINGS, 1)
        for node in np.flatnonzero(PARENTS >= 0):
            found[..., node] *= found[..., PARENTS[node]]
        return found


def joined(references: Sequence[Reference], votes: Sequence[np.ndarray]) -> np.ndarray:
    """The networks' input: the forests' probabilities, weighted by the root of the number of nodes that each covers.

    The authors go on to the logit. That magnifies the smallest shares, which carry over between studies worst, so
    this takes the square root.
    """
    weights = np.sqrt([(reference.targets == 1).any(0).sum() for reference in references], dtype=np.float32)
    shares = np.hstack([vote * weight for vote, weight in zip(votes, weights / weights.sum(), strict=True)])
    return 2 * np.sqrt(shares * len(references))


def reachable(references: Sequence[Reference]) -> np.ndarray:
    """True for each node that these references can give.

    Having cells is not enough. If some labels stop above a node and none rules it out, nothing shows what the
    other cells up there look like, and all of them would be given this node.
    """
    bits = np.vstack([reference.targets for reference in references])
    stops = np.isin(PARENTS, np.concatenate([reference.nodes for reference in references]))
    found = (bits == 1).any(0) & ((bits == 0).any(0) | ~stops)
    return np.array([all(found[NAMES.index(step)] for step in path(name)) for name in NAMES])
