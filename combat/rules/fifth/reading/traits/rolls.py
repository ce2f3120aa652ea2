"""Traits that change rolls, or that always hold."""

import re

from combat.rules.fifth.reading.clauses.pieces import ROLLS, edges, triggered
from combat.rules.fifth.reading.outcomes import Found
from combat.rules.fifth.reading.traits.patterns import (
    ABLE,
    GLOWS,
    INVISIBLE,
    MAGIC_WEAPONS,
    ME,
    ON,
    Traits,
    edge,
)
from combat.rules.fifth.reading.wording import (
    ABILITY,
    CONDITION,
    NUMBER,
    SELF,
    conditions_in,
)
from combat.sdk import Json

trait = Traits()


trait.always(
    rf"{ME} has advantage on (?:an )?attack rolls? against a creature if at least one of {ON}"
    rf"allies is within 5 ft{ON}",
    modifiers=[edge("attack", ally_beside=True)],
)
trait.always(
    rf"{ME} has advantage on saves against spells(?: and (?:other )?magical effects)?",
    modifiers=[edge("save", "advantage", "spell", "magic")],
)
trait.always(
    rf"{ME} automatically succeeds on saves against spells and other magical effects",
    triggers=["fails"],
    when={"tags": ["save"], "any_tag": ["spell", "magic"]},
    effects=[{"do": "amend", "way": "succeed"}],
)
trait.always(
    rf"attack rolls against {ME} are made with disadvantage unless {ME} is incapacitated",
    modifiers=[edge("attacked", "disadvantage", **ABLE)],
)
trait.always(
    rf"if {ME} is subjected to an effect that allows {ON}dex save to take only half damage{ON}"
    r"(?:\. it can't use this trait if it is incapacitated)?",
    rules=["evasion"],
)
trait.always(
    rf"{ME} (?:doesn't provoke|provokes no) (?:an )?opportunity attacks? when it "
    r"(?:flies|moves|swims) out of an enemy's reach",
    rules=["no_opportunity"],
)
trait.always(rf"{ME} is invisible$", included=True, tags=[INVISIBLE])
trait.always(rf"{SELF}'s weapon attacks are magical", included=True, tags=[MAGIC_WEAPONS])
trait.always(rf"{ON}\(included in the attacks?\)$", included=True)
trait.always(
    rf"{ME} can occupy another creature's space{ON}\. {ME} can't regain hp or gain temporary hp",
    rules=["no_healing"],
    by_hand="sharing a space",
)


@trait(
    rf"{ME} has advantage on (melee )?attack rolls against any creature that doesn't have"
    rf" all its hp"
)
def _blood_frenzy(found: Found, name: str) -> Json:
    better = edge("attack", "advantage", *["melee"] * bool(found[1]), health="hurt")
    return {"cost": "passive", "modifiers": [better]}


@trait(
    rf"(?P<first>while bloodied, )?{ME} has advantage on (?P<melee>melee )?(?P<rolls>{ROLLS})"
    r"(?(first)| while it is bloodied)"
)
def _bloodied(found: Found, name: str) -> Json:
    when = {"my_health": "bloodied", "tags": ["melee"] * bool(found["melee"])}
    return {
        "cost": "passive",
        "modifiers": [it | {"when": when} for it in edges("advantage", found["rolls"])],
    }


@trait(
    rf"{ME} has advantage on saves against (?:being )?"
    rf"((?:(?:knocked )?{CONDITION}|poison)(?:,? (?:or |and )?(?:being )?(?:knocked"
    rf" )?{CONDITION}){{0,9}})"
)
def _resolute(found: Found, name: str) -> Json:
    against = [it.lower() for it in conditions_in(found[1])] or ["poisoned", "poison"]
    return {"cost": "passive", "modifiers": [edge("save", "advantage", *against)]}


@trait(rf"{ME} has advantage on (?:all )?((?:{ABILITY},? (?:and )?){{1,6}})saves against magic")
def _cunning(found: Found, name: str) -> Json:
    abilities = re.findall(ABILITY, found[1])
    better = edge("save", "advantage", *abilities, any_tag=["spell", "magic"])
    return {"cost": "passive", "modifiers": [better]}


@trait(
    rf"while in (?P<light>sunlight|bright light), {ME} has disadvantage on (?P<rolls>{ROLLS})"
    rf"(?P<sight>,? (?:as well as|and) (?:on )?wis \(perception\) checks{ON})?"
)
def _light_sensitivity(found: Found, name: str) -> Json:
    state = f"In {found['light']}"
    worse = edges("disadvantage", found["rolls"])
    worse += [edge("check", "disadvantage", "perception")] * bool(found["sight"])
    gift = {"do": "give", "name": state, "modifiers": worse}
    return {"cost": "free", "effects": [gift], "by_hand": f"using this while it is {state.lower()}"}


@trait(
    rf"while in an? ({NUMBER}) ft emanation originating from {ME}, {ME} and its allies have "
    rf"advantage on (?P<rolls>{ROLLS}), provided {ME} doesn't is incapacitated"
)
def _authority(found: Found, name: str) -> Json:
    better = edges("advantage", found["rolls"])
    gift = {"do": "give", "modifiers": better, "until": "turn_start"}
    near = {"aim": "creature", "range_ft": int(found[1]), "when": ABLE | {"ally": True}}
    return triggered(name, "other_turn_start", gift, **near) | {
        "modifiers": [each | {"when": ABLE} for each in better],
        "by_hand": "allies who come or go after their turns start",
    }


@trait(rf"if {ME} fails a save, {ME} can choose to succeed instead")
def _legendary_resistance(found: Found, name: str) -> Json:
    succeeds = {"do": "amend", "way": "succeed"}
    return triggered(name, "fails", succeeds, cost="free", when={"tags": ["save"]})


@trait(rf"at the start of its turn, {ME} can gain advantage on all melee weapon attack rolls{ON}")
def _reckless(found: Found, name: str) -> Json:
    both_ways = [edge("attack", "advantage", "melee"), edge("attacked")]
    return {
        "cost": "free",
        "effects": [{"do": "give", "modifiers": both_ways, "until": "turn_start"}],
    }


@trait(
    rf"{ME} sheds bright light in an? ({NUMBER}) ft radius and dim light (?:for|in) an "
    r"additional \1 ft"
)
def _glows(found: Found, name: str) -> Json:
    return {"cost": "passive", "included": True, "tags": [GLOWS], "range_ft": 2 * int(found[1])}
