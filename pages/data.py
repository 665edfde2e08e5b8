import streamlit as st

from roshi_ui.screens.data.embedding import show_embedding
from roshi_ui.screens.data.filters import show_filters
from roshi_ui.screens.data.opening import show_opening
from roshi_ui.screens.data.samples import show_samples
from roshi_ui.screens.data.sources import show_sources
from roshi_ui.screens.data.summary import show_reading, show_summary
from roshi_ui.screens.data.versions import show_versions
from roshi_ui.state.session import current_workspace
from roshi_ui.widgets.recent_work import show_recent_work
from roshi_ui.widgets.tabs import show_tabs

workspace = current_workspace()
messages = st.container()
new, current = st.columns([1, 2], gap="large")

with new:
    with st.container(border=True):
        show_sources(workspace)
    st.markdown("**Recent work**")
    show_recent_work()

with messages:
    show_opening(workspace)

with current:
    with st.container():
        show_summary(workspace)
    views = {
        "Quality": show_filters,
        "How it was read": show_reading,
        "Samples and metadata": show_samples,
        "Map": show_embedding,
        "Another version": show_versions,
    }
    show_tabs("data-tab", views, workspace)
