"""Spells of 2nd level."""

from combat.rules.fifth.content.spells.patterns import (
    BY_WEAPON,
    DAMAGED,
    IN_A_FIGHT,
    TRICKED_BY_SIGHT,
    aura,
    floating,
    light,
    lingers,
    movable,
    unwilling,
)
from combat.rules.fifth.content.spells.rows import (
    ANY_NUMBER,
    HOSTILE_ACTS,
    REPEATS,
    SHAKEN,
    SPELL_DC,
    action,
    advantage,
    area,
    at,
    attack,
    bonus,
    buff,
    change,
    chosen,
    damage,
    disadvantage,
    do,
    end,
    give,
    grant,
    half,
    heal,
    immune,
    lay,
    resists,
    rider,
    row,
    save,
)
from combat.rules.fifth.content.spells.summons import STEEDS
from combat.sdk import Json

_STRONG = {"either": ({"tags": ("str",)}, {"tags": ("melee", "weapon"), "no_tag": ("dex",)})}
_WEAKENED = (
    disadvantage("attack", when=_STRONG),
    disadvantage("save", "str"),
    disadvantage("check", "str"),
    bonus("damage", "-1d8"),
)
_CLAWS = row(attack(damage("1d6+mod", "slashing")), aim="creature", reach_ft=5, tags=("unarmed",))
_BREATH = area("cone", 15, half("dex", damage("(3+up)d6", "chosen")), options=("chosen",))
_BLADE = row(attack(damage("(3+up)d6+mod", "fire")), aim="creature", reach_ft=5)
_SCORCH = half("dex", damage("(2+up)d6", "fire"), ignores_cover=True)
_GUST = save("str", do("push", feet=15))
_HEAT = (
    damage("(2+up)d8", "fire"),
    save("con", buff(*SHAKEN, name="Heated", until="source_turn_start")),
)
_PROBE = row(save("wis", success=(end("Concentrating", on="self"),)), aim="creature", range_ft=30)
_DUPLICATE = do(
    "roll",
    dice="(3-ticks)d6kh1",
    outcomes=(
        {"up_to": 2, "text": "no duplicate is hit"},
        {
            "up_to": 6,
            "text": "a duplicate is hit",
            "effects": (do("counter"), do("tick", of="duplicates", reaches=3, effects=(end(),))),
        },
    ),
)
_PHANTASM = row(
    damage("2d8", "psychic"),
    aim="creature",
    when={"has_mine": ("Phantasmal Force",)},
    limit={"back": "turn"},
)
_STUDY = action("Study the Phantasm", row(do("check", of=("investigation",), success=(end(),))))
_PLUS = "min(3,1+slot/3)"


def _resized(option: str, grows: int, edge: str, dice: str) -> Json:
    modifiers = (
        change("check", edge, "str"),
        change("save", edge, "str"),
        bonus("damage", dice, *BY_WEAPON),
    )
    return buff(*modifiers, name=f"{option.title()}d", body={"grows": grows}, when=chosen(option))


ROWS: dict[str, Json] = {
    "Acid Arrow": row(
        attack(damage("(4+up)d4", "acid"), lingers("Acid Arrow", "(2+up)d4", "acid"), half=True)
    ),
    "Aid": row(give(max_hp="5+5*up"), targets=3),
    "Alter Self": row(
        grant(action("Natural Weapons", _CLAWS, "attack"), when=chosen("natural weapons")),
        give(body={"gait": "swim"}, when=chosen("aquatic")),
        give(when=chosen("appearance")),
        options=("Natural weapons", "Aquatic", "Appearance"),
        by_hand="changing the choice",
    ),
    "Animal Messenger": row(
        save("cha", give()),
        when={"types": ("beast",), "max_size": "tiny"},
        by_hand="the errand, and its challenge",
    ),
    "Barkskin": row(buff(change("ac", "at_least", amount=17))),
    "Blindness/Deafness": row(
        save(
            "con",
            give("Blinded", repeat=REPEATS, when=chosen("blindness")),
            give("Deafened", repeat=REPEATS, when=chosen("deafness")),
        ),
        targets="1+up",
        options=("Blindness", "Deafness"),
    ),
    "Blur": row(buff(disadvantage("attacked", when=TRICKED_BY_SIGHT))),
    "Calm Emotions": area(
        "sphere",
        20,
        *unwilling("cha", buff(immune("charmed", "frightened")), end("Charmed", "Frightened")),
        when={"types": ("humanoid",)},
        by_hand="indifference, and what comes back afterwards",
    ),
    "Continual Flame": row(give(body=light(40))),
    "Darkness": area(
        "sphere", 15, lay(light="darkness", look="dark"), by_hand="the lights that it dispels"
    ),
    "Darkvision": row(give(body={"darkvision_ft": 150})),
    "Detect Thoughts": row(grant(action("Probe Thoughts", _PROBE)), by_hand="what you learn"),
    "Dragon’s Breath": row(
        give(grants=(action("Exhale", _BREATH),)),
        options=("Fire", "Acid", "Cold", "Lightning", "Poison"),
    ),
    "Enhance Ability": row(
        buff(advantage("check", "chosen")),
        targets="1+up",
        options=("Str", "Dex", "Int", "Wis", "Cha"),
    ),
    "Enlarge/Reduce": row(
        *unwilling(
            "con",
            _resized("enlarge", 1, "advantage", "1d4"),
            _resized("reduce", -1, "disadvantage", "-1d4"),
        ),
        options=("Enlarge", "Reduce"),
    ),
    "Enthrall": row(
        save("wis", buff(bonus("check", -10, "perception"))),
        targets=ANY_NUMBER,
        when={"unless": IN_A_FIGHT},
    ),
    "Find Steed": row(
        *STEEDS,
        aim="place",
        options=("Celestial", "Fey", "Fiend"),
        by_hand="its life bond, its flight from 4th level, and an earlier steed",
    ),
    "Flame Blade": row(grant(action("Flame Blade Strike", _BLADE), body=light(20))),
    "Flaming Sphere": area(
        "cube",
        15,
        lay("turn_end", _SCORCH, light="light", on_ground=True, look="fire"),
        movable("Flaming Sphere", 30, "bonus", _SCORCH),
    ),
    "Gust of Wind": area(
        "line",
        60,
        do("dispel", level=9, looks=("fog",)),
        lay("appear turn_end", _GUST),
        grant(
            action(
                "Turn Gust of Wind", area("line", 60, lay("turn_end", _GUST), width_ft=10), "bonus"
            )
        ),
        width_ft=10,
        by_hand="the cost of walking against it",
    ),
    "Heat Metal": row(
        *_HEAT,
        grant(action("Heat Metal Again", row(*_HEAT, aim="creature", range_ft=60), "bonus")),
        by_hand="dropping the object",
    ),
    "Hold Person": row(
        save("wis", give("Paralyzed", repeat=REPEATS)),
        targets="1+up",
        when={"types": ("humanoid",)},
    ),
    "Invisibility": row(give("Invisible", ends_on=HOSTILE_ACTS), targets="1+up"),
    "Lesser Restoration": row(
        end("Paralyzed", "Blinded", "Poisoned", "Deafened", one=True, when=chosen("the worst")),
        end("chosen"),
        options=("The worst", "Blinded", "Deafened", "Paralyzed", "Poisoned"),
    ),
    "Levitate": row(
        *unwilling(
            "con", give(body={"gait": "fly", "speed_ft": 0, "lift_ft": 20}, rules=("soft_landing",))
        ),
        by_hand="raising and lowering it later",
    ),
    "Magic Weapon": row(
        buff(bonus("attack", _PLUS, "weapon"), bonus("damage", _PLUS, "weapon"), single=True),
        by_hand="that it is one weapon",
    ),
    "Mind Spike": row(
        half("wis", damage("(3+up)d8", "psychic"), give()), by_hand="knowing where it is"
    ),
    "Mirror Image": row(
        grant(
            at("hit", "Mirror Image", _DUPLICATE, when=TRICKED_BY_SIGHT | {"lacks": ("Blinded",)})
        )
    ),
    "Misty Step": row(do("teleport"), aim="place", range_ft=30),
    "Moonbeam": area(
        "cylinder",
        5,
        lay("appear enter turn_end", half("con", damage("(2+up)d10", "radiant")), look="holy"),
        movable("Moonbeam", 60),
        height_ft=40,
    ),
    "Pass without Trace": aura(30, buff(bonus("check", 10, "stealth"))),
    "Phantasmal Force": row(
        save(
            "int",
            give(grants=(_STUDY,)),
            grant(action("Phantasm Strikes", _PHANTASM, "free"), name="Phantasm"),
        ),
        by_hand="the phantasm, and whether it is near enough to harm",
    ),
    "Prayer of Healing": row(
        heal("(2+up)d8"), targets=5, by_hand="the short rest, and once a day each"
    ),
    "Protection from Poison": row(
        end("Poisoned"), buff(advantage("save", "poisoned"), resists("poison"))
    ),
    "Ray of Enfeeblement": row(
        save(
            "con",
            buff(*_WEAKENED, repeat=REPEATS),
            success=(buff(disadvantage("attack", once=True), until="source_turn_start"),),
        )
    ),
    "Scorching Ray": row(attack(damage("2d6", "fire")), targets="3+up", repeats=True),
    "See Invisibility": row(give(body={"sees_invisible": True})),
    "Shatter": area(
        "sphere",
        10,
        half("con", damage("(3+up)d8", "thunder"), disadvantage={"types": ("construct",)}),
    ),
    "Shining Smite": rider(
        damage("(2+up)d6", "radiant"),
        buff(advantage("attacked"), rules=("revealed",), body=light(5)),
        when={"tags": ("melee",), "any_tag": BY_WEAPON},
    ),
    "Silence": area(
        "sphere",
        20,
        lay(
            inside=give(
                "Deafened",
                name="Silenced",
                rules=("silenced",),
                modifiers=(change("damage_taken", "immunity", "thunder"),),
            )
        ),
    ),
    "Spider Climb": row(give(body={"gait": "climb"}), targets="1+up"),
    "Spike Growth": area(
        "sphere",
        20,
        lay(
            "enter",
            damage("2d4", "piercing"),
            each_step=True,
            cost=1,
            on_ground=True,
            look="thorns",
        ),
        by_hand="noticing it",
    ),
    "Spiritual Weapon": floating(
        "Spiritual Weapon Strike", 20, attack(damage("(1+up)d8+mod", "force"))
    ),
    "Suggestion": row(save("wis", give("Charmed", ends_on=DAMAGED)), by_hand="the suggestion"),
    "Warding Bond": row(
        buff(
            bonus("ac", 1),
            bonus("save", 1),
            resists(),
            grants=(at("damaged", "Warding Bond", damage("damage", on="source")),),
            single=True,
        ),
        by_hand="ending it past 60 ft, or when you fall",
    ),
    "Web": area(
        "cube",
        20,
        lay(
            "enter turn_start",
            save(
                "dex",
                give("Restrained", until="leaving", escape=SPELL_DC),
                ignores_cover=True,
                when={"lacks": ("Restrained",)},
            ),
            cost=1,
            look="web",
        ),
        by_hand="anchoring it, and burning it",
    ),
    "Zone of Truth": area(
        "sphere",
        15,
        lay(
            "enter turn_start",
            save("cha", give(name="Truthful", until="leaving"), when={"lacks": ("Truthful",)}),
            look="holy",
        ),
    ),
}
