"""A token's numbers. Each has a default, so a token needs only a name."""

from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from combat.sdk import Flag, Model, Name, Token, Whole
from combat.sdk.dice import AmountText, CheckText
from combat.sdk.mat import MAX_AREA_FT, Shape
from combat.sdk.sheets import M, Numbered, named, shown

Trait = Literal["defence", "resolve", "resistance"]
Nature = Literal["physical", "mental", "social", "spiritual"]

Score = Annotated[Whole, Field(ge=-1000, le=1000)]
Amount = Annotated[Whole, Field(ge=0, le=100_000)]
Rating = Annotated[Whole, Field(ge=0, le=100)]
Listed = Annotated[tuple[M, ...], Field(max_length=20), Numbered]

BASIC_ATTACK = "Attack"

_POOLED = {"settings.attack_roll": ["pool"]}
_TOTALLED = {"settings.attack_roll": ["total", "d20"]}


class Attack(Model):
    name: Name = "New attack"
    attack: CheckText = shown("1d20", "To hit", when=_TOTALLED)
    damage: AmountText = "1d6"
    reach_ft: Amount = Field(5, title="Reach (ft)")
    nature: Nature = "physical"
    trait: Trait | None = Field(None, title="Against (if not the usual)")
    condition: Name | None = Field(None, title="Condition on a hit")
    rounds: Annotated[Whole, Field(ge=1, le=1000)] = Field(1, title="It lasts (rounds)")
    heals: Flag = Field(False, title="Heals, with no roll to hit")
    ignores_cover: Flag = Field(False, title="Ignores cover")
    no_defence: Flag = Field(False, title="Allows no Active Defence")
    attribute: Annotated[Whole, Field(ge=1, le=10)] = shown(3, "Pool: attribute", when=_POOLED)
    skill: Rating = shown(2, "Pool: skill", when=_POOLED)


class Blast(Model):
    name: Name = "Blast"
    shape: Shape = "burst"
    radius_ft: Annotated[Whole, Field(ge=0, le=MAX_AREA_FT)] = Field(20, title="Size (ft)")
    range_ft: Amount = Field(150, title="Range (ft)")
    difficulty: Score = 14
    damage: AmountText = "4d6"
    ignores_cover: Flag = Field(False, title="Ignores cover")


class Attribute(Model):
    name: Name = "Attribute"
    additional: Rating = Field(0, title="Additional successes")
    minimum: Rating = Field(0, title="Minimum successes")


class Skill(Attribute):
    name: Name = "Dodge"
    rating: Rating = 1
    attribute: Name | None = None
    weapon: Flag = Field(False, title="A weapon skill")


class Ability(Model):
    name: Name = "Ability"
    cost: Rating = Field(1, title="Own Essence cost")
    bonus: Score = Field(1, title="Adds to the Trait")
    replaces: Flag = Field(False, title="In place of a skill")


_traits = partial(shown, section="Traits and shield")
_active = partial(shown, section="Active Defence")
_pool = partial(shown, section="Pool dice", when=_POOLED)


class Sheet(Model):
    defence: Score = 10
    attack: CheckText = shown("1d20", "To hit", when=_TOTALLED)
    damage: AmountText = "1d6"
    reach_ft: Amount = Field(5, title="Reach (ft)")
    reaction: CheckText = "1d20"
    initiative: CheckText = "1d20"
    attacks: Listed[Attack] = Field((), title="Further attacks")
    blasts: Listed[Blast] = ()

    resolve: Score = _traits(10, "Resolve")
    resistance: Score = _traits(10, "Resistance")
    shield: Flag = _traits(False, "Carries a shield")
    shield_durability: Amount | None = _traits(None, "Its durability")

    essence: Amount = _active(0, "Essence", counter=True)
    might: Rating = _active(1, "Might")
    active_defence: Literal["ask", "always", "never"] = _active("ask", "When attacked")
    active_bonus: Score = _active(0, "Other bonuses")
    skills: Listed[Skill] = _active((), "Skills", note="unknown_attributes")
    attributes: Listed[Attribute] = _active((), "Attributes")
    abilities: Listed[Ability] = _active((), "Abilities")

    attribute: Annotated[Whole, Field(ge=1, le=10)] = _pool(3, "Attack attribute")
    skill: Rating = _pool(2, "Attack skill")

    @property
    def basic_attack(self) -> Attack:
        shared = {"attack", "damage", "reach_ft", "attribute", "skill"}
        return Attack(name=BASIC_ATTACK, **self.model_dump(include=shared))

    @property
    def basic_is_named(self) -> bool:
        """Whether a further attack is the basic one under a name, so that it is offered once."""
        if not self.attacks:
            return False
        basic = self.basic_attack
        twins = (each == basic.but(name=each.name) for each in self.attacks)
        return any(twins) and basic != Attack(name=BASIC_ATTACK)

    @property
    def unknown_attributes(self) -> str:
        """Not refused, since an attribute may be added or renamed next."""
        wanted = dict.fromkeys(skill.attribute for skill in self.skills if skill.attribute)
        unknown = [f"“{name}”" for name in wanted if not named(self.attributes, name)]
        return f"Not under Attributes, so adding nothing: {', '.join(unknown)}" if unknown else ""

    @property
    def has_shield(self) -> bool:
        return self.shield and self.shield_durability != 0


def sheet_of(token: Token) -> Sheet:
    return Sheet.recall(token.sheet)
