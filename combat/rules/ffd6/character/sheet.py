"""A token's numbers. Each has a default, so a token needs only a name."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator

from combat.rules.ffd6.character.gear import (
    SKILLS,
    Ability,
    Amount,
    CombatAbility,
    Consumable,
    Element,
    Item,
    LimitBreak,
    Loosely,
    Power,
    Score,
    Weapon,
)
from combat.sdk import Model, Name, Whole
from combat.sdk.sheets import NoRepeats, Numbered, numbered, shown

MOST = 40
# No rule changes these, so they can be held as they were for as long as an action waits.
SET_BY_HAND = (
    "pwr",
    "acc",
    "avd",
    "arm",
    "marm",
    "force",
    "finesse",
    "crit_from",
    "affinities",
    "properties",
    "statuses",
)

Affinity = Annotated[Literal["weakness", "vulnerable", "resistance", "immunity", "absorb"], Loosely]
Property = Annotated[
    Literal[
        "large", "not_large", "flying", "swarm", "unusual_defense", "notorious", "boss", "rider"
    ],
    Loosely,
]


class Skill(Model):
    name: Name = shown("Escape", "Name", hints=[*SKILLS])
    rating: Score = shown(0, "Rating", brief="{:+}")


def _as_skills(value: Any) -> Any:
    """`{"escape": 2}` is as good as a list."""
    if isinstance(value, dict):
        return [{"name": name, "rating": rating} for name, rating in value.items()]
    return value


def _under(section: str, default: object, title: str, **extra: Any) -> Any:
    most = {"max_length": MOST} if isinstance(default, tuple | dict) else {}
    return Field(default, title=title, json_schema_extra={"section": section, **extra}, **most)  # type: ignore[call-overload]


_GEAR, _POWERS, _NATURE = "Weapon and gear", "Spells, abilities and skills", "Affinities and nature"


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

    weapon: Weapon | None = _under(_GEAR, Weapon(), "Weapon")
    equipment: tuple[Item, ...] = _under(_GEAR, (), "Worn")
    inventory: Annotated[tuple[Item, ...], Numbered] = _under(_GEAR, (), "Carried")
    items: Annotated[tuple[Consumable, ...], Numbered] = _under(_GEAR, (), "Items")

    spells: Annotated[tuple[Power, ...], Numbered] = _under(_POWERS, (), "Spells")
    abilities: Annotated[tuple[Ability, ...], Numbered] = _under(_POWERS, (), "Abilities")
    limit_break: LimitBreak | None = _under(_POWERS, None, "Limit Break")
    skills: Annotated[tuple[Skill, ...], BeforeValidator(_as_skills), Numbered] = _under(
        _POWERS, (), "Skills"
    )

    affinities: dict[Element, Affinity] = _under(_NATURE, {}, "Affinities", member="Element")
    properties: Annotated[tuple[Property, ...], NoRepeats] = _under(
        _NATURE, (), "Properties", labels={"not_large": "never large"}
    )
    combat_abilities: Annotated[tuple[CombatAbility, ...], NoRepeats] = _under(
        _NATURE, (), "Combat abilities"
    )
    statuses: Annotated[tuple[Name, ...], NoRepeats] = _under(
        _NATURE, (), "Permanent statuses", member="Status", conditions=True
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
