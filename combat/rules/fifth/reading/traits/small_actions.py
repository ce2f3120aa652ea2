"""Actions that call for no attack and no saving throw."""

import re

from combat.rules.fifth.reading.aims import aim_in
from combat.rules.fifth.reading.clauses.pieces import parts_in
from combat.rules.fifth.reading.outcomes import Found
from combat.rules.fifth.reading.traits.patterns import (
    HURT,
    ME,
    ON,
    Traits,
    edge,
)
from combat.rules.fifth.reading.wording import (
    ABILITY,
    DICE,
    NUMBER,
    ROUNDS,
    SELF,
)
from combat.sdk import Json
from combat.sdk.mat import CELL_FT

trait = Traits()


_ONE_COMMON = "(?:dash|disengage|dodge|hide)"


@trait(
    rf"(?P<dark>while in dim light or darkness, )?(?:on each of its turns, )?{ME} (?:can )?"
    rf"(?:use a bonus action to )?takes? the (?P<names>{_ONE_COMMON}"
    rf"(?:,? (?:or |and )?{_ONE_COMMON})"
    r"{0,3}) actions?(?: as a bonus action)?(?: on each of its turns)?"
)
def _common_action(found: Found, name: str) -> Json:
    taken = [each.title() for each in dict.fromkeys(re.findall(_ONE_COMMON, found["names"]))]
    fields: Json = {"takes": taken, "options": taken * (" or " in found["names"])}
    fields |= {"cost": "bonus"} if "bonus action" in found[0] else {}
    return fields | {"by_hand": "whether it is dark enough" if found["dark"] else None}


@trait(
    rf"{ME} (?:can )?teleports?(?: itself[a-z0-9 ]{{0,50}}|, along with [a-z ]{{3,50}},)? up to "
    rf"({NUMBER}) ft to an unoccupied space (?:that )?{ME} can see"
    rf"(?:, and each creature within ({NUMBER}) ft of the space it left takes ({HURT}))?"
    rf"(?=$|\. (?!{ABILITY} save))"
)
def _teleport(found: Found, name: str) -> Json:
    effects: list[Json] = [{"do": "teleport"}]
    if found[2]:
        effects.insert(0, {"do": "around", "feet": int(found[2]), "effects": parts_in(found[3])})
    return {"aim": "place", "range_ft": int(found[1]), "effects": effects}


@trait(
    rf"(?P<bonus>as a bonus action, )?(?P<wet>while underwater, )?{ME} (?:can"
    rf" )?(?:moves?|swims|flies|fly) "
    r"up to (?P<half>half )?its (?:[a-z]+ )?speed(?: or [a-z]+ speed)?"
    r"(?P<free> without provoking opportunity attacks)?"
    r"(?P<toward>(?: straight)? toward (?:an enemy|a hostile creature) (?:that )?it can [a-z]+)?"
    r"(?=$|\. at the end of this movement, [a-z ]{3,30} can take)"
)
def _moves(found: Found, name: str) -> Json:
    free = {"do": "give", "rules": ["no_opportunity"], "until": "this_turn"}
    gain = {"do": "gain", "what": "half_speed" if found["half"] else "dash"}
    fields: Json = {"effects": [gain, *[free] * bool(found["free"])]}
    fields |= {"cost": "bonus"} if found["bonus"] else {}
    return fields | {"by_hand": "where it may go" if found["toward"] or found["wet"] else None}


@trait(rf"{ME} jumps up to ({NUMBER}) ft by spending ({NUMBER}) ft of movement")
def _leap(found: Found, name: str) -> Json:
    gain = {"do": "gain", "what": "feet", "amount": str(max(0, int(found[1]) - int(found[2])))}
    return {"effects": [gain], "by_hand": "what it jumps over"}


@trait(rf"{ME} pulls ((?:one|each) creature{ON}) up to ({NUMBER}) ft straight toward it(?:self)?")
def _reel(found: Found, name: str) -> Json:
    return aim_in(found[1])[0] | {"effects": [{"do": "push", "feet": found[2], "pull": True}]}


@trait(rf"{ME}(?: and its light)? (?:turns|becomes?|is) invisible until {ON}concentration{ON}")
def _vanishes(found: Found, name: str) -> Json:
    ends = ["attacks", *["casts"] * ("casts" in found[0])]
    gift = {"do": "give", "conditions": ["Invisible"], "ends_on": ends}
    return {"concentration": True, "effects": [gift]}


@trait(rf"{ME} touches (?:another|a|one) creature[a-z ]{{0,20}}\. the target regains ({DICE}) hp")
def _healing_touch(found: Found, name: str) -> Json:
    return {"aim": "creature", "reach_ft": CELL_FT, "effects": [{"do": "heal", "dice": found[1]}]}


@trait(rf"{ME} regains ({DICE}) hp$")
def _heals_itself(found: Found, name: str) -> Json:
    return {"effects": [{"do": "heal", "dice": found[1]}]}


@trait(
    rf"(?P<whom>{ME} (?:targets itself )?or one creature{ON}?)(?:\. the target)? gains "
    rf"(?P<dice>{DICE}) temporary hp,? and (?:its ac increases by (?P<ac>\d)|has advantage on "
    rf"attack rolls) until the (?P<moment>start|end) of {SELF}'s next turn"
)
def _rallies(found: Found, name: str) -> Json:
    better = {"to": "ac", "amount": found["ac"]} if found["ac"] else edge("attack")
    gift = {"do": "give", "modifiers": [better], "until": f"source_turn_{found['moment']}"}
    heal = {"do": "heal", "dice": found["dice"], "temporary": True}
    return aim_in(found["whom"])[0] | {"effects": [heal, gift]}


@trait(
    rf"magical darkness fills an? ({NUMBER}) ft emanation{ON}\. {ON}concentration on it, up to "
    rf"(\d{{1,2}}) minutes(?:\. darkvision{ON})?"
)
def _darkness(found: Found, name: str) -> Json:
    dark = {"do": "lay", "light": "darkness", "blocks_sight": True}
    area = {"aim": "area", "area": {"shape": "emanation", "feet": found[1]}, "effects": [dark]}
    return area | {"concentration": True, "rounds": int(found[2]) * ROUNDS["minute"]}


@trait(rf"{ME} makes a {ABILITY} \(perception\) check")
def _detect(found: Found, name: str) -> Json:
    return {"effects": [{"do": "attempt", "of": "perception"}]}
