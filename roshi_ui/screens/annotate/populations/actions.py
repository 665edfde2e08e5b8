"""What a click or a key on the list or the card does."""

import numpy as np

from roshi_core.analysis.populations.overview import Population
from roshi_core.analysis.populations.teach import place_for, teach
from roshi_core.knowledge.labels import term_named
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.pooled.populations import split_cells
from roshi_core.model.annotation import DecidedBy
from roshi_core.model.decisions import reason_named
from roshi_core.model.placement import place_label
from roshi_core.model.recipe import Recipe
from roshi_core.statistics.moments import mask_key
from roshi_core.support.errors import InputError
from roshi_ui.screens.annotate.populations.dot_plot import show_gene
from roshi_ui.screens.annotate.populations.state import card_cells, current_overview, open_population
from roshi_ui.screens.annotate.state import View
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted
from roshi_ui.widgets.component import Event


def act(workspace: Workspace, view: View, event: Event) -> None:
    """An edit names the cells that its card showed, so a late click or a repeated key never meets other cells."""
    kind, cells = event["kind"], card_cells(workspace, view)
    if kind == "open":
        _go_to(workspace, view, event["cell"])
    elif kind == "step":
        if others := _in_turn(workspace, view):
            _go_to(workspace, view, others[0 if event["forward"] else -1].cells[0])
    elif kind == "close":
        workspace.selection = None
    elif kind == "gene":
        show_gene(workspace, view, event["gene"])
    elif kind == "undo":
        workspace.undo()
        _go_to(workspace, view, view.last_decided)
    elif cells is not None and event["cells"] == mask_key(cells):
        edits = {"name": _name, "aside": _set_aside, "back": _bring_back, "split": _split, "merge": _merge}
        edits[kind](workspace, view, cells, event)


def _go_to(workspace: Workspace, view: View, cell: int | None) -> None:
    workspace.selection = workspace.clicked_cell = None
    view.population_of = view.population_of if cell is None else int(cell)


def _in_turn(workspace: Workspace, view: View) -> list[Population]:
    """The other populations, from the one after the open one and round."""
    populations = current_overview(workspace, view).populations
    if (population := open_population(workspace, view)) is None:
        return populations
    place = populations.index(population)
    return populations[place + 1 :] + populations[:place]


def _settle(workspace: Workspace, view: View, recipe: Recipe, description: str) -> None:
    """Make the edit, and open the population that is then the most pressing. Those that were skipped come last."""
    skipped, current = current_overview(workspace, view).populations, open_population(workspace, view)
    skipped = skipped[: skipped.index(current) + 1] if current else []
    workspace.edit(recipe, description)
    view.last_decided = view.population_of
    waiting = [p.cells[0] for p in current_overview(workspace, view).populations if not p.is_settled]
    _go_to(workspace, view, min(waiting, key={p.cells[0] for p in skipped}.__contains__, default=None))


def _name(workspace: Workspace, view: View, cells: np.ndarray, event: Event) -> None:
    dataset, recipe = workspace.dataset, workspace.recipe
    if not (name := recipe.spelling_of(event["name"])):
        raise InputError("Type a name first.")
    if name not in recipe.panel and (reason := reason_named(name)):
        return _set_aside(workspace, view, cells, {"reason": reason})
    cells = cells & workspace.annotation.cells_under(None)
    term = None if name in recipe.tree else event.get("term") or term_named(name)
    parent, within = event.get("parent"), workspace.focus and workspace.focus.cell_type
    if parent is None and name not in recipe.tree and not term and within in recipe.panel:
        parent = place_label(recipe.panel, name).cell_type or within
    if event.get("onlyThese"):
        parent = place_for(dataset, recipe, cells, name, term) if parent is None else parent
        taught = recipe.with_manual_label(dataset.keys_of(cells), name, term, parent)
    else:
        taught = teach(dataset, recipe, cells, name, term, parent, spare=workspace.selection is None)
    name, after = taught.spelling_of(name), annotate_dataset(dataset, taught)
    place = f", under {parent}" if name not in recipe.tree and (parent := taught.tree[name].parent) else ""
    named = int(np.sum(cells & (after.at_depth() == name) & (after.decided_by == DecidedBy.manual)))
    kept = f"; {cells.sum() - named:,} with a finer or confident label stay automatic" * int(named < cells.sum())
    return _settle(workspace, view, taught, f"Named {counted(named, 'cell')} “{name}”{place}{kept}")


def _set_aside(workspace: Workspace, view: View, cells: np.ndarray, event: Event) -> None:
    cells, reason = cells & workspace.annotation.cells_under(None), event["reason"]
    recipe = workspace.recipe.with_set_aside(workspace.dataset.keys_of(cells), reason)
    why = "as doublets" if reason == "doublet" else "for low quality"
    _settle(workspace, view, recipe, f"Set aside {counted(cells.sum(), 'cell')} {why}")


def _bring_back(workspace: Workspace, view: View, cells: np.ndarray, event: Event) -> None:
    recipe = workspace.recipe.without_set_aside(workspace.dataset.keys_of(cells))
    workspace.edit(recipe, "Brought back cells that had been set aside")


def _split(workspace: Workspace, view: View, cells: np.ndarray, event: Event) -> None:
    codes = split_cells(workspace.dataset, *workspace.scope, cells)
    if codes.max() < 1:
        raise InputError("These cells do not fall into parts: they are too few or too alike. Lasso a part to name it.")
    parts = [workspace.dataset.keys_of(codes == part) for part in range(codes.max() + 1)]
    workspace.edit(workspace.recipe.with_groups(*parts), f"Split {cells.sum():,} cells into {len(parts)} populations")
    view.last_decided = view.population_of
    first = (p.cells[0] for p in current_overview(workspace, view).populations if codes[p.cells[0]] >= 0)
    _go_to(workspace, view, next(first, None))


def _merge(workspace: Workspace, view: View, cells: np.ndarray, event: Event) -> None:
    """No label changes. The merged population stays open, to be named."""
    overview = current_overview(workspace, view)
    if (code := overview.codes[event["cell"]]) < 0:
        return
    other = overview.populations[code]
    recipe = workspace.recipe.with_groups(workspace.dataset.keys_of(cells | overview.mask(other)))
    workspace.edit(recipe, f"Merged {counted(cells.sum(), 'cell')} with the population {other.name}")
    view.last_decided = view.population_of
    _go_to(workspace, view, event["cell"])
