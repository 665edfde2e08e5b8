"""From a figure's choices to cells, genes and colours."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from roshi_core.analysis.conditions.choices import colours_in_order, groups_of, pairs_of
from roshi_core.analysis.conditions.study import Study, study_of
from roshi_core.analysis.review.markers import Levels
from roshi_core.analysis.workbench.clusters import as_groups
from roshi_core.export.figures.keys import Entry
from roshi_core.export.results import Results
from roshi_core.model.annotation import STATUS_LABELS
from roshi_core.model.colours import colours_for
from roshi_core.model.figure import Figure
from roshi_core.model.label_groups import LabelGroups, label_groups, label_name, labels_down_to
from roshi_core.model.settings import Comparison
from roshi_core.support.errors import InputError

EXPRESSION = "log(1 + counts per 10,000)"
MAX_ROWS = 200


def chosen_labels(results: Results, figure: Figure, *, statuses: bool = False) -> list[str]:
    """Those with cells. Without a choice, `statuses` adds the uncertain and the unknown cells."""
    annotation = results.annotation
    if figure.types:
        labels = [label for label in figure.types if annotation.subtree_counts.get(label)]
        if not labels:
            raise InputError("None of the chosen types has any cells now. Choose other types.")
        return labels
    labels = [label for label in labels_down_to(annotation, figure.depth) if statuses or label not in STATUS_LABELS]
    if not labels:
        raise InputError("No cell has a type, so there is nothing to draw. Check the panel and the filters.")
    return labels


def type_groups(results: Results, figure: Figure, *, statuses: bool = True) -> tuple[LabelGroups, dict[str, str]]:
    """Also their colours in this figure, by label."""
    groups = label_groups(results.annotation, chosen_labels(results, figure, statuses=statuses))
    return groups, type_colours(results, figure, groups.labels)


def type_colours(results: Results, figure: Figure, labels: Sequence[str]) -> dict[str, str]:
    colours = {**results.annotation.colours, **dict(figure.colours)}
    return {label: colours[label] for label in labels}


def label_entries(
    results: Results, figure: Figure, groups: LabelGroups, *, counted: bool = False
) -> tuple[list[Entry], str]:
    """A legend's entries, and a sentence for the caption. Unless types were chosen, subtypes stand under their type."""
    annotation, colours = results.annotation, type_colours(results, figure, groups.labels)
    if figure.types:
        cells = groups.cells.value_counts()
        names = [name + f" ({cells[name]:,})" * counted for name in groups.names]
        return [Entry(name, colour) for name, colour in zip(names, colours.values(), strict=True)], ""
    entries = [
        Entry(
            label + f" ({annotation.subtree_counts[label]:,})" * counted,
            colours.get(label),
            len(annotation.path(label)) - 1,
        )
        for label in chosen_labels(results, figure, statuses=True)
    ]
    note = " Cells in the colour of a type that has subtypes were given none of them."
    return entries, note * (groups.names != list(groups.labels))


def row_groups(results: Results, figure: Figure) -> tuple[pd.Categorical, dict[str, str]]:
    """Each cell's type or its group by `group_by`, and in their order the colours by label or group."""
    types, colours = type_groups(results, figure, statuses=figure.group_by is not None)
    if figure.group_by is None:
        return types.cells, colours
    groups = groups_named(results, figure.group_by, MAX_ROWS).copy()
    groups[types.cells.isna()] = np.nan
    if (groups := groups.remove_unused_categories()).categories.empty:
        raise InputError(f"No cell of these types has a “{figure.group_by}”. Choose another column.")
    return groups, group_colours(results, figure, figure.group_by, list(groups.categories))


def group_colours(results: Results, figure: Figure, column: str, names: Sequence[str]) -> dict[str, str]:
    """Those of the column in every figure. A group that is named like a type has that type's colour."""
    annotation = results.annotation
    usual = annotation.colours | dict(annotation.recipe.condition_order(column).colours)
    if column in results.dataset.obs:
        usual = colours_in_order(results.dataset, annotation.recipe, column, annotation.colours)
    return colours_for(names, usual | dict(figure.colours))


def studies_of(results: Results, comparison: Comparison) -> tuple[list[Study], str]:
    """One for each condition that is compared with the reference, in order; and the caption's sentences on them."""
    order = list(colours_in_order(results.dataset, results.annotation.recipe, comparison.condition))
    pairs = sorted(pairs_of(results.dataset, comparison), key=lambda pair: order.index(str(pair.case)))
    studies = [study_of(results.dataset, pair, results.annotation) for pair in pairs]
    return studies, "".join(dict.fromkeys(f" {note}" for s in studies for note in (s.problem, *s.notes) if note))


def condition_colours(results: Results, figure: Figure, studies: Sequence[Study]) -> dict[str, str]:
    """Of the conditions that these studies compare, the reference's first."""
    names = [studies[0].reference, *(study.case for study in studies)]
    return group_colours(results, figure, studies[0].comparison.condition, names)


def compared_names(results: Results, figure: Figure, studies: Sequence[Study]) -> list[str]:
    """Of the types that were compared, the chosen ones in their order. A parent brings its subtypes."""
    annotation, depth = results.annotation, studies[0].comparison.depth
    found = list(dict.fromkeys(name for study in studies for name in study.types.categories))
    if not figure.types:
        return [name for name in found if name not in STATUS_LABELS]
    labels = {label_name(annotation, label, depth): label for label in annotation.labels}
    paths = {name: annotation.path(labels[name]) if name in labels else (name,) for name in found}
    names = list(dict.fromkeys(name for chosen in figure.types for name in found if chosen in paths[name]))
    if not names:
        raise InputError(
            "None of the chosen types is in the comparison. Choose others, or another level under Compare."
        )
    return names


def chosen_genes(results: Results, figure: Figure) -> tuple[list[int], str]:
    """Their columns, and a sentence for the caption on those that the data lacks."""
    matches = results.dataset.genes.match(figure.genes)
    columns = list(dict.fromkeys(match.column for match in matches if match.column is not None))
    missing = ", ".join(match.marker for match in matches if match.column is None)
    if missing and not columns:
        raise InputError(f"The data has none of these genes: {missing}.")
    return columns, f" Not in the data: {missing}." * bool(missing)


def genes_or_markers(results: Results, figure: Figure, most: int) -> tuple[list[int], str]:
    """Without a choice: the best marker of each of the largest types, broad ones first."""
    if figure.genes:
        return chosen_genes(results, figure)
    annotation = results.annotation
    labels = [label for label in chosen_labels(results, figure) if label not in STATUS_LABELS]
    leading = sorted(labels, key=lambda label: (len(annotation.path(label)), -annotation.subtree_counts[label]))[:most]
    columns = list(Levels(results.dataset, annotation).best_markers([n for n in labels if n in leading], 1))
    if not columns:
        raise InputError("None of these types' markers is in the data. Choose some genes.")
    return columns, ""


def expression_of(results: Results, columns: Sequence[int]) -> Callable[[int], np.ndarray]:
    """Gives the log expression of the nth of these genes in each cell: NaN where its sample did not measure it."""
    dataset = results.dataset
    values = dataset.log_expression(genes=columns).tocsc()
    return lambda n: np.where(dataset.coverage.measured([columns[n]]), values[:, [n]].toarray(), np.nan).ravel()


def column_named(results: Results, name: str) -> pd.Series:
    columns = results.every_column()
    if name not in columns:
        raise InputError(f"There is no column “{name}” any more. Choose another.")
    return columns[name]


def groups_named(results: Results, name: str, most: int) -> pd.Categorical:
    """A column's groups, in the order that every figure gives them. Filtered cells are in none."""
    dataset, annotation, column = results.dataset, results.annotation, column_named(results, name)
    if name in dataset.obs and as_groups(column) is not None:
        column = pd.Series(
            groups_of(dataset, name).set_categories([*colours_in_order(dataset, annotation.recipe, name)])
        )
    groups = as_groups(column.mask(annotation.cells_of("filtered")))
    if groups is None or len(groups.categories) > most:
        raise InputError(f"“{name}” has {column.nunique():,} values, and this figure needs 1 to {most} groups.")
    return groups
