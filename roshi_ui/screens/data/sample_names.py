"""Ask for the names of uploaded samples whose files have the same name, or only Cell Ranger's."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from roshi_core.read.locate.triplets import check_sample_names, loose_samples
from roshi_core.support.errors import InputError
from roshi_core.support.folders import user_folder
from roshi_ui.state.session import visitor_store
from roshi_ui.support.text import plain


def ask_names(paths: list[Path], open_paths: tuple[Path, ...], key: str) -> Callable[[], tuple[Path, ...]]:
    """Returns what to call for the paths to open. It stores the uploads again, under their samples' names."""
    store, uploads = visitor_store(), user_folder("work")
    try:
        samples = loose_samples([path for path in paths if path.is_relative_to(uploads)], open_paths)
    except InputError as error:
        st.caption(plain(error))
        return lambda: tuple(paths)
    if len(samples) == 1:
        st.caption("The open data has a file of the same name. Name this sample:")
    elif samples:
        st.caption(f"These are {len(samples)} samples, in the order in which you added them. Name each:")
    elif len(paths) > 1:
        st.caption(f"These {len(paths)} files open together, as one dataset. Remove any that do not belong.")
    names = [
        st.text_input(plain(sample.description), f"Sample {number}", 60, f"{key}-{sample.files[0].parent.name}").strip()
        for number, sample in enumerate(samples, 1 + (len(samples) == 1))
    ]

    def named() -> tuple[Path, ...]:
        check_sample_names(names)
        new = [pair for sample, name in zip(samples, names, strict=True) for pair in sample.file_names(name).items()]
        others = [path for path in paths if path not in dict(new)]
        return (*(store.keep_upload(name, path.read_bytes()) for path, name in new), *others)

    return named
