"""Cantrips."""

from combat.rules.fifth.content.spells.patterns import STUDY, light, movable, outline
from combat.rules.fifth.content.spells.rows import (
    ELEMENTS,
    action,
    advantage,
    area,
    attack,
    bonus,
    buff,
    chosen,
    damage,
    disadvantage,
    do,
    give,
    grant,
    lay,
    row,
    save,
)
from combat.sdk import Json

_SKILLS = (
    "Perception",
    "Acrobatics",
    "Arcana",
    "Athletics",
    "Deception",
    "History",
    "Insight",
    "Intimidation",
    "Investigation",
    "Medicine",
    "Nature",
    "Performance",
    "Persuasion",
    "Religion",
    "Stealth",
    "Survival",
)
_LONG_SKILLS = {"Animal Handling": "animal_handling", "Sleight of Hand": "sleight_of_hand"}
_STAFF = {1: "1d8", 2: "1d10", 3: "1d12", 4: "2d6"}


def _shillelagh(dice: str) -> Json:
    strike = row(
        attack(damage(f"{dice}+mod", "chosen")),
        aim="creature",
        reach_ft=5,
        tags=("weapon",),
        options=("Force", "Bludgeoning"),
    )
    return grant(action("Shillelagh Strike", strike, "attack"))


_RADIANCE = damage("(tier-1)d6", "radiant")

ROWS: dict[str, Json] = {
    "Acid Splash": area("sphere", 5, save("dex", damage("(tier)d6", "acid"))),
    "Chill Touch": row(
        attack(
            damage("(tier)d10", "necrotic"), give(rules=("no_healing",), until="source_turn_end")
        )
    ),
    "Dancing Lights": area(
        "sphere",
        10,
        lay(light="light"),
        movable("Dancing Lights", 60, "bonus"),
        by_hand="keeping the lights apart",
    ),
    "Druidcraft": area("cube", 5),
    "Eldritch Blast": row(attack(damage("1d10", "force")), targets="tier", repeats=True),
    "Elementalism": area("cube", 5),
    "Fire Bolt": row(attack(damage("(tier)d10", "fire"))),
    "Guidance": row(
        buff(bonus("check", "1d4", "chosen"), when={"no_tag": tuple(_LONG_SKILLS)}),
        *(
            buff(bonus("check", "1d4", tag), when=chosen(name))
            for name, tag in _LONG_SKILLS.items()
        ),
        options=(*_SKILLS, *_LONG_SKILLS),
    ),
    "Light": row(give(body=light(40), single=True)),
    "Minor Illusion": outline("cube", 5, STUDY),
    "Poison Spray": row(attack(damage("(tier)d12", "poison"))),
    "Produce Flame": row(
        grant(
            action(
                "Hurl Flame", row(attack(damage("(tier)d8", "fire")), aim="creature", range_ft=60)
            ),
            body=light(40),
        )
    ),
    "Ray of Frost": row(
        attack(damage("(tier)d8", "cold"), buff(bonus("speed", -10), until="source_turn_start"))
    ),
    "Resistance": row(
        buff(bonus("damage_taken", "-1d4", "chosen")),
        options=(
            "Slashing",
            "Piercing",
            "Bludgeoning",
            *ELEMENTS,
            "Necrotic",
            "Poison",
            "Radiant",
            "Thunder",
        ),
        by_hand="only once a turn",
    ),
    "Sacred Flame": row(save("dex", damage("(tier)d8", "radiant"), ignores_cover=True)),
    "Shillelagh": row(
        do(
            "roll",
            dice="tier",
            outcomes=[
                {"up_to": tier, "effects": (_shillelagh(dice),)} for tier, dice in _STAFF.items()
            ],
        )
    ),
    "Shocking Grasp": row(
        attack(
            damage("(tier)d8", "lightning"),
            give(rules=("no_opportunity_attacks",), until="turn_start"),
        )
    ),
    "Sorcerous Burst": row(
        attack(damage("(tier)d8!", "chosen")),
        options=("Fire", "Acid", "Cold", "Lightning", "Poison", "Psychic", "Thunder"),
        by_hand="the limit on extra dice",
    ),
    "Spare the Dying": row(
        do("fate", becomes="stable"),
        when={"health": "down", "lacks": ("Dead",)},
        range_doubles=True,
    ),
    "Starry Wisp": row(
        attack(
            damage("(tier)d8", "radiant"),
            give(rules=("revealed",), body=light(10, dim=True), until="source_turn_end"),
        )
    ),
    "Thaumaturgy": row(
        buff(advantage("check", "intimidation"), on="self", when=chosen("booming voice")),
        aim="self",
        range_ft=None,
        options=("Booming voice", "Another wonder"),
        by_hand="the other wonders",
    ),
    "True Strike": row(
        do("wield", type="radiant", hit=(_RADIANCE,), when=chosen("as radiant")),
        do("wield", hit=(_RADIANCE,), when=chosen("as the weapon")),
        aim="creature",
        options=("As radiant", "As the weapon"),
    ),
    "Vicious Mockery": row(
        save(
            "wis",
            damage("(tier)d6", "psychic"),
            buff(disadvantage("attack", once=True), until="turn_end"),
        )
    ),
}
