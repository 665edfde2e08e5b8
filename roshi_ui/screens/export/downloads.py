"""The cards for labels, data, report and panel."""

from functools import partial
from pathlib import Path

import streamlit as st

from roshi_core.export.figures import problem_of, report_figures
from roshi_core.export.files import labels_xlsx, with_cell_names
from roshi_core.export.focus_file import write_focus
from roshi_core.export.forms import (
    Tool,
    check_names,
    files_of_samples,
    form_for,
    needs_file_per_sample,
    r_lines,
    r_zip,
    zipped,
)
from roshi_core.export.h5ad import write_h5ad
from roshi_core.export.marker_files import panel_to_gmt, panel_to_scroshi
from roshi_core.export.report import report_html
from roshi_core.export.results import Results
from roshi_core.export.spreadsheets import MAX_XLSX_ROWS, csv_parts
from roshi_core.export.trust import doubts
from roshi_core.read.markers.panel_yaml import panel_to_yaml
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, part_of
from roshi_core.work.open_datasets import is_current
from roshi_ui.state.jobs import result_of
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.downloads import download, download_file, file_name

TOOLS: dict[Tool, tuple[str, str]] = {
    "loupe": ("Loupe", "Groups to import into 10x Genomics' Loupe Browser."),
    "cellxgene": ("CELLxGENE", "An annotations file for CELLxGENE Annotate."),
}


def show_labels(results: Results) -> None:
    dataset = results.dataset
    others = " With states and other results." * bool(results.others or results.annotation.recipe.states)
    with st.card("Labels", caption=f"A row for each of {dataset.n_cells:,} cells, under its original name.{others}"):
        for doubt in doubts(dataset, results.annotation):
            st.warning(plain(doubt), icon=":material/warning:")
        for maker, result in results.others.items():
            if result.stale:
                st.warning(f"**The result “{maker.replace('_', ' ')}” is stale,** and exports say so. {result.stale}")
        _show_tables(results)
        _show_forms(results)


def _show_tables(results: Results) -> None:
    dataset, scores = results.dataset, st.session_state.get("export-scores", False)

    def write_csv(path: Path, progress: Progress) -> None:
        with path.open("wb") as file:
            file.writelines(csv_parts(with_cell_names(dataset, results.table(scores=scores)), progress))

    def write_excel(path: Path, progress: Progress) -> None:
        path.write_bytes(labels_xlsx(dataset, results.table(scores=scores), results.annotation, progress))

    with st.container(horizontal=True, vertical_alignment="center"):
        hint = "Label, first-level type, who decided, ontology id, confidence, and the population's place in its list."
        download_file("CSV", file_name(dataset, "labels.csv"), write_csv, hint, type="primary")
        hint = f"The same table, the cells of each label, and the verdict. Excel holds {MAX_XLSX_ROWS:,} rows at most."
        is_too_long = dataset.n_cells > MAX_XLSX_ROWS
        download_file("Excel", file_name(dataset, "labels.xlsx"), write_excel, hint, disabled=is_too_long)
        st.checkbox("With p-values", key="export-scores", help="Adds a column per type to the CSV and Excel files.")


def _show_forms(results: Results) -> None:
    dataset = results.dataset
    try:
        check_names(dataset)
    except InputError as error:
        st.caption(plain(error))
        return
    extension, for_r = "zip" if needs_file_per_sample(dataset) else "csv", file_name(dataset, "for_R.zip")
    with st.container(horizontal=True, vertical_alignment="center"):
        hint = "Labels, map, colours and order, and a script that adds them to a Seurat or SingleCellExperiment object."
        download_file("For R", for_r, lambda path, progress: path.write_bytes(r_zip(results, progress)), hint)
        for tool, (label, hint) in TOOLS.items():
            download(label, file_name(dataset, f"{tool}.{extension}"), partial(_form, tool, results), hint)
        with st.popover("How to import", type="tertiary"):
            st.markdown("**Seurat or SingleCellExperiment**")
            st.code(r_lines(for_r), "r")
            loupe, cellxgene = (file_name(dataset, f"{tool}.csv") for tool in TOOLS)
            if extension == "zip":
                sample, loupe = next(iter(files_of_samples(dataset).items()))
                cellxgene = loupe
                st.info(
                    "Cell names repeat among your samples. In R, give `add_roshi` the object's `sample`, or each "
                    f"cell's. The other two downloads are zips with a file per sample: this is for “{plain(sample)}”."
                )
            st.markdown(f"**Loupe Browser:** open the .cloupe file, and import {plain(loupe)} as custom groups.")
            st.markdown("**CELLxGENE Annotate**")
            st.code(f"cellxgene launch data.h5ad --annotations-file {cellxgene}", "bash")


def _form(tool: Tool, results: Results) -> bytes:
    return form_for(tool, results.dataset, results.table())


def show_data(results: Results) -> None:
    dataset = results.dataset

    def write(path: Path, progress: Progress) -> None:
        whole = results.with_map(part_of(progress, 0, 0.2))
        map_ = whole.coordinates, whole.embedding
        write_h5ad(path, dataset, whole.table(), whole.annotation, *map_, progress=part_of(progress, 0.2, 1))

    caption = "Your input with the labels, colours, map and recipe. Whoever opens it in Roshi continues your work."
    with st.card("Data with labels", caption=caption):
        if not is_current(dataset):
            st.caption("The input has been moved or changed since it was opened. Open it again under Open data.")
            return
        hint = "For scanpy, CELLxGENE and Roshi itself."
        download_file("AnnData (.h5ad)", file_name(dataset, "annotated.h5ad"), write, hint)
        for focus in results.annotation.recipe.foci:
            name, write_part = file_name(dataset, f"{focus.slug}.h5ad"), partial(write_focus, results, focus)
            hint = "The cells of this focus alone, with all their genes and their own map."
            download_file(plain(f"{focus.name} (.h5ad)"), name, write_part, hint, key=f"focus-{focus.key}")


def show_report(workspace: Workspace, results: Results) -> None:
    def write(path: Path, progress: Progress) -> None:
        path.write_bytes(report_html(results, progress).encode())

    caption = "One page for a reviewer: a map to explore, each type's evidence and your note, figures and methods."
    with st.card("Report", caption=caption):
        _warn_of_figures(workspace, results)
        hint = "Opens in any browser, with nothing installed and no network."
        download_file("Report (HTML)", file_name(results.dataset, "report.html"), write, hint)


def _warn_of_figures(workspace: Workspace, results: Results) -> None:
    def check(progress: Progress) -> dict[str, str]:
        mapped = results.with_map(progress)
        return {figure.name: problem_of(mapped, figure, progress) for figure in report_figures(results)}

    if workspace.recipe.figures or workspace.recipe.comparison:
        inputs = (workspace.recipe, results.about_map, *workspace.results.values())
        for name, problem in (result_of(workspace, "figure problems", inputs, check) or {}).items():
            if problem:
                st.warning(f"**The figure “{plain(name)}” cannot be drawn in full.** {plain(problem)}")


def show_panel(results: Results) -> None:
    panel, name = results.annotation.recipe.panel, partial(file_name, results.dataset)
    with st.card("Panel", caption="Your types and their markers, to use on other data."), st.container(horizontal=True):
        download("YAML", name("panel.yaml"), partial(panel_to_yaml, panel), "The whole panel, for Roshi.")
        download("GMT", name("markers.gmt"), partial(panel_to_gmt, panel), "The markers alone, all of one weight.")
        hint = "A GMT file and the Major/Subtype table. The R package takes two levels, so deeper ones are left out."
        try:
            files = dict(zip(("markers.gmt", "hierarchy.tsv"), panel_to_scroshi(panel), strict=True))
            download("scROSHI's two files", name("scroshi.zip"), partial(zipped, files), hint)
        except InputError as error:
            st.caption(plain(error))
