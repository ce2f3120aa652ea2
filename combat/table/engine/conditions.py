"""Conditions, and how they wear off."""

import re
from collections.abc import Iterable

from combat.table.engine.draft import Draft, Part
from combat.table.state.entities import Condition, Token

MAX_CONDITIONS = 12

HELPLESS = ("Helpless", "Unconscious", "Asleep", "Paralysed", "Paralyzed", "Petrified")

_HELPLESS = {"sleeping", *(name.lower() for name in HELPLESS)}
_TIMED = re.compile(r"(.*?\w)[ ,:(]+(?:for )?([1-9][0-9]{0,2}) ?(?:round|turn)s?\)?", re.IGNORECASE)


def condition(
    name: str, rounds: int | None, badge: str | None = None, helpless: bool | None = None
) -> Condition:
    """A name such as "Poisoned for 3 rounds" gives the rounds too."""
    if timed := _TIMED.fullmatch(name):
        name, rounds = timed[1], int(timed[2])
    return Condition(
        name=name,
        badge=badge or name[:2].capitalize(),
        rounds=rounds,
        helpless=name.lower() in _HELPLESS if helpless is None else helpless,
    )


def said(name: str, gained: bool) -> str:
    """A token is poisoned, but has Haste."""
    if name.lower().endswith(("ed", "ing")) or name.lower() in {*_HELPLESS, "prone", "invisible"}:
        return f" is {'' if gained else 'no longer '}{name.lower()}"
    return f" {'has' if gained else 'no longer has'} {name}"


def find(among: Iterable[Condition], name: str) -> Condition | None:
    return next((each for each in among if each.name.lower() == name.lower()), None)


def without(token: Token, name: str) -> tuple[Condition, ...]:
    return tuple(each for each in token.conditions if each.name.lower() != name.lower())


def inflict(draft: Draft, token: Token, gained: Condition, *told: Part) -> None:
    """A condition of the same name starts again. Past the limit, the oldest gives way."""
    gained = gained.but(fresh=bool(draft.fight and draft.fight.token == token.id))
    held = (*without(token, gained.name), gained)
    draft.put(token.but(conditions=held[-MAX_CONDITIONS:]))
    for oldest in held[:-MAX_CONDITIONS]:
        draft.tell(token, said(oldest.name, gained=False))
    draft.tell(token, said(gained.name, gained=True), *told)


def end(draft: Draft, token: Token, name: str, *told: Part) -> None:
    draft.put(token.but(conditions=without(token, name)))
    draft.tell(token, said(name, gained=False), *told)


def count_down(draft: Draft, token: Token) -> None:
    left = []
    for each in token.conditions:
        if each.rounds is None or each.fresh:
            left.append(each.but(fresh=False))
        elif each.rounds > 1:
            left.append(each.but(rounds=each.rounds - 1))
        else:
            draft.tell(token, said(each.name, gained=False))
    draft.put(token.but(conditions=left))
