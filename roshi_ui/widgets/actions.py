"""Buttons whose target can change under the pointer, such as those of a list that shortens with each click."""

import zlib
from collections.abc import Callable
from typing import Any

import streamlit as st


def action_button(label: str, act: Callable[[], object], *, key: str, target: object, hint: str, **look: Any) -> None:
    """Calls `act` at most once, and only for a click on the button that was drawn for this `target`.

    `target` names what the button acts on, such as `(type, gene)`; never a row's number. The shell drops the second
    click of a double click, and shows the description of the edit.
    """
    waiting = [act]

    def act_once() -> None:
        if waiting:
            waiting.pop()()

    st.button(label, f"{key}-{zlib.crc32(repr(target).encode())}", hint, act_once, **look)
