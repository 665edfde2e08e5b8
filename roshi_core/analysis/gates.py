"""Any number per cell as an axis to gate on: a gene, an antibody, a score or a measure of quality."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
import pandas as pd

from roshi_core.analysis.states.calls import call_state
from roshi_core.knowledge.antibodies import antibody_target
from roshi_core.model.annotation import Annotation
from roshi_core.model.antibodies import ANTIBODY, antibodies
from roshi_core.model.dataset import Dataset
from roshi_core.model.layers import quality_measures
from roshi_core.model.states import State, offered_states
from roshi_core.support.errors import InputError

Range = tuple[float | None, float | None]
GENE = " (gene)"
"""Follows the name of a gene that an antibody has too."""


def measures(
    dataset: Dataset, annotation: Annotation, columns: Mapping[str, pd.Series]
) -> dict[str, Callable[[], np.ndarray]]:
    """All but the genes, by the name that users see. `columns` are the other things known about cells."""
    recipe, proteins = annotation.recipe, antibodies(dataset)

    def state_scores(state: State) -> np.ndarray:
        call = call_state(dataset, recipe, state)
        if call.problem:
            raise InputError(call.problem)
        return call.scores

    found: dict[str, Callable[[], np.ndarray]] = {name + ANTIBODY: proteins[name].to_numpy for name in proteins}
    for title, name, factor in (
        ("Genes per cell", "genes", 1),
        ("Counts per cell", "counts", 1),
        ("Mitochondrial share (%)", "mitochondrial_share", 100),
    ):
        found[title] = partial(np.multiply, quality_measures(dataset)[name].to_numpy(), factor)
    found |= {f"{name} (state)": partial(state_scores, state) for name, state in offered_states(recipe.states).items()}
    found |= {f"{name} (score)": partial(annotation.score, name) for name in recipe.panel.names}
    for name, column in columns.items():
        is_number = pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column)
        if is_number and name not in found:
            found[f"{name} (column)"] = partial(column.to_numpy, float, na_value=np.nan)
    return found


def measure_named(dataset: Dataset, known: Mapping[str, object], typed: str) -> str:
    """The axis that a typed name means. An antibody, in any spelling, comes before a gene of the same name."""
    typed = typed.strip()
    if name := next((name for name in known if name.casefold() == typed.casefold()), None):
        return name
    target = antibody_target(typed) or ""
    is_another_gene = typed in dataset.genes.symbols and typed.upper() != target.upper()
    return target + ANTIBODY if target + ANTIBODY in known and not is_another_gene and GENE not in typed else typed


def measure_values(dataset: Dataset, known: Mapping[str, Callable[[], np.ndarray]], name: str) -> np.ndarray:
    """Per cell: one of `measures`, or else a gene's log expression. NaN where a cell has no value."""
    if name in known:
        values = np.asarray(known[name](), np.float32)
        return np.where(np.isfinite(values), values, np.float32(np.nan))
    column = dataset.genes.match([name.removesuffix(GENE)])[0].column
    if column is None:
        raise InputError(f"The data has no gene, antibody or measure called “{name}”.")
    return dataset.cache.get(("gene", column), lambda: dataset.log_expression(genes=[column]).toarray().ravel())


def in_gate(*axes: tuple[np.ndarray, Range]) -> np.ndarray:
    """True for each cell with a value within the range on every axis. None leaves an end open."""
    inside = np.ones(len(axes[0][0]), bool)
    for values, (low, high) in axes:
        inside &= (values >= (-np.inf if low is None else low)) & (values <= (np.inf if high is None else high))
    return inside
