"""One decision in one plain sentence, which is true of the cell itself."""

from roshi_core.methods.markers.reasons import Candidate, Step
from roshi_core.support.words import listed

NAMED_GENES = 3
CLEAR_LEVEL = 0.15
"""A marker is named as a sign of the population only from this level."""


def verdict(step: Step, label: str) -> str:
    """`label` is what the cell is called in the end."""
    best = step.candidates[0]
    if step.outcome == best.name:
        return f"{best.name}: {_signs(best)} ({_figures(step)})."
    reason = f"{listed(step.contenders)} are too close to call" if step.outcome == "uncertain" else _too_little(step)
    reason += f" ({_figures(step)})"
    if step.votes:
        votes = listed([f"{count} for {name}" for name, count in step.votes])
        return f"Undecided, because {reason}. Its neighbours vote {votes}, so it is tested as {step.votes[0][0]}."
    if not step.parent:
        return f"{step.outcome.title()}, because {reason}."
    return f"{'Stops at' if label == step.parent else 'No subtype of'} {step.parent}, because {reason}."


def _figures(step: Step) -> str:
    def short(value: float) -> str:
        return "< 0.001" if value < 0.001 and step.confidence is not None else f"{value:.2g}"

    p_value, ratio = f"p {short(step.p_value)}", f"ratio {short(step.ratio)}"
    if step.outcome == "unknown":
        return p_value + f", above the threshold of {step.thresholds.p_value:g}" * (step.thresholds.p_value < 1)
    if step.outcome == "uncertain":
        return f"{ratio}, above the threshold of {step.thresholds.ratio:g}"
    if len(step.candidates) == 1:
        return p_value
    return f"{p_value}, {ratio}" + f" to {step.candidates[1].name}" * (step.ratio >= 0.001)


def _signs(best: Candidate) -> str:
    markers = f"markers of {best.through}" if best.through else "its markers"
    seen = [marker.gene for marker in best.markers if not marker.negative and marker.value > 0]
    if best.probability is None:
        return f"{markers} rank high in this cell, led by {listed(seen[:NAMED_GENES])}"
    if best.overrules and seen:
        return f"this cell has {listed(seen[:NAMED_GENES])}, though most of its population is of another type"
    around = _in_population(best, negative=False)
    if shared := [gene for gene in around if gene in seen]:
        return f"this cell and its population have {listed(shared[:NAMED_GENES])}" + f", {markers}" * bool(best.through)
    if around:
        return f"its population has {listed(around[:NAMED_GENES])}, which this cell itself does not show"
    return f"it fits best, though {markers} are faint" + f"; this cell has {listed(seen[:NAMED_GENES])}" * bool(seen)


def _too_little(step: Step) -> str:
    best = step.candidates[0]
    if (closed := step.ruled_out) and _in_population(closed, negative=False):
        return f"its population has markers of {closed.name}, but no {listed(closed.silent, 'or')}"
    if best.probability is not None and (against := _in_population(best, negative=True)):
        return f"its population has {listed(against[:NAMED_GENES])}, against the closest type, {best.name}"
    return f"even the closest type, {best.name}, fits too poorly" if best.score else "no type's markers stand out in it"


def _in_population(candidate: Candidate, *, negative: bool) -> list[str]:
    return [m.gene for m in candidate.markers if m.negative == negative and m.weight >= CLEAR_LEVEL]
