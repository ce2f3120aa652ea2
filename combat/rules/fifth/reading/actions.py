"""Attacks, and actions that call for a saving throw."""

import re
from collections.abc import Sequence

from combat.rules.fifth.blocks.terms import key_of
from combat.rules.fifth.reading.aims import aim_in, fit_targets
from combat.rules.fifth.reading.circumstances import both, circumstance
from combat.rules.fifth.reading.clauses import outcomes_of
from combat.rules.fifth.reading.entries import Reading
from combat.rules.fifth.reading.wording import NUMBER, SAVE, Sentence
from combat.sdk import Json
from combat.sdk.mat import CELL_FT

WIDEST_AREA_FT = 300  # that the mat draws
_KIND = r"(?:melee or ranged|melee|ranged|[mr][ws])(?: weapon| spell)?"
_BONUS = r"(?P<bonus>[-+] ?\d{1,2})(?![\dd]| \d{1,2} to hit| ?\+| plus)"
_ATTACK = re.compile(
    rf"(?:(?:{_KIND} )?(?:weapon |spell )?attack(?: roll)?[:,.]? ?|{_KIND}[:,]? |to hit:? )"
    rf"{_BONUS}(?: to hit)?|{_BONUS.replace('bonus', 'bare')}(?: to hit| atk| attack|(?=[,;]| \())"
)
_FEET = r"\d{1,4}(?: ft)?(?: ?/ ?\d{1,4})? ft"
_DETAIL = re.compile(
    rf"[,;.]? ?(?:or |and )?(?:(?:reach|ranged?):? (?:{_FEET}|\d{{1,4}}(?:/\d{{1,4}})?\b)"
    rf"|{_FEET}(?: reach| range)?|melee|ranged|(?:one|1)"
    rf" (?:target|creature)|\([a-z+][^()]{{0,90}}\))"
)
_HALVED = re.compile(r"\b(?:hal(?:f|ves|ved)|1/2)\b(?! (?:its|their|of its|cover))")
_DISTANCE = re.compile(r"\b(?:reach|range):? \d|\d ft (?:reach|range)|\b\d{2,3}/\d{2,4}\b")
_SAVE = re.compile(SAVE)
_STARTS_TURN = re.compile(r"\bstarts (?:its|their) turn (?:within|in an? \d|in the aura)")
_DIES = re.compile(r"\bwhen [a-z' -]{2,40} dies")
# Words before a save that are more than a description of it.
_ALSO_DOES = re.compile(
    r"\b(?:moves?|teleports|jumps?|throws|thrown|lasts|while|provided|whenever|obscured|enters"
    r"|reduces|automatically|ends its turn|demon|starts its turn in that|at the end of)\b"
)


def attack_in(name: str, text: Sequence[Sentence]) -> Reading | None:
    opening = ". ".join(each.plain for each in text[:3])
    found = _ATTACK.match(opening)
    if found is None:
        return None
    labelled = re.compile(r"(?<!to )\b(?:on (?:a )?hit[:,]|hit:|damage:|hit (?=\d)) ?").search(
        opening, found.end()
    )
    end = found.end()
    while detail := _DETAIL.match(opening, end):
        end = detail.end()
    if labelled and not re.search(r"\dd\d|\bdc\b", opening[end : labelled.start()]):
        end = labelled.end()
    head, rest = opening[:end], _from(text, end)
    outcomes = outcomes_of(name, rest)
    bonus = int((found["bonus"] or found["bare"]).replace(" ", ""))
    attack = {"do": "attack", "bonus": str(bonus), "hit": outcomes.finished()}
    distances = _distances(head)
    tags = ["spell", "magic"] if "spell" in found[0] else ["weapon"]
    ranged = "ranged" in head and "melee" not in head
    fields: Json = {"cost": "attack", "aim": "creature", "effects": [attack]} | outcomes.fields
    fields |= distances or ({} if ranged or "range" in head else {"reach_ft": CELL_FT})
    fields |= {"tags": tags + ["ranged"] * ranged, "when": fit_targets(head) or None}
    by_hand = ["what a hit does"] * (not attack["hit"])
    by_hand += ["how far it reaches"] * (not distances and bool(re.search("reach|range", head)))
    for aside in re.findall(r"\(([^()]{3,90})\)", head):
        if modifier := _aside(aside, bonus, name, fields):
            fields.setdefault("modifiers", []).append(modifier)
        else:
            by_hand.append("what is in brackets after its bonus")
    return Reading(fields, tuple(outcomes.left), tuple(by_hand))


def is_sound(reading: Reading) -> bool:
    """False if words that were left over would change the numbers that were read."""
    left = " ".join(it.plain for it in reading.left)
    effects = reading.fields.get("effects", ())
    hit = (it for each in effects for it in each.get("hit", ()))
    for save in (it for it in (*effects, *hit) if it["do"] == "save"):
        hurts = any(it["do"] == "damage" for it in save.get("fail", ()))
        # Unless its damage is itself left to the table, it is that of the hit which is halved.
        if save.get("half") and not hurts and not re.search(r"\dd\d", left):
            return False
        if hurts and not save.get("half") and any(map(_halves_damage, reading.left)):
            return False
    guessed = reading.fields.get("reach_ft") == CELL_FT and "range_ft" not in reading.fields
    return not (guessed and _DISTANCE.search(left))


def _halves_damage(left: Sentence) -> bool:
    return bool(_HALVED.search(left.plain)) and "speed" not in left.plain


def _from(text: Sequence[Sentence], at: int) -> list[Sentence]:
    """What follows a place in their plain wording, joined by full stops."""
    for index, each in enumerate(text):
        if at < len(each.plain):
            rest = each.plain[max(at, 0) :].lstrip(" ,;:-")
            return [each._replace(plain=rest), *text[index + 1 :]]
        at -= len(each.plain) + len(". ")
    return []


def _distances(head: str) -> Json:
    fields: Json = {}
    far = re.search(r"\branged?:? (\d{1,4})(?: ft)?(?: ?/ ?(\d{1,4}))?\b(?! \d)", head)
    far = far or re.search(r"\b(\d{1,4})(?: ft)? ?/ ?(\d{1,4})\b", head)
    far = far or re.search(rf"({NUMBER}) ft range()", head)
    reach = re.search(rf"\breach:? ({NUMBER})(?! \d)|({NUMBER}) ft reach", head)
    if reach := reach or (None if far else re.search(rf", ({NUMBER}) ft()", head)):
        # No two creatures share a square, so a swarm bites what is beside it.
        fields["reach_ft"] = max(int(reach[1] or reach[2]), CELL_FT)
    if far:
        fields |= {"range_ft": int(far[1])} | ({"long_ft": int(far[2])} if far[2] else {})
    return fields


def _aside(words: str, bonus: int, name: str, fields: Json) -> Json | None:
    this = {"tags": [key_of(name)]}
    if words.startswith("with advantage if "):
        when = circumstance(words.removeprefix("with advantage if "))
        return when and {"to": "attack", "change": "advantage", "when": both(this, when)}
    other = re.fullmatch(r"([-+]\d{1,2}) to hit (.+)", words)
    if other and other[2].capitalize() in fields.get("options", ()):
        when = both(this, {"tags": [other[2]]})
        return {"to": "attack", "amount": str(int(other[1]) - bonus), "when": when}
    return None


def save_in(name: str, text: Sequence[Sentence], context: str = "") -> Reading | None:
    """`context` is the entry that this is one choice of, which may say where it reaches."""
    saves = ((index, found) for index, it in enumerate(text) if (found := _SAVE.search(it.plain)))
    index, found = next(saves, (0, None))
    if found is None:
        return None
    words = text[index].plain
    before, after = words[: found.start()], words[found.end() :]
    lead = ". ".join([*(each.plain for each in text[:index]), before])
    if _is_its_own(lead):
        return None
    whom = ""
    if (
        found["ability2"] and after[:1] in (",", " ") and not re.search(r"\dd\d|^,? or ", after)
    ) or after.startswith(" if "):
        whom, after = after, ""
    elif place := re.match(r", ([^,]{0,30}\d ft [a-z]+)(?=,|$)", after):
        whom, after = place[1], after[place.end() :]
    opening = text[index]._replace(plain=found[0] + after)
    outcomes = outcomes_of(name, [opening, *text[index + 1 :]])
    if outcomes.save is None:
        return None
    if re.search(r"\bif the target can see\b", before):
        outcomes.save["when"] = both(outcomes.save.get("when", {}), {"lacks": ["Blinded"]})
    about = f"{lead}{whom}".rstrip()
    aim, placed = aim_in(about)
    if not placed and context:
        aim, placed = aim_in(f"{context}. {about}")
    fields = aim | {"effects": outcomes.finished()} | outcomes.fields
    fields = _set_off(about, fields)
    said = [*text[:index], text[index]._replace(plain=before + whom)]
    more = [it for it in said if _ALSO_DOES.search(it.plain) or re.search(r"\dd\d", it.plain)]
    more = [it for it in more if "incapacitated" not in it.plain]
    by_hand = ("whom it reaches",) * (not placed) + ("what a failure does",) * (
        not outcomes.save["fail"]
    )
    return Reading(fields, (*more, *outcomes.left), by_hand)


def _is_its_own(lead: str) -> bool:
    """A save that the creature itself makes."""
    other = r"\b(?:target|creature|enem|humanoid|attacker|each|every|anyone|all\b|ft\b)"
    sentence = lead.rpartition(". ")[2]
    subject = re.search(
        r"(?:^|, )the ([a-z -]{2,30}) (?:must|can(?! force)|makes)\b[a-z, ]{0,25}$", sentence
    )
    if subject:
        return not re.search(other, subject[1])
    return bool(re.search(r"\bit (?:must|can|makes)\b", sentence)) and not re.search(other, lead)


def _set_off(about: str, fields: Json) -> Json:
    """One that goes off by itself, as its owner dies or another's turn starts."""
    area = fields.get("area")
    rest = {name: value for name, value in fields.items() if name not in ("aim", "area", "targets")}
    if _DIES.search(about) and area and area["shape"] == "emanation":
        around = {"do": "around", "feet": int(area["feet"]), "effects": fields["effects"]}
        return {"triggers": ["dies"], "effects": [around]}
    if area and area["shape"] == "emanation" and int(area["feet"]) > WIDEST_AREA_FT:
        around = {"do": "around", "feet": int(area["feet"]), "who": area.get("who", "others")}
        effects = [
            it | {"when": both(it.get("when", {}), rest["when"])} if "when" in rest else it
            for it in fields["effects"]
        ]
        return rest | {"when": None, "effects": [around | {"effects": effects}]}
    feet = int(area["feet"]) if area else fields.get("range_ft")
    if _STARTS_TURN.search(about) and feet:
        when = fields.get("when", {}) | (
            {"ally": False} if "enem" in about or "hostile" in about else {}
        )
        when |= {"i_lack": ["Incapacitated"]} if "incapacitated" in about else {}
        aim = {"aim": "creature", "range_ft": feet, "when": when or None}
        return rest | aim | {"triggers": ["other_turn_start"]}
    return fields
