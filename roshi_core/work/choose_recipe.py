"""From the options that the command and the Python interface share, to a recipe."""

import warnings
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.analysis.imported.steps import import_lists
from roshi_core.analysis.references.reference import Reference, labelled_like
from roshi_core.knowledge.labels import term_named
from roshi_core.knowledge.ontology import name_of
from roshi_core.model.dataset import Dataset
from roshi_core.model.method_rules import RULES
from roshi_core.model.panel import Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Method, UmapSettings, Value
from roshi_core.read.markers.builtin import BUILTIN_PANELS, named_panel, tissues_named
from roshi_core.read.markers.load import MarkerChoice, StateChoices, load_panel, load_states, open_markers
from roshi_core.read.recipes.fit_recipe import Fitted, fit_recipe
from roshi_core.read.recipes.recipe_file import RecipeFile
from roshi_core.read.recipes.stored_work import WorksToJoin
from roshi_core.support.errors import InputError, InputWarning
from roshi_core.work.join import AS_EXAMPLES, join_works

PanelChoice = MarkerChoice | Panel | None
V = TypeVar("V", bound=Value)


def choose_recipe(
    dataset: Dataset,
    *,
    recipe: Recipe | RecipeFile | None = None,
    panel: PanelChoice = None,
    like: Reference | None = None,
    hierarchy: str | PathLike[str] | None = None,
    method: Method | None = None,
    tissues: Iterable[str] = (),
    without: Iterable[str] = (),
    states: StateChoices = (),
) -> Recipe:
    """Each option overrides its part of `recipe`. With no recipe and no panel, the panel that fits the data is used."""
    if method not in (None, *RULES):
        raise InputError(f"There is no method “{method}”. Choose pooled or paper.")
    if hierarchy is not None and (panel is None or isinstance(panel, Panel)):
        raise InputError("A hierarchy table arranges the lists of a marker file. Give that file as the panel.")
    if like and (panel is not None or method == "paper"):
        raise InputError("A reference brings its own panel, for the default method. Give no other panel or method.")
    if recipe is not None:
        recipe, dropped = recipe_on(dataset, recipe, keeps_panel=not like and panel is None)
        for sentence in dropped:
            warnings.warn(sentence, InputWarning, stacklevel=3)
    method, tissues = method or (recipe or Recipe()).method, tissues_named(tissues)
    if like:
        recipe, method = labelled_like(like, dataset, recipe, tissues), "pooled"
        panel = recipe.panel
    elif panel is None:
        panel = recipe.panel if recipe and not tissues else fitted_panel(dataset, tissues).panel
    elif not isinstance(panel, Panel):
        if hierarchy is None and isinstance(panel, str) and panel.lower() in BUILTIN_PANELS:
            panel = named_panel(panel.lower(), dataset)
        elif hierarchy is not None or RULES[method].takes_lists_as_written:
            panel = load_panel(panel, Path(hierarchy) if hierarchy else None)
        elif (file := open_markers(panel)).has_hierarchy:
            panel = import_lists(dataset, file).panel
        else:
            panel = import_lists(dataset, file, tissues or fitted_panel(dataset).tissues).panel
    recipe = (recipe or Recipe()).with_panel(panel.without(*(name for term in without for name in _named(panel, term))))
    return recipe.replace(method=method).with_states(*load_states(states))


def recipe_on(dataset: Dataset, given: Recipe | RecipeFile, *, keeps_panel: bool = True) -> Fitted:
    if isinstance(given, WorksToJoin):
        recipe, notice, _ = join_works(dataset, given.works)
        return Fitted(recipe, (notice if keeps_panel else notice.replace(AS_EXAMPLES, ""),))
    return given.recipe_for(dataset) if isinstance(given, RecipeFile) else fit_recipe(given, dataset)


def _named(panel: Panel, name_or_id: str) -> tuple[str, ...]:
    """A real type that the panel lacks is gone already: a fitted panel differs from file to file. A typo is refused."""
    try:
        return panel.find(name_or_id)
    except InputError:
        wanted = name_or_id.strip()
        if not (term := wanted.upper() if name_of(wanted.upper()) else term_named(wanted)):
            raise
        return tuple(cell_type.name for cell_type in panel.types if cell_type.ontology_id == term)


def with_umap(recipe: Recipe, wanted: bool, n_neighbors: int | None, min_dist: float | None) -> Recipe:
    """Either setting asks for umap-learn's map too. One that is not given stays as the recipe has it."""
    if not wanted and n_neighbors is None and min_dist is None:
        return recipe
    return recipe.replace(umap=overridden(recipe.umap or UmapSettings(), n_neighbors=n_neighbors, min_dist=min_dist))


def overridden(value: V, **options: Any) -> V:
    """The value with each option that is not None. One that it cannot take is refused by its name."""
    try:
        return value.replace(**{name: option for name, option in options.items() if option is not None})
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"The option “{first['loc'][0]}” cannot be {first['input']!r:.60}: {first['msg']}.") from error
