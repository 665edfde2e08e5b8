"""The recipe: everything that the user decided. The annotation is a pure function of it and a dataset."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property

from pydantic import Field

from roshi_core.model.comparison import Comparison
from roshi_core.model.figure import Figure
from roshi_core.model.focus import MAX_NAME_LENGTH, Focus
from roshi_core.model.method_rules import RULES, MethodRules
from roshi_core.model.panel import Panel, check_label
from roshi_core.model.placement import parent_by_id, with_leaves
from roshi_core.model.review import Review
from roshi_core.model.settings import Filters, Method, NeighbourSettings, Thresholds, Value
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


class ManualLabel(Value):
    """A label that the user gave. It need not be a type of the panel."""

    label: str
    cells: tuple[str, ...]
    """From `Dataset.keys_of`, so that labels follow cells and not positions."""
    ontology_id: str | None = None
    parent: str | None = None
    """The type that it is a kind of, or `FIRST_LEVEL`, while it is no type of the panel. None leaves that to its id."""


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
    manual_labels: tuple[ManualLabel, ...] = ()
    states: tuple[State, ...] = ()
    """Scored beside the types. They change no label."""
    comparison: Comparison | None = None
    reviews: tuple[Review, ...] = ()
    """They outlast their types, so that trying another panel loses no note."""
    figures: tuple[Figure, ...] = ()
    foci: tuple[Focus, ...] = ()
    open_focus: str | None = None
    """The key of the focus that is being looked at, or None for the whole."""

    @property
    def focus(self) -> Focus | None:
        return self.find_focus(self.open_focus)

    @cached_property
    def tree(self) -> Panel:
        """The panel with the manual labels that it lacks in their places, for counting and showing, not for scoring."""
        outside = dict.fromkeys(manual.label for manual in self.manual_labels if manual.label not in self.panel)
        return with_leaves(self.panel, ((name, self._parent_of(name)) for name in outside)) if outside else self.panel

    def _parent_of(self, label: str) -> str | None:
        own = [manual for manual in self.manual_labels if manual.label == label]
        chosen = next((m.parent for m in own if m.parent == FIRST_LEVEL or m.parent in self.panel), None)
        if chosen is not None:
            return chosen or None
        return next((parent_by_id(self.panel, m.ontology_id) for m in own if m.ontology_id), None)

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
        own = self.method_thresholds
        if parent is None:
            return own.first_level or self.rules.first_level
        chosen = (branch.thresholds for branch in own.branches if branch.parent == parent)
        return next(chosen, own.subtypes or self.rules.subtypes)

    def with_thresholds(self, parent: str | None, thresholds: Thresholds | None) -> Recipe:
        """Set the thresholds of one branch, or of the first level for None. No thresholds means a reset."""
        if parent is None:
            return self.with_method_thresholds(first_level=thresholds)
        others = tuple(branch for branch in self.method_thresholds.branches if branch.parent != parent)
        own = (BranchThresholds(parent=parent, thresholds=thresholds),) if thresholds else ()
        return self.with_method_thresholds(branches=others + own)

    def with_default_thresholds(self) -> Recipe:
        return self.with_method_thresholds(**dict(TreeThresholds()))

    def _branches_under(self, new_names: Mapping[str, str]) -> dict[str, TreeThresholds]:
        """Both methods' thresholds, with only the branches of these types, under their new names."""
        trees = {f"{method}_thresholds": getattr(self, f"{method}_thresholds") for method in RULES}
        return {
            field: own.replace(
                branches=[b.replace(parent=new_names[b.parent]) for b in own.branches if b.parent in new_names]
            )
            for field, own in trees.items()
        }

    def with_panel(self, panel: Panel) -> Recipe:
        """Take an edited or new panel. Thresholds of branches that it lacks are dropped; manual labels stay."""

        def kept_in_place(manual: ManualLabel) -> ManualLabel:
            """A label whose type or parent goes stays below the nearest type that is left above it."""
            anchor = manual.label if manual.label in self.panel else manual.parent
            if anchor is None or anchor in panel or anchor not in self.panel:
                return manual
            return manual.replace(parent=next((n for n in reversed(self.panel.path(anchor)) if n in panel), None))

        branches = self._branches_under({name: name for name in panel.names})
        manual_labels = tuple(map(kept_in_place, self.manual_labels))
        return self.replace(panel=panel, manual_labels=manual_labels, **branches)

    def rename_type(self, name: str, new_name: str) -> Recipe:
        """Rename a type or a manual label, with all that refers to it. Two labels never become one."""
        new_name = new_name.strip()
        check_label(new_name)
        for other in self.tree.names:
            if other != name and other.casefold() == new_name.casefold():
                kind = "type" if other in self.panel else "manual label"
                raise InputError(f"There is already a {kind} called “{other}”. Choose another name.")
        adopted = (m.replace(parent=new_name) if m.parent == name else m for m in self.manual_labels)
        reviews = [review for review in self.reviews if review.type != new_name or new_name == name]
        comparison = self.comparison
        if comparison and comparison.within == name:
            comparison = comparison.replace(within=new_name)
        return self.replace(
            panel=self.panel.rename(name, new_name),
            comparison=comparison,
            foci=[f.replace(cell_type=new_name) if f.cell_type == name else f for f in self.foci],
            reviews=[r.replace(type=new_name) if r.type == name else r for r in reviews],
            figures=[f.replace(types=[new_name if t == name else t for t in f.types]) for f in self.figures],
            manual_labels=[m.replace(label=new_name) if m.label == name else m for m in adopted],
            **self._branches_under({own: own for own in self.panel.names} | {name: new_name}),
        )

    def move_type(self, name: str, parent: str | None) -> Recipe:
        """Put a type or a manual label under a type of the panel, or on the first level for None."""
        if name in self.panel:
            return self.with_panel(self.panel.move(name, parent))
        moved = (m.replace(parent=parent or FIRST_LEVEL) if m.label == name else m for m in self.manual_labels)
        return self.replace(manual_labels=tuple(moved))

    def without_type(self, name: str) -> Recipe:
        """Delete a type with its subtypes, or take a manual label that is no type off its cells."""
        if name in self.panel:
            return self.with_panel(self.panel.without(name))
        return self.replace(manual_labels=[manual for manual in self.manual_labels if manual.label != name])

    def with_states(self, *states: State) -> Recipe:
        """Add states, or change those of the same names."""
        return self.replace(states=merged_states(self.states, states))

    def without_state(self, name: str) -> Recipe:
        return self.replace(states=[state for state in self.states if state.name != name])

    def review(self, name: str) -> Review:
        return next((review for review in self.reviews if review.type == name), Review(type=name))

    def with_review(self, review: Review) -> Recipe:
        reviews = {own.type: own for own in (*self.reviews, review)}.values()
        return self.replace(reviews=[own for own in reviews if own != Review(type=own.type)])

    def with_figure(self, figure: Figure) -> Recipe:
        """Add a figure, or change the one of the same name."""
        return self.replace(figures=tuple({own.name: own for own in (*self.figures, figure)}.values()))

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
        return self.replace(foci=tuple({own.key: own for own in (*self.foci, focus)}.values()))

    def rename_focus(self, focus: Focus, name: str) -> Recipe:
        if not 0 < len(name := name.strip()) <= MAX_NAME_LENGTH:
            raise InputError(f"The name of a focus needs from 1 to {MAX_NAME_LENGTH} characters.")
        if any(own.key != focus.key and own.name.casefold() == name.casefold() for own in self.foci):
            raise InputError(f"There is already a focus called “{name}”. Choose another name.")
        return self.with_focus(focus.replace(name=name))

    def without_focus(self, focus: Focus) -> Recipe:
        """Types and labels made in it stay, and so do the foci within it."""
        others = (own for own in self.foci if own.key != focus.key)
        foci = [own.replace(within=focus.within) if own.within == focus.key else own for own in others]
        return self.replace(foci=foci, open_focus=focus.within if self.open_focus == focus.key else self.open_focus)

    def spelling_of(self, label: str) -> str:
        """The type or manual label with this name in any letter case, or else the name itself."""
        label = label.strip()
        same = (name for name in self.tree.names if name.casefold() == label.casefold())
        return label if label in self.tree else next(same, label)

    def with_manual_label(self, cells: Iterable[str], label: str, ontology_id: str | None = None) -> Recipe:
        """A label that the panel lacks goes where it already is in the tree, or else where its id belongs."""
        label, cells = self.spelling_of(label), tuple(dict.fromkeys(cells))
        check_label(label)
        same = [manual for manual in self.manual_labels if manual.label == label]
        if ontology_id is None:
            ids = [self.panel.ontology_id(label)] if label in self.panel else [manual.ontology_id for manual in same]
            ontology_id = next(filter(None, ids), None)
        new = ManualLabel(label=label, cells=cells, ontology_id=ontology_id, parent=same[0].parent if same else None)
        return self.replace(manual_labels=(*self.without_manual_labels(cells).manual_labels, new))

    @property
    def named_cells(self) -> list[str]:
        """The keys of all cells that it names."""
        sets = [manual.cells for manual in self.manual_labels] + [focus.cells for focus in self.foci]
        return [cell for cells in sets for cell in cells]

    def with_cells_renamed(self, keys: Mapping[str, str]) -> Recipe:
        renamed = [m.replace(cells=[keys.get(cell, cell) for cell in m.cells]) for m in self.manual_labels]
        foci = [f.replace(cells=[keys.get(cell, cell) for cell in f.cells]) for f in self.foci]
        return self.replace(manual_labels=renamed, foci=foci)

    def without_manual_labels(self, cells: Iterable[str]) -> Recipe:
        cleared = set(cells)
        left = (m.replace(cells=[cell for cell in m.cells if cell not in cleared]) for m in self.manual_labels)
        return self.replace(manual_labels=[manual for manual in left if manual.cells])
