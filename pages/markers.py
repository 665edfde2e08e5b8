import streamlit as st

from roshi_ui.markers.audit import show_audit
from roshi_ui.markers.learning import show_learning
from roshi_ui.markers.ontology_picker import show_ontology_ids
from roshi_ui.markers.panels import show_panels
from roshi_ui.markers.plots import show_plots
from roshi_ui.markers.profiles import show_profiles
from roshi_ui.markers.suggestions import show_suggestions
from roshi_ui.shell import start_screen

TABS = {
    "Panels": show_panels,
    "Audit": show_audit,
    "Suggestions": show_suggestions,
    "Plots": show_plots,
    "Learn from labelled data": show_learning,
    "Profiles": show_profiles,
    "Ontology ids": show_ontology_ids,
}
NEED_TYPES = (show_audit, show_suggestions, show_plots, show_ontology_ids)

workspace = start_screen()
st.subheader("Markers")
st.caption("Choose or import marker lists, find the ones that mislead, and improve them from your data.")
for tab, show in zip(st.tabs(list(TABS), key="markers-tab", on_change="rerun"), TABS.values(), strict=True):
    if tab.open:
        with tab:
            if show in NEED_TYPES and not workspace.recipe.panel.types:
                st.info("The panel has no types yet. Choose or import one under Panels.")
            else:
                show(workspace)
