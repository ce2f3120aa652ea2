"""Spells of 1st level."""

from combat.rules.fifth.content.spells.patterns import (
    BY_WEAPON,
    DAMAGED,
    STUDY,
    charm,
    light,
    longer,
    movable,
    outline,
    quarry,
)
from combat.rules.fifth.content.spells.rows import (
    ABILITY_OPTIONS,
    HOSTILE_ACTS,
    OTHERWORLDLY,
    REPEATS,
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
    rider,
    row,
    save,
)
from combat.sdk import Json

_MELEE_HIT = {"tags": ("melee",), "any_tag": BY_WEAPON}
_IDLE = {"rules": ("stays", "loses_action", "loses_bonus"), "until": "turn_end"}
_WARDED = {"types": ("aberration", *OTHERWORLDLY)}


def _commanded(word: str, *modifiers: Json, **more: object) -> Json:
    fields = {"until": "turn_end"} | more
    return buff(*modifiers, name=f"Command: {word}", when=chosen(word), **fields)


_ASLEEP = save("wis", give("Unconscious", ends_on=DAMAGED), end(), success=(end(),))
_LAUGHS = save("wis", success=(end(),), advantage={})
_VINES = at("turn_start", "Ensnaring Strike", damage("(1+up)d6", "piercing"))
_BURNS = at(
    "turn_start", "Searing Smite", damage("(1+up)d6", "fire"), save("con", success=(end(),))
)
_WARD = at(
    "targeted", "Sanctuary", save("wis", do("counter")), aim="creature", when=chosen("harmful")
)
_BERRY = row(heal("1"), do("tick", reaches=10, effects=(end(),)), aim="creature", reach_ft=5)
_DASH = do("gain", what="dash")

ROWS: dict[str, Json] = {
    "Alarm": outline("cube", 20, "raising the alarm"),
    "Animal Friendship": row(
        save("wis", give("Charmed", ends_on=DAMAGED)), targets="1+up", when={"types": ("beast",)}
    ),
    "Bane": row(save("cha", buff(bonus("attack", "-1d4"), bonus("save", "-1d4"))), targets="3+up"),
    "Bless": row(buff(bonus("attack", "1d4"), bonus("save", "1d4")), targets="3+up"),
    "Burning Hands": area("cone", 15, half("dex", damage("(3+up)d6", "fire"))),
    "Charm Person": charm(targets="1+up", when={"types": ("humanoid",)}),
    "Chromatic Orb": row(
        attack(damage("(3+up)d8", "chosen")),
        options=("Fire", "Acid", "Cold", "Lightning", "Poison", "Thunder"),
        by_hand="its leap, when two dice match",
    ),
    "Color Spray": area("cone", 15, save("con", give("Blinded", until="source_turn_end"))),
    "Command": row(
        save(
            "wis",
            _commanded("halt", **_IDLE),
            _commanded("grovel", grants=(at("turn_start", "Command", give("Prone")),), **_IDLE),
            _commanded("drop", **_IDLE),
            _commanded("approach"),
            _commanded("flee"),
        ),
        targets="1+up",
        options=("Halt", "Grovel", "Drop", "Approach", "Flee"),
        by_hand="where it goes, and what it drops",
    ),
    "Create or Destroy Water": area(
        "cube",
        "30+5*up",
        do("dispel", level=9, looks=("fire",), when=chosen("rain")),
        do("dispel", level=9, looks=("fog",), when=chosen("destroy fog")),
        options=("Rain", "Destroy fog"),
        by_hand="the water itself",
    ),
    "Cure Wounds": row(heal("(2+2*up)d8+mod")),
    "Dissonant Whispers": row(
        half("wis", damage("(3+up)d6", "psychic")), by_hand="its flight, on a failure"
    ),
    "Divine Favor": row(buff(bonus("damage", "1d4", "weapon", type="radiant"))),
    "Divine Smite": rider(
        damage("(2+up)d8", "radiant"),
        damage("1d8", "radiant", when={"types": ("fiend", "undead")}),
        when=_MELEE_HIT,
    ),
    "Ensnaring Strike": rider(
        save(
            "str",
            give("Restrained", grants=(_VINES,), escape=SPELL_DC),
            advantage={"unless": {"max_size": "medium"}},
        ),
        when=chosen("weapon"),
    ),
    "Entangle": area(
        "cube",
        20,
        lay(cost=1, on_ground=True, look="thorns"),
        save("str", give("Restrained", escape=SPELL_DC)),
        who="others",
    ),
    "Expeditious Retreat": row(_DASH, grant(action("Expeditious Dash", row(_DASH), "bonus"))),
    "Faerie Fire": area(
        "cube",
        20,
        save("dex", buff(advantage("attacked"), rules=("revealed",), body=light(10, dim=True))),
    ),
    "False Life": row(heal("2d4+(4+5*up)", temporary=True)),
    "Feather Fall": row(
        give(rules=("soft_landing",)),
        targets=5,
        triggers=("plummets",),
        when={"seen": True, "lacks": ("Feather Fall",)},
    ),
    "Find Familiar": row(
        do("summon", name="chosen"),
        aim="place",
        options=(
            "Owl",
            "Bat",
            "Cat",
            "Frog",
            "Hawk",
            "Lizard",
            "Octopus",
            "Rat",
            "Raven",
            "Spider",
            "Weasel",
        ),
        by_hand="its bond with you, and dismissing it",
    ),
    "Fog Cloud": area("sphere", "20+20*up", lay(blocks_sight=True, look="fog")),
    "Goodberry": row(grant(action("Eat a Goodberry", _BERRY, "bonus"))),
    "Grease": area(
        "cube",
        10,
        lay(
            "appear enter turn_end",
            save("dex", give("Prone"), ignores_cover=True),
            cost=1,
            on_ground=True,
            look="ice",
        ),
    ),
    "Guiding Bolt": row(
        attack(
            damage("(4+up)d6", "radiant"),
            buff(advantage("attacked", once=True), until="source_turn_end"),
        )
    ),
    "Healing Word": row(heal("(2+2*up)d4+mod")),
    "Hellish Rebuke": row(
        half("dex", damage("(2+up)d10", "fire")),
        triggers=DAMAGED,
        when={"seen": True, "ally": False},
    ),
    "Heroism": row(
        buff(
            immune("frightened"), grants=(at("turn_start", "Heroism", heal("mod", temporary=True)),)
        ),
        end("Frightened"),
        targets="1+up",
    ),
    "Hex": quarry(
        "Hex",
        "Hexed",
        "necrotic",
        disadvantage("check", "chosen"),
        options=ABILITY_OPTIONS,
        longer=longer({2: 240, 3: 480, 5: 1440}),
    ),
    "Hideous Laughter": row(
        save(
            "wis",
            give(
                "Incapacitated",
                "Prone",
                repeat=REPEATS,
                grants=(at("damaged", "Hideous Laughter", _LAUGHS),),
            ),
        ),
        targets="1+up",
    ),
    "Hunter’s Mark": quarry("Hunter’s Mark", "Marked", "force", longer=longer({3: 480, 5: 1440})),
    "Ice Knife": row(
        attack(damage("1d10", "piercing")),
        do("around", feet=5, who="all", effects=(save("dex", damage("(2+up)d6", "cold")),)),
    ),
    "Inflict Wounds": row(half("con", damage("(2+up)d10", "necrotic"))),
    "Longstrider": row(buff(bonus("speed", 10)), targets="1+up"),
    "Mage Armor": row(buff(change("ac", "at_least", amount="13+own_dex"))),
    "Magic Missile": row(damage("1d4+1", "force"), targets="3+up", repeats=True),
    "Protection from Evil and Good": row(
        buff(
            disadvantage("attacked", when=_WARDED),
            immune("charmed", "frightened", when=_WARDED),
            advantage("save", "charmed", "frightened", when=_WARDED),
        )
    ),
    "Purify Food and Drink": area("sphere", 5),
    "Ray of Sickness": row(
        attack(damage("(2+up)d8", "poison"), give("Poisoned", until="source_turn_end"))
    ),
    "Sanctuary": row(give(grants=(_WARD,), ends_on=HOSTILE_ACTS)),
    "Searing Smite": rider(damage("(1+up)d6", "fire"), give(grants=(_BURNS,)), when=_MELEE_HIT),
    "Shield": row(
        buff(
            bonus("ac", 5), change("damage_taken", "immunity", "magic missile"), until="turn_start"
        ),
        triggers=("hit", "targeted"),
        when={"any_tag": ("hit", "magic missile"), "i_lack": ("Shield",)},
    ),
    "Shield of Faith": row(buff(bonus("ac", 2))),
    "Silent Image": outline("cube", 15, STUDY, movable("Silent Image", 120)),
    "Sleep": area(
        "sphere",
        5,
        save(
            "wis",
            give(
                "Incapacitated",
                ends_on=DAMAGED,
                grants=(at("turn_end", "Sleep", _ASLEEP, tags=("unconscious",)),),
            ),
        ),
        who="foes",
        when={"unless": {"immune_to": ("Exhaustion",)}},
        by_hand="shaking it awake, and those who never sleep",
    ),
    "Thunderwave": area(
        "cube", 15, half("con", damage("(2+up)d8", "thunder"), do("push", feet=10))
    ),
}
