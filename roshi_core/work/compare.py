"""`roshi_core.compare`, and what it shares with the command."""

from __future__ import annotations

import warnings
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

import pandas as pd

from roshi_core.analysis.conditions.choices import conditions_of, pairs_of, reference_of
from roshi_core.analysis.conditions.genes import compare_genes
from roshi_core.analysis.conditions.proportions import compare_proportions
from roshi_core.analysis.conditions.study import study_of
from roshi_core.analysis.states.calls import call_states, state_problems
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Dataset, Source
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Comparison, ReadOptions
from roshi_core.read.load import dataset_from_anndata
from roshi_core.read.markers.load import StateChoices, load_states
from roshi_core.read.recipes.stored_work import recipe_and_source
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, part_of, silent
from roshi_core.work.choose_recipe import PanelChoice, choose_recipe, overridden

if TYPE_CHECKING:
    from anndata import AnnData

What = Literal["proportions", "genes"]


def compare(
    adata: AnnData,
    *,
    what: What,
    sample: str | None = None,
    condition: str | None = None,
    labels: str | None = None,
    states: StateChoices = (),
    panel: PanelChoice = None,
    recipe: Recipe | str | PathLike[str] | None = None,
    layer: str | None = None,
    **choices: Any,
) -> pd.DataFrame:
    """Test what differs between conditions, with samples as the replicates. `adata` is not changed.

    Parameters
    ----------
    what
        `proportions`: propeller's moderated t-test on each sample's share of each type and state.
        `genes`: limma-voom on each sample's sum of raw counts, type by type.
    sample, condition
        Columns of `obs`. The test is paired only if `pairing` is given.
    labels
        A column of `obs` with the types, such as `roshi`. Without it, the cells are annotated first.
    reference, case
        The conditions to compare. By default, every other condition with the control. Where it is not plain which
        that is, `reference` is needed. A positive change means more in `case`.
    pairing, covariate
        Columns that describe whole samples: a donor within whom to compare, and a batch or an age to allow for.
    covariate_as
        `groups` if the covariate's numbers name batches, or `trend` if they are amounts. By default, whole numbers
        that count up or that samples share are groups. A warning says which was done.
    depth, within
        The level at which labels are cut back, and a type whose cells alone take part.
    min_cells
        The fewest cells that a sample needs (10): of all types for proportions, and of one type for its genes.
    states, panel, recipe, layer
        As for `annotate`. A recipe also gives the choices of the Compare screen, which the other options override.

    Returns
    -------
    A row per type and state, or per type and gene, with `p` and `adjusted_p`. A type that could not be tested has a
    row with the reason in `untested`. Without replicates, or genes without counts, an `InputError` says why.
    """
    source = Source(options=ReadOptions(matrix=layer))
    given, source = (recipe, source) if isinstance(recipe, Recipe | None) else recipe_and_source(Path(recipe), source)
    dataset = dataset_from_anndata(adata, source)
    recipe = choose_recipe(dataset, recipe=given) if given else None
    comparison = choose_comparison(recipe, sample=sample, condition=condition, labels=labels, **choices)
    table, notes = run_comparison(dataset, what, comparison, recipe, panel, states)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return table


def choose_comparison(recipe: Recipe | None, **options: Any) -> Comparison:
    """Each option that is not None overrides its part of the recipe's comparison."""
    given = {name: value for name, value in options.items() if value is not None}
    given |= {name: str(given[name]) for name in ("reference", "case") if name in given}
    stored = recipe.comparison if recipe else None
    if not stored and not given.keys() >= {"sample", "condition"}:
        raise InputError("Name the column of each cell's sample and that of its condition.")
    stored = stored or Comparison(sample="", condition="")
    if given.get("condition", stored.condition) != stored.condition or "reference" in given:
        stored = stored.replace(reference=None, case=None)
    if given.get("covariate", stored.covariate) != stored.covariate:
        stored = stored.replace(covariate_as=None)
    return overridden(stored, **given)


def pairs_to_test(dataset: Dataset, comparison: Comparison) -> list[Comparison]:
    """`pairs_of`, with the question for the control as the command and Python can answer it."""
    if reference_of(dataset, comparison) is None:
        names = ", ".join(f"“{name}”" for name in conditions_of(dataset, comparison.condition))
        raise InputError(f"Which of {names} is the control? Name it with --reference (in Python, reference=).")
    return pairs_of(dataset, comparison)


def run_comparison(
    dataset: Dataset,
    what: str,
    comparison: Comparison,
    recipe: Recipe | None,
    panel: PanelChoice,
    states: StateChoices,
    progress: Progress = silent,
) -> tuple[pd.DataFrame, list[str]]:
    """The table that `compare` returns, and notes on what was left out."""
    if what not in get_args(What):
        raise InputError(f"Roshi cannot compare “{what}”. Choose proportions or genes.")
    pairs, annotation = pairs_to_test(dataset, comparison), None
    if recipe or comparison.labels is None or comparison.within is not None:
        recipe = choose_recipe(dataset, recipe=recipe, panel=panel)
        annotation = annotate_dataset(dataset, recipe, part_of(progress, 0, 0.2))
    recipe = (recipe or Recipe()).with_states(*load_states(states))
    tables, notes, problems = [], state_problems(dataset, recipe) if what == "proportions" else [], []
    for done, pair in enumerate(pairs):
        study = study_of(dataset, pair, annotation)
        notes += study.notes
        if study.covariate_form and not pair.covariate_as:
            other = "trend" if study.covariate_as == "groups" else "groups"
            notes.append(f"To change that, give --covariate-as {other} (in Python, covariate_as={other!r}).")
        if study.may_be_paired:
            notes.append(
                f"If one name is one donor, pair by it: --pairing {pair.sample} (in Python, pairing={pair.sample!r})."
            )
        if study.problem:
            problems.append(study.problem)
        elif what == "proportions":
            tables.append(compare_proportions(study, call_states(dataset, recipe)).table)
        else:
            stretch = (0.2 + 0.8 * share / len(pairs) for share in (done, done + 1))
            tables.append(compare_genes(dataset, study, part_of(progress, *stretch)).with_untested())
    if not tables:
        raise InputError(problems[0])
    return pd.concat(tables, ignore_index=True), list(dict.fromkeys(notes + problems))
