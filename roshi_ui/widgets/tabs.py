"""What the screens that are made of tabs share."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st


def show_tabs(key: str, parts: Mapping[str, Callable[..., object]], *arguments: Any, on_change: Any = "rerun") -> None:
    """A tab for each part. Only the open one is called."""
    for tab, show in zip(st.tabs(list(parts), key=key, on_change=on_change), parts.values(), strict=True):
        if tab.open:
            with tab:
                show(*arguments)


def show_folded(title: str, key: str, show: Callable[..., object], *arguments: Any) -> None:
    """A part under a heading that opens it. It is called only while it is open."""
    if (part := st.expander(title, key=key, on_change="rerun")).open:
        with part, st.container(gap="xsmall"):
            show(*arguments)


def map_height(room_above: int) -> str:
    """A map that starts this many pixels down the window, and fills the rest."""
    return f"max(360px, 100vh - {room_above}px)"
