"""What the Copy number screen keeps during a visit to another screen."""

from dataclasses import dataclass

import numpy as np

from roshi_core.methods.copy_number.check import CALL_COLOURS, Rule
from roshi_core.model.result import Result
from roshi_ui.state.view_state import ViewState
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.map import Colouring, by_category, by_label, by_value

MAKER = "copy_number"
"""The key of the check's result, and of its job."""
CALL_NAMES = {"cnv": "CNV", "no_cnv": "No CNV", "filtered": "filtered"}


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
    colour_by: str = "Call"
    new_label: str | None = None


def copy_number_view(workspace: Workspace) -> CopyNumberView:
    if MAKER not in workspace.notes:
        result = workspace.results.get(MAKER)
        view = workspace.notes[MAKER] = CopyNumberView(**result.origin.options if result else {})
        if result and view.normal_from == "The selection":
            view.normal_selection = result.arrays.get("normal")
    return workspace.notes[MAKER]


def colouring(workspace: Workspace, view: CopyNumberView, calls: Result, by: str) -> Colouring:
    def build() -> Colouring:
        if by == "Score":
            return by_value(calls.table["cnv_score"], "Copy-number score")
        if by == "Clone":
            return by_category(calls.table["cnv_clone"], "Clone")
        status = calls.table["cnv_status"].cat.remove_unused_categories().cat.rename_categories(CALL_NAMES)
        return by_category(status, "Call", {CALL_NAMES[call]: colour for call, colour in CALL_COLOURS.items()})

    return by_label(workspace.annotation) if by == "Label" else view.remember(by, (calls,), build)
