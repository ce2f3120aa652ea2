"""Spells of 4th level."""

from combat.rules.fifth.content.spells.patterns import (
    GREAT_BEASTS,
    SHAPE_LEFT,
    STUDY,
    aura,
    charm,
    dominate,
    light,
    lingers,
    outline,
    saves_again,
    shapes,
    steer,
    unwilling,
    wall,
)
from combat.rules.fifth.content.spells.rows import (
    ANY_NUMBER,
    REPEATS,
    ROOTED,
    SHAKEN,
    SPELL_DC,
    WEAPON_DAMAGE,
    action,
    area,
    at,
    bonus,
    buff,
    change,
    chosen,
    damage,
    do,
    end,
    give,
    grant,
    half,
    heal,
    immune,
    lay,
    resists,
    row,
    save,
)
from combat.rules.fifth.content.spells.summons import INSECTS
from combat.sdk import Json

_STIRS = at(
    "turn_start", "Aura of Life", heal("1"), when={"my_health": "down", "i_lack": ("Dead",)}
)
_LOST = {"name": "Bewildered", "until": "this_turn"}
_CONFUSED = do(
    "roll",
    dice="1d10",
    outcomes=(
        {
            "up_to": 1,
            "text": "it runs in a random direction",
            "effects": (give(rules=("loses_action",), **_LOST),),
        },
        {
            "up_to": 6,
            "text": "it does nothing",
            "effects": (buff(ROOTED, rules=("loses_action",), **_LOST),),
        },
        {
            "up_to": 8,
            "text": "it attacks someone in reach at random",
            "effects": (buff(ROOTED, rules=("one_attack",), **_LOST),),
        },
        {"up_to": 10, "text": "it acts as it likes"},
    ),
)
_WORN_OUT = at("damaged", "Polymorph", end(), when={"my_health": "no_temporary_hp"})
_WITHER = damage("(8+up)d8", "necrotic")
_TERROR = damage("(4+up)d10", "psychic")
_FLAMES = damage("(5+up)d8", "fire")
_BITE = at(
    "turn_start",
    "Faithful Hound",
    steer(0, save("dex", damage("4d8", "force"), ignores_cover=True), upon="one_foe"),
)
_SLIP_AWAY = give(name="Disengaged", rules=("no_opportunity",), until="this_turn")


def _fire_shield(option: str, keeps_off: str, deals: str) -> Json:
    near = {"tags": ("melee",), "within_ft": 5}
    erupts = at("was_hit", "Fire Shield", damage("2d8", deals), aim="creature", when=near)
    return buff(resists(keeps_off), grants=(erupts,), body=light(20), when=chosen(option))


ROWS: dict[str, Json] = {
    "Aura of Life": aura(
        30, buff(resists("necrotic"), grants=(_STIRS,)), by_hand="that HP maximums cannot fall"
    ),
    "Banishment": row(
        save("cha", give("Incapacitated", name="Banished", body={"away": True})),
        targets="1+up",
        by_hand="one from another plane staying there",
    ),
    "Black Tentacles": area(
        "cube",
        20,
        lay(
            "appear enter turn_end",
            save("str", damage("3d6", "bludgeoning"), give("Restrained", escape=SPELL_DC)),
            cost=1,
            on_ground=True,
            look="dark",
        ),
    ),
    "Blight": row(
        half("con", _WITHER, when={"not_types": ("plant",)}),
        _WITHER | {"when": {"types": ("plant",)}},
    ),
    "Charm Monster": charm(targets="1+up"),
    "Compulsion": row(
        save("wis", give("Charmed", repeat=REPEATS)),
        targets=ANY_NUMBER,
        by_hand="where it must move",
    ),
    "Confusion": area(
        "sphere",
        "10+5*up",
        save(
            "wis",
            give(
                rules=("no_reactions", "loses_bonus"),
                grants=(at("turn_start", "Confusion", _CONFUSED),),
                repeat=REPEATS,
            ),
        ),
        by_hand="its random moves and attacks",
    ),
    "Conjure Minor Elementals": area(
        "emanation",
        15,
        lay(cost=1),
        buff(
            bonus("damage", "(2+up)d8", "attack", type="chosen", when={"within_ft": 15}), on="self"
        ),
        who="foes",
        options=("Fire", "Acid", "Cold", "Lightning"),
        by_hand="changing the kind of damage",
    ),
    "Conjure Woodland Beings": area(
        "emanation",
        10,
        lay("appear enter turn_end", half("wis", damage("(5+up)d8", "force")), look="thorns"),
        grant(action("Woodland Disengage", row(_SLIP_AWAY), "bonus")),
        who="foes",
    ),
    "Control Water": area(
        "cube",
        50,
        lay(
            "enter turn_end",
            half("str", damage("2d8", "bludgeoning")),
            look="ice",
            when=chosen("whirlpool"),
        ),
        lay(look="ice", when=chosen("another effect")),
        options=("Whirlpool", "Another effect"),
        by_hand="the pull, a larger area, and the other effects",
    ),
    "Death Ward": row(
        give(rules=("deathless",), grants=(at("falls", "Death Ward", heal("1"), end()),))
    ),
    "Dimension Door": row(
        do("teleport"),
        aim="place",
        tags=("remote",),
        by_hand="a companion, and the damage if there is no room",
    ),
    "Dominate Beast": dominate({5: 10, 6: 60, 7: 480}, "beast"),
    "Faithful Hound": area(
        "cube",
        15,
        lay(),
        grant(_BITE, action("Move Faithful Hound", row(steer(30), aim="place"))),
        who="foes",
        by_hand="its barking",
    ),
    "Fire Shield": row(
        _fire_shield("warm", "cold", "fire"),
        _fire_shield("chill", "fire", "cold"),
        options=("Warm", "Chill"),
    ),
    "Freedom of Movement": row(
        buff(
            immune("paralyzed", "restrained", when=chosen("magic")),
            grants=(
                action(
                    "Slip Free", row(end("Grappled"), do("gain", what="feet", amount=-5)), "free"
                ),
            ),
        ),
        targets="1+up",
        by_hand="difficult ground, slowing and swimming",
    ),
    "Giant Insect": row(*INSECTS, aim="place", options=("Spider", "Centipede", "Wasp")),
    "Greater Invisibility": row(give("Invisible")),
    "Guardian of Faith": area(
        "cube",
        30,
        lay(
            "enter turn_start",
            half("dex", damage("20", "radiant"), ignores_cover=True),
            look="holy",
        ),
        who="foes",
        by_hand="ending it after 60 damage",
    ),
    "Hallucinatory Terrain": outline("cube", 150, STUDY),
    "Ice Storm": area(
        "cylinder",
        20,
        lay(cost=1, on_ground=True, look="ice"),
        half("dex", damage("(2+up)d10", "bludgeoning"), damage("4d6", "cold")),
        height_ft=40,
        rounds=1,
    ),
    "Phantasmal Killer": row(
        half(
            "wis",
            _TERROR,
            buff(*SHAKEN, grants=(saves_again("Phantasmal Killer", "wis", _TERROR),)),
        )
    ),
    "Polymorph": row(
        *unwilling("wis", *shapes(GREAT_BEASTS, "no_spells", grants=(_WORN_OUT,))),
        options=tuple(GREAT_BEASTS),
        by_hand=SHAPE_LEFT,
    ),
    "Private Sanctum": outline("cube", 100, "what it keeps out, and another size"),
    "Resilient Sphere": row(
        *unwilling("dex", buff(change("damage_taken", "immunity"), change("speed", "halve"))),
        when={"max_size": "large"},
        by_hand="that nothing passes out of it",
    ),
    "Stoneskin": row(buff(resists(*WEAPON_DAMAGE))),
    "Vitriolic Sphere": area(
        "sphere",
        20,
        half("dex", damage("(10+2*up)d4", "acid"), lingers("Vitriolic Sphere", "5d4", "acid")),
    ),
    "Wall of Fire": wall(
        60,
        lay("enter turn_end", _FLAMES, blocks_sight=True, light="light", look="fire"),
        half("dex", _FLAMES),
        by_hand="the heat within 10 ft of one side",
    ),
}
