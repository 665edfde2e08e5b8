"""The work that is open in this server's tabs, so that a refresh finds its own again, with the runs under way."""

import threading
from dataclasses import dataclass
from pathlib import Path
from weakref import WeakKeyDictionary

import streamlit as st

from roshi_core.work.saved.work import SavedWork
from roshi_ui.state.autosave import Autosave
from roshi_ui.state.workspace import Workspace


class Connection:
    """Of one tab to the server. A refresh, or a laptop's sleep, ends it."""

    is_open = True

    def close(self) -> None:
        self.is_open = False


@dataclass(frozen=True)
class _Holder:
    tab: object
    connection: Connection
    autosave: Autosave


_holders: WeakKeyDictionary[Workspace, _Holder] = WeakKeyDictionary()
_lock = threading.Lock()


@st.cache_resource(scope="session", on_release=Connection.close, show_spinner=False)
def _connection() -> Connection:
    return Connection()


def _this_tab() -> object:
    return st.session_state.setdefault("tab", object())


def hold(workspace: Workspace, autosave: Autosave) -> bool:
    """Mark the work as this tab's. False if another tab took it over while this one was away."""
    holder = _Holder(_this_tab(), _connection(), autosave)
    with _lock:
        if _holders.get(workspace, holder).tab is not holder.tab:
            return False
        _holders[workspace] = holder
        return True


def let_go(workspace: Workspace) -> None:
    """Stop its runs, unless it has passed to another tab."""
    tab = _this_tab()
    with _lock:
        if workspace in _holders and _holders[workspace].tab is not tab:
            return
        _holders.pop(workspace, None)
    for job in list(workspace.jobs.values()):
        job.cancel()


def take_over(work: SavedWork) -> tuple[Workspace, Autosave] | None:
    """This work, if it is still in memory and its tab has gone. Of several, one with a run under way."""
    tab, connection = _this_tab(), _connection()
    with _lock:
        left = [
            (workspace, holder.autosave)
            for workspace, holder in _holders.items()
            if holder.autosave.stands_for(work) and not holder.connection.is_open
        ]
        found = max(left, key=lambda pair: sum(job.running for job in list(pair[0].jobs.values())), default=None)
        if found:
            _holders[found[0]] = _Holder(tab, connection, found[1])
    return found


def abandon(work: SavedWork) -> None:
    """Stop what closed tabs left running on this work, which would otherwise save it again."""
    while left := take_over(work):
        let_go(left[0])


def files_in_use() -> set[Path]:
    """What the open tabs have read."""
    with _lock:
        sources = [workspace.dataset.source for workspace, holder in _holders.items() if holder.connection.is_open]
    return {path for source in sources for path in (*source.paths, *source.metadata)}
