"""Casting a blast, and what is shown before committing to it."""

from typing import Literal

from pydantic import Field

from combat.dice.fields import meant, reading
from combat.dice.notation import parse
from combat.dice.rolling import roll
from combat.mat.board.ruler import feet_between
from combat.mat.geometry.grid import Cell
from combat.mat.targeting.cover import Cover
from combat.model import Json, Name
from combat.refusal import Refusal, refusal_of
from combat.rules.standard.actions import check_action, spend
from combat.rules.standard.charge import Charge, plights
from combat.rules.standard.explosion import open_explosion
from combat.rules.standard.reactions import LABELS, Plight
from combat.rules.standard.sheet import Score, named, sheet_of
from combat.rules.standard.to_hit import percent
from combat.table.engine import prompts
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command, Query
from combat.table.engine.vantage import Vantage
from combat.table.play.aiming import Aim, line_blocked
from combat.table.play.rolls import Private, Rehearsal, Rolled, roller_and_gm
from combat.table.state.entities import Token
from combat.table.state.log import EVERYONE, GM, hears, readers

# Each is a prompt that somebody must read.
MAX_CAUGHT = 60


class Cast(Aim):
    name: Name | None = None
    difficulty: Score
    damage: str = Field(description="A dice expression, or a range such as 5-8.")
    private: Private = False

    def charge(self, vantage: Vantage) -> Charge:
        """With the tokens that the seat knows it to catch."""
        spread = self.spread(vantage)
        caught = _caught(vantage, spread.cells, vantage.known_tokens())
        if len(caught) > MAX_CAUGHT:
            raise Refusal("too_large", f"A blast can catch at most {MAX_CAUGHT} tokens.")
        return Charge(
            **self.model_dump(
                include={"shape", "radius_ft", "toward", "ignores_cover", "difficulty"}
            ),
            name=self.name or "Blast",
            damage=parse(meant(self.damage, "amount")).text,
            centre=spread.origin,
            caught=caught,
        )

    def check(self, vantage: Vantage, charge: Charge) -> None:
        prompts.check_none_open(vantage)
        if self.token is None:
            if not vantage.seat.is_gm:
                raise Refusal("forbidden", "Select the token that casts it.")
            return
        caster = vantage.own_token(self.token)
        check_action(vantage, caster)
        if caster.waived:
            return
        known, mat = named(sheet_of(caster).blasts, charge.name), vantage.bare_mat()
        feet = feet_between(mat, mat.cells_of(caster.creature), [charge.centre])
        if known and feet > known.range_ft:
            away = f"That is {feet:.0f} ft away"
            raise Refusal("too_far", f"{away}, and {known.name} reaches {known.range_ft} ft.")
        if obstacle := line_blocked(mat, caster.creature, charge.centre):
            raise Refusal("in_cover", f"{caster.name} has no clear line there ({obstacle}).")


def _caught(vantage: Vantage, cells: list[Cell], tokens: list[Token]) -> tuple[str, ...]:
    inside, grid = set(cells), vantage.grid
    return tuple(t.id for t in tokens if not inside.isdisjoint(grid.footprint(t.at, t.size)))


class CastBlast(Cast, Command):
    """Everyone caught gets a `reaction` prompt. It resolves when the last is answered."""

    label = "a blast"
    for_players = True
    type: Literal["blast"] = "blast"
    rolled: Rolled = ()

    def perform(self, draft: Draft) -> Json:
        caster = draft.own_token(self.token) if self.token else None
        # A refusal costs nothing, so it goes by what the seat knows.
        charge = self.charge(draft)
        roll(parse(charge.damage), Rehearsal(draft, self.rolled).die)
        self.check(draft, charge)
        if caster:
            caster = spend(draft, caster, "action")
            if not caster.waived and line_blocked(draft.true_mat(), caster.creature, charge.centre):
                draft.leave_undo_to_gm()
                draft.tell(caster, f"’s {charge.name} is stopped by something unseen")
                return {}
        charge = charge.but(
            caught=self._truly_caught(draft, charge),
            rolled=self.rolled,
            dice_to=roller_and_gm(draft) if self.private else EVERYONE,
            improvised=bool(caster and not _is_on_sheet(caster, charge)),
        )
        return {"id": open_explosion(draft, caster, charge).id}

    def _truly_caught(self, draft: Draft, charge: Charge) -> tuple[str, ...]:
        """Those that the seat does not know have a limit of their own, which refuses nothing."""
        caught = _caught(draft, self.spread(draft).cells, draft.tokens())
        beyond = set([each for each in caught if each not in charge.caught][MAX_CAUGHT:])
        if beyond:
            said = f"{charge.name} also reaches {len(beyond)} more of the unseen"
            draft.tell(f"{said}: too many, so deal their damage by hand", kind="notice", to=GM)
        return tuple(each for each in caught if each not in beyond)


def _is_on_sheet(caster: Token, charge: Charge) -> bool:
    known = named(sheet_of(caster).blasts, charge.name)
    if known is None or parse(known.damage).text != charge.damage:
        return False
    numbers = {"shape", "radius_ft", "difficulty", "ignores_cover"}
    return known.model_dump(include=numbers) == charge.model_dump(include=numbers)


class BlastOdds(Cast, Query):
    """A line on each token caught. It gives a chance only where its numbers are known."""

    type: Literal["blast_odds"] = "blast_odds"

    def answer(self, vantage: Vantage) -> Json:
        charge = self.charge(vantage)
        caster = vantage.token(self.token) if self.token else None
        caught = [vantage.token(token) for token in charge.caught]
        found = plights(vantage, charge, caster, caught)
        own = caster is not None and caster.obeys(vantage.seat)
        notes = [reading(charge.damage), f"difficulty {charge.difficulty}"]
        notes += ["improvised"] if caster and own and not _is_on_sheet(caster, charge) else []
        return {
            "tokens": {plight.token.id: _outlook(vantage, plight) for plight in found},
            "note": " · ".join(notes),
            "refusal": refusal_of(self.check, vantage, charge),
            "inputs": [prompts.PRIVATE.as_json()],
        }


def _outlook(vantage: Vantage, plight: Plight) -> str:
    if plight.shelter.cover is Cover.FULL:
        return "sheltered" if plight.is_safe else "sheltered, unless the cover dives away"
    # Not its best choice, which would betray its shield and its dice.
    safe = ("clear", "full_cover", "save", "stay")
    reaction = next(each for each in plight.reactions() if each.choice in safe)
    cover = "half cover · " if plight.shelter.cover is Cover.HALF else ""
    if reaction.needs is None:
        return f"{cover}no way out"
    chance = plight.chance(reaction) if hears(vantage.seat, readers(plight.token)) else None
    odds = f"needs {reaction.needs}" if chance is None else percent(chance)
    return f"{cover}{odds} to {LABELS[reaction.choice].lower()}"
