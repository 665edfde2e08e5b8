"""The cards for labels, data, report and panel."""

from functools import partial
from pathlib import Path

import streamlit as st

from roshi_core.export.figures import problem_of, report_figures
from roshi_core.export.files import labels_xlsx, with_cell_names
from roshi_core.export.for_r import r_lines, r_zip
from roshi_core.export.forms import Tool, check_names, files_of_samples, form_for, needs_file_per_sample, zipped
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
from roshi_ui.widgets.downloads import card, download, download_file, file_name

TOOLS: dict[Tool, tuple[str, str]] = {
    "loupe": ("Loupe", "Groups to import into 10x Genomics' Loupe Browser."),
    "cellxgene": ("CELLxGENE", "An annotations file for CELLxGENE Annotate."),
}


def show_labels(workspace: Workspace, results: Results) -> None:
    dataset = results.dataset
    others = (
        f" Also: {plain(', '.join(results.other_columns()))}."
        if results.others or results.annotation.recipe.states
        else ""
    )
    with card("Labels", f"A row for each of the {dataset.n_cells:,} cells, under its original name.{others}"):
        for doubt in doubts(dataset, results.annotation):
            st.warning(plain(doubt), icon=":material/warning:")
        for maker, result in results.others.items():
            if result.stale:
                st.warning(
                    f"**The result under “{maker.replace('_', ' ')}” is stale,** and exports say so. {result.stale}"
                )
        buttons = st.container(horizontal=True, vertical_alignment="center")
        scores = st.session_state.get("export-scores", False)
        with buttons:
            download_file(
                "CSV",
                file_name(dataset, "labels.csv"),
                partial(_write_csv, results, scores),
                "Label, first-level type, status, who decided, Cell Ontology id and confidence.",
                primary=True,
            )
            _show_excel(results, scores)
            st.checkbox("With p-values", key="export-scores", help="Adds a column per type to the CSV and Excel files.")
        _show_forms(results)


def _write_csv(results: Results, scores: bool, path: Path, progress: Progress) -> None:
    with path.open("wb") as file:
        file.writelines(csv_parts(with_cell_names(results.dataset, results.table(scores=scores)), progress))


def _show_excel(results: Results, scores: bool) -> None:
    dataset = results.dataset
    name, hint = file_name(dataset, "labels.xlsx"), "The same table, the cells of each label, and the verdict."

    def write(path: Path, progress: Progress) -> None:
        path.write_bytes(labels_xlsx(dataset, results.table(scores=scores), results.annotation, progress))

    if dataset.n_cells > MAX_XLSX_ROWS:
        download_file("Excel", name, write, f"Excel holds only {MAX_XLSX_ROWS:,} rows. Use the CSV.", disabled=True)
    else:
        download_file("Excel", name, write, hint)


def _show_forms(results: Results) -> None:
    dataset = results.dataset
    try:
        check_names(dataset)
    except InputError as error:
        st.caption(plain(error))
        return
    extension, for_r = "zip" if needs_file_per_sample(dataset) else "csv", file_name(dataset, "for_R.zip")
    with st.container(horizontal=True, vertical_alignment="center"):
        hint = (
            "Labels, map, colours and order, with a script that adds them to a Seurat or SingleCellExperiment object."
        )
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


def show_data(workspace: Workspace, results: Results) -> None:
    dataset = results.dataset
    with card(
        "Data with labels",
        "Your input with the labels, colours, map and recipe. Whoever opens it in Roshi continues your work.",
        stretch=True,
    ):
        name, hint = file_name(dataset, "annotated.h5ad"), "For scanpy, CELLxGENE and Roshi itself."

        def write(path: Path, progress: Progress) -> None:
            whole = results.with_map(part_of(progress, 0, 0.2))
            map_ = whole.coordinates, whole.embedding
            write_h5ad(path, dataset, whole.table(), whole.annotation, *map_, progress=part_of(progress, 0.2, 1))

        if not is_current(dataset):
            st.caption("The input has been moved or changed since it was opened. Open it again under Open data.")
        else:
            download_file("AnnData (.h5ad)", name, write, hint)


def show_report(workspace: Workspace, results: Results) -> None:
    def write(path: Path, progress: Progress) -> None:
        path.write_bytes(report_html(results, progress).encode())

    caption = (
        "One page for a reviewer: a map to explore, the evidence and your note for each type, figures and methods."
    )
    with card("Report", caption, stretch=True):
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
    with card("Panel", "Your types and their markers, to use on other data."), st.container(horizontal=True):
        download("YAML", name("panel.yaml"), partial(panel_to_yaml, panel), "The whole panel, for Roshi.")
        download("GMT", name("markers.gmt"), partial(panel_to_gmt, panel), "The markers alone, all of one weight.")
        hint = "A GMT file and the Major/Subtype table. The R package takes two levels, so deeper ones are left out."
        try:
            files = dict(zip(("markers.gmt", "hierarchy.tsv"), panel_to_scroshi(panel), strict=True))
            download("scROSHI's two files", name("scroshi.zip"), partial(zipped, files), hint)
        except InputError as error:
            st.caption(plain(error))
