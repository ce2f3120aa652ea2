"""The fighter, a Champion."""

from combat.rules.fifth.blocks.features import Amend, Feature, Gain, Give, Heal
from combat.rules.fifth.blocks.modifiers import Modifier, When
from combat.rules.fifth.blocks.terms import INSPIRATION
from combat.rules.fifth.content.classes.parts import (
    ARCHERY,
    DEFENSE,
    EXTRA_ATTACK,
    SLIP_AWAY,
    Gains,
    Numbers,
    Outline,
    advantage,
    by_level,
    feature,
    one_handed,
    pool,
    rider,
    trait,
    uses,
)

_NO_SHIELD = Give(
    on="self",
    name="Two-handed grip",
    modifiers=(Modifier(to="ac", amount="-2"),),
    until="turn_start",
    when=When(i_lack=("Two-handed grip",)),
)


def _wielding(way: Feature, level: int) -> Feature | None:
    if "two-handed" in way.tags:
        way = way.but(effects=(*way.effects, _NO_SHIELD))
    return one_handed(way)


OUTLINE = Outline(
    icon="swordsman",
    best=("str", "con", "dex", "wis", "cha", "int"),
    skills=("athletics", "intimidation", "perception", "survival"),
    weapons={"Longsword": 1, "Greatsword": 1, "Javelin": 8, "Longbow": 1, "Dagger": 1},
    gear={"Arrow": 20, "Dungeoneer’s Pack": 1},
    gp=4,
    armour={1: "Chain Mail", 6: "Splint Armor", 9: "Plate Armor"},
    shield=True,
    masteries={1: 3, 4: 4, 10: 5},
    increases=(4, 6, 8, 12, 14, 16, 19),
    wielding=_wielding,
)

_WIND = "Second Wind"


def gains(level: int) -> Gains:
    studied = Give(
        name="Studied",
        modifiers=(advantage("attacked", when=When(is_source=True)).but(once=True),),
        until="source_turn_end",
    )
    at_the_start = {"triggers": ("turn_start",)}
    return {
        1: [
            DEFENSE,
            pool(_WIND, by_level(level, {1: 2, 4: 3, 10: 4}), "one_short"),
            feature(
                _WIND, "bonus", Heal(dice="1d10+level"), *SLIP_AWAY * (level >= 5), spends=_WIND
            ),
        ],
        2: [
            feature(
                "Action Surge",
                "free",
                Gain(what="action"),
                limit=uses(by_level(level, {2: 1, 17: 2}), "short"),
                when=When(unless=When(did=("action surge",))),
            ),
            feature(
                "Tactical Mind",
                "free",
                Amend(way="add", amount="1d10", refunds=True),
                triggers=("fails",),
                when=When(tags=("check",)),
                spends=_WIND,
            ),
        ],
        3: [
            trait("Improved Critical", rules=("critical_on_19",)),
            rider(
                "Remarkable Athlete",
                *SLIP_AWAY,
                cost="passive",
                when=When(tags=("critical",), no_tag=("opportunity",)),
                modifiers=(advantage("check", "initiative", "athletics"),),
            ),
        ],
        5: [EXTRA_ATTACK, Numbers("Tactical Shift")],
        7: [ARCHERY.but(name="Additional Fighting Style: Archery")],
        9: [
            feature(
                "Indomitable",
                "free",
                Amend(way="reroll", amount="level"),
                triggers=("fails",),
                when=When(tags=("save",)),
                limit=uses(by_level(level, {9: 1, 13: 2, 17: 3})),
            )
        ],
        10: [
            feature(
                "Heroic Warrior",
                "passive",
                Give(name=INSPIRATION, until="removed"),
                when=When(i_lack=(INSPIRATION,)),
                **at_the_start,
            )
        ],
        11: [Numbers("Two Extra Attacks", attacks=3)],
        13: [feature("Studied Attacks", "passive", studied, triggers=("misses",), aim="creature")],
        15: [trait("Superior Critical", rules=("critical_on_18",))],
        18: [
            feature(
                "Survivor",
                "passive",
                Heal(dice="5+con"),
                when=When(my_health="bloodied", unless=When(my_health="down")),
                modifiers=(advantage("save", "death"),),
                by_hand="an 18 or a 19 on a death save",
                **at_the_start,
            )
        ],
        20: [Numbers("Three Extra Attacks", attacks=4)],
    }
