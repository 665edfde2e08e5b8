import streamlit as st

from roshi_ui.shell import start_screen
from roshi_ui.tabs import show_tabs
from roshi_ui.tune.best import show_best_thresholds
from roshi_ui.tune.comparison import show_comparison
from roshi_ui.tune.state import tune_view
from roshi_ui.tune.sweeps import show_sweeps

workspace = start_screen()
st.subheader("Tune")
st.caption("See what each threshold does, compare the labels with known ones, and find the thresholds that agree best.")
TABS = {
    "What the thresholds do": show_sweeps,
    "Compare with known labels": show_comparison,
    "Best thresholds": show_best_thresholds,
}
show_tabs("tune-tab", TABS, workspace, tune_view(workspace))
