"""Colours of types. Siblings are easy to tell apart, also with colour blindness, and near their parent's hue."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache, lru_cache
from itertools import product

import numpy as np

# The first hues come from Okabe and Ito's and Paul Tol's palettes, which colour-blind readers can tell apart.
PALETTE = (
    "#0072b2", "#e69f00", "#009e73", "#a8326e", "#d55e00", "#cc79a7", "#56b4e9", "#999933", "#7b5fd0", "#44aa99",
    "#ee3377", "#a6761d", "#117733", "#ddcc77", "#aa4499", "#ee8866", "#6699cc", "#bbcc33", "#994f00", "#ffaabb",
)  # fmt: skip
CONDITION_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#a8326e", "#e69f00", "#56b4e9")
"""By place: the reference is blue."""
STATUS_COLOURS = {"uncertain": "#6b7280", "unknown": "#9ca3af", "filtered": "#d1d5db"}

# Distances are in Oklab, times 100. Two colours 2 apart can just be told apart side by side.
LINEAGES_APART, SUBTYPES_APART = (17, 10), (14, 8.5)
"""Siblings, in full colour and for every kind of vision. So far apart is enough, and then the hue decides."""
OTHERS_APART = 9
"""From every other type, for full colour vision."""
_LIGHTNESS, _CHROMA = (42, 85), (6, 19)  # Neither grey nor glaring, and visible on both a white and a dark page.
# On linear RGB: full vision, and Machado, Oliveira and Fernandes's (2009) protanopia, deuteranopia and tritanopia.
_VISIONS = np.array([
    np.eye(3),
    [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]],
    [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]],
])  # fmt: skip
_TO_CONES = np.array([[0.41222, 0.53633, 0.05145], [0.21190, 0.68070, 0.10740], [0.08830, 0.28172, 0.62998]])
_TO_OKLAB = np.array([[21.045, 79.362, -0.407], [197.800, -242.859, 45.059], [2.590, 78.277, -80.868]])


def free_colour(parent_colour: str | None, taken: Collection[str], siblings: Collection[str] = ()) -> str:
    """A colour for one more type. `taken` are those of all types, and it differs most from its `siblings`."""
    names, seen = _candidates()
    close, hues = [*siblings, *filter(None, [parent_colour])], seen[0, :, 1:] @ (1, 1j)
    room, (in_full_colour, for_all) = np.ones(len(names)), SUBTYPES_APART if parent_colour else LINEAGES_APART
    for colour in close:
        full, worst = _distances(colour)
        room = np.minimum(room, np.minimum(full / in_full_colour, worst / for_all))
    others = np.min([_distances(colour)[0] for colour in (*taken, *STATUS_COLOURS.values())], axis=0)
    merit = room - (others < 0.5)

    def degrees_from(colour: str) -> np.ndarray:
        return np.abs(np.angle(hues * (_seen([colour])[0, 0, 1:] @ (1, -1j)), deg=True))

    if parent_colour:
        merit += 0.15 * np.minimum(others / OTHERS_APART, 1) - 0.35 * degrees_from(parent_colour) / 180
    else:
        # A lineage takes a hue that the first others have left, so that its subtypes can share it.
        free_hue = np.min([np.full(len(names), 40), *map(degrees_from, close)], axis=0) / 40 if len(close) < 8 else 0
        liking = np.maximum(1 - np.arange(len(names)) / (2 * len(PALETTE)), 0) * (np.arange(len(names)) < len(PALETTE))
        merit += 0.6 * np.minimum(others / OTHERS_APART, 1) + 0.25 * liking + 0.2 * free_hue
    return names[int(np.argmax(merit.round(6)))]


def colours_for(groups: Iterable[str], given: Mapping[str, str]) -> dict[str, str]:
    """A colour for each group: the given one, or one unlike the others."""
    groups, known = list(groups), {**STATUS_COLOURS, **given}
    colours = {group: known[group] for group in groups if group in known}
    for group in groups:
        if group not in colours:
            recent = list(colours.values())[-100:]
            colours[group] = free_colour(None, recent, recent)
    return {group: colours[group] for group in groups}


def _seen(colours: Iterable[str]) -> np.ndarray:
    """Kinds of vision, by colours, by Oklab's lightness and two axes of hue."""
    rgb = np.array([list(bytes.fromhex(colour[1:])) for colour in colours]) / 255
    linear = np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return np.cbrt(np.clip(linear @ _VISIONS.transpose(0, 2, 1), 0, 1) @ _TO_CONES.T) @ _TO_OKLAB.T


@cache
def _candidates() -> tuple[tuple[str, ...], np.ndarray]:
    grid = ["#" + bytes(rgb).hex() for rgb in product(range(12, 256, 26), repeat=3)]
    oklab = _seen(grid)[0]
    lightness, chroma = oklab[:, 0], np.hypot(oklab[:, 1], oklab[:, 2])
    usable = (np.digitize(lightness, _LIGHTNESS) == 1) & (np.digitize(chroma, _CHROMA) == 1)
    names = (*PALETTE, *(grid[position] for position in np.flatnonzero(usable)))
    return names, _seen(names)


@lru_cache(maxsize=2048)
def _distances(colour: str) -> tuple[np.ndarray, np.ndarray]:
    """To each candidate: for full colour vision, and for the kind of vision that sees the least difference."""
    distances = np.linalg.norm(_candidates()[1] - _seen([colour]), axis=2)
    return distances[0], distances.min(axis=0)
