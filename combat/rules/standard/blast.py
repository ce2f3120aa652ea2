"""A blast: casting it, everyone's reaction, the dives, the damage, and the wear on cover."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Literal

from pydantic import Field

from combat.rules.standard.actions import check_action, spend
from combat.rules.standard.reactions import LABELS, Attempt, Plight, Reaction, Way, react
from combat.rules.standard.settings import settings_of
from combat.rules.standard.sheet import Score, sheet_of
from combat.sdk import (
    EVERYONE,
    GM,
    PRIVATE,
    Action,
    Ask,
    Audience,
    Cell,
    CellField,
    Draft,
    Flag,
    Json,
    Known,
    Model,
    Name,
    Offer,
    Part,
    Preview,
    Query,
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
    play,
    quiet,
    readers,
    refusal_of,
    strong,
    wear_cover,
)
from combat.sdk.dice import (
    Cup,
    Private,
    Rolled,
    check_faces,
    leading_to_total,
    meant,
    only_for,
    parse,
    percent,
    reading,
    roll,
    roller_and_gm,
)
from combat.sdk.mat import (
    EXPOSED,
    Aim,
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
    feet_between,
    line_blocked,
)
from combat.sdk.sheets import named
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


# Each is a prompt that somebody must read.
MAX_CAUGHT = 60


class _Cast(Aim):
    name: Name | None = None
    difficulty: Score
    damage: str = Field(description="A dice expression, or a range such as 5-8.")
    private: Private = False


class CastBlast(_Cast, Action):
    """Everyone caught gets a `reaction` prompt. It resolves when the last is answered."""

    label = "a blast"
    type: Literal["blast"] = "blast"
    rolled: Rolled = ()

    def _explosion(self, known: Known) -> Explosion:
        """With the tokens that the seat knows it to catch."""
        spread = self.spread(known)
        caught = _caught(known, spread.cells)
        if len(caught) > MAX_CAUGHT:
            raise Refusal("too_large", f"A blast can catch at most {MAX_CAUGHT} tokens.")
        return Explosion(
            token=self.token,
            **self.model_dump(
                include={"shape", "radius_ft", "toward", "ignores_cover", "difficulty"}
            ),
            name=self.name or "Blast",
            damage=parse(meant(self.damage, "amount")).text,
            centre=spread.origin,
            caught=caught,
        )

    def check(self, known: Known) -> None:
        blast = self._explosion(known)
        check_faces(known, blast.damage, self.rolled)
        known.check_not_waiting()
        if self.token is None:
            if not known.seat.is_gm:
                raise Refusal("forbidden", "Select the token that casts it.")
            return
        caster = known.own_token(self.token)
        check_action(known, caster)
        if caster.waived:
            return
        spell, mat = named(sheet_of(caster).blasts, blast.name), known.bare_mat()
        feet = feet_between(mat, mat.cells_of(caster.creature), [blast.centre])
        if spell and feet > spell.range_ft:
            away = f"That is {feet:.0f} ft away"
            raise Refusal("too_far", f"{away}, and {spell.name} reaches {spell.range_ft} ft.")
        if obstacle := line_blocked(mat, caster.creature, blast.centre):
            raise Refusal("in_cover", f"{caster.name} has no clear line there ({obstacle}).")

    def perform(self, draft: Draft) -> Json:
        self.allow(draft.known())
        play(draft, self.steps(draft), pending=(name := draft.new_id()))
        return {"id": name}

    def steps(self, draft: Draft) -> Iterator[Step]:
        blast, caster = self._explosion(draft.known()), draft.find(self.token)
        draft.leave_undo_to_gm()
        if caster:
            caster = spend(draft, caster, "action")
            if not caster.waived and line_blocked(draft.mat(), caster.creature, blast.centre):
                draft.tell(caster, f"’s {blast.name} is stopped by something unseen")
                return
        yield blast.but(
            caught=self._truly_caught(draft, blast),
            rolled=self.rolled,
            dice_to=roller_and_gm(draft) if self.private else EVERYONE,
            improvised=bool(caster and not _is_on_sheet(caster, blast)),
        )

    def _truly_caught(self, draft: Draft, blast: Explosion) -> tuple[str, ...]:
        """Those that the seat does not know have a limit of their own, which refuses nothing."""
        caught = _caught(draft, self.spread(draft.known()).cells)
        beyond = set([each for each in caught if each not in blast.caught][MAX_CAUGHT:])
        if beyond:
            said = f"{blast.name} also reaches {len(beyond)} more of the unseen"
            draft.tell(f"{said}: too many, so deal their damage by hand", kind="notice", to=GM)
        return tuple(each for each in caught if each not in beyond)

    def preview(self, known: Known) -> Preview:
        blast, caster = self._explosion(known), known.find(self.token)
        notes = [reading(blast.damage), f"difficulty {blast.difficulty}"]
        notes += (
            ["improvised"]
            if caster and caster.obeys(known.seat) and not _is_on_sheet(caster, blast)
            else []
        )
        lines = {
            each.token.id: _outlook(known, each) for each in blast.plights(known, blast.caught)
        }
        return Preview(tokens=lines, note=" · ".join(notes), inputs=(PRIVATE,))


class BlastOdds(_Cast, Query):
    """A line on each token caught. It gives a chance only where its numbers are known."""

    type: Literal["blast_odds"] = "blast_odds"

    def answer(self, known: Known) -> Json:
        blast = CastBlast(**self.given())
        # Anyone may ask, even of a caster who is not theirs.
        return blast.preview(known).but(refusal=refusal_of(blast.allow, known)).as_json()


def _caught(world: World, cells: list[Cell]) -> tuple[str, ...]:
    inside, grid = set(cells), world.grid
    return tuple(
        t.id for t in world.tokens() if not inside.isdisjoint(grid.footprint(t.at, t.size))
    )


def _is_on_sheet(caster: Token, blast: Explosion) -> bool:
    spell = named(sheet_of(caster).blasts, blast.name)
    if spell is None or parse(spell.damage).text != blast.damage:
        return False
    numbers = {"shape", "radius_ft", "difficulty", "ignores_cover"}
    return spell.model_dump(include=numbers) == blast.model_dump(include=numbers)


def _outlook(known: Known, plight: Plight) -> str:
    if plight.shelter.cover is Cover.FULL:
        return "sheltered" if plight.is_safe else "sheltered, unless the cover dives away"
    # Not its best choice, which would betray its shield and its dice.
    safe = ("clear", "full_cover", "save", "stay")
    reaction = next(each for each in plight.reactions() if each.choice in safe)
    cover = "half cover · " if plight.shelter.cover is Cover.HALF else ""
    if reaction.needs is None:
        return f"{cover}no way out"
    chance = plight.chance(reaction) if known.reads(plight.token) else None
    odds = f"needs {reaction.needs}" if chance is None else percent(chance)
    return f"{cover}{odds} to {LABELS[reaction.choice].lower()}"
