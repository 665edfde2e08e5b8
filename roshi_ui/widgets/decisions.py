"""What every screen says about labels that are given, taken from a result or replaced."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import streamlit as st

from roshi_core.model.annotation import DecidedBy
from roshi_core.model.decisions import GIVER_NAMES, Giver
from roshi_core.model.labelling import Changes, replaced_labels
from roshi_core.model.recipe import Recipe
from roshi_core.model.result import Result
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.tables import count_column, show_table

Taker = Callable[[np.ndarray], Recipe]
"""Gets the mask of the cells that follow a method, and returns the recipe with its present result in their place."""


def show_moves(changes: Changes, before: str, after: str) -> None:
    """How many cells go from each label to each other one. `before` and `after` are the headings."""
    moves = [(move.before, move.after, move.cells) for move in changes.moves]
    show_table(pd.DataFrame(moves, columns=[before, after, "Cells"]), {"Cells": count_column()}, 10)


def warn_of_replacing(workspace: Workspace, cells: np.ndarray) -> None:
    """Goes above a button that gives these cells other labels."""
    if replaced := replaced_labels(workspace.annotation, cells):
        names = ", ".join(f"{count:,} {name}" for name, count in replaced.items())
        st.caption(f":material/warning: This replaces {sum(replaced.values()):,} of your own labels: {plain(names)}.")


def show_taken(workspace: Workspace, giver: Giver, result: Result | None = None, retake: Taker | None = None) -> None:
    """How many cells follow this method, and whether they still follow its result, which a recipe does not carry."""
    recipe, name = workspace.recipe, GIVER_NAMES[giver]
    if not recipe.decisions_of(giver):
        return
    cells = workspace.annotation.decided_by == DecidedBy[giver]
    done = "set aside" if giver == "doublet_check" else "labelled"
    words = f"{counted(int(cells.sum()), 'cell')} {done} by {name}"

    def take_off() -> None:
        left = workspace.recipe.without_given_labels(giver=giver).without_set_aside(giver=giver)
        workspace.edit(left, f"Took back what {name} had {done}")

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        if not (result and retake) or result.is_followed_by(recipe.decisions_of(giver)):
            st.caption(f"{words}.", width="stretch")
        else:
            st.markdown(f":orange[:material/warning:] {words} with other settings than these.", width="stretch")
            st.button(
                "Update",
                f"update-{giver}",
                "Takes the present result in place of the earlier one.",
                lambda: workspace.edit(retake(cells), f"Took the present result of {name}"),
            )
        st.button("Take back", f"take-back-{giver}", "They get the labels that they had before.", take_off)
