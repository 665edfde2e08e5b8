"""The recipe: everything that the user decided. The annotation is a pure function of it and a dataset."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property

from pydantic import Field

from roshi_core.model.decisions import (
    MAX_FOCUS_NAME,
    CellGroup,
    Focus,
    GivenLabel,
    Giver,
    KnownLabels,
    NamedCells,
    Reason,
    SetAside,
    reason_named,
    taken_off,
    without_cells,
)
from roshi_core.model.figure import Figure
from roshi_core.model.method_rules import RULES, MethodRules
from roshi_core.model.panel import CellType, Panel, check_label
from roshi_core.model.placement import place_label
from roshi_core.model.settings import (
    Comparison,
    ConditionOrder,
    Filters,
    Method,
    NeighbourSettings,
    Review,
    Thresholds,
    UmapSettings,
    Value,
)
from roshi_core.model.states import State, merged_states
from roshi_core.support.errors import InputError

FIRST_LEVEL = ""
"""Stands for no parent where None means that none was chosen. No type has an empty name."""


class BranchThresholds(Value):
    parent: str
    thresholds: Thresholds


class TreeThresholds(Value):
    """One method's thresholds. None stands for its default."""

    first_level: Thresholds | None = None
    subtypes: Thresholds | None = None
    branches: tuple[BranchThresholds, ...] = ()


class Recipe(Value):
    panel: Panel = Panel()
    method: Method = "pooled"
    pooled_thresholds: TreeThresholds = TreeThresholds()
    paper_thresholds: TreeThresholds = TreeThresholds()
    """Each method keeps its own, because their p-values mean different things."""
    min_genes: int = Field(default=5, ge=1)
    """The paper's method gives p = 1 to a list, or a rest of the universe, with fewer genes than this."""
    voting_neighbours: int = Field(default=4, ge=1)
    """How many neighbours lend an unlabelled cell their type in the paper's method."""
    neighbours: NeighbourSettings = NeighbourSettings()
    filters: Filters = Filters()
    umap: UmapSettings | None = None
    given_labels: tuple[GivenLabel, ...] = ()
    """In the order in which they were given."""
    set_aside: tuple[SetAside, ...] = ()
    groups: tuple[CellGroup, ...] = ()
    states: tuple[State, ...] = ()
    """Scored beside the types. They change no label."""
    comparison: Comparison | None = None
    condition_orders: tuple[ConditionOrder, ...] = ()
    reviews: tuple[Review, ...] = ()
    """They outlast their types, so that trying another panel loses no note."""
    figures: tuple[Figure, ...] = ()
    foci: tuple[Focus, ...] = ()
    known_labels: KnownLabels = KnownLabels()

    @cached_property
    def tree(self) -> Panel:
        """The panel with the given labels that it lacks in their places, for counting and showing, not for scoring."""
        outside = dict.fromkeys(given.label for given in self.given_labels if given.label not in self.panel)
        leaves = [CellType(name=name, parent=self._parent_of(name)) for name in outside]
        return self.panel.with_leaves(leaves) if leaves else self.panel

    def _parent_of(self, label: str) -> str | None:
        same = [given for given in self.given_labels if given.label == label]
        chosen = next((g.parent for g in same if g.parent == FIRST_LEVEL or g.parent in self.panel), None)
        if chosen is not None:
            return chosen or None
        return next((place_label(self.panel, term=g.ontology_id).cell_type for g in same if g.ontology_id), None)

    @property
    def rules(self) -> MethodRules:
        return RULES[self.method]

    @property
    def method_thresholds(self) -> TreeThresholds:
        """Those of the method in use."""
        return getattr(self, f"{self.method}_thresholds")

    def with_method_thresholds(self, **changes: object) -> Recipe:
        return self.replace(**{f"{self.method}_thresholds": self.method_thresholds.replace(**changes)})

    def thresholds(self, parent: str | None) -> Thresholds:
        """What decides among the subtypes of `parent`, or among the first-level types for None."""
        tree = self.method_thresholds
        if parent is None:
            return tree.first_level or self.rules.first_level
        chosen = (branch.thresholds for branch in tree.branches if branch.parent == parent)
        return next(chosen, tree.subtypes or self.rules.subtypes)

    def with_thresholds(self, parent: str | None, thresholds: Thresholds | None) -> Recipe:
        """Set the thresholds of one branch, or of the first level for None. No thresholds means a reset."""
        if parent is None:
            return self.with_method_thresholds(first_level=thresholds)
        others = tuple(branch for branch in self.method_thresholds.branches if branch.parent != parent)
        chosen = (BranchThresholds(parent=parent, thresholds=thresholds),) if thresholds else ()
        return self.with_method_thresholds(branches=others + chosen)

    def with_default_thresholds(self) -> Recipe:
        return self.with_method_thresholds(**dict(TreeThresholds()))

    def _branches_under(self, new_names: Mapping[str, str]) -> dict[str, TreeThresholds]:
        """Both methods' thresholds, with only the branches of these types, under their new names."""
        trees = {f"{method}_thresholds": getattr(self, f"{method}_thresholds") for method in RULES}
        return {
            field: tree.replace(
                branches=[b.replace(parent=new_names[b.parent]) for b in tree.branches if b.parent in new_names]
            )
            for field, tree in trees.items()
        }

    def with_panel(self, panel: Panel) -> Recipe:
        """Take an edited or new panel. Thresholds of branches that it lacks are dropped; given labels stay."""

        def kept_in_place(given: GivenLabel) -> GivenLabel:
            """A label whose type or parent goes stays below the nearest type that is left above it."""
            anchor = given.label if given.label in self.panel else given.parent
            if anchor is None or anchor in panel or anchor not in self.panel:
                return given
            return given.replace(parent=next((n for n in reversed(self.panel.path(anchor)) if n in panel), None))

        branches = self._branches_under({name: name for name in panel.names})
        return self.replace(panel=panel, given_labels=tuple(map(kept_in_place, self.given_labels)), **branches)

    def with_new_type(self, cell_type: CellType) -> Recipe:
        """Add a type that the user made. It may take over a given label's name, but not move its cells to do so."""
        name, panel = cell_type.name.strip(), self.panel.add(cell_type)
        if name in self.tree and (parent := self.tree[name].parent) and parent not in panel.path(name):
            cells = {cell for given in self.given_labels if given.label == name for cell in given.cells}
            raise InputError(
                f"“{name}” is already the label of {len(cells):,} of the cells under “{parent}”, which would leave "
                "that type. Put the new type there, move the label first, or choose another name."
            )
        return self.with_panel(panel)

    def rename_type(self, name: str, new_name: str) -> Recipe:
        """Rename a type or a given label, with all that refers to it. Two labels never become one."""
        new_name = new_name.strip()
        check_label(new_name)
        for other in self.tree.names:
            if other != name and other.casefold() == new_name.casefold():
                kind = "type" if other in self.panel else "label"
                raise InputError(f"There is already a {kind} called “{other}”. Choose another name.")

        def renamed(parts: Iterable[Value], field: str) -> list[Value]:
            return [part.replace(**{field: new_name}) if getattr(part, field) == name else part for part in parts]

        def with_new_name(figure: Figure) -> Figure:
            types = [new_name if other == name else other for other in figure.types]
            return figure.replace(
                types=types, comparison=figure.comparison and renamed([figure.comparison], "within")[0]
            )

        reviews = [review for review in self.reviews if review.type != new_name or new_name == name]
        return self.replace(
            panel=self.panel.rename(name, new_name),
            comparison=self.comparison and renamed([self.comparison], "within")[0],
            foci=renamed(self.foci, "cell_type"),
            reviews=renamed(reviews, "type"),
            figures=list(map(with_new_name, self.figures)),
            given_labels=renamed(renamed(self.given_labels, "parent"), "label"),
            known_labels=self.known_labels.replace(matches=renamed(self.known_labels.matches, "cell_type")),
            **self._branches_under({other: other for other in self.panel.names} | {name: new_name}),
        )

    def move_type(self, name: str, parent: str | None) -> Recipe:
        """Put a type or a given label under a type of the panel, or on the first level for None."""
        if name in self.panel:
            return self.with_panel(self.panel.move(name, parent))
        moved = (g.replace(parent=parent or FIRST_LEVEL) if g.label == name else g for g in self.given_labels)
        return self.replace(given_labels=tuple(moved))

    def without_type(self, name: str) -> Recipe:
        """Delete a type with its subtypes, or take a given label that is no type off its cells."""
        if name in self.panel:
            return self.with_panel(self.panel.without(name))
        return self.replace(given_labels=[given for given in self.given_labels if given.label != name])

    def with_states(self, *states: State) -> Recipe:
        """Add states, or change those of the same names."""
        return self.replace(states=merged_states(self.states, states))

    def without_state(self, name: str) -> Recipe:
        return self.replace(states=[state for state in self.states if state.name != name])

    def review(self, name: str) -> Review:
        return next((review for review in self.reviews if review.type == name), Review(type=name))

    def with_review(self, review: Review) -> Recipe:
        reviews = {r.type: r for r in (*self.reviews, review)}.values()
        return self.replace(reviews=[r for r in reviews if r != Review(type=r.type)])

    def condition_order(self, column: str) -> ConditionOrder:
        return next((order for order in self.condition_orders if order.column == column), ConditionOrder(column=column))

    def with_condition_order(self, column: str, **changes: object) -> Recipe:
        others = (order for order in self.condition_orders if order.column != column)
        return self.replace(condition_orders=(*others, self.condition_order(column).replace(**changes)))

    def with_condition_colour(self, column: str, name: str, colour: str) -> Recipe:
        colours = dict(self.condition_order(column).colours) | {name: colour}
        return self.with_condition_order(column, colours=tuple(colours.items()))

    def with_figure(self, figure: Figure) -> Recipe:
        """Add a figure, or change the one of the same name."""
        return self.replace(figures=tuple({f.name: f for f in (*self.figures, figure)}.values()))

    def without_figure(self, name: str) -> Recipe:
        return self.replace(figures=[figure for figure in self.figures if figure.name != name])

    def find_focus(self, key: str | None) -> Focus | None:
        return next((focus for focus in self.foci if focus.key == key), None)

    def focus_path(self, focus: Focus | None) -> list[Focus]:
        """The foci that lead from the whole to this one, and itself."""
        path: list[Focus] = []
        while focus and focus not in path:
            path, focus = [focus, *path], self.find_focus(focus.within)
        return path

    def with_focus(self, focus: Focus) -> Recipe:
        """Add a focus, or change the one with its key."""
        return self.replace(foci=tuple({f.key: f for f in (*self.foci, focus)}.values()))

    def rename_focus(self, focus: Focus, name: str) -> Recipe:
        if not 0 < len(name := name.strip()) <= MAX_FOCUS_NAME:
            raise InputError(f"The name of a focus needs from 1 to {MAX_FOCUS_NAME} characters.")
        if any(other.key != focus.key and other.name.casefold() == name.casefold() for other in self.foci):
            raise InputError(f"There is already a focus called “{name}”. Choose another name.")
        return self.with_focus(focus.replace(name=name))

    def without_focus(self, focus: Focus) -> Recipe:
        """Types and labels made in it stay, and so do the foci within it."""
        others = (other for other in self.foci if other.key != focus.key)
        return self.replace(foci=[f.replace(within=focus.within) if f.within == focus.key else f for f in others])

    def spelling_of(self, label: str) -> str:
        """The type or given label with this name in any letter case, or else the name itself."""
        label = label.strip()
        same = (name for name in self.tree.names if name.casefold() == label.casefold())
        return label if label in self.tree else next(same, label)

    def with_given_label(self, new: GivenLabel) -> Recipe:
        """Give a label in place of what the same giver said about these cells before. Other givers' labels stay.

        A name that is in the tree keeps its spelling, place and id there.
        """
        label = self.spelling_of(new.label)
        check_label(label)
        same = [given for given in self.given_labels if given.label == label]
        ids = [self.panel.ontology_id(label)] if label in self.panel else [given.ontology_id for given in same]
        new = new.replace(
            label=label,
            ontology_id=new.ontology_id or next(filter(None, ids), None),
            parent=same[0].parent if same else None if label in self.panel else new.parent,
        )
        return self.replace(given_labels=(*taken_off(self.given_labels, new.given_by, new.cells), new))

    def with_manual_label(
        self, cells: Iterable[str], label: str, ontology_id: str | None = None, parent: str | None = None
    ) -> Recipe:
        """Give the user's own label. “Doublet” and “Low quality” are no types, and set the cells aside."""
        if self.spelling_of(label) not in self.panel and (reason := reason_named(label)):
            return self.with_set_aside(cells, reason)
        cells = tuple(dict.fromkeys(cells))
        return self.with_given_label(GivenLabel(label=label, cells=cells, ontology_id=ontology_id, parent=parent))

    def without_given_labels(self, cells: Iterable[str] | None = None, giver: Giver | None = None) -> Recipe:
        """Take given labels off these cells or all: those of one giver, or of every one."""
        return self.replace(given_labels=taken_off(self.given_labels, giver, cells))

    def with_set_aside(self, cells: Iterable[str], reason: Reason, giver: Giver = "user", **origin: str) -> Recipe:
        """`origin` is `taken_from` and `methods`, if the cells come from a result."""
        new = SetAside(cells=tuple(dict.fromkeys(cells)), reason=reason, given_by=giver, **origin)
        return self.replace(set_aside=taken_off(self.set_aside, giver, new.cells) + [new] * bool(new.cells))

    def without_set_aside(self, cells: Iterable[str] | None = None, giver: Giver | None = None) -> Recipe:
        """Bring back these cells or all: those that one giver set aside, or that any did."""
        return self.replace(set_aside=taken_off(self.set_aside, giver, cells))

    def decisions_of(self, giver: Giver) -> list[GivenLabel | SetAside]:
        decisions: list[GivenLabel | SetAside] = [*self.given_labels, *self.set_aside]
        return [decision for decision in decisions if decision.given_by == giver]

    def with_groups(self, *groups: Iterable[str]) -> Recipe:
        """Make a population of each set of cells: one for a merge, several for a split. They leave earlier groups."""
        new = [CellGroup(cells=tuple(dict.fromkeys(cells))) for cells in groups]
        earlier = without_cells(self.groups, (cell for group in new for cell in group.cells))
        return self.replace(groups=[*earlier, *(group for group in new if group.cells)])

    @property
    def cell_sets(self) -> tuple[NamedCells, ...]:
        """Every part of it that names cells."""
        table = self.known_labels.table
        return (*self.given_labels, *self.set_aside, *self.groups, *self.foci, *([table] if table else []))

    @property
    def named_cell_count(self) -> int:
        return sum(len(part.cells) for part in self.cell_sets)

    def with_cells_renamed(self, keys: Mapping[str, str]) -> Recipe:
        known, fields = self.known_labels, ("given_labels", "set_aside", "groups", "foci")
        return self.replace(
            known_labels=known.replace(table=known.table and known.table.with_cells_renamed(keys)),
            **{field: [part.with_cells_renamed(keys) for part in getattr(self, field)] for field in fields},
        )
