"""The row of choices above the results. They are part of the recipe, so figures and the command follow them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from roshi_core.analysis.conditions.choices import (
    colours_in_order,
    condition_columns,
    first_comparison,
    groups_of,
    pairs_of,
    reference_of,
)
from roshi_core.analysis.conditions.study import covariate_as
from roshi_core.analysis.workbench.clusters import group_columns
from roshi_core.model.annotation import STATUS_LABELS
from roshi_core.model.settings import Comparison
from roshi_ui.state.view_state import follows
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.actions import action_button
from roshi_ui.widgets.choices import select
from roshi_ui.widgets.labels import depth_choices

COVARIATE_WAYS = {"groups": "Names of groups, such as batches", "trend": "Amounts, such as age"}


def condition_colours(workspace: Workspace, comparison: Comparison) -> dict[str, str]:
    return colours_in_order(workspace.dataset, workspace.recipe, comparison.condition)


def show_choices(workspace: Workspace, comparison: Comparison | None) -> None:
    dataset, annotation = workspace.dataset, workspace.in_focus
    columns = group_columns(dataset)

    def change(description: str, **changes: object) -> None:
        condition = str(changes.get("condition"))
        start = comparison or first_comparison(dataset, condition)
        recipe, changed = workspace.recipe, start.replace(**changes)
        if "condition" in changes:
            found = groups_of(dataset, condition).categories
            control = (name for name in recipe.condition_order(condition).names[:1] if name in found)
            changed = changed.replace(reference=next(control, None))
        elif "reference" in changes:
            # Of three conditions, two treatments may be compared without either becoming the control.
            order = list(condition_colours(workspace, start))
            if len(order) == 2 or reference_of(dataset, start) is None:
                order.sort(key=lambda name: name != changed.reference)
            recipe = recipe.with_condition_order(start.condition, names=order)
        workspace.edit(recipe.replace(comparison=changed), description)

    def take_covariate_as(way: str) -> None:
        change(f"Took the covariate as {way}", covariate_as=way)

    def field_box(label: str, field: str, names: Sequence[str], hint: str, nothing: str = "", **also: None) -> None:
        def choose(value: str | None) -> None:
            change(f"Set “{label}” to {value or nothing.lower()}", **{field: value}, **also)

        choices = ({None: nothing} if nothing else {}) | {name: name for name in names}
        select(label, choices, getattr(comparison, field, None), choose, hint, key=f"compare-{label}")

    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        hint = "The column that puts samples into groups, such as treated and control."
        nothing = "" if comparison else "Choose a column"
        offered = condition_columns(dataset, columns, comparison)
        field_box("Condition", "condition", offered, hint, nothing, case=None)
        if comparison is None:
            st.space("stretch")
            return
        conditions = list(condition_colours(workspace, comparison))
        if reference_of(dataset, comparison) is None:
            hint = "Changes are measured from it: a positive one means more in the other condition."
            field_box("Control", "reference", conditions, hint, "Choose one")
            st.space("stretch")
            return
        pair = pairs_of(dataset, comparison)[0]
        reference, case = str(pair.reference), str(pair.case)

        def compare(first: str, second: str) -> None:
            if first == second:  # The other menu's condition was chosen, so the two change places.
                first, second = reference, case
            change(f"Compared {first} with {second}", case=first, reference=second)

        hint = "A positive change means more in this condition."
        select("Compare", conditions, case, lambda new: compare(new, reference), hint, key="compare-Compare")
        hint = "The condition that changes are measured from, such as the control."
        select("Control", conditions, reference, lambda new: compare(case, new), hint, key="compare-With")
        hint = "The column that names each cell's donor, animal or culture. Samples are the replicates, never cells."
        field_box("Samples", "sample", columns, hint)
        _show_types(workspace, comparison, columns, change)
        parents = [n for n, cells in annotation.subtree_counts.items() if cells and n not in STATUS_LABELS]
        hint = "Only this type's cells take part, so that shares are shares of it."
        field_box("Among", "within", parents, hint, "All cells")
        extras = sum(name is not None for name in (comparison.pairing, comparison.covariate))
        hint = "Pair the samples, allow for a covariate, leave out small samples, or order and colour the conditions."
        with st.popover("Pairing and more" + f" ({extras})" * bool(extras), help=hint), st.container(width=320):
            others = [name for name in columns if name != comparison.condition]
            hint = "If each donor gave a sample to both conditions, choose the donor: each is compared with itself."
            field_box("Pairing", "pairing", others, hint, "Not paired")
            numbers = [name for name, column in dataset.obs.items() if pd.api.types.is_numeric_dtype(column)]
            hint = "Something else about whole samples that may matter, such as batch, sex or age."
            field_box("Covariate", "covariate", [*others, *numbers], hint, "None", covariate_as=None)
            if way := covariate_as(dataset, comparison):
                hint = "Each group gets an effect of its own. Amounts get one trend, which rises or falls with them."
                select("Its numbers are", COVARIATE_WAYS, way, take_covariate_as, hint, key="compare-covariate-as")
            least = comparison.min_cells
            st.number_input(
                "Fewest cells in a sample",
                min_value=1,
                help="Smaller samples are left out: by all their cells for proportions, by one type's for its genes.",
                **follows(
                    "min-cells", least, lambda n: change(f"Set the fewest cells to {n}", min_cells=n), value=least
                ),
            )
            _show_order(workspace, comparison)


def _show_order(workspace: Workspace, comparison: Comparison) -> None:
    column, colours = comparison.condition, condition_colours(workspace, comparison)

    def move_up(place: int) -> None:
        names, recipe = list(colours), workspace.recipe
        names.insert(place - 1, names.pop(place))
        if place == 1:
            recipe = recipe.replace(comparison=comparison.replace(reference=names[0], case=None))
        workspace.edit(recipe.with_condition_order(column, names=names), f"Moved {names[place - 1]} up")

    def recolour(name: str, colour: str) -> None:
        workspace.edit(workspace.recipe.with_condition_colour(column, name, colour), f"Recoloured {name}")

    st.markdown("Order and colours", help="They hold in every chart and figure. The first is the control.")
    for place, (name, colour) in enumerate(colours.items()):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            picked = follows(f"condition-colour-{name}", colour, partial(recolour, name), value=colour)
            st.color_picker(plain(f"Colour of {name}"), label_visibility="collapsed", **picked)
            st.markdown(plain(name), width="stretch")
            if place:
                action_button(
                    "Move up",
                    partial(move_up, place),
                    key=f"condition-up-{place}",
                    target=tuple(colours),
                    hint="Shows it one place earlier.",
                    type="tertiary",
                    icon=":material/arrow_upward:",
                )


def _show_types(workspace: Workspace, comparison: Comparison, columns: list[str], change: Callable[..., None]) -> None:
    ways: dict[Any, str] = depth_choices(workspace.annotation)
    ways |= {name: f"Column {name}" for name in columns if name not in (comparison.sample, comparison.condition)}

    def choose(way: int | str | None) -> None:
        depth, labels = (None, way) if isinstance(way, str) else (way, None)
        change(f"Set the compared types to “{ways.get(way, way)}”", depth=depth, labels=labels)

    hint = "Roshi's labels at a level of the tree, or those in a column of the file."
    select("Labels", ways, comparison.labels or comparison.depth, choose, hint, key="compare-Types")
