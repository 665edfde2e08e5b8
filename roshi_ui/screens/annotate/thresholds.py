"""The method, and the two thresholds of the first level, of all subtypes or of one branch."""

from functools import partial

import streamlit as st

from roshi_core.model.annotation import Annotation
from roshi_core.model.method_rules import FIELD_NAMES, RULES, Field
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Thresholds
from roshi_ui.screens.annotate.state import View
from roshi_ui.screens.annotate.threshold_effect import effect_line, short
from roshi_ui.state.view_state import follows
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.choices import select_for

_UNDER = "under "


def branches(recipe: Recipe) -> dict[str, str]:
    """The places that can have thresholds of their own, with their titles."""
    apart = {branch.parent for branch in recipe.method_thresholds.branches}
    parents = [name for name in recipe.panel.names if recipe.panel.children(name)]
    titles = {_UNDER + name: f"Subtypes of {name}{' (own)' * (name in apart)}" for name in parents}
    return {"first": "First level", "subtypes": "All subtypes"} | titles


def show_thresholds(workspace: Workspace, view: View, annotation: Annotation) -> None:
    recipe, titles = workspace.recipe, branches(workspace.recipe)

    def change(field: Field, value: float) -> None:
        recipe = _with(workspace.recipe, branch, _thresholds(workspace.recipe, branch).replace(**{field: value}))
        place = titles[branch][0].lower() + titles[branch][1:].removesuffix(" (own)")
        workspace.edit(recipe, f"Set the {FIELD_NAMES[field]} threshold to {short(value)} ({place})")

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown("**Thresholds**", width="content")
        branch = select_for(view, "branch", "Thresholds for", titles, label_visibility="collapsed")
        st.button(
            ":material/restart_alt:",
            key="reset-thresholds",
            type="tertiary",
            help="Reset these thresholds",
            disabled=_reset(recipe, branch) == recipe,
            on_click=lambda: workspace.edit(_reset(workspace.recipe, branch), "Reset the thresholds"),
        )
    current = _thresholds(recipe, branch)
    weak, close = (
        ("is **unknown**", "are **uncertain**") if branch == "first" else ("gets no subtype", "get no subtype")
    )
    labels = {"p_value": f"p-value: weaker evidence {weak}", "ratio": f"Ratio: closer calls {close}"}
    for field, scale in recipe.rules.scales.items():
        value = getattr(current, field)
        st.select_slider(
            labels[field],
            scale.steps_with(value),
            format_func=short,
            help=f"{scale.meaning} Move left for fewer and safer labels. {recipe.rules.caveat}",
            **follows(FIELD_NAMES[field], value, partial(change, field), value=value),
        )
    parents = _parents(recipe, branch)
    effect = view.remember("effect", (annotation, branch), lambda: effect_line(annotation, parents, current))
    st.html(effect + f'<div class="slider-note">{recipe.rules.caveat}</div>' * recipe.rules.compares_siblings)


def show_method(workspace: Workspace) -> None:
    def set_field(name: str, description: str, default: str = "value") -> dict:
        def apply(value: object) -> None:
            workspace.edit(workspace.recipe.replace(**{name: value}), description.format(value))

        current = getattr(workspace.recipe, name)
        return follows(name, current, apply, **{default: current})

    recipe = workspace.recipe
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(
            "**Method**",
            width="stretch",
            help="**Pooled** weighs a cell's genes together with its population's, and gives each type a probability. "
            "**Paper** is scROSHI exactly as published, made for lists of hundreds of genes.",
        )
        st.segmented_control(
            "Method",
            list(RULES),
            format_func=str.title,
            required=True,
            label_visibility="collapsed",
            **set_field("method", "Switched to the {} method", "default"),
        )
        more = st.popover(":material/tune:", type="tertiary", help="More settings", key="more", on_change="rerun")
    if more.open:
        with more, st.container(width=260):
            st.caption("Only the paper's method uses these two numbers.")
            number = partial(st.number_input, min_value=1, disabled=not recipe.rules.compares_siblings)
            hint = "A type with fewer markers in the data is never chosen."
            number("Fewest genes in a list", help=hint, **set_field("min_genes", "Set the fewest genes to {}"))
            hint = "A cell with no type takes the subtype test of the commonest type among this many neighbours."
            most = max(recipe.neighbours.count, recipe.voting_neighbours)
            voting = set_field("voting_neighbours", "Set the voting neighbours to {}")
            number("Voting neighbours", max_value=most, help=hint, **voting)


def _parents(recipe: Recipe, branch: str) -> list[str | None]:
    """The topmost types whose subtypes take the branch's thresholds."""
    if branch == "subtypes":
        return [cell_type.name for cell_type in recipe.panel.children(None)]
    return [None if branch == "first" else branch.removeprefix(_UNDER)]


def _thresholds(recipe: Recipe, branch: str) -> Thresholds:
    if branch == "subtypes":
        return recipe.method_thresholds.subtypes or recipe.rules.subtypes
    return recipe.thresholds(_parents(recipe, branch)[0])


def _reset(recipe: Recipe, branch: str) -> Recipe:
    """Where the branch has no thresholds of its own, those that were set for subtypes elsewhere go."""
    reset = _with(recipe, branch, None)
    if reset != recipe or branch == "first":
        return reset
    return recipe.with_method_thresholds(**{"branches": ()} if branch == "subtypes" else {"subtypes": None})


def _with(recipe: Recipe, branch: str, thresholds: Thresholds | None) -> Recipe:
    if branch == "subtypes":
        return recipe.with_method_thresholds(subtypes=thresholds)
    return recipe.with_thresholds(_parents(recipe, branch)[0], thresholds)
