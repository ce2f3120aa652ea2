"""The cleric, of the Life Domain."""

from combat.rules.fifth.blocks.features import Area, Damage, End, Feature, Give, Heal, Save, Share
from combat.rules.fifth.blocks.modifiers import Modifier, When
from combat.rules.fifth.content.classes.parts import (
    ONCE_A_TURN,
    WITH_A_WEAPON,
    Gains,
    Numbers,
    Outline,
    by_level,
    feature,
    pool,
    rider,
    trait,
    uses,
)

OUTLINE = Outline(
    icon="cleric",
    best=("wis", "con", "str", "dex", "cha", "int"),
    skills=("insight", "medicine", "persuasion", "religion"),
    weapons={"Mace": 1, "Dagger": 1},
    gear={"Holy Symbol": 1, "Priest’s Pack": 1},
    gp=7,
    armour={1: "Chain Mail"},
    shield=True,
    spells={
        1: "Sacred Flame, Guidance, Spare the Dying, "
        "Bless, Cure Wounds, Healing Word, Guiding Bolt",
        2: "Shield of Faith",
        3: "Command, Inflict Wounds, Spiritual Weapon, Aid, Lesser Restoration",
        4: "Light, Hold Person",
        5: "Spirit Guardians, Dispel Magic, Mass Healing Word, Revivify",
        6: "Beacon of Hope",
        7: "Banishment, Aura of Life, Death Ward",
        8: "Guardian of Faith",
        9: "Flame Strike, Insect Plague, Greater Restoration, Mass Cure Wounds",
        10: "Thaumaturgy, Raise Dead",
        11: "Heal",
        13: "Fire Storm",
        15: "Holy Aura",
        17: "Mass Heal",
        18: "Harm",
        19: "Blade Barrier",
        20: "Sunburst",
    },
)

_POOL = "Channel Divinity"
_KINDS = "Radiant", "Necrotic"


def _turn_undead(level: int) -> Feature:
    hurt = When(no_tag=("turn undead",))
    turned = Give(
        name="Turned",
        conditions=("Frightened", "Incapacitated"),
        grants=(feature("Turned", "passive", End(), triggers=("damaged",), when=hurt),),
        rounds=10,
    )
    seared = [Damage(dice="(max(1,wis))d8", type="radiant")] * (level >= 5)
    return feature(
        "Turn Undead",
        "action",
        Save(ability="wis", fail=(*seared, turned)),
        spends=_POOL,
        aim="area",
        area=Area(shape="emanation", feet="30", who="foes"),
        when=When(types=("undead",)),
        tags=("magic",),
        by_hand="their flight, and its end if the cleric is incapacitated",
    )


def gains(level: int) -> Gains:
    spark = f"{by_level(level, {2: 1, 7: 2, 13: 3, 18: 4})}d8+wis"
    aimed = {"spends": _POOL, "aim": "creature", "range_ft": 30, "tags": ("magic",)}
    harm = Save(ability="con", half=True, fail=(Damage(dice=spark, type="chosen"),))
    strike = Damage(dice=f"{by_level(level, {7: 1, 14: 2})}d8", type="radiant")
    return {
        1: [Numbers("Divine Order: Protector")],
        2: [
            pool(_POOL, by_level(level, {2: 2, 6: 3, 18: 4}), "one_short"),
            Numbers(_POOL),
            feature("Divine Spark: heal", "action", Heal(dice=spark), **aimed),
            feature("Divine Spark: harm", "action", harm, options=_KINDS, **aimed),
            _turn_undead(level),
        ],
        3: [
            trait("Disciple of Life", Modifier(to="healing", amount="2+slot", of=("spell",))),
            feature(
                "Preserve Life",
                "action",
                Share(hp="(5*level)", up_to_half=True),
                targets="12",
                **aimed,
            ),
        ],
        5: [Numbers("Sear Undead")],
        7: [
            rider(
                "Blessed Strikes: Divine Strike",
                strike,
                cost="passive",
                limit=ONCE_A_TURN,
                when=WITH_A_WEAPON.but(no_tag=("opportunity",)),
            )
        ],
        10: [feature("Divine Intervention", "action", limit=uses())],
        14: [Numbers("Improved Blessed Strikes")],
    }
