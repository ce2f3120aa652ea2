"""Shorthand for writing a spell's row. Each function gives the stored form of one block."""

from typing import Any

from combat.sdk import Json

MINUTE, HOUR = 10, 600
ELEMENTS = ("Acid", "Cold", "Fire", "Lightning")
WEAPON_DAMAGE = ("bludgeoning", "piercing", "slashing")
ABILITY_OPTIONS = ("Str", "Dex", "Con", "Int", "Wis", "Cha")
OTHERWORLDLY = ("celestial", "elemental", "fey", "fiend", "undead")
ANY_NUMBER = 60
# What ends a spell that hides or shelters its bearer.
HOSTILE_ACTS = ("attacks", "deals_damage", "casts")


def row(*effects: Json, **more: Any) -> Json:
    return {"effects": effects} | more


def area(shape: str, feet: int | str, *effects: Json, who: str = "all", **more: Any) -> Json:
    outline = {"shape": shape, "feet": feet, "who": who}
    outline |= {name: more.pop(name) for name in ("width_ft", "height_ft") if name in more}
    return row(*effects, aim="area", area=outline, **more)


def rider(*effects: Json, when: Json, **more: Any) -> Json:
    """It is offered on a hit."""
    return row(*effects, aim="creature", triggers=("hits",), when=when, **more)


def do(kind: str, **fields: object) -> Json:
    return {"do": kind} | fields


def attack(*hit: Json, **more: Any) -> Json:
    return do("attack", hit=hit, **more)


def save(ability: str, *fail: Json, **more: Any) -> Json:
    return do("save", ability=ability, fail=fail, **more)


def half(ability: str, *fail: Json, **more: Any) -> Json:
    """A save that halves the damage."""
    return save(ability, *fail, half=True, **more)


def damage(dice: str, kind: str | None = None, **more: Any) -> Json:
    return do("damage", dice=dice, type=kind, **more)


def heal(dice: str, **more: Any) -> Json:
    return do("heal", dice=dice, **more)


def give(*conditions: str, **more: Any) -> Json:
    return do("give", conditions=conditions, **more)


def buff(*modifiers: Json, **more: Any) -> Json:
    """For good or ill."""
    return give(modifiers=modifiers, **more)


def grant(*features: Json, **more: Any) -> Json:
    """To the caster."""
    return give(on="self", grants=features, **more)


def action(name: str, made: Json, cost: str = "action") -> Json:
    return made | {"name": name, "cost": cost}


def at(triggers: str, name: str, *effects: Json, **more: Any) -> Json:
    """A granted feature that goes off by itself."""
    return row(*effects, name=name, cost="passive", triggers=triggers.split(), **more)


def end(*names: str, **more: Any) -> Json:
    return do("end", names=names, **more)


def lay(moments: str = "", *effects: Json, **more: Any) -> Json:
    return do("lay", at=moments.split(), effects=effects, **more)


def chosen(option: str) -> Json:
    """For `when`."""
    return {"tags": (option,)}


def bonus(to: str, amount: int | str, *of: str, **more: Any) -> Json:
    return {"to": to, "amount": amount, "of": of} | more


def change(to: str, how: str, *of: str, **more: Any) -> Json:
    return {"to": to, "change": how, "of": of} | more


def advantage(to: str, *of: str, **more: Any) -> Json:
    return change(to, "advantage", *of, **more)


def disadvantage(to: str, *of: str, **more: Any) -> Json:
    return change(to, "disadvantage", *of, **more)


def resists(*kinds: str) -> Json:
    return change("damage_taken", "resistance", *kinds)


def immune(*conditions: str, **more: Any) -> Json:
    return change("condition", "immunity", *conditions, **more)


ROOTED = change("speed", "fail")
SHAKEN = disadvantage("attack"), disadvantage("check")
REPEATS = ("turn_end",)
SPELL_DC = "8+mod+pb"
