"""A state: a gene list and a threshold. A cell has one type and any number of states."""

from collections.abc import Iterable

from pydantic import Field, field_validator

from roshi_core.knowledge.states import KNOWN_STATES
from roshi_core.model.settings import Value
from roshi_core.support.errors import InputError

MAX_STATES = 100


class State(Value):
    name: str = Field(pattern=r"\S")
    genes: tuple[str, ...] = Field(min_length=1)
    threshold: float = Field(default=0.2, gt=0, le=1)
    """A cell whose score reaches this has the state. Raising it marks fewer cells."""

    @field_validator("genes")
    @classmethod
    def _each_once(cls, genes: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(genes))


def builtin_states() -> dict[str, State]:
    return {s.name: State(name=s.name, genes=tuple(s.symbols.split()), threshold=s.threshold) for s in KNOWN_STATES}


def offered_states(states: Iterable[State]) -> dict[str, State]:
    """A recipe's states by name, and then the built-in ones that it lacks."""
    chosen = {state.name: state for state in states}
    return chosen | {name: state for name, state in builtin_states().items() if name not in chosen}


def merged_states(states: Iterable[State], new: Iterable[State]) -> tuple[State, ...]:
    """A new state takes the place of one with its name, and otherwise goes last."""
    merged = tuple({state.name: state for state in (*states, *new)}.values())
    if len(merged) > MAX_STATES:
        raise InputError(f"That would make {len(merged):,} states, and the limit is {MAX_STATES}. Choose fewer lists.")
    return merged
