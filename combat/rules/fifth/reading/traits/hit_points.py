"""Traits that act on the creature's own hit points, or as it is hurt."""

import re

from combat.rules.fifth.reading.clauses import outcomes_of
from combat.rules.fifth.reading.clauses.pieces import triggered
from combat.rules.fifth.reading.entries import UNLISTED
from combat.rules.fifth.reading.outcomes import Found
from combat.rules.fifth.reading.traits.patterns import (
    ME,
    ON,
    Traits,
    edge,
)
from combat.rules.fifth.reading.wording import (
    DAMAGE_TYPE,
    DICE,
    Sentence,
)
from combat.sdk import Json

trait = Traits()


@trait(
    rf"{ME} regains (?P<hp>{DICE}) hp at the start of (?:each of )?(?:its|his|her) turns?"
    rf"(?P<standing> if (?:it|he|she) has at least 1 hp(?P<more> and {ON})?)?"
    rf"(?:\. if {ME} takes (?P<stops>{ON}), this trait doesn't function{ON})?"
    rf"(?P<lingers>\. {ME} (?:dies|is destroyed) only if it starts its turn with 0 hp{ON})?"
)
def _regeneration(found: Found, name: str) -> Json:
    stopped, stops = f"No {name}"[:80], found["stops"] or ""
    when: Json = {"i_lack": [stopped]}
    when |= {} if found["lingers"] else {"unless": {"my_health": "down"}}
    fields = triggered(name, "turn_start", {"do": "heal", "dice": found["hp"]}, when=when)
    if kinds := re.findall(DAMAGE_TYPE, stops):
        stop = {"do": "give", "name": stopped, "until": "turn_end"}
        why = f"{name} stops after {' or '.join(kinds)} damage."
        more = {"when": {"any_tag": kinds}, "text": why, "tags": [UNLISTED]}
        fields["second"] = triggered(stopped, "damaged", stop, **more)
    unknown = found["more"] or "water" in stops or (stops and not kinds)
    fields["by_hand"] = "what else stops it" if unknown else None
    return fields | {"rules": ["lingers"] * bool(found["lingers"])}


@trait(
    rf"if damage reduces {ME} to 0 hp, it (?:must make|makes) a con save (?:with a dc of|\(dc) "
    rf"(\d{{1,2}}) ?(?:\+|plus) ?the damage taken[,)] unless the damage is ({DAMAGE_TYPE})"
    rf" or from a "
    rf"critical hit\. on a success(?:ful save)?, {ME} drops to 1 hp instead"
)
def _undead_fortitude(found: Found, name: str) -> Json:
    rises = [{"do": "heal", "dice": "1"}]
    save = {"do": "save", "ability": "con", "dc": f"{found[1]}+damage", "success": rises}
    return triggered(name, "falls", save, when={"no_tag": [found[2], "critical"]})


@trait(
    rf"whenever {ME} is subjected to ({DAMAGE_TYPE}) damage, it (?:takes no damage and )?"
    rf"(?:instead )?regains a number of hp equal to the {DAMAGE_TYPE} damage dealt"
)
def _absorption(found: Found, name: str) -> Json:
    return {"cost": "passive", "modifiers": [edge("damage_taken", "absorption", found[1])]}


@trait(rf"if {ME} takes (?P<kind>{DAMAGE_TYPE}) damage, (?P<then>{ON})")
def _aversion(found: Found, name: str) -> Json | None:
    then = outcomes_of(name, [Sentence("", found["then"])])
    effects = () if then.left else then.finished()
    return triggered(name, "damaged", *effects, when={"tags": [found["kind"]]}) if effects else None
