"""Does a type's or a state's share of the cells differ between conditions?

The test is propeller's (Phipson et al. 2022) on the logit of each sample's share. The logit's added half cell makes an
absent type look commoner in small samples than in large ones, so very rare types get the arcsine square root.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control

from roshi_core.analysis.conditions.study import Study, compared
from roshi_core.analysis.states.calls import StateCall
from roshi_core.statistics.moderated_t import least_squares, moderated_t

FEWEST_FOR_LOGIT = 5
"""The cells of a type, and of all others, that a typical sample of the smaller condition must be expected to have."""


class Proportions(NamedTuple):
    table: pd.DataFrame
    """A row per type and then per state: `type`, `kind` (`type` or `state`), `reference`, `condition`, `cells`, the
    mean shares `share_reference` and `share_condition`, `t`, `p`, `adjusted_p`, and why it is `untested`."""
    shares: pd.DataFrame
    """A row per sample and type or state: `type`, `kind`, `sample`, `condition`, `cells` and `share`."""


def compare_proportions(study: Study, states: Mapping[str, StateCall] | None = None) -> Proportions:
    """Types and states are tested and adjusted apart, so that adding a state changes no type's p."""
    # A state that some sample cannot show would seem to differ by which genes were measured.
    taking_part = study.sample_of_cell >= 0
    states = {n: call for n, call in (states or {}).items() if not np.isnan(call.scores[taking_part]).any()}
    in_states = np.zeros((len(study.samples), len(states)), int)
    for column, call in enumerate(states.values()):
        rows = study.sample_of_cell[call.cells]
        in_states[:, column] = np.bincount(rows[rows >= 0], minlength=len(study.samples))
    parts = [_test(study, "type", list(study.types.categories), study.counts.to_numpy())]
    parts += [_test(study, "state", list(states), in_states)] if states else []
    return Proportions(*(pd.concat(frames, ignore_index=True) for frames in zip(*parts, strict=True)))


def _moderated_test(study: Study, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    totals, design = study.samples["cells"].to_numpy()[:, None], study.model()
    t, p = moderated_t(least_squares(np.arcsin(np.sqrt(counts / totals)), design))
    share, typical = counts.sum(axis=0) / totals.sum(), study.samples.groupby("condition")["cells"].median().min()
    if (common := np.minimum(share, 1 - share) * typical >= FEWEST_FOR_LOGIT).any():
        logits = np.log((counts + 0.5) / (totals - counts + 0.5))
        t[common], p[common] = moderated_t(least_squares(logits[:, common], design))
    return t, p


def _test(study: Study, kind: str, names: list[str], counts: np.ndarray) -> tuple[pd.DataFrame, pd.DataFrame]:
    samples, least = study.samples, study.comparison.min_cells
    shares = pd.DataFrame(counts / samples["cells"].to_numpy()[:, None])
    is_case, cells = samples["condition"] == study.case, counts.sum(axis=0)
    reasons = {
        "No test is valid.": np.full(len(names), study.problem is not None),
        f"Fewer than {least:,} cells in all.": cells < least,
        "The same share in every sample.": shares.nunique().to_numpy() == 1,
    }
    untested = np.select(list(reasons.values()), list(reasons), "")
    results = np.full((3, len(names)), np.nan)
    if (tested := untested == "").any():
        t, p = _moderated_test(study, counts[:, tested])
        results[:, tested] = t, p, false_discovery_control(p)
    table = pd.DataFrame(
        {
            "type": names,
            "kind": kind,
            "reference": study.reference,
            "condition": study.case,
            "cells": cells,
            "share_reference": shares[~is_case].mean().to_numpy(),
            "share_condition": shares[is_case].mean().to_numpy(),
            **dict(zip(("t", "p", "adjusted_p"), results, strict=True)),
            "untested": untested,
        }
    )
    per_sample = {
        "type": np.repeat(names, len(samples)),
        "kind": kind,
        **{column: np.tile(samples[column], len(names)) for column in ("sample", "condition")},
        "cells": counts.T.ravel(),
        "share": shares.to_numpy().T.ravel(),
    }
    return table, pd.DataFrame(per_sample)


def proportions_methods(*studies: Study) -> str:
    """Several studies are those of one comparison with one reference."""
    comparison = studies[0].comparison
    whole = f"“{comparison.within}” cells" if comparison.within else "cells"
    return (
        f"Each sample's shares of its {whole} were compared {compared(studies)} by Roshi's version of propeller "
        "(Phipson et al. 2022): a moderated t-test (Smyth 2004) on their logits or, for types with under "
        f"{FEWEST_FOR_LOGIT} cells expected in a sample, their arcsine square roots. Each p was adjusted over the "
        f"types (Benjamini and Hochberg 1995). Samples with fewer than {comparison.min_cells:,} such cells were "
        "left out."
    )
