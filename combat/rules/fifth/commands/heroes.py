"""Making heroes, and arming them."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from combat import sdk
from combat.rules.fifth.blocks.sheet import HeroClass, Sheet
from combat.rules.fifth.blocks.terms import ordinal
from combat.rules.fifth.commands.checks import AskRoll, MakeCheck
from combat.rules.fifth.commands.counters import SetManner, SetPool
from combat.rules.fifth.commands.ready import Ready
from combat.rules.fifth.commands.rests import Rest
from combat.rules.fifth.commands.showing import ShowText
from combat.rules.fifth.content.heroes import CLASSES, MAX_LEVEL, outline_of
from combat.rules.fifth.content.weapons import weapon, weapon_names
from combat.rules.fifth.creatures.compendium import keep_references, sheet_of
from combat.rules.fifth.creatures.tokens import follow_sheet
from combat.rules.fifth.play.hit_points import usual_max_hp
from combat.sdk import Command, Draft, Json, Known, Query, Refusal, Token
from combat.sdk.sheets import Initiative, Placing, as_lower

_OWN = "own"
HERO_INPUTS = (
    sdk.Input(
        name="class",
        label="Class",
        options=(*((it, it.capitalize()) for it in CLASSES), (_OWN, "I will type in my own")),
        value="fighter",
    ),
    sdk.Input(
        name="level",
        label="Level",
        options=tuple((str(it), f"{ordinal(it)} level") for it in range(1, MAX_LEVEL + 1)),
        value="1",
    ),
)


def of_class(draft: Draft, blank: Token, hero_class: str | None, level: int) -> Token:
    """With no class, it has only its level, for a sheet that will be typed in."""
    named = {"hero_class": hero_class} if hero_class else {}
    token = blank.but(sheet=Sheet.read(named | {"level": level}).as_json())
    keep_references(draft, token)
    most, icon = usual_max_hp(draft, token), hero_class and outline_of(hero_class).icon
    return follow_sheet(draft, token.but(hp=most, max_hp=most, icon=icon))


def new_hero(draft: Draft, blank: Token, choices: Mapping[str, str]) -> Token:
    chosen = choices["class"]
    return of_class(draft, blank, None if chosen == _OWN else chosen, int(choices["level"]))


class AddHero(Placing):
    """Add a hero of a class and a level, ready to play."""

    label = "adding a hero"
    type: Literal["add_hero"] = "add_hero"
    name: sdk.Name
    hero_class: Annotated[HeroClass, BeforeValidator(as_lower)] = Field(alias="class")
    level: Annotated[sdk.Whole, Field(ge=1, le=MAX_LEVEL)] = 1
    initiative: Initiative | None = None

    def perform(self, draft: Draft) -> Json:
        blank = Token(
            id="",
            scene=draft.scene.id,
            name=self.name,
            at=self.at,
            side=sdk.HEROES,
            hp=1,
            max_hp=1,
            move_points=0,
            initiative=self.initiative,
        )
        return self.place(draft, of_class(draft, blank, self.hero_class, self.level))


class Weapons(Query):
    """Each weapon, with its ways of attacking as they would go in a sheet's `features`."""

    type: Literal["weapons"] = "weapons"
    token: sdk.Id | None = Field(None, description="Whose better ability a finesse weapon takes.")
    name: sdk.Name | None = Field(None, description="For that one alone.")
    mastery: sdk.Flag = False

    def answer(self, known: Known) -> Json:
        sheet = sheet_of(known, known.own_token(self.token)) if self.token else Sheet()
        names = [self.name] if self.name else weapon_names()
        found = [weapon(name, sheet, self.mastery) for name in names]
        if not all(found):
            raise Refusal("not_found", f"name: there is no weapon called “{self.name}”.")
        rows = ({"name": it[0].name, "features": [way.as_json() for way in it]} for it in found)
        return {"weapons": list(rows)}


COMMANDS: tuple[type[Command], ...] = (
    *(AddHero, MakeCheck, AskRoll, Rest, Ready, SetPool, SetManner, ShowText),
)
QUERIES: tuple[type[Query], ...] = (Weapons,)
