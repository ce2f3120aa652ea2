"""The table as it was. Changes keep what they replaced, so the way back runs no rule."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from combat.model import Json
from combat.refusal import Refusal
from combat.table.state.state import State
from combat.table.storage import codec

# The stored records of the entries after a `seq`, newest first.
Past = Callable[[int], Iterable[Json]]


def as_at(state: State, seq: int, past: Past) -> State:
    """Just after that entry, with no log and nothing to undo. It costs what has happened since."""
    if not 1 <= seq <= state.seq:
        raise Refusal("not_found", f"This table’s history runs from 1 to {state.seq}.")
    return replace(state.apply(codec.taking_back(past(seq))), seq=seq, log=(), history=())


def out_of_reach(seq: int) -> Iterable[Json]:
    """For a table that is played with no record kept."""
    raise Refusal("unavailable", "This table’s history is not at hand.")
