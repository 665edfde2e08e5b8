"""What every screen shares: navigation and the way in."""

import streamlit as st

from roshi_core.bundled import APP_FOLDER
from roshi_ui.session import current_workspace
from roshi_ui.workspace import Workspace

SCREENS = {
    "annotate": "Annotate",
    "data": "Data",
    "markers": "Markers",
    "tune": "Tune",
    "unexpected_types": "Unexpected types",
    "clusters": "Clusters and samples",
    "immune_classifier": "Immune classifier",
    "copy_number": "Copy number",
    "export": "Export",
}


def run_app() -> None:
    st.set_page_config(page_title="Roshi", layout="wide")
    pages = [st.Page(APP_FOLDER / "pages" / f"{name}.py", title=title) for name, title in SCREENS.items()]
    st.navigation(pages, position="top").run()


def start_screen() -> Workspace:
    """The first call of every page."""
    return current_workspace()
