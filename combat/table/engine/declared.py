"""A waiting action plays with the sheets and conditions that there were when it was declared."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from combat.model import Json, Model
from combat.refusal import objection
from combat.table.engine.draft import Draft
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import Condition, Token
from combat.table.state.entry import Change

# What is kept is written again with each answer.
_MOST_KEPT = 40


class Kept(Model):
    sheet: Json  # some of its fields, or all
    conditions: tuple[Condition, ...] | None = None


Declared = dict[str, Kept]  # by token


def keep(tokens: Iterable[Token], fields: Collection[str] | None = None) -> Declared:
    """Only these fields of their sheets, or else the whole sheets and the conditions."""
    first = islice({token.id: token for token in tokens}.values(), _MOST_KEPT)
    if fields is None:
        return {token.id: Kept(sheet=token.sheet, conditions=token.conditions) for token in first}
    return {token.id: Kept(sheet={name: token.sheet[name] for name in fields}) for token in first}


def seen_as_declared(vantage: Vantage, declared: Declared) -> Vantage:
    """For a card that must foretell the result."""
    changes = [Change(("tokens", now.id), now, then) for now, then in _edited(vantage, declared)]
    return Vantage(vantage.state.apply(changes), vantage.seat, vantage.rules)


@contextmanager
def as_declared(draft: Draft, declared: Declared, binding: Collection[str] = ()) -> Iterator[None]:
    """Set aside what has been edited since, and afterwards lay it over what the action did.

    Whoever has been made helpless meanwhile, or given a `binding` condition, still cannot act.
    """
    edited = _edited(draft, declared, binding)
    draft.put(*(then for _, then in edited))
    yield
    for now, then in edited:
        played = draft.state.tokens[now.id]
        sheet = _merged(then.sheet, played.sheet, now.sheet)
        listed = _relisted(then.conditions, played.conditions, now.conditions)
        draft.put(
            played.but(
                # Together they may overfill a list.
                sheet=now.sheet if objection(draft.rules.sheet.read, sheet) else sheet,
                conditions=tuple({each.name.lower(): each for each in listed}.values()),
            )
        )


def _edited(
    vantage: Vantage, declared: Declared, binding: Collection[str] = ()
) -> list[tuple[Token, Token]]:
    """Each token that differs, as it is and as it was."""
    pairs = []
    for token, kept in declared.items():
        if now := vantage.state.tokens.get(token):
            conditions = now.conditions if kept.conditions is None else kept.conditions
            added = (each for each in now.conditions if each not in conditions)
            conditions += tuple(c for c in added if c.helpless or c.name.casefold() in binding)
            pairs.append((now, now.but(sheet=now.sheet | kept.sheet, conditions=conditions)))
    return [(now, then) for now, then in pairs if now != then]


def _merged(before: Any, played: Any, edited: Any) -> Any:
    """A value that the action and an edit may both have changed."""
    if played == before:
        return edited
    if edited == before:
        return played
    match before, played, edited:
        case dict(), dict(), dict():
            return {key: _merged(before.get(key), played.get(key), edited[key]) for key in edited}
        case list(), list(), list() if len(before) == len(played) == len(edited):
            return list(map(_merged, before, played, edited))
        case list(), list(), list():
            return _relisted(before, played, edited)
    if {type(before), type(played), type(edited)} == {int}:
        return max(0, edited + played - before)
    return played


def _relisted(before: Collection[Any], played: Collection[Any], edited: Iterable[Any]) -> list[Any]:
    staying = [each for each in edited if each in played or each not in before]
    return staying + [each for each in played if each not in before and each not in staying]
