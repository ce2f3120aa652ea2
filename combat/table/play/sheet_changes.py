"""What an edit did to a token's sheet, in words."""

from collections.abc import Callable, Iterator, Mapping

from combat.model import Model, tidy
from combat.table.engine.draft import Draft
from combat.table.engine.facts import has_hint, title_of
from combat.table.state.entities import Token
from combat.table.state.log import GM, quiet, strong
from combat.table.state.scale import IN_FEET

_OWN_FIELDS = {"name": "Name", "max_hp": "Max HP", "move_points": "Move points"}
_MOST_TOLD = 12


def tell_changes(draft: Draft, before: Token, after: Token) -> None:
    """To the GM, and to the player who made them. HP has a line of its own."""
    old, new = (draft.rules.whole_sheet(draft, token) for token in (before, after))
    changes = [*_between(old, new, "", draft.distance)]
    for name, label in _OWN_FIELDS.items():
        changes += _between(getattr(before, name), getattr(after, name), label, draft.distance)
    if len(changes) > _MOST_TOLD:
        changes[_MOST_TOLD:] = [f"and {len(changes) - _MOST_TOLD} more"]
    if changes:
        who = strong(draft.seat.name), " changes the sheet of ", strong(before.name)
        draft.tell(*who, *(quiet(f"\n{each}") for each in changes), to=(*GM, draft.seat.id))


def _between(old: object, new: object, label: str, words: Callable[[float], str]) -> Iterator[str]:
    """`words` gives those for a distance."""
    if old == new:
        return
    if isinstance(old, Model) and isinstance(new, Model) and type(old) is type(new):
        for name, field in type(new).model_fields.items():
            title = title_of(name, field)
            was, now = getattr(old, name), getattr(new, name)
            if title.endswith(IN_FEET):
                title = title.removesuffix(IN_FEET).rstrip()
                was, now = (feet if feet is None else words(feet) for feet in (was, now))
            # No form has such a field, so whatever command changes it says so itself.
            if not has_hint(field, "readOnly"):
                yield from _between(was, now, _within(label, title), words)
    elif isinstance(old, Mapping) and isinstance(new, Mapping):
        for name in {**old, **new}:
            yield from _between(old.get(name), new.get(name), _within(label, name), words)
    elif isinstance(old, tuple | list) and isinstance(new, tuple | list) and len(old) == len(new):
        for one, other in zip(old, new, strict=True):
            entry = _within(label, _words(one)) if isinstance(one, Model) else label
            yield from _between(one, other, entry, words)
    else:
        yield f"{label}: {_words(old)} → {_words(new)}"


def _within(label: str, part: str) -> str:
    return f"{label} · {part}" if label else part


def _words(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return str(tidy(value))
        case Model():
            return str(getattr(value, "name", "one"))
        case tuple() | list():
            return ", ".join(map(_words, value)) or "none"
        case set() | frozenset():
            return _words(sorted(value))
    return "none" if value in (None, "") else str(value)
