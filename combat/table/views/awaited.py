"""Whom a table is waiting for, to tell those who are away from it."""

from collections.abc import Iterator

from combat.table.engine.ruleset import RuleSet
from combat.table.indexes.floors import has_eyes_on
from combat.table.state.entities import Seat, Token
from combat.table.state.state import State


def awaited(state: State, rules: RuleSet) -> dict[str, str]:
    """By seat, the first thing that is asked of it. It names only that seat's own tokens."""
    gms = [seat for seat in state.seats.values() if seat.is_gm]
    asked: dict[str, str] = {}
    for token, what, for_gm in () if state.table.paused else _moves(state, rules):
        for seat in gms if for_gm else _players(state, token) or gms:
            asked.setdefault(seat.id, f"{what}: {token.name}")
    return asked


def _players(state: State, token: Token) -> list[Seat]:
    """A player cannot play a token that is on a scene that they cannot turn to."""
    seats = filter(None, map(state.seats.get, token.players))
    return [seat for seat in seats if seat.is_gm or has_eyes_on(state, seat, token.scene)]


def _moves(state: State, rules: RuleSet) -> Iterator[tuple[Token, str, bool]]:
    """Each token that must go on, what is wanted for it, and whether that is the GM's to give."""
    tokens = state.tokens
    for prompt in state.prompts.values():
        yield tokens[prompt.token], "Your ruling" if prompt.for_gm else "Your answer", prompt.for_gm
    climbers = [token for token in tokens.values() if token.climb_from]
    yield from ((token, "Your ruling", True) for token in climbers)
    held_up = {each.scene for each in state.pending.values()} | {each.scene for each in climbers}
    for fight in state.fights.values():
        if held_up.isdisjoint(fight.scenes):
            fighters = [tokens[slot.token] for slot in fight.slots]
            up = [token for token in fighters if rules.may_act(fight, token)]
            # With nobody able to act, only the GM can move the fight on.
            yield from ((token, "Your turn", not up) for token in up or fighters[:1])
