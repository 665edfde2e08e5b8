from dataclasses import replace

import numpy as np
import pytest

from roshi_core.embedding.sample_mixing import separation_by_sample
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Source
from roshi_core.read.load import load_dataset
from roshi_core.support.folders import demo_path


def test_stimulated_cells_lie_apart_until_they_are_aligned(pbmc_recipe):
    dataset = load_dataset(Source((demo_path("kang_ifnb"),)))
    annotation = annotate_dataset(dataset, pbmc_recipe)
    found = separation_by_sample(dataset, annotation)
    assert found.column == "condition"
    assert found.types[0] in found.message
    assert sum(annotation.counts[name] for name in found.types) > dataset.n_cells / 2
    aligned = pbmc_recipe.neighbours.replace(batch_column="condition")
    assert separation_by_sample(dataset, annotation, (aligned, pbmc_recipe.filters)) is None


@pytest.mark.parametrize("samples", ["none", "random", "sorted by type"])
def test_samples_that_mix_or_hold_different_types_are_not_reported(demo, pbmc_recipe, samples):
    annotation = annotate_dataset(demo, pbmc_recipe)
    codes = np.random.default_rng(0).integers(4, size=demo.n_cells) if samples == "random" else annotation.codes
    dataset = demo if samples == "none" else replace(demo, obs=demo.obs.assign(sample=codes))
    assert separation_by_sample(dataset, annotation) is None
