"""Clauses that deal damage, or go by the damage dealt."""

import re

from combat.rules.fifth.reading.circumstances import circumstance
from combat.rules.fifth.reading.clauses.pieces import burning, parts_in, triggered
from combat.rules.fifth.reading.outcomes import Clauses, Found, Outcomes
from combat.rules.fifth.reading.wording import (
    DAMAGE_TYPE,
    DICE,
    ITS,
    ROLL,
    SELF,
    TARGET,
)
from combat.sdk import Json

_PART = rf"(?:{DICE} {DAMAGE_TYPE}(?: damage)?|{DICE} damage|{ROLL}(?! (?:plus|\+) [a-z]))"
_PARTS = rf"{_PART}(?:,? (?:plus|and|\+) {_PART}){{0,5}}"
_TURNS = rf"at the (?P<moment>start|end) of each of (?:(?P<own>{ITS})|{SELF}'s) turns"
clause = Clauses()


def _last_damage(it: Outcomes, kind: str | None) -> Json | None:
    earlier = (each for each in (it.into or [])[::-1] if each["do"] == "damage")
    return next((each for each in earlier if kind in (None, each["type"])), None)


@clause(
    rf"(?:(?P<first>{_TURNS.replace('?P<', '?P<a_')}), {TARGET} )?"
    rf"(?:takes?|loses?) (?P<parts>{_PARTS}|{DICE} hp)(?(first)| {_TURNS})(?: due to [a-z"
    rf" ]{{3,30}})?"
)
def _each_turn(it: Outcomes, found: Found) -> bool:
    moment, own = found["moment"] or found["a_moment"], found["own"] or found["a_own"]
    if found["first"] and it.gifts and not it.open:
        it.open = it.gifts[-1]
    it.open = it.open or it.carried
    if it.doubt and not it.open:
        return False
    trigger = f"{'' if own else 'other_'}turn_{moment}"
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
    rf"(?:have )?{ITS} hp maximum (?:decreases|(?:is )?reduced) by an amount equal to the "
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


@clause(r"starts? burning|catch(?:es)? fire")
def _burning(it: Outcomes, found: Found) -> bool:
    return not it.doubt and bool(it.add(**burning()))


@clause(
    rf"until a [a-z]+ takes an action to douse the fire, {TARGET} takes ({DICE}) fire"
    rf" damage {_TURNS}"
)
def _ignited(it: Outcomes, found: Found) -> None:
    it.add(**burning(found[2], f"turn_{found['moment']}"))
