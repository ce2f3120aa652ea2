"""The demo encounter. Its heroes go to the first players who join."""

from combat.sdk import Draft, Json
from combat.sdk.demo import Configure, Reorder, StartCombat, build_chapel, hero, monster
from combat.sdk.turns import current_fight


def _piece(name: str, adds: str, **amounts: int) -> Json:
    effects = [{"adds": adds, "type": kind, "amount": amount} for kind, amount in amounts.items()]
    return {"name": name, "effects": effects}


_TONIC: Json = {"name": "Tonic", "heals": "2d6+10", "count": 2}
_SHIELD_BEARER: Json = {
    **{"level": 4, "class": "shield-bearer", "mana": 20, "damage": "2d6+18", "shield": True},
    "equipment": [
        _piece("Ferry sword", "damage", physical=5),
        _piece("Iron gauntlets", "damage", physical=3),
        _piece("Scale coat", "defence", physical=9, magus=5),
    ],
    "skills": [
        {"name": "Cleave", "damage": "3d6+24", "mana": 8},
        {"name": "Falling Star", "damage": "4d6+40", "mana": 12, "one_turn": True, "safe": True},
    ],
    "seen": ["Bash"],
    "items": [_TONIC],
    "stones": ["health", "health", "rez"],
}
_KNIFE_THROWER: Json = {
    **{"level": 4, "class": "knife-thrower", "role": "missile", "mana": 15},
    **{"damage": "2d4+15", "reach": 5},
    "equipment": [
        _piece("Adder knives", "damage", physical=2, poison=4),
        _piece("Oilskin cloak", "defence", physical=3, poison=6),
    ],
    "skills": [{"name": "Fan of Knives", "damage": "2d6+16", "mana": 5, "reach": 5, "radius": 1}],
    "items": [{"name": "Fire flask", "damage": "3d6+18", "damage_type": "magus", "reach": 4}],
    "stones": ["health", "mana", "rez"],
}
_MAGUS: Json = {
    **{"level": 4, "class": "lamplighter", "role": "magus", "mana": 90},
    **{"damage": "1d6+8", "damage_type": "magus", "reach": 4},
    "equipment": [
        _piece("Lantern staff", "damage", magus=6),
        _piece("Warded robe", "defence", physical=2, magus=8),
    ],
    "spells": [
        {"spell": "fire", "tier": 2, "power": "4d6+28", "mana": 18},
        {"spell": "thunder", "tier": 3, "power": "5d6+32", "mana": 40, "radius": 1},
        {"spell": "blizzard", "power": "2d6+20", "mana": 8},
        {"spell": "cure", "tier": 2, "power": "4d6+20", "mana": 15},
    ],
    "items": [{"name": "Ether", "restores": 30, "one_turn": True}],
    "stones": ["mana", "mana", "rez"],
}
_SQUIRE: Json = {
    **{"class": "squire", "damage": "1d4+4"},
    "equipment": [_piece("Padded cap", "defence", physical=1)],
    "items": [_TONIC | {"count": 1}],
    "stones": ["health"],
}
_KNIGHT: Json = {
    **{"level": 5, "mana": 30, "damage": "2d8+10"},
    "defences": {"physical": 6, "magus": 2, "poison": "immune"},
    "skills": [{"name": "Bash", "damage": "2d6+12", "mana": 10, "radius": 2}],
}
_HAG: Json = {
    **{"level": 4, "role": "magus", "mana": 45},
    **{"damage": "2d4+7", "damage_type": "poison", "reach": 4},
    "defences": {"physical": 1, "magus": 12},
    "spells": [{"spell": "water", "tier": 2, "power": "4d6+8", "mana": 15}],
}
_IMP: Json = {"damage": "1d4+1"}
_BELL: Json = {
    **{"name": "Toll the bell", "damage": "2d6+12", "damage_type": "sound", "reach": 8},
    "note": "No armour keeps out the chapel bell.",
}

# The monsters share the party's health pool. Isaura starts one move from the knight, and Pip
# near enough to her for its Bash to pass over him.
_FIGHTERS = (
    hero("Isaura", (11, 7), icon="swordswoman", hp=120, sheet=_SHIELD_BEARER),
    hero("Wren", (11, 5), icon="rogue", hp=80, sheet=_KNIFE_THROWER),
    hero("Oriel", (10, 8), icon="wizard", hp=60, sheet=_MAGUS),
    monster("Drowned Knight", (15, 7), icon="warlord", hp=190, sheet=_KNIGHT),
    monster("Marsh Hag", (16, 5), icon="witch", hp=102, sheet=_HAG),
    hero("Pip", (13, 9), icon="farmer", hp=24, sheet=_SQUIRE),
    monster("Bog Imp", (16, 10), icon="imp", hp=22, sheet=_IMP),
)
_ORDER = ("Isaura", "Drowned Knight", "Wren", "Oriel", "Marsh Hag", "Pip", "Bog Imp")
_THINGS_TO_TRY = (
    "Things to try: have Isaura target the knight, and plan “move up, attack, if attacked dodge”. "
    "Its Bash spares Pip, who has the imp to fight. The hag shrugs off magic, but not knives."
)


def set_up(draft: Draft) -> None:
    fighters = (each.but(initiative=len(_ORDER) - _ORDER.index(each.name)) for each in _FIGHTERS)
    build_chapel(draft, Configure(settings={"specials": [_BELL]}), *fighters, StartCombat())
    slots = {draft.token(slot.token).name: slot.id for slot in current_fight(draft).slots}
    Reorder(slot=slots["Wren"], before=slots["Pip"]).perform(draft)  # her second slot
    draft.tell(_THINGS_TO_TRY, kind="notice")
