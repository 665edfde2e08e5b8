from functools import cache

import pytest

from roshi_core.methods.immclassifier import model_store, train, training_set
from roshi_core.methods.immclassifier.library import BUILTIN_REFERENCES, builtin_reference
from roshi_core.model.dataset import Source
from roshi_core.read.load import load_dataset


@pytest.fixture(scope="session")
def builtins():
    return [builtin_reference(name) for name in BUILTIN_REFERENCES]


@pytest.fixture
def small_model(monkeypatch, tmp_path_factory):
    """Two networks and fewer draws, kept apart from the full models, for tests that cannot use the demo's."""
    for module in (train, model_store):
        monkeypatch.setattr(module, "NETWORKS", 2)
    for module in (train, training_set):
        monkeypatch.setattr(module, "DRAWS_PER_TYPE", train.ROWS_PER_TYPE)
    monkeypatch.setenv("ROSHI_HOME", str(tmp_path_factory.getbasetemp() / "small models"))


@pytest.fixture(scope="session")
def labelled(shared):
    return cache(lambda name: load_dataset(Source((shared / "labelled" / f"{name}.h5ad",))))
