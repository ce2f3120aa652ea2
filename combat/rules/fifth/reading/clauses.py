"""The clauses that `Outcomes` understands. Each is matched against plain wording."""

import re
from collections.abc import Iterable

from combat.rules.fifth.reading.circumstances import both, circumstance
from combat.rules.fifth.reading.outcomes import Found, Outcomes, add_conditions, clause
from combat.rules.fifth.reading.wording import (
    ABILITY,
    CONDITION,
    DAMAGE_TYPE,
    DICE,
    NUMBER,
    ROLL,
    ROUNDS,
    SAVE,
    SELF,
    TARGET,
    Sentence,
)
from combat.sdk import Json

BURNING = "1d4"
_PART = rf"(?:{DICE} {DAMAGE_TYPE}(?: damage)?|{DICE} damage|{ROLL}(?! (?:plus|\+) [a-z]))"
_PARTS = rf"{_PART}(?:,? (?:plus|and|\+) {_PART}){{0,5}}"
_ITS = r"(?:its|their|the (?:target|creature)'s)"
_IS = r"(?:(?:is|be|are|becomes?|falls?) )"
_TURNS = rf"at the (?P<moment>start|end) of each of (?:(?P<own>{_ITS})|{SELF}'s) turns"
_UNTIL = (
    r"(?:until|before) the (?P<moment>start|end) of "
    rf"(?:(?P<own>{_ITS})|(?P<this>this)|{SELF}'s)(?P<next> next)? turn"
)
_SPAN = r"(?P<count>\d{1,3}) (?P<unit>round|minute|hour|day)s?"
_WAKES = r"(?:,? or (?:if |until )?[a-z0-9 ]{3,70} (?:wake it|awake))?"


def outcomes_of(name: str, text: Iterable[Sentence]) -> Outcomes:
    return Outcomes(name).read(text)


def parts_in(words: str) -> list[Json]:
    found = re.findall(rf"({DICE})(?: ({DAMAGE_TYPE}))?", words)
    return [{"do": "damage", "dice": dice, "type": kind or None} for dice, kind in found]


def triggered(name: str, trigger: str, *effects: Json, **more: object) -> Json:
    return {"name": name, "cost": "passive", "triggers": [trigger], "effects": effects} | more


def _last_damage(it: Outcomes, kind: str | None) -> Json | None:
    earlier = (each for each in (it.into or [])[::-1] if each["do"] == "damage")
    return next((each for each in earlier if kind in (None, each["type"])), None)


# Saving throws


@clause(r"(?:is subjected to the following effect|must make the following save)")
def _save_follows(it: Outcomes, found: Found) -> bool:
    it.announced = it.when
    return not it.doubt


@clause(
    rf"(?:(?:must |has to )?(?:succeeds? on|makes?(?: on)?|pass) )?(?:an? )?{SAVE}"
    r"(?: \((?:target's choice)\))?(?: against (?:this [a-z]+|disease|poison|being [a-z]+))?"
    r"(?: or(?: else)?\b(?! half))?",
    ends=False,
)
def _save(it: Outcomes, found: Found) -> bool:
    if it.doubt or it.during or it.save:
        return False
    it.when, it.announced = both(it.announced or {}, it.when), None
    fields = {"alternative": found["other"]} if found["other"] else {}
    ability, dc = found["ability"] or found["ability2"], found["dc"] or found["dc2"]
    it.save = it.add("save", ability=ability, dc=dc, fail=[], success=[], **fields)
    it.into, it.open = it.save["fail"], None
    return True


@clause(r"on a fail(?:ure|ed save|ed one)?")
def _on_a_failure(it: Outcomes, found: Found) -> bool:
    return it.save is not None


@clause(
    r"(?:or )?(?:takes? |taking )?(?:only )?(?:save for )?hal(?:f|ved)"
    r"(?: as much| that| the)?(?: [a-z]+(?= damage))?(?: damage)?(?: only)?"
    r"(?P<on> (?:on|with) (?:a )?(?:success(?:ful (?:one|save))?|save|pass))?|(?P<for>for half)"
)
def _half(it: Outcomes, found: Found) -> bool:
    meant = it.save and (found["on"] or "for half" in found[0] or it.into is it.save["success"])
    if it.save and meant:
        it.save["half"] = True
    return bool(meant)


@clause(r"is immune to [a-z' -]{3,70}(?:\([a-z ]{3,30}\) )?for (?:the next )?24 hours")
def _immune(it: Outcomes, found: Found) -> bool:
    if not it.save or it.into is not it.save["success"]:
        return False
    name = f"Immune to {it.name}"[:80]
    it.add("give", name=name, rounds=ROUNDS["day"])
    it.save["when"] = it.save.get("when", {}) | {"unless": {"has_mine": [name]}}
    return True


@clause(
    r"(?:(?:must )?repeats? the save at the end of its next turn(?: if it is still [a-z]+)?"
    r"|(?:at which point|when) it repeats the save)"
)
def _second_save(it: Outcomes, found: Found) -> bool:
    if not (it.save and it.gifts):
        return False
    gift, ends = it.gifts[-1], {"do": "end"}
    gift.pop("until", None)
    again = {name: it.save[name] for name in ("do", "ability", "dc")} | {"ignores_cover": True}
    it.second_save = again | {"fail": [ends], "success": [ends]}
    gift.setdefault("grants", []).append(triggered(it.name, "turn_end", it.second_save))
    return True


@clause(
    r"(?:can |must )?repeats? (?:the|this) save (?:at the end of (?:each of )?(?:its|their|each) "
    r"turns?|(?P<hurt>whenever it takes damage)[^,]{0,99})"
    rf"|at the end of each of its turns, {TARGET} (?:can )?repeats? the save|save ends"
)
def _repeat(it: Outcomes, found: Found) -> bool:
    gift = it.open or next(iter(it.gifts[::-1]), None)
    if not (it.save and gift) or "escape" in gift:
        return False
    gift["repeat"] = ["damaged" if found["hurt"] else "turn_end"]
    return True


# Damage


@clause(
    rf"(?:(?P<first>{_TURNS.replace('?P<', '?P<a_')}), {TARGET} )?"
    rf"(?:takes?|loses?) (?P<parts>{_PARTS}|{DICE} hp)(?(first)| {_TURNS})(?: due to [a-z"
    rf" ]{{3,30}})?"
)
def _each_turn(it: Outcomes, found: Found) -> bool:
    moment, own = found["moment"] or found["a_moment"], found["own"] or found["a_own"]
    if found["first"] and it.gifts and not it.open:
        it.open = it.gifts[-1]
    if (moment == "end" and not own) or (it.doubt and not it.open):
        return False
    trigger = f"turn_{moment}" if own else "other_turn_start"
    whose = {} if own else {"when": {"is_source": True}}
    it.lasting(grants=[triggered(it.name, trigger, *parts_in(found["parts"]), **whose)])
    return True


@clause(rf"or (?P<part>{_PART}) (?P<why>(?:if|when|while|with|in|at) [^,;]{{3,120}})")
def _other_damage(it: Outcomes, found: Found) -> bool:
    why, first = found["why"], _last_damage(it, None)
    if first is None or it.doubt:
        return False
    when = circumstance(why.removeprefix("if "))
    if why == "at range":
        when = {"tags": ["ranged"]}
    elif when is None:
        # The mat cannot know, so whoever attacks says which.
        label = re.split(r" or if| to make", why)[0][:60].strip()
        hands = "two hands" in label or "two-handed" in label
        options = ["One hand", "Two hands"] if hands else ["As usual", label.capitalize()]
        if it.fields.setdefault("options", options) != options:
            return False
        when = {"tags": [options[1].lower(), *["melee"] * hands]}
    [part] = parts_in(found["part"])
    it.add(**part, instead=True, when=when)
    return True


@clause(
    rf"(?:plus |\+ ?)?(?:takes? |taking )?(?P<dice>{DICE}) (?:(?P<kinds>{DAMAGE_TYPE}"
    rf"(?:,? (?:or )?{DAMAGE_TYPE}){{1,6}}) damage(?: \([a-z' ]{{3,30}} choice\))?"
    r"|damage of the type chosen[a-z ]{0,50})"
)
def _chosen_damage(it: Outcomes, found: Found) -> bool:
    if it.doubt or it.during:
        return False
    # With none named here, a trait names them.
    it.fields["options"] = [kind.title() for kind in re.findall(DAMAGE_TYPE, found["kinds"] or "")]
    it.add("damage", dice=found["dice"], type="chosen")
    return True


@clause(
    rf"(?:plus |\+ ?)?(?:(?:takes?|taking|deals?|suffers?) )?(?:an (?:extra|additional) )?"
    rf"(?P<part>{_PART})(?:(?: in melee)(?= or )|(?= or {_PART} [a-z]))",
    ends=False,
)
@clause(
    rf"(?:plus |\+ ?)?(?:(?:takes?|taking|deals?|suffers?) )?(?:an (?:extra|additional) )?"
    rf"(?P<part>{_PART})(?! until| for )"
)
def _damage(it: Outcomes, found: Found) -> bool:
    if it.doubt or it.during:
        return False
    [part] = parts_in(found["part"])
    it.add(**part)
    return True


@clause(
    rf"(?:have )?{_ITS} hp maximum (?:decreases|(?:is )?reduced) by an amount equal to the "
    rf"(?:(?P<kind>{DAMAGE_TYPE}) )?damage taken"
)
def _lowers_maximum(it: Outcomes, found: Found) -> bool:
    part = _last_damage(it, found["kind"])
    if part:
        part["lowers_max"] = True
    elif it.save and it.save.get("half") and it.save["fail"]:
        it.save["fail"][0]["lowers_max"] = True
    elif it.save and it.into is it.save["fail"]:
        it.add("drain")
    else:
        return False
    return True


@clause(
    rf"{SELF} regains hp equal to (?P<half>half )?(?:that amount|the [a-z ]{{0,12}}damage [a-z]+)"
)
def _drains(it: Outcomes, found: Found) -> bool:
    part = _last_damage(it, None)
    if part:
        part["drains"] = "half" if found["half"] else "all"
    return part is not None


@clause(rf"the {SELF} regains (?P<dice>{DICE}) hp")
def _regains(it: Outcomes, found: Found) -> bool:
    return not (it.doubt or it.during) and bool(it.add("heal", dice=found["dice"], on="self"))


@clause(r"(?:(?P<dies>dies?)|drops? to 0 hp)(?=$|, and)")
def _fells(it: Outcomes, found: Found) -> bool:
    certain = it.save and it.into is it.save["fail"] and not (it.doubt or it.during)
    return bool(certain and it.add("fate", becomes="dead" if found["dies"] else "down"))


# Being moved


@clause(
    rf"(?:{_IS}?(?P<how>pushed|pulled|flung|knocked back)|{SELF} (?P<does>pushes|pulls|moves) "
    rf"the target)(?: back| away)?(?: up(?: to)?)? (?P<feet>{NUMBER}) ft"
    rf"(?: straight)?(?: back| (?P<way>away|toward|closer)(?: from| to)?(?: {SELF})?)?"
)
def _push(it: Outcomes, found: Found) -> bool:
    pull = (found["how"] or found["does"]).startswith("pull") or found["way"] == "toward"
    if it.doubt or it.during or "random" in found[0] or (found["does"] == "moves" and not pull):
        return False
    return bool(it.add("push", feet=found["feet"], pull=pull))


# Conditions, and other lasting effects


@clause(
    rf"{_IS}?grappled(?: by {SELF})?,? \(?escape dc:? ?(?P<dc>\d{{1,2}})\)?"
    r"(?: from [a-z' ]{3,40}?)?"
)
def _grapple(it: Outcomes, found: Found) -> bool:
    if it.doubt:
        return False
    it.open = None
    it.lasting(conditions=["Grappled"], escape=found["dc"])
    it.open = None
    return True


@clause(
    rf"(?:{SELF} can give it the grappled condition|instead of dealing damage, {SELF} can grapple "
    r"the target) \(escape dc (?P<dc>\d{1,2})\)(?: instead of dealing damage)?"
)
def _grapple_instead(it: Outcomes, found: Found) -> None:
    it.fields["options"] = ["Damage", "Grapple"]
    for effect in it.into or ():
        effect["when"] = both(effect.get("when", {}), {"tags": ["damage"]})
    it.when = both(it.when, {"tags": ["grapple"]})
    _grapple(it, found)


@clause(
    rf"(?:begins to turn to stone and )?(?:{_IS}?(?:knocked )?|isn't grappled but is )"
    rf"(?P<names>{CONDITION}(?:(?:,| and|, and) {CONDITION}(?! \(escape)){{0,4}})"
    rf"(?: by (?:it|{SELF}))?(?:,? instead of the [a-z]+ condition)?"
    r"(?P<within> while [a-z]+ in this way| for the same duration)?"
)
def _conditions(it: Outcomes, found: Found) -> bool:
    if it.doubt and not it.during:
        return False
    if found["within"] and it.gifts and not it.open:
        last = it.gifts[-1]
        it.timing = {name: last[name] for name in ("until", "rounds") if name in last}
    add_conditions(it, found["names"])
    return True


@clause(
    rf"{_IS}(?P<name>cursed|swallowed|engulfed|diseased|possessed)(?: (?:with|by) [a-z ]{{3,30}}?)?"
    rf"|{SELF} (?P<does>swallows|engulfs) (?:the target|an? [a-z ]{{3,70}})"
    rf"|{SELF} (?P<attaches>attaches) to (?:it|the target)"
    r"|receives an? [a-z]+ (?P<wound>wound)|contracts? a (?P<disease>disease)"
)
def _state(it: Outcomes, found: Found) -> bool:
    if it.doubt or it.during:
        return False
    word = found[found.lastgroup or 0]
    name = (word if word.endswith("ed") else re.sub(r"e?s?$", "ed", word, count=1)).capitalize()
    if name == "Swallowed":
        it.add("end", names=["Grappled"])
    it.open = None
    it.lasting(name=name)
    it.leave(name.lower())
    return True


@clause(r"is transported to a harmless demiplane|is banished")
def _banished(it: Outcomes, found: Found) -> bool:
    return _lasts(it, body={"away": True})


@clause(
    r"(?:is )?(?:suffocating|unable to breathe)(?: unless it can breathe water)?"
    rf"|has total cover against attacks and other effects outside {SELF}"
)
def _left_to_the_table(it: Outcomes, found: Found) -> None:
    """So that the clauses after it are still read."""
    it.leave(found[0])


@clause(r"starts? burning|catch(?:es)? fire")
def _burning(it: Outcomes, found: Found) -> bool:
    return not it.doubt and bool(it.add(**burning()))


def burning(dice: str = BURNING, moment: str = "turn_start") -> Json:
    rolls = {"do": "give", "conditions": ["Prone"]}
    out = {"name": "Put out the fire", "effects": [{"do": "end"}, *[rolls] * (dice == BURNING)]}
    burns = triggered("Burning", moment, *parts_in(f"{dice} fire"))
    return {"do": "give", "name": "Burning", "grants": [burns, out]}


@clause(
    rf"until a [a-z]+ takes an action to douse the fire, {TARGET} takes ({DICE}) fire"
    rf" damage {_TURNS}"
)
def _ignited(it: Outcomes, found: Found) -> None:
    it.add(**burning(found[2], f"turn_{found['moment']}"))


@clause(r"gains (?:1|one) (?:exhaustion level|level of exhaustion)")
def _exhaustion(it: Outcomes, found: Found) -> bool:
    return not it.doubt and bool(it.add("give", conditions=["Exhaustion"]))


def _lasts(it: Outcomes, **fields: object) -> bool:
    return (it.during or not it.doubt) and bool(it.lasting(**fields))


_RULES = {
    r"can't (?:take|use) (?:a bonus action or )?reactions?": "no_reactions",
    r"can't regain hp": "no_healing",
    r"can't make more than one attack on its turn": "one_attack",
    r"can (?:take|use) either an action or a bonus action(?: on its turn)?, (?:but )?not both": (
        "action_or_bonus"
    ),
}


@clause("|".join(_RULES))
def _rule(it: Outcomes, found: Found) -> bool:
    if it.gifts and not it.open and "either" in found[0]:
        it.open = it.gifts[-1]
    if "a bonus action or" in found[0]:
        it.leave("bonus action")
    return _lasts(it, rules=[rule for words, rule in _RULES.items() if re.search(words, found[0])])


@clause(
    rf"{_ITS} speed (?:is (?P<half>halved)|(?:is|becomes|is reduced to) 0"
    rf"|(?:decreases|is reduced) by (?P<feet>{NUMBER}) ft)"
)
def _speed(it: Outcomes, found: Found) -> bool:
    change = {"change": "halve" if found["half"] else "fail"}
    slower = {"amount": f"-{found['feet']}"} if found["feet"] else change
    return _lasts(it, modifiers=[{"to": "speed"} | slower])


_ROLLS = {"attack rolls": ["attack"], "checks": ["check"], "saves": ["save"]}
_ROLLS["d20 tests"] = ["attack", "check", "save"]
_ROLLS_OF = (
    rf"(?:all )?(?:({ABILITY})(?:-?based)? |ability )?({'|'.join(_ROLLS)})"
    r"( to maintain concentration)?"
)
ROLLS = rf"{_ROLLS_OF}(?:(?:,| and|, and) {_ROLLS_OF}){{0,3}}"


def edges(change: str, words: str) -> list[Json]:
    """For each of the `ROLLS` in these words."""
    return [
        {"to": to, "change": change, "of": ["concentration"] if keeps else [of] if of else []}
        for of, rolls, keeps in re.findall(_ROLLS_OF, words)
        for to in _ROLLS[rolls]
    ]


@clause(rf"ha(?:s|ve) (?P<change>disadvantage) on (?P<rolls>{ROLLS})")
def _disadvantage(it: Outcomes, found: Found) -> bool:
    return _lasts(it, modifiers=edges(found["change"], found["rolls"]))


@clause(
    rf"(?:(?:has (?P<worse>disadvantage)|{SELF} has (?P<mine>advantage)) on the next attack roll "
    rf"it makes|the next attack roll made against the target) {_UNTIL}(?: has advantage)?"
)
def _next_attack(it: Outcomes, found: Found) -> bool:
    to = "attack" if found["worse"] or found["mine"] else "attacked"
    once = {"to": to, "change": found["worse"] or "advantage", "once": True}
    on = "self" if found["mine"] else "target"
    return not it.doubt and bool(it.add("give", modifiers=[once], until=_moment(found), on=on))


@clause(
    rf"subtracts (?P<damage>{DICE}) from its damage rolls|takes a -(?P<ac>\d) penalty to ac"
    rf"|rolls (?P<roll>{ROLL}) whenever it makes an ability check or attack roll and subtracts "
    r"the number rolled from the d20 test"
)
def _penalty(it: Outcomes, found: Found) -> bool:
    kind = found.lastgroup or ""
    changed = ("attack", "check") if kind == "roll" else (kind,)
    return _lasts(it, modifiers=[{"to": to, "amount": f"-{found[kind]}"} for to in changed])


# How they end


def _moment(found: Found) -> str:
    if found["this"] or (found["own"] and not found["next"] and found["moment"] == "end"):
        return "this_turn"
    return f"{'' if found['own'] else 'source_'}turn_{found['moment']}"


def _timed(it: Outcomes, found: Found, **timing: object) -> bool:
    if found.start() == 0 and not found["lasts"]:
        it.timing = timing
        return True
    gift = it.open or next(iter(it.gifts[::-1]), None) if found["lasts"] else it.open
    if gift is None or it.during:
        return False
    gift |= timing
    it.open = None
    return True


_LASTS = r"(?P<lasts>(?:this effect|these effects|the effect) lasts? )?"


@clause(_LASTS + _UNTIL)
def _until(it: Outcomes, found: Found) -> bool:
    return _timed(it, found, until=_moment(found))


@clause(rf"{_LASTS}for {_SPAN}(?= or until)", ends=False)
@clause(rf"{_LASTS}for {_SPAN}")
def _for(it: Outcomes, found: Found) -> bool:
    return _timed(it, found, rounds=int(found["count"]) * ROUNDS[found["unit"]])


@clause(
    rf"after {_SPAN}, it succeeds automatically"
    r"|the wound closes after (?P<minutes>\d) minute(?=,)"
)
def _at_most(it: Outcomes, found: Found) -> bool:
    if it.gifts:
        unit = ROUNDS[found["unit"] or "minute"]
        it.gifts[-1]["rounds"] = int(found["count"] or found["minutes"]) * unit
    return bool(it.gifts)


@clause(r"until the song ends")
def _while_it_concentrates(it: Outcomes, found: Found) -> None:
    it.fields["concentration"] = True


@clause(r"until (?:the|this) grapple ends")
def _with_the_grapple(it: Outcomes, found: Found) -> bool:
    grapple, gift = it.gift("grapple"), it.open
    if grapple is None or gift is None or gift is grapple:
        return False
    for name in gift.keys() & {"conditions", "modifiers", "rules", "grants"}:
        grapple[name] = grapple.get(name, []) + gift.pop(name)
    grapple["dependent"], it.open = True, None
    it.gifts.pop()
    return True


@clause(
    r"(?:this effect ends for (?:the target|a creature) if|which ends early if|(?:or )?until"
    rf"|wakes up if) {TARGET} takes (?:any )?damage{_WAKES}"
)
def _until_hurt(it: Outcomes, found: Found) -> bool:
    if it.gifts and not it.during:
        it.gifts[-1]["ends_on"] = ["damaged"]
    return bool(it.gifts) and not it.during


@clause(
    rf"(?:as an action, {TARGET} can make|can try to escape by taking an action to make) "
    r"a dc (?P<dc>\d{1,2}) str (?:\(athletics\) )?check(?:, [a-z ]{3,40} on a success)?"
)
def _escape(it: Outcomes, found: Found) -> bool:
    if it.gifts:
        it.gifts[-1]["escape"] = found["dc"]
    return bool(it.gifts)


@clause(rf"{SELF} can't take this action again until the start of its next turn")
def _once_a_round(it: Outcomes, found: Found) -> None:
    it.fields["limit"] = {"back": "round"}


@clause(
    r"ending the [a-z ]{3,30} (?:on a success|with a successful save)|the effect ends(?: on"
    r" the target)?|ignites"
    r"|(?:the grapple(?:d condition)? ends|(?:is )?no longer grappled)"
    r"|isn't (?:knocked |flung away or knocked |pushed or knocked )?[a-z]+(?:ed|prone)?"
    r"|(?:this|the) reduction lasts until the [a-z]+ finishes a long rest"
    r"|the [a-z]+ returns to [a-z' ]{3,60} after a ranged attack|no (?:damage|effect)"
)
def _nothing_more(it: Outcomes, found: Found) -> None:
    """What the effects above already do, or what changes nothing on the mat."""
