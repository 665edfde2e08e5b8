"""The Markers screen's first tab: choose or import a panel, and see how its genes meet the data."""

from collections.abc import Iterable

import streamlit as st

from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.knowledge import atlas
from roshi_ui.screens.markers.gene_matches import show_gene_matches
from roshi_ui.screens.markers.panel_import import choose_marker_file, show_import
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.panel_edits import use_panel


def show_panels(workspace: Workspace) -> None:
    left, right = st.columns(2, border=True)
    with right:
        chosen = choose_marker_file(workspace)
    with left:  # Below the two, a preview would be out of sight on a small screen.
        if chosen:
            show_import(workspace, *chosen)
        else:
            _show_builtin(workspace)
    show_gene_matches(workspace)


def _show_builtin(workspace: Workspace) -> None:
    dataset, current = workspace.dataset, workspace.recipe.panel
    about = f"One tree of {len(atlas.atlas_types())} types, with model-written lists."
    about += " To add a single type, use Add above the tree on the Annotate screen."
    st.markdown("**Start from the atlas**", help=about)

    def choose(label: str, options: Iterable[str], hint: str) -> list[str]:
        key = f"{label.lower()}s"
        return st.multiselect(label, options, None, str.capitalize, key, hint, placeholder="Found from the cells")

    with st.container(horizontal=True):
        named = choose(
            "Tissue", atlas.tissues(), "Name it if Roshi took it for another, or to have all its main types."
        )
        named += choose("Stage", atlas.stages(), "Name it for cells before adulthood, to favour their immature types.")
    with st.spinner("Fitting the atlas to these cells"):
        panel = fitted_panel(dataset, named).panel
    st.markdown(plain(panel.why))
    majors = ", ".join(cell_type.name for cell_type in panel.children(None))
    st.caption(plain(f"{len(panel.types)} types and subtypes. First level: {majors}."))
    st.button(
        "In use" if panel == current else "Use this panel",
        "use-builtin",
        "Replaces your types and markers, and labels all cells again. Undo brings them back.",
        use_panel,
        (workspace, panel, f"Chose the panel “{panel.name}”"),
        type="primary",
        disabled=panel == current or not panel.types,
    )
