"""The ranger, a Hunter."""

from combat.rules.fifth.blocks.features import Damage, Give, Heal, Ward
from combat.rules.fifth.blocks.modifiers import Modifier, When
from combat.rules.fifth.content.classes.parts import (
    ARCHERY,
    EXTRA_ATTACK,
    ONCE_A_TURN,
    WITH_A_WEAPON,
    Gains,
    Numbers,
    Outline,
    advantage,
    by_level,
    feature,
    free_spell,
    one_handed,
    rider,
    trait,
    uses,
)

OUTLINE = Outline(
    icon="ranger",
    best=("dex", "wis", "con", "str", "int", "cha"),
    skills=("athletics", "nature", "perception", "stealth", "survival"),
    weapons={"Longbow": 1, "Scimitar": 1, "Shortsword": 1, "Dagger": 1},
    gear={"Arrow": 20, "Druidic Focus": 1, "Explorer’s Pack": 1},
    gp=7,
    armour={1: "Studded Leather Armor"},
    masteries={1: 2},
    spells={
        1: "Hunter’s Mark, Cure Wounds, Ensnaring Strike",
        2: "Entangle",
        3: "Longstrider",
        4: "Fog Cloud",
        5: "Spike Growth",
        7: "Pass without Trace",
        9: "Conjure Animals, Revivify",
        11: "Lesser Restoration",
        13: "Conjure Woodland Beings",
        15: "Freedom of Movement",
        17: "Greater Restoration, Tree Stride",
        19: "Stoneskin",
    },
    wielding=lambda way, level: way if "Scimitar" in way.name else one_handed(way),
)

_MARK = "Hunter’s Mark"


def gains(level: int) -> Gains:
    wise = uses("(max(1,wis))")
    marks = by_level(level, {1: 2, 5: 3, 9: 4, 13: 5, 17: 6})
    return {
        1: [Numbers("Favored Enemy"), free_spell(_MARK, uses(marks))],
        2: [Numbers("Deft Explorer", expert=("perception",)), ARCHERY],
        3: [
            rider(
                "Hunter’s Prey: Colossus Slayer",
                Damage(dice="1d8"),
                cost="passive",
                limit=ONCE_A_TURN,
                when=WITH_A_WEAPON.but(health="hurt"),
            )
        ],
        5: [EXTRA_ATTACK],
        6: [Numbers("Roving", faster=10, speeds={"climb": 40, "swim": 40})],
        7: [
            trait(
                "Defensive Tactics: Escape the Horde",
                Modifier(to="attacked", change="disadvantage", of=("opportunity",)),
            )
        ],
        9: [Numbers("Expertise", expert=("stealth", "survival"))],
        10: [feature("Tireless", "action", Heal(dice="1d8+wis", temporary=True), limit=wise)],
        14: [
            feature(
                "Nature’s Veil",
                "bonus",
                Give(conditions=("Invisible",), until="turn_end"),
                limit=wise,
            )
        ],
        15: [
            feature(
                "Superior Hunter’s Defense",
                "reaction",
                Ward(halves=True),
                triggers=("hit",),
                by_hand="further damage this turn, and any that is not an attack’s",
            )
        ],
        17: [trait("Precise Hunter", advantage("attack", when=When(has_mine=(_MARK,))))],
        18: [Numbers("Feral Senses", senses={"blindsight": 30})],
    }
