"""A blast once cast: everyone's reaction, then all of it at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from pydantic import Field

from combat.dice.notation import parse
from combat.dice.rolling import roll
from combat.mat.areas import Spread
from combat.mat.cover import Shelter, durability_lost
from combat.mat.grid import Cell
from combat.mat.shapes import Shape, Template
from combat.model import Flag, Json, Model
from combat.refusal import Refusal
from combat.rules.standard.reactions import LABELS, SHARES, Plight, Reaction, Way
from combat.rules.standard.sheet import sheet_of
from combat.table import harm
from combat.table.cup import Cup, Rehearsal, Rolled, arithmetic, show_faces
from combat.table.draft import Draft, Part
from combat.table.entities import CellField, Pending, Prompt, Token
from combat.table.prompts import Choice, Offer, Place, Procedure, Scenery
from combat.table.story import EVERYONE, Span, quiet, readers, strong, witnesses
from combat.table.vantage import Vantage

_PLACES_SHOWN = 40
_ATTEMPTS: dict[Way, str] = {
    "clear": "dives clear",
    "full_cover": "dives for full cover",
    "half_cover": "dives for half cover",
    "shield": "raises a shield",
    "save": "saves",
}


class Charge(Model):
    name: str
    shape: Shape
    centre: Cell
    radius_ft: float
    toward: Cell | None
    ignores_cover: bool
    difficulty: int
    damage: str
    caught: tuple[str, ...]
    rolled: tuple[int, ...] = ()

    def spread(self, vantage: Vantage, caster: Token | None, *also: Token) -> Spread:
        template = Template(self.shape, self.centre, self.radius_ft, self.toward)
        creature = caster.creature if caster else None
        return Spread(vantage.open_mat(*also), template, creature, self.ignores_cover)


class Reply(Model):
    choice: Way
    to: CellField | None = None
    rolled: Rolled = ()
    success: Flag | None = Field(None, description="The GM's ruling, in place of a roll.")


def plights(
    vantage: Vantage, charge: Charge, caster: Token | None, tokens: Sequence[Token]
) -> list[Plight]:
    shared = charge.spread(vantage, caster)
    spreads = (
        charge.spread(vantage, caster, token) if token.hidden else shared for token in tokens
    )
    return [Plight(vantage, t, s, charge.difficulty) for t, s in zip(tokens, spreads, strict=True)]


def _unpack(vantage: Vantage, pending: Pending) -> tuple[Charge, Token | None]:
    return Charge.read(pending.details), vantage.state.tokens.get(pending.actor or "")


class Explosion(Procedure):
    outlives_actor = True

    def scenery(self, vantage: Vantage, pending: Pending) -> Scenery:
        charge, caster = _unpack(vantage, pending)
        spread = charge.spread(vantage, caster)
        title = f"{charge.name} · {charge.damage} · difficulty {charge.difficulty}"
        return Scenery(title=title, cells=tuple(spread.cells), sheltered=tuple(spread.sheltered))

    def offers(self, vantage: Vantage, pending: Pending, prompts: Sequence[Prompt]) -> list[Offer]:
        tokens = [vantage.state.tokens[prompt.token] for prompt in prompts]
        return [_offer(plight) for plight in plights(vantage, *_unpack(vantage, pending), tokens)]

    def accept(self, draft: Draft, pending: Pending, prompt: Prompt, reply: Json) -> Pending:
        token = draft.state.tokens[prompt.token]
        # Turning the prompt down is staying put.
        chosen = Reply.read(reply | {"choice": "stay"} if reply["choice"] == "decline" else reply)
        if chosen.success is not None and not draft.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can overrule a roll.")
        roll(parse(sheet_of(token).reaction), Rehearsal(draft, chosen.rolled).die)
        [plight] = plights(draft, *_unpack(draft, pending), [token])
        reaction = plight.choose(chosen.choice, chosen.to)
        reaction = reaction.but(rolled=chosen.rolled, ruled=chosen.success)
        return pending.but(
            replies=(*pending.replies, (token.id, reaction.as_json())),
            claims=pending.claims | ({token.id: reaction.walk[-1]} if reaction.walk else {}),
        )

    def resolve(self, draft: Draft, pending: Pending) -> Json:
        charge, caster = _unpack(draft, pending)
        reactions = {token: Reaction.read(reply) for token, reply in pending.replies}
        # In the order of the answers, since a place goes to whoever chose it first.
        present = [
            token
            for token in dict.fromkeys([*reactions, *charge.caught])
            if token in pending.tokens
        ]
        found = plights(draft, charge, caster, [draft.state.tokens[token] for token in present])
        cells = charge.spread(draft, caster).cells
        fates = [
            _react(draft, p, reactions.get(p.token.id, Reaction(choice="stay"))) for p in found
        ]
        damage = _go_off(draft, charge, caster, cells)
        for fate in fates:
            _land(draft, fate, damage, charge)
        sources = dict.fromkeys(fate.shelter.source for fate in fates if fate.shelter)
        for source in sources if damage else ():
            if source:
                harm.wear(draft, source, damage)
        return {}


def _offer(plight: Plight) -> Offer:
    ways: dict[Way, list[Reaction]] = {}
    for reaction in plight.reactions():
        ways.setdefault(reaction.choice, []).append(reaction)
    nearest = [ways[way][0] for way in LABELS if way in ways]
    best = plight.best(nearest)
    choices = [
        Choice(
            label=LABELS[reaction.choice],
            reply={"choice": reaction.choice},
            detail=plight.detail(reaction),
            best=reaction is best,
            places=tuple(
                Place(at=each.walk[-1], walk=each.walk, detail=plight.detail(each))
                for each in ways[reaction.choice][:_PLACES_SHOWN]
                if each.walk
            ),
        )
        for reaction in nearest
    ]
    shelter = plight.shelter
    text = (
        f"Caught, in {shelter.cover} cover ({shelter.reason})."
        if shelter.source
        else "Caught in the open."
    )
    return Offer(text=text, choices=tuple(choices), dice=sheet_of(plight.token).reaction)


@dataclass(frozen=True)
class _Fate:
    token: Token
    share: Fraction
    shelter: Shelter | None  # what took the blast for it
    told: Sequence[Part]
    shielded: bool = False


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
        told += [*arithmetic(rolled), modifier if plight.modifier else "", f" = {total}"]
        told += [quiet(f" against {reaction.needs}"), *cup.mark(), " · "]
        show_faces(draft, rolled, token.id, witnesses([token]))
    else:
        told += [quiet("The GM’s ruling · ")]
    if success and reaction.walk and draft.true_mat().in_the_way(token.creature, reaction.walk[-1]):
        return _Fate(token, plight.share, plight.shelter, [*told, strong("blocked"), "\n"])
    if not success:
        return _Fate(token, plight.share, plight.shelter, [*told, strong("fails"), "\n"])
    told += [Span(text="succeeds", style="good"), "\n"]
    if not reaction.walk:
        share = min(plight.share, SHARES[reaction.choice])
        return _Fate(token, share, plight.shelter, told, shielded=reaction.choice == "shield")
    draft.put(token.but(at=reaction.walk[-1], climb_from=None))
    draft.cue(
        {"kind": "dive", "token": token.id, "cells": [list(c) for c in reaction.walk]},
        witnesses([token]),
    )
    clear = reaction.choice == "clear"
    shelter = None if clear else plight.spread.shelter_of(token.creature, reaction.walk[-1])
    return _Fate(token, SHARES[reaction.choice], shelter, told)


def _go_off(draft: Draft, charge: Charge, caster: Token | None, cells: list[Cell]) -> int:
    cup = Cup(draft, charge.rolled)
    rolled = roll(parse(charge.damage), cup.die)
    damage = max(0, rolled.total)
    # A hidden caster's blast is still there for all to see, if it touches anyone that they can.
    seen = any(not token.hidden for token in draft.tokens() if token.id in charge.caught)
    to = witnesses([caster]) if caster and not seen else EVERYONE
    cast: list[Part] = [strong(charge.name), " goes off"]
    if caster and not caster.hidden:
        cast = [caster, " casts ", strong(charge.name)]
    sums: list[Part] = [] if charge.damage == str(rolled.total) else [*arithmetic(rolled), " = "]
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
