"""A blast going off: the dives, then the damage, then the wear on what gave cover."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from combat.dice.notation import parse
from combat.dice.rolling import roll
from combat.mat.cover import Shelter, Source, durability_lost
from combat.mat.grid import Cell
from combat.mat.steps import Mover
from combat.rules.standard.charge import Charge, plights
from combat.rules.standard.reactions import SHARES, Plight, Reaction, Way
from combat.rules.standard.sheet import sheet_of
from combat.table import harm
from combat.table.cup import Cup, arithmetic, equals, leading_to_total, show_faces
from combat.table.draft import Draft, Part
from combat.table.entities import Token
from combat.table.story import Audience, Span, quiet, readers, strong
from combat.table.vantage import Vantage
from combat.table.walking import show_walk

_ATTEMPTS: dict[Way, str] = {
    "clear": "tries to get clear",
    "full_cover": "dives for full cover",
    "half_cover": "dives for half cover",
    "shield": "raises a shield",
    "save": "tries to save",
}


@dataclass(frozen=True)
class _Fate:
    token: Token
    share: Fraction
    shelter: Shelter | None  # what took the blast for it
    told: Sequence[Part]
    shielded: bool = False


def detonate(
    draft: Draft,
    charge: Charge,
    caster: Token | None,
    tokens: Sequence[Token],
    reactions: Mapping[str, Reaction],
) -> None:
    found = plights(draft, charge, caster, tokens)
    cells = charge.spread(draft, caster).cells
    fates = [_react(draft, p, reactions.get(p.token.id, Reaction(choice="stay"))) for p in found]
    damage = _go_off(draft, charge, caster, cells)
    sheltering: dict[Source, list[Token]] = {}
    for fate in fates:
        _land(draft, fate, damage, charge)
        if damage and fate.shelter and fate.shelter.source:
            sheltering.setdefault(fate.shelter.source, []).append(fate.token)
    for source, behind in sheltering.items():
        # Wear on a crate would betray whoever hides behind it.
        harm.wear(draft, source, damage, _seeing_any(draft, behind))


def _seeing_any(draft: Draft, tokens: Sequence[Token]) -> Audience:
    return draft.audience(lambda viewer: any(map(viewer.knows, tokens)))


def _can_walk(draft: Draft, token: Token, walk: Sequence[Cell]) -> bool:
    """The dive was chosen from what its player knew."""
    mat = draft.true_mat()
    mover = Mover(replace(mat, creatures=()), token.creature)
    steps = (b in (step.to for step in mover.steps_from(a)) for a, b in pairwise(walk))
    return not mat.in_the_way(token.creature, walk[-1]) and all(steps)


def _react(draft: Draft, plight: Plight, reaction: Reaction) -> _Fate:
    token = plight.token
    if reaction.needs is None or token.helpless:
        return _Fate(token, plight.share, plight.shelter, [token, " stays put\n"])
    told: list[Part] = [token, f" {_ATTEMPTS[reaction.choice]}"]
    told += [quiet(f" · {reaction.feet} ft") if reaction.walk else "", "\n"]
    success = reaction.ruled
    if success is None:
        cup = Cup(draft, reaction.rolled)
        rolled = roll(parse(sheet_of(token).reaction), cup.die)
        total = rolled.total + plight.modifier
        success = total >= reaction.needs
        modifier = f" {'+' if plight.modifier > 0 else '−'} {abs(plight.modifier)}"
        told += [*arithmetic(rolled), modifier if plight.modifier else "", equals(rolled, total)]
        told += [quiet(f" against {reaction.needs}"), *cup.mark(), " · "]
        show_faces(draft, rolled, token.id, draft.witnesses([token]))
    else:
        told += [quiet("The GM’s ruling · ")]
    if success and reaction.walk and not _can_walk(draft, token, reaction.walk):
        return _Fate(token, plight.share, plight.shelter, [*told, strong("blocked"), "\n"])
    if not success:
        return _Fate(token, plight.share, plight.shelter, [*told, strong("fails"), "\n"])
    told += [Span(text="succeeds", style="good"), "\n"]
    if not reaction.walk:
        share = min(plight.share, SHARES[reaction.choice])
        return _Fate(token, share, plight.shelter, told, shielded=reaction.choice == "shield")
    draft.put(token.but(at=reaction.walk[-1], climb_from=None))
    show_walk(draft, token, reaction.walk, {"kind": "dive"})
    clear = reaction.choice == "clear"
    shelter = None if clear else plight.spread.shelter_of(token.creature, reaction.walk[-1])
    return _Fate(token, SHARES[reaction.choice], shelter, told)


def _go_off(draft: Draft, charge: Charge, caster: Token | None, cells: list[Cell]) -> int:
    cup = Cup(draft, charge.rolled)
    rolled = roll(parse(charge.damage), cup.die)
    damage = max(0, rolled.total)
    caught = [token for token in draft.tokens() if token.id in charge.caught]

    def notices(viewer: Vantage) -> bool:
        """An unseen caster's blast is still there to see, if it touches anyone who is seen."""
        if caster:
            return any(map(viewer.knows, [caster, *caught]))
        return any(map(viewer.sees, cells)) or any(map(viewer.knows, caught))

    to = draft.audience(notices)
    named = caster and not caster.hidden and draft.witnesses([caster]) == to
    cast: list[Part] = [strong(charge.name), " goes off"]
    if caster and named:
        cast = [caster, " casts ", strong(charge.name)]
    sums = leading_to_total(rolled)
    draft.tell(*cast, "\n", *sums, strong(f"{damage} damage"), *cup.mark(), to=to)
    draft.cue({"kind": "blast", "cells": [list(cell) for cell in cells]}, to)
    return damage


def _land(draft: Draft, fate: _Fate, damage: int, charge: Charge) -> None:
    dealt, shelter = int(damage * fate.share), fate.shelter
    cover = (
        f"{shelter.cover.capitalize()} cover ({shelter.reason}) · "
        if shelter and shelter.source
        else ""
    )
    outcome = strong(f"{dealt} damage") if fate.share else Span(text="unharmed", style="good")
    harm.strike(draft, fate.token, dealt, damage, charge.damage, *fate.told, quiet(cover), outcome)
    token = draft.state.tokens[fate.token.id]
    durability = sheet_of(token).shield_durability
    if fate.shielded and durability and damage:
        lost = durability_lost(damage)
        rest = max(0, durability - lost)
        draft.put(token.but(sheet=token.sheet | {"shield_durability": rest}))
        ending = quiet(f" · {rest} left", readers(token)) if rest else " and breaks"
        draft.tell(token, f"’s shield loses {lost} durability", ending)
