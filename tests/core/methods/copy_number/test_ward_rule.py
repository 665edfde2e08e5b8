import numpy as np
import pytest
from scipy.cluster.hierarchy import to_tree, ward

from roshi_core.methods.copy_number.ward import points_below, ward_merges
from roshi_core.methods.copy_number.ward_rule import has_cnv


def calls(merges, letters):
    malignant = np.array([letter == "M" for letter in letters])
    return "".join("c" if cnv else "-" for cnv in has_cnv(np.array(merges), np.arange(len(letters)), malignant))


def test_a_small_tree_with_a_known_answer():
    # (((0, 1), (2, (3, 4))), ((5, 6), 7)). The left side is 4 in 5 normal, with halves of 100% and 67%.
    merges = [(0, 1), (3, 4), (2, 9), (8, 10), (5, 6), (12, 7), (11, 13)]
    assert calls(merges, "nnnnMMMn") == "-----ccc"
    assert calls(merges, "nnnMMMMM") == "--cccccc"
    assert calls(merges, "nnnMMnnM") == "--------", "60% on one side of the root and 67% on the other are enough"


@pytest.mark.parametrize(("depth", "pair"), [(5, "--"), (6, "cc")])
def test_the_search_ends_at_depth_five(depth, pair):
    leaves = depth + 2
    merges = [(0, 1), *((leaves + step, step + 2) for step in range(depth))]
    assert calls(merges, "nn" + "M" * depth) == pair + "c" * depth


@pytest.mark.parametrize("seed", range(5))
def test_random_trees_agree_with_a_recursive_version(seed):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(150, 3))
    malignant = points[:, 0] + rng.normal(size=150) > 0

    def without_cnv(node, depth):
        if node.is_leaf() or depth > 5:
            return []
        if all((~malignant[side.pre_order()]).mean() >= 0.6 for side in (node.left, node.right)):
            return node.pre_order()
        return without_cnv(node.left, depth + 1) + without_cnv(node.right, depth + 1)

    expected = sorted(without_cnv(to_tree(ward(points)), 0))
    assert np.flatnonzero(~has_cnv(ward_merges(points), np.arange(150), malignant)).tolist() == expected != []


@pytest.mark.parametrize(("points", "axes"), [(2, 1), (40, 3), (300, 17)])
def test_the_tree_is_scipys(points, axes):
    values = np.random.default_rng(points).normal(size=(points, axes))
    np.testing.assert_array_equal(ward_merges(values), ward(values)[:, :2])


def test_identical_points_and_a_single_one_give_a_tree():
    assert points_below(ward_merges(np.ones((9, 2))))[16].all()
    assert points_below(ward_merges(np.ones((1, 2)))).tolist() == [[True]]
