"""What a token can use beside its weapon: attack skills, spells, items, stones and specials."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from combat.dice.notation import DiceText
from combat.model import Flag, Model, Name, Whole
from combat.rules.sheets import as_lower, shown

DAMAGE_TYPES = ("physical", "magus", "poison")
TIER_NAMES = {
    "fire": ("Fire", "Fira", "Firaga"),
    "water": ("Water", "Watera", "Waterga"),
    "thunder": ("Thunder", "Thundara", "Thundaga"),
    "blizzard": ("Blizzard", "Blizzara", "Blizzaga"),
    "light": ("Lles", "Llesra", "Llesga"),
    "arcanum": ("Curr", "Curra", "Curraga"),
    "cure": ("Cure", "Cura", "Curaga"),
}
_SPELL_KEYS = {"lles": "light", "curr": "arcanum"}
_TYPE_KEYS = {"phys": "physical", "magic": "magus"}


def _as_text(value: Any) -> Any:
    return str(value) if type(value) is int else value


def _as_type(value: Any) -> Any:
    key = as_lower(value)
    return _TYPE_KEYS.get(key, key) if isinstance(key, str) else key


def _as_spell(value: Any) -> Any:
    key = as_lower(value)
    return _SPELL_KEYS.get(key, key) if isinstance(key, str) else key


Dice = Annotated[DiceText, BeforeValidator(_as_text), Field(json_schema_extra={"format": "dice"})]
DamageType = Annotated[
    Name, BeforeValidator(_as_type), Field(json_schema_extra={"hints": [*DAMAGE_TYPES]})
]
Amount = Annotated[Whole, Field(ge=0, le=1_000_000)]
Reach = Annotated[Whole, Field(ge=1, le=60)]
Radius = Annotated[Whole, Field(ge=0, le=12)]
BaseSpell = Annotated[
    Literal["fire", "water", "thunder", "blizzard", "light", "arcanum", "cure"],
    BeforeValidator(_as_spell),
]
StoneKind = Annotated[Literal["health", "mana", "rez"], BeforeValidator(as_lower)]


class Power(Model):
    """One that deals damage is an attack on the foe. Any other is used on whom its user names."""

    name: Name = shown("Special", "Name")
    damage: Dice | None = shown(None, "Damage", brief="{}", half=True)
    damage_type: DamageType = shown("physical", "Type", when={"damage": True}, half=True)
    heals: Dice | None = shown(None, "Heals", brief="heals {}", half=True)
    restores: Amount = shown(0, "Restores mana", half=True)
    reach: Reach | None = shown(None, "Reach (cells)", half=True)
    radius: Radius = shown(0, "Radius (cells)", half=True)
    inflicts: Name | None = shown(None, "Condition", conditions=True, half=True)
    turns: Annotated[Whole, Field(ge=1, le=1000)] = shown(
        1, "For (turns)", when={"inflicts": True}, half=True
    )
    one_turn: Flag = shown(False, "1trn: takes the whole turn")
    safe: Flag = shown(False, "Safe from being hit meanwhile", when={"one_turn": True})
    note: Name | None = shown(None, "What it does, in words")

    @model_validator(mode="before")
    @classmethod
    def _as_the_rules_spell_it(cls, given: Any) -> Any:
        if isinstance(given, dict) and "1trn" in given:
            return {"one_turn" if name == "1trn" else name: each for name, each in given.items()}
        return given


class Skill(Power):
    name: Name = shown("Skill", "Name")
    mana: Amount = shown(0, "Costs mana", brief="{} mana")


class Item(Power):
    name: Name = shown("Item", "Name")
    count: Annotated[Whole, Field(ge=0, le=999)] = shown(1, "How many", brief="×{}")


class Special(Power):
    lasting: Flag = shown(False, "Keep it when the fight ends")


class Spell(Model):
    """A base spell. Its numbers are the sheet's, since the source publishes none."""

    spell: BaseSpell = shown(
        "fire", "Spell", labels={"light": "light (Lles)", "arcanum": "arcanum (Curr)"}, half=True
    )
    tier: Annotated[Whole, Field(ge=1, le=20)] = shown(1, "Tier", half=True)
    called: Name | None = shown(None, "Its name past tier 3", when={"tier": [*range(4, 21)]})
    power: Dice = shown("2d6", "Damage or healing", brief="{}", half=True)
    mana: Amount = shown(5, "Costs mana", brief="{} mana", half=True)
    reach: Reach = shown(6, "Reach (cells)", half=True)
    radius: Radius = shown(0, "Radius (cells)", half=True)
    damage_type: DamageType = shown("magus", "Type of damage")
    safe: Flag = shown(False, "Safe from being hit meanwhile")

    @property
    def name(self) -> str:
        names = TIER_NAMES[self.spell]
        if self.tier <= len(names):
            return names[self.tier - 1]
        return self.called or f"{names[0]} tier {self.tier}"

    @property
    def skill(self) -> Skill:
        effect = {"heals" if self.spell == "cure" else "damage": self.power}
        numbers = self.model_dump(include={"mana", "reach", "radius", "damage_type", "safe"})
        return Skill.read(numbers | effect | {"name": self.name, "one_turn": True})


class Stone(Model):
    kind: StoneKind = shown("health", "Enchantment", half=True)
    spent: Flag = shown(False, "Spent", half=True)

    @model_validator(mode="before")
    @classmethod
    def _from_its_kind(cls, given: Any) -> Any:
        return {"kind": given} if isinstance(given, str) else given

    @property
    def name(self) -> str:
        return f"{self.kind.capitalize()} stone"
