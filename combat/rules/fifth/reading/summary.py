"""A creature as the API gives it, and each feature in a line to set beside its text."""

from collections.abc import Iterable, Iterator

from combat.rules.fifth.blocks.features import (
    Around,
    Attack,
    Damage,
    Effect,
    Feature,
    Give,
    Heal,
    Push,
    Save,
    Ward,
    every,
)
from combat.rules.fifth.blocks.formulas import filled, least
from combat.rules.fifth.blocks.sheet import Sheet
from combat.rules.fifth.blocks.terms import ABILITIES
from combat.rules.fifth.reading.entries import UNLISTED
from combat.rules.fifth.reading.features import Part
from combat.sdk import Json

_KINDS = ("action", "attack", "bonus", "reaction", "legendary")
_DOES = {
    "amend": "a failed save succeeds",
    "attempt": "a check",
    "check": "a check",
    "drain": "its HP maximum falls",
    "fate": "it drops to 0 HP or dies",
    "gain": "more movement",
    "lay": "a lasting area",
    "teleport": "a teleport",
    "walk": "a move",
}
_LISTED = (
    *("type", "challenge", "xp", "speeds", "senses", "saves", "skills", "resistances"),
    *("immunities", "vulnerabilities", "immune_to", "legendary", "casting", "spells", "pools"),
)


def summary_of(name: str, size: str, max_hp: int, sheet: Sheet, values: dict[str, int]) -> Json:
    """`values` are for any formulas in a sheet that was edited by hand."""
    whole = sheet.model_dump(mode="json", include=set(_LISTED))
    summary: Json = whole | {"name": name, "size": size, "ac": sheet.ac, "max_hp": max_hp}
    summary["size"] = size.replace("gigantic", "gargantuan")
    summary["speed_ft"] = sheet.speeds.get("walk", 0 if sheet.speeds else 30)
    summary["abilities"] = {ability: sheet.score(ability) for ability in ABILITIES}
    summary |= {"actions": [], "traits": []}
    for feature in (it for it in sheet.features if UNLISTED not in it.tags or it.modifiers):
        mod = {"mod": values[feature.ability or sheet.casting.ability]}
        action = _action(feature, values | mod)
        summary["traits" if action["kind"] == "trait" else "actions"].append(action)
    return summary


def kind_of(feature: Feature) -> str:
    if feature.cost in _KINDS and "trait" not in feature.tags:
        return "action" if feature.cost == "attack" else feature.cost
    return next(
        (it for it in feature.tags if it in _KINDS), "action" if feature.routines else "trait"
    )


def _action(feature: Feature, values: dict[str, int]) -> Json:
    action: Json = {"name": feature.name, "kind": kind_of(feature), "automated": feature.automated}
    shown = {
        "text",
        "by_hand",
        "limit",
        "spends",
        "price",
        "reach_ft",
        "range_ft",
        "long_ft",
        "area",
        "routines",
    }
    action |= feature.model_dump(mode="json", include=shown)
    attack, usual = feature.attack, values["mod"] + values["pb"]
    save = next((it for it in every(feature.effects) if isinstance(it, Save)), None)
    if attack:
        action["to_hit"] = least(filled(attack.bonus, values)) if attack.bonus else usual
    if save and "damage" not in (save.dc or ""):
        dc = least(filled(save.dc, values)) if save.dc else 8 + usual
        action["save"] = {"ability": save.ability, "dc": dc} | ({"half": True} if save.half else {})
        if attack and (more := _damage(feature, save.fail, values)):
            action["save"]["damage"] = more
    effects = attack.hit if attack else save.fail if save else feature.effects
    if damage := _damage(feature, effects, values):
        action["damage"] = damage
    return action


def _damage(feature: Feature, effects: Iterable[Effect], values: dict[str, int]) -> list[Json]:
    """The parts that need nothing more, with the first of any options."""
    first = feature.options[0].lower() if feature.options else None
    parts = [it for it in effects if isinstance(it, Damage) and it.on == "target"]
    sure = [it for it in parts if it.when is None or it.when.as_json() == {"tags": [first]}]
    return [
        {"dice": filled(it.dice, values), "type": first if it.type == "chosen" else it.type}
        for it in sure
    ]


def part_of(part: Part) -> Json:
    lines = [it.text if UNLISTED in it.tags else ", ".join(_in_words(it)) for it in part.features]
    if part.spells:
        lines = [", ".join(each["name"] for each in part.spells.spells)]
    return {
        "name": part.name,
        "text": f"{part.entry.heading}. {part.written}",
        "read": "; ".join(filter(None, lines)),
        "automated": any(each.automated for each in part.features),
        "by_hand": "; ".join(dict.fromkeys(each.by_hand for each in part.features if each.by_hand)),
    }


def _in_words(feature: Feature) -> Iterator[str]:
    if limit := feature.limit:
        recharges = limit.back == "recharge"
        period = {"long": "day", "short": "rest"}.get(limit.back, limit.back)
        yield (
            f"recharge {limit.recharge}{'–6' * (limit.recharge < 6)}"
            if recharges
            else f"{limit.most}/{period}"
        )
    if feature.area:
        yield f"{feature.area.feet} ft {feature.area.shape}"
    if feature.reach_ft:
        yield f"reach {feature.reach_ft} ft"
    if feature.range_ft:
        yield f"range {feature.range_ft}{f'/{feature.long_ft}' * bool(feature.long_ft)} ft"
    yield from _effects_in_words(feature.effects)
    if feature.routines:
        ways = (
            " and ".join(f"{it.count} × {'/'.join(it.names)}" for it in each)
            for each in feature.routines
        )
        yield ", or ".join(ways)
    yield from (f"{it.change} on {it.to.replace('_', ' ')}" for it in feature.modifiers)
    yield from (rule.replace("_", " ") for rule in feature.rules)


def _effects_in_words(effects: Iterable[Effect]) -> Iterator[str]:
    for effect in effects:
        sometimes = " (if it applies)" * bool(effect.when)
        match effect:
            case Attack():
                yield f"{least(effect.bonus or '0'):+} to hit"
                yield from _effects_in_words(effect.hit)
            case Save():
                yield f"DC {effect.dc} {ABILITIES[effect.ability]} save"
                yield from _effects_in_words(effect.fail)
                yield from ["half on a success"] * effect.half
            case Damage():
                yield f"{'or ' * effect.instead}{effect.dice} {effect.type or 'damage'}{sometimes}"
            case Give():
                names = " and ".join(filter(None, (effect.name, *effect.conditions)))
                escape = f" (escape DC {effect.escape})" * bool(effect.escape)
                yield f"{names or 'a lasting effect'}{escape}{sometimes}"
            case Push():
                yield f"{'pulled' if effect.pull else 'pushed'} {effect.feet} ft{sometimes}"
            case Heal():
                yield f"{effect.dice} {'temporary ' * effect.temporary}HP"
            case Ward():
                yield f"+{effect.ac} AC" if effect.ac != "0" else "less damage"
            case Around():
                yield f"within {effect.feet} ft"
                yield from _effects_in_words(effect.effects)
            case _:
                yield from filter(None, [_DOES.get(effect.do)])
