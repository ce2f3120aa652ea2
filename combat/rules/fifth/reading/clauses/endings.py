"""Clauses that say how a lasting effect ends."""

from combat.rules.fifth.reading.outcomes import Clauses, Found, Outcomes
from combat.rules.fifth.reading.wording import (
    ROUNDS,
    SELF,
    TARGET,
    UNTIL,
    moment_in,
)

_SPAN = r"(?P<count>\d{1,3}) (?P<unit>round|minute|hour|day)s?"
_WAKES = r"(?:,? or (?:if |until )?[a-z0-9 ]{3,70} (?:wake it|awake))?"
clause = Clauses()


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


@clause(_LASTS + UNTIL)
def _until(it: Outcomes, found: Found) -> bool:
    return _timed(it, found, until=moment_in(found))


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
