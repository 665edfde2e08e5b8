"""The method, and the two thresholds of the first level, of all subtypes or of one branch."""

from collections.abc import Callable

import streamlit as st

from roshi_core.model.method_rules import RULES
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Thresholds
from roshi_ui.screens.annotate.state import View
from roshi_ui.state.view_state import follows
from roshi_ui.state.workspace import Workspace

# Three steps a decade. Lists of hundreds of genes reach far smaller p-values, so a few long steps come first.
P_VALUES = (
    1e-100,
    1e-50,
    1e-20,
    *(float(f"{step}e{power}") for power in range(-10, 0) for step in (1, 2, 5)),
    0.25,
    1.0,
)
RATIOS = (0.0001, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, *(tenths / 10 for tenths in range(1, 11)))
_UNDER = "under "


def branches(recipe: Recipe) -> dict[str, str]:
    """The places that can have thresholds of their own, with their titles."""
    own = {branch.parent for branch in recipe.method_thresholds.branches}
    parents = {cell_type.parent for cell_type in recipe.panel.types}
    return {"first": "First level", "subtypes": "All subtypes"} | {
        _UNDER + name: f"Subtypes of {name}{' (own)' * (name in own)}" for name in recipe.panel.names if name in parents
    }


def show_thresholds(workspace: Workspace, view: View) -> None:
    recipe, titles = workspace.recipe, branches(workspace.recipe)
    if view.branch not in titles:
        view.branch = "first"
    branch = view.branch

    def change(field: str, name: str) -> Callable[[float], None]:
        def apply(value: float) -> None:
            thresholds = _thresholds(workspace.recipe, branch).replace(**{field: value})
            place = titles[branch][0].lower() + titles[branch][1:].removesuffix(" (own)")
            workspace.edit(_with(workspace.recipe, branch, thresholds), f"Set the {name} to {_short(value)} ({place})")

        return apply

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown("**Thresholds**", width="content")
        # Streamlit keeps showing the old title of a chosen option, so a new title takes a new key.
        chosen = follows(f"branch-{titles[branch]}", branch, lambda value: setattr(view, "branch", value))
        st.selectbox("Thresholds for", titles, format_func=titles.__getitem__, label_visibility="collapsed", **chosen)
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
    _slider(
        f"p-value: weaker evidence {weak}",
        P_VALUES,
        "A cell needs a p-value this small for its best type. Move left to demand more evidence, right to label more "
        f"cells. {recipe.rules.caveat}",
        "p-value",
        current.p_value,
        change("p_value", "p-value threshold"),
    )
    _slider(
        f"Ratio: closer calls {close}",
        RATIOS,
        "The best p divided by the second best must be this small. Move left to demand a clearer winner, right to "
        "accept closer calls.",
        "ratio",
        current.ratio,
        change("ratio", "ratio threshold"),
    )
    ends = '<div class="slider-ends"><span>← stricter</span><span>labels more cells →</span></div>'
    st.html(ends + f'<div class="slider-note">{recipe.rules.caveat}</div>' * recipe.rules.compares_siblings)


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
            help="**Pooled** also asks a cell's neighbours, and suits short marker lists. **Paper** is scROSHI exactly "
            "as published, made for lists of hundreds of genes.",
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
        with more, st.container(width=400, horizontal=True):
            st.caption("Only the paper's method uses these two numbers.", width=400)
            st.number_input(
                "Fewest genes in a list",
                min_value=1,
                disabled=not recipe.rules.compares_siblings,
                help="A type with fewer markers in the data is never chosen.",
                width=190,
                **set_field("min_genes", "Set the fewest genes in a list to {}"),
            )
            st.number_input(
                "Voting neighbours",
                min_value=1,
                max_value=max(recipe.neighbours.count, recipe.voting_neighbours),
                disabled=not recipe.rules.lends_types,
                help="A cell with no type takes the subtype test of the commonest type among this many neighbours.",
                width=190,
                **set_field("voting_neighbours", "Set the voting neighbours to {}"),
            )
            st.button(
                "Reset all thresholds",
                icon=":material/restart_alt:",
                disabled=recipe.with_default_thresholds() == recipe,
                on_click=lambda: workspace.edit(workspace.recipe.with_default_thresholds(), "Reset all thresholds"),
            )


def _slider(
    label: str, steps: tuple[float, ...], help: str, key: str, value: float, on_change: Callable[[float], None]
) -> None:
    """A value from a recipe or from the search for the best may lie between the steps, and then becomes one."""
    options = sorted(({_short(step): step for step in steps} | {_short(value): value}).values())
    st.select_slider(label, options, format_func=_short, help=help, **follows(key, value, on_change, value=value))


def _short(value: float) -> str:
    return f"{value:.3g}".replace("e-0", "e-")


def _thresholds(recipe: Recipe, branch: str) -> Thresholds:
    if branch == "subtypes":
        return recipe.method_thresholds.subtypes or recipe.rules.subtypes
    return recipe.thresholds(None if branch == "first" else branch.removeprefix(_UNDER))


def _reset(recipe: Recipe, branch: str) -> Recipe:
    """Where the branch has no thresholds of its own, those that were set for subtypes elsewhere go."""
    reset = _with(recipe, branch, None)
    if reset != recipe or branch == "first":
        return reset
    return recipe.with_method_thresholds(**{"branches": ()} if branch == "subtypes" else {"subtypes": None})


def _with(recipe: Recipe, branch: str, thresholds: Thresholds | None) -> Recipe:
    if branch == "subtypes":
        return recipe.with_method_thresholds(subtypes=thresholds)
    return recipe.with_thresholds(None if branch == "first" else branch.removeprefix(_UNDER), thresholds)
