"""Damage and healing, and the blows by which the GM can overrule them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from combat.table.engine.conditions import only_in
from combat.table.engine.draft import Draft, Part
from combat.table.engine.events import Damaged, Downed, HurtByHand
from combat.table.indexes.occupancy import riders_by_mount
from combat.table.state.entities import Blow, Condition, Token
from combat.table.state.log import EVERYONE, Audience, Span, both, hears, quiet, readers

# Commands after which a blow can no longer be overruled.
_BLOWS_KEPT_FOR = 200


def within_hp(token: Token, hp: int) -> int:
    return max(0, min(token.max_hp, hp))


def with_hp_changed(token: Token, change: int) -> Token:
    """Damage takes temporary HP first, and healing gives none back."""
    absorbed = min(token.temp_hp, max(0, -change))
    return token.but(
        hp=within_hp(token, token.hp + change + absorbed), temp_hp=token.temp_hp - absorbed
    )


def change_hp(draft: Draft, token: Token, change: int) -> Token:
    before = draft[token]
    after = _changed(draft, before, change)
    _remember(draft, before, after, change)
    announce_damage(draft, before, None)
    return after


def _changed(draft: Draft, token: Token, change: int, to: Audience = EVERYONE) -> Token:
    token = with_hp_changed(token, change)
    draft.put(token)
    if change:
        seeing = both(to, draft.witnesses([token]))
        draft.cue({"kind": "hp", "token": token.id, "change": change}, seeing)
    return token


def heal(draft: Draft, target: Token, amount: int, *told: Part, notes: Sequence[Part] = ()) -> None:
    """Heal, and tell the amount between `told` and `notes`."""
    before = draft[target]
    after = change_hp(draft, before, amount)
    draft.tell(*told, Span(text=f"{amount} healed", style="good"), hp_left(after), *notes)
    tell_fall(draft, before, after)


def deal_damage(
    draft: Draft,
    target: Token,
    dealt: int,
    *told: Part,
    full: int | str | None = None,
    missed: bool = False,
    would_give: Sequence[Condition] = (),
    dice_to: Audience = EVERYONE,
    amount_to: Audience = EVERYONE,
    seems: int = 0,
    rulings: Mapping[str, str] | None = None,
) -> str:
    """Deal damage, and tell it in a line from which the GM can overrule it. Returns the blow.

    `full` is what it would be with no cover or defence, if that is more: dice, if it missed.
    `amount_to` is who sees the number on the mat, where it would give a sheet away. The others
    see what it `seems` to be. `rulings` are the GM's words for `none`, `half` and `full`.
    """
    before = draft[target]
    after = _changed(draft, before, -dealt, amount_to)
    if seems:
        seeing, seats = draft.witnesses([before]), draft.seats.values()
        others = (it.id for it in seats if hears(it, seeing) and not hears(it, amount_to))
        draft.cue({"kind": "hp", "token": before.id, "change": -seems}, tuple(others))
    to = draft.witnesses(part for part in told if isinstance(part, Token))
    unrolled = isinstance(full, str)
    blow = _blow(draft, before, after, dealt).but(
        full=None if unrolled else dealt if full is None else full,
        dice=full if unrolled else "0",
        audience=both(to, dice_to),
        void=missed,
        gave=would_give,
        unseated=sorted(riders_by_mount(draft.state.tokens).get(before.id, ())) * after.down,
    )
    oldest = blow.seq - _BLOWS_KEPT_FOR
    draft.drop(*(old for old in draft.state.blows.values() if old.seq < oldest))
    draft.put(blow)
    absorbed = quiet(f" · {blow.temp_lost} from temporary HP", readers(after))
    left = [absorbed] * bool(blow.temp_lost) + [hp_left(after)] * bool(dealt)
    harmless = bool(rulings) and not blow.full and blow.dice == "0"
    draft.tell(*told, *left, to=to, blow=blow.id, rulings=rulings, harmless=harmless)
    tell_fall(draft, before, after)
    announce_damage(draft, before, blow.id)
    return blow.id


@contextmanager
def effects_of(draft: Draft, blow_id: str | None) -> Iterator[None]:
    """What happens meanwhile to its target's conditions and place is the blow's doing."""
    blow = draft.state.blows.get(blow_id or "")
    before = draft.state.tokens.get(blow.token) if blow else None
    yield
    after = draft.state.tokens.get(before.id) if before else None
    if before and after and (blow := draft.state.blows.get(blow_id or "")):
        start = blow.pushed[0] if blow.pushed else before.at
        heights = blow.dropped[0] if blow.dropped else before.altitude_ft, after.altitude_ft
        moved = (after.at, after.altitude_ft) != (before.at, before.altitude_ft)
        draft.put(
            blow.but(
                gave=(*blow.gave, *only_in(after.conditions, before.conditions)),
                ended=(*blow.ended, *only_in(before.conditions, after.conditions)),
                pushed=(start, after.at) if moved else blow.pushed,
                dropped=blow.dropped if not moved else heights if any(heights) else None,
            )
        )


def blows_to(draft: Draft, token: str) -> list[Blow]:
    """The oldest first."""
    blows = (blow for blow in draft.state.blows.values() if blow.token == token)
    return sorted(blows, key=lambda blow: (blow.number, blow.seq))


def _blow(draft: Draft, before: Token, after: Token, dealt: int) -> Blow:
    return Blow(
        id=draft.new_id(),
        seq=draft.state.seq,
        number=1 + max((each.number for each in blows_to(draft, after.id)), default=0),
        token=after.id,
        full=dealt,
        dice="0",
        dealt=dealt,
        hp_lost=before.hp - after.hp,
        temp_lost=before.temp_hp - after.temp_hp,
    )


def _remember(draft: Draft, before: Token, after: Token, change: int) -> None:
    """Overruling a blow goes over every later change of HP again."""
    since = draft.state.seq - _BLOWS_KEPT_FOR
    # Only a blow with an audience of its own has a line, and so can be overruled.
    recent = (b for b in blows_to(draft, after.id) if b.audience and b.seq >= since)
    if change and any(recent):
        draft.put(_blow(draft, before, after, -change).but(audience=()))


def announce_damage(draft: Draft, before: Token, blow: str | None) -> None:
    after = draft[before]
    if (lost := before.hp + before.temp_hp - after.hp - after.temp_hp) > 0:
        draft.announce(Damaged(after, lost, blow))
        if after.down and not before.down:
            draft.announce(Downed(after, blow))


def hp_left(token: Token) -> Part:
    more = f", and {token.temp_hp} temporary" if token.temp_hp else ""
    return quiet(f" · {token.hp} of {token.max_hp} HP left{more}", readers(token))


def tell_fall(draft: Draft, before: Token, after: Token) -> None:
    if after.down != before.down:
        draft.tell(after, " is down" if after.down else " is up again")


def tell_health(draft: Draft, before: Token, after: Token, asked: int = 0) -> None:
    """For HP changed by hand, which only those who know the numbers hear of.

    `asked` is the change as it was given, before 0 or the maximum cut it short.
    """
    _remember(draft, before, after, asked or after.hp - before.hp)
    if change := after.hp + after.temp_hp - before.hp - before.temp_hp:
        verb = "loses" if change < 0 else "regains"
        absorbed = before.temp_hp - after.temp_hp
        of_them = f", {absorbed} of them temporary" if absorbed else ""
        draft.tell(after, f" {verb} {abs(change)} HP{of_them}", hp_left(after), to=readers(after))
        to = both(readers(after), draft.witnesses([after]))
        draft.cue({"kind": "hp", "token": after.id, "change": change}, to)
        tell_fall(draft, before, after)
        announce_damage(draft, before, None)
    if asked < 0:
        draft.announce(HurtByHand(after, -asked, before))
