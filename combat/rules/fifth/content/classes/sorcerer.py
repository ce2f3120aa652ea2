"""The sorcerer, of Draconic Sorcery. Its affinity is with fire."""

from combat.rules.fifth.blocks.features import Amend, Body, Feature, Give
from combat.rules.fifth.blocks.modifiers import Modifier, When
from combat.rules.fifth.blocks.terms import ordinal
from combat.rules.fifth.content.classes.parts import (
    Gains,
    Numbers,
    Outline,
    advantage,
    feature,
    free_spell,
    pool,
    regain,
    trait,
    uses,
)

OUTLINE = Outline(
    icon="witch",
    best=("cha", "con", "dex", "wis", "int", "str"),
    skills=("arcana", "deception", "intimidation", "persuasion"),
    weapons={"Dagger": 2, "Spear": 1},
    gear={"Arcane Focus": 1, "Dungeoneer’s Pack": 1},
    gp=28,
    natural_armour="cha",
    natural_from=3,
    spells={
        1: "Fire Bolt, Sorcerous Burst, Shocking Grasp, Light, Burning Hands, Shield",
        2: "Magic Missile, Sleep",
        3: "Scorching Ray, Misty Step, Alter Self, Chromatic Orb, Command, Dragon’s Breath",
        4: "Mage Hand, Hold Person",
        5: "Fireball, Counterspell, Fear, Fly",
        6: "Haste",
        7: "Wall of Fire, Arcane Eye, Charm Monster",
        8: "Greater Invisibility",
        9: "Cone of Cold, Hold Monster, Legend Lore, Summon Dragon",
        10: "Ray of Frost, Dimension Door",
        11: "Chain Lightning",
        13: "Delayed Blast Fireball",
        15: "Sunburst",
        17: "Meteor Swarm",
        18: "Disintegrate",
        19: "Finger of Death",
        20: "Power Word Kill",
    },
)

_POINTS = "Sorcery Points"
# For each level of slot: its price, and the level that can make one.
_SLOT_PRICES = {1: (2, 2), 2: (3, 3), 3: (5, 5), 4: (6, 7), 5: (7, 9)}
_INNATE = Give(
    name="Innate Sorcery",
    modifiers=(Modifier(to="dc", amount="1", of=("spell",)), advantage("attack", "spell")),
    rounds=10,
)


def _metamagic(name: str, price: int, text: str, **more: object) -> Feature:
    return feature(f"Metamagic: {name} Spell", "free", spends=_POINTS, price=price).but(
        text=text, **more
    )


def gains(level: int) -> Gains:
    quickened = Give(
        name="Quickened Spell",
        rules=("quickened",),
        until="this_turn",
        ends_on=("casts", "attacks"),
    )
    slots = [
        feature(
            f"Font of Magic: {ordinal(slot)}-level slot",
            "bonus",
            regain(f"slot {slot}"),
            spends=_POINTS,
            price=price,
        )
        for slot, (price, needs) in _SLOT_PRICES.items()
        if needs <= level
    ]
    # It is added to one roll, and each ray has its own.
    fiery = When(tags=("spell", "fire"), no_tag=("scorching ray",))
    return {
        1: [feature("Innate Sorcery", "bonus", _INNATE, limit=uses(2))],
        2: [
            pool(_POINTS, "level"),
            feature("Font of Magic: points", "free", regain(_POINTS, "slot"), spends_slot=True),
            *slots,
            _metamagic(
                "Quickened",
                2,
                "Your next spell that takes an action takes a bonus action.",
                effects=(quickened,),
            ),
            _metamagic(
                "Seeking",
                1,
                "Roll a spell attack that has missed again.",
                effects=(Amend(way="reroll"),),
                triggers=("fails",),
                when=When(tags=("attack", "spell")),
            ),
        ],
        3: [trait("Draconic Resilience", Modifier(to="max_hp", amount="level"))],
        5: [
            feature(
                "Sorcerous Restoration",
                "long",
                regain(_POINTS, level // 2),
                triggers=("short_rest",),
                limit=uses(),
            )
        ],
        6: [
            Numbers("Elemental Affinity", resistances=("fire",)),
            trait("Elemental Affinity", Modifier(to="damage", amount="cha", when=fiery)),
        ],
        7: [feature("Sorcery Incarnate", "bonus", _INNATE, spends=_POINTS, price=2)],
        10: [
            _metamagic("Subtle", 1, "Cast with no words or gestures."),
            _metamagic("Distant", 1, "Double a spell’s range, or make touch 30 ft."),
        ],
        14: [
            feature(
                "Dragon Wings",
                "bonus",
                Give(body=Body(gait="fly", speed_ft=60), rounds=600),
                limit=uses(),
            )
        ],
        17: [
            _metamagic("Heightened", 2, "One target has disadvantage on its saves."),
            _metamagic("Twinned", 1, "One more target, if a higher slot would give one."),
        ],
        18: [free_spell("Summon Dragon", uses())],
    }
