"""The recipe as a versioned YAML file, with a record of how its data was read."""

from collections.abc import Collection
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError, field_validator

from roshi_core.model.dataset import Dataset, Source
from roshi_core.model.panel import Panel, check_label
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import ReadOptions, Value
from roshi_core.read.recipes.fit_recipe import Fitted, fit_recipe
from roshi_core.read.recipes.migrations import VERSION, counts_have_changed, migrated, with_checked_keys
from roshi_core.read.streams import load_yaml
from roshi_core.support.errors import InputError

MAX_BYTES = 200_000_000
_LEVELS = ("first_level", "subtypes")


class RecipeFile(Value):
    roshi_recipe: int = VERSION
    written_by: str = ""
    data: tuple[str, ...] = ()
    """The names of the files that it was made on, without their folders."""
    metadata: tuple[str, ...] = ()
    recipe: Recipe
    reading: ReadOptions
    """Last and required, so that a file that was cut short does not pass for a recipe with fewer decisions."""

    @field_validator("metadata", mode="before")
    @classmethod
    def _from_version_2(cls, metadata: Any) -> Any:
        return [metadata] if isinstance(metadata, str) else metadata or ()

    def recipe_for(self, dataset: Dataset, result_columns: Collection[str] = ()) -> Fitted:
        recipe = with_checked_keys(self.recipe, dataset, self.data)
        changed = counts_have_changed(dataset, self.roshi_recipe)
        return fit_recipe(recipe, dataset, result_columns, counts_changed=changed)

    def applied_to(self, source: Source) -> Source:
        """The source, read as the recipe's data was wherever its own options leave the choice open."""
        return replace(source, options=self.reading.replace(**source.options.model_dump(exclude_none=True)))


def recipe_to_yaml(recipe: Recipe, source: Source | None = None) -> str:
    source = source or Source()
    # Default thresholds are written out, so that the file keeps its meaning in a release with other defaults.
    spelt_out = {level: getattr(recipe.method_thresholds, level) or getattr(recipe.rules, level) for level in _LEVELS}
    document = RecipeFile(
        written_by=f"Roshi {version('roshi')}",
        data=tuple(path.name for path in source.paths),
        metadata=tuple(path.name for path in source.metadata),
        reading=source.options,
        recipe=recipe.with_method_thresholds(**spelt_out),
    ).model_dump(mode="json", exclude_none=True)
    return yaml.dump(
        document, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110
    )


def is_recipe_file(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml")


def read_recipe_file(path: Path) -> RecipeFile:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"“{path.name}” is too large for a recipe: the limit is {MAX_BYTES // 10**6} MB.")
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"The recipe “{path}” cannot be opened: {error.strerror}.") from error
    return checked_recipe_file(load_yaml(content, f"“{path.name}” is not a recipe: it"), path.name)


def checked_recipe_file(document: Any, name: str) -> RecipeFile:
    """The recipe in a parsed document of any release. `name` is that of its file, for messages."""
    found = document.get("roshi_recipe") if isinstance(document, dict) else None
    if type(found) is not int or found < 1:
        raise InputError(f"“{name}” is not a recipe: it has no line “roshi_recipe: {VERSION}”. Export writes one.")
    if found > VERSION:
        raise InputError(
            f"“{name}” comes from a newer release of Roshi: it is a version {found} recipe, and this release "
            f"reads up to version {VERSION}. Update Roshi to open it."
        )
    try:
        if isinstance(document.get("recipe"), dict):
            document["recipe"] = migrated(document["recipe"], found)
        file = RecipeFile.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        place = " > ".join(str(step + 1 if isinstance(step, int) else step) for step in first["loc"])
        fault = "it is missing. Is the file cut short?" if first["type"] == "missing" else f"{first['msg']}."
        raise InputError(f"The recipe “{name}” has a fault at {place}: {fault}") from error
    except (AttributeError, KeyError, TypeError) as error:  # A migration met something that no release wrote.
        raise InputError(f"“{name}” is not a version {found} recipe as Roshi wrote it. Export it again.") from error
    recipe = file.recipe
    for given in recipe.given_labels:
        check_label(given.label)
    unchanged = [level for level in _LEVELS if getattr(recipe.method_thresholds, level) == getattr(recipe.rules, level)]
    recipe = recipe.with_method_thresholds(**dict.fromkeys(unchanged))
    return file.replace(recipe=recipe.replace(panel=Panel.of(recipe.panel.types, recipe.panel.name, recipe.panel.why)))
