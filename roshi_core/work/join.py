"""One work from those of joined samples. Every way of joining them passes through `join_works`."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
import pandas as pd

from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.analysis.references.reference import labelled_like, reference_of_work
from roshi_core.knowledge.atlas import atlas_types
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Dataset
from roshi_core.model.labelling import renamed_types
from roshi_core.model.layers import counted_cells, kept_cells
from roshi_core.model.panel import Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import MAX_NOTE, Filters
from roshi_core.read.recipes.fit_recipe import fit_recipe
from roshi_core.read.recipes.stored_work import StoredWork, manual_labels
from roshi_core.support.sampling import some
from roshi_core.support.words import few, listed

AS_EXAMPLES = ", with the earlier labels as examples"
EXAMPLE_CELLS = 1_000
"""Of each label at most, so that data which is read in chunks can be learnt from in memory."""


class Joined(NamedTuple):
    recipe: Recipe
    notice: str
    """What was kept, and what could not be."""
    labels: pd.Series
    """What each cell was called in its own work. It is missing for a cell that had none."""


def join_works(dataset: Dataset, stored: Sequence[StoredWork], opened: tuple[Dataset, Recipe] | None = None) -> Joined:
    """Each work keeps its decisions about cells, and the labels of all are the examples. The first gives the settings.

    `opened` is the app's open work, whose cells come first in `dataset`.
    """
    names, fits = [work.file.data[0] for work in stored], [work.file.recipe_for(dataset) for work in stored]
    table = pd.DataFrame(None, dataset.obs.index, ["label", "decided_by", "ontology_id"], object)
    for key in sorted({work.key for work in stored}, key=lambda key: (len(key), key)):  # `roshi2` follows `roshi`.
        columns = {key: "label", f"{key}_decided_by": "decided_by", f"{key}_ontology_id": "ontology_id"}
        table.update(dataset.obs.filter(columns).rename(columns=columns))
    if opened:
        earlier, recipe = opened
        names.insert(0, earlier.name)
        fits.insert(0, fit_recipe(recipe, dataset, counts_changed=earlier.scale != dataset.scale))
        table.iloc[: earlier.n_cells] = annotate_dataset(earlier, recipe).table().reindex(columns=table.columns)
    same = {old: new for fit in fits[1:] for old, new in _same_types(fits[0].recipe, fit.recipe)}
    first, *others = (_renamed(fit.recipe, same) for fit in fits)
    table["label"] = table["label"].map(lambda label: same.get(label, label))
    recipe = reduce(_merged, others, first if first.panel.types else first.with_panel(fitted_panel(dataset).panel))
    if too_strict := bool((table["label"][~kept_cells(dataset, first.filters)].dropna() != "filtered").any()):
        recipe = recipe.replace(filters=Filters())
    recipe = _with_written_decisions(dataset, recipe, table)
    by_label = table.groupby(table["label"].fillna("")).indices.values()
    examples = np.sort(np.concatenate([some(cells, EXAMPLE_CELLS) for cells in by_label]))
    reference = reference_of_work(dataset.subset(examples), table["label"].iloc[examples], recipe)
    recipe = labelled_like(reference, dataset, recipe).replace(method=first.method)

    new = [name for name in recipe.panel.names if name not in first.tree and not recipe.panel.children(name)]
    aside = len({cell for part in recipe.set_aside for cell in part.cells})
    sentences = [
        f"Kept from {listed(f'“{name}”' for name in names)}: {manual_labels(recipe) or 'no manual label was given'}"
        + f", and {aside:,} set aside" * bool(aside)
        + f". All other cells were labelled anew{AS_EXAMPLES}.",
        f"Where the works differ, markers, settings and figures are those of “{names[0]}”." * bool(others),
        "The quality filters differed and were removed; the cells that failed them are set aside." * too_strict,
        *(f"“{old}” has the markers of “{new}”, and took that name." for old, new in same.items()),
        f"New types: {few(new, 6)}." * bool(new and first.panel.types),
        "A type whose cells changed must be approved again." * any(r.checked_cells for r in recipe.reviews),
        # The columns bring back the user's decisions about cells that the recipe no longer finds.
        *(words for fit in fits for words in fit.dropped if "manually" not in words and "set aside" not in words),
    ]
    return Joined(recipe, " ".join(filter(None, sentences)), table["label"])


def _same_types(first: Recipe, other: Recipe) -> Iterator[tuple[str, str]]:
    """Types that differ only in name would part one population by sample. A user's name wins over the atlas's."""
    for old, new in renamed_types(other, first).items():
        if old in other.panel and other.panel[old].markers:
            yield (new, old) if new in atlas_types() and old not in atlas_types() else (old, new)


def _renamed(recipe: Recipe, names: Mapping[str, str]) -> Recipe:
    for old, new in names.items():
        if old in recipe.tree and new not in recipe.tree:
            recipe = recipe.rename_type(old, new)
    return recipe


def _merged(first: Recipe, other: Recipe) -> Recipe:
    """The first recipe with the other's further types, states and notes, and with all that it says about cells."""
    other = _renamed(other, {name: first.spelling_of(name) for name in other.tree.names})
    taken = {cell_type.colour for cell_type in first.tree.types}
    new = (t.replace(colour=None) if t.colour in taken else t for t in other.panel.types if t.name not in first.panel)
    for review in other.reviews:
        kept = first.review(review.type)
        note = "\n".join(dict.fromkeys(filter(None, (kept.note, review.note))))[:MAX_NOTE]
        approved = (kept.checked_cells or 0) + (review.checked_cells or 0) or None
        first = first.with_review(kept.replace(note=note, checked_cells=approved))
    about_cells = ("given_labels", "set_aside", "groups", "foci")
    return first.with_states(*other.states, *first.states).replace(
        panel=Panel.of((*first.panel.types, *new), first.panel.name),
        **{field: tuple(dict.fromkeys(getattr(first, field) + getattr(other, field))) for field in about_cells},
    )


def _with_written_decisions(dataset: Dataset, recipe: Recipe, table: pd.DataFrame) -> Recipe:
    """With the manual labels and filtered cells of `table` that it lacks, as after `anndata.concat`, which drops it."""
    lacking = table["decided_by"] == "manual"
    for given in recipe.given_labels:
        lacking.iloc[dataset.find_cells(given.cells)] &= given.given_by != "user"
    for label, cells in table[lacking].groupby("label", sort=False):
        term = next(iter(cells["ontology_id"][cells["ontology_id"].astype(str).str.startswith("CL:")]), None)
        recipe = recipe.with_manual_label(dataset.keys_of(cells.index), label, term)
    lacking = np.asarray(table["label"] == "filtered") & counted_cells(dataset, recipe)
    is_doublet = np.asarray(table["decided_by"].isin(["manual_doublet", "doublet_check"]))
    recipe = recipe.with_set_aside(dataset.keys_of(lacking & is_doublet), "doublet")
    return recipe.with_set_aside(dataset.keys_of(lacking & ~is_doublet), "low quality")
