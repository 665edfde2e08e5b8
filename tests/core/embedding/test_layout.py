from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial import KDTree

from roshi_core.embedding import layout, quick_layout
from roshi_core.embedding.cells import Subset
from roshi_core.embedding.layout import compute_map, finished_map, map_of_points
from roshi_core.embedding.quick_layout import link_weights
from roshi_core.embedding.search import nearest_others
from roshi_core.embedding.sketch import choose_sketch, place_by_neighbours
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.support.errors import Cancelled

DEFAULT = NeighbourSettings()


@pytest.mark.parametrize("sketch", [1200, 3000])
def test_a_map_keeps_types_apart_and_is_found_again_on_disk(demo, sketch, monkeypatch, tmp_path):
    monkeypatch.setenv("ROSHI_HOME", str(tmp_path))
    monkeypatch.setattr(layout, "SKETCH_CELLS", sketch)
    filters, steps = Filters(max_genes=2000), []
    coordinates = compute_map(replace(demo), DEFAULT, filters, progress=lambda share, step: steps.append(step))
    shown = demo.genes_per_cell <= 2000
    assert not shown.all()
    np.testing.assert_array_equal(np.isfinite(coordinates).all(1), shown)
    labels = demo.obs["source_label"].to_numpy(object)[shown]
    pure = labels[KDTree(coordinates[shown]).query(coordinates[shown], 6)[1][:, 1:]] == labels[:, None]
    assert pure.mean() > 0.88
    assert pure[labels == "Megakaryocytes"].mean() > 0.6  # They are one cell in 200.
    assert ("Placing cells" in steps) == (sketch < demo.n_cells)
    np.testing.assert_array_equal(finished_map(replace(demo), DEFAULT, filters), coordinates)


def test_cancelling_stops_the_layout_and_keeps_nothing(demo):
    dataset, settings = replace(demo), DEFAULT.replace(seed=5)

    def cancel(share, step):
        if step == "Drawing the map" and share > 0.7:
            raise Cancelled

    with pytest.raises(Cancelled):
        compute_map(dataset, settings, Filters(), progress=cancel)
    assert finished_map(dataset, settings, Filters()) is None


def test_links_weigh_what_umaps_definition_says():
    from scipy.optimize import brentq

    found, distances = nearest_others(np.random.default_rng(0).normal(size=(80, 5)), 14)
    one_way = np.zeros((80, 80))
    for point, beyond in enumerate(distances - distances[:, :1]):
        width = brentq(lambda width, beyond=beyond: np.exp(-beyond / width).sum() - np.log2(15), 1e-6, 100)
        one_way[point, found[point]] = np.exp(-beyond / width)
    expected = 1 - (1 - one_way) * (1 - one_way.T)
    np.testing.assert_allclose(link_weights(found, distances).toarray(), expected, atol=0.005)


def test_a_ring_stays_a_ring_however_the_work_is_split_among_threads(monkeypatch):
    rng = np.random.default_rng(0)
    angles = rng.uniform(0, 2 * np.pi, 400)
    points = np.c_[np.cos(angles), np.sin(angles), np.zeros((400, 6))] + rng.normal(0, 0.04, (400, 8))
    coordinates = map_of_points(points)
    near = KDTree(coordinates).query(coordinates, 6)[1]
    assert np.cos(angles[near] - angles[:, None]).min() > 0.8
    in_blocks = quick_layout.in_blocks
    monkeypatch.setattr(quick_layout, "in_blocks", lambda work, rows: in_blocks(work, rows, 150))
    np.testing.assert_array_equal(map_of_points(points), coordinates)


def test_identical_points_get_a_finite_map():
    assert np.isfinite(map_of_points(np.ones((60, 3)))).all()


@pytest.mark.parametrize("count", [0, 1, 2, 30, 60])
def test_a_few_chosen_cells_get_a_map_of_their_own(demo, count):
    chosen = np.arange(demo.n_cells) < count
    coordinates = compute_map(demo, DEFAULT, Subset.of(Filters(), chosen))
    np.testing.assert_array_equal(np.isfinite(coordinates).all(1), chosen)
    assert len(np.unique(coordinates[chosen], axis=0)) == count


def test_a_sketch_has_enough_of_a_rare_type_for_an_island():
    rng = np.random.default_rng(0)
    points, rare = rng.normal(size=(30_000, 10)), rng.permutation(30_000) < 30
    points[rare] += 4
    sketch = choose_sketch(points, 1500)
    assert len(set(sketch)) == 1500
    assert rare[sketch].sum() >= 25


def test_a_cell_with_neighbours_on_two_islands_lands_on_one():
    sketch_points = np.array([[-1.0, 0]] * 5 + [[1.0, 0]] * 3)
    sketch_map = np.array([[0, 0]] * 5 + [[10, 0]] * 3, np.float32)
    coordinates = place_by_neighbours(np.vstack([sketch_points, [0, 0]]), np.arange(8), sketch_map)
    np.testing.assert_allclose(coordinates, np.vstack([sketch_map, [0, 0]]), atol=0.01)
