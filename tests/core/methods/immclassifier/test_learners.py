import anndata as ad
import numpy as np
import pandas as pd
import pytest
import scanpy as sc
from sklearn.ensemble import RandomForestClassifier

from roshi_core.methods.immclassifier.combat import combat_lines, fit_correction
from roshi_core.methods.immclassifier.forest import train_forest
from roshi_core.methods.immclassifier.networks import gradients, predict
from roshi_core.methods.immclassifier.tree import NAMES

NODES = np.array([NAMES.index(name) for name in ("T cell", "B cell", "Monocyte")])


@pytest.fixture(scope="module")
def cells():
    """Three types, each with 20 markers among 60 genes."""
    codes = np.repeat(np.arange(3), 150)
    means = np.where(np.arange(60) // 20 == codes[:, None], 6, 1)
    return np.random.default_rng(0).poisson(means).astype(np.float32), codes


@pytest.fixture(scope="module")
def forest(cells):
    return train_forest(*cells, np.arange(60))[0]


def test_the_arrays_vote_as_scikit_learn_does(cells, monkeypatch):
    fitted, fit = [], RandomForestClassifier.fit
    monkeypatch.setattr(RandomForestClassifier, "fit", lambda self, *data: fitted.append(self) or fit(self, *data))
    forest, _ = train_forest(*cells, np.arange(60))
    inputs = np.random.default_rng(1).standard_normal((200, 60), np.float32)
    expected = fitted[0].predict_proba(np.hstack([inputs, inputs @ forest.contrasts]))
    np.testing.assert_allclose(forest.probabilities(inputs), expected, atol=1e-5)


def test_an_unmeasured_gene_does_not_count_as_silent(cells, forest):
    profiles = cells[0].copy()
    profiles[:, np.r_[:15, 20:25, 40:45]] = np.nan
    assert (forest.probabilities(forest.inputs(profiles)).argmax(1) == cells[1]).mean() > 0.98


def test_correction_removes_a_batch_effect_and_leaves_the_mix_alone(cells, forest):
    clean = forest.inputs(cells[0][cells[1] == 0])
    shifted = clean + np.random.default_rng(2).normal(0, 1, 60).astype(np.float32)
    corrected = fit_correction(forest, NODES, shifted, np.full(len(clean), NODES[0]))(shifted)
    np.testing.assert_allclose(corrected.mean(0), clean.mean(0), atol=0.15)
    assert (forest.probabilities(corrected).argmax(1) == 0).all()
    # Told that all three types are there, as plain ComBat assumes, it wipes out what marks these cells.
    plain = fit_correction(forest, NODES, shifted, np.resize(NODES, len(clean)))(shifted)
    assert (forest.probabilities(plain).argmax(1) == 0).mean() < 0.7


def test_gradients_are_those_of_the_loss_over_the_labelled_bits():
    rng = np.random.default_rng(0)
    network = [rng.normal(size=shape) for shape in ((5, 6), (7, 5), (6, 3))]
    inputs, bits, weights = rng.normal(size=(8, 4)), rng.integers(2, size=(8, 3)), rng.integers(3, size=(8, 3))

    def loss():
        p = predict(network, inputs)
        return -(weights * np.log(np.where(bits, p, 1 - p))).sum() / len(inputs)

    for layer, gradient in zip(network, gradients(network, (inputs, bits, weights), rng, dropout=0), strict=True):
        for place in np.ndindex(layer.shape):
            before = loss()
            layer[place] += 1e-6
            assert (loss() - before) / 1e-6 == pytest.approx(gradient[place], abs=1e-3)


def test_combat_is_scanpys():
    rng = np.random.default_rng(0)
    batches = rng.normal(rng.normal(size=(2, 1, 40)), rng.uniform(0.5, 2, (2, 1, 40)), (2, 30, 40))
    obs = pd.DataFrame({"batch": pd.Categorical(np.repeat(["a", "b"], 30))}).rename(index=str)
    sc.pp.combat(expected := ad.AnnData(batches.reshape(60, 40).copy(), obs))
    slopes, intercepts = combat_lines(batches)
    np.testing.assert_allclose((batches * slopes[:, None] + intercepts[:, None]).reshape(60, 40), expected.X, atol=1e-3)
