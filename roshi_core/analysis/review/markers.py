"""How well each type's markers set its cells apart."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from roshi_core.methods.markers.lists import match_markers
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.statistics.moments import Moments, moments
from roshi_core.statistics.suggest import MIN_FOLD_CHANGE, MIN_SHARE, marker_merit

CORE_GENES = 3
"""The first so many markers stand for the defining ones of a type that names none."""
FOUND_GENES = 8
"""How many genes stand in for the markers of a manual label, which has none."""


class Levels:
    """The sums of expression of each label that has cells, subtypes included. Filtered cells are left out."""

    def __init__(self, dataset: Dataset, annotation: Annotation) -> None:
        self.dataset, self.annotation = dataset, annotation
        self._none = moments(dataset, np.zeros(dataset.n_cells, bool))
        self.of: dict[str | None, Moments] = {}
        """None stands for all cells."""
        for code, label in enumerate(annotation.labels):
            if annotation.counts[label] and label != "filtered":
                of_code = moments(dataset, annotation.codes == code)
                for step in (None, *annotation.path(label)):
                    self.of[step] = self.of[step] + of_code if step in self.of else of_code

    def siblings(self, label: str) -> list[str]:
        """Those with cells."""
        tree = self.annotation.recipe.tree
        return [other.name for other in tree.children(tree[label].parent) if other.name in self.of.keys() - {label}]

    def against(self, label: str) -> Moments:
        """Its siblings or, if they have no cells, all other cells."""
        siblings = sum((self.of[name] for name in self.siblings(label)), self._none)
        return siblings if siblings.n_cells else self.of[None] - self.of[label]

    def markers(self, label: str) -> pd.DataFrame:
        """A row per marker that the data has, by its column, the most telling first.

        `gene`, `share` and `mean` in the type, and `share_against` and `mean_against` in its siblings or, if they have
        no cells, in all other cells. Markers are ordered by their merit against siblings and other cells.
        """
        recipe, inside = self.annotation.recipe, self.of[label]
        rest, against = self.of[None] - inside, self.against(label)
        merit = marker_merit(inside, [rival for rival in (against, rest - against) if rival.n_cells])
        if label in recipe.panel:
            matches = match_markers(self.dataset, recipe.panel[label].markers, recipe.method)
            columns = np.array(list(dict.fromkeys(m.column for m in matches if m.column is not None)), int)
        else:
            columns = np.argsort(-merit)[:FOUND_GENES]
        columns = columns[inside.measured[columns] > 0]
        columns = columns[np.argsort(-merit[columns], kind="stable")]
        table = {
            "gene": self.dataset.genes.symbols[columns],
            "share": inside.share[columns],
            "mean": inside.mean[columns],
            "share_against": against.share[columns],
            "mean_against": against.mean[columns],
        }
        return pd.DataFrame(table).set_axis(columns)

    def defining(self, label: str) -> list[int]:
        """The columns of the genes by which a reader knows the type, as far as its cells have more of them than others.

        A label outside the panel, such as that of malignant cells, takes them from any of the panel's types.
        """
        recipe, inside = self.annotation.recipe, self.of[label]
        types = [recipe.panel[label]] if label in recipe.panel else recipe.panel.types
        genes = [gene for kind in types for gene in kind.defining_markers or kind.markers[:CORE_GENES]]
        columns = dict.fromkeys(match.column for match in match_markers(self.dataset, tuple(genes), recipe.method))
        rest = self.of[None] - inside
        found = [c for c in columns if c is not None and inside.share[c] >= MIN_SHARE]
        found = [c for c in found if inside.mean[c] > MIN_FOLD_CHANGE * rest.mean[c]]
        merit = marker_merit(inside, [rest])
        return found if label in recipe.panel else sorted(found, key=lambda column: -merit[column])[:CORE_GENES]

    def best_markers(self, labels: Sequence[str], each: int) -> dict[int, str]:
        """Some columns for each of these types, with the type. No gene comes twice: the larger type gets it."""
        chosen: dict[int, str] = {}
        for label in sorted(labels, key=lambda label: -self.of[label].n_cells):
            markers = self.markers(label)
            seen = markers[markers["share"] > 0] if markers["share"].any() else markers
            free = [column for column in dict.fromkeys((*self.defining(label), *seen.index)) if column not in chosen]
            chosen |= dict.fromkeys(free[:each], label)
        return dict(sorted(chosen.items(), key=lambda item: labels.index(item[1])))
