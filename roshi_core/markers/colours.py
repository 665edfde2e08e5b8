"""Colours of types: a hue per first-level type, and shades of it for the subtypes."""

import colorsys
from collections.abc import Collection

# The first hues come from Okabe and Ito's and Paul Tol's palettes, which colour-blind readers can tell apart.
PALETTE = (
    "#0072b2", "#e69f00", "#009e73", "#882255", "#d55e00", "#cc79a7", "#56b4e9", "#999933", "#7b5fd0", "#44aa99",
    "#ee3377", "#a6761d", "#117733", "#ddcc77", "#aa4499", "#ee8866", "#6699cc", "#bbcc33", "#994f00", "#ffaabb",
)  # fmt: skip
STATUS_COLOURS = {"uncertain": "#6b7280", "unknown": "#9ca3af", "filtered": "#d1d5db"}
# Steps of (lightness, hue) from the parent, in the order in which subtypes take them.
_SHADES = ((0.2, 0.0), (-0.14, 0.05), (0.34, -0.05), (0.12, 0.08), (0.04, -0.08), (0.28, 0.08), (-0.1, -0.05))


def free_colour(parent_colour: str | None, taken: Collection[str]) -> str:
    """The first hue, or the first shade of the parent, that no other type has."""
    choices = [_shade(parent_colour, *step) for step in _SHADES] if parent_colour else PALETTE
    return next((colour for colour in choices if colour not in taken), choices[len(taken) % len(choices)])


def _shade(colour: str, lighter: float, turn: float) -> str:
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:])))
    if not 0.18 <= lightness + lighter <= 0.82:
        lighter = -lighter
    rgb = colorsys.hls_to_rgb((hue + turn) % 1, min(max(lightness + lighter, 0.18), 0.82), min(saturation, 0.8))
    return "#" + bytes(round(part * 255) for part in rgb).hex()
