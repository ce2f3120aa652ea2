"""The wizard, an Evoker."""

from combat.rules.fifth.blocks.modifiers import Modifier, When
from combat.rules.fifth.content.classes.parts import (
    Gains,
    Numbers,
    Outline,
    free_spell,
    recovery,
    trait,
    uses,
)

OUTLINE = Outline(
    icon="wizard",
    best=("int", "con", "dex", "wis", "cha", "str"),
    skills=("arcana", "history", "insight", "investigation"),
    weapons={"Dagger": 2, "Quarterstaff": 1},
    gear={"Robe": 1, "Spellbook": 1, "Scholar’s Pack": 1},
    gp=5,
    spells={
        1: "Fire Bolt, Ray of Frost, Light, Magic Missile, Shield, Mage Armor, Burning Hands",
        2: "Sleep",
        3: "Misty Step",
        4: "Shocking Grasp, Web",
        5: "Fireball, Counterspell",
        6: "Scorching Ray",
        7: "Ice Storm",
        8: "Greater Invisibility",
        9: "Cone of Cold, Hold Monster",
        10: "Mage Hand, Haste",
        11: "Chain Lightning",
        13: "Finger of Death",
        14: "Disintegrate",
        15: "Sunburst",
        16: "Dimension Door, Dispel Magic",
        17: "Meteor Swarm",
        18: "Fly",
        19: "Power Word Kill",
        20: "Teleport, Lightning Bolt",
    },
)


def gains(level: int) -> Gains:
    # It is added to one roll, and each dart or ray has its own.
    evoked = When(tags=("spell", "evocation"), no_tag=("magic missile", "scorching ray"))
    signature = uses(back="short")
    return {
        1: [Numbers("Ritual Adept"), recovery("Arcane Recovery", level)],
        2: [Numbers("Scholar", expert=("arcana",))],
        3: [trait("Potent Cantrip", rules=("potent_cantrips",))],
        10: [
            trait(
                "Empowered Evocation",
                Modifier(to="damage", amount="int", when=evoked),
                by_hand="one dart or ray of several",
            )
        ],
        18: [Numbers("Spell Mastery"), free_spell("Magic Missile"), free_spell("Scorching Ray")],
        20: [free_spell("Fireball", signature), free_spell("Lightning Bolt", signature)],
    }
