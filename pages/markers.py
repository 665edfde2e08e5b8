from collections.abc import Callable

import streamlit as st

from roshi_ui.screens.markers.audit import show_audit
from roshi_ui.screens.markers.panels import show_panels
from roshi_ui.screens.markers.reference import show_reference
from roshi_ui.screens.markers.suggestions import show_suggestions
from roshi_ui.state.session import current_workspace
from roshi_ui.widgets.tabs import show_tabs

TABS: dict[str, Callable[..., object]] = {
    "Panels": show_panels,
    "Use a reference": show_reference,
    "Harmful markers": show_audit,
    "Suggestions": show_suggestions,
}
NEED_TYPES = ("Harmful markers", "Suggestions")

workspace = current_workspace()
if not workspace.recipe.panel.types:
    TABS |= dict.fromkeys(NEED_TYPES, lambda _: st.info("The panel has no types yet. Choose one under Panels."))
show_tabs("markers-tab", TABS, workspace)
