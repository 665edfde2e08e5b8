"""What the user chose for one panel of a paper. What is left open follows the labels as they change."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from roshi_core.model.settings import Colours, Comparison, Value

Kind = Literal["map", "dots", "heatmap", "violins", "proportions", "volcano", "genome", "sheet"]
Font = Literal["Arial", "Times New Roman", "DejaVu Sans"]
ColourScale = Literal["red", "blue", "purple", "viridis", "magma"]

KIND_NAMES: dict[Kind, str] = {
    "map": "Map",
    "dots": "Dot plot",
    "heatmap": "Heatmap",
    "violins": "Violins",
    "proportions": "Proportions",
    "volcano": "Volcano",
    "genome": "Copy number",
    "sheet": "Sheet",
}
MAX_GENES = 200
MIN_MILLIMETRES, MAX_MILLIMETRES = 30, 500
MM_PER_INCH = 25.4


class Figure(Value):
    name: str = Field(pattern=r"\S")
    kind: Kind
    focus: str | None = None
    """The key of the focus whose cells alone it shows, on their own map."""
    comparison: Comparison | None = None
    """What its proportions or volcanoes compare. None follows the Compare screen."""
    types: tuple[str, ...] = ()
    """In the order to show them. A cell counts for the deepest one that it belongs to. Empty: all with cells."""
    depth: int | None = Field(default=None, ge=1)
    """Without `types`, the level of the tree at which labels are cut back."""
    genes: tuple[str, ...] = Field(default=(), max_length=MAX_GENES)
    """In the order to show them. Empty: each type's best markers, or a volcano's clearest changes."""
    colour_by: Literal["label", "confidence", "gene", "state", "column"] = "label"
    state: str | None = None
    column: str | None = None
    split_by: str | None = None
    """A column whose groups each get a map, a violin or a bar."""
    group_by: str | None = None
    """A column whose groups take the place of the types in a dot plot, a heatmap or violins."""
    equal_cells: bool = True
    """Whether each map of a split shows as many cells as the smallest, so that their densities can be compared."""
    colours: Colours = ()
    """For this figure alone. Otherwise a type or a condition has the same colour in every figure."""
    colour_scale: ColourScale = "red"
    width: float | None = Field(default=None, ge=MIN_MILLIMETRES, le=MAX_MILLIMETRES)
    """In millimetres, with the legend. None fits the content, here and for the height."""
    height: float | None = Field(default=None, ge=MIN_MILLIMETRES, le=MAX_MILLIMETRES)
    font: Font = "Arial"
    font_size: float = Field(default=7, ge=4, le=24)
    dot_scale: float = Field(default=1, ge=0.25, le=4)
    genes_down: bool | None = None
    """Whether the genes of a dot plot or heatmap run down the page. None turns it when they would not fit across."""
    numbered: bool = True
    """Whether groups are marked on the map itself, by their names, for readers who cannot tell their colours."""
    rows: tuple[tuple[str, ...], ...] = ()
    """The names of the figures in each row of a sheet."""
    caption: str = ""
    """Of a sheet. Empty: its figures' captions, each after its letter."""
    captioned: bool = True
    """Whether the caption is printed on the sheet."""


STANDARD_FIGURES = {name: Figure(name=name, kind=kind) for kind, name in KIND_NAMES.items()}
STANDARD_FIGURES["Sheet"] = Figure(name="Sheet", kind="sheet", rows=(("Map", "Proportions"), ("Dot plot",)))


def figures_by_name(changed: Iterable[Figure]) -> dict[str, Figure]:
    """The standard figures, and those that the user changed or added."""
    return STANDARD_FIGURES | {figure.name: figure for figure in changed}
