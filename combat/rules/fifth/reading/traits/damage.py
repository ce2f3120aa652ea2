"""Traits that hurt others."""

import re

from combat.rules.fifth.reading.by_hand import topics_of
from combat.rules.fifth.reading.clauses import outcomes_of
from combat.rules.fifth.reading.clauses.pieces import burning, parts_in, triggered
from combat.rules.fifth.reading.outcomes import Found
from combat.rules.fifth.reading.traits.patterns import (
    ABLE,
    HURT,
    ME,
    ON,
    Traits,
)
from combat.rules.fifth.reading.wording import (
    DICE,
    NUMBER,
    SELF,
    Sentence,
)
from combat.sdk import Json
from combat.sdk.mat import CELL_FT

trait = Traits()


@trait(
    rf"at the (?P<moment>start|end) of each of (?:its|{SELF}'s) turns, each creature "
    rf"(?P<chosen>of {SELF}'s choice )?(?:in an?|within) (?P<feet>{NUMBER}) ft{ON} takes "
    rf"(?P<hurt>{HURT})(?P<able> unless {ME} is incapacitated)?"
    r"(?P<burns>\. creatures and flammable objects in the emanation start burning)?"
)
def _aura(found: Found, name: str) -> Json:
    effects = parts_in(found["hurt"]) + [burning()] * bool(found["burns"])
    who = "foes" if found["chosen"] else "others"
    around = {"do": "around", "feet": int(found["feet"]), "who": who, "effects": effects}
    return triggered(name, f"turn_{found['moment']}", around, when=ABLE if found["able"] else None)


@trait(
    rf"at the start of each of its turns, {ME} deals ({HURT}) to any creature "
    r"(?P<held>it is grappling or any creature )?grappling it"
)
def _barbs(found: Found, name: str) -> Json | None:
    [part] = parts_in(found[1])
    hurts = [part | {"when": {"has_mine": ["Grappled"]}}]
    around = {"do": "around", "feet": CELL_FT, "effects": hurts}
    fields = triggered(name, "turn_start", around, by_hand="a creature that is grappling it")
    return fields if found["held"] else None


@trait(
    rf"a creature that (?:touches {ME} or )?hits {ME} with a melee attack(?: roll)?"
    rf"(?: while within (?P<feet>{NUMBER}) ft of it)? takes (?P<hurt>{HURT})"
)
def _hurts_to_hit(found: Found, name: str) -> Json:
    when = {"tags": ["melee"], "within_ft": int(found["feet"]) if found["feet"] else None}
    return triggered(name, "was_hit", *parts_in(found["hurt"]), aim="creature", when=when)


@trait(
    rf"(?:once per turn, )?{ME} (?:can deal|deals) an extra (?P<dice>{DICE}) damage "
    rf"(?:to a creature it hits|when it hits a target) with a weapon attack (?P<how>{ON})"
)
def _extra_damage(found: Found, name: str) -> Json | None:
    ways: list[Json] = [{"tags": ["advantage"]}] * ("has advantage" in found["how"])
    if "within 5 ft of an ally" in found["how"]:
        ways.append({"ally_beside": True, "no_tag": ["disadvantage"] * bool(ways)})
    when = {"tags": ["weapon"], "either": ways}
    more = {"aim": "creature", "when": when, "limit": {"back": "turn"}}
    return triggered(name, "hits", *parts_in(found["dice"]), **more) if ways else None


@trait(
    rf"if {ME} (?:moves|is flying and dives) at least (?P<feet>{NUMBER}) ft straight toward a "
    r"(?:target|creature) and then hits it with (?:an?|its) (?P<weapon>[a-z ]{3,30}?)(?: attack)?"
    r"(?: on the same turn)?, (?P<then>.{1,600})"
)
def _charge(found: Found, name: str) -> Json | None:
    words = re.sub(r"the attack deals (.{1,40}) to the target", r"it takes \1", found["then"])
    then = outcomes_of(name, [Sentence("", part) for part in words.split(". ")])
    weapon = found["weapon"].removesuffix(" weapon").removesuffix("s")
    when = {"moved_ft": int(found["feet"]), "any_tag": [weapon, f"{weapon}s"]}
    more = {"aim": "creature", "when": when, "by_hand": "; ".join(topics_of(then.left))}
    return triggered(name, "hits", *then.finished(), **more) if then.finished() else None
