"""What a reference's forest looks at: its types' marker genes, and contrasts between similar types."""

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.knowledge.genes.kinds import UNINFORMATIVE
from roshi_core.methods.immclassifier.expression import at_common_depth
from roshi_core.methods.immclassifier.reference import Reference
from roshi_core.methods.immclassifier.tree import path
from roshi_core.support.errors import InputError

MARKERS_PER_TYPE = 20
MIN_SHARED_GENES = 200
ENOUGH_EXPRESSED = 0.85
"""If the query expresses this share of a reference's markers, they are all kept, so a trained model serves again."""
GENES_PER_CONTRAST, CONTRASTS_PER_TYPE = 30, 8


def shares_enough(reference: Reference, expressed: pd.Index) -> bool:
    return bool(reference.genes.isin(expressed).sum() >= MIN_SHARED_GENES)


def feature_genes(reference: Reference, expressed: pd.Index) -> pd.Index:
    """The reference's markers for a query that expresses these genes."""
    shared = reference.genes.isin(expressed)
    if not shares_enough(reference, expressed):
        raise InputError(
            f"The data shares only {shared.sum():,} expressed genes with the reference “{reference.name}”, and the "
            f"classifier needs {MIN_SHARED_GENES}. Use the matrix with all genes, and check the species and gene names."
        )
    scores = _marker_scores(reference)
    markers = _top(scores)
    if shared[markers].mean() < ENOUGH_EXPRESSED:
        markers = _top(np.where(shared, scores, -np.inf))
    return reference.genes[markers]


def _top(scores: np.ndarray) -> np.ndarray:
    return np.unique(np.argsort(-scores, axis=1, kind="stable")[:, :MARKERS_PER_TYPE])


def _marker_scores(reference: Reference) -> np.ndarray:
    """Two rows per type, against all other types and against its closest kin: a cautious effect size of each gene.

    Against all others alone, every T subtype would get the same T-cell genes.
    """
    logs, sizes = at_common_depth(reference.values, reference.totals).log1p(), np.bincount(reference.codes)
    averages = sp.csr_matrix((1 / sizes[reference.codes], (reference.codes, np.arange(len(reference.codes)))))
    means = (averages @ logs).toarray()
    variances = (averages @ logs.power(2)).toarray() - means**2
    paths, rows = [set(path(kind.node)) for kind in reference.types], []
    for code, steps in enumerate(paths):
        others = np.arange(len(paths)) != code
        kinship = np.array([-1 if steps <= other or other <= steps else len(steps & other) for other in paths])
        for rivals in (others, others & (kinship == kinship.max())):
            variance = variances[code] + variances[rivals].mean(0) + 0.1
            error = np.sqrt(variance / 2 * (1 / sizes[code] + (1 / sizes[rivals]).mean() / rivals.sum()))
            rows.append((means[code] - means[rivals].mean(0) - 2 * error) / np.sqrt(variance))
    return np.where(reference.genes.str.fullmatch(UNINFORMATIVE), -np.inf, rows)


def contrasts(profiles: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Genes by pairs of similar types: weights that sum up the genes which part the two best.

    A tree splits on one value, and a sum of genes carries over to another study far better than a single gene.
    """
    groups = [profiles[codes == code] for code in range(codes.max() + 1)]
    means, variances = np.array([group.mean(0) for group in groups]), np.array([group.var(0) for group in groups])
    nearest = np.linalg.norm(means[:, None] - means, axis=2).argsort(1)[:, 1 : CONTRASTS_PER_TYPE + 1]
    first, second = np.array(sorted({(min(a, b), max(a, b)) for a, row in enumerate(nearest) for b in row})).T
    difference = means[first] - means[second]
    weights = difference / (variances[first] + variances[second] + 0.2 * variances.mean() + 1e-6)
    weak = np.argsort(-weights * difference, axis=1)[:, GENES_PER_CONTRAST:]
    np.put_along_axis(weights, weak, 0, axis=1)
    return weights.T
