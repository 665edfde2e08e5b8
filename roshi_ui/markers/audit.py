"""The audit: which markers and lists do harm, and the fixes."""

from typing import Any

import pandas as pd
import streamlit as st

from roshi_core.io.export import table_csv
from roshi_core.markers.tree import Panel
from roshi_core.workbench.audit import AUDIT_CELLS, HARMFUL, audit_markers, describe_markers, without_marker
from roshi_core.workbench.list_flaws import list_flaws
from roshi_ui.export.buttons import download, file_name
from roshi_ui.jobs import Job, show_job
from roshi_ui.markers.edits import gene_phrase
from roshi_ui.text import plain
from roshi_ui.workspace import Workspace

SHOWN_FLAWS = 30
FLAW_NAMES = {"short": "Too short", "overlap": "Overlap", "lopsided": "Lopsided"}


def show_audit(workspace: Workspace) -> None:
    dataset = workspace.dataset
    job = _current_job(workspace)
    counted = job is not None and job.result is not None
    table = job.result if job and counted else describe_markers(dataset, workspace.annotation)
    markers, fixes = st.columns([3, 1], gap="medium")
    with fixes:
        _show_harmful(workspace, table[table["verdict"].isin(HARMFUL)])
        _show_flaws(workspace)
    with markers:
        with st.container(horizontal=True, vertical_alignment="center"):
            names = st.multiselect(
                "Types",
                table["type"].unique(),
                key="audit-types",
                placeholder="All types",
                label_visibility="collapsed",
            )
            if not counted and not (job and job.running):
                hint = "Labels the cells again without each marker in turn, and counts those whose label changes."
                st.button("Count what each marker changes", "audit-count", hint, _start, (workspace,), type="primary")
            exported = table.drop(columns="harm")
            download("Audit", file_name(dataset, "marker_audit.csv"), lambda: table_csv(exported), "As a CSV file.")
        show_job(job, "audit")
        _show_table(workspace, table[table["type"].isin(names)] if names else table)


def _current_job(workspace: Workspace) -> Job | None:
    """The count for the present recipe. One for an earlier recipe is dropped."""
    if "audit" in workspace.jobs and workspace.notes.get("audited") != workspace.recipe:
        workspace.jobs.pop("audit").cancel()
    return workspace.jobs.get("audit")


def _start(workspace: Workspace) -> None:
    dataset, recipe = workspace.dataset, workspace.recipe
    workspace.notes["audited"] = recipe
    workspace.jobs["audit"] = Job(lambda progress: audit_markers(dataset, recipe, progress))


def _remove(workspace: Workspace, rows: pd.DataFrame) -> None:
    recipe = workspace.recipe
    for row in rows.itertuples():
        recipe = without_marker(recipe, row.type, row.gene, row.negative)
    workspace.edit(recipe, f"Removed {gene_phrase(list(rows['gene']))} from {', '.join(rows['type'].unique())}")


def _show_table(workspace: Workspace, table: pd.DataFrame) -> None:
    def percent(label: str, hint: str) -> Any:
        return st.column_config.NumberColumn(label, format="%.0f%%", help=hint, width=75)

    shares = {name: 100 * table[name] for name in ("share", "share_elsewhere", "rival_share")}
    rivals = [f"{name} ({share:.0f}%)" for name, share in zip(table["rival"], shares["rival_share"], strict=True)]
    shown = table.assign(
        **shares,
        gene=table["gene"].mask(table["negative"], table["gene"] + " (negative)"),
        rival=pd.Series(rivals, table.index, object).where(table["rival"].notna()),
    )
    picked = st.dataframe(
        shown,
        hide_index=True,
        column_order=["gene", "type", "verdict", "changed", "specificity", "share", "share_elsewhere", "rival"],
        column_config={
            "gene": "Marker",
            "type": "Type",
            "verdict": "Verdict",
            "changed": st.column_config.NumberColumn(
                "Changes", format="localized", width=72, help="Cells that get another label without this marker."
            ),
            "specificity": st.column_config.NumberColumn(
                "Specificity", format="%.2f", width=80, help="1: only in this type. 0: as high or higher elsewhere."
            ),
            "share": percent("In type", "Cells of this type that express it."),
            "share_elsewhere": percent("Elsewhere", "Other cells of the same parent that express it."),
            "rival": st.column_config.TextColumn("Feeds", help="The sibling type that expresses it most."),
        },
        key=f"audit-table-{hash((workspace.recipe.panel, *table['gene']))}",
        on_select="rerun",
        height=500,
        row_height=28,
        placeholder="",
    )
    if rows := picked.selection.rows:
        label = f"Remove {plain(gene_phrase(list(table['gene'].iloc[rows])))}"
        st.button(label, "audit-remove", "Labels all cells again.", _remove, (workspace, table.iloc[rows]))
    else:
        sampled = "changed" in table and workspace.dataset.n_cells > AUDIT_CELLS
        estimate = f" Changes are estimated from about {AUDIT_CELLS:,} cells." * sampled
        st.caption(f"The most harmful markers come first. Tick any to remove them.{estimate}")


def _show_harmful(workspace: Workspace, harmful: pd.DataFrame) -> None:
    st.markdown("**Markers that mislead**")
    if harmful.empty:
        st.caption(":material/check: None in this data.")
    for row in harmful[:3].itertuples():
        if row.negative:
            reason = f"counts against “{row.type}”, yet {row.share:.0%} of its cells express it"
        elif row.verdict == "Higher in a rival":
            reason = f"is listed for “{row.type}”, but is higher in “{row.rival}”"
        else:
            reason = f"is listed for “{row.type}”, but {row.share_elsewhere:.0%} of the other cells express it"
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{plain(row.gene)}** {plain(reason)}.")
            arguments = (workspace, harmful.loc[[row.Index]])
            st.button(
                "Remove", f"audit-remove-{row.Index}", "Labels all cells again.", _remove, arguments, size="small"
            )
    if len(harmful) > 3:
        st.caption(f"And {len(harmful) - 3} more, at the top of the table.")


def _show_flaws(workspace: Workspace) -> None:
    def fix(panel: Panel, description: str) -> None:
        workspace.edit(workspace.recipe.with_panel(panel), description)

    st.markdown("**Lists to mend**")
    flaws = list_flaws(workspace.dataset, workspace.annotation)
    if not flaws:
        st.caption(":material/check: No list is too short, overlaps a sibling's or is far longer.")
    for number, flaw in enumerate(flaws[:SHOWN_FLAWS]):
        with st.container(border=True, gap="xsmall"):
            st.markdown(f":orange-badge[{FLAW_NAMES[flaw.kind]}] {plain(flaw.message)}")
            if flaw.fixed is None:
                st.caption(plain(flaw.fix))
            else:
                arguments = (flaw.fixed, f"Mended the list of {flaw.cell_type}")
                st.button(plain(flaw.fix), f"audit-fix-{number}", "Undo takes it back.", fix, arguments)
    if len(flaws) > SHOWN_FLAWS:
        st.caption(f"And {len(flaws) - SHOWN_FLAWS} more, shown once these are mended.")
