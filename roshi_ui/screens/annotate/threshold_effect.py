"""The line under the sliders: how many cells are labelled, and how many of them are expected to be wrong."""

import json
from html import escape

from roshi_core.analysis.evaluation.sweeps import labelled_below, sweep
from roshi_core.model.annotation import Annotation
from roshi_core.model.method_rules import FIELD_NAMES
from roshi_core.model.settings import Thresholds

_HINT = "The expected number of wrong labels follows from the cells' confidence."


def short(value: float) -> str:
    return f"{value:.3g}".replace("e-0", "e-")


def effect_line(annotation: Annotation, parents: list[str | None], current: Thresholds) -> str:
    """Streamlit reports a slider only when it is let go, so the line carries each step's words for input.js."""
    recipe, (labelled, wrong) = annotation.recipe, labelled_below(annotation, parents)
    moved = [parent for parent in parents if parent in annotation.groups and recipe.thresholds(parent) == current]

    def words(more: float = 0, more_wrong: float = 0) -> str:
        cells, errors = (f"{max(round(number), 0):,}" for number in (labelled + more, wrong + more_wrong))
        return f"{cells} {'labelled' if None in parents else 'in subtypes'}, about {errors} wrong"

    foretold = {}
    for field, scale in recipe.rules.scales.items() if moved else ():
        now = getattr(current, field)
        first, *others = (sweep(annotation, parent, field, scale.steps_with(now)) for parent in moved)
        table = sum(others, first)[["labelled", "wrong"]]
        gains = zip(table.index, table.to_numpy() - table.loc[now].to_numpy(), strict=True)
        foretold[FIELD_NAMES[field]] = {short(step): words(*gain) for step, gain in gains}
    steps = escape(json.dumps(foretold))
    return f'<div class="effect" role="status" title="{_HINT}" data-steps="{steps}">{words()}</div>'
