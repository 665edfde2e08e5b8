from colorsys import rgb_to_hsv
from itertools import combinations

import numpy as np
import pytest

from roshi_core.model.colours import STATUS_COLOURS, colours_for
from roshi_core.model.panel import CellType, Panel

# Viénot, Brettel and Mollon's (1999) simulation and CIELAB, which are not the model and the space that Roshi uses.
VISIONS = {
    "full": np.eye(3),
    "protanopia": np.array([[0.11238, 0.88762, 0], [0.11238, 0.88762, 0], [0.00401, -0.00401, 1]]),
    "deuteranopia": np.array([[0.29275, 0.70725, 0], [0.29275, 0.70725, 0], [-0.02234, 0.02234, 1]]),
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def least_distance(colours, vision):
    rgb = np.array([list(bytes.fromhex(colour[1:])) for colour in colours]) / 255
    linear = np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    x, y, z = np.cbrt((np.clip(linear @ VISIONS[vision].T, 0, 1) @ TO_XYZ.T) / TO_XYZ.sum(axis=1)).T
    lab = np.column_stack([116 * y, 500 * (x - y), 200 * (y - z)])
    return min(np.linalg.norm(first - second) for first, second in combinations(lab, 2))


def tree(majors, subtypes):
    types = [CellType(name=f"{major}") for major in range(majors)]
    return Panel.of([*types, *(CellType(name=f"{t.name}.{n}", parent=t.name) for t in types for n in range(subtypes))])


@pytest.mark.parametrize(
    ("vision", "lineages", "least"), [("full", 22, 16), ("protanopia", 12, 8), ("deuteranopia", 12, 8)]
)
@pytest.mark.parametrize(("majors", "subtypes"), [(7, 3), (8, 7)])
def test_siblings_and_their_parent_are_far_apart_for_every_reader(majors, subtypes, vision, lineages, least):
    panel = tree(majors, subtypes)
    assert least_distance([t.colour for t in panel.children(None)], vision) > lineages
    for parent in panel.children(None):
        assert least_distance([parent.colour, *(t.colour for t in panel.children(parent.name))], vision) > least


def test_subtypes_keep_the_hue_of_their_lineage():
    def hue(cell_type):
        return 360 * rgb_to_hsv(*bytes.fromhex(cell_type.colour[1:]))[0]

    panel = tree(7, 3)
    turns = [abs((hue(t) - hue(panel[t.parent]) + 180) % 360 - 180) for t in panel.types if t.parent]
    assert np.median(turns) < 20
    assert np.quantile(turns, 0.9) < 60


def test_no_two_of_three_hundred_types_share_a_colour_and_an_edit_keeps_them():
    panel = tree(30, 9)
    assert len({t.colour for t in panel.types} - set(STATUS_COLOURS.values())) == 300
    assert panel.add(CellType(name="new")).types[:-1] == panel.types


def test_groups_keep_given_colours_and_get_unlike_ones():
    colours = colours_for(["a", "unknown", "b", "c"], {"b": "#0072b2"})
    assert (colours["b"], colours["unknown"]) == ("#0072b2", STATUS_COLOURS["unknown"])
    assert least_distance(colours.values(), "deuteranopia") > 12
