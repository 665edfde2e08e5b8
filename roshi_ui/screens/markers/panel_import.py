"""Import a marker file: choose a part of it, preview that, and add it to the panel or replace the panel."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.analysis.imported.steps import Imported, import_lists, species_for
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import Panel
from roshi_core.read.markers.hierarchy import arrange
from roshi_core.read.markers.lists import TOP_GENES, MarkerFile, add_types
from roshi_core.read.markers.load import read_marker_file
from roshi_core.support.errors import InputError
from roshi_ui.screens.markers.import_steps import show_steps, skipped_steps
from roshi_ui.state.jobs import result_of
from roshi_ui.state.session import visitor_store
from roshi_ui.state.view_state import ViewState
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.file_input import choose_files
from roshi_ui.widgets.panel_edits import use_panel
from roshi_ui.widgets.tables import count_column, indented, show_table

FORMATS = (
    "A spreadsheet or CSV with a column of genes per type, with “type” and “gene” columns, or with 0 and 1; GMT, GMX "
    "or a panel's YAML; files of ScType, PanglaoDB, CellMarker or Garnett; marker tables of Seurat or scanpy."
)


@dataclass(frozen=True)
class Given:
    markers: Path
    hierarchy: Path | None

    @property
    def version(self) -> tuple[object, ...]:
        return self, *(file.stat().st_mtime_ns for file in (self.markers, self.hierarchy) if file)


def choose_marker_file(workspace: Workspace) -> tuple[Given, DeltaGenerator] | None:
    """What the user has given, if anything, and the place below it for the import's steps."""
    turn = workspace.notes.get("imports", 0)  # New keys empty the boxes after an import.
    st.markdown("**Or import your own markers**")
    files = choose_files("Marker file", f"markers-{turn}", multiple=False, help="You see a preview first.")
    below = st.container()
    with st.expander("Or paste lists"):
        example = "T cell: CD3D, CD3E\nNK cell: GNLY, NKG7, CD3D-\n\nor a list from R or Python, or cells of a sheet"
        hint = "You see a preview once you click outside the box."
        pasted = st.text_area("Lists", key=f"pasted-{turn}", placeholder=example, help=hint, height=130).strip()
    with st.expander("With a scROSHI hierarchy table"):
        hint = "A table with Major and Subtype columns. Only the lists that it names are imported."
        tables = choose_files("Hierarchy table", f"hierarchy-{turn}", multiple=False, help=hint)
    if not (files or pasted):
        below.caption(FORMATS)
        return None
    markers = files[0] if files else visitor_store().keep_upload("Pasted lists", pasted.encode())
    return Given(markers, next(iter(tables), None)), below


def show_import(workspace: Workspace, given: Given, steps_place: DeltaGenerator) -> None:
    view = workspace.notes.setdefault("import", ViewState())  # A large workbook takes seconds to read.
    key = f"import-step-{hash(given)}"
    try:
        with st.spinner("Reading the markers"):
            file = view.remember("marker file", given.version, partial(read_marker_file, given.markers))
        st.markdown(f"**Preview of {plain(given.markers.name)}** · {file.kind}")
        row = st.container(horizontal=True, vertical_alignment="bottom")
        imported = _import(workspace, view, given, file, row, key)
    except InputError as error:
        st.error(plain(error), icon=":material/error:")
        return
    with steps_place:
        if imported.changes:
            show_steps(imported, key)
        else:
            reason = "the Paper method" if workspace.recipe.rules.takes_lists_as_written else "their own hierarchy"
            st.caption(f"With {reason}, the lists are taken as they were written.")
    _show_labels(workspace, imported.panel)
    if imported.tissues:
        st.caption(f"These are the types expected in: {', '.join(imported.tissues)}.")
    for note in file.notes:
        st.caption(plain(note))
    _show_actions(workspace, imported.panel, given.markers.name)


def _import(
    workspace: Workspace, view: ViewState, given: Given, file: MarkerFile, row: DeltaGenerator, key: str
) -> Imported:
    dataset = workspace.dataset
    as_written = given.hierarchy is not None or workspace.recipe.rules.takes_lists_as_written
    all_tissues, all_species, species = view.remember(
        "import choices", given.version, lambda: (file.tissues, file.species, species_for(dataset, file))
    )
    tissues, top, skipped = [], TOP_GENES, skipped_steps(key)
    if len(all_tissues) > 1:
        hint, default = "Imports only what the file has under these.", "All" if as_written else "Those that fit"
        tissues = row.multiselect(
            "Tissues", all_tissues, key=f"import-tissues-{file.name}", help=hint, placeholder=default
        )
    if species:
        preselected, hint = all_species.index(species), "Only this species' markers are imported."
        species = row.selectbox("Species", all_species, preselected, str.capitalize, "import-species", hint, width=130)
    if file.ranked:
        hint = "The best significantly up-regulated genes of each group become its markers."
        top = row.number_input("Genes per type", 1, 500, TOP_GENES, key="import-top", help=hint, width=160)

    def build() -> Imported:
        if not as_written:
            fitting = fitted_panel(dataset).tissues
            return import_lists(dataset, file, fitting, skipped=skipped, filed_under=tissues, species=species, top=top)
        whole = file.panel(tissues, species, top)
        return Imported(arrange(whole, given.hierarchy) if given.hierarchy else whole)

    with st.spinner("Fitting the lists to these cells"):
        return view.remember("imported", (given.version, as_written, tuple(tissues), species, top, skipped), build)


def _show_labels(workspace: Workspace, panel: Panel) -> None:
    dataset, recipe = workspace.dataset, workspace.recipe.with_panel(panel)
    annotation = result_of(workspace, "import-labels", recipe, partial(annotate_dataset, dataset, recipe))
    if annotation is None:
        return
    table = _preview(dataset, panel, annotation)
    columns = {
        "Type": st.column_config.TextColumn(width=220),
        "Cells": count_column("Cells", "Those that would get this type or a subtype, if it replaced your panel."),
        "In the data": count_column("In the data", "Of its markers."),
    }
    show_table(table, columns, max_rows=10)
    untyped = f"{annotation.counts['uncertain']:,} uncertain and {annotation.counts['unknown']:,} unknown"
    st.caption(f"{counted(int(table['Cells'].gt(0).sum()), 'type')} would have cells, leaving {untyped}.")
    if absent := int((table["In the data"].eq(0) & table["Markers"].gt(0)).sum()):
        st.warning(f"Types with no marker in this data, which no cell can get: {absent:,} of {len(table):,}.")


def _preview(dataset: Dataset, panel: Panel, annotation: Annotation) -> pd.DataFrame:
    """In the tree's order, but the types without cells come last."""
    table = pd.DataFrame(
        {
            "Type": indented(panel.path(t.name)) if annotation.subtree_counts[t.name] else t.name,
            "Cells": annotation.subtree_counts[t.name],
            "Markers": len(t.markers),
            "In the data": sum(match.column is not None for match in dataset.genes.match(t.markers)),
            "First markers": ", ".join(t.markers[:12]),
            "Negative markers": ", ".join(t.negative_markers[:12]),
        }
        for t in panel.types
    )
    return table.sort_values("Cells", key=lambda cells: cells.eq(0), kind="stable").loc[:, (table != "").any()]


def _show_actions(workspace: Workspace, panel: Panel, file_name: str) -> None:
    current = workspace.recipe.panel

    def finish(add: bool) -> None:
        if add:
            merged = add_types(current, panel, st.session_state["import-parent"])
            use_panel(workspace, merged, f"Added the markers of {file_name}")
        else:
            use_panel(workspace, panel, f"Replaced the panel with {file_name}")
        workspace.notes["imports"] = workspace.notes.get("imports", 0) + 1

    with st.container(horizontal=True, vertical_alignment="bottom"):
        hint = "Your present types and markers give way to these. Undo brings them back."
        st.button("Replace my panel", "import-replace", hint, finish, (False,), type="primary")
        hint = "Keeps your types. One with the same name as an imported type gains its markers."
        st.button("Add to my panel", "import-add", hint, finish, (True,))
        hint = "Added types become subtypes of this one, and compete only for its cells."
        st.selectbox(
            "Add under", current.names, None, key="import-parent", help=hint, placeholder="The first level", width=220
        )
