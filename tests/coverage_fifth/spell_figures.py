"""A spell's dice, damage types, saves, area and scaling, read from its text and checked on its row.

The rows were written without these patterns, and the patterns know nothing of the rows.
"""

import re

from combat.rules.fifth.blocks.formulas import bound, least
from combat.rules.fifth.blocks.terms import ABILITIES, DAMAGE_TYPES, key_of
from combat.rules.fifth.content.package import entries
from combat.rules.fifth.content.spells import spell
from combat.rules.fifth.content.spells.texts import text_of

_TYPE = "|".join(kind.title() for kind in DAMAGE_TYPES)
_ABILITY = "|".join(ABILITIES.values())
_DICE = re.compile(r"(\d+)d(\d+)(?: ?\+ ?(\d+)(?![\dd]))?")
_TYPED = re.compile(
    rf"(\d+d\d+(?: \+ \d+)?|\d+) ({_TYPE}) damage|({_TYPE}) damage equal to (\d+d\d+)"
)
_SAVE = re.compile(
    rf"(?:an?|another|DC \d+) ?({_ABILITY}) ?saving throw|({_ABILITY}) Saving Throw:"
)
_GROWTH = re.compile(r"increases? by (\d+)d(\d+)")
_MORE_TARGETS = re.compile(r"(?i)one (?:additional|more)")
_SHAPES = {
    "sphere": r"{}-foot[- ]radius|within {} feet of that point",
    "cylinder": r"{}-foot-radius",
    "cone": r"{}-foot Cone",
    "cube": r"{}-foot[- ](?:Cube|square)|{} feet (?:on a side|square)",
    "line": r"{}(?:-foot-| feet )long",
    "emanation": r"{}-foot Emanation",
}
# Where the text gives no template, or none that the mat has: ours, and why.
OUR_AREAS = {
    "Flaming Sphere": ("cube", 15),  # its square, and 5 ft around it
    "Faithful Hound": ("cube", 15),  # the same
    "Conjure Elemental": ("cube", 20),  # a Large space, and 5 ft around it
    "Conjure Animals": ("cube", 30),  # a Large space, and 10 ft around it
    "Guardian of Faith": ("cube", 30),  # the same
    "Dispel Magic": ("cube", 5),  # the square of a creature or of an effect
    "Glyph of Warding": ("cube", 10),  # the glyph
    "Symbol": ("cube", 10),  # the same
    "Private Sanctum": ("cube", 100),  # the largest
    "Hallow": ("sphere", 60),  # the same
    "Forbiddance": ("cube", 200),  # 40,000 square feet
    "Fire Storm": ("line", 100),  # ten cubes in a row
    "Wall of Force": ("line", 100),  # ten panels in a row
    "Wall of Stone": ("line", 100),
    "Wall of Ice": ("line", 100),
    "Storm of Vengeance": ("cylinder", 300),  # under the cloud
}


def _blocks(value):
    if isinstance(value, dict):
        yield value
    for inner in (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    ):
        yield from _blocks(inner)


def _cast(feature, up=0, tier=1):
    values = {"mod": 0, "pb": 0, "ticks": 0, "tier": tier, "up": up, "slot": feature.level + up}
    return bound(feature, values).as_json()


def _amounts(made):
    """Of each damage, healing and bonus, in order: its dice as the text would write them."""
    for block in _blocks(made):
        text = block.get("dice") if block.get("do") in ("damage", "heal") else block.get("amount")
        text = re.sub(r"[-+]ticks", "", text or "")
        text = re.sub(r"^\(([\d+]+)\)", lambda it: str(least(it[1])), text)
        if block.get("do") == "damage" and text.isdigit() and text != "0":
            yield text, block.get("type")
        elif found := _DICE.search(text):
            yield (
                f"{found[1]}d{found[2]}" + (f" + {found[3]}" if found[3] else ""),
                block.get("type"),
            )


def _in_text(dice, text):
    dice = (
        dice.partition(" + ")[0] if f"{dice.partition(' + ')[0]} plus the spell" in text else dice
    )
    return re.search(rf"(?<![\dd]){re.escape(dice)}(?!\d)", text) or (
        dice.startswith("1d") and re.search(rf"\b{dice[1:]}\b", text)
    )


def _dice_faults(feature, text):
    base, _, _ = re.split(r"(Using a Higher-Level Spell Slot|Cantrip Upgrade|$)", text, maxsplit=1)
    own, said = list(_amounts(_cast(feature))), set()
    for dice, kind, kind_first, dice_last in _TYPED.findall(base):
        said.add((dice or dice_last, (kind or kind_first).lower()))
    for dice, kind in own:
        kinds = {it for amount, it in said if amount == dice}
        if not _in_text(dice, text):
            yield f"{dice} is not in the text"
        elif kind not in (None, "chosen") and (
            kind not in kinds if kinds else kind.title() not in text
        ):
            yield f"{dice} is not {kind}"
    options = set(map(key_of, feature.options))
    for dice, kind in sorted(said):
        has = (dice, kind) in own or ((dice, "chosen") in own and kind in options)
        if not (has or feature.by_hand):
            yield f"{dice} {kind} is missing"


def _save_faults(feature, text):
    saves = [each for each in _blocks(_cast(feature)) if each.get("do") == "save"]
    said = [(one or other)[:3].lower() for one, other in _SAVE.findall(text)]
    own = {each["ability"] for each in saves}
    yield from (f"no {ability} save is in the text" for ability in sorted(own - {*said}))
    if said and said[0] not in own and (own or not feature.by_hand):
        yield f"its {said[0]} save is missing"
    halves = re.search(r"(?i)half as much|half the initial|half damage", text)
    own_halves = any(each.get("half") for each in _blocks(_cast(feature)))
    if (own_halves and not halves) or (halves and not own_halves and not feature.by_hand):
        yield "half damage differs"
    if "spell attack" in text and not any(
        it.get("do") == "attack" for it in _blocks(_cast(feature))
    ):
        yield "its attack is missing"


def _area_faults(feature, text):
    if area := _cast(feature).get("area"):
        shape, feet = area["shape"], least(area["feet"])
        said = re.search(rf"\b(?:{_SHAPES[shape].replace('{}', str(feet))})", text)
        if not said and OUR_AREAS.get(feature.name) != (shape, feet):
            yield f"no {feet} ft {shape} is in the text"
        wide = re.search(r"(\d+)(?:-foot-wide| feet wide| feet thick)", text)
        if shape == "line" and wide and int(wide[1]) != area.get("width_ft", 5):
            yield "its width differs"


def _count(dice):
    return tuple(map(int, found.groups()[:2])) if (found := _DICE.match(dice)) else (0, 0)


def _scaling_faults(feature, text):
    higher = text.partition(
        "Using a Higher-Level Spell Slot." if feature.level else "Cantrip Upgrade."
    )[2]
    base, raised = _cast(feature), _cast(feature, up=1) if feature.level else _cast(feature, tier=2)
    pairs = zip(_amounts(base), _amounts(raised), strict=False)
    counts = [(_count(low), _count(high)) for (low, _), (high, _) in pairs]
    grown = {(high[0] - low[0], high[1]) for low, high in counts if high != low}
    said = {(int(count), int(sides)) for count, sides in _GROWTH.findall(higher)}
    if grown - said or (said - grown and not (grown and feature.by_hand)):
        yield f"its dice grow by {sorted(grown)}, and in the text by {sorted(said)}"
    more = least(raised.get("targets", "1")) - least(base.get("targets", "1"))
    if more != bool(_MORE_TARGETS.search(higher) or "two beams" in higher):
        yield "its number of targets grows differently"
    if "area" in base:
        wider = least(raised["area"]["feet"]) - least(base["area"]["feet"])
        found = re.search(r"(?:radius|Cube) increases by (\d+) feet", higher)
        if wider != (int(found[1]) if found else 0):
            yield "its area grows differently"


def faults(name, feature=None):
    feature, text = feature or spell(name), text_of(entries("spells")[key_of(name)])
    checks = _dice_faults, _save_faults, _area_faults, _scaling_faults
    return [fault for check in checks for fault in check(feature, text)]
