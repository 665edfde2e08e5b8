"""Recent work: its list, and a choice among its entries."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from roshi_core.read.recipes.recipe_file import recipe_to_yaml
from roshi_core.work.saved.work import SavedWork
from roshi_ui.state import open_work, session
from roshi_ui.state.resuming import last_edit, resume
from roshi_ui.support.text import plain
from roshi_ui.widgets.downloads import download
from roshi_ui.widgets.file_input import choose_files

SHOWN_AT_FIRST = 5


def show_recent_work() -> None:
    """This person's saved work, to continue, download or delete. The caller gives the heading."""
    works = session.visitor_store().recent()
    if not works:
        st.caption("Nothing yet. Every edit is saved as you make it, and your work is listed here.")
    for work in works[:SHOWN_AT_FIRST]:
        _show_work(work)
    if older := works[SHOWN_AT_FIRST:]:
        with st.expander(f"Older work ({len(older)})"):
            for work in older:
                _show_work(work)


def choose_work_or_files(
    label: str,
    key: str,
    files_label: str,
    files_hint: str | None = None,
    *,
    offered: Callable[[SavedWork], bool] = lambda work: True,
    with_open_work: bool = False,
) -> SavedWork | tuple[Path, ...] | None:
    """An entry of Recent work for which `offered` is true, the files given so far, or None for the open work."""
    recent = (work for work in session.visitor_store().recent() if work.id != session.open_work_id())
    works = {work.id: work for work in recent if offered(work)}
    words = {"": "A file"}
    if with_open_work:
        words["open"] = f"The open work: {session.current_workspace().dataset.name}"
    for work in works.values():
        record = work.record
        words[work.id] = f"{record.name} · {record.saved_at.astimezone():%d %b, %H:%M}: {record.done[-1].description}"
    hint = "A file, or an entry of Recent work."
    if len(words) > 1 and (
        chosen := st.selectbox(label, list(words), format_func=words.__getitem__, key=key, help=hint)
    ):
        return works.get(chosen)
    return tuple(choose_files(files_label, key, help=files_hint))


def _show_work(work: SavedWork) -> None:
    is_open = work.id == session.open_work_id()
    with st.container(border=True, gap="xsmall"):
        badge = " :green-badge[Open]" if is_open else ""
        st.markdown(f"**{plain(work.record.name)}** · {work.record.cells:,} cells{badge}")
        st.caption(plain(last_edit(work)))
        with st.container(horizontal=True, vertical_alignment="center"):
            if not is_open:
                st.button("Continue", f"continue-{work.id}", "Open it as you left it.", resume, (work,))
            hint = "Its panel, thresholds and manual labels, to open here together with the data."
            download("Recipe", "recipe.yaml", lambda: recipe_to_yaml(work.recipe, work.source), hint, key=work.id)
            _offer_deletion(work)


def _offer_deletion(work: SavedWork) -> None:
    with st.popover("Delete", type="tertiary", icon=":material/delete:", key=f"ask-delete-{work.id}"):
        upload = "Roshi's copy of the upload goes too, unless other work or an open tab uses it."
        data = upload if session.visitor_store().has_upload_of(work) else "The data file stays as it is."
        st.write(f"Delete these edits and results for good? {data}")
        st.button("Delete for good", type="primary", key=f"delete-{work.id}", on_click=_delete, args=(work,))


def _delete(work: SavedWork) -> None:
    if work.id == session.open_work_id():
        session.close_work()
    open_work.abandon(work)
    session.visitor_store().delete(work, open_work.files_in_use())
