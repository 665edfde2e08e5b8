"""Keep widgets in step with values that live elsewhere, and keep a plain rerun from computing anything."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar
from weakref import ref

import streamlit as st

from roshi_core.model.annotation import Annotation

T = TypeVar("T")


@dataclass(eq=False)
class ViewState:
    """The base of what a screen shows. It belongs in `workspace.notes`, where it outlives a visit to another screen."""

    _remembered: dict[str, tuple[tuple, Any]] = field(default_factory=dict, init=False, repr=False)

    def remember(self, name: str, inputs: tuple, build: Callable[[], T]) -> T:
        """The last result under this name if its inputs are the same. It keeps no outdated annotation alive."""
        inputs = tuple(ref(given) if isinstance(given, Annotation) else given for given in inputs)
        if name not in self._remembered or self._remembered[name][0] != inputs:
            self._remembered[name] = (inputs, build())
        return self._remembered[name][1]


def follows(key: str, value: object, on_change: Callable[[Any], object], /, **default: Any) -> dict[str, Any]:
    """Arguments for a widget that always shows `value`, also after undo, and reports the user's new one.

    A widget that edits the recipe must give `value` as its `default` too, under its own name for that (`value=`,
    `index=`). A value set in the session is sent once. A widget that the browser draws later would miss it, start at
    its default, and report that as an edit.
    """
    last = value

    def report() -> None:
        """A widget that is about to vanish can report its old value once more, which would revert a newer edit."""
        nonlocal last
        if st.session_state[key] != last:
            on_change(last := st.session_state[key])

    arguments = {"key": key, "on_change": report}
    if st.session_state.get(key, value if default else object()) == value:
        return arguments | default
    st.session_state[key] = value
    return arguments


def shows(view: ViewState, name: str) -> dict[str, Any]:
    """Arguments for a widget that stands for one field of a view."""
    return follows(f"view-{name}", getattr(view, name), lambda new: setattr(view, name, new))
