"""Casting a blast, and what is shown before committing to it."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from combat.rules.standard.actions import check_action, spend
from combat.rules.standard.explosion import Explosion
from combat.rules.standard.reactions import LABELS, Plight
from combat.rules.standard.sheet import Score, sheet_of
from combat.sdk import (
    EVERYONE,
    GM,
    PRIVATE,
    Action,
    Cell,
    Draft,
    Json,
    Known,
    Name,
    Preview,
    Query,
    Refusal,
    Step,
    Token,
    World,
    play,
    refusal_of,
)
from combat.sdk.dice import (
    Private,
    Rolled,
    check_faces,
    meant,
    parse,
    percent,
    reading,
    roller_and_gm,
)
from combat.sdk.mat import Aim, Cover, feet_between, line_blocked
from combat.sdk.sheets import named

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
