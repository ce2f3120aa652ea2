"""The warlock, whose patron is a Fiend."""

from combat.rules.fifth.blocks.features import Amend, Damage, Give, Heal, Push, Save
from combat.rules.fifth.blocks.modifiers import Modifier, When
from combat.rules.fifth.blocks.sheet import Prepared
from combat.rules.fifth.content.classes.parts import (
    Gains,
    Numbers,
    Outline,
    advantage,
    by_level,
    feature,
    free_spell,
    regain,
    rider,
    trait,
    uses,
)

OUTLINE = Outline(
    icon="warlock",
    best=("cha", "con", "dex", "wis", "int", "str"),
    skills=("arcana", "deception", "intimidation", "investigation"),
    weapons={"Dagger": 2, "Sickle": 1},
    gear={"Arcane Focus": 1, "Book of occult lore": 1, "Scholar’s Pack": 1},
    gp=15,
    armour={1: "Leather Armor", 3: "Studded Leather Armor"},
    spells={
        1: "Eldritch Blast, Chill Touch, Hex, Hellish Rebuke",
        2: "Hideous Laughter",
        3: "Misty Step, Burning Hands, Command, Scorching Ray, Suggestion",
        4: "Mage Hand, Hold Person",
        5: "Counterspell, Fireball, Stinking Cloud",
        6: "Hypnotic Pattern",
        7: "Banishment, Fire Shield, Wall of Fire",
        8: "Dimension Door",
        9: "Hold Monster, Geas, Insect Plague",
        10: "Minor Illusion",
        11: "Blight",
        13: "Fly",
        15: "Dispel Magic",
        17: "Fear",
        19: "Mirror Image",
    },
)

_BLAST = "eldritch blast"
_HURLED = Save(
    ability="cha",
    fail=(
        Damage(dice="8d10", type="psychic", when=When(not_types=("fiend",))),
        Give(conditions=("Incapacitated",), until="source_turn_end"),
    ),
)


def _arcanum(name: str) -> Prepared:
    return Prepared(name=name, free=True, limit=uses())


def gains(level: int) -> Gains:
    slot = f"slot {min((level + 1) // 2, 5)}"
    return {
        1: [
            Numbers("Eldritch Invocations"),
            trait(
                "Eldritch Mind",
                advantage("save", "concentration"),
                text="An invocation: advantage on saves to keep concentration.",
            ),
        ],
        2: [
            trait(
                "Agonizing Blast",
                Modifier(to="damage", amount="cha", of=(_BLAST,)),
                text="An invocation: add Charisma to the damage of Eldritch Blast.",
            ),
            rider(
                "Repelling Blast",
                Push(feet="10"),
                when=When(tags=(_BLAST,), max_size="large"),
                text="An invocation: a hit with Eldritch Blast can push its target 10 ft.",
            ),
            feature(
                "Magical Cunning",
                "long",
                regain(slot, by_level(level, {2: 1, 11: 2, 20: 4})),
                limit=uses(),
            ),
        ],
        3: [
            feature(
                "Dark One’s Blessing",
                "passive",
                Heal(dice="(max(1,cha+level))", temporary=True),
                triggers=("fells",),
                when=When(ally=False),
                by_hand="a foe within 10 ft that someone else fells",
            )
        ],
        5: [
            Numbers(
                "Devil’s Sight",
                "An invocation: see 120 ft in darkness. Magical darkness is the table’s to judge.",
                senses={"darkvision": 120},
            ),
            feature(
                "Fiendish Vigor",
                "action",
                Heal(dice="12", temporary=True),
                text="An invocation: False Life at will, with the highest roll.",
            ),
        ],
        6: [
            feature(
                "Dark One’s Own Luck",
                "free",
                Amend(way="add", amount="1d10"),
                triggers=("fails",),
                when=When(any_tag=("check", "save")),
                limit=uses("(max(1,cha))"),
            )
        ],
        7: [free_spell("Speak with Dead")],
        9: [free_spell("Levitate"), Numbers("Contact Patron"), _arcanum("Contact Other Plane")],
        10: [Numbers("Fiendish Resilience", resistances=("fire",))],
        11: [Numbers("Mystic Arcanum"), _arcanum("Circle of Death")],
        12: [free_spell("Disguise Self")],
        13: [_arcanum("Finger of Death")],
        14: [
            rider(
                "Hurl Through Hell",
                _HURLED,
                limit=uses(),
                by_hand="taking the target off the mat meanwhile",
            )
        ],
        15: [
            Numbers("Witch Sight", "An invocation: truesight to 30 ft.", senses={"truesight": 30}),
            _arcanum("Power Word Stun"),
        ],
        17: [_arcanum("Power Word Kill")],
        18: [free_spell("Silent Image")],
        20: [Numbers("Eldritch Master")],
    }
