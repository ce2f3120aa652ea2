"""A blast once cast: everyone's reaction, then the dives, the damage, and the wear on cover."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from pydantic import Field

from combat.rules.standard.reactions import Attempt, Plight, Reaction, Way, react
from combat.rules.standard.settings import settings_of
from combat.rules.standard.sheet import sheet_of
from combat.sdk import (
    EVERYONE,
    Ask,
    Audience,
    Cell,
    CellField,
    Draft,
    Flag,
    Known,
    Model,
    Offer,
    Part,
    Refusal,
    Replies,
    Reply,
    Scenery,
    Span,
    Step,
    Token,
    Truth,
    World,
    deal_damage,
    quiet,
    readers,
    strong,
    wear_cover,
)
from combat.sdk.dice import Cup, Rolled, check_faces, leading_to_total, only_for, parse, roll
from combat.sdk.mat import (
    EXPOSED,
    Cover,
    Creature,
    Crowd,
    Mat,
    Shape,
    Shelter,
    Source,
    Spread,
    Template,
    durability_lost,
)
from combat.sdk.waiting import Declared, Kept, unseen_by

_REACTS_WITH = ("reaction", "shield", "shield_durability")


class _Chosen(Model):
    choice: Way
    to: CellField | None = None
    rolled: Rolled = ()
    success: Flag | None = Field(None, description="The GM's ruling, in place of a roll.")


class Explosion(Step):
    tag = "standard.explosion"
    token: str | None  # its caster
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
    dice_to: Audience = EVERYONE
    improvised: bool = False  # its caster's sheet has no such blast

    @property
    def tokens(self) -> list[str]:
        return [*filter(None, [self.token]), *self.caught]

    def stands(self, truth: Truth) -> bool:
        """It goes off, whoever has left the mat."""
        return True

    def actor(self, draft: Draft) -> str | None:
        return self.token

    def spread(self, world: World, *also: Token) -> Spread:
        mat = world.open_mat(*also)
        if markers := _markers(world.known(), also):
            standing = mat.creatures
            occupants = {marker.at: marker for marker in markers} | mat.occupants
            mat = replace(mat, creatures=Crowd(lambda: (*markers, *standing), occupants))
        return self._on(world, mat)

    def _without_divers(self, world: World) -> Spread:
        """As it would be if all who may dive away did."""
        mat, dive = world.open_mat(), settings_of(world).blast == "way_out"
        divers = {token.id for token in self._caught(world) if dive and not token.helpless}
        staying = tuple(creature for creature in mat.creatures if creature.id not in divers)
        return self._on(world, replace(mat, creatures=staying))

    def _on(self, world: World, mat: Mat) -> Spread:
        template, caster = (
            Template(self.shape, self.centre, self.radius_ft, self.toward),
            world.find(self.token),
        )
        return Spread(mat, template, caster.creature if caster else None, self.ignores_cover)

    def _caught(self, world: World) -> list[Token]:
        return list(filter(None, map(world.find, self.caught)))

    def plights(self, world: World, tokens: Iterable[str]) -> list[Plight]:
        shared, without_divers = self.spread(world), cache(lambda: self._without_divers(world))
        return [
            Plight(
                world,
                t,
                self.spread(world, t) if t.hidden else shared,
                without_divers,
                self.difficulty,
            )
            for t in filter(None, map(world.find, tokens))
        ]

    def asks(self, draft: Draft) -> Iterator[Ask]:
        for plight in self.plights(draft, self.caught):
            if not (plight.is_safe or plight.token.down):
                yield Ask("reaction", plight.token.id)

    def keeps(self, draft: Draft, held: Sequence[Token], later: Sequence[Step]) -> Declared:
        return {
            t.id: Kept(
                sheet={name: t.sheet[name] for name in _REACTS_WITH}, conditions=t.conditions
            )
            for t in self._caught(draft)
        }

    def scenery(self, known: Known) -> Scenery:
        title = f"{self.name} · {self.damage} · difficulty {self.difficulty}"
        if caster := known.find(self.token):
            noted = self.improvised and known.reads(caster)
            title = f"{caster.name}’s {title}{' · improvised' * noted}"
        return known.shared(_laid_out, self).but(title=title)

    def offer(self, known: Known, token: str) -> Offer:
        return self.offers(known, [token])[0]

    def offers(self, known: Known, tokens: Sequence[str]) -> list[Offer]:
        return [plight.offer() for plight in self.plights(known, tokens)]

    def accept(self, known: Known, token: str, reply: Reply) -> Reply:
        # Turning the prompt down is staying put.
        chosen = (reply.but(choice="stay") if reply.choice == "decline" else reply).read_as(_Chosen)
        if chosen.success is not None and not reply.by_gm:
            raise Refusal("forbidden", "Only the GM can overrule a roll.")
        check_faces(known, sheet_of(known[token]).reaction, chosen.rolled)
        [plight] = self.plights(known, [token])
        reaction = plight.choose(chosen.choice, chosen.to).but(ruled=chosen.success)
        return reply.but(
            choice=reaction.choice,
            fields=reaction.model_dump(mode="json", exclude={"choice", "rolled"}),
            claim=reaction.walk[-1] if reaction.walk else None,
        )

    def run(self, draft: Draft, replies: Replies) -> None:
        # In the order of the answers, since a place goes to whoever chose it first.
        order = [each for each in dict.fromkeys([*replies, *self.caught]) if draft.find(each)]
        # But nobody was shown what the unseen chose, so they cannot take a place from others.
        order.sort(key=unseen_by(draft, self.token, order).__contains__)
        cells, staying = self.spread(draft).cells, Reply(choice="stay")
        attempts = [
            react(draft, plight, replies.get(plight.token.id, staying).read_as(Reaction))
            for plight in self.plights(draft, order)
        ]
        # Cover goes by where everyone has ended up, before anyone falls.
        found = self.plights(draft, order)
        shelters = [
            EXPOSED if attempt.success == "clear" else plight.shelter
            for plight, attempt in zip(found, attempts, strict=True)
        ]
        damage = _go_off(draft, self, draft.find(self.token), cells)
        sheltering: dict[Source, list[Token]] = {}
        for plight, attempt, shelter in zip(found, attempts, shelters, strict=True):
            _land(draft, plight, attempt, shelter, damage)
            if damage and shelter.source:
                sheltering.setdefault(shelter.source, []).append(plight.token)
        for source, behind in sheltering.items():
            # Wear on a crate would betray whoever hides behind it.
            wear_cover(draft, source, damage, _seeing_any(draft, behind))


def _laid_out(known: Known, blast: Explosion) -> Scenery:
    spread = blast.spread(known)
    return Scenery(title="", cells=tuple(spread.cells), sheltered=tuple(spread.sheltered))


def _markers(known: Known, present: Sequence[Token]) -> list[Creature]:
    """Places that the seat knows are taken. Lying down, they can be passed and give no cover."""
    hidden = [token for token in known.hidden_tokens() if token not in present]
    cells = [cell for token in hidden for cell in known.grid.footprint(token.at, token.size)]
    cells += known.claims()
    return [Creature(f"taken {cell}", "", cell, standing=False) for cell in cells]


def _seeing_any(draft: Draft, tokens: Sequence[Token]) -> Audience:
    return draft.audience(lambda viewer: any(map(viewer.knows, tokens)))


def _go_off(draft: Draft, blast: Explosion, caster: Token | None, cells: list[Cell]) -> int:
    cup = Cup(draft, blast.rolled)
    rolled = roll(parse(blast.damage), cup.die)
    damage = max(0, rolled.total)
    caught = [token for token in draft.tokens() if token.id in blast.caught]

    def notices(viewer: Known) -> bool:
        """An unseen caster's blast is still there to see, if it touches anyone who is seen."""
        if caster:
            return any(map(viewer.knows, [caster, *caught]))
        return any(map(viewer.sees, cells)) or any(map(viewer.knows, caught))

    to = draft.audience(notices)
    named = caster and not caster.hidden and draft.witnesses([caster]) == to
    cast: list[Part] = [strong(blast.name), " goes off"]
    if caster and named:
        cast = [caster, " casts ", strong(blast.name)]
    if caster and blast.improvised:
        cast.append(quiet(" · improvised", readers(caster)))
    if blast.dice_to != EVERYONE:
        cast.append(quiet(" · dice in private"))
    sums = (*leading_to_total(rolled), strong(f"{damage} damage"), *cup.mark(), *cup.left_over())
    draft.tell(*cast, *only_for(blast.dice_to, ("\n", *sums)), to=to)
    draft.cue({"kind": "blast", "cells": [list(cell) for cell in cells]}, to)
    return damage


def _land(draft: Draft, plight: Plight, attempt: Attempt, shelter: Shelter, damage: int) -> None:
    share = plight.share(shelter.cover, attempt.success)
    dealt = int(damage * share)
    cover = f"{shelter.cover.capitalize()} cover ({shelter.reason}) · " if shelter.source else ""
    if not cover and attempt.expected is not Cover.NONE:
        cover = "The cover has gone · "
    outcome = strong(f"{dealt} damage") if share else Span(text="unharmed", style="good")
    told = *attempt.told, quiet(cover), outcome
    deal_damage(draft, plight.token, dealt, *told, full=damage)
    token = draft[plight.token.id]
    durability = sheet_of(token).shield_durability
    if attempt.success == "shield" and durability and damage:
        lost = durability_lost(damage)
        rest = max(0, durability - lost)
        draft.put(token.but(sheet=token.sheet | {"shield_durability": rest}))
        ending = quiet(f" · {rest} left", readers(token)) if rest else " and breaks"
        draft.tell(token, f"’s shield loses {lost} durability", ending)
