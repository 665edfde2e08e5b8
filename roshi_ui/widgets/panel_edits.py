"""Edits of marker lists that several parts of the workbench offer."""

from collections.abc import Sequence

from roshi_core.analysis.workbench.typed_genes import LISTS, with_typed_genes
from roshi_core.model.panel import Panel
from roshi_ui.state.workspace import Workspace


def use_panel(workspace: Workspace, panel: Panel, description: str) -> None:
    workspace.edit(workspace.recipe.with_panel(panel), description)


def edit_markers(workspace: Workspace, name: str, which: str, text: str, removed: Sequence[str] = ()) -> None:
    """Add the genes in `text` to one of a type's `LISTS`, or where their signs say, and remove some from it."""
    recipe = workspace.recipe
    old = recipe.panel[name]
    new = with_typed_genes(workspace.dataset, recipe.method, old, text, which=which, removed=removed)
    added = {key: [gene for gene in getattr(new, key) if gene not in getattr(old, key)] for key in LISTS}
    places = " and ".join(f"{gene_phrase(genes)} to the {key}" for key, genes in added.items() if genes)
    if removed and added[which]:
        description = f"Replaced {gene_phrase(removed)} with {gene_phrase(added[which])} in the {which}"
    else:
        description = f"Removed {gene_phrase(removed)} from the {which}" if removed else f"Added {places}"
    if new == old:
        workspace.news = f"No gene there is new to {name}"
    use_panel(
        workspace, recipe.panel.update(name, **dict(new)), f"{description.replace('_markers', ' markers')} of {name}"
    )


def gene_phrase(genes: Sequence[str]) -> str:
    return ", ".join(genes) if len(genes) <= 3 else f"{len(genes)} genes"
