"""Notices at the top of every screen. Each goes away when it stops being true, or when the user closes it."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from roshi_ui.support.text import plain


@dataclass(frozen=True)
class Notice:
    message: str
    holds: Callable[[], object]
    offer: tuple[str, Callable[[], None]] | None
    is_error: bool
    work: object
    """The workspace that it is about."""


def notify(
    message: str,
    *,
    topic: str | None = None,
    holds: Callable[[], object] | None = None,
    offer: tuple[str, Callable[[], None]] | None = None,
    is_error: bool = False,
) -> None:
    """Show plain text while the same work is open and `holds` says so, by default until the next edit.

    It replaces an earlier notice of its `topic`. `offer` is the label and the action of a button.
    """
    workspace = st.session_state["workspace"]
    recipe = workspace.recipe
    notice = Notice(message, holds or (lambda: workspace.recipe is recipe), offer, is_error, workspace)
    _notices()[topic or message] = notice


def withdraw(topic: str) -> None:
    _notices().pop(topic, None)


def show_notices() -> None:
    for topic, notice in list(_notices().items()):
        if notice.work is not st.session_state["workspace"] or not notice.holds():
            withdraw(topic)
            continue
        kind, icon = ("error", "error") if notice.is_error else ("notice", "info")
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, key=f"roshi-{kind}-{hash(topic)}"):
            st.markdown(f":material/{icon}: {plain(notice.message)}", width="stretch")
            if notice.offer:
                label, act = notice.offer  # At a start it discards work, and must not look like the way on.
                st.button(label, f"offer-{hash(topic)}", None, act, type="secondary" if topic == "start" else "primary")
            st.button("Close", f"close-{hash(topic)}", on_click=withdraw, args=(topic,), type="tertiary")


def _notices() -> dict[str, Notice]:
    return st.session_state.setdefault("notices", {})
