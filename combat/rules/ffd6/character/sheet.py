"""A token's numbers. Each has a default, so a token needs only a name."""

from functools import partial
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator

from combat.rules.ffd6.character import gear
from combat.rules.ffd6.character.gear import Amount, Item, Loosely, Score
from combat.sdk import Model, Name, Whole
from combat.sdk.sheets import NoRepeats, Numbered, numbered, shown

MOST = 40
_SCORES = ("pwr", "acc", "avd", "arm", "marm", "force", "finesse", "crit_from")
# No rule changes these, so they can be held as they were for as long as an action waits.
SET_BY_HAND = (*_SCORES, "affinities", "properties", "statuses")

Affinity = Annotated[Literal["weakness", "vulnerable", "resistance", "immunity", "absorb"], Loosely]
Property = Annotated[
    Literal[
        "large", "not_large", "flying", "swarm", "unusual_defense", "notorious", "boss", "rider"
    ],
    Loosely,
]


class Skill(Model):
    name: Name = shown("Escape", "Name", hints=[*gear.SKILLS])
    rating: Score = shown(0, "Rating", brief="{:+}")


def _as_skills(value: Any) -> Any:
    """`{"escape": 2}` is as good as a list."""
    if isinstance(value, dict):
        return [{"name": name, "rating": rating} for name, rating in value.items()]
    return value


_gear = partial(shown, section="Weapon and gear", most=MOST)
_powers = partial(shown, section="Spells, abilities and skills", most=MOST)
_nature = partial(shown, section="Affinities and nature", most=MOST)


class Sheet(Model):
    pwr: Amount = shown(5, "PWR", half=True)
    mp: Amount = shown(0, "MP", half=True, counter=True)
    acc: Score = shown(0, "ACC", half=True)
    avd: Score = shown(7, "AVD", half=True)
    arm: Amount = shown(0, "ARM", half=True)
    marm: Amount = shown(0, "M.ARM", half=True)
    force: Score = shown(0, "Force", half=True)
    finesse: Score = shown(0, "Finesse", half=True)
    level: Annotated[Whole, Field(ge=1, le=99)] = shown(1, "Level", half=True)
    destiny: Amount = shown(0, "Destiny", half=True)
    crit_from: Annotated[Whole, Field(ge=2, le=12)] = Field(12, title="Critical from")

    weapon: gear.Weapon | None = _gear(gear.Weapon(), "Weapon", most=None)
    equipment: tuple[Item, ...] = _gear((), "Worn")
    inventory: Annotated[tuple[Item, ...], Numbered] = _gear((), "Carried")
    items: Annotated[tuple[gear.Consumable, ...], Numbered] = _gear((), "Items")

    spells: Annotated[tuple[gear.Power, ...], Numbered] = _powers((), "Spells")
    abilities: Annotated[tuple[gear.Ability, ...], Numbered] = _powers((), "Abilities")
    limit_break: gear.LimitBreak | None = _powers(None, "Limit Break", most=None)
    skills: Annotated[tuple[Skill, ...], BeforeValidator(_as_skills), Numbered] = _powers(
        (), "Skills"
    )

    affinities: dict[gear.Element, Affinity] = _nature({}, "Affinities", member="Element")
    properties: Annotated[tuple[Property, ...], NoRepeats] = _nature(
        (), "Properties", labels={"not_large": "never large"}
    )
    combat_abilities: Annotated[tuple[gear.CombatAbility, ...], NoRepeats] = _nature(
        (), "Combat abilities"
    )
    statuses: Annotated[tuple[Name, ...], NoRepeats] = _nature(
        (), "Permanent statuses", member="Status", conditions=True
    )

    @field_validator("equipment")
    @classmethod
    def _apart_from_the_weapon(
        cls, equipment: tuple[Item, ...], sheet: ValidationInfo
    ) -> tuple[Item, ...]:
        """A maneuver names one of all that is worn."""
        weapon = sheet.data.get("weapon")
        return numbered(equipment, [weapon.name] if weapon else [])

    @property
    def worn(self) -> tuple[Item, ...]:
        return (*([self.weapon] if self.weapon else []), *self.equipment)
