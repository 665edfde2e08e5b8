"""A reference, which is labelled cells or profiles with the tree of their labels, and the recipe that it teaches.

What is learnt is kept in the panel, which needs the file no more.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import pandas as pd

from roshi_core.analysis.arrange import arrange
from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.analysis.references.labels import (
    holds_profiles,
    label_columns_of,
    label_ids,
    names_are_labels,
    profile_names,
    rare_labels,
    tidy_labels,
)
from roshi_core.knowledge.labels import atlas_path, term_of
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.pooled.examples import learn_examples
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, silent
from roshi_core.support.words import few

MIN_SHARED_MARKERS = 0.02
"""Below this share of the reference's markers, the two datasets name their genes in different ways."""


@dataclass(frozen=True, eq=False)
class Reference:
    dataset: Dataset
    labels: pd.Categorical
    """Per cell: a name in `tree`, or missing."""
    tree: Panel
    work: Recipe | None = None
    """If the labels are Roshi's."""
    rare: tuple[str, ...] = ()
    """The labels that were left out for want of cells."""


@dataclass(frozen=True, eq=False)
class LabelledData:
    """A dataset that may serve as a reference, before its labels are chosen."""

    dataset: Dataset
    work: Recipe | None = None
    work_column: str | None = None
    """The column in which an export has the work's labels. Without one, they follow from the recipe."""
    colours: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """The file's colour of each label, by column."""

    @property
    def choices(self) -> list[str | None]:
        """Where its labels can be taken from, the likeliest first. None is the work, or the names of profiles."""
        columns = [name for name in label_columns_of(self.dataset) if name != self.work_column]
        return [None, *columns] if self.work or names_are_labels(self.dataset) else [*columns]

    def reference(self, column: str | None = None, progress: Progress = silent) -> Reference:
        dataset = self.dataset
        if self.work and column in (None, self.work_column):
            if (labels := dataset.obs.get(self.work_column)) is None:
                labels = pd.Series(annotate_dataset(dataset, self.work, progress).at_depth())
            return reference_of_work(dataset, labels, self.work)
        if column in dataset.obs:
            return _of_labels(dataset, dataset.obs[column], self.colours.get(column or "", {}))
        if column is None and names_are_labels(dataset):
            return _of_labels(dataset, profile_names(dataset), {})
        fault = f"has no column “{column}”" if column else "holds no labels from Roshi"
        columns = ", ".join(label_columns_of(dataset)[:12])
        advice = (
            f"Name its column of labels with --like-column or like_column=: {columns}"
            if columns
            else "None of its columns holds labels"
        )
        raise InputError(f"The reference “{dataset.name}” {fault}. {advice}.")


def reference_of_work(dataset: Dataset, column: pd.Series, work: Recipe) -> Reference:
    """Every label becomes a type. A type with hardly any cells goes on with its markers alone."""
    labels, terms = tidy_labels(column), {g.label: g.ontology_id for g in work.given_labels if g.ontology_id}
    types: dict[str, CellType] = {}
    for cell_type in (*work.tree.types, *(CellType(name=label) for label in labels.categories)):
        term = cell_type.ontology_id if cell_type.name in work.panel else terms.get(cell_type.name)
        types.setdefault(cell_type.name.casefold(), cell_type.replace(ontology_id=term))
    tree = Panel.of(types.values(), f"like {dataset.name}")
    labels = labels.rename_categories(lambda label: types[label.casefold()].name)
    labels = labels.remove_categories([label for label in rare_labels(labels) if tree[label].markers])
    return Reference(dataset, labels, tree, work)


def _of_labels(dataset: Dataset, column: pd.Series, colours: Mapping[str, str]) -> Reference:
    labels = tidy_labels(column)
    rare = [] if holds_profiles(dataset) else rare_labels(labels)
    labels = labels.remove_categories(rare).set_categories([name for name in labels.categories if name not in rare])
    if len(labels.categories) < 2:
        raise InputError(
            f"A reference needs two labels with several cells each, and “{dataset.name}” has {len(labels.categories)} "
            f"in “{column.name}”. Choose the column that holds the cell types."
        )
    types = (t.replace(colour=colours.get(t.name)) for t in label_tree(label_ids(dataset.obs, labels)))
    return Reference(dataset, labels, Panel.of(types, f"like {dataset.name}"), rare=tuple(rare))


def label_tree(ids: Mapping[str, str | None]) -> list[CellType]:
    """Beside “Treg”, a study's “T cells” are only the others. So only a name of the atlas can be a parent."""
    terms = {label: term or term_of(label) for label, term in ids.items()}
    in_atlas = {step.name.casefold() for term in filter(None, terms.values()) for step in atlas_path(term)}
    return arrange(terms, {label for label in terms if label.casefold() in in_atlas})


def learnt_panel(reference: Reference, dataset: Dataset, *, only_lists: bool = False) -> Panel:
    """The reference's types with their examples, or with nothing but marker lists. They are to label `dataset`."""
    panel = reference.tree
    if len(reference.labels.categories):
        panel = learn_examples(reference.dataset, reference.labels, panel, with_atlas=not only_lists)
    if only_lists:
        panel = panel.replace(types=[t.replace(example=None, supporting_markers=()) for t in panel.types])
    matches = dataset.genes.match([gene for cell_type in panel.types for gene in cell_type.markers])
    if sum(match.column is not None for match in matches) <= MIN_SHARED_MARKERS * len(matches):
        raise InputError(
            f"“{dataset.name}” has hardly any of the genes that tell the types of “{reference.dataset.name}” apart. "
            "Check the species and the gene names of both."
        )
    return panel


def labelled_like(
    reference: Reference, dataset: Dataset, recipe: Recipe | None = None, tissues: Collection[str] = ()
) -> Recipe:
    """The recipe with the reference's types, and the atlas's for populations that are like none of them.

    Earlier work brings its notes, and its thresholds and states if there is no recipe yet.
    """
    work = reference.work or Recipe()
    recipe = recipe or Recipe(pooled_thresholds=work.pooled_thresholds, states=work.states)
    for review in work.reviews:
        if review.note and not recipe.review(review.type).note:
            recipe = recipe.with_review(recipe.review(review.type).replace(note=review.note))
    panel = fitted_panel(dataset, tissues, known=learnt_panel(reference, dataset)).panel
    return recipe.with_panel(panel).replace(method="pooled")


def about_reference(reference: Reference, recipe: Recipe) -> str:
    """What the user should know about labels that were learnt from it, in plain text."""
    added = [name for name in recipe.panel.names if name not in reference.tree and not recipe.panel.children(name)]
    sentences = [f"The cells are labelled like those of “{reference.dataset.name}”."]
    if added:
        sentences.append(f"The atlas names populations that are like none of them: {few(added, 6)}.")
    if reference.rare:
        sentences.append(f"These labels have too few cells to learn from: {few(reference.rare, 6)}.")
    return " ".join(sentences)
