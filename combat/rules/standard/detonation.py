"""A blast going off: the dives, then the damage, then the wear on what gave cover."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from combat.dice.notation import parse
from combat.dice.rolling import roll
from combat.mat.geometry.grid import Cell
from combat.mat.movement.steps import Mover
from combat.mat.targeting.cover import EXPOSED, Cover, Shelter, Source, durability_lost
from combat.rules.standard.charge import Charge, plights
from combat.rules.standard.reactions import Plight, Reaction, Way
from combat.rules.standard.sheet import sheet_of
from combat.table.engine.draft import Draft, Part
from combat.table.engine.vantage import Vantage
from combat.table.play.damage import deal_damage, wear_cover
from combat.table.play.movement import show_walk
from combat.table.play.rolls import Cup, arithmetic, equals, leading_to_total, only_for, show_faces
from combat.table.state.entities import Token
from combat.table.state.log import EVERYONE, Audience, Span, quiet, readers, strong

_ATTEMPTS: dict[Way, str] = {
    "clear": "tries to get clear",
    "full_cover": "dives for full cover",
    "half_cover": "dives for half cover",
    "shield": "raises a shield",
    "save": "tries to save",
}


@dataclass(frozen=True)
class _Attempt:
    told: Sequence[Part]
    expected: Cover  # if nobody else had moved
    success: Way | None = None


def detonate(
    draft: Draft,
    charge: Charge,
    caster: Token | None,
    tokens: Sequence[Token],
    reactions: Mapping[str, Reaction],
) -> None:
    found = plights(draft, charge, caster, tokens)
    cells = charge.spread(draft, caster).cells
    attempts = [_react(draft, p, reactions.get(p.token.id, Reaction(choice="stay"))) for p in found]
    # Cover goes by where everyone has ended up, before anyone falls.
    found = plights(draft, charge, caster, [draft.state.tokens[token.id] for token in tokens])
    shelters = [
        EXPOSED if attempt.success == "clear" else plight.shelter
        for plight, attempt in zip(found, attempts, strict=True)
    ]
    damage = _go_off(draft, charge, caster, cells)
    sheltering: dict[Source, list[Token]] = {}
    for plight, attempt, shelter in zip(found, attempts, shelters, strict=True):
        _land(draft, plight, attempt, shelter, damage, charge)
        if damage and shelter.source:
            sheltering.setdefault(shelter.source, []).append(plight.token)
    for source, behind in sheltering.items():
        # Wear on a crate would betray whoever hides behind it.
        wear_cover(draft, source, damage, _seeing_any(draft, behind))


def _seeing_any(draft: Draft, tokens: Sequence[Token]) -> Audience:
    return draft.audience(lambda viewer: any(map(viewer.knows, tokens)))


def _can_walk(draft: Draft, token: Token, walk: Sequence[Cell]) -> bool:
    """The dive was chosen from what its player knew."""
    mat = draft.true_mat()
    mover = Mover(replace(mat, creatures=()), token.creature)
    steps = (b in (step.to for step in mover.steps_from(a)) for a, b in pairwise(walk))
    return not mat.in_the_way(token.creature, walk[-1]) and all(steps)


def _react(draft: Draft, plight: Plight, reaction: Reaction) -> _Attempt:
    token, cover = plight.token, plight.shelter.cover
    if reaction.needs is None or token.helpless:
        return _Attempt([token, " stays put\n"], cover)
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
        told += [quiet(f" against {reaction.needs}"), *cup.mark(), *cup.left_over(), " · "]
        show_faces(draft, rolled, token.id, draft.witnesses([token]))
    else:
        told += [quiet("The GM’s ruling · ")]
    if success and reaction.walk and not _can_walk(draft, token, reaction.walk):
        return _Attempt([*told, strong("blocked"), "\n"], cover)
    if not success:
        return _Attempt([*told, strong("fails"), "\n"], cover)
    told += [Span(text="succeeds", style="good"), "\n"]
    if reaction.walk:
        draft.put(token.but(at=reaction.walk[-1], climb_from=None))
        show_walk(draft, token, reaction.walk, {"kind": "dive"})
    return _Attempt(told, plight.cover_offered(reaction), reaction.choice)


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
    if caster and charge.improvised:
        cast.append(quiet(" · improvised", readers(caster)))
    if charge.dice_to != EVERYONE:
        cast.append(quiet(" · dice in private"))
    sums = (*leading_to_total(rolled), strong(f"{damage} damage"), *cup.mark(), *cup.left_over())
    draft.tell(*cast, *only_for(charge.dice_to, ("\n", *sums)), to=to)
    draft.cue({"kind": "blast", "cells": [list(cell) for cell in cells]}, to)
    return damage


def _land(
    draft: Draft, plight: Plight, attempt: _Attempt, shelter: Shelter, damage: int, charge: Charge
) -> None:
    share = plight.share(shelter.cover, attempt.success)
    dealt = int(damage * share)
    cover = f"{shelter.cover.capitalize()} cover ({shelter.reason}) · " if shelter.source else ""
    if not cover and attempt.expected is not Cover.NONE:
        cover = "The cover has gone · "
    outcome = strong(f"{dealt} damage") if share else Span(text="unharmed", style="good")
    told = *attempt.told, quiet(cover), outcome
    deal_damage(draft, plight.token, dealt, damage, charge.damage, *told)
    token = draft.state.tokens[plight.token.id]
    durability = sheet_of(token).shield_durability
    if attempt.success == "shield" and durability and damage:
        lost = durability_lost(damage)
        rest = max(0, durability - lost)
        draft.put(token.but(sheet=token.sheet | {"shield_durability": rest}))
        ending = quiet(f" · {rest} left", readers(token)) if rest else " and breaks"
        draft.tell(token, f"’s shield loses {lost} durability", ending)
