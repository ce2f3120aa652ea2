"""The monk, a Warrior of the Open Hand."""

from combat.rules.fifth.blocks.features import (
    Amend,
    Attack,
    Damage,
    End,
    Feature,
    Give,
    Heal,
    Push,
    Save,
    Ward,
)
from combat.rules.fifth.blocks.modifiers import Modifier, When
from combat.rules.fifth.blocks.terms import ABILITIES, DAMAGE_TYPES
from combat.rules.fifth.content.classes.parts import (
    EVASION,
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
    uses,
)
from combat.rules.fifth.content.common_actions import (
    DASH,
    DISENGAGE,
    DODGE,
    GRAPPLE,
    SHOVE,
    UNARMED_STRIKE,
)

_FOCUS = "Focus Points"
_PHYSICAL = "bludgeoning", "piercing", "slashing"


def _die(level: int) -> str:
    return f"d{by_level(level, {1: 6, 5: 8, 11: 10, 17: 12})}"


def _with_martial_arts(way: Feature, level: int) -> Feature:
    """None of its own weapons has a larger die."""
    assert way.attack
    damage = way.attack.hit[0].but(dice=f"1{_die(level)}+mod")
    return way.but(ability="dex", effects=(Attack(hit=(damage,)),))


OUTLINE = Outline(
    icon="monk",
    best=("dex", "wis", "con", "str", "int", "cha"),
    skills=("acrobatics", "athletics", "insight", "stealth"),
    weapons={"Spear": 1, "Dagger": 5},
    gear={"Explorer’s Pack": 1},
    gp=11,
    natural_armour="wis",
    perfected=("dex", "wis"),
    wielding=lambda way, level: one_handed(way) and _with_martial_arts(way, level),
)

_SLOW_FALL = feature(
    "Slow Fall",
    "reaction",
    Give(
        modifiers=(Modifier(to="damage_taken", amount="-(5*level)", of=("fall",), once=True),),
        until="turn_start",
    ),
    triggers=("plummets",),
    when=When(within_ft=0),
)
_OPEN_HAND = rider(
    "Open Hand Technique",
    Save(ability="dex", fail=(Give(conditions=("Prone",)),), when=When(tags=("topple",))),
    Save(ability="str", fail=(Push(feet="15"),), when=When(tags=("push",))),
    Give(
        name="Addled",
        rules=("no_opportunity_attacks",),
        until="turn_start",
        when=When(tags=("addle",)),
    ),
    options=("Topple", "Push", "Addle"),
    ability="wis",
    when=When(tags=("flurry of blows",)),
)
_STUNNING_STRIKE = rider(
    "Stunning Strike",
    Save(
        ability="con",
        fail=(Give(conditions=("Stunned",), until="source_turn_start"),),
        success=(
            Give(
                name="Staggered",
                modifiers=(Modifier(to="speed", change="halve"),),
                until="source_turn_start",
            ),
            Give(
                name="Exposed",
                modifiers=(advantage("attacked").but(once=True),),
                until="source_turn_start",
            ),
        ),
    ),
    ability="wis",
    spends=_FOCUS,
    limit=ONCE_A_TURN,
    when=When(any_tag=("unarmed", "weapon"), no_tag=("ranged weapon",)),
)


def _focus(level: int, strike: Feature) -> list[Feature]:
    steeled = [Heal(dice=f"2{_die(level)}", temporary=True)] * (level >= 10)
    flurry = {"name": "Flurry of Blows", "text": "", "cost": "bonus", "spends": _FOCUS}
    return [
        strike.but(**flurry, targets=by_level(level, {2: 2, 10: 3}), repeats=True),
        feature("Patient Defense", "bonus", *DISENGAGE.effects),
        feature(
            "Patient Defense: with focus",
            "bonus",
            *(*DISENGAGE.effects, *DODGE.effects, *steeled),
            spends=_FOCUS,
        ),
        feature("Step of the Wind", "bonus", *DASH.effects),
        feature(
            "Step of the Wind: with focus",
            "bonus",
            *DASH.effects,
            *DISENGAGE.effects,
            spends=_FOCUS,
        ),
    ]


def _deflecting(level: int) -> list[Feature]:
    kinds = DAMAGE_TYPES if level >= 13 else _PHYSICAL
    back = Damage(dice=f"2{_die(level)}+dex", type="chosen")
    return [
        feature(
            "Deflect Attacks",
            "reaction",
            Ward(less="1d10+dex+level"),
            triggers=("hit",),
            when=When(any_tag=kinds),
        ),
        feature(
            "Deflect Attacks: redirect",
            "free",
            Save(ability="dex", fail=(back,)),
            triggers=("was_hit",),
            when=When(tags=("warded off",), seen=True),
            options=[each.capitalize() for each in kinds],
            ability="wis",
            spends=_FOCUS,
            aim="creature",
            range_ft=60,
        ),
    ]


def gains(level: int) -> Gains:
    die, strike = _die(level), _with_martial_arts(UNARMED_STRIKE, level)
    if level >= 6:
        empowered = Attack(hit=(Damage(dice=f"1{die}+mod", type="chosen"),))
        strike = strike.but(effects=(empowered,), options=("Force", "Bludgeoning"))
    unharmed = [each for each in DAMAGE_TYPES if each != "force"]
    defence = Give(
        modifiers=(Modifier(to="damage_taken", change="resistance", of=unharmed),),
        rounds=10,
        ends_on=("incapacitated",),
    )
    faster = by_level(level, {2: 10, 6: 15, 10: 20, 14: 25, 18: 30})
    return {
        1: [
            strike,
            strike.but(name="Bonus Unarmed Strike", cost="bonus", text=""),
            GRAPPLE.but(ability="dex"),
            SHOVE.but(ability="dex"),
            Numbers("Martial Arts"),
            Numbers("Unarmored Defense"),
        ],
        2: [
            pool(_FOCUS, "level", "short"),
            Numbers("Monk’s Focus"),
            *_focus(level, strike),
            Numbers("Unarmored Movement", faster=faster),
            feature(
                "Uncanny Metabolism",
                "free",
                regain(_FOCUS, "level"),
                Heal(dice=f"1{die}+level"),
                triggers=("initiative",),
                limit=uses(),
            ),
        ],
        3: [*_deflecting(level), _OPEN_HAND],
        4: [_SLOW_FALL],
        5: [EXTRA_ATTACK, _STUNNING_STRIKE],
        6: [
            Numbers("Empowered Strikes"),
            feature(
                "Wholeness of Body", "bonus", Heal(dice=f"1{die}+wis"), limit=uses("(max(1,wis))")
            ),
        ],
        7: [EVASION],
        10: [
            Numbers("Heightened Focus"),
            feature(
                "Self-Restoration",
                "passive",
                End(names=("Charmed", "Frightened", "Poisoned"), one=True),
                triggers=("turn_end",),
            ),
        ],
        13: [Numbers("Deflect Energy")],
        14: [
            Numbers("Disciplined Survivor", proficient=tuple(ABILITIES)),
            feature(
                "Disciplined Survivor",
                "free",
                Amend(way="reroll"),
                triggers=("fails",),
                when=When(tags=("save",)),
                spends=_FOCUS,
            ),
        ],
        17: [feature("Quivering Palm", "free", spends=_FOCUS, price=4)],
        18: [feature("Superior Defense", "free", defence, spends=_FOCUS, price=3)],
        20: [Numbers("Body and Mind")],
    }
