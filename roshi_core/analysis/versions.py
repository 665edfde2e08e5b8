"""What differs between two recipes for one dataset, as changes that can be taken one by one."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from roshi_core.model.decisions import GIVER_NAMES, Decision, GivenLabel, Giver
from roshi_core.model.labelling import renamed_types
from roshi_core.model.panel import GENE_LISTS, CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.support.words import few

GENES_NAMED = 6
_NAMED_PARTS = {"states": ("name", "state"), "figures": ("name", "figure"), "foci": ("key", "focus")}
"""Per field of a recipe: what tells its parts apart, and what one is called."""
_WORDS = {
    "pooled_thresholds": "thresholds",
    "paper_thresholds": "thresholds for the paper's method",
    "neighbours": "neighbours and alignment of samples",
    "umap": "settings of the map",
    "filters": "quality filters",
    "groups": "merged and split populations",
    "comparison": "comparison of conditions",
    "enabled": "switch",
    "example": "examples from a reference",
    "parent": "place in the tree",
}


@dataclass(frozen=True)
class Change:
    description: str
    """What taking it does, in plain text."""
    take: Callable[[], Recipe]
    """Gives the first recipe with this one change."""


def changes_between(mine: Recipe, theirs: Recipe) -> list[Change]:
    """Taking the first change until none is left gives the labels of `theirs`."""
    found = renamed_types(mine, theirs).items()
    renamed = {old: new for old, new in found if mine.spelling_of(new) == new and theirs.spelling_of(old) == old}
    changes = [
        Change(f"Rename “{old}” to “{new}”", partial(mine.rename_type, old, new)) for old, new in renamed.items()
    ]
    for old, new in renamed.items():  # All else is compared, and taken, under the names that I use.
        theirs = theirs.rename_type(new, old)
    return [*changes, *_of_types(mine, theirs), *_of_cells(mine, theirs), *_of_the_rest(mine, theirs)]


def _of_types(mine: Recipe, theirs: Recipe) -> Iterator[Change]:
    def with_type(name: str) -> Recipe:
        """A type comes with the types above it, where I lack them or have them elsewhere."""
        types = {cell_type.name: cell_type for cell_type in mine.panel.types}
        for step in theirs.panel.path(name)[:-1]:
            types[step] = types.get(step, theirs.panel[step]).replace(parent=theirs.panel[step].parent)
        return mine.with_panel(Panel.of((types | {name: theirs.panel[name]}).values(), mine.panel.name))

    changes = []
    for other in theirs.panel.types:
        name, take = other.name, partial(with_type, other.name)
        if name not in mine.panel:
            changes.append(Change(f"Add the type “{name}”", take))
        elif other != mine.panel[name]:
            changes.append(Change(f"“{name}”: {_edits(mine.panel[name], other)}", take))
    for name in mine.panel.names:
        if name not in theirs.panel and mine.panel[name].parent in (None, *theirs.panel.names):
            below = " with its subtypes" * bool(mine.panel.children(name))
            changes.append(Change(f"Delete the type “{name}”{below}", partial(mine.without_type, name)))
    if not changes and mine.panel.types != theirs.panel.types:
        changes.append(Change("Take their order of types", partial(mine.with_panel, theirs.panel)))
    yield from changes
    for name in dict.fromkeys(review.type for review in (*theirs.reviews, *mine.reviews)):
        if (review := theirs.review(name)) != mine.review(name):
            words = f"“{review.note}”" if review.note else "no note"
            words += ", approved" * (review.checked_cells is not None)
            yield Change(f"Take their note on “{name}”: {words}", partial(mine.with_review, review))


def _edits(mine: CellType, theirs: CellType) -> str:
    def signed(cell_type: CellType) -> list[str]:
        signs = zip(GENE_LISTS, ("", "-", " as defining", " as supporting"), strict=True)
        return [gene + sign for key, sign in signs for gene in getattr(cell_type, key)]

    edits = []
    for verb, first, second in (("add", signed(theirs), signed(mine)), ("remove", signed(mine), signed(theirs))):
        if genes := [gene for gene in first if gene not in second]:
            edits.append(f"{verb} {few(genes, GENES_NAMED)}")
    fields = [field for field in CellType.model_fields if getattr(theirs, field) != getattr(mine, field)]
    if others := [field for field in fields if not (edits and field in GENE_LISTS)]:
        edits.append(f"take their {', '.join(map(_in_words, others))}")
    return "; ".join(edits)


def _of_cells(mine: Recipe, theirs: Recipe) -> Iterator[Change]:
    def give(giver: Giver, label: str, cells: set[str]) -> Recipe:
        recipe = mine
        for given in theirs.given_labels:
            if (given.given_by, given.label) == (giver, label):
                part: GivenLabel = given.keeping([cell in cells for cell in given.cells])
                recipe = recipe.with_given_label(part) if part.cells else recipe
        return recipe

    added, dropped = _differences(mine.given_labels, theirs.given_labels, "label")
    for (giver, label), cells in added.items():
        replaced = len(set(cells) & {cell for g in mine.given_labels if g.given_by == giver for cell in g.cells})
        instead = f", in place of {replaced:,} of yours" * bool(replaced)
        yield Change(f"Label {_cells(cells)} “{label}”{_from(giver)}{instead}", partial(give, giver, label, set(cells)))
    for (giver, label), cells in dropped.items():
        take = partial(mine.without_given_labels, cells, giver)
        yield Change(f"Take the label “{label}”{_from(giver)} off {_cells(cells)}", take)
    for label in theirs.tree.names:
        is_given_in_both = label in mine.tree and label not in mine.panel and label not in theirs.panel
        parent = theirs.tree[label].parent
        if is_given_in_both and parent != mine.tree[label].parent and parent in (None, *mine.panel.names):
            place = f"under “{parent}”" if parent else "to the first level"
            yield Change(f"Move “{label}” {place}", partial(mine.move_type, label, parent))

    added, dropped = _differences(mine.set_aside, theirs.set_aside, "reason")
    for (giver, reason), cells in added.items():
        take = partial(mine.with_set_aside, cells, reason, giver)
        yield Change(f"Set {_cells(cells)} aside as {reason}{_from(giver)}", take)
    for (giver, reason), cells in dropped.items():
        take = partial(mine.without_set_aside, cells, giver)
        yield Change(f"Bring back {_cells(cells)} set aside as {reason}{_from(giver)}", take)


def _differences(mine: Sequence[Decision], theirs: Sequence[Decision], field: str) -> list[dict[Any, list[str]]]:
    """By giver and this field: the cells of their decisions that I lack, and of mine on which they decided nothing."""
    old, new = ({(d.given_by, cell): getattr(d, field) for d in side for cell in d.cells} for side in (mine, theirs))
    added, dropped = defaultdict(list), defaultdict(list)
    for (giver, cell), decided in new.items():
        if old.get((giver, cell)) != decided:
            added[giver, decided].append(cell)
    for (giver, cell), decided in old.items():
        if (giver, cell) not in new:
            dropped[giver, decided].append(cell)
    return [added, dropped]


def _of_the_rest(mine: Recipe, theirs: Recipe) -> Iterator[Change]:
    """Any other field of a recipe is taken whole, so that none can differ unseen."""
    for field in Recipe.model_fields:
        value = getattr(theirs, field)
        if field in _NAMED_PARTS:
            key, kind = _NAMED_PARTS[field]
            old, new = ({getattr(part, key): part for part in parts} for parts in (getattr(mine, field), value))
            for name, part in (old | new).items():
                if old.get(name) != new.get(name):
                    verb = "Add the" if name not in old else "Take their" if name in new else "Delete the"
                    parts = [kept for kept in (old | {name: new.get(name)}).values() if kept]
                    yield Change(f"{verb} {kind} “{part.name}”", partial(mine.replace, **{field: parts}))
        elif field not in ("panel", "reviews", "given_labels", "set_aside") and value != getattr(mine, field):
            yield Change(f"Take their {_in_words(field)}", partial(mine.replace, **{field: value}))


def _in_words(field: str) -> str:
    return _WORDS.get(field, field.replace("_", " "))


def _cells(cells: Sequence[str]) -> str:
    return f"{len(cells):,} cell{'s' * (len(cells) > 1)}"


def _from(giver: Giver) -> str:
    return "" if giver == "user" else f" (from {GIVER_NAMES[giver]})"
