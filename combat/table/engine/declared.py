"""A waiting action plays with the sheets and conditions that there were when it was declared."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from combat.refusal import objection
from combat.table.engine.conditions import only_in
from combat.table.engine.draft import Draft
from combat.table.engine.world import edited_since
from combat.table.state.entities import Declared, Kept, Token

# What is kept is written again with each answer.
_MOST_KEPT = 40


def keep(tokens: Iterable[Token], fields: Collection[str] | None = None) -> Declared:
    """Only these fields of their sheets, or else the whole sheets and the conditions."""
    first = islice({token.id: token for token in tokens}.values(), _MOST_KEPT)
    if fields is None:
        return {token.id: Kept(sheet=token.sheet, conditions=token.conditions) for token in first}
    return {token.id: Kept(sheet={name: token.sheet[name] for name in fields}) for token in first}


@contextmanager
def as_declared(draft: Draft, declared: Declared, binding: Sequence[str] = ()) -> Iterator[None]:
    """Set aside what has been edited since, and afterwards lay it over what the action did.

    Whoever has been made helpless meanwhile, or given a `binding` condition, still cannot act.
    """
    edited = edited_since(draft.state.tokens, declared, binding)
    draft.put(*(then for _, then in edited))
    yield
    for now, then in edited:
        played = draft[now]
        sheet = _merged(then.sheet, played.sheet, now.sheet)
        # One that the action gave again counts, even if it was removed by hand meanwhile.
        again = only_in(played.conditions, then.conditions)
        listed = [*_relisted(then.conditions, played.conditions, now.conditions), *again]
        draft.put(
            played.but(
                # Together they may overfill a list.
                sheet=now.sheet if objection(draft.rules.sheet.read, sheet) else sheet,
                conditions=tuple({each.name.lower(): each for each in listed}.values()),
            )
        )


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
