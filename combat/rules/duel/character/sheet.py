"""A token's numbers. Each has a default, so a token needs only a name."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Annotated, Any, Literal

import pydantic
from pydantic import BeforeValidator, Field, field_validator, model_validator

from combat.rules.duel.character import powers
from combat.rules.duel.character.powers import Amount, DamageType, Skill, respelled
from combat.sdk import Flag, Model, Name, Token, Whole, count_of
from combat.sdk.sheets import NoRepeats, Numbered, as_lower, numbered, shown

MAX_EQUIPMENT = 17
MAX_STONES = 3
MAX_SEEN = 100
QUICK_CLASSES = ("speed slayer", "crossbowman", "javelineer", "knife-thrower")
_MOST = 40
_LARGEST = 1_000_000


def is_quick(calling: str) -> bool:
    letters = "".join(filter(str.isalpha, calling.lower())).replace("woman", "man")
    return any("".join(filter(str.isalpha, name)) in letters for name in QUICK_CLASSES)


def _as_defence(value: Any) -> Any:
    """A form sends a number as text."""
    text = str(value).strip().lower().removeprefix("+")
    if text == "immune":
        return text
    if not text.isdecimal() or float(text) > _LARGEST:
        raise ValueError(f"a defence is a whole number from 0 to {_LARGEST:,}, or “immune”")
    return int(text)


def _as_adds(value: Any) -> Any:
    key = as_lower(value)
    return "defence" if key == "defense" else key


Bonus = Annotated[Whole, Field(ge=-_LARGEST, le=_LARGEST)]
Defence = Annotated[
    Amount | Literal["immune"],
    BeforeValidator(_as_defence),
    pydantic.WithJsonSchema({"type": "string"}),
]
Adds = Annotated[Literal["damage", "defence"], BeforeValidator(_as_adds)]
Role = Annotated[Literal["melee", "missile", "magus"], BeforeValidator(as_lower)]


def _worded(amount: int, kind: str, adds: str) -> str:
    return f"{amount:+} {kind} {adds}"


class Effect(Model):
    adds: Adds = shown("damage", "Adds to")
    type: DamageType = shown("physical", "Of type")
    amount: Bonus = shown(1, "Amount")

    @property
    def name(self) -> str:
        return _worded(self.amount, self.type, self.adds)


def _in_all(effects: Iterable[Effect]) -> list[str]:
    sums: Counter[tuple[str, str]] = Counter()
    for effect in effects:
        sums[effect.adds, effect.type] += effect.amount
    return [_worded(amount, kind, adds) for (adds, kind), amount in sorted(sums.items())]


class Piece(Model):
    name: Name = shown("Equipment", "Name")
    effects: tuple[Effect, ...] = shown((), "Effects", most=10, opens=True)

    @model_validator(mode="before")
    @classmethod
    def _from_its_name(cls, given: Any) -> Any:
        return respelled(given, "name")

    @property
    def briefs(self) -> list[str]:
        return _in_all(self.effects)


_gear = partial(shown, section="Equipment and defences", most=_MOST)
_powers = partial(shown, section="Attack skills and spells", most=_MOST)
_kit = partial(shown, section="Items and stones", most=_MOST)


class Sheet(Model):
    model_config = pydantic.ConfigDict(validate_by_name=True, serialize_by_alias=True)

    level: Annotated[Whole, Field(ge=1, le=10)] = shown(1, "Level")
    role: Role = shown("melee", "Role")
    class_: Name | None = Field(
        None,
        alias="class",
        title="Class",
        json_schema_extra={"hints": [*QUICK_CLASSES], "note": "class_reading"},
    )
    mana: Amount = shown(0, "Mana", half=True, counter=True)
    max_mana: Amount = Field(
        0, title="Max mana", validate_default=True, json_schema_extra={"half": True}
    )
    damage: powers.Dice = shown("1d4+4", "Base damage")
    damage_type: DamageType = shown("physical", "Type")
    reach: powers.Reach = shown(1, "Reach (cells)")
    shield: Flag = shown(False, "Has a shield")
    weapon_broken: Flag = shown(False, "Its weapon is broken")

    bonuses: dict[DamageType, Bonus] = _gear(
        {}, "Its own damage bonuses", member="Type", placeholder="Amount"
    )
    defences: dict[DamageType, Defence] = _gear(
        {}, "Its own defences", member="Type", placeholder="8, or immune"
    )
    equipment: tuple[Piece, ...] = _gear(
        (), "Equipment", most=MAX_EQUIPMENT, counted=True, opens=True, note="worn_in_all"
    )

    skills: Annotated[tuple[Skill, ...], Numbered] = _powers((), "Attack skills", opens=True)
    spells: tuple[powers.Spell, ...] = _powers((), "Base spells", opens=True)
    seen: Annotated[tuple[Name, ...], NoRepeats] = _powers(
        (), "Skills it has seen", most=MAX_SEEN, member="Skill", gm_only=True
    )

    items: Annotated[tuple[powers.Item, ...], Numbered] = _kit((), "Items", opens=True)
    stones: tuple[powers.Stone, ...] = _kit(
        (), "Shirra stones", most=MAX_STONES, counted=True, gm_only=True
    )

    @model_validator(mode="before")
    @classmethod
    def _in_either_spelling(cls, given: Any) -> Any:
        return respelled(given, spellings={"defenses": "defences", "class_": "class"})

    @field_validator("max_mana")
    @classmethod
    def _holds_the_mana(cls, most: int, sheet: pydantic.ValidationInfo) -> int:
        """A sheet with no maximum takes its first mana for one."""
        mana = int(sheet.data.get("mana", 0))
        if 0 < most < mana:
            raise ValueError(f"Mana cannot be {mana} with a Max mana of {most}")
        return most or mana

    @property
    def attack_skills(self) -> list[Skill]:
        """A card goes by name, so a second Fire is Fire 2."""
        return list(numbered((*self.skills, *(spell.skill for spell in self.spells))))

    @property
    def turn_slots(self) -> int:
        return 1 + (self.level >= 4) + (self.level >= 9) if is_quick(self.class_ or "") else 1

    @property
    def class_reading(self) -> str:
        if self.class_ and is_quick(self.class_):
            return f"A quick class: {count_of(self.turn_slots, 'turn')} a round at this level"
        return "Not a quick class: 1 turn a round" if self.class_ else ""

    def worn(self, adds: str) -> Counter[str]:
        """What the equipment adds to damage or to defence, by type."""
        sums: Counter[str] = Counter()
        for piece in self.equipment:
            for effect in piece.effects:
                if effect.adds == adds:
                    sums[effect.type] += effect.amount
        return sums

    @property
    def worn_in_all(self) -> str:
        sums = _in_all(effect for piece in self.equipment for effect in piece.effects)
        return f"In all: {', '.join(sums)}" if sums and len(self.equipment) > 1 else ""

    @property
    def all_bonuses(self) -> dict[str, int]:
        sums = self.worn("damage")
        sums.update(self.bonuses)
        return dict(sums)

    def defence(self, kind: str) -> int | None:
        """With its equipment. None if it is immune."""
        own = self.defences.get(kind, 0)
        return None if own == "immune" else own + self.worn("defence")[kind]

    def bonuses_with(self, power: powers.Power | None) -> dict[str, int]:
        """The weapon carries every bonus. A power takes only that of its own type."""
        bonuses = self.all_bonuses.items()
        return {kind: n for kind, n in bonuses if n and (not power or kind == power.damage_type)}

    def damage_by_type(self, base: int, power: powers.Power | None) -> dict[str, int]:
        parts = Counter({(power or self).damage_type: base})
        parts.update(self.bonuses_with(power))
        return {kind: max(0, amount) for kind, amount in parts.items()}

    def past_defences(self, parts: Mapping[str, int]) -> int:
        """Each type meets its own defence."""
        defended = ((amount, self.defence(kind)) for kind, amount in parts.items() if amount)
        return sum(max(0, amount - defence) for amount, defence in defended if defence is not None)


def sheet_of(token: Token) -> Sheet:
    return Sheet.recall(token.sheet)
