import re

import numpy as np
import pytest

from roshi_core.analysis.references.reference import LabelledData
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.explain import explain
from roshi_core.model.dataset import Source
from roshi_core.model.panel import CellType
from roshi_core.model.settings import Thresholds
from roshi_core.support.folders import demo_path
from roshi_core.support.progress import silent
from roshi_core.work.start import start_like


@pytest.mark.parametrize("method", ["pooled", "paper"])
def test_reasons_are_true_of_the_cell(demo, pbmc_recipe, method):
    recipe = pbmc_recipe.replace(method=method).with_thresholds(None, Thresholds(p_value=0.01, ratio=0.01))
    recipe = recipe.with_manual_label(demo.unique_names[:400], "Mine")
    annotation, outcomes, named = annotate_dataset(demo, recipe), set(), 0
    for cell in range(0, demo.n_cells, 20):
        reasons, seen = explain(demo, recipe, cell), set(demo.genes.symbols[demo.matrix[[cell]].indices])
        assert reasons.label == annotation.labels[annotation.codes[cell]]
        for step in reasons.steps:
            outcomes.add(step.outcome)
            assert not step.verdict.startswith("Stops at") or step.parent == reasons.label
            assert (step.outcome == "unknown") == (step.p_value > step.thresholds.p_value)
            if method == "pooled" and step.confidence is not None:
                assert step.candidates[0].probability == pytest.approx(step.confidence)
                assert sum(candidate.probability for candidate in step.candidates) < 1.001
            assert len(step.contenders) >= 2 * (step.outcome == "uncertain")
            assert all(name in step.verdict for name in step.contenders)
            if claim := re.search(
                r"(?:led by|cell has|population have) (.*?)(?:, markers|, though| \(p)", step.verdict
            ):
                assert set(re.split(", | and ", claim[1])) <= seen
                named += 1
    assert {"unknown", "uncertain", "T cell"} <= outcomes
    assert named > 100


def test_a_cell_that_is_ruled_out_is_told_which_gene_it_lacks(demo, pbmc_recipe):
    markers = ("TCL1A", "FCER2", "IGLL5", "ITGA2B")
    panel = pbmc_recipe.panel.without(*(child.name for child in pbmc_recipe.panel.children("B cell")))
    panel = panel.add(CellType(name="Odd", parent="B cell", markers=markers, defining_markers=["ITGA2B"]))
    annotation = annotate_dataset(demo, recipe := pbmc_recipe.with_panel(panel))
    assert annotation.counts["Odd"] < 10
    verdicts = [
        explain(demo, recipe, cell).steps[-1].verdict for cell in np.flatnonzero(annotation.cells_of("B cell"))[:20]
    ]
    assert sum("has markers of Odd, but no ITGA2B" in verdict for verdict in verdicts) > 10


def test_a_label_that_an_example_supports_says_so(demo, pbmc_recipe):
    recipe = start_like(LabelledData(demo, pbmc_recipe).reference(None), Source((demo_path(),)), silent).recipe
    cell = np.flatnonzero(annotate_dataset(demo, recipe).cells_of("NK cell"))[0]
    assert "likeness to cells that were named “NK cell”" in explain(demo, recipe, cell).note
    assert explain(demo, pbmc_recipe, cell).note is None
