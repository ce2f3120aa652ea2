"""The barbarian, on the Path of the Berserker."""

from combat.rules.fifth.blocks.features import Area, Damage, End, Feature, Gain, Give, Save, Wield
from combat.rules.fifth.blocks.modifiers import Modifier, When
from combat.rules.fifth.blocks.terms import CONCENTRATING
from combat.rules.fifth.content.classes.parts import (
    ABLE,
    EXTRA_ATTACK,
    ONCE_A_TURN,
    Gains,
    Numbers,
    Outline,
    advantage,
    by_level,
    feature,
    one_handed,
    pool,
    regain,
    rider,
    trait,
    uses,
)

OUTLINE = Outline(
    icon="barbarian",
    best=("str", "con", "dex", "wis", "cha", "int"),
    skills=("athletics", "intimidation", "perception", "survival"),
    weapons={"Greataxe": 1, "Handaxe": 4, "Maul": 1, "Dagger": 1},
    gear={"Explorer’s Pack": 1},
    gp=15,
    natural_armour="con",
    masteries={1: 2, 4: 3, 10: 4},
    perfected=("str", "con"),
    wielding=lambda way, level: way if "Handaxe" in way.name else one_handed(way),
)

_RAGING = When(i_have=("Raging",))
_BY_STRENGTH = When(tags=("str", "attack"), any_tag=("weapon", "unarmed"))
_RECKLESS = _BY_STRENGTH.but(i_have=("Reckless",))
_STOPS = feature("Rage", "passive", End(), triggers=("incapacitated",))
_FADES = feature(
    "Rage fades",
    "passive",
    End(),
    triggers=("turn_end",),
    when=When(unless=When(did=("attack", "save", "rage", "keep raging"))),
)
_KEEP = feature("Keep Raging", "bonus", included=True, text="For a turn with no attack.")


def _rage(level: int, bonus: int) -> Feature:
    weapons = ("bludgeoning", "piercing", "slashing")
    modifiers = [
        Modifier(to="damage_taken", change="resistance", of=weapons),
        Modifier(to="damage", amount=str(bonus), when=_BY_STRENGTH),
        advantage("check", "str"),
        advantage("save", "str"),
    ]
    minds = ("Charmed", "Frightened") * (level >= 6)
    modifiers += [Modifier(to="condition", change="immunity", of=minds)] * bool(minds)
    lasting = _STOPS.but(when=When(i_have=("Unconscious",)))
    raging = Give(
        name="Raging",
        modifiers=modifiers,
        rules=("no_spells",),
        grants=(lasting,) if level >= 15 else (_STOPS, _FADES, _KEEP),
        rounds=100,
    )
    pounce = [Gain(what="half_speed")] * (level >= 7)
    ended = End(names=(CONCENTRATING, *minds))
    return feature("Rage", "bonus", ended, raging, *pounce, spends="Rage")


def gains(level: int) -> Gains:
    bonus = by_level(level, {1: 2, 9: 3, 16: 4})
    reckless = Give(
        name="Reckless",
        modifiers=(advantage("attack", "str"), advantage("attacked")),
        until="turn_start",
    )
    fright = Give(conditions=("Frightened",), rounds=10, repeat=("turn_end",))
    return {
        1: [
            pool("Rage", by_level(level, {1: 2, 3: 3, 6: 4, 12: 5, 17: 6}), "one_short"),
            _rage(level, bonus),
            Numbers("Unarmored Defense"),
        ],
        2: [
            trait("Danger Sense", advantage("save", "dex", when=ABLE)),
            feature("Reckless Attack", "free", reckless),
        ],
        3: [
            Numbers("Primal Knowledge", proficient=("nature",)),
            trait("Primal Knowledge", *_by_strength()),
            rider(
                "Frenzy",
                Damage(dice=f"{bonus}d6"),
                cost="passive",
                limit=ONCE_A_TURN,
                when=_RECKLESS.but(either=(_RAGING,), no_tag=("opportunity",)),
            ),
        ],
        5: [EXTRA_ATTACK, Numbers("Fast Movement", faster=10)],
        6: [Numbers("Mindless Rage")],
        7: [
            trait("Feral Instinct", advantage("check", "initiative")),
            Numbers("Instinctive Pounce"),
        ],
        10: [
            feature(
                "Retaliation",
                "reaction",
                Wield(),
                triggers=("damaged",),
                aim="creature",
                reach_ft=5,
                ability="str",
            )
        ],
        14: [
            feature(
                "Intimidating Presence",
                "bonus",
                Save(ability="wis", fail=(fright,)),
                ability="str",
                aim="area",
                area=Area(shape="emanation", feet="30", who="foes"),
                limit=uses(),
            )
        ],
        15: [
            feature(
                "Persistent Rage", "free", regain("Rage", 6), triggers=("initiative",), limit=uses()
            )
        ],
        20: [Numbers("Primal Champion")],
    }


def _by_strength() -> list[Modifier]:
    """In a rage these go by Strength, and so have advantage too."""
    skills = {
        "dex": ("acrobatics", "stealth"),
        "wis": ("perception", "survival"),
        "cha": ("intimidation",),
    }
    bonuses = [
        Modifier(to="check", amount=f"(max(0,str-{usual}))", of=of, when=_RAGING)
        for usual, of in skills.items()
    ]
    return [
        *bonuses,
        advantage("check", *(it for of in skills.values() for it in of), when=_RAGING),
    ]
