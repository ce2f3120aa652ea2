"""The paladin, under the Oath of Devotion."""

from combat.rules.fifth.blocks.features import (
    Area,
    Body,
    Damage,
    End,
    Feature,
    Give,
    Heal,
    Lay,
    Save,
)
from combat.rules.fifth.blocks.modifiers import Modifier, When
from combat.rules.fifth.content.classes.parts import (
    ABLE,
    DEFENSE,
    EXTRA_ATTACK,
    IN_MELEE,
    Gains,
    Numbers,
    Outline,
    by_level,
    feature,
    free_spell,
    pool,
    rider,
    uses,
)

OUTLINE = Outline(
    icon="paladin",
    best=("str", "cha", "con", "wis", "dex", "int"),
    skills=("athletics", "insight", "persuasion", "religion"),
    weapons={"Longsword": 1, "Javelin": 6, "Dagger": 1},
    gear={"Holy Symbol": 1, "Priest’s Pack": 1},
    gp=9,
    armour={1: "Chain Mail", 6: "Splint Armor", 9: "Plate Armor"},
    shield=True,
    masteries={1: 2},
    spells={
        1: "Bless, Cure Wounds",
        2: "Divine Smite, Divine Favor",
        3: "Command, Protection from Evil and Good, Shield of Faith",
        4: "Heroism",
        5: "Lesser Restoration, Aid, Zone of Truth, Find Steed",
        7: "Shining Smite",
        9: "Revivify, Remove Curse, Beacon of Hope, Dispel Magic",
        11: "Magic Weapon",
        13: "Banishment, Freedom of Movement, Guardian of Faith",
        15: "Death Ward",
        17: "Greater Restoration, Raise Dead, Commune, Flame Strike",
        19: "Dispel Evil and Good",
    },
)

_HANDS, _CHANNEL, _AURA = "Lay On Hands", "Channel Divinity", "Aura of Protection"


def _aura(level: int) -> Feature:
    """It always has its own. Its allies have theirs once the aura is laid on the mat."""
    kept_off = [*["charmed"] * (level >= 7), *["frightened"] * (level >= 10)]
    modifiers = [Modifier(to="save", amount="(max(1,cha))")]
    modifiers += [Modifier(to="condition", change="immunity", of=kept_off)] * bool(kept_off)
    alone = ABLE.but(i_lack=(*ABLE.i_lack, _AURA))
    return feature(
        _AURA,
        "free",
        Lay(inside=Give(name=_AURA, modifiers=modifiers)),
        aim="area",
        area=Area(shape="emanation", feet=by_level(level, {6: "10", 18: "30"}), who="allies"),
        modifiers=[each.but(when=alone) for each in modifiers],
        by_hand="taking it off the mat while the paladin is incapacitated",
    )


def gains(level: int) -> Gains:
    touch = {"spends": _HANDS, "aim": "creature", "reach_ft": 5}
    cured = ("Blinded", "Charmed", "Deafened", "Frightened", "Paralyzed", "Stunned")
    sacred = Give(
        modifiers=(
            Modifier(to="attack", amount="(max(1,cha))", when=When(tags=("weapon", "melee"))),
        ),
        body=Body(light_ft=40),
        rounds=100,
    )
    abjured = Give(
        conditions=("Frightened",), rules=("action_or_bonus",), rounds=10, ends_on=("damaged",)
    )
    return {
        1: [
            pool(_HANDS, "(5*level)"),
            feature(_HANDS, "bonus", Heal(dice="spent"), any_price=True, **touch),
            feature(f"{_HANDS}: cure poison", "bonus", End(names=("Poisoned",)), price=5, **touch),
        ],
        2: [DEFENSE, Numbers("Paladin’s Smite"), free_spell("Divine Smite", uses())],
        3: [
            pool(_CHANNEL, by_level(level, {3: 2, 11: 3}), "one_short"),
            Numbers(_CHANNEL),
            feature("Divine Sense", "bonus", spends=_CHANNEL),
            feature(
                "Sacred Weapon",
                "free",
                sacred,
                spends=_CHANNEL,
                by_hand="making its damage radiant",
            ),
        ],
        5: [EXTRA_ATTACK, Numbers("Faithful Steed"), free_spell("Find Steed", uses())],
        6: [_aura(level)],
        7: [Numbers("Aura of Devotion")],
        9: [
            feature(
                "Abjure Foes",
                "action",
                Save(ability="wis", fail=(abjured,)),
                spends=_CHANNEL,
                aim="creature",
                range_ft=60,
                targets="(max(1,cha))",
                by_hand="that it cannot both move and act",
            )
        ],
        10: [Numbers("Aura of Courage")],
        11: [
            rider(
                "Radiant Strikes", Damage(dice="1d8", type="radiant"), cost="passive", when=IN_MELEE
            )
        ],
        14: [feature("Restoring Touch", "free", End(names=cured, one=True), price=5, **touch)],
        18: [Numbers("Aura Expansion")],
        20: [feature("Holy Nimbus", "bonus", limit=uses())],
    }
