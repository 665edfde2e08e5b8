import streamlit as st

from roshi_ui.screens.export.downloads import show_data, show_labels, show_panel, show_report
from roshi_ui.screens.export.recipe import show_recipe
from roshi_ui.state.results import current_results
from roshi_ui.state.session import current_workspace

workspace = current_workspace()

results = current_results(workspace)
with st.grid(2):
    show_labels(results)
    show_recipe(workspace)
    show_data(results)
    show_panel(results)
    show_report(workspace, results)
