"""The druid, of the Circle of the Land. Its land is temperate."""

from combat.rules.fifth.blocks.features import Area, Body, Damage, End, Feature, Give, Heal, Save
from combat.rules.fifth.blocks.modifiers import Modifier, When
from combat.rules.fifth.content.classes.parts import (
    Gains,
    Numbers,
    Outline,
    by_level,
    feature,
    pool,
    recovery,
    regain,
    trait,
    uses,
)

OUTLINE = Outline(
    icon="elf",
    best=("wis", "con", "dex", "int", "cha", "str"),
    skills=("animal_handling", "medicine", "nature", "perception"),
    weapons={"Quarterstaff": 1, "Sickle": 1, "Dagger": 1},
    gear={"Herbalism Kit": 1, "Explorer’s Pack": 1},
    gp=9,
    armour={1: "Leather Armor", 3: "Studded Leather Armor"},
    shield=True,
    spells={
        1: "Produce Flame, Starry Wisp, Guidance, Speak with Animals, "
        "Cure Wounds, Healing Word, Entangle, Thunderwave",
        2: "Faerie Fire",
        3: "Moonbeam, Shocking Grasp, Sleep, Misty Step",
        4: "Shillelagh, Spike Growth",
        5: "Call Lightning, Conjure Animals, Lightning Bolt",
        6: "Dispel Magic",
        7: "Ice Storm, Freedom of Movement",
        8: "Polymorph",
        9: "Cone of Cold, Mass Cure Wounds, Tree Stride",
        10: "Druidcraft, Wall of Fire",
        11: "Sunbeam",
        13: "Fire Storm",
        15: "Sunburst",
        17: "Foresight",
        18: "Heal",
        19: "Greater Restoration",
        20: "Blight",
    },
)

_POOL = "Wild Shape"
_FORMS = {
    2: ("Wolf", "Rat", "Riding Horse", "Spider"),
    4: ("Black Bear", "Ape"),
    8: ("Brown Bear", "Giant Bat"),
}


_LARGE = "riding horse", "brown bear", "giant bat"
_TINY = "rat", "spider"  # a token shrinks by one size at most


def _wild_shape(level: int) -> Feature:
    shaped = Give(
        name="Wild Shape",
        form="chosen",
        rules=("no_spells",) * (level < 18),
        grants=(
            feature("Leave Wild Shape", "bonus", End()),
            feature("Wild Shape ends", "passive", End(), triggers=("incapacitated",)),
        ),
        rounds=600 * max(1, level // 2),
    )
    return feature(
        "Wild Shape",
        "bonus",
        End(names=("Wild Shape",)),
        shaped.but(when=When(no_tag=(*_LARGE, *_TINY))),
        shaped.but(when=When(any_tag=_LARGE), body=Body(grows=1)),
        shaped.but(when=When(any_tag=_TINY), body=Body(grows=-1)),
        Heal(dice="level", temporary=True),
        spends=_POOL,
        options=[name for known, names in _FORMS.items() if known <= level for name in names],
    )


def gains(level: int) -> Gains:
    aid = f"{by_level(level, {3: 2, 10: 3, 14: 4})}d6"
    bloom = Give(
        on="self",
        name="Land’s Aid",
        grants=(
            feature("Land’s Aid: heal", "free", End(), Heal(dice=aid), aim="creature", range_ft=70),
        ),
        until="this_turn",
    )
    return {
        1: [
            trait(
                "Primal Order: Magician",
                Modifier(to="check", amount="(max(1,wis))", of=("arcana", "nature")),
            )
        ],
        2: [
            pool(_POOL, by_level(level, {2: 2, 6: 3, 17: 4}), "one_short"),
            _wild_shape(level),
            feature("Wild Companion", "action", spends=_POOL),
        ],
        3: [
            feature(
                "Land’s Aid",
                "action",
                Save(ability="con", half=True, fail=(Damage(dice=aid, type="necrotic"),)),
                bloom,
                spends=_POOL,
                aim="area",
                range_ft=60,
                area=Area(shape="sphere", feet="10", who="foes"),
                tags=("magic",),
            )
        ],
        5: [
            feature("Wild Resurgence: a shape", "free", regain(_POOL), spends_slot=True),
            feature(
                "Wild Resurgence: a slot", "free", regain("slot 1"), spends=_POOL, limit=uses()
            ),
        ],
        6: [recovery("Natural Recovery", level).but(by_hand="its free spell")],
        7: [
            trait(
                "Elemental Fury: Potent Spellcasting",
                Modifier(to="damage", amount="wis", of=("cantrip",)),
            )
        ],
        10: [Numbers("Nature’s Ward", immune_to=("Poisoned",), resistances=("lightning",))],
        14: [feature("Nature’s Sanctuary", "action", spends=_POOL)],
    }
