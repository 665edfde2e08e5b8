import streamlit as st

from roshi_core.knowledge.genes.positions import require_positions
from roshi_ui.screens.copy_number.calls import show_calls
from roshi_ui.screens.copy_number.heatmap import show_heatmap
from roshi_ui.screens.copy_number.setup import show_setup
from roshi_ui.screens.copy_number.state import MAKER, copy_number_view
from roshi_ui.screens.copy_number.summary import show_introduction, show_summary
from roshi_ui.state.session import current_workspace
from roshi_ui.widgets.decisions import show_taken
from roshi_ui.widgets.tabs import show_tabs

workspace = current_workspace()
view = copy_number_view(workspace)
require_positions(workspace.dataset.genes)
with st.container():
    show_setup(workspace, view)
calls = workspace.result(MAKER)
if calls is None:
    show_taken(workspace, "copy_number")
    show_introduction()
else:
    show_summary(workspace, calls)
    show_tabs("copy-number-tab", {"Calls": show_calls, "Genome heatmap": show_heatmap}, workspace, view, calls)
