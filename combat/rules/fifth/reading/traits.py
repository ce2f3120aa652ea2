"""The common traits, reactions and small actions. Each is known by its wording, not by its name."""

import re
from collections.abc import Callable, Sequence

from combat.rules.fifth.reading.aims import aim_in
from combat.rules.fifth.reading.clauses import (
    ROLLS,
    burning,
    edges,
    outcomes_of,
    parts_in,
    triggered,
)
from combat.rules.fifth.reading.entries import Reading
from combat.rules.fifth.reading.outcomes import Found
from combat.rules.fifth.reading.wording import (
    ABILITY,
    CONDITION,
    DAMAGE_TYPE,
    DICE,
    NUMBER,
    ROUNDS,
    SELF,
    Sentence,
    compiled,
    conditions_in,
)
from combat.sdk import Json
from combat.sdk.mat import CELL_FT

# Tags of the traits that change the token, or the creature's other features.
INVISIBLE, GLOWS, MAGIC_WEAPONS = "always invisible", "glows", "magic weapons"

Trait = Callable[[Found, str], Json | None]  # given its words and its name
_TRAITS: list[tuple[str, Trait]] = []
_ME = rf"(?:it|he|she|{SELF})"
_HURT = rf"{DICE} {DAMAGE_TYPE} damage"
_ABLE = {"i_lack": ["Incapacitated"]}
_ON = r"[^.]{0,200}"


def _trait(pattern: str) -> Callable[[Trait], Trait]:
    """It must begin the text. Sentences past its end are left to the table."""

    def declare(read: Trait) -> Trait:
        _TRAITS.append((pattern, read))
        return read

    return declare


def _always(pattern: str, **fields: object) -> None:
    _trait(pattern)(lambda found, name: {"cost": "passive"} | fields)


def trait_in(name: str, text: Sequence[Sentence]) -> Reading | None:
    words = ". ".join(each.plain for each in text)
    for pattern, read in _TRAITS:
        if (found := compiled(pattern).match(words)) and (fields := read(found, name)):
            whole = words[found.end() : found.end() + 1] in ("", ".")
            rest = text[found[0].count(". ") + whole :]
            # The words that were not read may be a condition on those that were.
            if not whole and not words.startswith((",", " and "), found.end()):
                continue
            by_hand, second = fields.pop("by_hand", None), fields.pop("second", None)
            if (
                len(rest) > 1
                and second is None
                and (last := trait_in(name, rest[-1:]))
                and "takes" not in last.fields
            ):
                second = last.fields | {"name": f"{name[:70]} (also)", "text": rest[-1].written}
                rest = (*rest[:-1], *last.left)
            return Reading(fields, tuple(rest), (by_hand,) if by_hand else (), second)
    return None


def _edge(to: str, change: str = "advantage", *of: str, **when: object) -> Json:
    return {"to": to, "change": change, "of": of, "when": when or None}


# Rolls

_always(
    rf"{_ME} has advantage on (?:an )?attack rolls? against a creature if at least one of {_ON}"
    rf"allies is within 5 ft{_ON}",
    modifiers=[_edge("attack", ally_beside=True)],
)
_always(
    rf"{_ME} has advantage on saves against spells(?: and (?:other )?magical effects)?",
    modifiers=[_edge("save", "advantage", "spell", "magic")],
)
_always(
    rf"{_ME} automatically succeeds on saves against spells and other magical effects",
    triggers=["fails"],
    when={"tags": ["save"], "any_tag": ["spell", "magic"]},
    effects=[{"do": "amend", "way": "succeed"}],
)
_always(
    rf"attack rolls against {_ME} are made with disadvantage unless {_ME} is incapacitated",
    modifiers=[_edge("attacked", "disadvantage", **_ABLE)],
)
_always(
    rf"if {_ME} is subjected to an effect that allows {_ON}dex save to take only half damage{_ON}"
    r"(?:\. it can't use this trait if it is incapacitated)?",
    rules=["evasion"],
)
_always(
    rf"{_ME} (?:doesn't provoke|provokes no) (?:an )?opportunity attacks? when it "
    r"(?:flies|moves|swims) out of an enemy's reach",
    rules=["no_opportunity"],
)
_always(rf"{_ME} is invisible$", included=True, tags=[INVISIBLE])
_always(rf"{SELF}'s weapon attacks are magical", included=True, tags=[MAGIC_WEAPONS])
_always(rf"{_ON}\(included in the attacks?\)$", included=True)
_always(
    rf"{_ME} can occupy another creature's space{_ON}\. {_ME} can't regain hp or gain temporary hp",
    rules=["no_healing"],
    by_hand="sharing a space",
)


@_trait(
    rf"{_ME} has advantage on (melee )?attack rolls against any creature that doesn't have"
    rf" all its hp"
)
def _blood_frenzy(found: Found, name: str) -> Json:
    edge = _edge("attack", "advantage", *["melee"] * bool(found[1]), health="hurt")
    return {"cost": "passive", "modifiers": [edge]}


@_trait(
    rf"(?P<first>while bloodied, )?{_ME} has advantage on (?P<melee>melee )?(?P<rolls>{ROLLS})"
    r"(?(first)| while it is bloodied)"
)
def _bloodied(found: Found, name: str) -> Json:
    when = {"my_health": "bloodied", "tags": ["melee"] * bool(found["melee"])}
    return {
        "cost": "passive",
        "modifiers": [it | {"when": when} for it in edges("advantage", found["rolls"])],
    }


@_trait(
    rf"{_ME} has advantage on saves against (?:being )?"
    rf"((?:(?:knocked )?{CONDITION}|poison)(?:,? (?:or |and )?(?:being )?(?:knocked"
    rf" )?{CONDITION}){{0,9}})"
)
def _resolute(found: Found, name: str) -> Json:
    against = [it.lower() for it in conditions_in(found[1])] or ["poisoned", "poison"]
    return {"cost": "passive", "modifiers": [_edge("save", "advantage", *against)]}


@_trait(rf"{_ME} has advantage on (?:all )?((?:{ABILITY},? (?:and )?){{1,6}})saves against magic")
def _cunning(found: Found, name: str) -> Json:
    abilities = re.findall(ABILITY, found[1])
    edge = _edge("save", "advantage", *abilities, any_tag=["spell", "magic"])
    return {"cost": "passive", "modifiers": [edge]}


@_trait(
    rf"while in (?P<light>sunlight|bright light), {_ME} has disadvantage on (?P<rolls>{ROLLS})"
    rf"(?P<sight>,? (?:as well as|and) (?:on )?wis \(perception\) checks{_ON})?"
)
def _light_sensitivity(found: Found, name: str) -> Json:
    state = f"In {found['light']}"
    worse = edges("disadvantage", found["rolls"])
    worse += [_edge("check", "disadvantage", "perception")] * bool(found["sight"])
    gift = {"do": "give", "name": state, "modifiers": worse}
    return {"cost": "free", "effects": [gift], "by_hand": f"using this while it is {state.lower()}"}


@_trait(
    rf"while in an? ({NUMBER}) ft emanation originating from {_ME}, {_ME} and its allies have "
    rf"advantage on (?P<rolls>{ROLLS}), provided {_ME} doesn't is incapacitated"
)
def _authority(found: Found, name: str) -> Json:
    better = edges("advantage", found["rolls"])
    gift = {"do": "give", "modifiers": better, "until": "turn_start"}
    near = {"aim": "creature", "range_ft": int(found[1]), "when": _ABLE | {"ally": True}}
    return triggered(name, "other_turn_start", gift, **near) | {
        "modifiers": [each | {"when": _ABLE} for each in better],
        "by_hand": "allies who come or go after their turns start",
    }


@_trait(rf"if {_ME} fails a save, {_ME} can choose to succeed instead")
def _legendary_resistance(found: Found, name: str) -> Json:
    succeeds = {"do": "amend", "way": "succeed"}
    return triggered(name, "fails", succeeds, cost="free", when={"tags": ["save"]})


@_trait(
    rf"at the start of its turn, {_ME} can gain advantage on all melee weapon attack rolls{_ON}"
)
def _reckless(found: Found, name: str) -> Json:
    both_ways = [_edge("attack", "advantage", "melee"), _edge("attacked")]
    return {
        "cost": "free",
        "effects": [{"do": "give", "modifiers": both_ways, "until": "turn_start"}],
    }


@_trait(
    rf"{_ME} sheds bright light in an? ({NUMBER}) ft radius and dim light (?:for|in) an "
    r"additional \1 ft"
)
def _glows(found: Found, name: str) -> Json:
    return {"cost": "passive", "included": True, "tags": [GLOWS], "range_ft": 2 * int(found[1])}


# Hit points


@_trait(
    rf"{_ME} regains (?P<hp>{DICE}) hp at the start of (?:each of )?(?:its|his|her) turns?"
    rf"(?P<standing> if (?:it|he|she) has at least 1 hp(?P<more> and {_ON})?)?"
    rf"(?:\. if {_ME} takes (?P<stops>{_ON}), this trait doesn't function{_ON})?"
    rf"(?P<lingers>\. {_ME} (?:dies|is destroyed) only if it starts its turn with 0 hp{_ON})?"
)
def _regeneration(found: Found, name: str) -> Json:
    stopped, stops = f"No {name}"[:80], found["stops"] or ""
    when: Json = {"i_lack": [stopped]}
    when |= {} if found["lingers"] else {"unless": {"my_health": "down"}}
    fields = triggered(name, "turn_start", {"do": "heal", "dice": found["hp"]}, when=when)
    if kinds := re.findall(DAMAGE_TYPE, stops):
        stop = {"do": "give", "name": stopped, "until": "turn_end"}
        why = f"{name} stops after {' or '.join(kinds)} damage."
        fields["second"] = triggered(stopped, "damaged", stop, when={"any_tag": kinds}, text=why)
    unknown = found["more"] or "water" in stops or (stops and not kinds)
    fields["by_hand"] = "what else stops it" if unknown else None
    return fields | {"rules": ["lingers"] * bool(found["lingers"])}


@_trait(
    rf"if damage reduces {_ME} to 0 hp, it (?:must make|makes) a con save (?:with a dc of|\(dc) "
    rf"(\d{{1,2}}) ?(?:\+|plus) ?the damage taken[,)] unless the damage is ({DAMAGE_TYPE})"
    rf" or from a "
    rf"critical hit\. on a success(?:ful save)?, {_ME} drops to 1 hp instead"
)
def _undead_fortitude(found: Found, name: str) -> Json:
    rises = [{"do": "heal", "dice": "1"}]
    save = {"do": "save", "ability": "con", "dc": f"{found[1]}+damage", "success": rises}
    return triggered(name, "falls", save, when={"no_tag": [found[2], "critical"]})


@_trait(
    rf"whenever {_ME} is subjected to ({DAMAGE_TYPE}) damage, it (?:takes no damage and )?"
    rf"(?:instead )?regains a number of hp equal to the {DAMAGE_TYPE} damage dealt"
)
def _absorption(found: Found, name: str) -> Json:
    return {"cost": "passive", "modifiers": [_edge("damage_taken", "absorption", found[1])]}


@_trait(rf"if {_ME} takes (?P<kind>{DAMAGE_TYPE}) damage, (?P<then>{_ON})")
def _aversion(found: Found, name: str) -> Json | None:
    then = outcomes_of(name, [Sentence("", found["then"])])
    effects = () if then.left else then.finished()
    return triggered(name, "damaged", *effects, when={"tags": [found["kind"]]}) if effects else None


# Damage to others


@_trait(
    rf"at the (?P<moment>start|end) of each of (?:its|{SELF}'s) turns, each creature "
    rf"(?P<chosen>of {SELF}'s choice )?(?:in an?|within) (?P<feet>{NUMBER}) ft{_ON} takes "
    rf"(?P<hurt>{_HURT})(?P<able> unless {_ME} is incapacitated)?"
    r"(?P<burns>\. creatures and flammable objects in the emanation start burning)?"
)
def _aura(found: Found, name: str) -> Json:
    effects = parts_in(found["hurt"]) + [burning()] * bool(found["burns"])
    who = "foes" if found["chosen"] else "others"
    around = {"do": "around", "feet": int(found["feet"]), "who": who, "effects": effects}
    return triggered(name, f"turn_{found['moment']}", around, when=_ABLE if found["able"] else None)


@_trait(
    rf"at the start of each of its turns, {_ME} deals ({_HURT}) to any creature "
    r"(?P<held>it is grappling or any creature )?grappling it"
)
def _barbs(found: Found, name: str) -> Json | None:
    [part] = parts_in(found[1])
    hurts = [part | {"when": {"has_mine": ["Grappled"]}}]
    around = {"do": "around", "feet": CELL_FT, "effects": hurts}
    fields = triggered(name, "turn_start", around, by_hand="a creature that is grappling it")
    return fields if found["held"] else None


@_trait(
    rf"a creature that (?:touches {_ME} or )?hits {_ME} with a melee attack(?: roll)?"
    rf"(?: while within (?P<feet>{NUMBER}) ft of it)? takes (?P<hurt>{_HURT})"
)
def _hurts_to_hit(found: Found, name: str) -> Json:
    when = {"tags": ["melee"], "within_ft": int(found["feet"]) if found["feet"] else None}
    return triggered(name, "was_hit", *parts_in(found["hurt"]), aim="creature", when=when)


@_trait(
    rf"(?:once per turn, )?{_ME} (?:can deal|deals) an extra (?P<dice>{DICE}) damage "
    rf"(?:to a creature it hits|when it hits a target) with a weapon attack (?P<how>{_ON})"
)
def _extra_damage(found: Found, name: str) -> Json | None:
    ways: list[Json] = [{"tags": ["advantage"]}] * ("has advantage" in found["how"])
    if "within 5 ft of an ally" in found["how"]:
        ways.append({"ally_beside": True, "no_tag": ["disadvantage"] * bool(ways)})
    when = {"tags": ["weapon"], "either": ways}
    more = {"aim": "creature", "when": when, "limit": {"back": "turn"}}
    return triggered(name, "hits", *parts_in(found["dice"]), **more) if ways else None


@_trait(
    rf"if {_ME} (?:moves|is flying and dives) at least (?P<feet>{NUMBER}) ft straight toward a "
    r"(?:target|creature) and then hits it with (?:an?|its) (?P<weapon>[a-z ]{3,30}?)(?: attack)?"
    r"(?: on the same turn)?, (?P<then>.{1,600})"
)
def _charge(found: Found, name: str) -> Json | None:
    words = re.sub(r"the attack deals (.{1,40}) to the target", r"it takes \1", found["then"])
    then = outcomes_of(name, [Sentence("", part) for part in words.split(". ")])
    weapon = found["weapon"].removesuffix(" weapon").removesuffix("s")
    when = {"moved_ft": int(found["feet"]), "any_tag": [weapon, f"{weapon}s"]}
    more = {"aim": "creature", "when": when, "by_hand": "the rest of its text" * bool(then.left)}
    return triggered(name, "hits", *then.finished(), **more) if then.finished() else None


# Reactions


@_trait(
    rf"(?:trigger: {_ME} is hit by an? (?P<melee>melee )?attack roll{_ON}\. response: )?{_ME} adds "
    rf"(?P<ac>\d{{1,2}}) to (?:its|his|her) ac against (?:that attack|the attack|one (?P<one>melee "
    rf")?attack that would hit [a-z]+)(?:, possibly causing (?:it|the attack) to miss)?"
    rf"(?:\. to do so, {_ON})?"
)
def _parry(found: Found, name: str) -> Json:
    when = {"tags": ["melee"] * bool(found["melee"] or found["one"])}
    when |= {"seen": True} if "must see" in found[0] else {}  # type: ignore[dict-item]
    return triggered(name, "hit", {"do": "ward", "ac": found["ac"]}, cost="reaction", when=when)


@_trait(
    rf"trigger: {_ME} is hit by a (melee|ranged) attack roll{_ON}\. response: {_ME} reduces the "
    rf"damage it takes from the attack by ({DICE})"
)
def _deflect(found: Found, name: str) -> Json:
    ward = {"do": "ward", "less": found[2]}
    return triggered(name, "hit", ward, cost="reaction", when={"tags": [found[1], "weapon"]})


@_trait(rf"{_ME} halves the damage that it takes from an attack that hits it(?:\. {_ON}see{_ON})?")
def _dodge(found: Found, name: str) -> Json:
    ward = {"do": "ward", "halves": True}
    return triggered(name, "hit", ward, cost="reaction", when={"seen": True})


# Small actions

_ONE_COMMON = "(?:dash|disengage|dodge|hide)"


@_trait(
    rf"(?P<dark>while in dim light or darkness, )?(?:on each of its turns, )?{_ME} (?:can )?"
    rf"(?:use a bonus action to )?takes? the (?P<names>{_ONE_COMMON}"
    rf"(?:,? (?:or |and )?{_ONE_COMMON})"
    r"{0,3}) actions?(?: as a bonus action)?(?: on each of its turns)?"
)
def _common_action(found: Found, name: str) -> Json:
    taken = [each.title() for each in dict.fromkeys(re.findall(_ONE_COMMON, found["names"]))]
    fields: Json = {"takes": taken, "options": taken * (" or " in found["names"])}
    fields |= {"cost": "bonus"} if "bonus action" in found[0] else {}
    return fields | {"by_hand": "whether it is dark enough" if found["dark"] else None}


@_trait(
    rf"{_ME} (?:can )?teleports?(?: itself[a-z0-9 ]{{0,50}}|, along with [a-z ]{{3,50}},)? up to "
    rf"({NUMBER}) ft to an unoccupied space (?:that )?{_ME} can see"
    rf"(?:, and each creature within ({NUMBER}) ft of the space it left takes ({_HURT}))?"
    rf"(?=$|\. (?!{ABILITY} save))"
)
def _teleport(found: Found, name: str) -> Json:
    effects: list[Json] = [{"do": "teleport"}]
    if found[2]:
        effects.insert(0, {"do": "around", "feet": int(found[2]), "effects": parts_in(found[3])})
    return {"aim": "place", "range_ft": int(found[1]), "effects": effects}


@_trait(
    rf"(?P<bonus>as a bonus action, )?(?P<wet>while underwater, )?{_ME} (?:can"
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


@_trait(rf"{_ME} jumps up to ({NUMBER}) ft by spending ({NUMBER}) ft of movement")
def _leap(found: Found, name: str) -> Json:
    gain = {"do": "gain", "what": "feet", "amount": str(max(0, int(found[1]) - int(found[2])))}
    return {"effects": [gain], "by_hand": "what it jumps over"}


@_trait(
    rf"{_ME} pulls ((?:one|each) creature{_ON}) up to ({NUMBER}) ft straight toward it(?:self)?"
)
def _reel(found: Found, name: str) -> Json:
    return aim_in(found[1])[0] | {"effects": [{"do": "push", "feet": found[2], "pull": True}]}


@_trait(rf"{_ME}(?: and its light)? (?:turns|becomes?|is) invisible until {_ON}concentration{_ON}")
def _vanishes(found: Found, name: str) -> Json:
    ends = ["attacks", *["casts"] * ("casts" in found[0])]
    gift = {"do": "give", "conditions": ["Invisible"], "ends_on": ends}
    return {"concentration": True, "effects": [gift]}


@_trait(rf"{_ME} touches (?:another|a|one) creature[a-z ]{{0,20}}\. the target regains ({DICE}) hp")
def _healing_touch(found: Found, name: str) -> Json:
    return {"aim": "creature", "reach_ft": CELL_FT, "effects": [{"do": "heal", "dice": found[1]}]}


@_trait(rf"{_ME} regains ({DICE}) hp$")
def _heals_itself(found: Found, name: str) -> Json:
    return {"effects": [{"do": "heal", "dice": found[1]}]}


@_trait(
    rf"(?P<whom>{_ME} (?:targets itself )?or one creature{_ON}?)(?:\. the target)? gains "
    rf"(?P<dice>{DICE}) temporary hp,? and (?:its ac increases by (?P<ac>\d)|has advantage on "
    rf"attack rolls) until the (?P<moment>start|end) of {SELF}'s next turn"
)
def _rallies(found: Found, name: str) -> Json:
    better = {"to": "ac", "amount": found["ac"]} if found["ac"] else _edge("attack")
    gift = {"do": "give", "modifiers": [better], "until": f"source_turn_{found['moment']}"}
    heal = {"do": "heal", "dice": found["dice"], "temporary": True}
    return aim_in(found["whom"])[0] | {"effects": [heal, gift]}


@_trait(
    rf"magical darkness fills an? ({NUMBER}) ft emanation{_ON}\. {_ON}concentration on it, up to "
    rf"(\d{{1,2}}) minutes(?:\. darkvision{_ON})?"
)
def _darkness(found: Found, name: str) -> Json:
    dark = {"do": "lay", "light": "darkness", "blocks_sight": True}
    area = {"aim": "area", "area": {"shape": "emanation", "feet": found[1]}, "effects": [dark]}
    return area | {"concentration": True, "rounds": int(found[2]) * ROUNDS["minute"]}


@_trait(rf"{_ME} makes a {ABILITY} \(perception\) check")
def _detect(found: Found, name: str) -> Json:
    return {"effects": [{"do": "attempt", "of": "perception"}]}
