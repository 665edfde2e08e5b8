import streamlit as st

from roshi_ui.workspace import Workspace


def show_selection(workspace: Workspace) -> None:
    st.caption("Draw a lasso on the map to select cells.")
