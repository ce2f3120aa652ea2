"""A blast: casting it, everyone's reaction, the dives, the damage, and the wear on cover."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Literal

from pydantic import Field

from combat import sdk
from combat.rules.standard.actions import check_action, spend
from combat.rules.standard.reactions import LABELS, Attempt, Reaction, Victim, Way, react
from combat.rules.standard.settings import settings_of
from combat.rules.standard.sheet import Score, sheet_of
from combat.sdk import Draft, Known, Part, Refusal, Span, Step, Token, dice, quiet, strong
from combat.sdk.mat import (
    EXPOSED,
    PLAIN,
    Aim,
    Cover,
    Creature,
    Crowd,
    Form,
    Mat,
    Shape,
    Shelter,
    Source,
    Spread,
    Template,
    durability_lost,
    feet_apart,
    line_blocked,
    origin_of,
)
from combat.sdk.sheets import named
from combat.sdk.waiting import Declared, Kept, unseen_by

_REACTS_WITH = ("reaction", "shield", "shield_durability")


class _Chosen(sdk.Model):
    choice: Way
    to: sdk.CellField | None = None
    rolled: dice.Rolled = ()
    success: sdk.Flag | None = Field(None, description="The GM's ruling, in place of a roll.")


class Explosion(Step):
    tag = "standard.explosion"
    token: str | None  # its caster
    name: str
    shape: Shape
    centre: sdk.Cell
    radius_ft: float
    toward: sdk.Cell | None
    height_ft: int | None = None
    toward_ft: int | None = None
    form: Form = PLAIN
    ignores_cover: bool
    difficulty: int
    damage: str
    caught: tuple[str, ...]
    rolled: tuple[int, ...] = ()
    dice_to: sdk.Audience = sdk.EVERYONE
    improvised: bool = False  # its caster's sheet has no such blast

    @property
    def tokens(self) -> list[str]:
        return [*filter(None, [self.token]), *self.caught]

    @property
    def template(self) -> Template:
        heights = self.height_ft, self.toward_ft
        return Template(self.shape, self.centre, self.radius_ft, self.toward, *heights, self.form)

    def stands(self, truth: sdk.Truth) -> bool:
        """It goes off, whoever has left the mat."""
        return True

    def actor(self, draft: Draft) -> str | None:
        return self.token

    def spread(self, world: sdk.World, *also: Token) -> Spread:
        mat = world.open_mat(*also)
        if markers := _markers(world.known(), also):
            standing, others = mat.creatures, mat.occupancy.others
            occupants = {marker.at: marker for marker in markers} | mat.occupants
            mat = replace(mat, creatures=Crowd(lambda: (*markers, *standing), occupants, others))
        return self.on(world, mat)

    def _without_divers(self, world: sdk.World) -> Spread:
        """As it would be if all who may dive away did."""
        mat, dive = world.open_mat(), settings_of(world).blast == "way_out"
        divers = {token.id for token in self._caught(world) if dive and not token.helpless}
        staying = tuple(creature for creature in mat.creatures if creature.id not in divers)
        return self.on(world, replace(mat, creatures=staying))

    def on(self, world: sdk.World, mat: Mat) -> Spread:
        caster = world.find(self.token)
        return Spread(mat, self.template, caster.creature if caster else None, self.ignores_cover)

    def _caught(self, world: sdk.World) -> list[Token]:
        return list(filter(None, map(world.find, self.caught)))

    def victims(self, world: sdk.World, tokens: Iterable[str]) -> list[Victim]:
        shared, without_divers = self.spread(world), cache(lambda: self._without_divers(world))
        present = filter(None, map(world.find, tokens))
        spreads = ((t, self.spread(world, t) if t.hidden else shared) for t in present)
        return [Victim(world, t, spread, without_divers, self.difficulty) for t, spread in spreads]

    def asks(self, draft: Draft) -> Iterator[sdk.Ask]:
        for victim in self.victims(draft, self.caught):
            if not (victim.is_safe or victim.token.down):
                yield sdk.Ask("reaction", victim.token.id)

    def keeps(self, draft: Draft, held: Sequence[Token], later: Sequence[Step]) -> Declared:
        sheets = {t.id: {name: t.sheet[name] for name in _REACTS_WITH} for t in self._caught(draft)}
        return {t: Kept(sheet=sheets[t], conditions=draft[t].conditions) for t in sheets}

    def scenery(self, known: Known) -> sdk.Scenery:
        title = f"{self.name} · {self.damage} · difficulty {self.difficulty}"
        if caster := known.find(self.token):
            noted = self.improvised and known.reads(caster)
            title = f"{caster.name}’s {title}{' · improvised' * noted}"
        return known.shared(_laid_out, self).but(title=title)

    def offer(self, known: Known, token: str) -> sdk.Offer:
        return self.offers(known, [token])[0]

    def offers(self, known: Known, tokens: Sequence[str]) -> list[sdk.Offer]:
        return [victim.offer() for victim in self.victims(known, tokens)]

    def accept(self, known: Known, token: str, reply: sdk.Reply) -> sdk.Reply:
        # Turning the prompt down is staying put.
        chosen = (reply.but(choice="stay") if reply.choice == "decline" else reply).read_as(_Chosen)
        if chosen.success is not None and not reply.by_gm:
            raise Refusal("forbidden", "Only the GM can overrule a roll.")
        dice.check_faces(known, sheet_of(known[token]).reaction, chosen.rolled)
        [victim] = self.victims(known, [token])
        reaction = victim.choose(chosen.choice, chosen.to).but(ruled=chosen.success)
        return reply.but(
            choice=reaction.choice,
            fields=reaction.model_dump(mode="json", exclude={"choice", "rolled"}),
            claim=reaction.walk[-1] if reaction.walk else None,
        )

    def run(self, draft: Draft, replies: sdk.Replies) -> None:
        # In the order of the answers, since a place goes to whoever chose it first.
        order = [each for each in dict.fromkeys([*replies, *self.caught]) if draft.find(each)]
        # But nobody was shown what the unseen chose, so they cannot take a place from others.
        order.sort(key=unseen_by(draft, self.token, order).__contains__)
        cells, staying = self.spread(draft).cells, sdk.Reply(choice="stay")
        attempts = [
            react(draft, victim, replies.get(victim.token.id, staying).read_as(Reaction))
            for victim in self.victims(draft, order)
        ]
        cleared = {each for each, it in zip(order, attempts, strict=True) if it.success == "clear"}
        attempts = [
            _carried(draft, draft[each], cleared) or attempt
            for each, attempt in zip(order, attempts, strict=True)
        ]
        # Cover goes by where everyone has ended up, before anyone falls.
        found = self.victims(draft, order)
        shelters = [
            EXPOSED if attempt.success == "clear" else victim.shelter
            for victim, attempt in zip(found, attempts, strict=True)
        ]
        damage = _go_off(draft, self, draft.find(self.token), cells)
        sheltering: dict[Source, list[Token]] = {}
        for victim, attempt, shelter in zip(found, attempts, shelters, strict=True):
            _land(draft, victim, attempt, shelter, damage)
            if damage and shelter.source:
                sheltering.setdefault(shelter.source, []).append(victim.token)
        for source, behind in sheltering.items():
            # Wear on a crate would betray whoever hides behind it.
            sdk.wear_cover(draft, source, damage, _seeing_any(draft, behind))


def _carried(draft: Draft, token: Token, cleared: set[str]) -> Attempt | None:
    """For one that still sits on a mount that has got clear."""
    mount = draft.find(token.riding)
    while mount and mount.id not in cleared:
        mount = draft.find(mount.riding)
    return Attempt([token, " is carried clear\n"], Cover.NONE, "clear") if mount else None


def _laid_out(known: Known, blast: Explosion) -> sdk.Scenery:
    spread = blast.spread(known)
    return sdk.Scenery(title="", cells=tuple(spread.cells), sheltered=tuple(spread.sheltered))


def _markers(known: Known, present: Sequence[Token]) -> list[Creature]:
    """Places that the seat knows are taken. Lying down, they can be passed and give no cover."""
    hidden = [t for t in known.hidden_tokens() if t not in present and t.creature.holds]
    cells = [cell for token in hidden for cell in known.grid.footprint(token.at, token.fills)]
    cells += known.claims()
    return [Creature(f"taken {cell}", "", cell, standing=False) for cell in cells]


def _seeing_any(draft: Draft, tokens: Sequence[Token]) -> sdk.Audience:
    return draft.audience(lambda viewer: any(map(viewer.knows, tokens)))


def _go_off(draft: Draft, blast: Explosion, caster: Token | None, cells: list[sdk.Cell]) -> int:
    cup = dice.Cup(draft, blast.rolled)
    rolled = dice.roll(dice.parse(blast.damage), cup.die)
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
        cast.append(quiet(" · improvised", sdk.readers(caster)))
    if blast.dice_to != sdk.EVERYONE:
        cast.append(quiet(" · dice in private"))
    real = *cup.mark(), *cup.left_over()
    sums = (*dice.leading_to_total(rolled), strong(f"{damage} damage"), *real)
    draft.tell(*cast, *dice.only_for(blast.dice_to, ("\n", *sums)), to=to)
    draft.cue({"kind": "blast", "cells": [list(cell) for cell in cells]}, to)
    return damage


def _land(draft: Draft, victim: Victim, attempt: Attempt, shelter: Shelter, damage: int) -> None:
    share = victim.share(shelter.cover, attempt.success)
    dealt = int(damage * share)
    cover = f"{shelter.cover.capitalize()} cover ({shelter.reason}) · " if shelter.source else ""
    if not cover and attempt.expected is not Cover.NONE:
        cover = "The cover has gone · "
    outcome = strong(f"{dealt} damage") if share else Span(text="unharmed", style="good")
    told = *attempt.told, quiet(cover), outcome
    sdk.deal_damage(draft, victim.token, dealt, *told, full=damage)
    token = draft[victim.token.id]
    durability = sheet_of(token).shield_durability
    if attempt.success == "shield" and durability and damage:
        lost = durability_lost(damage)
        rest = max(0, durability - lost)
        draft.put(token.but(sheet=token.sheet | {"shield_durability": rest}))
        ending = quiet(f" · {rest} left", sdk.readers(token)) if rest else " and breaks"
        draft.tell(token, f"’s shield loses {lost} durability", ending)


# Each is a prompt that somebody must read.
MAX_CAUGHT = 60


class _Cast(Aim):
    name: sdk.Name | None = None
    difficulty: Score
    damage: str = Field(description="A dice expression, or a range such as 5-8.")
    private: dice.Private = False


class CastBlast(_Cast, sdk.Action):
    """Everyone caught gets a `reaction` prompt. It resolves when the last is answered."""

    label = "a blast"
    type: Literal["blast"] = "blast"
    rolled: dice.Rolled = ()

    def _explosion(self, known: Known) -> Explosion:
        """With the tokens that the seat knows it to catch."""
        template, caught = self.template(known), _caught(known, self.spread(known))
        if len(caught) > MAX_CAUGHT:
            raise Refusal("too_large", f"A blast can catch at most {MAX_CAUGHT} tokens.")
        shared = {"token", "shape", "radius_ft", "toward", "ignores_cover", "difficulty"}
        return Explosion(
            **self.model_dump(include=shared),
            name=self.name or "Blast",
            damage=dice.parse(dice.meant(self.damage, "amount")).text,
            centre=template.centre,
            height_ft=template.height_ft,
            toward_ft=template.toward_ft,
            form=template.form,
            caught=caught,
        )

    def check(self, known: Known) -> None:
        blast = self._explosion(known)
        dice.check_faces(known, blast.damage, self.rolled)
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
        feet = feet_apart(mat, caster.creature, origin_of(mat, blast.template))
        if spell and feet > spell.range_ft:
            away, reach = map(known.distance, (feet, spell.range_ft))
            known.breach("too_far", f"That is {away} away, and {spell.name} reaches {reach}.")
        if obstacle := line_blocked(mat, caster.creature, blast.template):
            blocked = f"{caster.name} has no clear line there ({obstacle})."
            known.breach("in_cover", blocked, gm_only=True)

    def perform(self, draft: Draft) -> sdk.Json:
        self.allow(draft.known())
        sdk.play(draft, self.steps(draft), pending=(name := draft.new_id()))
        return {"id": name}

    def steps(self, draft: Draft) -> Iterator[Step]:
        blast, caster = self._explosion(draft.known()), draft.find(self.token)
        draft.leave_undo_to_gm()
        if caster:
            caster = spend(draft, caster, "action")
            excused = caster.waived or draft.bent_by == "gm"
            if not excused and line_blocked(draft.mat(), caster.creature, blast.template):
                draft.tell(caster, f"’s {blast.name} is stopped by something unseen")
                return
        yield blast.but(
            caught=self._truly_caught(draft, blast),
            rolled=self.rolled,
            dice_to=dice.seen_by(draft, self.private),
            improvised=bool(caster and not _is_on_sheet(caster, blast)),
        )

    def _truly_caught(self, draft: Draft, blast: Explosion) -> tuple[str, ...]:
        """Those that the seat does not know have a limit of their own, which refuses nothing."""
        caught = _caught(draft, blast.on(draft, draft.bare_mat()))
        beyond = set([each for each in caught if each not in blast.caught][MAX_CAUGHT:])
        if beyond:
            said = f"{blast.name} also reaches {len(beyond)} more of the unseen"
            draft.tell(f"{said}: too many, so deal their damage by hand", kind="notice", to=sdk.GM)
        return tuple(each for each in caught if each not in beyond)

    def preview(self, known: Known) -> sdk.Preview:
        blast, caster = self._explosion(known), known.find(self.token)
        notes = [dice.reading(blast.damage), f"difficulty {blast.difficulty}"]
        if caster and caster.obeys(known.seat) and not _is_on_sheet(caster, blast):
            notes.append("improvised")
        lines = {v.token.id: _outlook(known, v) for v in blast.victims(known, blast.caught)}
        return sdk.Preview(tokens=lines, note=" · ".join(notes), inputs=(sdk.PRIVATE,))


class BlastOdds(_Cast, sdk.Query):
    """A line on each token caught. It gives a chance only where its numbers are known."""

    type: Literal["blast_odds"] = "blast_odds"

    def answer(self, known: Known) -> sdk.Json:
        blast = CastBlast(**self.given())
        # Anyone may ask, even of a caster who is not theirs.
        return blast.preview(known).but(refusal=sdk.refusal_of(blast.allow, known)).as_json()


def _caught(world: sdk.World, spread: Spread) -> tuple[str, ...]:
    return tuple(t.id for t in world.tokens() if not t.thing and spread.catches(t.creature))


def _is_on_sheet(caster: Token, blast: Explosion) -> bool:
    spell = named(sheet_of(caster).blasts, blast.name)
    if spell is None or dice.parse(spell.damage).text != blast.damage:
        return False
    numbers = {"shape", "radius_ft", "difficulty", "ignores_cover"}
    return spell.model_dump(include=numbers) == blast.model_dump(include=numbers)


def _outlook(known: Known, victim: Victim) -> str:
    if victim.shelter.cover is Cover.FULL:
        return "sheltered" if victim.is_safe else "sheltered, unless the cover dives away"
    # Not its best choice, which would betray its shield and its dice.
    safe = ("clear", "full_cover", "save", "stay")
    reaction = next(each for each in victim.reactions() if each.choice in safe)
    cover = "half cover · " if victim.shelter.cover is Cover.HALF else ""
    if reaction.needs is None:
        return f"{cover}no way out"
    chance = victim.chance(reaction) if known.reads(victim.token) else None
    odds = f"needs {reaction.needs}" if chance is None else dice.percent(chance)
    return f"{cover}{odds} to {LABELS[reaction.choice].lower()}"
