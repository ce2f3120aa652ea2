"""Conditions, and how they wear off."""

from combat.table.draft import Draft
from combat.table.entities import Condition, Token

MAX_CONDITIONS = 12

_HELPLESS = {"helpless", "unconscious", "asleep", "paralysed", "paralyzed", "petrified"}


def condition(
    name: str, rounds: int | None, badge: str | None = None, helpless: bool | None = None
) -> Condition:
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


def without(token: Token, name: str) -> tuple[Condition, ...]:
    return tuple(each for each in token.conditions if each.name.lower() != name.lower())


def inflict(draft: Draft, token: Token, gained: Condition) -> None:
    """A condition of the same name starts again. Past the limit, the oldest gives way."""
    gained = gained.but(fresh=bool(draft.fight and draft.fight.token == token.id))
    draft.put(token.but(conditions=(*without(token, gained.name), gained)[-MAX_CONDITIONS:]))
    draft.tell(token, said(gained.name, gained=True))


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
