"""A token's numbers. Each has a default, so a token needs only a name."""

from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    WithJsonSchema,
    field_validator,
)

from combat.model import Flag, Model, Name, Whole
from combat.rules.duel.powers import Amount, DamageType, Dice, Item, Reach, Skill, Spell, Stone
from combat.rules.sheets import NoRepeats, Numbered, as_lower, shown
from combat.table.entities import Token

MAX_EQUIPMENT = 17
MAX_STONES = 3
MAX_SEEN = 100
QUICK_CLASSES = ("speed slayer", "crossbowman", "javelineer", "knife-thrower")
_MOST = 40
_LARGEST = 1_000_000


def _as_defence(value: Any) -> Any:
    """A form sends a number as text."""
    text = as_lower(value)
    if isinstance(text, str) and text != "immune":
        if not text.removeprefix("+").isdecimal():
            raise ValueError("a defence is a number, or “immune”")
        return int(text)
    return text


Bonus = Annotated[Whole, Field(ge=-_LARGEST, le=_LARGEST)]
Defence = Annotated[
    Amount | Literal["immune"], BeforeValidator(_as_defence), WithJsonSchema({"type": "string"})
]
Role = Annotated[Literal["melee", "missile", "magus"], BeforeValidator(as_lower)]


def _under(section: str, default: object, title: str, most: int = _MOST, **form: Any) -> Any:
    extra = {"section": section, **form}
    return Field(default, title=title, max_length=most, json_schema_extra=extra)


class Effect(Model):
    adds: Literal["damage", "defence"] = shown("damage", "Adds to", half=True)
    type: DamageType = shown("physical", "Of type", half=True)
    amount: Bonus = shown(1, "Amount", brief="{:+}")


class Piece(Model):
    name: Name = shown("Equipment", "Name")
    effects: tuple[Effect, ...] = Field((), title="Effects", max_length=10)


_GEAR, _POWERS, _KIT = "Equipment and defences", "Attack skills and spells", "Items and stones"


class Sheet(Model):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    level: Annotated[Whole, Field(ge=1, le=10)] = shown(1, "Level", half=True)
    role: Role = shown("melee", "Role", half=True)
    class_: Name | None = Field(
        None, alias="class", title="Class", json_schema_extra={"hints": [*QUICK_CLASSES]}
    )
    mana: Amount = shown(0, "Mana", half=True)
    max_mana: Amount = Field(
        0, title="Max mana", validate_default=True, json_schema_extra={"half": True}
    )
    damage: Dice = shown("1d4+4", "Base damage", half=True)
    damage_type: DamageType = shown("physical", "Type", half=True)
    reach: Reach = shown(1, "Reach (cells)")
    shield: Flag = shown(False, "Has a shield")
    weapon_broken: Flag = shown(False, "Its weapon is broken")

    bonuses: dict[DamageType, Bonus] = _under(_GEAR, {}, "Damage bonuses", member="Type")
    defences: dict[DamageType, Defence] = _under(
        _GEAR, {}, "Defences: a number, or “immune”", member="Type"
    )
    equipment: tuple[Piece, ...] = _under(_GEAR, (), "Equipment", MAX_EQUIPMENT)

    skills: Annotated[tuple[Skill, ...], Numbered] = _under(_POWERS, (), "Attack skills")
    spells: tuple[Spell, ...] = _under(_POWERS, (), "Base spells")
    seen: Annotated[tuple[Name, ...], NoRepeats] = _under(
        _POWERS, (), "Skills it has seen", MAX_SEEN, member="Skill"
    )

    items: Annotated[tuple[Item, ...], Numbered] = _under(_KIT, (), "Items")
    stones: tuple[Stone, ...] = _under(_KIT, (), "Shirra stones", MAX_STONES)

    @field_validator("max_mana")
    @classmethod
    def _holds_the_mana(cls, most: int, sheet: ValidationInfo) -> int:
        return max(most, int(sheet.data.get("mana", 0)))

    @property
    def attack_skills(self) -> list[Skill]:
        return [*self.skills, *(spell.skill for spell in self.spells)]

    @property
    def turn_slots(self) -> int:
        letters = "".join(filter(str.isalpha, (self.class_ or "").lower()))
        if not any("".join(filter(str.isalpha, name)) in letters for name in QUICK_CLASSES):
            return 1
        return 1 + (self.level >= 4) + (self.level >= 9)

    def worn(self, adds: str) -> Counter[str]:
        """What the equipment adds to damage or to defence, by type."""
        sums: Counter[str] = Counter()
        for piece in self.equipment:
            for effect in piece.effects:
                if effect.adds == adds:
                    sums[effect.type] += effect.amount
        return sums

    @property
    def all_bonuses(self) -> dict[str, int]:
        sums = self.worn("damage")
        sums.update(self.bonuses)
        return dict(sums)

    def defence(self, kind: str) -> int | None:
        """With its equipment. None if it is immune."""
        own = self.defences.get(kind, 0)
        return None if own == "immune" else own + self.worn("defence")[kind]


def sheet_of(token: Token) -> Sheet:
    return Sheet.read(token.sheet)
