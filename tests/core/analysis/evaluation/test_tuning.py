from math import exp, log

import numpy as np
import pytest

from roshi_core.analysis.evaluation.cross_entropy import Agreement, agreement
from roshi_core.analysis.evaluation.known import known_labelling, propose_mapping
from roshi_core.analysis.evaluation.sweeps import distribution, labelled_below, sweep
from roshi_core.analysis.evaluation.tuning import split_cells, tune_thresholds
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.labelling import Labelling
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.settings import Thresholds
from roshi_core.support.errors import InputError

PANEL = Panel.of([CellType(name=n, parent=p) for n, p in {"T": None, "B": None, "CD4": "T", "CD8": "T"}.items()])


@pytest.fixture(scope="module")
def known(demo, pbmc_recipe):
    labels = demo.obs["source_label"].array
    return known_labelling(labels, propose_mapping(labels.categories, pbmc_recipe.panel), pbmc_recipe.panel)


def test_a_label_is_a_distribution_under_which_wrong_costs_more_than_none_and_none_more_than_coarse():
    def judged(truth, label):
        return agreement(*(Labelling.of([name], lambda name: name.split("/")) for name in (truth, label)), PANEL)

    verdicts = {"T/CD4": "right", "T": "coarse", "unknown": "unlabelled", "T/CD8": "wrong", "B": "wrong"}
    assert [getattr(judged("T/CD4", label), verdict) for label, verdict in verdicts.items()] == [1] * 5
    costs = [judged("T/CD4", label).cross_entropy for label in verdicts]
    assert costs == sorted(set(costs))
    for label in verdicts:
        assert sum(exp(-judged(truth, label).cross_entropy) for truth in ("T", "B", "absent")) == pytest.approx(1)


def test_a_lower_cross_entropy_is_no_gain_if_it_comes_with_many_wrong_labels():
    before = Agreement(200, 2.0, right=50, coarse=0, unlabelled=150, wrong=0, right_steps=50)
    assert Agreement(200, 1.0, right=150, coarse=0, unlabelled=45, wrong=5, right_steps=150).improves_on(before)
    assert not Agreement(200, 1.0, right=150, coarse=0, unlabelled=44, wrong=6, right_steps=150).improves_on(before)


@pytest.mark.parametrize("parent", [None, "T cell"])
@pytest.mark.parametrize("field", ["p_value", "ratio"])
def test_a_sweep_foretells_what_the_threshold_does(demo, pbmc_recipe, parent, field):
    annotation, now = annotate_dataset(demo, pbmc_recipe), pbmc_recipe.thresholds(parent)
    steps = pbmc_recipe.rules.scales[field].steps_with(getattr(now, field))
    table = sweep(annotation, parent, field, steps)
    after = annotate_dataset(demo, pbmc_recipe.with_thresholds(parent, now.replace(**{field: 0.01})))
    labelled = after.cells_of(*(child.name for child in pbmc_recipe.panel.children(parent)))
    expected = pytest.approx((labelled.sum(), (1 - after.confidence[labelled]).sum()), rel=1e-4)
    assert tuple(table.loc[0.01, ["labelled", "wrong"]]) == expected
    assert labelled_below(after, [parent]) == expected
    assert table["labelled"].is_monotonic_increasing
    assert table["labelled"].iloc[0] < table["labelled"].iloc[-1]
    scores = annotation.groups[parent]
    logs = scores.best_log_p - (scores.second_log_p if field == "ratio" else 0)
    assert distribution(scores, field, steps).loc[:0.01].sum().sum() == pytest.approx((logs <= log(0.01)).mean())


def test_the_search_recovers_from_far_too_strict_thresholds_without_many_wrong_labels(demo, pbmc_recipe, known):
    strict = Thresholds(p_value=1e-20, ratio=0.1)
    tuning = tune_thresholds(demo, pbmc_recipe.with_method_thresholds(first_level=strict, subtypes=strict), known)
    before = tuning.before.held_out
    for tuned in (tuning.overall, tuning.per_branch):
        assert tuned.held_out.cross_entropy < 0.6 * before.cross_entropy
        assert tuned.held_out.wrong < 0.06 * tuned.held_out.right_steps
    assert not tuning.overall.recipe.method_thresholds.branches


def test_held_out_cells_have_no_say_in_the_thresholds(demo, pbmc_recipe, known, monkeypatch):
    training, held_out = split_cells(known, np.array([bool(path) for path in known.paths])[known.codes])
    assert abs(training.sum() - held_out.sum()) <= 1
    monkeypatch.setattr("roshi_core.analysis.evaluation.tuning.split_cells", lambda *_: (training, held_out))
    recipe = pbmc_recipe.with_thresholds(None, Thresholds(p_value=1e-4, ratio=0.1))
    spoilt = Labelling(known.paths, np.where(held_out, 0, known.codes))
    honest, misled = (tune_thresholds(demo, recipe, labels).per_branch for labels in (known, spoilt))
    assert honest.recipe == misled.recipe != recipe
    assert honest.held_out.wrong < misled.held_out.wrong


def test_too_few_known_cells_are_refused(demo, pbmc_recipe):
    few = Labelling(((), ("T cell",)), (np.arange(demo.n_cells) < 7).astype(int))
    with pytest.raises(InputError, match="known type, and there are 7"):
        tune_thresholds(demo, pbmc_recipe, few)
