"""Ask for files: by upload, or by a path on the computer that runs Roshi."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from roshi_core.read.locate.paths import typed_path
from roshi_core.support.errors import InputError
from roshi_ui.state.session import keep_upload
from roshi_ui.support.access import local_root, paths_allowed
from roshi_ui.support.text import plain


def choose_files(
    label: str, key: str, *, types: Sequence[str] | None = None, multiple: bool = True, help: str | None = None
) -> list[Path]:
    """The files that the user has given so far. A path that may not be read shows a message and gives none."""
    uploads = st.file_uploader(label, type=types, accept_multiple_files=multiple, key=f"{key}-upload", help=help)
    uploads = uploads if isinstance(uploads, list) else [uploads] if uploads else []
    # Keeping an upload writes it to disk, which a plain rerun must not repeat.
    # Another tab may have deleted work on the same file, and the copy with it.
    kept = {name: path for name, path in st.session_state.get(f"{key}-kept", {}).items() if path.exists()}
    try:
        kept = {upload.file_id: kept.get(upload.file_id) or keep_upload(upload) for upload in uploads}
        st.session_state[f"{key}-kept"] = kept
        typed = _typed_paths(key, multiple)
    except InputError as error:
        st.error(plain(error))
        return []
    return [*kept.values(), *typed] if multiple else typed or list(kept.values())


def _typed_paths(key: str, multiple: bool) -> list[Path]:
    if not paths_allowed():
        return []
    root = local_root()
    text = st.text_input(
        "Or a path on this computer" if root is None else f"Or a path in the server's folder “{plain(root.name)}”",
        key=f"{key}-path",
        placeholder="A file or a folder; several with ; between them" if multiple else "The path of a file",
        help="Reads the file where it is, without a copy: the quicker way for large files.",
    )
    return [typed_path(part, root) for part in (text.split(";") if multiple else [text]) if part.strip()]
