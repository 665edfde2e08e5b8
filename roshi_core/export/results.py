"""All that the screen shows about the cells, fixed at one moment, as every export takes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from roshi_core.analysis.conditions.choices import current_comparison, reference_of
from roshi_core.analysis.populations.queue import review_columns
from roshi_core.analysis.states.calls import state_table
from roshi_core.embedding.default_map import default_map, describe_file_map
from roshi_core.embedding.layout import describe_layout
from roshi_core.model.annotation import Annotation
from roshi_core.model.antibodies import file_columns
from roshi_core.model.dataset import Dataset
from roshi_core.model.figure import Figure
from roshi_core.model.result import Result, beside_the_files
from roshi_core.model.settings import Comparison
from roshi_core.support.progress import Progress, silent


@dataclass(frozen=True, eq=False)
class Results:
    dataset: Dataset
    annotation: Annotation
    others: Mapping[str, Result] = field(default_factory=dict)
    """Other methods' results by their maker, each `as_of` the annotation."""
    coordinates: np.ndarray | None = None
    """The map, with NaN for cells that it leaves out. None while it is being computed."""
    embedding: str | None = None
    """The file's name for the coordinates. None if Roshi computed them."""
    about_map: str = ""
    """Where the map comes from, in words."""

    def with_map(self, progress: Progress = silent) -> "Results":
        """Waits for the default map, if there is none yet."""
        if self.coordinates is not None:
            return self
        recipe = self.annotation.recipe
        coordinates, embedding = default_map(self.dataset, recipe, progress)
        about = describe_file_map(embedding) if embedding else ""
        if coordinates is not None and not embedding:
            about = describe_layout(self.dataset, recipe.neighbours, recipe.filters, recipe.umap)
        return replace(self, coordinates=coordinates, embedding=embedding, about_map=about)

    def other_tables(self) -> list[pd.DataFrame]:
        """The other methods' results, and then the states. A column whose name is taken gets its maker's in front.

        A stale result has one more column, which says why.
        """
        taken, tables = {"cell", "label", "major", "status", "decided_by", "ontology_id", "confidence"}, []
        for maker, result in self.others.items():
            table = result.table
            if result.stale:
                table = table.assign(**{f"{maker}_stale": pd.Categorical([result.stale]).repeat(len(table))})
            tables.append(table.rename(columns={name: f"{maker}_{name}" for name in taken}))
            taken.update(table)
        return [*tables, state_table(self.dataset, self.annotation.recipe)]

    def other_columns(self) -> pd.DataFrame:
        return pd.concat([pd.DataFrame(index=range(self.dataset.n_cells)), *self.other_tables()], axis="columns")

    def table(self, *, scores: bool = False) -> pd.DataFrame:
        """A row per cell, without its name."""
        review = review_columns(self.dataset, self.annotation)
        return pd.concat([self.annotation.table(scores=scores), self.other_columns(), review], axis="columns")

    def groupings(self) -> dict[str, pd.Categorical]:
        """Those of the other methods' results that put cells in groups."""
        columns = self.other_columns().select_dtypes(exclude="number")
        columns = columns.drop(columns=[name for name in columns if str(name).endswith(("_stale", "_ontology_id"))])
        return {str(name): pd.Categorical(column).rename_categories(str) for name, column in columns.items()}

    def every_column(self) -> dict[str, pd.Series]:
        """The file's columns about cells, and the other methods'."""
        dataset, others = self.dataset, self.other_columns()
        shown = (name for name in others if name.removesuffix("_stale") not in self.others.keys() - {name})
        return file_columns(dataset) | {beside_the_files(dataset, name): others[name] for name in shown}

    def staleness(self, column: str) -> str:
        """A sentence for a caption, if this is a column of a stale result."""
        for result, table in zip(self.others.values(), self.other_tables(), strict=False):
            if result.stale and column in (beside_the_files(self.dataset, name) for name in table):
                return f" This result is stale. {result.stale}"
        return ""

    @property
    def comparison(self) -> Comparison | None:
        """The user's, or else the likeliest."""
        return current_comparison(self.dataset, self.annotation.recipe)

    def comparison_in(self, figure: Figure) -> Comparison | None:
        """The one that the figure keeps, or else `comparison`. Proportions then show all of its conditions."""
        comparison = figure.comparison or self.comparison
        if comparison and not figure.comparison and figure.kind == "proportions":
            comparison = comparison.replace(reference=reference_of(self.dataset, comparison), case=None)
        return comparison.replace(depth=figure.depth) if comparison and figure.depth else comparison

    @property
    def axis_name(self) -> str:
        name = (self.embedding or ("umap" if self.annotation.recipe.umap else "Map")).removeprefix("X_")
        return {"umap": "UMAP", "roshi_umap": "Map", "tsne": "t-SNE", "pca": "PC"}.get(name.lower(), name)
