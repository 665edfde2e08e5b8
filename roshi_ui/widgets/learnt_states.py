"""Make a state of some cells."""

from collections.abc import Iterable

import numpy as np

from roshi_core.analysis.states.calls import call_state
from roshi_core.analysis.states.learn import fitted_state
from roshi_core.read.markers.states import new_state
from roshi_core.support.errors import InputError
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted


def add_state_of(workspace: Workspace, cells: np.ndarray, name: str, genes: str | Iterable[str]) -> None:
    """Its threshold is the one that fits these cells best, among those on screen."""
    dataset, recipe, state = workspace.dataset, workspace.recipe, new_state(name, genes)
    if any(existing.name == state.name for existing in recipe.states):
        raise InputError(f"There is already a state called “{state.name}”. Choose another name, or remove it first.")
    state = fitted_state(dataset, workspace.in_focus, cells, state)
    got = call_state(dataset, recipe, state).cells
    outcome = (
        f"{(got & cells).sum():,} of these {cells.sum():,} cells have it, and {counted((got & ~cells).sum(), 'other')}"
    )
    workspace.edit(recipe.with_states(state), f"Made the state {state.name}: {outcome}")
