"""From a group's long changes to each cell's chance of carrying them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

from roshi_core.methods.copy_number.changes import EVIDENCE_NEEDED, Change, evidence_of

MAX_SEPARATION = 12.0
"""However far a clone is from normal, a cell halfway to this is a carrier: it may have only some of the changes."""
DOUBTFUL_NORMAL_CELLS = 10
"""Against this few normal cells, evidence counts half: their quirks look like changes that all other cells share."""


class Baseline:
    """What the profiles of one sample's normal cells show."""

    def __init__(self, windows: pd.DataFrame, normal_profiles: np.ndarray) -> None:
        self.windows = windows
        self.centre = normal_profiles.mean(axis=0)
        self.normal_shapes = self.shapes(normal_profiles)
        self._height = _typical(self._heights(normal_profiles))

    def shapes(self, profiles: np.ndarray) -> np.ndarray:
        """Profiles over their own noise, the steps between windows, so that deep and shallow cells can be compared."""
        centred = profiles - self.centre
        return centred / (np.abs(np.diff(centred)).mean(axis=1, keepdims=True) + 1e-9)

    def unusual(self, profiles: np.ndarray) -> np.ndarray:
        """From 0 to 1: how far a profile strays, whatever its shape. Lineage raises this too, so it makes no call."""
        return expit((self._heights(profiles) - self._height[0]) / self._height[1] / 2 - 1)

    def signature(self, changes: tuple[Change, ...], member_shapes: np.ndarray) -> Signature:
        pattern = np.zeros(len(self.windows), np.float32)
        for change in changes:
            middles = self.windows["gene"][self.windows["chromosome"] == change.chromosome]
            distance = np.abs(middles - middles.clip(change.first_gene, change.last_gene))
            pattern[middles.index[distance == distance.min()]] = change.shift
        pattern -= pattern.mean()
        centre, spread = _typical(self.normal_shapes @ pattern)
        separation = (np.median(member_shapes @ pattern) - centre) / spread
        evidence = evidence_of(changes) / (1 + DOUBTFUL_NORMAL_CELLS / len(self.normal_shapes))
        return Signature(pattern / spread, centre / spread, min(float(separation), MAX_SEPARATION), evidence)

    def _heights(self, profiles: np.ndarray) -> np.ndarray:
        return np.abs(profiles - self.centre).mean(axis=1)


@dataclass(frozen=True, eq=False)
class Signature:
    pattern: np.ndarray
    offset: float
    separation: float
    """The likeness of the group's typical cell."""
    evidence: float

    @property
    def confidence(self) -> float:
        """From 0 to 1, and above a half where the evidence is enough."""
        return self.evidence / (self.evidence + EVIDENCE_NEEDED)

    def likeness(self, shapes: np.ndarray) -> np.ndarray:
        """Per cell: how much its profile follows the changes, in standard deviations of the normal cells."""
        return shapes @ self.pattern - self.offset

    def chance(self, shapes: np.ndarray, log_odds: np.ndarray) -> np.ndarray:
        """Per cell: the chance that it carries the changes. The noisier the profiles, the more the prior decides."""
        cell_evidence = self.separation * (self.likeness(shapes) - self.separation / 2)
        return expit(cell_evidence + log_odds)


def _typical(values: np.ndarray) -> tuple[float, float]:
    """A centre and a standard deviation that a few stray cells do not move."""
    centre = float(np.median(values))
    return centre, 1.25 * float(np.abs(values - centre).mean()) + 1e-9
