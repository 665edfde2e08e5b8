"""The references at hand, and the part of the immune tree that the chosen ones reach."""

import numpy as np
import pandas as pd
import streamlit as st

from roshi_core.methods.immclassifier.library import BUILTIN_REFERENCES
from roshi_core.methods.immclassifier.model import reachable
from roshi_core.methods.immclassifier.reference import SUFFIX, Reference
from roshi_core.methods.immclassifier.tree import NAMES, path
from roshi_ui.screens.immune.add_reference import show_add_reference
from roshi_ui.screens.immune.state import ImmuneView, all_references, saved_references, shown_names
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.downloads import download
from roshi_ui.widgets.tables import count_column, indented, show_table


def show_references(workspace: Workspace, view: ImmuneView) -> None:
    available = all_references()
    left, right = st.columns(2, gap="large")
    with left:
        for reference in available.values():
            _show_one(reference)
        for problem in saved_references().all()[1]:
            st.warning(plain(problem))
        show_add_reference(workspace, view)
    with right:
        _show_reach([available[name] for name in view.references], shown_names(workspace))


def _show_one(reference: Reference) -> None:
    saved, name = saved_references(), reference.name
    about = f"{BUILTIN_REFERENCES.get(name, 'Saved by you')}. {len(reference.codes):,} cells."
    meanings = "  \n".join(f"{plain(labelled.label)} → {labelled.node}" for labelled in reference.types)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f"**{plain(name)}**  \n:small[:gray[{about}]]", help=meanings, width="stretch")
        if name not in BUILTIN_REFERENCES:
            hint = "For a colleague, or for the --reference option of roshi classify."
            file = f"reference{SUFFIX}"
            download("Download", file, saved.path(name).read_bytes, hint, key=f"reference-{name}", type="tertiary")
            with st.popover("Delete", type="tertiary"):
                st.button(f"Delete {plain(name)} for good", f"delete-{name}", on_click=saved.delete, args=(name,))


def _show_reach(references: list[Reference], names: dict[str, str]) -> None:
    reached = reachable(references) if references else np.zeros(len(NAMES), bool)
    cells = sum((np.bincount(chosen.codes) @ (chosen.targets == 1) for chosen in references), np.zeros(len(NAMES), int))
    st.markdown(
        f"**The chosen references cover {reached.sum()} of the classifier's {len(NAMES)} types**",
        help="A type needs labelled cells, and cells that are known not to be it. Cells of other types get a broader "
        "label or none.",
    )
    types = [indented((*path(node)[:-1], names[node])) for node in NAMES]
    table = pd.DataFrame({"Type": types, "Covered": np.where(reached, "✓ Yes", "No"), "cells": cells})
    show_table(table, {"cells": count_column("Cells in the references")}, 18)
