import streamlit as st

from roshi_ui.clusters.clusters import show_clusters
from roshi_ui.clusters.doublets import show_doublets
from roshi_ui.clusters.proportions import show_proportions
from roshi_ui.shell import start_screen

TABS = {"Clusters": show_clusters, "Types by sample": show_proportions, "Likely doublets": show_doublets}

workspace = start_screen()
st.subheader("Clusters and samples")
st.caption("Check the labels against clusters, compare samples, and find droplets that caught two cells.")
for tab, show in zip(st.tabs(list(TABS), key="clusters-tab", on_change="rerun"), TABS.values(), strict=True):
    if tab.open:
        with tab:
            show(workspace)
