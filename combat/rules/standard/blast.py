"""Casting a blast, and what is shown before committing to it."""

from typing import Literal

from pydantic import Field

from combat.dice.notation import parse
from combat.dice.rolling import roll
from combat.mat.cover import Cover
from combat.mat.ruler import feet_between
from combat.model import Json, Name
from combat.refusal import Refusal
from combat.rules.standard.actions import check_action, spend
from combat.rules.standard.charge import Charge, plights
from combat.rules.standard.reactions import LABELS, Plight
from combat.rules.standard.sheet import Score, named, sheet_of
from combat.rules.standard.to_hit import percent
from combat.table import prompts
from combat.table.aiming import Aim
from combat.table.cup import Rehearsal, Rolled
from combat.table.draft import Draft
from combat.table.entities import Token
from combat.table.requests import Command, Query
from combat.table.story import hears, readers
from combat.table.vantage import Vantage

# Each is a prompt that somebody must read.
MAX_CAUGHT = 60


class Cast(Aim):
    name: Name | None = None
    difficulty: Score
    damage: str = Field(description="A dice expression.")

    def charge(self, vantage: Vantage, tokens: list[Token]) -> Charge:
        """With those of these tokens that it catches."""
        spread = self.spread(vantage)
        inside, grid = set(spread.cells), vantage.grid
        caught = [t.id for t in tokens if not inside.isdisjoint(grid.footprint(t.at, t.size))]
        if len(caught) > MAX_CAUGHT:
            raise Refusal("too_large", f"A blast can catch at most {MAX_CAUGHT} tokens.")
        return Charge(
            **self.model_dump(
                include={"shape", "radius_ft", "toward", "ignores_cover", "difficulty"}
            ),
            name=self.name or "Blast",
            damage=parse(self.damage).text,
            centre=spread.origin,
            caught=tuple(caught),
        )


class CastBlast(Cast, Command):
    """Everyone caught gets a `reaction` prompt. It resolves when the last is answered."""

    label = "a blast"
    for_players = True
    type: Literal["blast"] = "blast"
    rolled: Rolled = ()

    def perform(self, draft: Draft) -> Json:
        caster = draft.own_token(self.token) if self.token else None
        if caster is None and not draft.seat.is_gm:
            raise Refusal("forbidden", "Select the token that casts it.")
        charge = self.charge(draft, draft.tokens()).but(rolled=self.rolled)
        roll(parse(charge.damage), Rehearsal(draft, self.rolled).die)
        prompts.check_none_open(draft)
        if caster:
            self._check(draft, caster, charge)
            caster = spend(draft, caster, "action")
        caught = [draft.state.tokens[token] for token in charge.caught]
        pending = prompts.begin(draft, "blast", caster, caught, charge)
        for plight in plights(draft, charge, caster, caught):
            if plight.shelter.cover is not Cover.FULL and not plight.token.down:
                prompts.ask(draft, pending, "reaction", plight.token.id)
        prompts.proceed(draft, pending)
        return {"id": pending.id}

    def _check(self, draft: Draft, caster: Token, charge: Charge) -> None:
        check_action(draft, caster)
        known, mat = named(sheet_of(caster).blasts, self.name), draft.open_mat(caster)
        feet = feet_between(mat, mat.cells_of(caster.creature), [charge.centre])
        if known and feet > known.range_ft and not caster.waived:
            away = f"That is {feet:.0f} ft away"
            raise Refusal("too_far", f"{away}, and {known.name} reaches {known.range_ft} ft.")


class BlastOdds(Cast, Query):
    """A line on each token caught. It gives a chance only where its numbers are known."""

    type: Literal["blast_odds"] = "blast_odds"

    def answer(self, vantage: Vantage) -> Json:
        charge = self.charge(vantage, vantage.known_tokens())
        caster = vantage.token(self.token) if self.token else None
        caught = [vantage.token(token) for token in charge.caught]
        found = plights(vantage, charge, caster, caught)
        return {"tokens": {plight.token.id: _outlook(vantage, plight) for plight in found}}


def _outlook(vantage: Vantage, plight: Plight) -> str:
    if plight.shelter.cover is Cover.FULL:
        return "sheltered"
    # Not its best choice, which would betray its shield and its dice.
    safe = ("clear", "full_cover", "save", "stay")
    reaction = next(each for each in plight.reactions() if each.choice in safe)
    cover = "half cover · " if plight.shelter.cover is Cover.HALF else ""
    if reaction.needs is None:
        return f"{cover}no way out"
    chance = plight.chance(reaction) if hears(vantage.seat, readers(plight.token)) else None
    odds = f"needs {reaction.needs}" if chance is None else percent(chance)
    return f"{cover}{odds} to {LABELS[reaction.choice].lower()}"
