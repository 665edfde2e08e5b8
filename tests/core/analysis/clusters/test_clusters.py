from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from roshi_core.analysis.clusters.naming import cells_to_name, given_name, named
from roshi_core.analysis.clusters.partition import clusters_of_column, find_clusters, merged, split
from roshi_core.analysis.clusters.portraits import portraits
from roshi_core.analysis.focus import focus_of
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.support.errors import InputError


@pytest.fixture(scope="module")
def source(demo):
    return clusters_of_column(demo, "source_label", None)


def cells_named(demo, *labels):
    return demo.obs["source_label"].isin(labels).to_numpy()


def test_a_focus_is_clustered_alone_and_goes_stale_only_with_its_own_alignment(demo, pbmc_recipe):
    cells = cells_named(demo, "B", "NK")
    recipe = pbmc_recipe.with_focus(focus_of(demo, pbmc_recipe, cells, "Two types"))
    result = find_clusters(demo, recipe, recipe.foci[0], 0.1)
    np.testing.assert_array_equal(result.table["cluster"].notna(), cells)
    assert pd.crosstab(result.table["cluster"], demo.obs["source_label"]).max(axis=1).sum() > 0.95 * cells.sum()

    annotation = annotate_dataset(demo, recipe)
    aligned = recipe.with_focus(recipe.foci[0].replace(batch_column="source_label"))
    whole_aligned = recipe.replace(neighbours=recipe.neighbours.replace(batch_column="source_label"))
    stale = [bool(result.as_of(replace(annotation, recipe=own)).stale) for own in (recipe, aligned, whole_aligned)]
    assert stale == [False, True, False]


def test_a_split_finds_the_clusters_that_were_merged_and_leaves_the_others(demo, pbmc_recipe, source):
    joined = merged(source, "B", "NK")
    cells = cells_named(demo, "B", "NK")
    np.testing.assert_array_equal(joined.table["cluster"] == "B+NK", cells)
    parts = split(demo, pbmc_recipe, joined, "B+NK").table["cluster"]
    assert list(parts[~cells]) == list(demo.obs["source_label"][~cells])
    assert parts[cells].str.fullmatch(r"B\+NK\.\d").all()
    assert pd.crosstab(parts[cells], demo.obs["source_label"][cells]).max(axis=1).sum() > 0.95 * cells.sum()
    with pytest.raises(InputError, match="does not fall into parts"):
        split(demo, pbmc_recipe, source, "Megakaryocytes")


def test_a_portrait_has_the_known_genes_the_nearest_relative_and_the_damage(demo, source):
    clusters = pd.Categorical(source.table["cluster"])
    drawn = portraits(demo, clusters)
    assert {"CD79A", "MS4A1"} <= set(demo.genes.symbols[drawn["B"].genes])
    assert drawn["NK"].relatives[0] == "CD8 T"
    assert not drawn["B"].looks_damaged
    mitochondrial = np.where(demo.genes.symbols.str.startswith("MT-"), 9, 0).astype(np.float32)
    leaky = demo.matrix[:] + sp.diags((clusters == "B").astype(np.float32)) @ demo.matrix[:] @ sp.diags(mitochondrial)
    assert portraits(replace(demo, matrix=leaky.tocsr()), clusters)["B"].looks_damaged
    [only] = portraits(demo, pd.Categorical(["all"] * demo.n_cells)).values()
    assert (len(only.genes), only.relatives) == (0, ())


def test_a_name_replaces_the_clusters_own_and_spares_single_manual_labels(demo, pbmc_recipe):
    cells = cells_named(demo, "B")
    recipe = pbmc_recipe.with_manual_label(demo.keys_of(np.flatnonzero(cells)[:5]), "Mine")
    for name in ("First", "Second"):
        chosen = cells_to_name(annotate_dataset(demo, recipe), cells)
        recipe = named(demo, recipe, chosen, name, None, "B cell")
    annotation = annotate_dataset(demo, recipe)
    assert given_name(annotation, cells) == "Second"
    assert (annotation.counts["Mine"], annotation.counts["Second"]) == (5, cells.sum() - 5)
    assert annotation.path("Second")[-2:] == ("B cell", "Second")
    assert "First" not in annotation.labels
