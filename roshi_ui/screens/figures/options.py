"""The controls of one figure. Each change is an edit of the recipe."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from typing import get_args

import streamlit as st

from roshi_core.analysis.conditions.choices import colours_in_order, groups_of, reference_of
from roshi_core.analysis.workbench.clusters import group_columns
from roshi_core.export.figures.drawing import Drawing
from roshi_core.export.results import Results
from roshi_core.knowledge.genes.text import split_genes
from roshi_core.model.figure import (
    MAX_GENES,
    MAX_MILLIMETRES,
    MIN_MILLIMETRES,
    STANDARD_FIGURES,
    ColourScale,
    Figure,
    Font,
    figures_by_name,
)
from roshi_core.model.label_groups import labels_down_to
from roshi_core.model.settings import Comparison
from roshi_core.model.states import offered_states
from roshi_core.support.errors import InputError
from roshi_ui.state.view_state import follows
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.choices import Choices, select
from roshi_ui.widgets.labels import depth_choices

_COMPARING = ("proportions", "volcano")
_SPLIT_HINTS = {
    "map": "A map for each group of this column, such as each condition.",
    "violins": "Violins side by side for the groups of this column.",
    "proportions": "A stacked bar for each group of this column, in place of the comparison's dots.",
}


def keeping_comparison(results: Results, figure: Figure) -> Figure:
    """With the comparison that it shows now, so that later choices under Compare leave it alone."""
    comparison = results.comparison_in(figure) if figure.kind in _COMPARING and not figure.comparison else None
    if comparison is None or (reference := reference_of(results.dataset, comparison)) is None:
        return figure
    return figure.replace(comparison=comparison.replace(reference=reference))


@dataclass(frozen=True)
class Options:
    workspace: Workspace
    results: Results
    figure: Figure
    drawing: Drawing | None

    def show(self) -> None:
        kind = self.figure.kind
        if kind == "sheet":
            self._show_rows()
        elif kind != "genome":
            self._show_content()
            with st.expander("Colours", key="figure-colours-open"):
                self._show_colours()
        with st.expander("Size and text", key="figure-size-open"):
            self._show_look()

    def _show_content(self) -> None:
        figure, kind, recipe = self.figure, self.figure.kind, self.workspace.recipe
        by = figure.colour_by if kind == "map" else None
        columns = {name: name for name in (*group_columns(self.results.dataset), *self.results.groupings())}
        if recipe.foci:
            foci = {None: "All cells"} | {focus.key: f"Focus: {focus.name}" for focus in recipe.foci}
            self._select("focus", "Cells", foci, "A focus is drawn alone, and on its own map.")
        if kind in _COMPARING and not figure.split_by:
            self._show_comparison()
        if kind == "map":
            self._show_colour_by()
        if kind in ("dots", "heatmap", "violins"):
            self._select("group_by", "Group by", {None: "Type"} | columns, "Such as clusters or conditions.")
        if by in (None, "label"):
            self._show_types()
        if by == "gene" or kind not in ("map", "proportions"):
            self._show_genes()
        if kind in _SPLIT_HINTS:
            nothing = "The comparison" if kind == "proportions" and self.results.comparison else "Nothing"
            self._select("split_by", "Split by", {None: nothing} | columns, _SPLIT_HINTS[kind])
        if kind == "map" and figure.split_by:
            hint = "Thins each map to the cells of the smallest, so that a denser spot means a larger share."
            self._field(st.checkbox, "equal_cells", "Equal numbers of cells", hint)

    def _show_comparison(self) -> None:
        dataset, kept, choices = self.results.dataset, self.figure.comparison, dict[Comparison | None, str]()

        def in_words(comparison: Comparison) -> str:
            return f"{comparison.case or 'Each condition'} against {comparison.reference}"

        if current := self.results.comparison:
            names = list(colours_in_order(dataset, self.workspace.recipe, current.condition))
            pairs = [(names[0], None)] * (len(names) > 2) + list(permutations(names, 2))
            offered = (current.replace(reference=reference, case=case) for reference, case in pairs)
            choices = {comparison: in_words(comparison) for comparison in offered}
        if kept and kept not in choices:
            choices[kept] = f"{in_words(kept)}, as kept"
        if choices:
            hint = "A figure keeps its comparison once you edit it. Choose one anew to take the settings under Compare."
            self._select("comparison", "Comparison", {None: "Follow the Compare screen"} | choices, hint)

    def _show_rows(self) -> None:
        rows = [list(row) for row in self.figure.rows if row]
        figures = figures_by_name(self.workspace.recipe.figures)

        def change(number: int, names: list[str]) -> None:
            others = [[name for name in row if name not in names] for row in rows]
            self._change("Rows", rows=[row for row in (*others[:number], names, *others[number + 1 :]) if row])

        for number, row in enumerate([*rows, []]):
            st.multiselect(
                f"Row {number + 1}",
                list(dict.fromkeys((*(name for name, figure in figures.items() if figure.kind != "sheet"), *row))),
                placeholder="Add figures",
                help="From left to right. A figure without a width of its own shares the row with the others.",
                **follows(self._key(f"row-{number}"), row, partial(change, number), default=row),
            )
        text = self.figure.caption or (self.drawing.caption if self.drawing else "")
        st.text_area(
            "Caption",
            help="Empty the box to take the figures' own captions again.",
            height=180,
            **follows(self._key("caption"), text, lambda new: self._change("Caption", caption=new.strip()), value=text),
        )
        hint = "Many journals want it in the manuscript, and not in the figure."
        self._field(st.checkbox, "captioned", "Print the caption", hint)

    def _change(self, what: str, **changes: object) -> None:
        recipe = self.workspace.recipe
        stored = next((figure for figure in recipe.figures if figure.name == self.figure.name), None)
        figure = (stored or keeping_comparison(self.results, self.figure)).replace(**changes)
        is_standard = figure in STANDARD_FIGURES.values()
        changed = recipe.without_figure(figure.name) if is_standard else recipe.with_figure(figure)
        self.workspace.edit(changed, f"Changed “{what}” of the figure {figure.name}")

    def _field(self, widget: Callable[..., object], field: str, label: str, hint: str) -> None:
        """A check box, a slider or a box for a number."""
        value = getattr(self.figure, field)
        value = float(value) if type(value) is int else value
        bound = follows(self._key(field), value, lambda new: self._change(label, **{field: new}), value=value)
        widget(label, help=hint, **bound)

    def _key(self, field: str) -> str:
        return f"figure-{self.figure.name}-{field}"

    def _select(self, field: str, label: str, choices: Choices, hint: str) -> None:
        value = getattr(self.figure, field)
        select(label, choices, value, lambda new: self._change(label, **{field: new}), hint, key=self._key(field))

    def _show_colour_by(self) -> None:
        ways = {"label": "Label", "confidence": "Confidence", "gene": "Gene", "state": "State", "column": "Column"}
        self._select("colour_by", "Colour by", ways, "What the colours and the legend stand for.")
        if self.figure.colour_by == "state":
            states = list(offered_states(self.workspace.recipe.states))
            names: dict[str | None, str] = {self.figure.state: self.figure.state or states[0]}
            names |= {name: name for name in states if name not in names.values()}
            self._select("state", "State", names, "Its cells are in colour, and all others grey.")
        if self.figure.colour_by == "column":
            names = {None: "Choose one"} | {name: name for name in self.results.every_column()}
            self._select("column", "Column", names, "A column of the file, an antibody, or another method's result.")

    def _show_types(self) -> None:
        annotation, chosen = self.results.annotation, list(self.figure.types)
        has_dots = self.figure.kind == "proportions" and not self.figure.split_by
        is_compared = self.figure.kind == "volcano" or (has_dots and (not self.drawing or bool(self.drawing.methods)))
        if not chosen:
            depths = depth_choices(annotation) | ({None: "As compared"} if is_compared else {})
            self._select("depth", "Labels", depths, "Subtypes below this level count as their parent.")
        comparison = self.results.comparison_in(self.figure)
        offered = labels_down_to(annotation, comparison.depth if is_compared and comparison else None)
        if is_compared and comparison and comparison.labels in self.results.dataset.obs:
            offered = list(groups_of(self.results.dataset, str(comparison.labels)).categories)
        st.multiselect(
            "Types",
            list(dict.fromkeys((*offered, *chosen))),
            placeholder="Those with most changes" if self.figure.kind == "volcano" else "All that have cells",
            help="They are shown in the order in which you pick them. A type takes in the subtypes that you leave out.",
            **follows(self._key("types"), chosen, lambda types: self._change("Types", types=types), default=chosen),
        )

    def _show_genes(self) -> None:
        def change(text: str) -> None:
            if len(genes := split_genes(text)) > MAX_GENES:
                raise InputError(f"That is {len(genes):,} genes, and a figure has room for {MAX_GENES}.")
            self._change("Genes", genes=genes)

        text = ", ".join(self.figure.genes or (self.drawing.genes if self.drawing else ()))
        is_volcano = self.figure.kind == "volcano"
        st.text_area(
            "Genes to name" if is_volcano else "Genes" if self.figure.genes else "Genes: the best markers",
            placeholder="The clearest changes" if is_volcano else "Such as: CD3D, MS4A1",
            help="In the order to show them, with any separator. Empty the box to let Roshi choose again.",
            height=130,
            **follows(self._key("genes"), text, change, value=text),
        )

    def _show_colours(self) -> None:
        figure, colours = self.figure, self.drawing.colours if self.drawing else {}
        if figure.kind in ("dots", "heatmap") or (figure.kind == "map" and not colours):
            scales = {name: name.capitalize() for name in get_args(ColourScale)}
            self._select("colour_scale", "Scale", scales, "The colours from low to high values.")
        if not colours:
            return

        def recolour(colour: str) -> None:
            recipe, column = self.workspace.recipe, self.drawing and self.drawing.coloured_column
            if name in dict(figure.colours) or not (column or name in recipe.panel):
                self._change("Colours", colours=tuple({**dict(figure.colours), name: colour}.items()))
            elif column:
                self.workspace.edit(recipe.with_condition_colour(column, name, colour), f"Recoloured {name}")
            else:
                self.workspace.edit(recipe.with_panel(recipe.panel.update(name, colour=colour)), f"Recoloured {name}")

        with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
            hint = "A type's or a condition's colour changes in every figure and on every map."
            name = st.selectbox("Colour of", list(colours), key=self._key("coloured"), help=hint)
            picked = follows(self._key(f"colour-{name}"), colours[name], recolour, value=colours[name])
            st.color_picker("Colour", label_visibility="collapsed", **picked)

    def _show_look(self) -> None:
        figure = self.figure
        length = partial(st.number_input, min_value=float(MIN_MILLIMETRES), max_value=float(MAX_MILLIMETRES), step=5.0)
        length = partial(length, value=None, format="%g", placeholder="To fit")
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            hint = "With the legend. A journal's column is about 89 mm, and a page 183 mm."
            self._field(length, "width", "Width (mm)", hint)
            if figure.kind != "sheet":
                self._field(length, "height", "Height (mm)", "With all names.")
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            self._select("font", "Font", get_args(Font), "A computer without this font takes one of the same widths.")
            points = partial(st.number_input, min_value=4.0, max_value=24.0, step=1.0, format="%g", width=110)
            self._field(points, "font_size", "Points", "Journals ask for 5 to 8.")
        if figure.kind in ("map", "dots", "proportions", "volcano"):
            scale = partial(st.slider, min_value=0.25, max_value=4.0, step=0.25, format="%g×")
            self._field(scale, "dot_scale", "Dot size", "Larger dots show rare types.")
        if figure.kind == "map":
            hint = "Names each group where there is room, so that colour is not needed."
            self._field(st.checkbox, "numbered", "Names on the map", hint)
        if figure.kind in ("dots", "heatmap"):
            ways = {None: "Whichever fits a page", False: "Across", True: "Down"}
            self._select("genes_down", "Genes run", ways, "Turns the figure.")
