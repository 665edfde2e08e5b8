"""What every screen shares: navigation, notices, undo and redo."""

from pathlib import Path

import streamlit as st

from roshi_ui.shell.failures import refusals
from roshi_ui.shell.focus_bar import show_focus_bar
from roshi_ui.shell.steps import DATA, HOME, navigate, show_next_step, show_title
from roshi_ui.state.coordinates import show_layout_progress, wait_for_neighbours
from roshi_ui.state.notices import show_notices, withdraw
from roshi_ui.state.resuming import tab_is_ready
from roshi_ui.state.session import current_workspace, keep_work
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.downloads import deliver_downloads

ASSETS = Path(__file__).with_name("assets")
_INPUT_RULES = f"<script>{{{(ASSETS / 'input.js').read_text('utf-8')}}}</script>"


def run_app() -> None:
    screen, page = navigate()
    st.set_page_config(page_title=f"{screen.title} · Roshi", page_icon=ASSETS / "icon.svg", layout="wide")
    st.logo(ASSETS / "logo.svg", size="large")
    st.html(ASSETS / "shell.css")
    # Always there, so that a notice does not move the screen's elements, which would reset the map.
    notices = st.container(key="roshi-notices")
    with notices:
        st.html(_INPUT_RULES, unsafe_allow_javascript=True)
        _rerun_on_reconnection()
        if not tab_is_ready():
            return
        workspace = current_workspace()
        workspace.follows_focus = screen.follows_focus
        keep_work()
    deliver_downloads(workspace)
    with notices:
        if screen.name == DATA:  # It lists all of the recent work.
            withdraw("recent work")
        if (autosave := st.session_state.get("autosave")) and autosave.problem:
            st.error(plain(autosave.problem), icon=":material/error:")
        show_notices()
        show_focus_bar(workspace)
    with st.container(horizontal=True, vertical_alignment="center", key="roshi-corner", width="content"):
        _show_history(workspace)
        show_next_step(screen)
    show_title(screen)
    with refusals():
        if screen.name != DATA:
            wait_for_neighbours(workspace)
        if screen.draws_map:
            with notices:
                show_layout_progress(workspace)
        page.run()
    keep_work()
    if workspace.news and screen.name != HOME:  # Annotate says it under the map.
        changes = None if workspace.news.startswith("Nothing to") else workspace.latest_changes()
        st.toast(
            plain(workspace.news + (f". {changes.headline}." if changes and changes.count else "")),
            icon=":material/check:",
        )
    workspace.news = None


@st.fragment(run_every=24 * 3600)
def _rerun_on_reconnection() -> None:
    """A page with a timer runs again as soon as it finds the server, after a restart or a laptop's sleep.

    Otherwise the user's next edit would be what starts the new session, which has no callback for it yet.
    """


def _show_history(workspace: Workspace) -> None:
    # Never disabled: a screen may edit the recipe after these are drawn, or without drawing them again.
    steps = (("undo", workspace.done[1:], workspace.undo), ("redo", workspace.undone, workspace.redo))
    for name, edits, step in steps:
        label, hint = f":material/{name}: {name.title()}", edits[-1].description if edits else f"Nothing to {name}"
        st.button(label if edits else f":gray[{label}]", name, plain(hint), step, type="tertiary")
