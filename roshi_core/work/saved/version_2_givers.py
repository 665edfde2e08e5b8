"""Release 0.2.0 called every label manual. Its history tells which ones were taken from another method."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from roshi_core.model.dataset import Dataset
from roshi_core.model.decisions import GivenLabel, Giver, SetAside
from roshi_core.model.result import Result
from roshi_core.work.saved.work import Edit

_TAKEN: dict[str, Giver] = {
    r"Took the classifier's labels for .*": "classifier",
    r"Labelled [\d,]+ cells from profiles": "earlier_work",
    r"Labelled [\d,]+ cells as Malignant cell": "copy_number",
    r"Labelled [\d,]+ cells? as Doublet": "doublet_check",
}
"""The descriptions that its screens gave to these edits. The last two were also those of the user's own labels."""
_CALLS = {
    "copy_number": ("copy_number", "cnv_status", "cnv"),
    "doublet_check": ("doublets", "doublet_status", "doublet"),
}


def with_givers(history: Sequence[Edit], dataset: Dataset, results: Mapping[str, Result]) -> list[Edit]:
    """The edits, oldest first, with each label credited to its giver. What the history cannot tell stays the user's."""
    credited: list[Edit] = []
    earlier: list[tuple[set[str], str, Giver]] = []
    for edit in history:
        source: Giver = next(
            (giver for words, giver in _TAKEN.items() if re.fullmatch(words, edit.description)), "user"
        )
        recipe, is_renaming = edit.recipe, edit.description.startswith("Renamed")
        decisions: list[GivenLabel | SetAside] = [*recipe.given_labels, *recipe.set_aside]
        labels, aside, now = [], [], []
        for decision in decisions:
            cells, name = set(decision.cells), decision.label if isinstance(decision, GivenLabel) else decision.reason
            same = (giver for then, called, giver in earlier if cells <= then and (called == name or is_renaming))
            if_new: Giver = source if credited and _fits(source, decision, dataset, results) else "user"
            giver = next(same, if_new)
            now.append((cells, name, giver))
            if isinstance(decision, GivenLabel):
                labels.append(decision if giver == "user" else _label_of(giver, decision, dataset, results))
            else:
                key = results["doublets"].key if giver == "doublet_check" else None
                aside.append(decision.replace(given_by=giver, taken_from=key))
        credited.append(replace(edit, recipe=recipe.replace(given_labels=labels, set_aside=aside)))
        earlier = now
    return credited


def _fits(giver: Giver, decision: GivenLabel | SetAside, dataset: Dataset, results: Mapping[str, Result]) -> bool:
    """Where the description could be the user's, the method must have made this very call for all the cells."""
    if giver not in _CALLS:
        return True
    maker, column, call = _CALLS[giver]
    return maker in results and bool(
        (results[maker].table[column].iloc[dataset.find_cells(decision.cells)] == call).all()
    )


def _label_of(giver: Giver, given: GivenLabel, dataset: Dataset, results: Mapping[str, Result]) -> GivenLabel:
    """The classifier's confidence is known if its stored result still gives these cells this label."""
    if giver != "classifier" or giver not in results:
        return given.replace(given_by=giver)
    rows = results[giver].table.iloc[dataset.find_cells(given.cells)]
    if "classifier_confidence" not in rows or not np.all(rows["classifier_ontology_id"] == given.ontology_id):
        return given.replace(given_by=giver, taken_from="an earlier run")
    confidence = rows["classifier_confidence"].astype(float).round(3).tolist()
    return given.replace(given_by=giver, confidence=confidence, taken_from=results[giver].key)
