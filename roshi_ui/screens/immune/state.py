"""What the Immune classifier screen keeps during a visit to another screen."""

from dataclasses import dataclass, field

import pandas as pd

from roshi_core.analysis.evaluation.classifier_comparison import panel_names
from roshi_core.methods.immclassifier.classification import COLOURS, Decision, Rule
from roshi_core.methods.immclassifier.labels import marker_meanings
from roshi_core.methods.immclassifier.library import BUILTIN_REFERENCES, SavedReferences, builtin_reference
from roshi_core.methods.immclassifier.reference import Reference
from roshi_core.model.colours import free_colour
from roshi_core.model.result import Result
from roshi_ui.state.view_state import ViewState
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.visitors import visitor_id

MAKER = "classifier"
"""The key of the classifier's result, and of its job."""
_OPTIONS = ("references", "rule", "confidence")
DEPTHS = {"Lineage": 1, "Type": 2, "CD4 or CD8": 3, "Subtype": 4, "Finest": 5}
DEPTH_HELP = "How far down the immune tree labels go. A cell that stops higher up keeps its broader label."


@dataclass(eq=False)
class ImmuneView(ViewState):
    references: list[str] = field(default_factory=lambda: list(BUILTIN_REFERENCES))
    rule: Rule = "path"
    confidence: float = Decision().confidence
    compare_with: str | None = None
    added: int = 0
    """Counts saved references, so that the form starts afresh after each."""


def immune_view(workspace: Workspace) -> ImmuneView:
    if MAKER not in workspace.notes:
        options = workspace.results[MAKER].origin.options if MAKER in workspace.results else {}
        workspace.notes[MAKER] = ImmuneView(**{name: options[name] for name in _OPTIONS if name in options})
    return workspace.notes[MAKER]


def labels_of(result: Result) -> pd.Categorical:
    return result.table[f"{MAKER}_label"].array


def saved_references() -> SavedReferences:
    return SavedReferences(visitor_id())


def all_references() -> dict[str, Reference]:
    return {name: builtin_reference(name) for name in BUILTIN_REFERENCES} | saved_references().all()[0]


def shown_names(workspace: Workspace) -> dict[str, str]:
    """For each of the classifier's labels: the panel's name for that type, unless another of them is so called."""
    names = {node: name for node, name in panel_names(workspace.recipe.panel).items() if name not in COLOURS}
    return {label: names.get(label, label) for label in COLOURS}


def node_colours(workspace: Workspace) -> dict[str, str]:
    """By `shown_names`. A type that the panel has too keeps the panel's colour. No other takes one of those."""
    annotation, names = workspace.annotation, shown_names(workspace)
    meanings = reversed(marker_meanings(annotation).items())  # A type comes last, and so wins over its subtypes.
    colours = {meaning.node: annotation.colours[label] for label, meaning in meanings if meaning.node}
    for node, colour in COLOURS.items():
        taken = set(colours.values())
        colours.setdefault(node, free_colour(colour, taken) if colour in taken else colour)
    return {names[node]: colour for node, colour in colours.items()}
