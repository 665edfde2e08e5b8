"""One decision in one plain sentence."""

import numpy as np

from roshi_core.methods.markers.reasons import Candidate, Step

NAMED_GENES = 3


def verdict(step: Step) -> str:
    best = step.candidates[0]
    if step.outcome == best.name:
        rival = next((f"; {c.name} is next with {c.score:.1f}" for c in step.candidates[1:2] if c.score >= 0.05), "")
        markers = f"the markers of {best.through}" if best.through else "its markers"
        where = "mostly in its neighbours" if step.by_neighbours else "in this cell"
        return f"{best.name}: {markers} are high {where}, led by {_leading(best)} (score {best.score:.1f}{rival})."
    reason = f"{_listed(step.contenders)} are too close to call" if step.outcome == "uncertain" else _too_little(step)
    if untested := next((c for c in step.candidates[:2] if c.stands_in and step.outcome == "uncertain"), None):
        reason += f": it has markers of {untested.through}, and the file lacks most of those of {untested.name}"
    elif lone := next((c for c in step.candidates[:2] if c.held_back), None):
        reason += f": the file has only one marker of {lone.name}, which cannot decide alone"
    if step.votes:
        votes = _listed([f"{count} for {name}" for name, count in step.votes])
        return f"Undecided, because {reason}. Its neighbours vote {votes}, so it goes on as {step.votes[0][0]}."
    return f"Stops at {step.parent}, because {reason}." if step.parent else f"{step.outcome.title()}, because {reason}."


def _too_little(step: Step) -> str:
    needed = -np.log10(step.thresholds.p_value)
    for candidate in step.candidates[:2]:
        if candidate.score > needed * candidate.unopposed * candidate.own_share:
            if candidate.own_share < candidate.unopposed:
                return f"its neighbours look like {candidate.name}, but it shows almost none of those markers itself"
            return f"it has the markers of {candidate.name}, but also {_leading(candidate, negative=True)} against them"
    if not (best := step.candidates[0]).score:
        return "no type's markers stand out in it"
    return f"even the best candidate, {best.name}, has too little evidence (score {best.score:.1f} of {needed:.1f})"


def _leading(candidate: Candidate, *, negative: bool = False) -> str:
    genes = [marker.gene for marker in candidate.markers if marker.negative == negative and marker.weight]
    return _listed(genes[:NAMED_GENES])


def _listed(names: tuple[str, ...] | list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
