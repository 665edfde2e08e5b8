"""From a reference to a recipe for other data. What is learnt is kept in the panel, which needs the file no more."""

from collections.abc import Collection

from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.analysis.references.reference import Reference
from roshi_core.methods.markers.pooled.examples import learn_examples
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import Panel
from roshi_core.model.recipe import Recipe
from roshi_core.support.errors import InputError
from roshi_core.support.words import few

MIN_SHARED_MARKERS = 0.02
"""Below this share of the reference's markers, the two datasets name their genes in different ways."""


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
