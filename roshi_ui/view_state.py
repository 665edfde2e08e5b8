"""Keep widgets in step with values that live elsewhere, and keep a plain rerun from computing anything."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

T = TypeVar("T")


@dataclass(eq=False)
class ViewState:
    """The base of what a screen shows. It belongs in `workspace.notes`, where it outlives a visit to another screen."""

    _remembered: dict[str, tuple[tuple, Any]] = field(default_factory=dict, init=False, repr=False)

    def remember(self, name: str, inputs: tuple, build: Callable[[], T]) -> T:
        """The last result under this name if its inputs are the same."""
        if name not in self._remembered or self._remembered[name][0] != inputs:
            self._remembered[name] = (inputs, build())
        return self._remembered[name][1]


def follows(key: str, value: object, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that always shows `value`, also after undo, and reports the user's new one."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def shows(view: ViewState, name: str) -> dict[str, Any]:
    """Arguments for a widget that stands for one field of a view."""
    return follows(f"view-{name}", getattr(view, name), lambda value: setattr(view, name, value))
