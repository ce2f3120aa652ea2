"""Conditions, and how they wear off."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from combat.dice.notation import parse
from combat.dice.rolling import roll
from combat.table.engine.area_time import count_areas_down
from combat.table.engine.draft import Draft, Part
from combat.table.engine.events import ConditionEnded, ConditionGained
from combat.table.engine.rolls import leading_to_total, only_for
from combat.table.indexes.floors import floors_of
from combat.table.indexes.occupancy import tokens_on
from combat.table.state.entities import Condition, Moment, Token
from combat.table.state.log import Span, readers

MAX_CONDITIONS = 12

HELPLESS = ("Helpless", "Unconscious", "Asleep", "Paralysed", "Paralyzed", "Petrified")

_HELPLESS = {"sleeping", *(name.lower() for name in HELPLESS)}
_TIMED = re.compile(r"(.*?\w)[ ,:(]+(?:for )?([1-9][0-9]{0,2}) ?(?:round|turn)s?\)?", re.IGNORECASE)


def condition(
    name: str,
    rounds: int | None = None,
    badge: str | None = None,
    helpless: bool | None = None,
    **more: Any,
) -> Condition:
    """A name such as "Poisoned for 3 rounds" gives the rounds too. `more` is any other field."""
    if timed := _TIMED.fullmatch(name):
        name, rounds = timed[1], int(timed[2])
    return Condition(
        name=name,
        badge=badge or name[:2].capitalize(),
        rounds=rounds,
        helpless=name.lower() in _HELPLESS if helpless is None else helpless,
        **more,
    )


def said(name: str, gained: bool) -> str:
    """A token is poisoned, but has Haste."""
    if name.lower().endswith(("ed", "ing")) or name.lower() in {*_HELPLESS, "prone", "invisible"}:
        return f" is {'' if gained else 'no longer '}{name.lower()}"
    return f" {'has' if gained else 'no longer has'} {name}"


def find_condition(among: Iterable[Condition], name: str) -> Condition | None:
    return next((each for each in among if each.name.lower() == name.lower()), None)


def without(token: Token, name: str) -> tuple[Condition, ...]:
    return tuple(each for each in token.conditions if each.name.lower() != name.lower())


def inflict(draft: Draft, token: Token, gained: Condition, *told: Part) -> None:
    """A condition of the same name starts again. Past the limit, the oldest gives way."""
    token = draft[token]
    counted = {"turn_end": token.id, "source_turn_end": gained.source}.get(_end_of(gained) or "")
    gained = gained.but(fresh=bool(counted and draft.fight and counted in draft.fight.acting))
    held = (*without(token, gained.name), gained)
    draft.put(token.but(conditions=held[-MAX_CONDITIONS:]))
    for oldest in held[:-MAX_CONDITIONS]:
        draft.tell(token, said(oldest.name, gained=False))
        draft.announce(ConditionEnded(draft[token], oldest))
    draft.tell(token, said(gained.name, gained=True), *told)
    draft.announce(ConditionGained(draft[token], gained))


def end_condition(draft: Draft, token: Token, name: str, *told: Part) -> None:
    if held := find_condition((token := draft[token]).conditions, name):
        draft.put(token.but(conditions=without(token, name)))
        # What an area gives unannounced goes the same way.
        if told or not ((held.quiet and held.sustained) or _is_moot(token, held)):
            draft.tell(token, said(name, gained=False), *told)
        draft.announce(ConditionEnded(draft[token], held))


def only_in(these: Sequence[Condition], others: Sequence[Condition]) -> list[Condition]:
    """By identity, since a condition that starts again may equal the one that it replaces."""
    return [each for each in these if all(each is not other for other in others)]


def count_down(draft: Draft, moment: Moment, whose: Token | None = None) -> None:
    """At the start or end of a token's turn, or at the end of a round."""
    tokens = draft.state.tokens
    timed = (name for scene in draft.floors for name in tokens_on(tokens, scene, _has_own_end))
    bearers = {token.id: None for token in (whose, *tokens.in_order(timed)) if token}
    for bearer in bearers:
        token, left, own = draft[bearer], [], whose is None or whose.id == bearer
        for each in token.conditions:
            ends = _end_of(each)
            sourced = whose and ends == f"source_{moment}" and each.source == whose.id
            if own and moment == "turn_end" and _saves(draft, token, each):
                continue
            if not ((own and ends == moment) or sourced):
                left.append(each)
            elif each.fresh:
                left.append(each.but(fresh=False))
            elif each.rounds and each.rounds > 1:
                left.append(each.but(rounds=each.rounds - 1))
            elif not (each.quiet or _is_moot(token, each)):
                draft.tell(token, said(each.name, gained=False))
        draft.put(token.but(conditions=left))
        for each in token.conditions:
            if not find_condition(left, each.name):
                draft.announce(ConditionEnded(draft[token], each))
    if moment == "turn_end" and whose:
        count_areas_down(draft, whose)


def _is_moot(token: Token, held: Condition) -> bool:
    """Nobody need hear of a rule set's own effects wearing off the fallen."""
    return token.down and bool(held.details)


def _end_of(held: Condition) -> Moment | None:
    return held.ends or ("turn_end" if held.rounds else None)


def _has_own_end(token: Token) -> bool:
    return any(each.ends for each in token.conditions)


def _saves(draft: Draft, token: Token, held: Condition) -> bool:
    if held.save is None:
        return False
    rolled, needs = roll(parse(held.save[0]), draft.die), held.save[1]
    saved = rolled.total >= needs
    outcome = said(held.name, gained=False) if saved else f" fails to shake off {held.name}"
    sums: list[Span | str] = ["\n", *leading_to_total(rolled), f"{rolled.total} against {needs}"]
    draft.tell(token, outcome, *only_for(readers(token), sums))
    return saved


def end_unsustained(draft: Draft) -> None:
    """After every command, end those whose source is down or gone."""
    tokens = draft.state.tokens
    for token in tokens.in_order(tokens.project(_if_sustained)):
        with draft.on(token.scene):
            for each in (each for each in token.conditions if each.sustained):
                source = draft.state.tokens.get(each.source or "")
                near = source and source.scene in floors_of(draft.state, token.scene)
                if not (draft.zone(each.source) or (source and near and not source.down)):
                    end_condition(draft, token, each.name)


def _if_sustained(token: Token) -> Token | None:
    return token if any(each.sustained for each in token.conditions) else None
