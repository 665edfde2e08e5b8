"""What the Immune classifier screen keeps during a visit to another screen."""

from dataclasses import dataclass, field

import pandas as pd

from roshi_core.analysis.evaluation.classifier_comparison import tree_path
from roshi_core.methods.immclassifier.classification import COLOURS, Classification, Decision, Rule
from roshi_core.methods.immclassifier.labels import marker_meanings
from roshi_core.methods.immclassifier.library import BUILTIN_REFERENCES, SavedReferences, builtin_reference
from roshi_core.methods.immclassifier.reference import Reference
from roshi_core.model.annotation import Annotation
from roshi_core.model.colours import free_colour
from roshi_core.model.result import Result
from roshi_ui.state.view_state import ViewState
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.visitors import visitor_id
from roshi_ui.widgets.map import Colouring, by_category

MAKER = "classifier"
"""The key of the classifier's result, and of its job."""
_OPTIONS = ("references", "rule", "confidence")
DEPTHS = {1: "Lineage", 2: "Type", 3: "CD4 or CD8", 4: "Subtype", 5: "Finest"}
DEPTH_HELP = "How far down the immune tree labels go. A cell that stops higher up keeps its broader label."


@dataclass(eq=False)
class ImmuneView(ViewState):
    references: list[str] = field(default_factory=lambda: list(BUILTIN_REFERENCES))
    rule: Rule = "path"
    confidence: float = Decision().confidence
    colour_by: int | str = max(DEPTHS)
    compare_with: str | None = None
    compare_depth: int = 2
    added: int = 0
    """Counts saved references, so that the form starts afresh after each."""


def immune_view(workspace: Workspace) -> ImmuneView:
    if MAKER not in workspace.notes:
        options = workspace.results[MAKER].origin.options if MAKER in workspace.results else {}
        workspace.notes[MAKER] = ImmuneView(**{name: options[name] for name in _OPTIONS if name in options})
    return workspace.notes[MAKER]


def labels_of(result: Result) -> pd.Categorical:
    return result.table[f"{MAKER}_label"].array


def classification_of(workspace: Workspace, view: ImmuneView) -> Classification | None:
    if (result := workspace.results.get(MAKER)) is None:
        return None
    return view.remember("classification", (id(result.arrays),), lambda: (Classification.of(result), result))[0]


def saved_references() -> SavedReferences:
    return SavedReferences(visitor_id())


def all_references() -> dict[str, Reference]:
    return {name: builtin_reference(name) for name in BUILTIN_REFERENCES} | saved_references().all()[0]


def keep_result(workspace: Workspace, view: ImmuneView, classification: Classification) -> None:
    """Label the cells by the view's rule, for the screen and for every export."""
    workspace.set_result(MAKER, classification.result(Decision(rule=view.rule, confidence=view.confidence)))


def node_colours(view: ImmuneView, annotation: Annotation) -> dict[str, str]:
    """A type that the panel has too keeps the panel's colour. No other takes one of those."""

    def build() -> dict[str, str]:
        meanings = reversed(marker_meanings(annotation).items())  # A type comes last, and so wins over its subtypes.
        colours = {meaning.node: annotation.colours[label] for label, meaning in meanings if meaning.node}
        for node, colour in COLOURS.items():
            taken = set(colours.values())
            colours.setdefault(node, free_colour(colour, taken) if colour in taken else colour)
        return colours

    return view.remember("colours", (annotation,), build)


def label_colouring(view: ImmuneView, result: Result, depth: int, colours: dict[str, str]) -> Colouring:
    def build() -> Colouring:
        cut = [tree_path(label)[:depth][-1] for label in labels_of(result).categories]
        order = [label for label in COLOURS if label in cut]
        return by_category(pd.Categorical(cut, order).take(labels_of(result).codes), "Classifier's label", colours)

    return view.remember("labels", (result, depth, colours), build)
