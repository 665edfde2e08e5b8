"""What the Tuning screen keeps during a visit to another screen."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from roshi_core.analysis.evaluation.known import (
    Proposal,
    known_labelling,
    looks_like_labels,
    propose_mapping,
    table_columns,
)
from roshi_core.analysis.references.labels import label_ids
from roshi_core.model.labelling import Labelling
from roshi_ui.state.other_labels import other_labels
from roshi_ui.state.view_state import ViewState
from roshi_ui.state.workspace import Workspace


@dataclass(eq=False)
class TuneView(ViewState):
    parent: str | None = None
    """The type among whose subtypes the thresholds are swept."""
    table_path: Path | None = None
    """The file of labels that was read last, which must not be read again after an undo."""


@dataclass(frozen=True, eq=False)
class Known:
    column: str
    cells: pd.Series
    """The number of cells with each name, without the filtered ones."""
    mapping: dict[str, Proposal]
    labelling: Labelling


def tune_view(workspace: Workspace) -> TuneView:
    return workspace.notes.setdefault("tune", TuneView())


def choices(workspace: Workspace, view: TuneView) -> dict[str, pd.Categorical]:
    """Every column that could hold known labels, those of the user's own table first."""
    table = workspace.recipe.known_labels.table
    from_file = view.remember("table", (table,), lambda: table_columns(table, workspace.dataset) if table else {})
    return from_file | other_labels(workspace, view)


def known_labels(workspace: Workspace, view: TuneView) -> Known | None:
    """The chosen column or, until there is one, the file's first that is named like labels and holds a known type."""
    columns, panel, obs = choices(workspace, view), workspace.recipe.panel, workspace.dataset.obs

    def guess() -> str | None:
        named = [name for name in columns if name in obs and looks_like_labels(name)]
        named.sort(key=lambda name: "ontology" in name)  # Names read better, and are matched by their ids all the same.
        proposals = (
            (name, propose_mapping(columns[name].categories, panel, label_ids(obs, columns[name])).values())
            for name in named
        )
        return next((name for name, found in proposals if any(one.cell_type for one in found)), None)

    chosen = workspace.recipe.known_labels
    if (column := chosen.column if chosen.column in columns else view.remember("guess", (panel,), guess)) is None:
        return None
    labels, counted = columns[column], workspace.annotation.cells_under(None)

    def build() -> tuple[Known, object]:
        headings = chosen.table.headings if chosen.table else []
        from_file = {heading.removesuffix(" (your file)"): columns[heading] for heading in headings}
        facts = pd.DataFrame(from_file) if column in headings else obs
        mapping = propose_mapping(labels.categories, panel, label_ids(facts, labels))
        for match in chosen.matches:
            if match.column == column and match.name in mapping:
                mapping[match.name] = Proposal(match.cell_type, "your choice", match.absent)
        return Known(column, labels[counted].value_counts(), mapping, known_labelling(labels, mapping, panel)), labels

    return view.remember("known", (id(labels), panel, chosen.matches, counted.tobytes()), build)[0]
