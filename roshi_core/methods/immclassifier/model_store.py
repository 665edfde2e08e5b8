"""Models depend only on the references and their feature genes, so they are trained once and kept."""

import hashlib
from collections.abc import Sequence
from dataclasses import fields

import numpy as np
import pandas as pd

from roshi_core.methods.immclassifier.features import feature_genes
from roshi_core.methods.immclassifier.forest import Forest
from roshi_core.methods.immclassifier.model import Model
from roshi_core.methods.immclassifier.networks import HIDDEN_UNITS
from roshi_core.methods.immclassifier.reference import Reference
from roshi_core.methods.immclassifier.train import NETWORKS, all_genes, train_model
from roshi_core.support.disk_cache import keep, recall
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress
from roshi_core.support.threads import each_in_parallel

VERSION = 3
"""Raise it with every change to the tree or to how models are trained."""


def model_for(references: Sequence[Reference], expressed: pd.Index, progress: Progress) -> Model:
    """The model for a query that expresses these genes. Neither the order of the references nor repeats matter."""
    if not references:
        raise InputError("Choose at least one reference.")
    references = [reference for _, reference in sorted({given.fingerprint: given for given in references}.items())]
    features = each_in_parallel(lambda reference: feature_genes(reference, expressed), references)
    key = repr([(reference.fingerprint, list(genes)) for reference, genes in zip(references, features, strict=True)])
    name = f"classifier-v{VERSION}-{hashlib.sha256(key.encode()).hexdigest()[:32]}"
    if arrays := recall(name):
        return _from_arrays(arrays, references, all_genes(features))
    model = train_model(references, features, progress)
    keep(name, _as_arrays(model))
    return model


def _as_arrays(model: Model) -> dict[str, np.ndarray]:
    arrays = {
        f"forest{i}_{name}": array for i, forest in enumerate(model.forests) for name, array in vars(forest).items()
    }
    return arrays | {
        f"network{i}_{j}": layer for i, layers in enumerate(model.networks) for j, layer in enumerate(layers)
    }


def _from_arrays(arrays: dict[str, np.ndarray], references: Sequence[Reference], genes: pd.Index) -> Model:
    forests = [Forest(*(arrays[f"forest{i}_{field.name}"] for field in fields(Forest))) for i in range(len(references))]
    networks = [[arrays[f"network{i}_{j}"] for j in range(len(HIDDEN_UNITS) + 1)] for i in range(NETWORKS)]
    return Model(references, genes, forests, networks)
