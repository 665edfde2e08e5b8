import streamlit as st

from roshi_ui.screens.immune.comparison import show_comparison
from roshi_ui.screens.immune.disagreements import show_disagreements
from roshi_ui.screens.immune.labels import show_labels
from roshi_ui.screens.immune.references import show_references
from roshi_ui.screens.immune.setup import show_setup
from roshi_ui.screens.immune.state import MAKER, immune_view
from roshi_ui.state.session import current_workspace
from roshi_ui.widgets.decisions import show_taken
from roshi_ui.widgets.origin import show_origin
from roshi_ui.widgets.tabs import show_tabs

workspace = current_workspace()
view = immune_view(workspace)
with st.container():
    show_setup(workspace, view)
if (result := workspace.result(MAKER)) is None:
    show_taken(workspace, "classifier")
    show_references(workspace, view)
else:
    typed = result.table["classifier_ontology_id"].dropna().ne("unknown").sum()
    kept = result.table["classifier_label"].ne("filtered").sum()
    show_origin(result, f"**{typed:,} of {kept:,} cells have an immune type.**")
    TABS = {
        "Labels": show_labels,
        "Comparison": show_comparison,
        "Disagreements": show_disagreements,
        "References": lambda *_: show_references(workspace, view),
    }
    show_tabs("classifier-tab", TABS, workspace, view, result)
