"""The game's fixed lists."""

from typing import Literal, get_args

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITIES: dict[Ability, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}

Skill = Literal[
    "acrobatics",
    "animal_handling",
    "arcana",
    "athletics",
    "deception",
    "history",
    "insight",
    "intimidation",
    "investigation",
    "medicine",
    "nature",
    "perception",
    "performance",
    "persuasion",
    "religion",
    "sleight_of_hand",
    "stealth",
    "survival",
]
_SKILLS_BY_ABILITY: dict[Ability, tuple[Skill, ...]] = {
    "str": ("athletics",),
    "dex": ("acrobatics", "sleight_of_hand", "stealth"),
    "int": ("arcana", "history", "investigation", "nature", "religion"),
    "wis": ("animal_handling", "insight", "medicine", "perception", "survival"),
    "cha": ("deception", "intimidation", "performance", "persuasion"),
}
SKILLS: dict[Skill, Ability] = dict(
    sorted((skill, ability) for ability, skills in _SKILLS_BY_ABILITY.items() for skill in skills)
)
# What an ability check can be of.
Tested = Literal[Ability, Skill, "initiative"]

DamageType = Literal[
    "acid",
    "bludgeoning",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
]
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)

ConditionName = Literal[
    "Blinded",
    "Charmed",
    "Deafened",
    "Exhaustion",
    "Frightened",
    "Grappled",
    "Incapacitated",
    "Invisible",
    "Paralyzed",
    "Petrified",
    "Poisoned",
    "Prone",
    "Restrained",
    "Stunned",
    "Unconscious",
]
CONDITION_NAMES: tuple[ConditionName, ...] = get_args(ConditionName)
CONCENTRATING, INSPIRATION = "Concentrating", "Inspiration"

CreatureType = Literal[
    "aberration",
    "beast",
    "celestial",
    "construct",
    "dragon",
    "elemental",
    "fey",
    "fiend",
    "giant",
    "humanoid",
    "monstrosity",
    "ooze",
    "plant",
    "undead",
]
CREATURE_TYPES: tuple[CreatureType, ...] = get_args(CreatureType)

Edge = Literal["advantage", "disadvantage", "none"]


def title_of(tested: str) -> str:
    """Of an ability, a skill or initiative."""
    names: dict[str, str] = {str(short): name for short, name in ABILITIES.items()}
    return names.get(tested) or tested.replace("_", " ").title().replace(" Of ", " of ")


def proficiency_at(level: int) -> int:
    """Of a hero's level, or of a monster's challenge."""
    return 2 + max(0, level - 1) // 4


def ordinal(number: int) -> str:
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"


def key_of(name: str) -> str:
    """Names match whatever their capitals, spacing and apostrophes."""
    return " ".join(name.casefold().replace("’", "'").split())
