"""What the Copy number screen keeps during a visit to another screen."""

from dataclasses import dataclass

import numpy as np

from roshi_core.methods.copy_number.check import Rule
from roshi_ui.state.view_state import ViewState
from roshi_ui.state.workspace import Workspace

MAKER = "copy_number"
"""The key of the check's result, and of its job."""


@dataclass(eq=False)
class CopyNumberView(ViewState):
    normal_from: str = "Types"
    normal_types: list[str] | None = None
    """None stands for the default types, which follow the panel."""
    normal_column: str | None = None
    normal_values: list[str] | None = None
    normal_selection: np.ndarray | None = None
    """The selection as it was when it was taken as normal. Later selections serve other ends."""
    sample: str | None = None
    """None until it is chosen or guessed."""
    rule: Rule = "shared"
    paper_filters: bool = False


def copy_number_view(workspace: Workspace) -> CopyNumberView:
    if MAKER not in workspace.notes:
        result = workspace.results.get(MAKER)
        view = workspace.notes[MAKER] = CopyNumberView(**result.origin.options if result else {})
        if result and view.normal_from == "The selection":
            view.normal_selection = result.arrays.get("normal")
    return workspace.notes[MAKER]
