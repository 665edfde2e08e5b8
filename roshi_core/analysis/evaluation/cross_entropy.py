"""The cross-entropy of labels against known ones.

The paper names the measure and gives no formula. Here each step of a label down the tree is read as a claim: the
chosen type has a probability of 1 - `ERROR_CHANCE`, and its siblings and “none of these” share the rest. Where the
label stops, all are equally likely. The loss is -ln of the probability that this leaves for the known label, so a wrong
step costs several times what an abstention does.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import log

from roshi_core.analysis.evaluation.metrics import pair_counts
from roshi_core.model.annotation import STATUS_LABELS
from roshi_core.model.labelling import Labelling, TypePath
from roshi_core.model.panel import Panel

ERROR_CHANCE = 0.01
RIGHT_PER_WRONG = 20
"""New thresholds may add one wrong label only for every this many right steps that they add."""


@dataclass(frozen=True)
class Agreement:
    cells: int
    cross_entropy: float
    """Mean per cell, in nats."""
    right: int
    coarse: int
    """True, but less specific than the known label."""
    unlabelled: int
    wrong: int
    right_steps: int

    def improves_on(self, other: Agreement) -> bool:
        safe = is_safe(self.right_steps - other.right_steps, self.wrong - other.wrong)
        return bool(safe) and self.cross_entropy < other.cross_entropy


def is_safe(more_right: int, more_wrong: int) -> bool:
    return more_wrong * RIGHT_PER_WRONG <= max(more_right, 0)


def step_losses(siblings: int) -> tuple[float, float, float]:
    """What a right step, a wrong one and an abstention cost."""
    return -log(1 - ERROR_CHANCE), -log(ERROR_CHANCE / siblings), log(siblings + 1)


def agreement(known: Labelling, given: Labelling, panel: Panel) -> Agreement:
    counts = dict.fromkeys(("right", "coarse", "unlabelled", "wrong", "right_steps"), 0)
    cells, loss = 0, 0.0
    for truth, label, count in pair_counts(known, given):
        label = () if label[0] in STATUS_LABELS else label
        shared = sum(truth[:depth] == label[:depth] for depth in range(1, len(truth) + 1))
        counts[_verdict(truth, label, shared)] += count
        counts["right_steps"] += count * shared
        cells, loss = cells + count, loss + count * _loss(truth, label, shared, panel)
    return Agreement(cells, loss / max(cells, 1), **counts)


def _verdict(truth: TypePath, label: TypePath, shared: int) -> str:
    if not label:
        return "unlabelled"
    return "right" if shared == len(truth) else "coarse" if shared == len(label) else "wrong"


def _loss(truth: TypePath, label: TypePath, shared: int, panel: Panel) -> float:
    loss = 0.0
    for depth, parent in enumerate((None, *truth[:-1])):
        right, wrong, abstained = step_losses(len(panel.children(parent)))
        loss += right if depth < shared else wrong if depth == shared < len(label) else abstained
    return loss
