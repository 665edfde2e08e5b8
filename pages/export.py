import streamlit as st

from roshi_ui.screens.export.downloads import show_data, show_labels, show_panel, show_report
from roshi_ui.screens.export.recipe import show_recipe
from roshi_ui.state.results import current_results
from roshi_ui.state.session import current_workspace

workspace = current_workspace()

results = current_results(workspace)
left, right = st.columns(2)
with left:
    show_labels(results)
    data, report = st.columns(2)
    with data:
        show_data(results)
    with report:
        show_report(workspace, results)
with right:
    show_recipe(workspace)
    show_panel(results)
