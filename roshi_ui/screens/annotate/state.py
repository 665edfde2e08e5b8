"""What the Annotate screen shows. None of it affects labels."""

from dataclasses import dataclass, field

import numpy as np

from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.labelling import Changes
from roshi_ui.state.view_state import ViewState
from roshi_ui.state.workspace import Workspace

POPULATIONS, GENES, CELL, TYPE, STATES = "Populations", "Genes", "Cell", "Type", "States"
"""The tabs on the right."""


@dataclass(eq=False)
class View(ViewState):
    cell_type: str | None = None
    """The type, or the manual label, that is chosen in the tree. None only if the tree is empty."""
    focus_key: str | None = None
    """The focus that was shown last."""
    alone: str | None = None
    """The label whose cells the map shows alone."""
    changes_alone: bool = False
    colour_by: str = "Label"
    depth: int | None = None
    """The level at which labels are cut back."""
    gene: int | None = None
    column: str | None = None
    state: str = ""
    tried_thresholds: dict[str, float] = field(default_factory=dict)
    """Those of states that are not marked, and so not in the recipe."""
    gating: bool = False
    """Whether two measures, the `axes`, stand in place of the map."""
    axes: list[str] = field(default_factory=list)
    branch: str = "first"
    """Whose thresholds are open: a key of `thresholds.branches`."""
    annotation: Annotation | None = None
    """The one on screen, with which the next is compared."""
    changes: Changes | None = None
    edit: str = ""
    """What caused `changes`."""
    cell: int | None = None
    selection: np.ndarray | None = None
    """The clicked cell and the selection as last shown. A new one brings its tab to the front."""
    clusters: str = ""
    """The column whose groups are listed in place of Roshi's populations."""
    population_of: int | None = None
    """A cell of the open population, which thus stays open when the list changes."""
    last_decided: int | None = None
    """The same for the population that was last named or regrouped, to which undo leads back."""
    typed_genes: str = ""
    dots_by: str = "Population"
    dot_cells: np.ndarray | None = None
    """True for the cells of the dot that was clicked."""
    removed: list[str] = field(default_factory=list)
    """The types that are removed on trial."""
    hidden_warnings: set[str] = field(default_factory=set)
    """The kinds of the verdict's warnings that the user has put away."""

    def gene_symbols(self, dataset: Dataset) -> list[str]:
        """The shortest first, so that a search by prefix finds CD4 before CD40."""
        return self.remember("symbols", (), lambda: sorted(set(dataset.genes.symbols), key=lambda s: (len(s), s)))


def current_view(workspace: Workspace) -> View:
    """The view, without whatever it named that an edit has removed."""
    view: View = workspace.notes.setdefault("annotate", View())
    counts, tree = workspace.in_focus.subtree_counts, workspace.recipe.tree
    if view.cell_type not in tree or (view.focus_key != workspace.focus_key and not counts[str(view.cell_type)]):
        view.cell_type = max(tree.names, key=lambda name: counts[name] > 0, default=None)
    view.focus_key = workspace.focus_key
    return view


def filtered_cells(workspace: Workspace) -> np.ndarray:
    """Those of the focus, or all. In `workspace.in_focus`, the cells outside the focus count as filtered too."""
    return workspace.annotation.cells_of("filtered") & workspace.shown_cells
