"""Tokens that share a sheet. Each keeps a copy, so that rules read it as any other."""

from collections.abc import Set

from combat.model import Json
from combat.table.engine.draft import Draft
from combat.table.engine.events import Edited
from combat.table.state.entities import SENSES, Token

_FIELDS = "max_hp", "move_points", "gait", "icon", "notes", "shown", *SENSES


def pass_on(draft: Draft, before: Token, after: Token) -> None:
    """Make an edit by hand to the others too, where the seat plays them."""
    if after.sheet_group is None:
        return
    was, now = _shared(draft, before), _shared(draft, after)
    fields, sheet = (
        {name: value for name, value in new.items() if (name, value) not in old.items()}
        for old, new in zip(was, now, strict=True)
    )
    unset = was[1].keys() - now[1].keys()
    for token in list(draft.state.tokens.values()) if fields or sheet or unset else ():
        alike = token.sheet_group == after.sheet_group and token.id != after.id
        if alike and token.obeys(draft.seat):
            _change(draft, token, fields, sheet, unset)


def copy_sheet(draft: Draft, source: Token, token: Token) -> None:
    _change(draft, token, *_shared(draft, source), unset=_shared(draft, token)[1].keys())


def _shared(draft: Draft, token: Token) -> tuple[Json, Json]:
    """Of the token and of its sheet. What is spent in play, such as mana, stays each one's own."""
    own = draft.rules.spent_in_play
    sheet = {name: value for name, value in token.sheet.items() if name not in own}
    return {name: getattr(token, name) for name in _FIELDS}, sheet


def _change(draft: Draft, before: Token, fields: Json, sheet: Json, unset: Set[str]) -> None:
    kept = {name: value for name, value in before.sheet.items() if name not in unset}
    token = before.but(**fields, sheet=draft.rules.sheet.read(kept | sheet).as_json())
    token = token.but(hp=before.hp_under(token.max_hp))
    with draft.on(token.scene):
        draft.put(token)
        draft.announce(Edited(token, before))
