"""What a feature of one's own starts from. A field that is None is asked for."""

from combat.sdk import Json


def _pattern(name: str, about: str, **feature: object) -> Json:
    return {"name": name, "about": about, "feature": {"name": None, **feature, "text": None}}


def _damage(dice: str, kind: str | None) -> Json:
    return {"do": "damage", "dice": dice, "type": kind}


def _attack(dice: str, kind: str) -> list[Json]:
    return [{"do": "attack", "bonus": None, "hit": [_damage(dice, kind)]}]


def _save(ability: str, fail: Json, **more: object) -> list[Json]:
    return [{"do": "save", "ability": ability, "dc": None, "fail": [fail], **more}]


_WEAPON = {"cost": "attack", "aim": "creature", "tags": ["weapon"]}
PATTERNS = (
    _pattern(
        "Melee attack",
        "Type its bonus to hit and its damage",
        **_WEAPON,
        ability="str",
        reach_ft=5,
        effects=_attack("1d8+mod", "slashing"),
    ),
    _pattern(
        "Ranged attack",
        "Type its bonus to hit, its damage and both ranges",
        **_WEAPON,
        ability="dex",
        range_ft=80,
        long_ft=320,
        effects=_attack("1d6+mod", "piercing"),
    ),
    _pattern(
        "Spell attack",
        "A spell that rolls to hit",
        level=1,
        aim="creature",
        range_ft=60,
        effects=_attack("(2+up)d8", "force"),
    ),
    _pattern(
        "Area",
        "All within it save, for half damage",
        level=None,
        aim="area",
        range_ft=None,
        area={"shape": "cone", "feet": "15"},
        effects=_save("dex", _damage("3d6", "fire"), half=True),
    ),
    _pattern(
        "Condition",
        "One creature saves, and again as each of its turns ends",
        level=None,
        aim="creature",
        range_ft=30,
        effects=_save("wis", {"do": "give", "conditions": ["Frightened"], "repeat": ["turn_end"]}),
    ),
    _pattern(
        "Healing",
        "A creature within reach regains HP",
        level=None,
        aim="creature",
        reach_ft=5,
        effects=[{"do": "heal", "dice": "2d4+2"}],
    ),
    _pattern(
        "Extra damage",
        "Offered on a hit, once a turn",
        cost="free",
        aim="creature",
        triggers=["hits"],
        limit={"most": "1", "back": "turn"},
        effects=[_damage("1d6", None)],
    ),
    _pattern(
        "Standing bonus",
        "To AC, saves, attacks or anything else",
        cost="passive",
        modifiers=[{"to": "ac", "amount": "1"}],
    ),
    _pattern("Text", "Its dice become buttons", cost="passive"),
)
