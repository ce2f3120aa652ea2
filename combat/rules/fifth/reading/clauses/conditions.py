"""Clauses that move a target, or give it a condition or another lasting effect."""

import re

from combat.rules.fifth.reading.circumstances import both
from combat.rules.fifth.reading.clauses.pieces import ROLLS, edges
from combat.rules.fifth.reading.outcomes import Clauses, Found, Outcomes, add_conditions
from combat.rules.fifth.reading.wording import (
    CONDITION,
    DICE,
    IS,
    ITS,
    NUMBER,
    ROLL,
    SELF,
    UNTIL,
    moment_in,
)

clause = Clauses()


@clause(
    rf"(?:{IS}?(?P<how>pushed|pulled|flung|knocked back)|{SELF} (?P<does>pushes|pulls|moves) "
    rf"the target)(?: back| away)?(?: up(?: to)?)? (?P<feet>{NUMBER}) ft"
    rf"(?: straight)?(?: back| (?P<way>away|toward|closer)(?: from| to)?(?: {SELF})?)?"
)
def _push(it: Outcomes, found: Found) -> bool:
    pull = (found["how"] or found["does"]).startswith("pull") or found["way"] == "toward"
    if it.doubt or it.during or "random" in found[0] or (found["does"] == "moves" and not pull):
        return False
    return bool(it.add("push", feet=found["feet"], pull=pull))


@clause(
    rf"{IS}?grappled(?: by {SELF})?,? \(?escape dc:? ?(?P<dc>\d{{1,2}})\)?"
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
    rf"(?:begins to turn to stone and )?(?:{IS}?(?:knocked )?|isn't grappled but is )"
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
    rf"{IS}(?P<name>cursed|diseased|possessed)(?: (?:with|by) [a-z ]{{3,30}}?)?"
    rf"|{SELF} (?P<attaches>attaches) to (?:it|the target)"
    r"|receives an? [a-z]+ (?P<wound>wound)|contracts? a (?P<disease>disease)"
)
def _state(it: Outcomes, found: Found) -> bool:
    if it.doubt or it.during:
        return False
    word = found[found.lastgroup or 0]
    name = (word if word.endswith("ed") else re.sub(r"e?s?$", "ed", word, count=1)).capitalize()
    it.open = None
    it.lasting(name=name)
    it.leave(name.lower())
    return True


@clause(r"is transported to a harmless demiplane|is banished")
def _banished(it: Outcomes, found: Found) -> bool:
    return _lasts(it, body={"away": True})


@clause(
    r"(?:(?:is )?(?:suffocating|unable to breathe)|can't breathe)(?: unless it can breathe water)?"
)
def _left_to_the_table(it: Outcomes, found: Found) -> None:
    """So that the clauses after it are still read."""
    it.leave(found[0])


@clause(r"gains (?:1|one) (?:exhaustion level|level of exhaustion)")
def _exhaustion(it: Outcomes, found: Found) -> bool:
    return not it.doubt and bool(it.add("give", conditions=["Exhaustion"]))


def _lasts(it: Outcomes, **fields: object) -> bool:
    return (it.during or not it.doubt) and bool(it.lasting(**fields))


_RULES = {
    r"can't (?:take|use) (?:a bonus action or )?reactions?": "no_reactions",
    r"can't regain hp": "no_healing",
    r"can't cast spells with a verbal component": "silenced",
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
    rf"{ITS} speed (?:is (?P<half>halved)|(?:is|becomes|is reduced to) 0"
    rf"|(?:decreases|is reduced) by (?P<feet>{NUMBER}) ft)"
)
def _speed(it: Outcomes, found: Found) -> bool:
    change = {"change": "halve" if found["half"] else "fail"}
    slower = {"amount": f"-{found['feet']}"} if found["feet"] else change
    return _lasts(it, modifiers=[{"to": "speed"} | slower])


@clause(rf"ha(?:s|ve) (?P<change>disadvantage) on (?P<rolls>{ROLLS})")
def _disadvantage(it: Outcomes, found: Found) -> bool:
    return _lasts(it, modifiers=edges(found["change"], found["rolls"]))


@clause(
    rf"(?:(?:has (?P<worse>disadvantage)|{SELF} has (?P<mine>advantage)) on the next attack roll "
    rf"it makes|the next attack roll made against the target) {UNTIL}(?: has advantage)?"
)
def _next_attack(it: Outcomes, found: Found) -> bool:
    to = "attack" if found["worse"] or found["mine"] else "attacked"
    once = {"to": to, "change": found["worse"] or "advantage", "once": True}
    on = "self" if found["mine"] else "target"
    return not it.doubt and bool(it.add("give", modifiers=[once], until=moment_in(found), on=on))


@clause(
    rf"subtracts (?P<damage>{DICE}) from its damage rolls|takes a -(?P<ac>\d) penalty to ac"
    rf"|rolls (?P<roll>{ROLL}) whenever it makes an ability check or attack roll and subtracts "
    r"the number rolled from the d20 test"
)
def _penalty(it: Outcomes, found: Found) -> bool:
    kind = found.lastgroup or ""
    changed = ("attack", "check") if kind == "roll" else (kind,)
    return _lasts(it, modifiers=[{"to": to, "amount": f"-{found[kind]}"} for to in changed])
